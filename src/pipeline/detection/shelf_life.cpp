#include "pipeline/detection/shelf_life.hpp"

#include <algorithm>

#include "impacts/time_of_impact.hpp"

namespace hazumi {
namespace {

constexpr float leaseSteps = 3;

// Whether the contact is on the side of a cylinder, where it wanders over the surface as the cylinder rolls. Within 25
// degrees of a cap it is like one on a flat face.
bool rolls(const State& state, const ContactRecord& contact) {
    const Index a = state.pairs.bodyA(contact), b = state.pairs.bodyB(contact);
    const Vec3 normal = rotate(state.bodies.poses[a].rotation, contact.plane.normal);
    const auto isSide = [&](Index body, Leaf leaf) {
        const Piece& piece = state.geometryOf(body).pieces[leaf.piece];
        return piece.kind == PieceKind::Cylinder &&
               abs(unrotate(state.bodies.poses[body].rotation * piece.pose.rotation, normal).y) < 0.9f;
    };
    return isSide(a, contact.leafA) || isSide(b, contact.leafB);
}

// Between compounds, or on a mesh, a leaf that has no contact yet could come to touch at any time.
bool isConvex(const Geometry& geometry) {
    return geometry.pieces.size() == 1 && geometry.pieces[0].kind != PieceKind::Mesh;
}

// How far the pair may move before these contacts are out of date, in m. A point that is not among them is at least the
// margin away; the other half of that is kept for what the solver does unforeseen. No contact is found anew sooner than
// it must be: each time its points differ a little, and that would keep a heap of coins trembling.
float shelfLife(const State& state, std::span<const ContactRecord> contacts, bool curved, float margin) {
    // m. A rim sinks in between its points as it rocks, and an edge that lies across another sinks in beside its point.
    // To push much of that out again would keep them rocking.
    constexpr float edgeLife = 0.002f;
    float life = margin / 2;
    for (const ContactRecord& contact : contacts) {
        if (contact.plane.time > 0) return -1;
        if (curved || (contact.faces == 0 && contact.plane.radius == 0)) life = min(life, edgeLife);
        if (curved && rolls(state, contact)) life = min(life, margin / 200);
    }
    return life;
}

}  // namespace

Lease Lease::of(const State& state, const Pair& pair, const Collider& a, const Collider& b, float travel,
                float margin) {
    constexpr float wayShare = 0.2f;  // of the smaller body's radius; and never more than the thinner one's core
    const Bodies& bodies = state.bodies;
    const auto [first, second] = pair.body;
    if (!bodies.inCrowd(first, second) || !isConvex(*a.geometry) || !isConvex(*b.geometry)) return {};
    const Form &formA = bodies.forms[first], &formB = bodies.forms[second];
    const float way = min(wayShare * min(formA.outerRadius, formB.outerRadius), min(formA.core, formB.core));

    // A watch counts each body's turning, though two that topple together do not move against each other at all.
    const Vec3 centers = b.pose.position - a.pose.position, velocity = b.velocity - a.velocity;
    const float spin = length(b.angularVelocity - a.angularVelocity), step = state.deltaTime();
    const float ofB = length(velocity - cross(a.angularVelocity, centers)) + spin * b.turnRadius;
    const float ofA = length(velocity - cross(b.angularVelocity, centers)) + spin * a.turnRadius;
    const float steps = min(way * inverseOrZero(min(travel, min(ofA, ofB) * step)), leaseSteps + 0.5f);
    if (steps <= 1) return {};
    // Only tilting can bring other points down before those that the contact has.
    const float tilt = spin * step * min(formA.outerRadius, formB.outerRadius);
    return {steps * travel, max(margin, margin / 2 + steps * tilt)};
}

Watch watchContacts(const State& state, const Pair& pair, std::span<const ContactRecord> contacts, float restitution,
                    float margin, const Lease& lease) {
    const Index a = pair.body[0], b = pair.body[1];
    const Form &formA = state.bodies.forms[a], &formB = state.bodies.forms[b];
    const auto slap = [&](const ContactRecord& contact) { return maySlap(state.bodies, contact, a, b); };
    const bool slaps = !state.breakables.empty() || std::ranges::any_of(contacts, slap);  // or breaks a body
    const float calm = calmTravel(restitution, slaps, safeReach(formA, formB), state.deltaTime());

    const float life = shelfLife(state, contacts, formA.curved || formB.curved, margin);
    if (life <= 0 || lease.life <= life) return {life, calm, a, b};
    return {lease.life, calm, a, b, 1.001f * lease.life / leaseSteps};  // it runs out even if the bodies stop
}

}  // namespace hazumi
