// Meshes, compounds and sensors.
#include <algorithm>

#include "collision/specimens.hpp"

namespace hazumi::specimens {
namespace {

float level(float /*x*/, float /*z*/) { return 0; }
float hills(float x, float z) { return 0.5f * std::sin(0.9f * x) * std::sin(0.8f * z) + 0.2f * std::sin(2 * x + z); }

/// Stands a thing with its lowest point at a height.
void standAt(Thing& thing, float height) {
    thing.pose.position.y += static_cast<float>(thing.reach({0, -1, 0})) + height;
}

Compound tiles(float stepHeight) {
    Compound floor;
    for (int x = -8; x < 8; ++x) {
        for (int z = -8; z < 8; ++z) {
            const Vec3 position{static_cast<float>(x) + 0.5f, x < 0 ? -0.5f : stepHeight - 0.5f,
                                static_cast<float>(z) + 0.5f};
            floor.parts.push_back({.shape = Box{}, .position = position});
        }
    }
    return floor;
}

Mesh insideOut(Mesh mesh) {
    std::reverse(mesh.indices.begin(), mesh.indices.end());
    return mesh;
}

/// A strip along x with the given profile.
Mesh strip(const std::vector<Vec3>& profile) {
    Mesh mesh;
    for (const Vec3& point : profile) {
        const auto c = static_cast<std::uint32_t>(mesh.vertices.size());
        mesh.vertices.insert(mesh.vertices.end(), {point - Vec3{0, 0, 4}, point + Vec3{0, 0, 4}});
        if (c > 0) mesh.indices.insert(mesh.indices.end(), {c - 2, c - 1, c + 1, c - 2, c + 1, c});
    }
    return mesh;
}

TEST(Seams, NothingStubsOnAFlatFloorAtAnySpeedOrSlope) {
    Dice dice(1);
    const std::vector<Specimen> floors = {
        specimen("mesh", grid(16, 1, level)), specimen("fine mesh", grid(80, 0.2f, level)),
        specimen("mesh's back", insideOut(grid(16, 1, level))), specimen("tiles", tiles(0))};
    for (const Specimen& floor : floors) {
        for (const Specimen& kind : everyKind()) {
            for (int trial = 0; trial < 40 && !HasFailure(); ++trial) {
                SCOPED_TRACE(kind.name + " on " + floor.name + ", trial " + std::to_string(trial));
                const float height = dice.between(-0.003f, 0.002f),
                            speed = trial % 4 == 0 ? 0 : std::pow(10.0f, dice.between(0, 2.2f));
                const Quat upright = rotationBy(Vec3{0, trial % 5 == 0 ? 0 : dice.between(0, 6), 0});
                Thing thing(kind, dice.inCube(2), trial % 3 == 0 ? dice.rotation() : upright);
                standAt(thing, height);

                const Transform slope{{}, trial % 2 == 0 ? Quat{} : dice.rotation()};
                const Vec3 up = rotate(slope.rotation, Vec3{0, 1, 0});
                thing.pose = slope * thing.pose;
                thing.velocity = normalized(across(dice.direction(), up)) * speed - up * dice.between(0, 0.2f);
                const Outcome outcome = run(Thing(floor, {}, slope.rotation), thing, {0, speed > 0 ? step : 0, margin});
                ASSERT_FALSE(outcome.contacts.empty());
                if (floor.name != "tiles") {
                    EXPECT_LE(outcome.contacts.size(), 2U);
                }
                if (height < 0) {
                    EXPECT_NEAR(outcome.contacts[0].deepest, height, 6e-4);
                }
                for (const Contact& contact : outcome.contacts) EXPECT_LT(length(contact.normal - up), 2e-3);
            }
        }
    }
}

TEST(Seams, ARealStepOfOneCentimetreBlocks) {
    const Specimen cube = box({0.8f, 0.8f, 0.8f});
    const Mesh stair = strip({{-4, 0, 0}, {0, 0, 0}, {0, 0.01f, 0}, {4, 0.01f, 0}});
    for (const Specimen& floor :
         {specimen("mesh", stair), specimen("back", insideOut(stair)), specimen("tiles", tiles(0.01f))}) {
        for (const float speed : {0.5f, 5.0f, 100.0f}) {
            Thing thing(cube, {-0.4f - speed * step / 2, 0.3995f, 0.3f});
            thing.velocity = {speed, 0, 0};
            const std::vector<Contact> contacts = sweep(Thing(floor), thing).contacts;
            EXPECT_TRUE(std::ranges::any_of(contacts, [](const Contact& c) { return c.normal.x < -0.999f; }))
                << floor.name << speed;
        }
    }
}

TEST(Seams, TheFootOfARampIsNoWall) {
    const Specimen ramp = specimen("ramp", strip({{-9, 0, 0}, {0, 0, 0}, {4, 1, 0}}));
    const Vec3 up{0, 1, 0}, slope = normalized(Vec3{-1, 4, 0});
    for (const Specimen& kind : everyKind()) {
        Thing thing(kind, {-2, 0, 0});
        standAt(thing, -0.002f);
        thing.velocity = {150, 0, 0};
        const std::vector<Contact> contacts = sweep(Thing(ramp), thing).contacts;
        ASSERT_EQ(contacts.size(), 2U) << kind.name;
        EXPECT_LT(length(contacts[0].normal - up), 1e-4) << kind.name;
        EXPECT_LT(length(contacts[1].normal - slope), 1e-4) << kind.name;
    }
}

/// The distance to the nearest triangle, each taken as a shape of its own.
float distanceToTriangles(const Mesh& mesh, const Thing& thing) {
    float least = infinity;
    for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
        std::vector<Knob> knobs;
        for (std::size_t k = 0; k < 3; ++k) knobs.push_back({toDouble(mesh.vertices[mesh.indices[i + k]])});
        if (length(knobs[0].center - toDouble(thing.pose.position)) > 2.2) continue;
        const std::vector<Vec3> corners = {toFloat(knobs[0].center), toFloat(knobs[1].center),
                                           toFloat(knobs[2].center)};
        const Specimen alone = specimen("triangle", Mesh{.vertices = corners, .indices = {0, 1, 2}}, knobs);
        const Outcome outcome = run(Thing(alone), thing, {0, 0, 0.1f});
        if (outcome.contacts.empty()) continue;
        const auto gap = [&](const Vec3d& axis) { return gapAlong(Thing(alone), thing, axis); };
        // A face may stand in for an edge whose normal is within a degree of its own.
        EXPECT_NEAR(outcome.deepest(), mostOverDirections(toDouble(outcome.contacts[0].normal), gap),
                    0.004 + 0.1 * abs(outcome.deepest()));
        least = min(least, outcome.deepest());
    }
    return least;
}

TEST(Meshes, AFallingBodyStopsAtTheNearestTriangle) {
    Dice dice(2);
    const Mesh terrain = grid(12, 0.75f, hills);
    const Specimen ground = specimen("hills", terrain);
    for (const Specimen& kind : everyKind()) {
        for (int trial = 0; trial < 20 && !HasFailure(); ++trial) {
            SCOPED_TRACE(kind.name + ", trial " + std::to_string(trial));
            const float side = trial % 4 == 0 ? -1 : 1;
            Thing thing(kind, dice.inCube(2), dice.rotation());
            thing.pose.position.y = 2 * side;
            thing.velocity = dice.inCube(30) - Vec3{0, 250 * side, 0};
            thing.angularVelocity = dice.inCube(20);
            const Outcome outcome = sweep(Thing(ground), thing);
            ASSERT_FALSE(outcome.contacts.empty());
            const Contact& first = outcome.contacts[0];
            EXPECT_GT(first.normal.y * side, 0);
            Thing landed = thing.at(first.manifold.time);
            EXPECT_NEAR(distanceToTriangles(terrain, landed), first.deepest, 1.5e-3);

            landed.pose.position += first.normal * dice.between(-0.004f, 0.01f);
            EXPECT_NEAR(run(landed, Thing(ground)).deepest(), distanceToTriangles(terrain, landed), 1.5e-3);
        }
    }
}

TEST(Meshes, TheTopOfABlockEndsAtItsEdge) {
    const Specimen block = specimen("block", strip({{-4, 0, 0}, {0, 0, 0}, {0, -4, 0}})), marble = ball(0.1f);
    const Outcome onTop = run(Thing(block), Thing(marble, {-0.01f, 0.1f, 0}));
    ASSERT_EQ(onTop.contacts.size(), 1U);
    EXPECT_EQ(onTop.contacts[0].normal, (Vec3{0, 1, 0}));
    const Outcome overEdge = run(Thing(block), Thing(marble, {0.06f, 0.08f, 0}));
    ASSERT_EQ(overEdge.contacts.size(), 1U);
    EXPECT_LT(length(overEdge.contacts[0].normal - Vec3{0.6f, 0.8f, 0}), 1e-4);
}

TEST(Meshes, GroundsIgnoreEachOther) {
    const Specimen mesh = specimen("mesh", grid(4, 1, hills)), plane = specimen("plane", Plane{});
    EXPECT_TRUE(run(Thing(mesh), Thing(mesh)).contacts.empty());
    EXPECT_TRUE(run(Thing(mesh), Thing(plane)).contacts.empty());
}

TEST(Compounds, FindWhatTheirPartsWouldAlone) {
    Dice dice(3);
    const Shape shapes[] = {Box{.size = {0.5f, 0.3f, 0.4f}}, Sphere{.radius = 0.2f},
                            Capsule{.radius = 0.1f, .height = 0.5f}, Cone{.radius = 0.2f, .height = 0.4f}};
    Compound compound;
    std::vector<Specimen> loose;
    for (std::size_t i = 0; i < 12; ++i) {
        compound.parts.push_back({.shape = shapes[i % 4], .position = dice.inCube(1), .rotation = dice.rotation()});
        loose.push_back(specimen("part", shapes[i % 4]));
    }
    const Specimen cluster = specimen("cluster", compound);
    for (int trial = 0; trial < 60; ++trial) {
        const Thing a(cluster, {}, dice.rotation(), 1.2f);
        Thing b(cluster, dice.direction() * 5, dice.rotation(), 0.8f);
        b.velocity = b.pose.position * -60;
        b.angularVelocity = dice.inCube(40);
        const Outcome outcome = sweep(a, b);
        const float time = outcome.contacts.empty() ? step : outcome.contacts[0].manifold.time;
        const auto gapAt = [&](float when) {
            const auto partOf = [&](const Thing& whole, std::size_t i) {
                const Transform pose = whole.poseAt(when) *
                                       Transform{compound.parts[i].position * whole.scale, compound.parts[i].rotation};
                return Thing(loose[i], pose.position, pose.rotation, whole.scale);
            };
            float least = infinity;
            for (std::size_t i = 0; i < 12; ++i)
                for (std::size_t k = 0; k < 12; ++k) least = min(least, run(partOf(a, i), partOf(b, k)).deepest());
            return least;
        };
        for (int i = 1; i <= 20; ++i) EXPECT_GT(gapAt(time * static_cast<float>(i) / 20), -1e-3f);
        if (!outcome.contacts.empty()) {
            EXPECT_NEAR(outcome.contacts[0].deepest, gapAt(time), 1.5e-3f);
        }
    }
}

Specimen threeBlocks() {
    return specimen("blocks",
                    Compound{.parts = {{.shape = Box{}, .position = {-2, 0, 0}, .sensor = true},
                                       {.shape = Box{}, .filter = Filter{.layers = 2}},
                                       {.shape = Box{.size = {0.01f, 1, 1}}, .position = {2, 0, 0}, .sensor = true}}});
}

TEST(Compounds, SensorPartsAndFilteredPartsPushNothing) {
    const Specimen blocks = threeBlocks(), rod = box({6, 0.2f, 0.2f});
    Thing across(rod, {0, 0.6f, 0});
    const Outcome outcome = run(Thing(blocks), across);
    ASSERT_EQ(outcome.contacts.size(), 1U);
    const Manifold& manifold = outcome.contacts[0].manifold;
    EXPECT_EQ((manifold.flipped ? manifold.incident : manifold.reference).piece, 1U);
    across.filter.mask = 1;
    EXPECT_TRUE(run(Thing(blocks), across).contacts.empty());
}

std::vector<std::uint32_t> sensed(const Collider& sensor, bool allParts, const Collider& visitor, float end) {
    CollisionScratch scratch;
    Array<std::uint32_t> parts;
    sense(sensor, allParts, visitor, 0, end, scratch, parts);
    return {parts.begin(), parts.end()};
}

TEST(Sensors, FeelWhatPassesThroughButNotWhatPassesBy) {
    using Parts = std::vector<std::uint32_t>;
    const Specimen blocks = threeBlocks(), shot = ball(0.01f);
    Thing bullet(shot, {2.4f, 0.5f, 0});
    bullet.velocity = {-300, 0, 0};
    EXPECT_EQ(sensed(Thing(blocks), false, bullet, step), (Parts{0, 2}));
    EXPECT_EQ(sensed(Thing(blocks), true, bullet, step), (Parts{0, 1, 2}));
    EXPECT_EQ(sensed(Thing(blocks), true, bullet, 0), Parts{});
    EXPECT_EQ(sensed(Thing(blocks), false, Thing(shot, {-2, 0, 0}), 0), Parts{0});
    bullet.pose.position.y = 0.5105f;
    EXPECT_EQ(sensed(Thing(blocks), true, bullet, step), Parts{});
}

TEST(Sensors, AClosedMeshFeelsWhatIsWhollyInside) {
    const Mesh pyramid{.vertices = {{0, 0, 0}, {4, 0, 0}, {0, 4, 0}, {0, 0, 4}},
                       .indices = {0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3}};
    const Specimen room = specimen("room", pyramid), marble = ball(0.1f);
    EXPECT_EQ(sensed(Thing(room), true, Thing(marble, {1, 1, 1}), 0).size(), 1U);
    EXPECT_EQ(sensed(Thing(room), true, Thing(marble, {1, -0.05f, 1}), 0).size(), 1U);
    EXPECT_EQ(sensed(Thing(room), true, Thing(marble, {2, 2, 2}), 0).size(), 0U);
}

}  // namespace
}  // namespace hazumi::specimens
