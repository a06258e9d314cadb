// A character's own velocity, gravity and up, what it touches, and crouching.
#include <algorithm>

#include "characters/yard.hpp"

namespace hazumi {
namespace {

int touchCount(const Yard& yard, TouchKind kind) {
    return static_cast<int>(std::ranges::count(*yard.world.touches(yard.walker), kind, &CharacterTouch::kind));
}

TEST(CharacterControl, ALaunchIsAThrowUnderItsOwnGravity) {
    Yard yard({.gravity = 20.0f});
    ASSERT_TRUE(yard.world.launch(yard.walker, {3, 10, 0}));
    EXPECT_NEAR(yard.go({0, 0, 1}, 0.5), 30, 0);
    EXPECT_NEAR(length(yard.now().position - Position{1.5, 2.5, 0.5}), 0, 1e-3);  // v t - g t^2 / 2
    EXPECT_NEAR(length(yard.now().drift - Vec3{3, 0, 0}), 0, 1e-4);
    yard.world.launch(yard.walker, {0, 10, 0});
    yard.go({}, 3);
    EXPECT_NEAR(yard.highest, 5, 2e-3);
    EXPECT_TRUE(yard.now().onGround && yard.now().drift == Vec3{});
    EXPECT_FALSE(yard.world.launch(yard.walker, {NAN, 0, 0}));
    EXPECT_FALSE(yard.world.addCharacter({.up = Vec3{}}));
}

/// Stairs, a crate to push and a jump, in a yard that is turned as a whole. Returns the end in the yard's own axes.
std::pair<Position, Position> runTurned(Quat turn) {
    World world = lab::makeWorld({.gravity = rotate(turn, Vec3{0, -gravity, 0})});
    const auto block = [&](Vec3 center, Vec3 size, Motion motion) {
        return *world.addBody(
            {.shape = Box{size}, .motion = motion, .position = toDouble(rotate(turn, center)), .rotation = turn});
    };
    block({0, -1, 0}, {40, 2, 40}, Motion::Fixed);
    block({11, 0.1f, 0}, {20, 0.2f, 9}, Motion::Fixed);
    const BodyId crate = block({5, 0.7f, 0}, {1, 1, 1}, Motion::Dynamic);
    const CharacterId walker = *world.addCharacter({.up = rotate(turn, Vec3{0, 2, 0})});
    world.walk(walker, rotate(turn, Vec3{2, 5, 0}));
    lab::runFor(world, 3);
    world.walk(walker, {});
    world.jump(walker, 4);
    lab::runFor(world, 0.4);
    return {toDouble(unrotate(turn, toFloat(world.state(walker)->position))),
            toDouble(unrotate(turn, toFloat(world.state(crate)->position)))};
}

TEST(CharacterControl, ItMovesAlikeWhicheverWayIsUp) {
    const auto [walker, crate] = runTurned({});
    EXPECT_NEAR(walker.y, 0.2 + 4 * 0.4 - gravity * 0.4 * 0.4 / 2, 2e-3);
    EXPECT_GT(crate.x, 6);
    for (const Quat turn : {rotationFromEuler(pi / 2, 0, 0), Quat{0, 0, 1, 0}, rotationFromEuler(3.14, 0, 0),
                            rotationFromEuler(1, 2, 3)}) {
        EXPECT_LT(length(runTurned(turn).first - walker), 0.03);
        EXPECT_LT(length(runTurned(turn).second - crate), 0.03);
    }
}

TEST(CharacterControl, ItTellsGroundWallsAndCeilingsAndEachOther) {
    Yard yard;
    EXPECT_EQ(yard.world.touchBegins().size(), 1U);
    const Material stone{.restitution = 0.25f};
    const BodyId corner =
        *yard.world.addBody({.shape = Compound{{{.shape = Box{{1, 9, 9}}, .position = {1.5f, 0, 0}},
                                                {.shape = Box{{9, 9, 1}}, .position = {0, 0, 1.5f}, .material = stone},
                                                {.shape = Box{{9, 1, 9}}, .position = {0, 2.6f, 0}}}},
                             .motion = Motion::Fixed});
    std::vector<BodyPair> begins, ends;
    const auto go = [&](Vec3 velocity, int steps) {
        for (int step = 0; step < steps; ++step) {
            yard.go(velocity, 1.0 / 60);
            begins.insert(begins.end(), yard.world.touchBegins().begin(), yard.world.touchBegins().end());
            ends.insert(ends.end(), yard.world.touchEnds().begin(), yard.world.touchEnds().end());
        }
    };
    go({1, 0, 2}, 60);
    go({}, 60);
    EXPECT_EQ(begins, (std::vector<BodyPair>{{yard.now().body, corner}}));
    const std::vector<CharacterTouch> touches = *yard.world.touches(yard.walker);
    ASSERT_EQ(touches.size(), 3U);
    EXPECT_TRUE(touches[0].kind == TouchKind::Ground && touches[0].other.body == yard.floor);
    for (const CharacterTouch& wall : std::span(touches).last(2)) {
        EXPECT_EQ(wall.kind, TouchKind::Wall);
        EXPECT_EQ(wall.material, wall.other.part == 1 ? stone : Material{});
        EXPECT_NEAR(wall.other.part == 1 ? wall.normal.z : wall.normal.x, -1, 1e-5);
        EXPECT_NEAR(wall.other.part == 1 ? wall.point.z : wall.point.x, 1, 1e-4);
    }

    yard.world.jump(yard.walker, 12);
    go({}, 2);
    EXPECT_EQ(touchCount(yard, TouchKind::Ceiling), 1);
    EXPECT_EQ(ends, (std::vector<BodyPair>{{yard.now().body, yard.floor}}));

    const CharacterId other = *yard.world.addCharacter({.position = {-1, 0, 0.7}});
    go({-2, 0, 0}, 60);
    EXPECT_EQ(std::ranges::count(*yard.world.touches(yard.walker), other, &CharacterTouch::character), 1);
    ends.clear();
    yard.world.removeCharacter(other);
    go({}, 1);
    EXPECT_EQ(ends.size(), 4U);  // the two of them, each way, and its floor and wall
}

TEST(CharacterControl, AMeshFloorIsOneTouchOnTheFaceUnderIt) {
    Yard yard;
    yard.world.removeBody(yard.floor);
    yard.world.addBody(
        {.shape = HeightField{.columns = 9, .rows = 9, .heights = std::vector(81, 0.0f)}, .motion = Motion::Fixed});
    for (int step = 0; step < 120; ++step) {
        yard.go({1, 0, 0.5f}, 1.0 / 60);
        ASSERT_EQ(yard.world.touches(yard.walker)->size(), 1U);
    }
    yard.teleport({-3.8, 0, -3.8});
    yard.go({}, 0.1);
    EXPECT_EQ(yard.world.touches(yard.walker)->front().other.triangle, 0U);
}

TEST(CharacterControl, ItIsCrushedOnlyWhereThereIsNoRoom) {
    Yard yard;
    yard.block({2.5, 1, 0}, {1, 9, 9});
    const BodyId press = yard.block({-1, 1, 0}, {1, 2, 9}, Motion::Kinematic);
    yard.world.setVelocity(press, {1, 0, 0});
    for (int step = 1; step <= 130; ++step) {
        yard.world.step();
        ASSERT_EQ(yard.now().crushed, step > 114) << step;  // the gap of 2.5 m is down to 0.6 m after 1.9 s
    }
    World loaded;
    ASSERT_TRUE(loaded.loadState(yard.world.saveState()));
    EXPECT_TRUE(loaded.state(yard.walker)->crushed);
    yard.world.setVelocity(press, {-1, 0, 0});
    yard.go({}, 1);
    EXPECT_FALSE(yard.now().crushed);
}

TEST(CharacterControl, ItCrouchesAtFullSpeedAndStandsOnlyWhereThereIsRoom) {
    Yard yard;
    yard.block({3, 1.7, 0}, {2, 1, 9});
    yard.go({2, 0, 0}, 0.5);
    ASSERT_TRUE(yard.world.setHeight(yard.walker, 1));
    EXPECT_NEAR(yard.now().velocity.x, 2, 1e-4);
    EXPECT_EQ(yard.go({2, 0, 0}, 1), 0);
    EXPECT_EQ(yard.world.setHeight(yard.walker, 1.8f).error().code(), ErrorCode::NoRoom);
    EXPECT_EQ(yard.world.describe(yard.walker)->height, 1);
    EXPECT_TRUE(yard.world.setHeight(yard.walker, 1.19f));
    yard.go({2, 0, 0}, 1);
    EXPECT_TRUE(yard.world.setHeight(yard.walker, 1.8f));
    EXPECT_NEAR(yard.now().position.x, 5, 1e-3);
    EXPECT_EQ(yard.world.setHeight(yard.walker, 0.1f).error().code(), ErrorCode::InvalidValue);
}

TEST(CharacterControl, ASavedStateCarriesAllOfIt) {
    Yard yard({.up = Vec3{0.1f, 1, 0}, .gravity = 4.0f});
    yard.block({1.5, 1, 0}, {1, 9, 9});
    yard.go({2, 0, 1}, 1);
    yard.world.launch(yard.walker, {0, 2, 1});
    yard.go({2, 0, 1}, 1.0 / 60);
    World loaded;
    ASSERT_TRUE(loaded.loadState(yard.world.saveState()));
    ASSERT_EQ(loaded.touchEnds().size(), 1U);
    ASSERT_EQ(loaded.touches(yard.walker)->size(), 1U);
    for (int step = 0; step < 120; ++step) {
        yard.world.step();
        loaded.step();
        ASSERT_TRUE(std::ranges::equal(loaded.touchBegins(), yard.world.touchBegins()));
    }
    EXPECT_EQ(loaded.hash(), yard.world.hash());
}

}  // namespace
}  // namespace hazumi
