// Many bodies at once: one crowd whose contacts are kept for some steps, and many islands that workers share out.
#include <algorithm>

#include "lab.hpp"
#include "math/matrix.hpp"

namespace hazumi::lab {
namespace {

constexpr Vec3 crateHalf{0.4f, 0.3f, 0.35f};

// In m, along the best of the fifteen axes of two crates; negative for an overlap.
double crateGap(const BodyState& a, const BodyState& b) {
    const Mat3 first = toMatrix(a.rotation), second = toMatrix(b.rotation);
    std::vector<Vec3> axes{first.x, first.y, first.z, second.x, second.y, second.z};
    for (std::size_t i = 0; i < 9; ++i) axes.push_back(normalized(cross(axes[i / 3], axes[3 + i % 3])));
    float widest = -infinity;
    for (const Vec3& axis : axes)
        widest = max(widest, abs(dot(axis, toFloat(b.position - a.position))) -
                                 dot(abs(transposed(first) * axis) + abs(transposed(second) * axis), crateHalf));
    return widest;
}

double deepestCrateOverlap(const World& world, const std::vector<BodyId>& crates) {
    std::vector<BodyState> states;
    states.reserve(crates.size());
    for (const BodyId crate : crates) states.push_back(*world.state(crate));
    double deepest = 0;
    for (std::size_t i = 0; i < states.size(); ++i)
        for (std::size_t k = 0; k < i; ++k)
            if (length(states[i].position - states[k].position) < 2 * length(crateHalf))
                deepest = max(deepest, -crateGap(states[i], states[k]));
    return deepest;
}

TEST(Crowds, StirredCratesStayApartAndRestOnTrueContacts) {
    World world = makeWorld();
    addRoom(world, 4, 1, {});
    const BodyId paddle = add(world, {.shape = Box{.size = {5, 1, 0.4f}},
                                      .motion = Motion::Kinematic,
                                      .position = {0, -3.5, 0},
                                      .angularVelocity = {0, 0.8f, 0}});
    Dice dice(2);
    std::vector<BodyId> crates;
    for (int i = 0; i < 180; ++i) {
        const int column = i % 6, row = i / 6 % 6, layer = i / 36;
        const Position place{1.25 * column - 3.1, 1.25 * layer - 2.3, 1.25 * row - 3.1};
        crates.push_back(
            add(world, {.shape = Box{.size = crateHalf * 2}, .position = place, .rotation = dice.rotation()}));
    }
    runFor(world, 1.5);
    for (int i = 0; i < 12; ++i) {
        runFor(world, 0.1);
        EXPECT_LT(deepestCrateOverlap(world, crates), 0.2 * crateHalf.y);  // what a crowd's contacts may give
    }

    change(world, paddle, [](BodyDef& def) { def.angularVelocity = {}; });
    runFor(world, 1.5);
    // A contact may be 1 cm out of place, on a face that has tilted by as much of the crate's width.
    for (const BodyId crate : crates)
        for (const Contact& contact : *world.contacts(crate))
            if (std::ranges::count(crates, contact.other.body) > 0) {
                EXPECT_NEAR(contact.separation, crateGap(*world.state(crate), *world.state(contact.other.body)), 0.002);
            }
}

// Heaps, chains that hang from one fixed beam and break, and heaps on a lift. Returns a hash of all states and events.
std::uint64_t traceOfIslands(int threads) {
    World world = makeWorld({}, {.threads = threads});
    addFloor(world);
    const BodyId beam =
        add(world, {.shape = Box{.size = {60, 0.2f, 0.2f}}, .motion = Motion::Fixed, .position = {0, 4.2, -9}});
    add(world, {.shape = Box{.size = {4, 0.2f, 40}},
                .motion = Motion::Kinematic,
                .position = {-20, 0.1, 15},
                .velocity = {0, 0.1f, 0}});
    Dice dice(6);
    for (int i = 0; i < 480; ++i) {
        const int column = i % 10, row = i / 10 % 8, layer = i / 80;
        add(world, {.shape = anyShape(dice, 0.6f),
                    .position = {4.0 * column - 20, 0.8 + 0.7 * layer, 4.0 * row},
                    .velocity = dice.inCube(2),
                    .mass = dice.below(8) == 0 ? 500.0f : 1.0f});
    }
    BodyId above;
    for (int i = 0; i < 200; ++i) {
        const int chain = i / 5, link = i % 5;
        const Position top{1.0 * chain - 20, 4 - 0.5 * link, -9};
        const BodyId body = add(world, {.shape = Box{.size = {0.1f, 0.4f, 0.15f}},
                                        .position = top - Position{0, 0.25, 0},
                                        .velocity = dice.inCube(3),
                                        .mass = 1});
        EXPECT_TRUE(world.addJoint({.type = chain % 2 == 0 ? JointType::Ball : JointType::Hinge,
                                    .a = body,
                                    .b = link == 0 ? beam : above,
                                    .anchor = top,
                                    .axis = {0, 0, 1},
                                    .breakForce = chain % 3 == 0 ? 55 : infinity}));
        above = body;
    }

    std::uint64_t trace = 0;
    for (int i = 0; i < 50; ++i) {
        world.step();
        trace = trace * 31 + world.hash();
        for (const auto pairs : {world.contactBegins(), world.contactEnds()})
            for (const BodyPair& pair : pairs) trace = trace * 31 + pair.a.index + 999 * std::uint64_t{pair.b.index};
        for (const Hit& hit : world.hits()) trace = trace * 31 + hit.b.body.index;
        for (const JointBreak& broken : world.jointBreaks()) trace = trace * 31 + broken.a.index;
    }
    EXPECT_LT(world.joints().size(), 200U);
    return trace;
}

TEST(Crowds, IslandsGiveTheSameBitsAndEventsOnEveryThreadCount) {
    const std::uint64_t alone = traceOfIslands(1);
    for (const int threads : {2, 5}) EXPECT_EQ(traceOfIslands(threads), alone) << threads;
}

}  // namespace
}  // namespace hazumi::lab
