// The structs of hazumi/c/events.h and hazumi/c/debug.h.
import type * as D from "../types/debug.js";
import type * as T from "../types/events.js";
import { bits64, bool, type Codec, count64, double, float, growing, struct, uint32 } from "./codec.js";
import { list } from "./lists.js";
import { bodyId, characterId, jointId, position, vec3 } from "./values.js";

export const bodyIds = list("HazumiBodyIdList", bodyId);
export const jointIds = list("HazumiJointIdList", jointId);
export const characterIds = list("HazumiCharacterIdList", characterId);

const noTriangle = 2 ** 32 - 1;
const triangle: Codec<number | undefined> = {
  ...uint32,
  read: (heap, at) => (uint32.read(heap, at) === noTriangle ? undefined : uint32.read(heap, at)),
};

const feature = struct<T.Feature>("HazumiFeature", { body: bodyId, part: uint32, triangle });
export const features = list("HazumiFeatureList", feature);
export const bodyPairs = list("HazumiBodyPairList", struct<T.BodyPair>("HazumiBodyPair", { a: bodyId, b: bodyId }));

export const hits = list(
  "HazumiHitList",
  growing<T.Hit>("HazumiHit", { a: feature, b: feature, point: position, normal: vec3, speed: float, impulse: float }),
);

export const sensorEvents = list(
  "HazumiSensorEventList",
  growing<T.SensorEvent>("HazumiSensorEvent", { sensor: bodyId, part: uint32, visitor: bodyId }),
);

export const jointBreaks = list(
  "HazumiJointBreakList",
  growing<T.JointBreak>("HazumiJointBreak", { joint: jointId, a: bodyId, b: bodyId, userData: count64 }),
);

export const contacts = list(
  "HazumiContactList",
  growing<T.Contact>("HazumiContact", {
    self: feature,
    other: feature,
    point: position,
    normal: vec3,
    separation: float,
    normalForce: float,
    frictionForce: vec3,
    sliding: bool,
  }),
);

export const queryFilter = growing<T.QueryFilter>(
  "HazumiQueryFilter",
  { mask: bits64, ignore: bodyId, sensors: bool, fixed: bool, moving: bool },
  "hazumiDefaultQueryFilter",
);

export const ray = struct<T.Ray>(
  "HazumiRay",
  { origin: position, direction: vec3, maxDistance: float },
  "hazumiDefaultRay",
);
export const rays = list("HazumiRayList", ray);

const found = growing<T.QueryHit>("HazumiQueryHit", { feature, point: position, normal: vec3, distance: float });

/** A hit begins with its body's id, which is null if nothing was found. */
export const queryHit: Codec<T.QueryHit | undefined> = {
  ...found,
  read: (heap, at) => (bodyId.read(heap, at) === undefined ? undefined : found.read(heap, at)),
};
export const queryHits = list("HazumiQueryHitList", queryHit);

export const blast = growing<T.Blast>(
  "HazumiBlast",
  { center: position, radius: float, impulse: float, mask: bits64 },
  "hazumiDefaultBlast",
);

const debugLines = list(
  "HazumiDebugLineList",
  struct<D.DebugLine>("HazumiDebugLine", { from: position, to: position }),
);

export const debugGeometry = growing<D.DebugGeometry>("HazumiDebugGeometry", {
  bodies: list(
    "HazumiDebugBodyList",
    growing<D.DebugBody>("HazumiDebugBody", {
      body: bodyId,
      min: position,
      max: position,
      centerOfMass: position,
      island: uint32,
    }),
  ),
  pairs: debugLines,
  contacts,
  joints: debugLines,
  fields: list(
    "HazumiDebugFieldList",
    growing<D.DebugField>("HazumiDebugField", { body: bodyId, center: position, direction: vec3, strength: float }),
  ),
});

export const statistics = growing<D.Statistics>("HazumiStatistics", {
  bodies: uint32,
  awakeBodies: uint32,
  pairs: uint32,
  contacts: uint32,
  joints: uint32,
  times: growing<D.StepTimes>("HazumiStepTimes", {
    forces: double,
    broadPhase: double,
    narrowPhase: double,
    impacts: double,
    solver: double,
    finish: double,
    total: double,
    serial: double,
  }),
});

export const totals = growing<D.Totals>("HazumiTotals", {
  kineticEnergy: double,
  potentialEnergy: double,
  momentum: position,
  angularMomentum: position,
});

export const loadReport = growing<D.LoadReport>("HazumiLoadReport", { exact: bool });
