#include "pipeline/detection/seams.hpp"

namespace hazumi {
namespace {

constexpr float flushTolerance = 0.001f;  // m
constexpr float maxCoverDepth = 0.01f;    // m; a body that is deeper than this is not on the face but in it

/// A contact as seen from its fixed body.
struct Footing {
    Index ground;
    Leaf leaf;
    Vec3 normal;       // out of the ground
    Vec3 point;        // m, on the ground's surface, from the moving body's centre
    float separation;  // m
    float time;        // s into the step, at which all this holds
    float speed;       // m/s at which the body then leaves the ground
    bool onFace;
};

Footing footingOf(const State& state, const ContactRecord& contact, Index body) {
    const Index a = state.pairs.bodyA(contact), b = state.pairs.bodyB(contact), ground = body == a ? b : a;
    const ContactFrame<float> frame = frameOf(contact, state.bodies, a, b);
    const TouchPoint<float> touch = frame.locate(contact.points[0].position);
    const Vec3 velocity = state.bodies.velocity(body).linear - state.bodies.velocity(ground).linear;
    const Vec3 normal = ground == a ? frame.normal : -frame.normal;
    const Vec3 arm = ground == a ? touch.armB - normal * touch.separation : touch.armA;
    return {.ground = ground,
            .leaf = ground == a ? contact.leafA : contact.leafB,
            .normal = normal,
            .point = arm + velocity * (frame.time - state.bodies.poses[body].clock),
            .separation = leastSeparation(contact, frame),
            .time = frame.time,
            .speed = dot(normal, velocity),
            .onFace = (contact.faces >> state.pairs[contact.pair].sideOf(ground) & 1) != 0};
}

bool covers(const State& state, const Footing& cover, const Footing& other, Index body) {
    if (other.ground == cover.ground || (other.onFace && lengthSquared(other.normal - cover.normal) < 1e-8f))
        return false;
    // A face that the body will graze later, on its way out from behind it, hides nothing that it meets before.
    if (other.time < cover.time && cover.separation - cover.speed * (cover.time - other.time) < -maxCoverDepth)
        return false;
    const Collider ground =
        state.colliderOf(other.ground, between(state.bodies.poses[body], state.bodies.poses[other.ground]));
    const Transform pose = ground.poseAt(state.bodies.poses[body].clock);
    const float top =
        dot(cover.normal, pose.position) + extentAlong(ground, other.leaf, unrotate(pose.rotation, cover.normal));
    return top <= dot(cover.normal, cover.point) + flushTolerance;
}

// Moves to the front the cover with the most load, or else the deepest.
std::optional<Footing> bringBestCover(const State& state, Index body, std::span<Index> contacts) {
    std::optional<Footing> best;
    float bestLoad = 0;
    for (Index& index : contacts) {
        const ContactRecord& contact = state.pairs.contacts[index];
        if (contact.muted()) continue;
        const Footing footing = footingOf(state, contact, body);
        const float load = contact.normalForce();
        if (!footing.onFace || footing.separation < -maxCoverDepth) continue;
        if (best && (load < bestLoad || (load == bestLoad && footing.separation >= best->separation))) continue;
        best = footing;
        bestLoad = load;
        std::swap(index, contacts[0]);
    }
    return best;
}

}  // namespace

void smoothSeams(State& state, Index body, Array<Index>& scratch) {
    Pairs& pairs = state.pairs;
    Array<Index>& open = scratch;
    open.clear();
    pairs.forEachWithLevel(state.bodies, body, [&](Index pair) {
        pairs.forEachContact(pair, [&](Index contact) {
            pairs.contacts[contact].setMuted(false);
            open.push_back(contact);
        });
    });

    // The covers that bear the body come first. One that is muted covers nothing more.
    state.bodies[body].atSeam = false;
    constexpr Index maxCovers = 6;
    for (Index tried = 0; tried < maxCovers && tried < open.count(); ++tried) {
        const std::optional<Footing> cover = bringBestCover(state, body, std::span(open).subspan(tried));
        if (!cover) return;
        for (const Index index : open) {
            ContactRecord& contact = pairs.contacts[index];
            if (contact.muted() || !covers(state, *cover, footingOf(state, contact, body), body)) continue;
            contact.setMuted(true);
            state.bodies[body].atSeam = true;
        }
    }
}

}  // namespace hazumi
