// Gears, racks, pulleys and paths, against mechanics.
#include "lab.hpp"

namespace hazumi::lab {
namespace {

constexpr Vec3 axle{0, 0, 1};

BodyId addDisc(World& world, const Position& at, float moment, const std::optional<Motor>& motor = {},
               BodyId mount = {}) {
    const BodyId disc =
        add(world, {.position = at, .mass = 1 + moment, .inertia = Vec3{moment / 2, moment / 2, moment}});
    EXPECT_TRUE(
        world.addJoint({.type = JointType::Hinge, .a = disc, .b = mount, .anchor = at, .axis = axle, .motor = motor}));
    return disc;
}

JointId mesh(World& world, BodyId a, BodyId b, float ratio) {
    return *world.addJoint({.type = JointType::Gear, .a = a, .b = b, .axis = axle, .ratio = ratio});
}

double angleOfDisc(const World& world, BodyId disc) {
    const Quat q = world.state(disc)->rotation;
    return 2 * std::atan2(double{q.z}, double{q.w});
}

TEST(Gears, ATorqueTurnsTheWholeTrainsInertia) {
    for (const float ratio : {0.02f, 0.5f, 3.0f, -1.0f}) {
        World world = makeWorld();
        const BodyId a = addDisc(world, {}, 0.001f), b = addDisc(world, {1, 0, 0}, 2),
                     c = addDisc(world, {2, 0, 0}, 500);
        mesh(world, a, b, ratio);
        mesh(world, b, c, 0.1f);
        const float inertia = 0.001f + (2 + 500 * 0.01f) * square(ratio);
        for (int i = 0; i < 60; ++i) {
            world.applyTorque(a, axle * (4 * inertia));
            world.step();
        }
        EXPECT_NEAR(spinOf(world, a).z, 4, 0.02) << ratio;
        EXPECT_NEAR(spinOf(world, c).z / (0.1 * ratio), 4, 0.02) << ratio;
    }
}

TEST(Gears, FreeBodiesShareTheirSpinAndStayWhereTheyAre) {
    World world = emptySpace();
    const BodyId a = add(world, {.shape = Sphere{}, .angularVelocity = axle * 5.0f});
    const BodyId b = add(world, {.shape = Sphere{}, .position = {3, 0, 0}});
    mesh(world, a, b, 2);
    runFor(world, 2);
    EXPECT_NEAR(spinOf(world, a).z, 1, 1e-3);
    EXPECT_NEAR(spinOf(world, b).z, -2, 1e-3);
    EXPECT_EQ(positionOf(world, b), (Position{3, 0, 0}));
}

TEST(Gears, KeepTheirPhaseForMinutesUnderLoad) {
    World world = makeWorld();
    const BodyId a = addDisc(world, {}, 0.01f, Motor{.velocity = 9, .maxForce = 500});
    const BodyId b = addDisc(world, {1, 0, 0}, 3, Motor{.maxForce = 200});  // a brake
    mesh(world, a, b, 0.25f);
    runFor(world, 180);
    EXPECT_NEAR(spinOf(world, b).z, -2.25, 1e-3);
    EXPECT_NEAR(std::remainder(angleOfDisc(world, a) + 4 * angleOfDisc(world, b), 2 * pi), 0, 2e-3);
}

TEST(Gears, OnAFreeHousingTheyKeepTheAngularMomentum) {
    World world = emptySpace();
    const BodyId housing = add(world, {.mass = 20, .inertia = splat(10.0f)});
    const BodyId a = addDisc(world, {-1, 0, 0}, 1, Motor{.velocity = 3, .maxForce = 20}, housing);
    const BodyId b = addDisc(world, {1, 0, 0}, 1, {}, housing);
    mesh(world, a, b, 2);
    runFor(world, 3);
    EXPECT_NEAR(spinOf(world, b).z - spinOf(world, housing).z, -6, 0.01);
    EXPECT_NEAR(world.totals().angularMomentum.z, 0, 0.01);
}

TEST(Gears, AFallingRackSpinsItsPinion) {
    World world = makeWorld();
    const BodyId pinion = addDisc(world, {}, 0.5f), rack = add(world, {.position = {0.25, 0, 0}, .mass = 2});
    world.addJoint({.type = JointType::Slider, .a = rack, .anchor = {0.25, 0, 0}, .axis = {0, 1, 0}});
    ASSERT_TRUE(world.addJoint({.type = JointType::RackAndPinion,
                                .a = pinion,
                                .b = rack,
                                .axis = axle,
                                .linkage = Linkage{.axisB = Vec3{0, 1, 0}},
                                .ratio = 0.25f}));
    runFor(world, 1);
    EXPECT_NEAR(velocityOf(world, rack).y, -g * 2 / (2 + 0.5 / 0.0625), 0.005);
    EXPECT_NEAR(spinOf(world, pinion).z * 0.25, velocityOf(world, rack).y, 1e-3);
}

std::pair<BodyId, BodyId> hang(World& world, float first, float second, float ratio) {
    const BodyId a = add(world, {.position = {-1, 0, 0}, .mass = first}),
                 b = add(world, {.position = {1, 0, 0}, .mass = second});
    EXPECT_TRUE(world.addJoint({.type = JointType::Pulley,
                                .a = a,
                                .b = b,
                                .anchor = {-1, 0, 0},
                                .linkage = Linkage{.points = {{-1, 20, 0}, {1, 20, 0}}},
                                .ratio = ratio}));
    return {a, b};
}

TEST(Pulley, AtwoodsMachineAcceleratesByItsDifferenceOfMass) {
    for (const float mass : {1.01f, 2.0f, 1000.0f})
        for (const float ratio : {1.0f, 4.0f}) {
            World world = makeWorld({});
            const BodyId a = hang(world, mass, 1, ratio).first;
            runFor(world, 1);
            const double expected = g * (mass - 1 / ratio) / (mass + 1 / square(ratio));
            EXPECT_NEAR(-velocityOf(world, a).y / expected, 1, 0.003) << mass << ' ' << ratio;
        }
}

TEST(Pulley, ARopeGoesSlack) {
    World world = makeWorld();
    const auto [a, b] = hang(world, 1, 1, 1);
    world.setVelocity(a, {0, 5, 0});
    runFor(world, 0.2);
    EXPECT_NEAR(velocityOf(world, b).y, -g * 0.2, 0.01);
}

Linkage hillyRing() {
    Linkage track{.closed = true};
    for (int k = 0; k < 24; ++k) {
        const double angle = 2 * pi * k / 24;
        track.points.push_back({30 * std::cos(angle), 6 * std::cos(3 * angle) + 6, 20 * std::sin(angle)});
    }
    return track;
}

TEST(Path, ACoasterKeepsItsEnergyLapAfterLap) {
    World world = makeWorld();
    const BodyId cart =
        add(world, {.shape = Box{{1, 0.6f, 2}}, .position = {30, 12.5, 0}, .velocity = {0, 0, 5}, .mass = 300});
    const JointId rail =
        *world.addJoint({.type = JointType::Path, .a = cart, .anchor = {30, 12, 0}, .linkage = hillyRing()});
    runFor(world, 0.5);
    const double energy = energyOf(world), lap = *world.describe(rail)->length;
    while (world.state(rail)->position < 3 * lap && world.time() < 100) {
        world.step();
        ASSERT_GT(rotate(world.state(cart)->rotation, Vec3{0, 1, 0}).y, 0.6);
    }
    EXPECT_LT(world.time(), 100);
    EXPECT_NEAR(energyOf(world) / energy, 1, 0.003);
}

TEST(Path, ACartHangsUpsideDownAtTheTopOfALoop) {
    Linkage loop{.closed = true};
    for (int k = 0; k < 16; ++k) loop.points.push_back({5 * std::sin(pi * k / 8), 5 - 5 * std::cos(pi * k / 8), 0});
    World world = makeWorld();
    const BodyId cart = add(world, {.velocity = {18, 0, 0}, .angularVelocity = {0, 0, 3.6f}, .inertia = splat(1e-3f)});
    const JointId rail = *world.addJoint({.type = JointType::Path, .a = cart, .linkage = loop});
    while (world.state(rail)->position < 5 * pi && world.time() < 5) world.step();
    EXPECT_NEAR(rotate(world.state(cart)->rotation, Vec3{0, 1, 0}).y, -1, 0.01);
    EXPECT_NEAR(length(velocityOf(world, cart)), std::sqrt(18 * 18 - 20 * g), 0.03);
}

TEST(Path, AMotorTakesACartToTheEndAndNoFurther) {
    World world = makeWorld({});
    const BodyId cart = add(world, {.shape = Box{}, .mass = 50});
    const JointId rail = *world.addJoint({.type = JointType::Path,
                                          .a = cart,
                                          .motor = Motor{.velocity = 2, .maxForce = 2000},
                                          .linkage = Linkage{.points = {{}, {4, 1, 0}, {6, 3, 3}}}});
    runFor(world, 2);
    EXPECT_NEAR(length(velocityOf(world, cart)), 2, 0.02);
    runFor(world, 6);
    EXPECT_LT(length(positionOf(world, cart) - Position{6, 3, 3}), 0.002);
    EXPECT_NEAR(world.state(rail)->position, *world.describe(rail)->length, 0.002);
}

TEST(Machines, ImpossibleOnesAreRefusedByName) {
    World world;
    const BodyId a = add(world, {}), b = add(world, {});
    const auto complaint = [&](const JointDef& def) {
        const Result<JointId> joint = world.addJoint(def);
        return joint ? std::string() : joint.error().message();
    };
    EXPECT_TRUE(complaint({.type = JointType::Gear, .a = a}).starts_with("b:"));
    EXPECT_TRUE(complaint({.type = JointType::Gear, .a = a, .b = b, .ratio = 0}).starts_with("ratio"));
    EXPECT_TRUE(complaint({.type = JointType::RackAndPinion, .a = a, .b = b}).starts_with("axisB:"));
    EXPECT_TRUE(complaint({.type = JointType::Pulley, .a = a, .b = b}).starts_with("points:"));
    EXPECT_TRUE(
        complaint({.type = JointType::Path, .a = a, .linkage = Linkage{.points = {{}, {}}}}).starts_with("points:"));
}

TEST(Machines, APathThatWouldBeOutOfRangeInItsCarriersAxesIsRefused) {
    World world;
    const BodyId cart = add(world, {.shape = Box{}}), carrier = add(world, {.shape = Box{}, .position = {-5, 0, 0}});
    JointDef def{.type = JointType::Path, .a = cart, .b = carrier, .linkage = Linkage{.points = {{}, {1e9, 0, 0}}}};
    EXPECT_FALSE(world.addJoint(def));
    def.b = {};
    ASSERT_TRUE(world.addJoint(def));
    EXPECT_TRUE(World().loadState(world.saveState()));
}

}  // namespace
}  // namespace hazumi::lab
