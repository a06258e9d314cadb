// What must hold of every world, however it came to be.
#include <cmath>
#include <cstdio>
#include <cstdlib>

#include "fuzz/targets.hpp"

namespace hazumi::fuzz {
namespace {

template <class Real>
bool allFinite(const Vector3<Real>& v) {
    return std::isfinite(v.x) && std::isfinite(v.y) && std::isfinite(v.z);
}

void query(const World& world) {
    const Ray ray{.origin = {0.1, 20, 0.2}};
    for (const Result<QueryHit>& hit :
         {world.castRay(ray), world.castShape(Box{}, {}, ray), world.closestPoint({1, 1, 1})})
        require(hit && allFinite(hit->point) && allFinite(hit->normal), "queries find finite points");
    require(static_cast<bool>(world.overlaps(Sphere{.radius = 6}, {})), "an overlap can be asked for");
    DebugGeometry geometry;
    world.debugGeometry(geometry);
}

void change(World& world) {
    int turn = 0;
    for (const BodyId body : world.bodies()) {
        switch (turn++ % 5) {
            case 0: world.applyImpulse(body, {1, 2, 0}, {0, 1, 0}); break;
            case 1: world.setScale(body, {0.5f, 0.5f, 0.5f}); break;
            case 2: world.removeBody(body); break;
            case 3: world.setPose(body, {}); break;
            default: world.setEnabled(body, !world.describe(body)->enabled);
        }
    }
    for (const JointId joint : world.joints()) world.changeJoint(joint, *world.describe(joint));
    for (const CharacterId character : world.characters()) world.jump(character, 3);
    world.addBody({.shape = Sphere{}, .velocity = {0, -50, 0}});
}

}  // namespace

void require(bool holds, std::string_view claim) {
    if (holds) return;
    std::fprintf(stderr, "It does not hold that %s\n", std::string(claim).c_str());
    std::abort();
}

void requireFinite(const World& world) {
    for (const BodyId body : world.bodies()) {
        const BodyState state = *world.state(body);
        const Quat& q = state.rotation;
        require(allFinite(state.velocity) && allFinite(state.angularVelocity), "velocities are finite");
        require(allFinite(state.position), "positions are finite");
        require(std::abs(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w - 1) < 0.01f, "rotations have unit length");
    }
}

void requireFiniteReports(const World& world) {
    for (const BodyId body : world.bodies()) {
        const std::vector<Contact> contacts = *world.contacts(body);
        for (const Contact& contact : contacts)
            require(allFinite(contact.point) && allFinite(contact.normal) && std::isfinite(contact.normalForce),
                    "contacts are finite");
    }
    for (const Hit& hit : world.hits())
        require(allFinite(hit.point) && std::isfinite(hit.speed) && std::isfinite(hit.impulse), "hits are finite");
    for (const JointId joint : world.joints()) {
        const JointState state = *world.state(joint);
        require(allFinite(state.force) && allFinite(state.torque), "the loads of joints are finite");
    }
}

void requireRestorable(World& world) {
    World twin;
    const Result<LoadReport> loaded = twin.loadState(world.saveState());
    if (!loaded) require(false, std::string("a world's own state loads: ") + loaded.error().message());
    world.step();
    twin.step();
    requireFinite(world);
    requireFiniteReports(world);
    require(world.hash() == twin.hash(), "a loaded state goes on bit for bit");
}

void exercise(World& world) {
    requireFinite(world);
    for (int round = 0; round < 2; ++round) {
        for (int step = 0; step < 3; ++step) {
            world.step();
            requireFinite(world);
        }
        query(world);
        if (round == 0) change(world);
    }
}

}  // namespace hazumi::fuzz
