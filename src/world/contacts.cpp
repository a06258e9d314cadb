#include "world/contacts.hpp"

#include "base/pages.hpp"

namespace hazumi {

float combine(float a, float b, Combine modeA, Combine modeB) {
    const Combine mode = modeA == Combine::Unset ? modeB : (modeB == Combine::Unset ? modeA : std::min(modeA, modeB));
    switch (mode) {
        case Combine::Minimum: return min(a, b);
        case Combine::Maximum: return max(a, b);
        case Combine::Multiply: return a * b;
        default: return (a + b) / 2;
    }
}

namespace {

Vec3 surfaceVelocityOf(const Bodies& bodies, Index body) {
    return bodies.forms[body].oddSurface ? rotate(bodies.poses[body].rotation, bodies.specs[body].surfaceVelocity)
                                         : Vec3{};
}

void setFriction(ContactRecord& contact, const Material& first, const Material& second, bool slips) {
    const auto friction = [&](float Material::* coefficient) {
        return slips ? 0
                     : combine(first.*coefficient, second.*coefficient, first.frictionCombine, second.frictionCombine);
    };
    contact.grip.staticFriction = friction(&Material::staticFriction);
    contact.grip.dynamicFriction = friction(&Material::dynamicFriction);
}

// The piece of the pair's first or second body.
Index pieceOf(const ContactRecord& contact, bool second) {
    return (contact.flipped == second ? contact.leafA : contact.leafB).piece;
}

// Of the fresh contacts between the same pieces, the one whose normal is nearest.
ContactRecord* successorOf(const State& state, const ContactRecord& old, std::span<ContactRecord> fresh) {
    const auto worldNormal = [&](const ContactRecord& contact) {
        return rotate(state.bodies.poses[state.pairs.bodyA(contact)].rotation, contact.plane.normal);
    };
    const auto agreementWith = [&](const ContactRecord& contact) {
        if (contact.plane.round + old.plane.round > 0) return 1.0f;
        return contact.flipped == old.flipped ? dot(old.plane.normal, contact.plane.normal)
                                              : -dot(worldNormal(old), worldNormal(contact));
    };

    ContactRecord* best = nullptr;
    float bestAgreement = 0.7f;  // the cosine of 45 degrees; a force along another normal would only mislead
    for (ContactRecord& contact : fresh) {
        if (pieceOf(contact, false) != pieceOf(old, false) || pieceOf(contact, true) != pieceOf(old, true)) continue;
        const float agreement = agreementWith(contact);
        if (agreement <= bestAgreement) continue;
        best = &contact;
        bestAgreement = agreement;
    }
    return best;
}

// Each old point gives its force to the nearest new one, so the contact bears the same load as before.
void inherit(const State& state, const ContactRecord& old, ContactRecord& fresh) {
    const bool swapped = old.flipped != fresh.flipped;
    for (int i = 0; i < old.pointCount; ++i) {
        if (old.points[i].force == 0) continue;
        Vec3 position = old.points[i].position;
        if (swapped && fresh.pointCount > 1) {
            const BodyPose<float>&from = state.bodies.poses[state.pairs.bodyB(old)],
                  &to = state.bodies.poses[state.pairs.bodyA(old)];
            position = unrotate(to.rotation, between(to, from) + rotate(from.rotation, position));
        }
        int nearest = 0;
        for (int k = 1; k < fresh.pointCount; ++k)
            if (lengthSquared(fresh.points[k].position - position) <
                lengthSquared(fresh.points[nearest].position - position))
                nearest = k;
        fresh.points[nearest].force += old.points[i].force;
    }
    const float sign = swapped ? -1.0f : 1.0f;  // the torque keeps its sign, as the normal turns round with the roles
    fresh.grip.frictionForce += old.grip.frictionForce * sign;
    if (fresh.pointCount > 1) fresh.grip.frictionTorque += old.grip.frictionTorque;
    fresh.grip.slip = max(fresh.grip.slip, old.grip.slip);
    fresh.grip.touching = max(fresh.grip.touching, old.grip.touching);
    if (fresh.extras.rollingResistance > 0) fresh.extras.rollingTorque += old.extras.rollingTorque * sign;
}

}  // namespace

const Material& materialOf(const State& state, Index body, Leaf leaf) {
    if (!state.bodies.forms[body].oneMaterial) {
        const Geometry& geometry = state.geometryOf(body);
        const Piece& piece = geometry.pieces[leaf.piece];
        if (leaf.triangle != noTriangle)
            if (const Material* own = piece.mesh->materialOf(leaf.triangle)) return *own;
        if (const std::optional<Material>& own = geometry.parts[piece.part].material) return *own;
    }
    return state.bodies.materials[body];
}

MaterialTag tagOf(const State& state, Index body, Leaf leaf) {
    const Material& material = materialOf(state, body, leaf);
    return {material.id, material.userData};
}

Hit hitOn(const State& state, const ContactRecord& contact, const Vec3& fromB, const Vec3& normal, float speed,
          float impulse) {
    const Index a = state.pairs.bodyA(contact), b = state.pairs.bodyB(contact);
    return {state.featureOf(a, contact.leafA),
            state.featureOf(b, contact.leafB),
            state.bodies[b].center + toDouble(fromB),
            normal,
            speed,
            impulse,
            tagOf(state, a, contact.leafA),
            tagOf(state, b, contact.leafB)};
}

void fillContact(const State& state, Index pair, const Manifold& manifold, ContactRecord& contact) {
    contact.plane = {manifold.normal, manifold.offset, manifold.radius, manifold.time, manifold.round ? 1.0f : 0.0f};
    for (int i = 0; i < manifold.pointCount; ++i) contact.points[i] = {manifold.points[i], 0};
    contact.pointCount = manifold.pointCount;
    contact.setMuted(false);
    contact.leafA = manifold.reference;
    contact.leafB = manifold.incident;
    contact.pair = pair;
    contact.flipped = manifold.flipped;
    contact.faces = (manifold.onFaceOfA ? 1 : 0) | (manifold.onFaceOfB ? 2 : 0);

    const Index a = state.pairs.bodyA(contact), b = state.pairs.bodyB(contact);
    contact.betweenBalls = manifold.round && state.bodies.forms[a].freeBall && state.bodies.forms[b].freeBall;
    const Material &first = materialOf(state, a, contact.leafA), &second = materialOf(state, b, contact.leafB);
    setFriction(contact, first, second, state.breakables.slipOnEachOther(a, b));
    contact.extras.rollingResistance =
        combine(first.rollingResistance, second.rollingResistance, first.frictionCombine, second.frictionCombine);
    if (state.bodies.forms[a].oddSurface || state.bodies.forms[b].oddSurface)
        contact.extras.surfaceVelocity = surfaceVelocityOf(state.bodies, a) - surfaceVelocityOf(state.bodies, b);
    contact.restitution =
        combine(first.restitution, second.restitution, first.restitutionCombine, second.restitutionCombine);
}

void assignFriction(const State& state, ContactRecord& contact) {
    const Index a = state.pairs.bodyA(contact), b = state.pairs.bodyB(contact);
    setFriction(contact, materialOf(state, a, contact.leafA), materialOf(state, b, contact.leafB),
                state.breakables.slipOnEachOther(a, b));
}

void inheritForces(const State& state, Index pair, std::span<ContactRecord> fresh) {
    state.pairs.forEachContact(pair, [&](Index index) {
        const ContactRecord& old = state.pairs.contacts[index];
        if (ContactRecord* successor = successorOf(state, old, fresh)) inherit(state, old, *successor);
    });
}

bool letsThrough(const Bodies& bodies, Index platform, const Vec3& outward) {
    if (!bodies.forms[platform].oddSurface) return false;
    const std::optional<Vec3>& side = bodies.specs[platform].oneWay;
    return side && dot(outward, rotate(bodies.poses[platform].rotation, normalized(*side))) < 0.5f;
}

ContactKind kindOf(const ContactRecord& contact) {
    if (contact.extras.rollingResistance > 0 || contact.extras.surfaceVelocity != Vec3{}) return WithExtras;
    if (contact.betweenBalls) return TwoBalls;
    return contact.pointCount == 1 ? OnePoint : (contact.pointCount == 2 ? TwoPoints : FourPoints);
}

Link linkOf(const State& state, Index contact) {
    const Index a = state.pairs.bodyA(state.pairs.contacts[contact]),
                b = state.pairs.bodyB(state.pairs.contacts[contact]);
    std::uint8_t later = 0;
    for (Index next = state.pairs.contacts[contact].next; next != none && later < 255;
         next = state.pairs.contacts[next].next)
        ++later;
    return {contact, a, b, state.bodies.isDynamic(a), state.bodies.isDynamic(b), false, later};
}

void activateContacts(State& state, Index pair) {
    state.pairs.forEachContact(pair, [&](Index contact) {
        if (!state.contactColors.contains(contact))
            state.contactColors.add(linkOf(state, contact), kindOf(state.pairs.contacts[contact]));
    });
}

void deactivateContacts(State& state, Index pair) {
    state.pairs.forEachContact(pair, [&](Index index) { state.contactColors.remove(index); });
}

void replaceContacts(State& state, Index index, std::span<const ContactRecord> fresh) {
    Pairs& pairs = state.pairs;
    Pair& pair = pairs[index];
    const bool had = pair.firstContact != none;
    deactivateContacts(state, index);
    pairs.forEachContact(index, [&](Index contact) { pairs.contacts.remove(contact); });
    pair.firstContact = none;
    for (std::size_t i = fresh.size(); i-- > 0;) {
        if (pairs.contacts.isFull()) growGently(pairs.contacts.items);
        const Index contact = pairs.contacts.add(fresh[i]);
        pairs.contacts[contact].next = pair.firstContact;
        pair.firstContact = contact;
    }

    if (pair.touching) state.unsettledPairs.push_back(pairs.id(index));
    if (had == !fresh.empty()) return;
    for (int side = 0; side < 2; ++side) {
        Index& count = state.bodies[pair.body[side]].fixedNeighbours;
        if (!state.bodies.isDynamic(pair.body[1 - side])) count = had ? count - 1 : count + 1;
    }
}

void removePair(State& state, Index index) {
    Pair& pair = state.pairs[index];
    if (pair.touching)
        state.comingEvents.contactEnds.push_back({state.bodies.id(pair.body[0]), state.bodies.id(pair.body[1])});
    pair.touching = false;
    if (pair.firstContact != none) replaceContacts(state, index, {});
    state.pairs.remove(state.bodies, index);
}

}  // namespace hazumi
