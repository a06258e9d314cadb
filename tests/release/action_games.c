// Uses the C names that the second release added for characters, ragdolls, queries, hooks and edits.
#include <hazumi/hazumi.h>
#include <stdio.h>
#include <stdlib.h>

#define HOLDS(claim) _Static_assert(claim, "the C API must stay as it was released")

HOLDS(HAZUMI_NO_ROOM == 5 && HAZUMI_SHAPE_TERRAIN == 13);
HOLDS(HAZUMI_TOUCH_KIND_GROUND == 0 && HAZUMI_TOUCH_KIND_WALL == 1 && HAZUMI_TOUCH_KIND_CEILING == 2);
HOLDS(HAZUMI_BONE_ROLE_AUTO == 0 && HAZUMI_BONE_ROLE_NONE == 1 && HAZUMI_BONE_ROLE_PELVIS == 2 &&
      HAZUMI_BONE_ROLE_SPINE == 3 && HAZUMI_BONE_ROLE_HEAD == 4 && HAZUMI_BONE_ROLE_UPPER_ARM == 5 &&
      HAZUMI_BONE_ROLE_FOREARM == 6 && HAZUMI_BONE_ROLE_HAND == 7 && HAZUMI_BONE_ROLE_THIGH == 8 &&
      HAZUMI_BONE_ROLE_SHIN == 9 && HAZUMI_BONE_ROLE_FOOT == 10 && HAZUMI_BONE_ROLE_LIMB == 11);

#if UINTPTR_MAX == UINT64_MAX

#define SIZE(Name, size) (sizeof(Hazumi##Name) == (size))
#define AT(Name, field, offset) (offsetof(Hazumi##Name, field) == (offset))

HOLDS(SIZE(CharacterTouch, 160) && AT(CharacterTouch, kind, 0) && AT(CharacterTouch, other, 4) &&
      AT(CharacterTouch, character, 20) && AT(CharacterTouch, point, 32) && AT(CharacterTouch, normal, 56) &&
      AT(CharacterTouch, material, 72));
HOLDS(SIZE(StepHooks, 56) && AT(StepHooks, before, 0) && AT(StepHooks, after, 8) && AT(StepHooks, context, 16));
HOLDS(SIZE(BodyTest, 16) && AT(BodyTest, passes, 0) && AT(BodyTest, context, 8));
HOLDS(SIZE(ContactHooks, 64) && AT(ContactHooks, layers, 0) && AT(ContactHooks, filterPair, 8) &&
      AT(ContactHooks, changeContact, 16) && AT(ContactHooks, context, 24));
HOLDS(SIZE(PendingContact, 136) && AT(PendingContact, a, 0) && AT(PendingContact, b, 16) &&
      AT(PendingContact, point, 32) && AT(PendingContact, normal, 56) && AT(PendingContact, separation, 68) &&
      AT(PendingContact, speed, 72) && AT(PendingContact, enabled, 76) && AT(PendingContact, staticFriction, 80) &&
      AT(PendingContact, dynamicFriction, 84) && AT(PendingContact, restitution, 88) &&
      AT(PendingContact, surfaceVelocity, 92));
HOLDS(SIZE(PressureBlast, 88) && AT(PressureBlast, center, 0) && AT(PressureBlast, radius, 24) &&
      AT(PressureBlast, impulsePerArea, 28) && AT(PressureBlast, maxSpeed, 32) && AT(PressureBlast, mask, 40) &&
      AT(PressureBlast, shelter, 48));
HOLDS(SIZE(Terrain, 96) && AT(Terrain, columns, 0) && AT(Terrain, rows, 4) && AT(Terrain, heights, 8) &&
      AT(Terrain, spacing, 24) && AT(Terrain, materials, 32) && AT(Terrain, cellMaterials, 48) &&
      AT(Terrain, holes, 64) && AT(Terrain, offset, 80));
HOLDS(SIZE(TerrainEdit, 168) && AT(TerrainEdit, column, 0) && AT(TerrainEdit, row, 4) && AT(TerrainEdit, columns, 8) &&
      AT(TerrainEdit, heights, 16) && AT(TerrainEdit, holes, 32) && AT(TerrainEdit, filled, 48) &&
      AT(TerrainEdit, painted, 64) && AT(TerrainEdit, material, 80));
HOLDS(SIZE(Bone, 104) && AT(Bone, name, 0) && AT(Bone, parent, 8) && AT(Bone, pose, 16) && AT(Bone, role, 56) &&
      AT(Bone, radius, 60));
HOLDS(SIZE(RagdollDef, 152) && AT(RagdollDef, bones, 0) && AT(RagdollDef, mass, 16) && AT(RagdollDef, forward, 24) &&
      AT(RagdollDef, material, 40) && AT(RagdollDef, filter, 96) && AT(RagdollDef, userData, 112));
HOLDS(SIZE(RagdollBone, 96) && AT(RagdollBone, body, 0) && AT(RagdollBone, joint, 8) && AT(RagdollBone, offset, 16) &&
      AT(RagdollBone, maxTorque, 56));
HOLDS(SIZE(Ragdoll, 48) && AT(Ragdoll, bones, 0));
HOLDS(SIZE(CharacterDef, 104) && AT(CharacterDef, up, 72) && AT(CharacterDef, gravity, 88) &&
      AT(CharacterDef, heading, 96) && AT(CharacterDef, turnsWithGround, 100) && AT(CharacterDef, pushable, 101));
HOLDS(SIZE(CharacterState, 104) && AT(CharacterState, drift, 68) && AT(CharacterState, crushed, 80));
HOLDS(SIZE(QueryFilter, 56) && AT(QueryFilter, ignoreAll, 24) && AT(QueryFilter, accept, 40) &&
      AT(QueryFilter, mayLeave, 48));
HOLDS(SIZE(Material, 56) && AT(Material, id, 24) && AT(Material, userData, 32));
HOLDS(SIZE(Motor, 64) && AT(Motor, rotation, 32));
HOLDS(AT(JointDef, friction, 496));

#endif

#define CHECK(claim) check(claim, #claim)
#define OK(call) check((call) == HAZUMI_OK, #call)

static void check(bool holds, const char* what) {
    if (holds) return;
    printf("%s failed: %s\n", what, hazumiErrorMessage());
    exit(1);
}

static void count(void* context) { ++*(int*)context; }
static bool passes(void* context, HazumiBodyId body) { return context == NULL && body.generation != 0; }
static bool collides(void* context, HazumiBodyId a, HazumiBodyId b) { return context == NULL && a.index != b.index; }
static void bounce(void* context, HazumiPendingContact* contact) { contact->restitution = context == NULL ? 1 : 0; }

static HazumiBodyId addLand(HazumiWorld* world, HazumiArena* arena) {
    const float heights[] = {0, 0, 0, 0};
    HazumiBodyDef def = hazumiDefaultBodyDef();
    def.motion = HAZUMI_MOTION_FIXED;
    def.shape = hazumiDefaultShape(HAZUMI_SHAPE_TERRAIN);
    def.shape.terrain.columns = def.shape.terrain.rows = 2;
    def.shape.terrain.heights = (HazumiFloatList){heights, 4};
    def.shape.terrain.spacing = 50;
    HazumiBodyId land;
    OK(hazumiAddBody(world, &def, &land));

    const uint32_t cell = 0;
    HazumiTerrainEdit edit = hazumiDefaultTerrainEdit();
    edit.painted = (HazumiIndexList){&cell, 1};
    edit.material.id = 7;
    OK(hazumiEditTerrain(world, land, &edit));
    OK(hazumiDescribeShape(world, land, arena, &def.shape));
    CHECK(def.shape.type == HAZUMI_SHAPE_TERRAIN && def.shape.terrain.materials.count == 2);
    return land;
}

static void useCharacters(HazumiWorld* world, HazumiArena* arena) {
    const HazumiCharacterDef def = hazumiDefaultCharacterDef();
    const bool yes = true;
    HazumiCharacterId hero;
    OK(hazumiAddCharacter(world, &def, &hero));
    OK(hazumiSetCharacterField(world, hero, offsetof(HazumiCharacterDef, pushable), &yes, sizeof yes));
    int calls = 0;
    const HazumiStepHooks hooks = {.before = count, .after = count, .context = &calls};
    OK(hazumiAdvanceWithHooks(world, 1.0 / 60, &hooks, NULL));
    HazumiCharacterTouchList touches;
    OK(hazumiTouches(world, hero, arena, &touches));
    CHECK(calls == 2 && touches.count == 1 && touches.items[0].material.id == 7);
    OK(hazumiTouchBegins(world, arena, NULL));
    OK(hazumiTouchEnds(world, arena, NULL));
    OK(hazumiLaunch(world, hero, (HazumiVec3){0, 1, 0}));
    OK(hazumiSetHeight(world, hero, 1));
    OK(hazumiRemoveCharacter(world, hero));
}

static void useQueries(HazumiWorld* world, HazumiArena* arena) {
    const HazumiShape box = hazumiDefaultShape(HAZUMI_SHAPE_BOX);
    const HazumiQuat upright = {0, 0, 0, 1};
    const HazumiBodyTest test = {passes, NULL};
    HazumiQueryFilter filter = hazumiDefaultQueryFilter();
    filter.accept = &test;
    HazumiRay down = hazumiDefaultRay();
    down.origin = (HazumiPosition){1, 9, 2};
    bool found = false;
    HazumiQueryHitList hits;
    HazumiMaterial material;
    OK(hazumiPrepareShape(world, &box));
    OK(hazumiAnyHit(world, &box, upright, &down, &filter, &found));
    OK(hazumiForgetShape(world, &box));
    OK(hazumiAllHits(world, NULL, upright, &down, &filter, arena, &hits));
    CHECK(found && hits.count == 1);
    OK(hazumiMaterialOf(world, &hits.items[0].feature, &material));
    const HazumiMaterialTag tag = hits.items[0].material;
    CHECK(material.id == 7 && tag.id == 7 && tag.userData == material.userData);
    OK(hazumiBodiesInBox(world, down.origin, down.origin, NULL, arena, NULL));
}

static void useHooksAndParts(HazumiWorld* world) {
    HazumiBodyDef def = hazumiDefaultBodyDef();
    def.position.y = 1.1;
    HazumiBodyId ball;
    OK(hazumiAddBody(world, &def, &ball));
    HazumiPart part = hazumiDefaultPart();
    CHECK(!part.dry);
    part.shape = hazumiDefaultShape(HAZUMI_SHAPE_SPHERE);
    const HazumiPose middle = hazumiDefaultPose();
    OK(hazumiAddPart(world, ball, &part, NULL));
    OK(hazumiMovePart(world, ball, 0, &middle));
    const HazumiVec3 falling = {0, -5, 0};
    OK(hazumiSetBodyField(world, ball, offsetof(HazumiBodyDef, velocity), &falling, sizeof falling));

    HazumiContactHooks hooks = hazumiDefaultContactHooks();
    hooks.filterPair = collides;
    hooks.changeContact = bounce;
    OK(hazumiSetContactHooks(world, &hooks));
    OK(hazumiAdvance(world, 0.05, NULL));
    OK(hazumiSetContactHooks(world, NULL));
    HazumiBodyState state;
    OK(hazumiBodyState(world, ball, &state));
    CHECK(state.velocity.y > 4.5f);
    const HazumiPressureBlast blast = hazumiDefaultPressureBlast();
    OK(hazumiApplyPressureBlast(world, &blast));
    OK(hazumiRemovePart(world, ball, 0));
}

static void useRagdolls(HazumiWorld* world, HazumiArena* arena) {
    HazumiBone bones[] = {hazumiDefaultBone(), hazumiDefaultBone()};
    bones[0].name = "tail";
    bones[1].parent = (HazumiOptionalIndex){true, 0};
    bones[1].pose.position.x = 1;
    HazumiRagdollDef def = hazumiDefaultRagdollDef();
    def.bones = (HazumiBoneList){bones, 2};
    HazumiRagdoll doll;
    HazumiPoseList poses;
    const float strength = 1;
    OK(hazumiAddRagdoll(world, &def, arena, &doll));
    OK(hazumiRagdollPoses(world, &doll, arena, &poses));
    CHECK(doll.bones.count == 2 && poses.count == 2 && poses.items[1].position.x > 0.999);
    OK(hazumiDriveRagdoll(world, &doll, poses, (HazumiFloatList){&strength, 1}));
    OK(hazumiRelaxRagdoll(world, &doll));
    OK(hazumiSetRagdollPoses(world, &doll, poses, poses));
    OK(hazumiRemoveRagdoll(world, &doll));
}

int main(void) {
    HazumiWorld* world = NULL;
    HazumiArena* arena = hazumiCreateArena();
    OK(hazumiCreateWorld(NULL, &world));
    CHECK(addLand(world, arena).generation != 0);
    useCharacters(world, arena);
    useQueries(world, arena);
    useHooksAndParts(world);
    useRagdolls(world, arena);
    hazumiDestroyWorld(world);
    hazumiDestroyArena(arena);
    return 0;
}
