// The names that the second release added for ragdolls, hooks on contacts and edits. Later releases must compile and run
// this as it is.
import * as hazumi from "hazumi";
import { SkinnedRagdoll, type SkinnedRagdollOptions } from "hazumi/three";
import { Bone, Skeleton, SkinnedMesh } from "three";

function check(holds: boolean, what: string): void {
  if (!holds) throw new Error(what);
}

const world = await hazumi.createWorld();
const field: hazumi.Input<hazumi.Terrain> = {
  type: "terrain",
  columns: 3,
  rows: 2,
  heights: [0, 0, 0, 0, 0, 0],
  spacing: 20,
  holes: [0],
};
const land = world.addBody({ shape: field, motion: "fixed" });
const edit: hazumi.Input<hazumi.TerrainEdit> = { filled: [0], painted: [0, 1], material: { id: 7, userData: 8 } };
world.editTerrain(land, edit);
check(world.materialOf(world.castRay({ origin: [1, 9, 2] })?.feature ?? {}).id === 7, "materialOf");
const tag: hazumi.MaterialTag | undefined = world.castRay({ origin: [1, 9, 2] })?.material;
check(tag?.id === 7 && tag.userData === 8, "material");
world.addBody({
  position: [0, 50, 0],
  shape: { type: "compound", parts: [{ shape: { type: "box" } }, { shape: { type: "sphere" }, dry: true }] },
});

const ball = world.addBody({ position: [0, 1.1, 0], velocity: [0, -5, 0] });
world.movePart(ball, world.addPart(ball, { shape: { type: "sphere" } }), { position: [0, 0, 0] });
const hooks: hazumi.ContactHooks = {
  layers: 1,
  filterPair: (a, b) => a !== b,
  changeContact(contact: hazumi.PendingContact) {
    contact.restitution = 1;
  },
};
world.setContactHooks(hooks);
world.advance(0.05);
world.setContactHooks();
check(world.state(ball).velocity[1] > 4.5, "changeContact");
const blast: hazumi.Input<hazumi.PressureBlast> = { radius: 5, impulsePerArea: 1000, maxSpeed: 30, shelter: 0 };
world.applyPressureBlast(blast);
world.removePart(ball, 0);
world.addJoint({ type: "ball", a: ball, friction: 1, motor: { rotation: [0, 0, 0, 1] } });
world.addCharacter({ position: [9, 0, 0], heading: 1, turnsWithGround: true, pushable: true });

const role: hazumi.BoneRole = "limb";
const tail: hazumi.Input<hazumi.Bone> = { name: "tail", role, radius: 0.1 };
const def: hazumi.Input<hazumi.RagdollDef> = { bones: [tail, { parent: 0, pose: { position: [1, 0, 0] } }], mass: 2 };
const doll: hazumi.Ragdoll = world.addRagdoll(def);
const bones: hazumi.RagdollBone[] = doll.bones;
const poses = world.ragdollPoses(doll);
check(bones.length === 2 && poses.length === 2, "addRagdoll");
world.driveRagdoll(doll, poses, [1, 0]);
world.relaxRagdoll(doll);
world.setRagdollPoses(doll, poses, poses);
world.removeRagdoll(doll);

const mesh = new SkinnedMesh();
const bone = new Bone();
mesh.add(bone).bind(new Skeleton([bone]));
const options: SkinnedRagdollOptions = { roles: { "": "limb" }, radii: { "": 0.1 }, mass: 1 };
const skinned = new SkinnedRagdoll(world, mesh, options);
skinned.snap();
skinned.drive(() => {}, 0.5);
skinned.relax();
skinned.update();
check(skinned.boneOf(skinned.ragdoll.bones[0]?.body ?? ball) === skinned.bones[0], "boneOf");
skinned.dispose();
