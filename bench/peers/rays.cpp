// Casts the same rays at the same bodies in Hazumi and in Jolt, on one thread.
#include <cstdio>

#include "../yard.hpp"
#include "jolt_setup.hpp"

namespace {

using namespace yard;

JPH::Vec3 toJolt(const Vec3& v) { return {v.x, v.y, v.z}; }
JPH::Vec3 toJolt(const Position& p) { return {float(p.x), float(p.y), float(p.z)}; }

JPH::Ref<JPH::ShapeSettings> toJolt(const Shape& shape) {
    if (const auto* sphere = std::get_if<Sphere>(&shape.kind())) return new JPH::SphereShapeSettings(sphere->radius);
    if (const auto* box = std::get_if<Box>(&shape.kind())) return new JPH::BoxShapeSettings(toJolt(box->size) / 2, 0);
    const auto& mesh = std::get<Mesh>(shape.kind());
    const auto corner = [&](std::size_t i) { return toJolt(mesh.vertices[mesh.indices[i]]); };
    JPH::TriangleList triangles;
    for (std::size_t i = 0; i < mesh.indices.size(); i += 3)
        triangles.emplace_back(corner(i), corner(i + 1), corner(i + 2));
    return new JPH::MeshShapeSettings(triangles);
}

void copyBodies(const World& world, JPH::PhysicsSystem& system) {
    for (const BodyId body : world.bodies()) {
        const BodyDef def = *world.describe(body);
        const bool fixed = def.motion == Motion::Fixed;
        const JPH::Quat rotation(def.rotation.x, def.rotation.y, def.rotation.z, def.rotation.w);
        const JPH::BodyCreationSettings settings(toJolt(def.shape), toJolt(def.position), rotation.Normalized(),
                                                 fixed ? JPH::EMotionType::Static : JPH::EMotionType::Dynamic, !fixed);
        system.GetBodyInterfaceNoLock().CreateAndAddBody(settings, JPH::EActivation::DontActivate);
    }
    system.OptimizeBroadPhase();
}

/// Rays of 100 m that slant down from anywhere over a square. Both engines find the distance and the normal.
void compare(const char* what, const World& world, float halfWidth) {
    const Layers layers;
    JPH::PhysicsSystem system;
    system.Init(20'000, 0, 1024, 1024, layers, layers, layers);
    copyBodies(world, system);

    Dice dice;
    std::vector<Ray> rays(200'000);
    for (Ray& ray : rays)
        ray = {{dice.between(-halfWidth, halfWidth), 20, dice.between(-halfWidth, halfWidth)},
               {dice.between(-0.5f, 0.5f), -1, dice.between(-0.5f, 0.5f)},
               100};

    double ownSum = 0, joltSum = 0;
    const auto castOwn = [&] {
        for (const Ray& ray : rays)
            if (const QueryHit hit = *world.castRay(ray)) ownSum += hit.distance + hit.normal.y;
    };
    const auto castJolt = [&] {
        for (const Ray& ray : rays) {
            const JPH::RRayCast cast(toJolt(ray.origin), toJolt(ray.direction).Normalized() * ray.maxDistance);
            JPH::RayCastResult hit;
            if (!system.GetNarrowPhaseQueryNoLock().CastRay(cast, hit)) continue;
            const JPH::Body* body = system.GetBodyLockInterfaceNoLock().TryGetBody(hit.mBodyID);
            const JPH::Vec3 normal =
                body->GetWorldSpaceSurfaceNormal(hit.mSubShapeID2, cast.GetPointOnRay(hit.mFraction));
            joltSum += hit.mFraction * ray.maxDistance + normal.GetY();
        }
    };
    std::vector<double> own, jolt;
    for (int round = 0; round < 7; ++round) {
        own.push_back(millisecondsOf(castOwn) * 1e6 / static_cast<double>(rays.size()));
        jolt.push_back(millisecondsOf(castJolt) * 1e6 / static_cast<double>(rays.size()));
    }
    std::printf("| %s | %.0f | %.0f | %.2f | %.1e |\n", what, median(own), median(jolt), median(jolt) / median(own),
                std::abs(ownSum / joltSum - 1));
}

}  // namespace

int main() {
    const JoltLibrary library;
    std::puts("| ns a ray | Hazumi | Jolt | times as fast | their sums differ by |\n| --- | --- | --- | --- | --- |");
    World pile;
    addPile(pile, 10'000, {Sphere{.radius = ballRadius}, Box{.size = {0.55f, 0.55f, 0.55f}}});
    run(pile, 300);
    compare("a pile of 10,000 balls and boxes", pile, 12);

    World land;
    land.addBody({.shape = hills(708), .motion = Motion::Fixed});
    compare("a mesh of a million triangles", land, 160);
}
