// Wheels, thin shapes and large shapes on meshes.
#include <algorithm>

#include "collision/specimens.hpp"

namespace hazumi::specimens {
namespace {

constexpr Vec3 upward{0, 1, 0};

float flat(float /*x*/, float /*z*/) { return 0; }

void lowerTo(Thing& thing, float height) {
    thing.pose.position.y += static_cast<float>(thing.reach({0, -1, 0})) + height;
}

/// A road along x, of two triangles to the metre, from z = -3 to `edge`.
template <class Height>
Mesh road(float edge, const Height& height) {
    Mesh mesh;
    for (std::uint32_t i = 0; i <= 40; ++i) {
        const float x = static_cast<float>(i) - 20;
        mesh.vertices.insert(mesh.vertices.end(), {{x, height(x), -3}, {x, height(x), edge}});
        if (i > 0) mesh.indices.insert(mesh.indices.end(), {2 * i - 2, 2 * i - 1, 2 * i, 2 * i - 1, 2 * i + 1, 2 * i});
    }
    return mesh;
}

Thing wheelAt(const Specimen& wheel, float x, float gap, Dice& dice) {
    const Quat lying = rotationBy(Vec3{std::numbers::pi_v<float> / 2, 0, 0});
    return Thing(wheel, {x, 0.35f + gap, 0}, lying * rotationBy(Vec3{0, dice.between(0, 6), 0}));
}

// On the narrow road the wheel runs beside the boundary, so each triangle is met on its own.
TEST(Wheels, SeeAFlatMeshAsAPlane) {
    Dice dice(1);
    const Specimen wheel = cylinder(0.35f, 0.35f, 0.25f), plane = specimen("plane", Plane{});
    const auto level = [](float /*x*/) { return 0.0f; };
    for (const Specimen& ground : {specimen("road", road(3, level)), specimen("narrow road", road(0.13f, level)),
                                   specimen("fine", grid(200, 0.05f, flat))}) {
        for (int trial = 0; trial < 400 && !HasFailure(); ++trial) {
            SCOPED_TRACE(ground.name + ", trial " + std::to_string(trial));
            Thing thing = wheelAt(wheel, dice.between(-3, 3), dice.between(-0.002f, 0.004f), dice);
            thing.velocity = {dice.between(0, 40), dice.between(-0.3f, 0.1f), 0};
            if (trial % 2 == 0) thing.angularVelocity = {0, 0, -thing.velocity.x / 0.35f};
            const Contact expected = sweep(Thing(plane), thing).contacts.at(0);
            const Outcome outcome = sweep(Thing(ground), thing);
            ASSERT_FALSE(outcome.contacts.empty());
            for (const Contact& contact : outcome.contacts) {
                EXPECT_LT(length(contact.normal - upward), 1e-5);
                EXPECT_EQ(contact.manifold.radius, 0.35f);
                const float height = thing.at(contact.manifold.time).pose.position.y - 0.35f;
                for (const float separation : contact.separations) EXPECT_NEAR(separation, height, 2e-5);
                // The points are on the axle, where rolling leaves them.
                for (const Vec3& point : std::span(contact.manifold.points, contact.manifold.pointCount))
                    EXPECT_LT(length(across(point, upward)), 1e-4);
            }
            EXPECT_NEAR(outcome.deepest(), expected.deepest, 1.1e-3);
        }
    }
}

TEST(Wheels, FeelOnlyTheSlopesOfARollingRoad) {
    Dice dice(2);
    const Specimen wheel = cylinder(0.35f, 0.35f, 0.25f);
    const auto height = [](float x) { return 0.1f * std::sin(0.5f * x); };  // its slope is at most 0.05
    const Specimen ground = specimen("road", road(3, height));
    for (int trial = 0; trial < 400 && !HasFailure(); ++trial) {
        SCOPED_TRACE(trial);
        const float x = dice.between(-10, 10), from = std::floor(x), slope = height(from + 1) - height(from);
        Thing thing = wheelAt(wheel, x, height(from) + slope * (x - from) + dice.between(-0.001f, 0.001f), dice);
        thing.velocity = Vec3{1, slope, 0} * dice.between(0, 40);
        const Outcome outcome = sweep(Thing(ground), thing);
        ASSERT_FALSE(outcome.contacts.empty());
        for (const Contact& contact : outcome.contacts) {
            EXPECT_LT(abs(contact.normal.x + slope), 0.026f);  // the next triangle's differs by up to 0.025
            EXPECT_LT(abs(contact.normal.z), 1e-3f);
            EXPECT_EQ(contact.manifold.radius, 0.35f);
        }
    }
}

std::vector<Specimen> thinKinds() {
    return {capsule(0.004f, 0.004f, 0.7f),    cylinder(0.004f, 0.004f, 0.7f), box({0.008f, 0.7f, 0.008f}),
            cylinder(0.012f, 0.012f, 0.002f), box({0.06f, 0.002f, 0.09f}),    cylinder(0.004f, 0, 0.7f)};
}

/// The centre is on one side of the surface at y = height(x, z), and any share of the rest has sunk through.
template <class Height>
void checkPushedToCentre(const Specimen& ground, const Height& height, float leastCosine, Dice& dice) {
    for (const Specimen& kind : thinKinds()) {
        for (int trial = 0; trial < 300 && !testing::Test::HasFailure(); ++trial) {
            SCOPED_TRACE(kind.name + " on " + ground.name + ", trial " + std::to_string(trial));
            const float side = trial % 4 == 0 ? -1 : 1;
            Thing thing(kind, {}, trial % 5 == 0 ? rotationBy(dice.inCube(0.1f)) : dice.rotation());
            thing.center = kind.geometry->mass.center;
            const auto reach = static_cast<float>(thing.reach({0, -side, 0}));
            const float x = dice.between(-2, 2),
                        z = trial % 2 == 0 ? x + dice.between(-0.01f, 0.01f) : dice.between(-2, 2);
            const float above = reach * dice.between(0.2f, 0.9f);
            if (leastCosine < 0.9999f && above < 0.2f * reach + 0.1f * kind.geometry->outerRadius)
                continue;  // may clear the slope
            thing.pose.position = {x, height(x, z) + side * above, z};
            if (trial % 3 == 0) thing.velocity = dice.inCube(0.3f);

            const Outcome outcome = run(Thing(ground), thing, {0, trial % 3 == 0 ? step : 0, 0.004f});
            if (leastCosine >= 0.9999f) {
                EXPECT_NEAR(outcome.deepest(), above - reach, 2e-5);
            } else if (reach - above > 0.1f * kind.geometry->outerRadius) {
                EXPECT_LT(outcome.deepest(), 0);
            }
            for (const Contact& contact : outcome.contacts) EXPECT_GT(contact.normal.y * side, leastCosine);
        }
    }
}

TEST(ThinShapes, ArePushedOutOfAFlatMeshOnTheSideOfTheirCentre) {
    Dice dice(3);
    checkPushedToCentre(specimen("two triangles", grid(1, 60, flat)), flat, 0.99999f, dice);
    checkPushedToCentre(specimen("mesh", grid(16, 0.5f, flat)), flat, 0.99999f, dice);
    checkPushedToCentre(specimen("fine mesh", grid(120, 0.05f, flat)), flat, 0.99999f, dice);
}

TEST(ThinShapes, ArePushedOutOfACurvedMeshOnTheSideOfTheirCentre) {
    Dice dice(4);
    const auto swell = [](float x, float z) { return 0.04f * std::sin(x) * std::sin(1.3f * z); };
    for (const float pitch : {0.5f, 0.1f}) {
        const auto between = [&](float x, float z) {  // on the triangles themselves
            const float x0 = std::floor(x / pitch) * pitch, z0 = std::floor(z / pitch) * pitch;
            const float u = (x - x0) / pitch, v = (z - z0) / pitch;
            const float corner = u > v ? swell(x0 + pitch, z0) : swell(x0, z0 + pitch);
            return swell(x0, z0) * (1 - max(u, v)) + corner * abs(u - v) + swell(x0 + pitch, z0 + pitch) * min(u, v);
        };
        checkPushedToCentre(specimen("swell", grid(60, pitch, swell)), between, 0.99f, dice);
    }
}

TEST(ThinShapes, TouchOnlyWithinAShareOfTheirThickness) {
    const Specimen coin = cylinder(0.012f, 0.012f, 0.002f);
    for (const Specimen& ground : {specimen("two triangles", grid(1, 60, flat)), specimen("plane", Plane{})}) {
        Thing thing(coin, {7, 0.0018f, 7});
        thing.velocity = {0, -3, 0};
        const Contact contact = sweep(Thing(ground), thing).contacts.at(0);
        EXPECT_GT(contact.manifold.time, 0);
        EXPECT_NEAR(contact.deepest, 0, 0.002 / 8);
    }
}

// The oracle is the height of each vertex under the face.
TEST(LargeShapes, RestOnTheHighestPointsOfAFineMesh) {
    Dice dice(5);
    const Mesh gravel = grid(120, 0.04f, [&](float /*x*/, float /*z*/) { return dice.between(-0.005f, 0); });
    const Specimen ground = specimen("gravel", gravel);
    for (const Specimen& kind : {cylinder(2, 2, 0.2f), box({1.7f, 0.2f, 4.2f})}) {
        for (int trial = 0; trial < 6; ++trial) {
            SCOPED_TRACE(kind.name + ", trial " + std::to_string(trial));
            Thing thing(kind, {0, 0.1f, 0},
                        rotationBy(Vec3{0, dice.between(0, 6), 0}) * rotationBy(dice.inCube(2e-4f)));
            if (trial % 2 == 0) thing.velocity = {dice.between(0, 5), -0.1f, 0};
            float least = infinity;
            for (const Vec3& vertex : gravel.vertices) {
                const Vec3 own = untransform(thing.pose, vertex);
                const bool under =
                    kind.name == "box" ? abs(own.x) < 0.85f && abs(own.z) < 2.1f : length(across(own, upward)) < 2;
                if (under) least = min(least, -own.y - 0.1f);
            }
            const Outcome outcome = run(Thing(ground), thing, {0, trial % 2 == 0 ? step : 0, margin});
            Aabb footing;
            float deepest = infinity;
            for (const Contact& contact : outcome.contacts) {
                if (contact.manifold.time > 0) continue;
                deepest = min(deepest, contact.deepest);
                if (contact.deepest < 0.001f) {
                    EXPECT_GT(contact.normal.y, 0.98f);
                }
                for (const Vec3& point : contact.points) footing = merged(footing, untransform(thing.pose, point));
            }
            EXPECT_NEAR(deepest, least, 5e-4);
            // The points reach into the outer quarters of the face, each way.
            EXPECT_GT(footing.halfSize().x, kind.name == "box" ? 0.425f : 1);
            EXPECT_GT(footing.halfSize().z, 1);
        }
    }
}

TEST(LargeShapes, AreStoppedByAKerbOnAFineMesh) {
    Dice dice(6);
    const auto kerb = [&](float x, float /*z*/) { return dice.between(-0.002f, 0) + (x > 0.9f ? 0.1f : 0); };
    const Specimen ground = specimen("street", grid(120, 0.04f, kerb)), car = box({1.7f, 0.7f, 4.2f});
    Thing thing(car);
    lowerTo(thing, 0);
    thing.velocity = {10, 0, 0};
    const std::vector<Contact> contacts = sweep(Thing(ground), thing).contacts;
    const auto wall = std::ranges::find_if(contacts, [](const Contact& c) { return c.normal.x < -0.9f; });
    ASSERT_NE(wall, contacts.end());
    EXPECT_NEAR(wall->manifold.time * 10, 0.03f, 0.002f);  // its foot is at x = 0.88
}

TEST(FlatRegions, EndAtAHoleAndAtAChangeOfMaterial) {
    Mesh floor = grid(8, 1, flat);
    floor.indices.erase(floor.indices.begin() + 6 * 36, floor.indices.begin() + 6 * 37);  // from 0 to 1 in x and z
    const Specimen holed = specimen("holed", floor), rod = capsule(0.05f, 0.05f, 6);
    Dice dice(7);
    for (int trial = 0; trial < 100; ++trial) {
        const Thing through(rod, {0.5f, 0, 0.5f}, rotationBy(dice.inCube(0.7f)));
        EXPECT_TRUE(run(Thing(holed), through).contacts.empty());
    }

    Mesh patched = grid(2, 1, flat);
    patched.materials = {Material{}, Material{.restitution = 0.5f}};
    patched.faceMaterials = {0, 0, 0, 0, 1, 1, 1, 1};
    const Specimen twoKinds = specimen("patched", patched), crate = box({0.5f, 0.5f, 0.5f});
    EXPECT_EQ(run(Thing(twoKinds), Thing(crate, {0, 0.25f, 0})).contacts.size(), 2U);
}

}  // namespace
}  // namespace hazumi::specimens
