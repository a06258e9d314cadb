// No bumps between fixed bodies that are laid flush.
//
// A crate that slides over tiles sinks a hair into each, and so meets the side of the next. But while it rests on a
// flat face, it cannot reach anything that lies wholly behind that face's plane. Such a face is a cover, and the
// contacts that it covers are muted. A real step stands out of the plane, and so still blocks.

#include "pipeline/step.hpp"
#include "world/contacts.hpp"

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
    bool onFace;
};

Footing footingOf(const State& state, const ContactRecord& contact, Index body) {
    const Index a = state.pairs.bodyA(contact), b = state.pairs.bodyB(contact);
    const ContactFrame<float> frame = frameOf(contact, state.bodies, a, b);
    const TouchPoint<float> touch = frame.locate(contact.points[0].position);
    const Index ground = body == a ? b : a;
    const Vec3 shift = (state.bodies.velocity(body).linear - state.bodies.velocity(ground).linear) * frame.time;
    const bool onFace = (contact.faces >> state.pairs[contact.pair].sideOf(ground) & 1) != 0;
    if (ground == b)
        return {b, contact.leafB, -frame.normal, touch.armA + shift, leastSeparation(contact, frame), onFace};
    return {a,
            contact.leafA,
            frame.normal,
            touch.armB - frame.normal * touch.separation + shift,
            leastSeparation(contact, frame),
            onFace};
}

bool covers(const State& state, const Footing& cover, const Footing& other, Index body) {
    if (other.ground == cover.ground || (other.onFace && lengthSquared(other.normal - cover.normal) < 1e-8f))
        return false;
    const Collider ground =
        state.colliderOf(other.ground, between(state.bodies.poses[body], state.bodies.poses[other.ground]));
    const float top = dot(cover.normal, ground.pose.position) +
                      extentAlong(ground, other.leaf, unrotate(ground.pose.rotation, cover.normal));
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
        const float load = normalImpulse(contact);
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
    pairs.forEachOf(state.bodies, body, [&](Index pair) {
        if (pairs[pair].firstContact == none || state.bodies.isDynamic(pairs[pair].other(body))) return;
        pairs.forEachContact(pair, [&](Index contact) {
            if (pairs.contacts[contact].muted()) pairs.contacts[contact].plane.lift = 0;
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
            contact.plane.lift = outOfReach;
            state.bodies[body].atSeam = true;
        }
    }
}

}  // namespace hazumi
