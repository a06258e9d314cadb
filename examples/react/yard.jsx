// A yard of small machines. It runs on @react-three/rapier too, if that is put in place of "hazumi/react".
import {
  BallCollider,
  CapsuleCollider,
  CoefficientCombineRule,
  CuboidCollider,
  HeightfieldCollider,
  InstancedRigidBodies,
  interactionGroups,
  MeshCollider,
  RigidBody,
  useAfterPhysicsStep,
  useBeforePhysicsStep,
  useFixedJoint,
  usePrismaticJoint,
  useRapier,
  useRevoluteJoint,
  useRopeJoint,
  useSphericalJoint,
  useSpringJoint,
} from "hazumi/react";
import { useEffect, useRef, useState } from "react";
import { PlaneGeometry } from "three";

const origin = [0, 0, 0];

/** `tell` is given a line for each thing that happens. */
export function Yard({ tell }) {
  return (
    <>
      <RigidBody type="fixed" name="floor">
        <Block size={[24, 1, 14]} position={[0, -0.5, 0]} color="#b9c4a8" />
      </RigidBody>
      <Crates />
      <Bouncer tell={tell} />
      <Slide />
      <Coin tell={tell} />
      <Lift />
      <Windmill />
      <Swings />
      <Hollow />
      <Sieve />
      <Hopper tell={tell} />
    </>
  );
}

function Block({ size, color, ...props }) {
  return (
    <mesh castShadow receiveShadow {...props}>
      <boxGeometry args={size} />
      <meshStandardMaterial color={color} />
    </mesh>
  );
}

function Ball({ radius, color }) {
  return (
    <mesh castShadow>
      <sphereGeometry args={[radius]} />
      <meshStandardMaterial color={color} />
    </mesh>
  );
}

const crates = [3, 2, 1].flatMap((count, level) =>
  Array.from({ length: count }, (_, at) => ({
    key: `${level} ${at}`,
    position: [1.1 * at + 0.55 * level, 0.6 + 1.1 * level, 0],
  })),
);

function Crates() {
  const bodies = useRef(null);
  const toss = ({ instanceId }) => bodies.current[instanceId].applyImpulse({ x: 0, y: 6, z: -1 }, true);
  return (
    <InstancedRigidBodies ref={bodies} instances={crates} position={[-10, 0, 4]}>
      {/* biome-ignore lint/a11y/noStaticElementInteractions: it is a mesh, and no element of the page */}
      <instancedMesh name="crates" args={[undefined, undefined, crates.length]} castShadow onClick={toss}>
        <boxGeometry />
        <meshStandardMaterial color="#c98a4b" />
      </instancedMesh>
    </InstancedRigidBodies>
  );
}

function Bouncer({ tell }) {
  return (
    <RigidBody
      name="bouncer"
      colliders="ball"
      position={[-5, 4.5, 4]}
      restitution={0.5}
      restitutionCombineRule={CoefficientCombineRule.Max}
      onCollisionEnter={({ target, other }) => tell(`${target.rigidBodyObject.name} hit ${other.rigidBodyObject.name}`)}
      onSleep={() => tell("bouncer fell asleep")}
    >
      <Ball radius={0.5} color="#e4572e" />
    </RigidBody>
  );
}

function Slide() {
  return (
    <group position={[-7, 2.2, -4]} rotation-z={-0.5}>
      <RigidBody type="fixed" friction={0.2}>
        <Block size={[8, 0.2, 2]} position={[0, -0.1, 0]} color="#8fa3b8" />
      </RigidBody>
      <RigidBody name="sledge" position={[-3, 0.15, 0]} friction={0.2} scale={[1, 0.3, 0.6]} colliders={false}>
        <MeshCollider type="hull">
          <Block color="#7b4b94" />
        </MeshCollider>
      </RigidBody>
    </group>
  );
}

const puck = { player: "Puck" };

/** A puck glides through a sensor, and so takes the coin. */
function Coin({ tell }) {
  const [isTaken, setTaken] = useState(false);
  const take = ({ other }) => {
    tell(`${other.rigidBody.userData.player} took the coin`);
    setTaken(true);
  };
  return (
    <>
      <RigidBody
        name="puck"
        userData={puck}
        position={[-3, 0.2, 6]}
        linearVelocity={[4, 0, 0]}
        linearDamping={0.5}
        canSleep={false}
        friction={0}
        frictionCombineRule={CoefficientCombineRule.Min}
      >
        <Block size={[0.6, 0.4, 0.6]} color="#29335c" />
      </RigidBody>
      {!isTaken && (
        <BallCollider name="coin" sensor args={[0.3]} position={[1, 0.4, 6]} onIntersectionEnter={take}>
          <Ball radius={0.3} color="gold" />
        </BallCollider>
      )}
    </>
  );
}

function Lift() {
  const lift = useRef(null);
  const time = useRef(0);
  useBeforePhysicsStep((world) => {
    time.current += world.timestep;
    lift.current.setNextKinematicTranslation({ x: -1, y: 1.2 - Math.cos(time.current), z: -4 });
  });
  return (
    <>
      <RigidBody ref={lift} type="kinematicPosition" position={[-1, 0.2, -4]}>
        <Block size={[2, 0.2, 2]} color="#8fa3b8" />
      </RigidBody>
      <RigidBody name="rider" position={[-1, 0.55, -4]}>
        <Block size={[0.5, 0.5, 0.5]} color="#e4572e" />
      </RigidBody>
    </>
  );
}

function Windmill() {
  const [post, sails, flag] = [useRef(null), useRef(null), useRef(null)];
  const axle = useRevoluteJoint(post, sails, [[0, 1.5, 0.4], origin, [0, 0, 1]]);
  const level = [0, 0, 0, 1];
  useFixedJoint(sails, flag, [[0, 0, 0.3], level, origin, level]);
  useEffect(() => axle.current.configureMotorVelocity(1, 100), [axle]);
  return (
    <group position={[3, 0, -5]}>
      <RigidBody ref={post} type="fixed" position={[0, 1.5, 0]}>
        <Block size={[0.4, 3, 0.4]} color="#8a6a4b" />
      </RigidBody>
      <RigidBody ref={sails} name="sails" position={[0, 3, 0.4]} canSleep={false}>
        <Block size={[3, 0.3, 0.1]} color="white" />
        <Block size={[0.3, 3, 0.1]} color="white" />
      </RigidBody>
      <RigidBody ref={flag} name="hub" position={[0, 3, 0.7]}>
        <Block size={[0.3, 0.3, 0.3]} color="#e4572e" />
      </RigidBody>
    </group>
  );
}

/** Four weights of 2 kg hang from a beam, each by another joint. */
function Swings() {
  const [beam, pendulum, roped, sprung, slider] = [
    useRef(null),
    useRef(null),
    useRef(null),
    useRef(null),
    useRef(null),
  ];
  useSphericalJoint(beam, pendulum, [
    [-1.5, 0, 0],
    [0, 2 * Math.cos(0.2), -2 * Math.sin(0.2)],
  ]);
  useRopeJoint(beam, roped, [[-0.5, 0, 0], origin, 2.5]);
  useSpringJoint(beam, sprung, [[0.5, 0, 0], origin, 1, 20, 6]);
  usePrismaticJoint(beam, slider, [[1.5, 0, 0], origin, [0, 1, 0], [-1.5, -0.5]]);
  const weights = [
    [pendulum, "pendulum", [-1.5, -2 * Math.cos(0.2), 2 * Math.sin(0.2)]],
    [roped, "roped", [-0.5, -2, 0]],
    [sprung, "sprung", [0.5, -1, 0]],
    [slider, "slider", [1.5, -1, 0]],
  ];
  return (
    <group position={[8, 4, -4]}>
      <RigidBody ref={beam} type="fixed">
        <Block size={[4, 0.2, 0.2]} color="#8a6a4b" />
      </RigidBody>
      {weights.map(([ref, name, position]) => (
        <RigidBody key={name} ref={ref} name={name} position={position} colliders={false}>
          <BallCollider args={[0.25]} mass={2} />
          <Ball radius={0.25} color="#2e86ab" />
        </RigidBody>
      ))}
    </group>
  );
}

/** The ground is 0.2 m high at x = 1 and z = -0.5, and rises all round. */
const heightAt = (x, z) => 0.2 + 0.25 * (Math.abs(x - 1) + Math.abs(z + 0.5));
const heights = Array.from({ length: 7 * 13 }, (_, at) => heightAt(Math.floor(at / 7) / 2 - 3, (at % 7) / 2 - 1.5));
const ground = new PlaneGeometry(6, 3, 12, 6).rotateX(-Math.PI / 2);
for (let at = 0, { position } = ground.attributes; at < position.count; ++at) {
  position.setY(at, heightAt(position.getX(at), position.getZ(at)));
}

function Hollow() {
  return (
    <group position={[7, 0, 3]}>
      <HeightfieldCollider args={[6, 12, heights, { x: 6, y: 1, z: 3 }]} />
      <mesh geometry={ground} receiveShadow>
        <meshStandardMaterial color="#6a994e" flatShading />
      </mesh>
      <RigidBody name="marble" colliders="ball" position={[-0.2, 1.2, 0.2]} linearDamping={1} angularDamping={1}>
        <Ball radius={0.2} color="white" />
      </RigidBody>
    </group>
  );
}

/** The shelf holds the grain of its own group, and lets the other through. */
function Sieve() {
  return (
    <group position={[0, 0, 1]}>
      <CuboidCollider args={[1, 0.05, 0.5]} position={[0, 1.45, 0]} collisionGroups={interactionGroups(1, [1])}>
        <Block size={[2, 0.1, 1]} color="#8fa3b8" />
      </CuboidCollider>
      {[1, 2].map((group) => (
        <RigidBody
          key={group}
          name={`grain ${group}`}
          position={[group - 1.5, 2, 0]}
          collisionGroups={interactionGroups(group)}
        >
          <Block size={[0.4, 0.4, 0.4]} color={group === 1 ? "#8fa3b8" : "#f2c14e"} />
        </RigidBody>
      ))}
    </group>
  );
}

/** Looks for the ground with a ray, and jumps at 4 m/s when it is there. It turns as it goes. */
function Hopper({ tell }) {
  const body = useRef(null);
  const { rapier } = useRapier();
  useAfterPhysicsStep((world) => {
    const hopper = body.current;
    const ray = new rapier.Ray(hopper.translation(), { x: 0, y: -1, z: 0 });
    const hit = world.castRay(ray, 2, true, undefined, undefined, undefined, hopper);
    hopper.setAngvel({ x: 0, y: 1, z: 0 }, true);
    if (!hit || hit.timeOfImpact > 0.71 || Math.abs(hopper.linvel().y) > 0.01) return;
    hopper.applyImpulse({ x: 0, y: 4 * hopper.mass(), z: 0 }, true);
    tell("hopper jumped");
  });
  return (
    <RigidBody ref={body} name="hopper" position={[-4, 0.7, 0]} colliders={false} lockRotations friction={0}>
      <CapsuleCollider args={[0.4, 0.3]} />
      <mesh castShadow>
        <capsuleGeometry args={[0.3, 0.8]} />
        <meshStandardMaterial color="#f2c14e" />
      </mesh>
      <Block size={[0.4, 0.1, 0.2]} position={[0, 0.4, 0.25]} color="#29335c" />
    </RigidBody>
  );
}
