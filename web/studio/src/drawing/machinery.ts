// What vehicles and machines have that is no body: wheels and their skid marks, a pulley's rope, and a path's rail.

import type { BodyId, JointId, WheelDef } from "hazumi";
import {
  BoxGeometry,
  type BufferGeometry,
  CatmullRomCurve3,
  CylinderGeometry,
  Group,
  InstancedMesh,
  type Material,
  Matrix4,
  Mesh,
  MeshBasicMaterial,
  MeshStandardMaterial,
  Object3D,
  Quaternion,
  TubeGeometry,
  Vector3,
} from "three";
import type { Run } from "../simulation/run.ts";
import { contactLayer } from "./contact-shadows.ts";
import { markedMaterial } from "./materials.ts";
import { ink } from "./palette.ts";

type Batch = InstancedMesh<BufferGeometry, Material>;

const maxMarks = 1500;
/** m/s; a tyre that slides faster leaves a mark. */
const markingSkid = 1.5;
const up = new Vector3(0, 1, 0);

interface Drawn {
  chassis: BodyId;
  /** Turns a cylinder's axis into the vehicle's axle. */
  toAxle: Quaternion;
  wheels: { radius: number; width: number; lastMark: Vector3 | undefined }[];
}

export class Machinery extends Group {
  private readonly vehicles: Drawn[];
  private readonly pulleys: { joint: JointId; points: Vector3[] }[];
  private readonly rails: { mesh: Mesh; body: BodyId | undefined }[] = [];
  private readonly tyres: Batch;
  private readonly ropes: Batch;
  private readonly marks: Batch;
  private marksMade = 0;
  private time = 0;

  constructor(private readonly run: Run) {
    super();
    const { world, scene, ids } = run;
    this.vehicles = world.vehicles().map((chassis) => {
      const def = world.describeVehicle(chassis);
      const axle = new Vector3(...def.forward).cross(new Vector3(...def.up)).normalize();
      const widthOf = ({ radius, width }: WheelDef) => width ?? radius * (def.kind === "motorcycle" ? 0.3 : 0.6);
      const wheels = def.wheels.map((wheel) => ({ radius: wheel.radius, width: widthOf(wheel), lastMark: undefined }));
      return { chassis, toAxle: new Quaternion().setFromUnitVectors(up, axle), wheels };
    });
    const ofType = (type: string) => ids.joints.filter((_, index) => scene.joints[index]?.joint.type === type);
    const pointsOf = (joint: JointId) => world.describe(joint).linkage?.points.map((at) => new Vector3(...at)) ?? [];
    this.pulleys = ofType("pulley").map((joint) => ({ joint, points: pointsOf(joint) }));
    for (const joint of ofType("path")) this.addRail(joint, pointsOf(joint));

    const tyre = new CylinderGeometry(1, 1, 1, 24);
    const rubber = markedMaterial(new MeshStandardMaterial({ color: ink, roughness: 0.8 }), tyre, {
      marking: "spokes",
    });
    this.tyres = batch(tyre, rubber, this.vehicles.flatMap(({ wheels }) => wheels).length);
    this.tyres.layers.enable(contactLayer);
    const rope = new CylinderGeometry(1, 1, 1, 6, 1, true).translate(0, 0.5, 0);
    this.ropes = batch(rope, new MeshStandardMaterial({ color: ink }), 3 * this.pulleys.length);
    const soot = new MeshBasicMaterial({ color: ink, transparent: true, opacity: 0.3, depthWrite: false });
    this.marks = batch(new BoxGeometry(1, 0.03, 1).translate(0, 0, -0.5), soot, this.vehicles.length && maxMarks);
    this.marks.castShadow = false;
    for (const part of [this.tyres, this.ropes, this.marks]) if (part.count > 0) this.add(part);
  }

  update(cameraDistance: number): void {
    const { world } = this.run;
    if (world.time() < this.time) this.marksMade = 0;
    this.time = world.time();
    this.placeWheels();
    this.placeRopes(cameraDistance / 700);
    for (const { mesh, body } of this.rails) if (body !== undefined && world.contains(body)) world.copyPose(body, mesh);
    this.marks.count = Math.min(this.marksMade, maxMarks);
    for (const { instanceMatrix } of [this.tyres, this.ropes, this.marks]) instanceMatrix.needsUpdate = true;
  }

  override dispose(): void {
    for (const mesh of [this.tyres, this.ropes, this.marks, ...this.rails.map((rail) => rail.mesh)]) {
      for (const resource of [mesh.geometry, mesh.material].flat()) resource.dispose();
      if (mesh instanceof InstancedMesh) mesh.dispose();
    }
  }

  private addRail(joint: JointId, points: Vector3[]): void {
    const { linkage, b, length = 1 } = this.run.world.describe(joint);
    const isDrawn = this.rails.some(({ mesh }) => mesh.name === String(linkage?.points));
    if (isDrawn) return;
    const curve = new CatmullRomCurve3(points, linkage?.closed, "chordal");
    const tube = new TubeGeometry(curve, Math.min(12 * points.length, 4000), Math.min(length / 500, 0.1), 8);
    const mesh = new Mesh(tube, new MeshStandardMaterial({ color: "#8b95a3", metalness: 0.6, roughness: 0.4 }));
    this.add(Object.assign(mesh, { castShadow: true, name: String(linkage?.points) }));
    this.rails.push({ mesh, body: b });
  }

  private placeWheels(): void {
    const { world } = this.run;
    const pose = new Object3D();
    this.tyres.count = 0;
    for (const { chassis, toAxle, wheels } of this.vehicles.filter((one) => world.contains(one.chassis))) {
      for (const [index, state] of world.vehicleState(chassis).wheels.entries()) {
        const wheel = wheels[index];
        if (!wheel) continue;
        pose.position.fromArray(state.pose.position);
        pose.quaternion.fromArray(state.pose.rotation).multiply(toAxle);
        pose.scale.set(wheel.radius, wheel.width, wheel.radius);
        pose.updateMatrix();
        this.tyres.setMatrixAt(this.tyres.count++, pose.matrix);

        const [from, to] = [wheel.lastMark, state.skid > markingSkid ? new Vector3(...state.point) : undefined];
        const length = from && to ? from.distanceTo(to) : Infinity;
        if (length < wheel.radius) continue;
        wheel.lastMark = to;
        if (!from || !to || length > 20 * wheel.radius) continue;
        const mark = new Matrix4().lookAt(from, to, new Vector3(...state.normal)).setPosition(from);
        this.marks.setMatrixAt(this.marksMade++ % maxMarks, mark.scale(new Vector3(wheel.width, 1, length)));
      }
    }
  }

  private placeRopes(radius: number): void {
    const { world } = this.run;
    const pose = new Object3D();
    this.ropes.count = 0;
    for (const { joint, points } of this.pulleys.filter((one) => world.contains(one.joint))) {
      const { anchorA, anchorB } = world.state(joint);
      pose.position.fromArray(anchorA);
      for (const end of [...points, new Vector3(...anchorB)]) {
        const span = end.clone().sub(pose.position);
        pose.scale.set(radius, span.length(), radius);
        pose.quaternion.setFromUnitVectors(up, span.normalize());
        pose.updateMatrix();
        this.ropes.setMatrixAt(this.ropes.count++, pose.matrix);
        pose.position.copy(end);
      }
    }
  }
}

function batch(geometry: BufferGeometry, material: Material, capacity: number): Batch {
  return Object.assign(new InstancedMesh(geometry, material, capacity), { castShadow: true, frustumCulled: false });
}
