// A pendulum swings down and knocks a crate along the floor.
#include <hazumi/hazumi.h>
#include <stdio.h>
#include <stdlib.h>

static void check(HazumiStatus status) {
    if (status == HAZUMI_OK) return;
    (void)fprintf(stderr, "%s\n", hazumiErrorMessage());
    exit(1);
}

static HazumiBodyId addBox(HazumiWorld* world, HazumiVec3 size, HazumiPosition position, HazumiMotion motion) {
    HazumiBodyDef def = hazumiDefaultBodyDef();
    def.shape = (HazumiShape){.type = HAZUMI_SHAPE_BOX, .box = {.size = size}};
    def.position = position;
    def.motion = motion;
    HazumiBodyId box;
    check(hazumiAddBody(world, &def, &box));
    return box;
}

static void addPendulum(HazumiWorld* world) {
    HazumiBodyDef bob = hazumiDefaultBodyDef();
    bob.shape = (HazumiShape){.type = HAZUMI_SHAPE_SPHERE, .sphere = {.radius = 0.3f}};
    bob.position = (HazumiPosition){-2, 2.5, 0};
    bob.mass = (HazumiOptionalFloat){true, 5};

    HazumiJointDef hinge = hazumiDefaultJointDef();
    hinge.type = HAZUMI_JOINT_HINGE;
    hinge.anchor = (HazumiPosition){0, 2.5, 0};
    hinge.axis = (HazumiVec3){0, 0, 1};
    check(hazumiAddBody(world, &bob, &hinge.a));
    check(hazumiAddJoint(world, &hinge, NULL));
}

int main(void) {
    HazumiWorld* world;
    check(hazumiCreateWorld(NULL, &world));
    HazumiArena* arena = hazumiCreateArena();

    addBox(world, (HazumiVec3){40, 1, 40}, (HazumiPosition){0, -0.5, 0}, HAZUMI_MOTION_FIXED);
    const HazumiBodyId crate =
        addBox(world, (HazumiVec3){1, 1, 1}, (HazumiPosition){0.8, 0.5, 0}, HAZUMI_MOTION_DYNAMIC);
    addPendulum(world);

    for (int frame = 0; frame < 180; ++frame) {
        check(hazumiStep(world));
        HazumiHitList hits;
        check(hazumiHits(world, arena, &hits));
        for (size_t i = 0; i < hits.count; ++i)
            printf("%.2f s: hit at %.1f m/s\n", hazumiTime(world), hits.items[i].speed);
        hazumiClearArena(arena);
    }

    HazumiBodyState state;
    check(hazumiBodyState(world, crate, &state));
    printf("the crate slid %.1f m\n", state.position.x - 0.8);

    hazumiDestroyArena(arena);
    hazumiDestroyWorld(world);
    return 0;
}
