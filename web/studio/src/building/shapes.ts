// The shapes that the Build tab adds. Each is 1 m high, about its origin.

export const shapeHeight = 1;

export const shapes: Record<string, object> = {
  Box: { type: "box", meta: { size: [1, 1, 1] } },
  Ball: { type: "sphere", meta: { radius: 0.5 } },
  Cylinder: { type: "cylinder", meta: { radius: 0.5, height: 1 } },
  Cone: { type: "cone", meta: { radius: 0.5, height: 1 } },
  Capsule: { type: "capsule", meta: { radius: 0.25, height: 0.5 } },
  Wedge: {
    type: "hull",
    meta: {
      vertices: [-0.5, 0.5].flatMap((z) => [
        [-1, -0.5, z],
        [1, -0.5, z],
        [-1, 0.5, z],
      ]),
    },
  },
};
