#include <algorithm>

#include "lab.hpp"
#include "math/rotation.hpp"

namespace hazumi {
namespace {

using namespace lab;

constexpr Axes allAxes{true, true, true};

template <class Watch>
void watchFor(World& world, double seconds, const Watch& watch) {
    for (long step = std::lround(seconds / world.settings().deltaTime); step > 0; --step) {
        world.step();
        watch();
        if (testing::Test::HasFatalFailure()) return;
    }
}

BodyId addCube(World& world, Position position, float mass = 1) {
    return *world.addBody({.shape = Box{}, .position = position, .mass = mass});
}

double gapOf(const World& world, JointId joint) {
    const JointState state = *world.state(joint);
    return length(state.anchorA - state.anchorB);
}

// Links of 1 kg and 0.5 m along x from the origin, and a ball at the end. Returns the ball.
BodyId addChain(World& world, int links, float endMass, double z = 0) {
    BodyId last{};
    for (int i = 0; i <= links; ++i) {
        const BodyId body = *world.addBody(
            {.shape = i < links ? Shape(Box{.size = {0.5f, 0.1f, 0.1f}}) : Shape(Sphere{.radius = 0.25f}),
             .position = {0.25 + 0.5 * i, 0, z},
             .mass = i < links ? 1 : endMass});
        EXPECT_TRUE(world.addJoint({.a = body, .b = last, .anchor = {0.5 * i, 0, z}}));
        last = body;
    }
    return last;
}

TEST(Joints, PendulumKeepsItsEnergy) {
    for (const JointType type : {JointType::Ball, JointType::Hinge, JointType::Distance}) {
        World world;
        const BodyId bob = *world.addBody({.shape = Sphere{.radius = 0.1f}, .position = {2, 0, 0}});
        const Position anchor{type == JointType::Distance ? 2.0 : 0.0, 0, 0};
        world.addJoint({.type = type, .a = bob, .anchor = anchor, .anchorB = Position{}, .axis = {0, 0, 1}});
        runFor(world, 20);
        double highest = -2;
        watchFor(world, 4, [&] { highest = max(highest, world.state(bob)->position.y); });
        EXPECT_NEAR(highest, 0, 0.02) << static_cast<int>(type);
    }
}

TEST(Joints, DoorWithLockedRotationsTurnsFreelyAtAnyYaw) {
    for (const double yaw : {0.0, 0.4, pi / 2, 2.5, pi}) {
        World world;
        const Quat rotation = rotationAbout({0, 1, 0}, yaw);
        const BodyId door = *world.addBody({.shape = Box{.size = {1, 2, 0.1f}},
                                            .position = toDouble(rotate(rotation, Vec3{0.5f, 0, 0})),
                                            .rotation = rotation,
                                            .velocity = rotate(rotation, Vec3{0, 0, -1}),
                                            .angularVelocity = {0, 2, 0},
                                            .locks = Locks{.rotation = {true, false, true}}});
        const JointId hinge = *world.addJoint({.type = JointType::Hinge, .a = door, .axis = {0, 1, 0}});
        runFor(world, 5);
        EXPECT_NEAR(world.state(hinge)->velocity, 2, 0.01) << yaw;
        EXPECT_NEAR(world.state(hinge)->position, 10, 0.05) << yaw;
    }
}

TEST(Joints, WeldedColumnBearsAnOffCentreLoad) {
    for (const bool bolted : {true, false})
        for (const bool loadWelded : {true, false}) {
            World world;
            if (!bolted) addFloor(world);
            BodyId below{};
            for (int i = 0; i <= 5; ++i) {
                const BodyId cube = addCube(world, {i == 5 ? 0.4 : 0, i + 0.5, 0}, i == 5 ? 100 : 1);
                if (i == 0 ? bolted : i < 5 || loadWelded)
                    world.addJoint({.type = JointType::Fixed, .a = cube, .b = below, .anchor = {0, i * 1.0, 0}});
                below = cube;
            }
            double farthest = 0;
            watchFor(world, 10,
                     [&] { farthest = max(farthest, length(positionOf(world, below) - Position{0.4, 5.5, 0})); });
            EXPECT_LT(farthest, 0.01) << bolted << loadWelded;
        }
}

TEST(Joints, ChainDoesNotStretchUnderAHeavyEnd) {
    for (const float mass : {50.0f, 1000.0f}) {
        World world;
        const BodyId ball = addChain(world, 10, mass);
        double reach = 0, highest = -10;
        watchFor(world, 10, [&] {
            reach = max(reach, length(world.state(ball)->position));
            highest = max(highest, world.state(ball)->position.y);
        });
        EXPECT_NEAR(reach, 5.25, 0.0105) << mass;  // 0.2%
        EXPECT_LT(highest, 0.3) << mass;           // the links have little energy to lend it
    }
}

TEST(Joints, WhippedChainGainsNoEnergy) {
    for (const float mass : {1.0f, 200.0f, 5000.0f})
        for (const int links : {5, 20}) {
            World world;
            world.setVelocity(addChain(world, links, mass), {0, 0, 1.5f});
            const double fall = (mass + links / 2.0) * g * links / 2;  // J, from level to hanging
            watchFor(world, 20, [&] { ASSERT_LT(energyOf(world), 2 * mass + 0.02 * fall) << mass << " " << links; });
        }
}

// With no collisions and no friction, nothing hides a gain. The light end is solved as a chain, the heavy as a tree.
TEST(Joints, ChainThatNothingDampsGainsNoEnergy) {
    for (const float mass : {10.0f, 400.0f})
        for (const float speed : {1.5f, 1.8f}) {
            World world;
            world.setVelocity(addChain(world, 20, mass), {0, 0, speed});
            for (const BodyId body : world.bodies())
                lab::change(world, body, [](BodyDef& def) { def.filter.mask = 0; });
            const double start = energyOf(world), fall = (mass + 10) * g * 10;  // J
            watchFor(world, 15, [&] { ASSERT_LT(energyOf(world), start + 0.005 * fall) << mass << " " << speed; });
        }
}

// Chains share lanes by their length, whichever way round each joint was made.
TEST(Joints, ChainsBearTheirWeightWhicheverWayTheyAreLinked) {
    World world = lab::makeWorld();
    Dice dice(5);
    std::vector<std::pair<JointId, float>> loads;  // N, upward on body a
    for (int chain = 0; chain < 40; ++chain) {
        const int links = chain < 30 ? 8 : chain - 27;
        const float bob = dice.between(20, 60);
        BodyId above{};
        for (int i = 0; i < links; ++i) {
            const Position place{3.0 * chain, -1.2 * i - 0.6, 0};
            const BodyId body = addCube(world, place, i + 1 < links ? 1 : bob);
            const bool fromAbove = i > 0 && dice.below(2) == 0;
            const JointDef def{
                .a = fromAbove ? above : body, .b = fromAbove ? body : above, .anchor = {place.x, -1.2 * i, 0}};
            loads.emplace_back(*world.addJoint(def), (bob + static_cast<float>(links - 1 - i)) * (fromAbove ? -g : g));
            above = body;
        }
    }
    watchFor(world, 1, [] {});
    for (const auto& [joint, load] : loads) {
        EXPECT_NEAR(world.state(joint)->force.y, load, 0.01 * abs(load));
        EXPECT_LT(gapOf(world, joint), 1e-4);
    }
}

TEST(Joints, NetOfAnyTypeGainsNoEnergy) {
    constexpr std::size_t side = 12;
    for (const JointType type : {JointType::Ball, JointType::Hinge, JointType::Fixed}) {
        World world;
        std::vector<BodyId> beads;
        for (std::size_t i = 0; i < side * side; ++i) {
            const std::size_t row = i / side, column = i % side;
            const Position place{static_cast<double>(column), 0, -static_cast<double>(row)};
            beads.push_back(*world.addBody({.shape = Box{.size = {0.6f, 0.3f, 0.4f}}, .position = place}));
            const BodyId above = row > 0 ? beads[i - side] : BodyId{};
            world.addJoint({.type = type, .a = beads[i], .b = above, .anchor = place + Position{0, 0, 0.5}});
            if (column > 0) world.addJoint({.a = beads[i], .b = beads[i - 1], .anchor = place - Position{0.5, 0, 0}});
        }
        watchFor(world, 20, [&] { ASSERT_LE(energyOf(world), 0) << static_cast<int>(type); });
    }
}

TEST(Joints, BridgeWithTwoBallJointsToAPlankComesToRest) {
    World world;
    BodyId last{};
    for (int i = 0; i < 24; ++i) {
        const BodyId plank =
            *world.addBody({.shape = Box{.size = {0.42f, 0.08f, 1.8f}}, .position = {0.25 + 0.5 * i, 0, 0}, .mass = 4});
        for (const double z : {-0.8, 0.8}) {
            world.addJoint({.a = plank, .b = last, .anchor = {0.5 * i, 0, z}});
            if (i == 23) world.addJoint({.a = plank, .anchor = {12, 0, z}});
        }
        last = plank;
    }
    runFor(world, 30);
    EXPECT_LT(world.totals().kineticEnergy, 0.5 * 96 * square(0.05));  // as at 5 cm/s
}

TEST(Joints, RopesInARowBearAHeavyEndAndDoNotPush) {
    World world;
    BodyId last{};
    for (int i = 1; i <= 8; ++i) {
        const BodyId bead =
            *world.addBody({.position = {0, -0.5 * i, 0}, .velocity = {0, 3, 0}, .mass = i == 8 ? 200.0f : 1.0f});
        world.addJoint({.type = JointType::Rope,
                        .a = bead,
                        .b = last,
                        .anchor = {0, -0.5 * i, 0},
                        .anchorB = Position{0, -0.5 * (i - 1), 0}});
        last = bead;
    }
    runFor(world, 0.3);
    EXPECT_NEAR(world.state(last)->position.y, -4 + 3 * 0.3 - g * 0.3 * 0.3 / 2, 0.01);
    runFor(world, 3);
    EXPECT_NEAR(world.state(last)->position.y, -4, 0.005);
}

TEST(Joints, SpinningTopPrecesses) {
    World world;
    constexpr float spin = 100, arm = 0.2f, radius = 0.5f;
    const float rate = g * arm / (radius * radius / 2 * spin);  // torque over angular momentum
    const BodyId top = *world.addBody({.shape = Cylinder{.radius = radius, .height = 0.05f},
                                       .position = {arm, 0, 0},
                                       .rotation = rotationAbout({0, 0, 1}, -pi / 2),
                                       .velocity = {0, 0, -rate * arm},
                                       .angularVelocity = {spin, rate, 0}});
    world.addJoint({.a = top});
    runFor(world, 8);
    const Position end = world.state(top)->position;
    EXPECT_NEAR(std::atan2(-end.z, end.x), rate * 8, 0.01 * rate * 8);
    EXPECT_NEAR(end.y, 0, 0.005);
}

TEST(Joints, UnbalancedRotorKeepsItsSpeedAndItsAxle) {
    World world = emptySpace();
    const BodyId rotor = *world.addBody({.shape = Box{.size = {1, 0.2f, 0.4f}},
                                         .position = {0, 0.2, 0},
                                         .rotation = rotationFromEuler(0.3, 0.5, 0.7),
                                         .velocity = {0, 0, 10},
                                         .angularVelocity = {50, 0, 0}});
    const JointId hinge = *world.addJoint({.type = JointType::Hinge, .a = rotor});
    runFor(world, 10);
    EXPECT_NEAR(world.state(hinge)->velocity, 50, 1);
    EXPECT_LT(gapOf(world, hinge), 0.002);
}

TEST(Joints, ReactionIsTheWeightAndItsMoment) {
    World world;
    const JointId weld = *world.addJoint({.type = JointType::Fixed, .a = addCube(world, {2, 0, 0}, 3)});
    const JointId ball = *world.addJoint({.a = addCube(world, {9, -1, 0}, 5), .anchor = {9, 0, 0}});
    runFor(world, 2);
    EXPECT_NEAR(world.state(weld)->force.y, 3 * g, 0.01);
    EXPECT_NEAR(world.state(weld)->torque.z, 2 * 3 * g, 0.02);
    EXPECT_NEAR(world.state(ball)->force.y, 5 * g, 0.01);
    EXPECT_EQ(world.statistics().awakeBodies, 0U);
}

TEST(Joints, BreaksOnlyPastItsStrength) {
    World world;
    const BodyId weak = addCube(world, {0, -1, 0}), bent = addCube(world, {5, 0, 0});
    const JointId torn = *world.addJoint({.a = weak, .breakForce = 0.9f * g, .userData = 7});
    world.addJoint({.type = JointType::Fixed, .a = bent, .anchor = {3, 0, 0}, .breakTorque = 1.8f * g});
    const JointId strong =
        *world.addJoint({.a = addCube(world, {9, -1, 0}), .anchor = {9, 0, 0}, .breakForce = 1.1f * g});
    std::vector<JointBreak> breaks;
    watchFor(world, 1, [&] { breaks.insert(breaks.end(), world.jointBreaks().begin(), world.jointBreaks().end()); });
    ASSERT_EQ(breaks.size(), 2U);
    EXPECT_TRUE(breaks[0].joint == torn && breaks[0].a == weak && !breaks[0].b && breaks[0].userData == 7);
    EXPECT_EQ(world.joints(), std::vector{strong});
    EXPECT_LT(world.state(weak)->position.y, -5);
}

TEST(Joints, BodiesThatABlowTearsApartCollideInThatVeryStep) {
    for (const float speed : {10.0f, 20.0f, 60.0f}) {
        World world = emptySpace();
        const auto addBrick = [&](double x, float velocity, float mass) {
            return add(world, {.shape = Box{.size = splat(0.25f)},
                               .position = {x, 0, 0},
                               .velocity = {velocity, 0, 0},
                               .mass = mass});
        };
        const BodyId front = addBrick(0, 0, 15), back = addBrick(0.25, 0, 15), ram = addBrick(-0.26, speed, 1000);
        ASSERT_TRUE(world.addJoint(
            {.type = JointType::Fixed, .a = front, .b = back, .anchor = {0.125, 0, 0}, .breakForce = 500}));
        world.step();
        EXPECT_TRUE(world.joints().empty());
        EXPECT_GT(positionOf(world, back).x - positionOf(world, front).x, 0.245) << speed;
        for (const BodyId body : {front, back, ram})
            EXPECT_NEAR(velocityOf(world, body).x, speed * 1000 / 1030, 0.02 * speed);
    }
}

TEST(Joints, CappedMotorAcceleratesTheInertiaAboutTheHinge) {
    World world = emptySpace();
    const JointId hinge = *world.addJoint(
        {.type = JointType::Hinge, .a = addCube(world, {0, 1, 0}, 6), .motor = Motor{.velocity = 3, .maxForce = 14}});
    runFor(world, 1);
    EXPECT_NEAR(world.state(hinge)->velocity, 14.0 / (6.0 / 6 + 6), 0.01);
    runFor(world, 1);
    EXPECT_NEAR(world.state(hinge)->velocity, 3, 0.001);
}

TEST(Joints, ServoArrivesAtItsSpeedAndHoldsALoad) {
    World world;
    const JointId slider = *world.addJoint({.type = JointType::Slider,
                                            .a = addCube(world, {}, 10),
                                            .axis = {0, 1, 0},
                                            .motor = Motor{.position = 2, .velocity = 1, .maxForce = 1000}});
    runFor(world, 1);
    EXPECT_NEAR(world.state(slider)->velocity, 1, 0.001);
    runFor(world, 2);
    EXPECT_NEAR(world.state(slider)->position, 2, 0.001);
    EXPECT_NEAR(world.state(slider)->force.y, 10 * g, 0.5);
}

TEST(Joints, MotorStopsAtALimitPastHalfATurn) {
    World world = emptySpace();
    const JointId hinge = *world.addJoint(
        {.type = JointType::Hinge, .a = addCube(world, {}), .limit = Limit{-1, 8}, .motor = Motor{.velocity = 20}});
    runFor(world, 2);
    EXPECT_NEAR(world.state(hinge)->position, 8, 0.002);
}

TEST(Joints, ConeAndTwistBoundABall) {
    World world;
    const BodyId limb =
        *world.addBody({.shape = Box{.size = {1, 0.2f, 0.2f}}, .position = {0.5, 0, 0}, .angularVelocity = {10, 0, 0}});
    const JointId ball = *world.addJoint({.a = limb, .limit = Limit{-0.2f, 0.3f}, .cone = 0.5f});
    double lowest = 0, most = 0;
    watchFor(world, 2, [&] {
        lowest = min(lowest, world.state(limb)->position.y);
        most = max(most, double{world.state(ball)->position});
    });
    EXPECT_NEAR(std::asin(-lowest / 0.5), 0.5, 0.005);
    EXPECT_NEAR(most, 0.3, 0.005);
}

TEST(Joints, SpringKeepsItsPeriodAndAmplitude) {
    World world = emptySpace();
    const JointId spring =
        *world.addJoint({.type = JointType::Spring,
                         .a = addCube(world, {2.5, 0, 0}, 2),
                         .anchor = {2.5, 0, 0},
                         .anchorB = Position{},
                         .length = 2,
                         .spring = Spring{.stiffness = static_cast<float>(2 * 4 * pi * pi)}});  // 1 Hz
    runFor(world, 10);
    EXPECT_NEAR(world.state(spring)->position, 2.5, 0.005);
    runFor(world, 0.25);
    EXPECT_NEAR(world.state(spring)->position, 2, 0.015);
}

TEST(Joints, SixAxisLimitsBoundOneQuantityEach) {
    World world;
    const BodyId soft = addCube(world, {}, 2), tethered = addCube(world, {5, 0, 0}),
                 driven = addCube(world, {9, 0, 0}, 7);
    world.addJoint(
        {.type = JointType::SixAxis, .a = soft, .limits = {{.axes = {.y = true}, .limit = {-1, 1, Spring{100, 30}}}}});
    world.addJoint({.type = JointType::SixAxis,
                    .a = tethered,
                    .anchor = {5, 0, 0},
                    .limits = {{.axes = allAxes, .limit = {0, 2}}}});
    const Motor lift{.position = 1, .spring = Spring{100, 20}, .scaleByMass = true};
    world.addJoint(
        {.type = JointType::SixAxis, .a = driven, .anchor = {9, 0, 0}, .motors = {{.axis = 1, .motor = lift}}});
    runFor(world, 4);
    EXPECT_NEAR(world.state(soft)->position.y, -1 - 2 * g / 100, 0.003);
    EXPECT_NEAR(world.state(tethered)->position.y, -2, 0.001);
    EXPECT_NEAR(world.state(driven)->position.y, 1 - g / 100, 0.003);
}

TEST(Joints, AxleLockedOneAxisAtATimeTurnsRightRound) {
    World world = emptySpace();
    const BodyId wheel = *world.addBody({.shape = Box{}, .angularVelocity = {1, 5, 1}});
    world.addJoint({.type = JointType::SixAxis,
                    .a = wheel,
                    .limits = {{true, {.z = true}, {0, 0}}, {false, allAxes, {0, 0}}, {true, {.x = true}, {0, 0}}}});
    runFor(world, 3);
    EXPECT_LT(length(world.state(wheel)->angularVelocity - Vec3{0, 5, 0}), 0.01f);
}

TEST(Joints, FastCarSagsOnItsSpringsAndSteersSteadily) {
    World world;
    constexpr float radius = 0.3f, spin = 100, steer = 0.01f, wheelbase = 2.4f;
    const Material rubber{.staticFriction = 1.2f, .dynamicFriction = 1.2f};
    world.addBody(
        {.shape = Box{.size = {2000, 1, 2000}}, .motion = Motion::Fixed, .position = {0, -0.5, 0}, .material = rubber});
    const Vec3 velocity{0, 0, spin * radius};
    const BodyId chassis = *world.addBody(
        {.shape = Box{.size = {1.6f, 0.3f, 3.6f}}, .position = {0, 0.5, 0}, .velocity = velocity, .mass = 800});
    for (int i = 0; i < 4; ++i) {
        const Position hub{i % 2 == 0 ? 1.0 : -1.0, radius, (i < 2 ? wheelbase : -wheelbase) / 2};
        const BodyId wheel = *world.addBody({.shape = Sphere{.radius = radius},
                                             .position = hub,
                                             .velocity = velocity,
                                             .angularVelocity = {spin, 0, 0},
                                             .mass = 20,
                                             .inertia = Vec3{0.9f, 0.5f, 0.5f},
                                             .material = rubber});
        JointDef def{.type = JointType::Wheel, .a = wheel, .b = chassis, .anchor = hub, .spring = Spring{30'000, 3000}};
        if (i < 2) def.steering = Motor{.position = steer, .maxForce = 5000};
        world.addJoint(def);
    }
    runFor(world, 3);
    watchFor(world, 2, [&] {
        const BodyState state = *world.state(chassis);
        ASSERT_NEAR(state.position.y, 0.5 - 200 * g / 30'000, 0.01);
        ASSERT_NEAR(length(state.velocity), spin * radius, 1);
        ASSERT_NEAR(state.angularVelocity.y, length(state.velocity) * steer / wheelbase, 0.02);
    });
}

TEST(Joints, BallBouncesOffADoorWithItsInertiaAboutTheHinge) {
    World world = emptySpace();
    const Material lively{.restitution = 0.8f};
    const BodyId door =
        *world.addBody({.shape = Box{.size = {2, 2, 0.02f}}, .position = {1, 0, 0}, .mass = 3, .material = lively});
    world.addBody(
        {.shape = Sphere{.radius = 0.1f}, .position = {1.8, 0, -1}, .velocity = {0, 0, 3}, .material = lively});
    const JointId hinge = *world.addJoint({.type = JointType::Hinge, .a = door, .axis = {0, 1, 0}});
    runFor(world, 0.5);
    const double inertia = 3 * 4.0 / 3, impulse = 1.8 * 3 / (1 + 1.8 * 1.8 / inertia);
    EXPECT_NEAR(world.state(hinge)->velocity, -impulse * 1.8 / inertia, 0.01);
}

TEST(Joints, FlipperThatStartsWithinAStepHitsTheBall) {
    for (const float speed : {20.0f, 40.0f, 60.0f}) {
        World world = emptySpace();
        const BodyId flipper = *world.addBody({.shape = Box{.size = {1, 0.05f, 0.2f}}, .position = {0.5, 0, 0}});
        const BodyId ball =
            *world.addBody({.shape = Sphere{.radius = 0.05f}, .position = {0.8, 0.15, 0}, .mass = 0.1f});
        const JointId hinge =
            *world.addJoint({.type = JointType::Hinge, .a = flipper, .axis = {0, 0, 1}, .limit = Limit{0, 1}});
        runFor(world, 1);
        JointDef def = *world.describe(hinge);
        def.motor = Motor{.velocity = speed};
        world.changeJoint(hinge, def);
        runFor(world, 0.2);
        EXPECT_GT(world.state(ball)->velocity.y, 0.6f * speed) << speed;
        EXPECT_LT(length(world.state(ball)->velocity), 1.5f * speed) << speed;
    }
}

TEST(Joints, RemovalWakesBodiesAndLetsThemCollide) {
    World world;
    const BodyId base = *world.addBody({.shape = Box{}, .motion = Motion::Fixed}), cube = addCube(world, {0, 0.8, 0});
    const BodyId hanging = addCube(world, {5, 0, 0});
    const JointId weld = *world.addJoint({.type = JointType::Fixed, .a = cube, .b = base});
    const JointId other = *world.addJoint({.type = JointType::Fixed, .a = base, .b = hanging});
    runFor(world, 2);
    ASSERT_TRUE(world.state(cube)->asleep);
    EXPECT_NEAR(world.state(cube)->position.y, 0.8, 0.001);

    ASSERT_TRUE(world.removeJoint(weld));
    EXPECT_FALSE(world.state(cube)->asleep);
    runFor(world, 2);
    EXPECT_NEAR(world.state(cube)->position.y, 1, 0.005);

    ASSERT_TRUE(world.removeBody(base));
    EXPECT_FALSE(world.contains(other));
    EXPECT_FALSE(world.state(hanging)->asleep);
    EXPECT_EQ(world.removeJoint(other).error().code(), ErrorCode::StaleHandle);
}

TEST(Joints, FollowAKinematicBodyAndIdleWhileDisabled) {
    World world;
    const BodyId hook = *world.addBody({.motion = Motion::Kinematic}), cube = addCube(world, {0, -1, 0});
    const JointId joint = *world.addJoint({.type = JointType::Fixed, .a = cube, .b = hook});
    runFor(world, 2);
    world.setVelocity(hook, {1, 0, 0});
    runFor(world, 1);
    EXPECT_NEAR(world.state(cube)->position.x, 1, 0.002);
    world.setEnabled(hook, false);
    runFor(world, 0.5);
    EXPECT_NEAR(world.state(cube)->velocity.y, -g / 2, 0.01);
    world.setEnabled(hook, true);
    runFor(world, 1);
    EXPECT_LT(gapOf(world, joint), 0.001);
}

TEST(Joints, BadDefinitionsAreRefusedByName) {
    World world;
    const BodyId cube = addCube(world, {});
    const auto complaint = [&](const JointDef& def) { return std::string(world.addJoint(def).error().message()); };
    EXPECT_TRUE(complaint({}).starts_with("a:"));
    EXPECT_TRUE(complaint({.a = cube, .b = cube}).starts_with("b:"));
    EXPECT_TRUE(complaint({.a = cube, .axis = {}}).starts_with("axis:"));
    EXPECT_TRUE(complaint({.a = cube, .limit = Limit{1, 0}}).starts_with("limit:"));
    EXPECT_TRUE(complaint({.a = cube, .motor = Motor{.maxForce = -1}}).starts_with("motor.maxForce:"));
    EXPECT_TRUE(complaint({.type = JointType::Hinge, .a = cube, .cone = 1}).starts_with("cone:"));
    EXPECT_TRUE(world.joints().empty());
}

// Chains, and a net of every type of joint, whose loops send it to the wide solver.
World workshop(const Host& host) {
    World world(host);
    for (int chain = 0; chain < 3; ++chain) addChain(world, 6, 80, 3 + chain);
    constexpr std::size_t side = 24;
    std::vector<BodyId> beads;
    for (std::size_t i = 0; i < side * side; ++i) {
        const std::size_t row = i / side, column = i % side;
        const Position place{static_cast<double>(column), 0, -static_cast<double>(row)};
        beads.push_back(*world.addBody(
            {.shape = i % 3 == 0 ? Shape(Sphere{.radius = 0.3f}) : Shape(Box{.size = {0.6f, 0.3f, 0.4f}}),
             .position = place}));
        JointDef def{.type = static_cast<JointType>(i % 8),
                     .a = beads[i],
                     .b = row > 0 ? beads[i - side] : BodyId{},
                     .anchor = place + Position{0, 0, 0.5}};
        if (def.type == JointType::Ball) def.cone = 0.4f;
        if (def.type == JointType::Hinge || def.type == JointType::Slider) def.limit = Limit{-0.2f, 0.2f};
        if (def.type == JointType::Spring || def.type == JointType::Wheel) def.spring = Spring{500, 5};
        if (def.type == JointType::Wheel) def.steering = def.motor = Motor{.position = 0.3f, .maxForce = 5};
        world.addJoint(def);
        if (column > 0) world.addJoint({.a = beads[i], .b = beads[i - 1], .anchor = place - Position{0.5, 0, 0}});
    }
    return world;
}

std::uint64_t hashAfter(World& world, double seconds) {
    runFor(world, seconds);
    return world.hash();
}

TEST(Joints, EveryThreadCountAndInstructionSetGivesTheSameBits) {
    World reference = workshop({.instructionSet = InstructionSet::Scalar});
    const std::uint64_t expected = hashAfter(reference, 0.5);
    EXPECT_LT(energyOf(reference), 0);
    for (const InstructionSet set : {InstructionSet::Simd128, InstructionSet::Avx2, InstructionSet::Avx512}) {
        World world = workshop({.threads = set == InstructionSet::Avx2 ? 1 : 3, .instructionSet = set});
        EXPECT_EQ(hashAfter(world, 0.5), expected) << static_cast<int>(set);
    }
}

TEST(Joints, RestoringOrDescribingAndChangingAltersNothing) {
    World world = workshop({});
    runFor(world, 0.2);
    Snapshot snapshot;
    world.save(snapshot);
    const std::uint64_t expected = hashAfter(world, 0.2);
    world.removeJoint(world.joints()[3]);
    world.step();

    ASSERT_TRUE(world.restore(snapshot));
    for (const JointId joint : world.joints()) ASSERT_TRUE(world.changeJoint(joint, *world.describe(joint)));
    EXPECT_EQ(hashAfter(world, 0.2), expected);
}

}  // namespace
}  // namespace hazumi
