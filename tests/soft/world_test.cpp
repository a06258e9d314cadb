#include <hazumi/hazumi.h>

#include "soft/samples.hpp"

namespace hazumi::lab {
namespace {

World softYard(const Host& host = {}) {
    World world = makeWorld({}, host);
    addFloor(world);
    const BodyId ball = add(world, {.shape = Sphere{.radius = 0.15f}, .position = {0, 0.8, 0}});
    SoftBodyDef flag = sheet({-0.4f, 0.5f, -0.4f}, {0.8f, 0, 0}, {0, 0, 0.8f}, 6, 6);
    flag.pinned = {0, 5};
    flag.wind = Vec3{1, 0, 2};
    addSoft(world, flag);
    SoftBodyDef rope = ropeBetween({0, 0.95, 0}, {0.8, 1.2, 0}, 10);
    rope.ties = {{0, ball}};
    addSoft(world, rope);
    for (const double x : {3.0, 5.0, 5.1}) addSoft(world, block({x, x < 5.05 ? 0.1 : 0.4, 0}, {0.15f, 0.15f, 0.15f}));
    return world;
}

TEST(SoftWorld, GoesOnBitForBitFromSnapshotsStatesAndOtherThreads) {
    World world = softYard(), threaded = softYard({.threads = 3}), loaded;
    runFor(world, 0.3);
    Snapshot snapshot;
    world.save(snapshot);
    ASSERT_TRUE(loaded.loadState(world.saveState()));
    runFor(world, 0.4);
    const std::uint64_t hash = world.hash();
    ASSERT_TRUE(world.restore(snapshot));
    EXPECT_NE(world.hash(), hash);
    for (World* other : {&world, &loaded}) runFor(*other, 0.4);
    runFor(threaded, 0.7);
    for (const World* other : {&world, &loaded, &threaded}) EXPECT_EQ(other->hash(), hash);
}

TEST(SoftWorld, GivesTheSameBitsInEachInstructionSet) {
    const auto hashWith = [](InstructionSet instructionSet) {
        World world = softYard({.instructionSet = instructionSet});
        SoftBodyDef def = sheet({8, 0.02f, 0}, {0.5f, 0.1f, 0}, {0, 0, 0.5f}, 7, 7);
        def.stiffness = 50;
        def.bending = 1e-4f;
        addSoft(world, def);
        def.position = {2, 0, 0};
        def.shear = 1;
        addSoft(world, def);
        runFor(world, 0.3);
        return world.hash();
    };
    const std::uint64_t narrow = hashWith(InstructionSet::Simd128);
    EXPECT_EQ(hashWith(InstructionSet::Avx2), narrow);
    EXPECT_EQ(hashWith(InstructionSet::Avx512), narrow);
}

TEST(SoftWorld, BadInputNamesItsField) {
    World world;
    const auto refusal = [&](SoftBodyDef def, const auto& spoil) {
        spoil(def);
        const Result<SoftBodyId> added = world.addSoftBody(def);
        const std::string message = added ? "" : added.error().message();
        return message.substr(0, message.find(':'));
    };
    const SoftBodyDef rope = ropeBetween({}, {1, 0, 0}, 3), cloth = sheet({}, {1, 0, 0}, {0, 1, 0}, 2, 2);
    EXPECT_EQ(refusal(rope, [](SoftBodyDef& def) { def.points[1] = def.points[0]; }), "points");
    EXPECT_EQ(refusal(rope, [](SoftBodyDef& def) { def.points.resize(limits::softPoints + 1); }), "points");
    EXPECT_EQ(refusal(rope, [](SoftBodyDef& def) { def.pinned = {4}; }), "pinned");
    EXPECT_EQ(refusal(rope, [](SoftBodyDef& def) { def.ties = {{0, {}}}; }), "ties.body");
    EXPECT_EQ(refusal(rope, [](SoftBodyDef& def) { def.mass = 0; }), "mass");
    EXPECT_EQ(refusal(cloth, [](SoftBodyDef& def) { def.triangles[1] = def.triangles[0]; }), "triangles");
    EXPECT_EQ(refusal(cloth, [](SoftBodyDef& def) { def.pressure = 1; }), "triangles");
    EXPECT_EQ(refusal(cloth, [](SoftBodyDef& def) { def.type = SoftType::Solid; }), "triangles");
    EXPECT_EQ(refusal(rope, [](SoftBodyDef& def) { def.twisting = 1; }), "twisting");
    EXPECT_EQ(refusal(rope, [](SoftBodyDef& def) { def.shear = 1; }), "shear");
    EXPECT_TRUE(world.softBodies().empty());
    const SoftBodyId id = addSoft(world, rope);
    EXPECT_FALSE(world.movePoint(id, 4, {}));
    ASSERT_TRUE(world.removeSoftBody(id));
    EXPECT_EQ(world.state(id).error().code(), ErrorCode::StaleHandle);
}

TEST(SoftWorld, PointsFollowTheGameAndMeetRaysFieldsAndFilters) {
    World world = emptySpace();
    add(world, {.shape = Box{.size = {9, 9, 9}},
                .motion = Motion::Fixed,
                .fields = {{Vec3{0, 0, 1}, 2, FieldUnit::Acceleration}}});
    add(world, {.shape = Box{.size = {3, 3, 0.1f}},
                .motion = Motion::Fixed,
                .position = {0, 0, 0.5},
                .filter = {.layers = 2}});
    SoftBodyDef def = sheet({}, {1, 0, 0}, {0, 1, 0}, 3, 3);
    def.filter.mask = 1;
    const SoftBodyId cloth = addSoft(world, def);
    runFor(world, 1);
    const SoftHit hit = *world.castSoftRay({.origin = {0.9, 0.45, 3}, .direction = {0, 0, -1}});
    ASSERT_TRUE(hit);
    EXPECT_EQ(hit.point, 5U);
    EXPECT_NEAR(hit.distance, 2, 0.01);  // it has gone a t^2 / 2, through the wall
    EXPECT_FALSE(*world.castSoftRay({.origin = {1.1, 0.45, 3}, .direction = {0, 0, -1}}));
    ASSERT_TRUE(world.movePoint(cloth, 0, {0.01, 0, 1}));
    runFor(world, 0.1);
    EXPECT_EQ(pointAt(world, cloth, 0), (Position{0.01, 0, 1}));
}

TEST(SoftWorld, TellsOfTouchesAndSensors) {
    World world = makeWorld({}), loaded;
    const BodyId floor = add(world, {.shape = Plane{}, .motion = Motion::Fixed});
    const BodyId gate = add(world, {.shape = Box{}, .motion = Motion::Fixed, .position = {0, 1.5, 0}, .sensor = true});
    const SoftBodyId rope = addSoft(world, ropeBetween({-0.2, 3, 0}, {0.2, 3, 0}, 4));
    using Told = std::tuple<BodyId, bool, bool>;
    std::vector<double> times;
    const auto listen = [&](World& one, int steps) {
        std::vector<Told> told;
        for (int step = 0; step < steps; ++step) {
            one.step();
            for (const SoftEvent& event : one.softEvents()) {
                EXPECT_EQ(event.softBody, rope);
                told.emplace_back(event.body, event.sensor, event.began);
                times.push_back(one.time());
            }
        }
        return told;
    };
    ASSERT_EQ(listen(world, 150), (std::vector<Told>{{gate, true, true}, {gate, true, false}, {floor, false, true}}));
    for (std::size_t i = 0; i < 3; ++i) EXPECT_NEAR(times[i], std::sqrt(2 * static_cast<double>(i + 1) / g), 0.02);

    ASSERT_TRUE(world.state(rope)->asleep);
    const BodyId late = add(world, {.shape = Box{}, .motion = Motion::Fixed, .sensor = true});
    EXPECT_EQ(listen(world, 1), (std::vector<Told>{{late, true, true}}));
    ASSERT_TRUE(loaded.loadState(world.saveState()));
    EXPECT_EQ(loaded.softEvents().size(), 1U);
    ASSERT_TRUE(loaded.removeSoftBody(rope));
    EXPECT_EQ(listen(loaded, 1), (std::vector<Told>{{floor, false, false}, {late, true, false}}));
}

TEST(SoftWorld, WorksFromC) {
    HazumiWorld* world = nullptr;
    ASSERT_EQ(hazumiCreateWorld(nullptr, &world), HAZUMI_OK);
    const std::array<HazumiVec3, 2> points{{{0, 0, 0}, {1, 0, 0}}};
    HazumiSoftBodyDef def = hazumiDefaultSoftBodyDef();
    def.points = {points.data(), points.size()};
    HazumiSoftBodyId rope{};
    ASSERT_EQ(hazumiAddSoftBody(world, &def, &rope), HAZUMI_OK);
    for (int step = 0; step < 60; ++step) hazumiStep(world);
    std::array<HazumiVec3, 2> drawn{};
    EXPECT_EQ(hazumiInterpolatedPoints(world, rope, drawn.data(), 1, {}), HAZUMI_INVALID_VALUE);
    ASSERT_EQ(hazumiInterpolatedPoints(world, rope, drawn.data(), 2, {}), HAZUMI_OK);
    EXPECT_NEAR(drawn[1].y, -g / 2, 0.03);
    hazumiDestroyWorld(world);
}

}  // namespace
}  // namespace hazumi::lab
