// What must hold for any world, tried on seeded random ones and on hard ones.

#include <atomic>

#include "lab.hpp"

namespace hazumi::lab {
namespace {

void scatterBodies(World& world, Dice& dice, int side, float speed, float restitution, float heaviest = 4) {
    for (int i = 0; i < side * side * side; ++i) {
        const int x = i % side, y = i / side % side, z = i / (side * side);
        add(world, {.shape = anyShape(dice, 0.8f),
                    .position = (Position{1.0 * x, 1.0 * y, 1.0 * z} - splat((side - 1) / 2.0)) * 1.4,
                    .rotation = dice.rotation(),
                    .velocity = dice.inCube(speed),
                    .angularVelocity = dice.inCube(speed),
                    .mass = dice.between(1, heaviest),
                    .material = {.restitution = dice.between(0, restitution)}});
    }
}

TEST(Properties, MomentumIsKeptInFreeCollisions) {
    for (std::uint32_t seed = 0; seed < 8; ++seed) {
        World world = emptySpace();
        Dice dice(seed);
        scatterBodies(world, dice, 4, 3, 1);
        double scale = 0;
        for (const BodyId body : world.bodies()) {
            world.setVelocity(body, velocityOf(world, body) - toFloat(positionOf(world, body)) * 2.0f);
            scale += length(velocityOf(world, body)) * world.massProperties(body)->mass;
        }
        const Vec3d before = world.totals().momentum;
        runFor(world, 2);
        EXPECT_LT(length(world.totals().momentum - before), 1e-4 * scale) << seed;
    }
}

TEST(Properties, NothingLeavesAClosedBoxOrGainsEnergy) {
    for (std::uint32_t seed = 0; seed < 8; ++seed) {
        World world = makeWorld();
        addRoom(world, 3, 0.02f, {.restitution = 0.5f});
        Dice dice(seed);
        scatterBodies(world, dice, 4, seed % 2 == 0 ? 5 : 80, 0.9f);
        double energy = energyOf(world);
        for (int check = 0; check < 12; ++check) {
            runFor(world, 0.25);
            // Undoing a millimetre of overlap lifts 160 kg by as much.
            ASSERT_LT(energyOf(world), energy + 160 * g * 0.001) << seed << " " << check;
            energy = std::min(energy, energyOf(world));
        }
        for (const BodyId body : world.bodies())
            ASSERT_TRUE(world.describe(body)->motion == Motion::Fixed || maxComponent(abs(positionOf(world, body))) < 3)
                << seed;
    }
}

// Of the state, and of the order of the events.
std::uint64_t traceOfABusyWorld(const Host& host) {
    World world = makeWorld({}, host);
    addRoom(world, 7, 1, {.rollingResistance = 0});
    Dice dice(9);
    scatterBodies(world, dice, 9, 12, 0.6f, 300);
    add(world, {.shape = Box{.size = {12, 0.2f, 12}},
                .position = {0, -6.8, 0},
                .material = {.rollingResistance = 0.01f}});  // overflows the colours
    std::uint64_t trace = 0;
    for (int step = 0; step < 90; ++step) {
        world.step();
        for (const BodyPair& pair : world.contactBegins())
            trace = trace * 31 + pair.a.index + 7 * std::uint64_t{pair.b.index};
        for (const Hit& hit : world.hits()) trace = trace * 31 + hit.a.body.index;
    }
    return trace ^ world.hash();
}

TEST(Determinism, EveryThreadCountAndInstructionSetGivesTheSameBits) {
    const std::uint64_t reference = traceOfABusyWorld({.instructionSet = InstructionSet::Scalar});
    EXPECT_EQ(traceOfABusyWorld({.threads = 2, .instructionSet = InstructionSet::Simd128}), reference);
    EXPECT_EQ(traceOfABusyWorld({.threads = 3, .instructionSet = InstructionSet::Avx2}), reference);
    EXPECT_EQ(traceOfABusyWorld({.threads = 8}), reference);
}

class CountingMemory : public std::pmr::memory_resource {
public:
    std::atomic<std::size_t> allocations = 0, bytes = 0;

private:
    void* do_allocate(std::size_t size, std::size_t alignment) override {
        ++allocations;
        bytes += size;
        return std::pmr::new_delete_resource()->allocate(size, alignment);
    }
    void do_deallocate(void* block, std::size_t size, std::size_t alignment) override {
        bytes -= size;
        std::pmr::new_delete_resource()->deallocate(block, size, alignment);
    }
    [[nodiscard]] bool do_is_equal(const memory_resource& other) const noexcept override { return this == &other; }
};

TEST(Memory, SettledStepAllocatesNothingAndAllIsGivenBack) {
    CountingMemory memory;
    {
        World world = makeWorld({.sleep = false}, {.memory = &memory});
        addRoom(world, 4, 1, {});
        Dice dice(10);
        scatterBodies(world, dice, 5, 1, 0.2f);
        runFor(world, 6);
        const std::size_t before = memory.allocations;
        runFor(world, 2);
        EXPECT_GT(before, 0U);
        EXPECT_EQ(memory.allocations, before);
    }
    EXPECT_EQ(memory.bytes, 0U);
}

TEST(Memory, AnHourOfChurnDoesNotGrowIt) {
    CountingMemory memory;
    World world = makeWorld({.deltaTime = 1.0 / 20}, {.memory = &memory});
    addRoom(world, 1, 1, {});
    Dice dice(11);
    BodyId bodies[4];
    std::size_t early = 0;
    for (int second = 0; second < 3600; ++second) {
        world.removeBody(bodies[second % 4]);
        bodies[second % 4] =
            add(world, {.shape = Sphere{.radius = dice.between(0.2f, 0.4f)}, .position = toDouble(dice.inCube(0.5f))});
        runFor(world, 1);
        if (second == 1200) early = memory.bytes;
    }
    EXPECT_LE(memory.bytes, early + early / 20);
}

TEST(Hard, UntouchedBoxDriftsUnderATenthOfAMillimetreInAnHour) {
    World world = makeWorld();
    addFloor(world);
    const BodyId box = add(world, {.shape = Box{}, .position = {3, 0.5, 2}, .rotation = rotationAbout({0, 1, 0}, 0.4)});
    runFor(world, 1);
    const Position start = positionOf(world, box);
    runFor(world, 3600);
    EXPECT_LT(length(positionOf(world, box) - start), 1e-4);
}

TEST(Hard, BodyFallsForAnHour) {
    World world;
    const BodyId body = add(world, {.shape = Sphere{}});
    runFor(world, 3600);
    EXPECT_NEAR(positionOf(world, body).y / (-g * 3600 * 3600 / 2), 1, 0.02);
}

TEST(Hard, ManyBodiesMadeOnOneSpotAreNotShotAway) {
    World world = emptySpace();
    for (int i = 0; i < 1000; ++i) add(world, {.shape = Sphere{.radius = 0.5f}, .material = {.restitution = 0.5f}});
    runFor(world, 3.0 / 60);
    for (const BodyId body : world.bodies()) ASSERT_LT(length(velocityOf(world, body)), 50);
}

TEST(Hard, CopiesMadeOnOneSpotPartInAllDirections) {
    for (const Shape& shape : {Shape(Sphere{.radius = 0.5f}), Shape(Box{})}) {
        World world = emptySpace();
        for (int i = 0; i < 150; ++i) add(world, {.shape = shape});
        runFor(world, 1);
        Vec3d extent;
        for (const BodyId body : world.bodies()) {
            extent = max(extent, abs(positionOf(world, body)));
            ASSERT_LT(length(velocityOf(world, body)), 20);
        }
        EXPECT_GT(minComponent(extent), 2);  // a ball of their volume has a radius of 2.7 m or more
    }
}

TEST(Hard, BodyCrushedBetweenKinematicWallsStaysSane) {
    for (const Shape& shape : {Shape(Sphere{.radius = 0.5f}), Shape(Box{})}) {
        World world = makeWorld();
        addFloor(world);
        for (const float side : {-1.0f, 1.0f})
            add(world, {.shape = Box{.size = {1, 4, 4}},
                        .motion = Motion::Kinematic,
                        .position = {2 * side, 2, 0},
                        .velocity = {-side, 0, 0}});
        const BodyId victim = add(world, {.shape = shape, .position = {0, 0.5, 0}, .material = {.restitution = 0.5f}});
        for (int step = 0; step < 240; ++step) {
            world.step();
            ASSERT_LT(length(velocityOf(world, victim)), 50) << step;
        }
    }
}

TEST(Hard, MassRatioOfAMillionStaysSane) {
    World world = makeWorld();
    addFloor(world);
    const BodyId light = add(world, {.shape = Box{}, .position = {0, 0.5, 0}});
    const BodyId heavy = add(world, {.shape = Box{}, .position = {0, 1.5, 0}, .mass = 1e6f});
    runFor(world, 5);
    EXPECT_NEAR(positionOf(world, heavy).y, 1.5, 0.05);
    EXPECT_NEAR(positionOf(world, light).y, 0.5, 0.05);
}

TEST(Hard, SliversAndFierceSpinStayAboveTheFloor) {
    World world = makeWorld();
    addFloor(world);
    Dice dice(12);
    const Shape shapes[] = {Box{.size = {2, 0.002f, 0.002f}}, Box{.size = {1, 0.001f, 1}},
                            Box{.size = {0.3f, 0.2f, 0.1f}}};
    for (int i = 0; i < 9; ++i)
        add(world, {.shape = shapes[i % 3],
                    .position = {4.0 * i, 1.5, 0},
                    .rotation = dice.rotation(),
                    .angularVelocity = dice.direction() * (i < 6 ? 3.0f : 1000.0f)});
    const double before = energyOf(world);
    runFor(world, 0.75);
    ASSERT_TRUE(allFinite(world));
    EXPECT_LT(energyOf(world), 1.001 * before);
    for (const BodyId body : world.bodies())
        EXPECT_TRUE(positionOf(world, body).y > -0.01 || maxComponent(abs(positionOf(world, body))) > 95) << body.index;
}

TEST(Hard, BodyAtAFieldsVeryCentreStaysThere) {
    World world = emptySpace();
    add(world,
        {.shape = Sphere{}, .motion = Motion::Fixed, .fields = {{.strength = 100, .falloff = Falloff::InverseSquare}}});
    const BodyId body = add(world, {.shape = Sphere{.radius = 0.1f}});
    runFor(world, 1);
    EXPECT_EQ(positionOf(world, body), Position{});
}

TEST(Hard, OneBodyBearsFiveThousand) {
    World world = makeWorld();
    addFloor(world);
    add(world, {.shape = Box{.size = {60, 1, 30}}, .position = {0, 0.5, 0}, .mass = 5000});
    BodyId last;
    for (int x = 0; x < 100; ++x)
        for (int z = 0; z < 50; ++z)
            last = add(world, {.shape = Sphere{.radius = 0.2f}, .position = {0.5 * x - 25, 1.2, 0.5 * z - 12.5}});
    runFor(world, 0.5);
    EXPECT_NEAR(positionOf(world, last).y, 1.2, 0.002);
}

TEST(Hard, PileSettlesAtAnyTimeStep) {
    for (const double rate : {15.0, 30.0, 240.0, 1000.0}) {
        World world = makeWorld({.deltaTime = 1 / rate});
        addRoom(world, 2.2f, 0.5f, {});
        Dice dice(13);
        scatterBodies(world, dice, 3, 2, 0.3f);
        runFor(world, 4);
        ASSERT_TRUE(allFinite(world));
        EXPECT_LT(world.totals().kineticEnergy, 2) << rate;
        EXPECT_LT(deepestOverlap(world), 0.02) << rate;
    }
}

}  // namespace
}  // namespace hazumi::lab
