// Every name of hazumi/react. It is compiled, and not run.
import {
  AnyCollider,
  BallCollider,
  type BreakPayload,
  CapsuleCollider,
  Character,
  type CharacterHandle,
  type CharacterProps,
  type Checkpoint,
  CoefficientCombineRule,
  type ColliderProps,
  type CollisionEnterHandler,
  type CollisionEnterPayload,
  type CollisionExitHandler,
  type CollisionExitPayload,
  type CollisionPayload,
  type CollisionTarget,
  ConeCollider,
  type ContactForceHandler,
  type ContactForcePayload,
  ConvexHullCollider,
  CuboidCollider,
  CylinderCollider,
  euler,
  type FixedJointParams,
  HeightfieldCollider,
  type ImpulseJoint,
  InstancedRigidBodies,
  type InstancedRigidBodiesProps,
  type InstancedRigidBodyProps,
  type IntersectionEnterHandler,
  type IntersectionEnterPayload,
  type IntersectionExitHandler,
  type IntersectionExitPayload,
  interactionGroups,
  MeshCollider,
  type MeshColliderProps,
  Physics,
  type PhysicsContext,
  type PhysicsProps,
  type PrismaticJointParams,
  quat,
  Ragdoll,
  type RagdollHandle,
  type RagdollProps,
  type RapierCollider,
  type RapierContext,
  type RapierRigidBody,
  type RevoluteJointParams,
  RigidBody,
  type RigidBodyAutoCollider,
  type RigidBodyProps,
  type RigidBodyTypeString,
  type RopeJointParams,
  RoundConeCollider,
  RoundCuboidCollider,
  RoundCylinderCollider,
  SoftBody,
  type SoftBodyHandle,
  type SoftBodyProps,
  type SphericalJointParams,
  type SpringJointParams,
  TrimeshCollider,
  useAfterPhysicsStep,
  useBeforePhysicsStep,
  useFixedJoint,
  useImpulseJoint,
  usePhysics,
  usePrismaticJoint,
  useRapier,
  useRevoluteJoint,
  useRopeJoint,
  useSphericalJoint,
  useSpringJoint,
  type Vector3Tuple,
  Vehicle,
  type VehicleHandle,
  type VehicleProps,
  vec3,
  Wheel,
  type WheelProps,
  type WorldStepCallback,
} from "hazumi/react";
import { useRef } from "react";

const up: Vector3Tuple = [0, 1, 0];
const nameOf = ({ rigidBodyObject, colliderObject }: CollisionTarget) => (rigidBodyObject ?? colliderObject)?.name;
const note = ({ target, other }: CollisionPayload) => console.log(nameOf(target), other.rigidBody, other.collider);

const onCollisionEnter: CollisionEnterHandler = ({ manifold, flipped, speed }: CollisionEnterPayload) =>
  console.log(manifold.normal(), manifold.numSolverContacts(), manifold.solverContactPoint(0), flipped, speed);
const onCollisionExit: CollisionExitHandler = (payload: CollisionExitPayload) => note(payload);
const onIntersectionEnter: IntersectionEnterHandler = (payload: IntersectionEnterPayload) => note(payload);
const onIntersectionExit: IntersectionExitHandler = (payload: IntersectionExitPayload) => note(payload);
const onContactForce: ContactForceHandler = (force: ContactForcePayload) =>
  console.log(force.totalForce, force.totalForceMagnitude, force.maxForceDirection, force.maxForceMagnitude);
const handlers = { onCollisionEnter, onCollisionExit, onIntersectionEnter, onIntersectionExit, onContactForce };

function handleBody(body: RapierRigidBody) {
  const [point, turn] = [vec3(body.translation()), quat(body.rotation())];
  body.setTranslation(body.nextTranslation(), true);
  body.setRotation(body.nextRotation(), true);
  body.setNextKinematicTranslation(point);
  body.setNextKinematicRotation(turn.setFromEuler(euler(point)));
  body.setLinvel(body.linvel(), true);
  body.setAngvel(body.angvel(), true);
  body.applyImpulse(body.velocityAtPoint(point), true);
  body.applyImpulseAtPoint(point, body.worldCom(), true);
  body.applyTorqueImpulse(body.principalInertia(), true);
  body.addForce(body.userForce(), true);
  body.addTorque(body.userTorque(), true);
  body.addForceAtPoint(point, body.localCom(), true);
  body.resetForces(true);
  body.resetTorques(true);
  body.setAdditionalMass(body.mass(), true);
  body.setBodyType(body.bodyType(), true);
  body.lockTranslations(body.isFixed(), true);
  body.lockRotations(body.isKinematic(), true);
  body.setEnabledTranslations(true, true, body.isDynamic(), true);
  body.setEnabledRotations(body.isSleeping(), body.isMoving(), body.isValid(), true);
  body.setGravityScale(body.gravityScale(), true);
  body.setLinearDamping(body.linearDamping());
  body.setAngularDamping(body.angularDamping());
  body.setEnabled(body.isEnabled());
  body.enableCcd(true);
  body.wakeUp();
  console.log(body.id, body.handle, body.userData);
  handleCollider(body.collider(body.numColliders() - 1));
}

function handleCollider(collider: RapierCollider) {
  collider.setSensor(collider.isSensor());
  collider.setEnabled(collider.isEnabled());
  collider.setFriction(collider.friction());
  collider.setRestitution(collider.restitution());
  collider.setFrictionCombineRule(CoefficientCombineRule.Min);
  collider.setRestitutionCombineRule(CoefficientCombineRule.Max);
  collider.setCollisionGroups(collider.collisionGroups());
  collider.setDensity(2);
  collider.setMass(2);
  console.log(collider.handle, collider.isValid(), collider.parent(), collider.translation(), collider.rotation());
}

function handleJoint(joint: ImpulseJoint) {
  joint.setAnchor1(joint.anchor1());
  joint.setAnchor2(joint.anchor2());
  joint.setContactsEnabled(joint.contactsEnabled());
  joint.setLimits(joint.limitsMin(), joint.limitsMax());
  joint.configureMotorModel(0);
  joint.configureMotorVelocity(1, 2);
  joint.configureMotorPosition(1, 2, 3);
  joint.configureMotor(1, 2, 3, 4);
  console.log(joint.id, joint.handle, joint.isValid(), joint.limitsEnabled(), joint.body1(), joint.body2());
}

function handleCharacter(hero: CharacterHandle) {
  hero.walk(up);
  hero.jump(5);
  hero.launch(hero.state().drift);
  hero.change({ radius: 0.2 });
  console.log(hero.id, hero.rigidBody, hero.setHeight(1), hero.touches());
}

function handleWorlds({ world, rapier }: RapierContext, physics: PhysicsContext, body: RapierRigidBody) {
  const ray = new rapier.Ray(new rapier.Vector3(0, 0, 0), world.gravity);
  const hit = world.castRay(ray, 1, true, rapier.QueryFilterFlags.EXCLUDE_SENSORS, interactionGroups(0), null, body);
  console.log(ray.pointAt(hit?.timeOfImpact ?? world.timestep), world.castRayAndGetNormal(ray, 1, true)?.normal);
  world.intersectionsWithRay(ray, 1, true, ({ collider }) => collider.isSensor());
  world.forEachRigidBody((each) => each.setBodyType(rapier.RigidBodyType.Fixed));
  const turn = new rapier.Quaternion(0, 0, 0, 1);
  const joint = world.createImpulseJoint(rapier.JointData.fixed(up, turn, up, turn), body, body, true);
  joint.configureMotorModel(rapier.MotorModel.ForceBased);
  world.removeImpulseJoint(joint, true);

  const checkpoint: Checkpoint = physics.save(physics.save());
  physics.step(physics.rewind(1));
  physics.restore(checkpoint);
  console.log(
    world.getRigidBody(body.handle),
    physics.bodyOf(body.id),
    physics.world,
    physics.isPaused,
    physics.isDebug,
  );
}

function Everything() {
  const [a, b, hero] = [useRef<RapierRigidBody>(null), useRef<RapierRigidBody>(null), useRef<CharacterHandle>(null)];
  const joints = [
    useFixedJoint(a, b, [up, [0, 0, 0, 1], up, quat()] satisfies FixedJointParams),
    useSphericalJoint(a, b, [up, vec3()] satisfies SphericalJointParams),
    useRevoluteJoint(a, b, [up, up, up, [0, 1]] satisfies RevoluteJointParams),
    usePrismaticJoint(a, b, [up, up, up] satisfies PrismaticJointParams),
    useRopeJoint(a, b, [up, up, 1] satisfies RopeJointParams),
    useSpringJoint(a, b, [up, up, 1, 2, 3] satisfies SpringJointParams),
    useImpulseJoint(a, b, { type: "ball", cone: 0.5 }),
  ];
  const contexts = [useRapier(), usePhysics()] as const;
  const steer: WorldStepCallback = () => {
    for (const { current } of joints) if (current) handleJoint(current);
    if (hero.current) handleCharacter(hero.current);
    if (a.current) handleWorlds(...contexts, a.current);
  };
  useBeforePhysicsStep(steer);
  useAfterPhysicsStep(() => b.current && handleBody(b.current));

  const surface = { friction: 1, restitution: 0, density: 2, sensor: false, collisionGroups: 1, solverGroups: 1 };
  const ball: ColliderProps<"ball"> = { args: [1], mass: 1, position: up, ...surface, ...handlers };
  const body: RigidBodyProps = {
    type: "dynamic" satisfies RigidBodyTypeString,
    colliders: "hull" satisfies RigidBodyAutoCollider,
    ...{ linearVelocity: up, angularVelocity: up, linearDamping: 1, angularDamping: 1, gravityScale: 1 },
    ...{ lockRotations: true, lockTranslations: true, canSleep: true, includeInvisible: true, ccd: true },
    enabledRotations: [true, true, true],
    enabledTranslations: [true, true, true],
    onSleep() {},
    onWake() {},
  };
  const instances: InstancedRigidBodyProps[] = [{ key: 1, position: up }];
  const many: InstancedRigidBodiesProps = { instances, colliderNodes: [<BallCollider key="ball" {...ball} />] };
  const fitted: MeshColliderProps = { type: "trimesh" };
  const player: CharacterProps = { radius: 0.3, position: up, collisionGroups: 1, name: "hero", ...handlers };
  return (
    <RigidBody ref={a} {...body} {...surface} {...handlers}>
      <AnyCollider shape="ball" args={[1]} />
      <CapsuleCollider args={[1, 1]} />
      <ConeCollider args={[1, 1]} />
      <ConvexHullCollider args={[new Float32Array()]} />
      <CuboidCollider args={[1, 1, 1]} />
      <CylinderCollider args={[1, 1]} />
      <HeightfieldCollider args={[1, 1, [0, 0, 0, 0], vec3()]} />
      <RoundConeCollider args={[1, 1, 1]} />
      <RoundCuboidCollider args={[1, 1, 1, 1]} />
      <RoundCylinderCollider args={[1, 1, 1]} />
      <TrimeshCollider args={[[], []]} />
      <MeshCollider {...fitted} />
      <InstancedRigidBodies ref={useRef<RapierRigidBody[]>(null)} {...many} />
      <Character ref={hero} {...player} />
    </RigidBody>
  );
}

export function Figure() {
  const doll = useRef<RagdollHandle>(null);
  useAfterPhysicsStep(() => doll.current?.bodyOf("Head") ?? doll.current?.snap());
  const figure: RagdollProps = { mass: 70, forward: up, roles: { Tail: "limb" }, radii: { Tail: 0.1 }, friction: 1 };
  return <Ragdoll ref={doll} {...figure} {...handlers} animate={console.log} strength={({ name }) => name.length} />;
}

export function Car() {
  const car = useRef<VehicleHandle>(null);
  useAfterPhysicsStep(() => car.current?.drive({ brake: car.current.state().speed / car.current.rigidBody.mass() }));
  const chassis: VehicleProps = { kind: "car", forward: up, up, maxSteer: 1, dragArea: 1, assists: true, mass: 900 };
  const wheel: WheelProps = { position: up, name: "front", radius: 0.3, steers: true, tyre: { grip: 1 } };
  return (
    <Vehicle ref={car} {...chassis} {...handlers} drivetrain={{ torque: 200 }}>
      <Wheel {...wheel} />
    </Vehicle>
  );
}

export function Rope() {
  const [rope, lamp] = [useRef<SoftBodyHandle>(null), useRef<RapierRigidBody>(null)];
  const line: SoftBodyProps = { type: "rope", points: [up, vec3()], pinned: [0], ties: [{ point: 1, body: lamp }] };
  return <SoftBody ref={rope} {...line} name={`${rope.current?.id}`} position={up} friction={1} collisionGroups={1} />;
}

const onBreak = ({ pieces, other, point }: BreakPayload) => console.log(pieces[0]?.mass(), other?.collider, point.x);

export const Pot = () => <RigidBody breakable={{ pieces: 5 }} inside={undefined} onBreak={onBreak} />;

const settings: PhysicsProps = { gravity: up, timeStep: "vary", history: 1, updateLoop: "follow", updatePriority: -1 };

export const App = () => (
  <Physics {...settings} colliders={false} paused debug interpolate numSolverIterations={4}>
    <Everything />
  </Physics>
);
