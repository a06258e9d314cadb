// The caches of a saved state: forces, boxes, who sleeps, and the order of every list that a step walks.
// Any change here, or to the records that it copies, needs a new simulationVersion.

#include "base/sort.hpp"
#include "pipeline/islands/effort.hpp"
#include "saving/saved_state.hpp"
#include "world/contacts.hpp"

namespace hazumi {
namespace {

struct BodyCache {
    Travel<float> travel;
    Aabb box{{}, {}};
    Rest rest;
    Effort effort;
    float pressure = 0, stillTime = 0;
    Index awakeIndex = none, nextInIsland = none;
    std::uint8_t atSeam = 0, borne = 0, unused[2]{};
    float lastSpin = 0;
};

struct JointCache {
    JointLoad<float> load;  // without the forces at which it breaks
    std::vector<RowState<float>> rows;
};

struct SavedContact {
    ContactRecord record;
    ColorGraph::Place place;
};

struct SavedPair {
    Index a = none, b = none;
    Index watchIndex = none, sensingIndex = none;
    float slack = 0, calm = 0, toll = 0;
    CollisionCache cache;
    bool solid = false, touching = false, senseDue = false;
    std::vector<SavedContact> contacts;
};

struct Caches {
    std::vector<BodyCache> bodies;   // for the slots in use
    std::vector<JointCache> joints;  // likewise
    std::vector<SavedPair> pairs;    // oldest first, which gives each body's list of pairs its order
    std::vector<Index> unsettled;    // into `pairs`
    std::vector<Index> contactDisorder;
};

void transfer(Archive& archive, BodyCache& body) { archive.bytes(&body, sizeof body); }

void transfer(Archive& archive, JointCache& joint) {
    archive.bytes(&joint.load, sizeof joint.load);
    joint.rows.resize(std::min<std::size_t>(archive.length(joint.rows.size()), maxJointRows));
    for (RowState<float>& row : joint.rows) archive.bytes(&row, sizeof row);
}

void transfer(Archive& archive, SavedContact& contact) {
    ContactRecord& record = contact.record;
    std::uint8_t faces = record.faces, betweenBalls = record.betweenBalls;
    archive.bytes(&record, offsetof(ContactRecord, next));
    archive(record.restitution, record.pointCount, record.flipped, faces, betweenBalls, contact.place.list,
            contact.place.slot);
    record.faces = faces & 3;
    record.betweenBalls = betweenBalls & 1;
}

void transfer(Archive& archive, SavedPair& pair) {
    archive(pair.a, pair.b, pair.watchIndex, pair.sensingIndex, pair.slack, pair.calm, pair.toll, pair.solid,
            pair.touching, pair.senseDue, pair.contacts);
    archive.bytes(&pair.cache, sizeof pair.cache);
}

void transfer(Archive& archive, Caches& all) {
    archive(all.bodies, all.joints, all.pairs, all.unsettled, all.contactDisorder);
}

SavedPair capturePair(const State& state, Index index) {
    const Pair& pair = state.pairs[index];
    const Watch watch = pair.watchIndex == none ? Watch{} : state.pairs.watches[pair.watchIndex];
    SavedPair saved{pair.body[0], pair.body[1], pair.watchIndex, pair.sensingIndex, watch.slack,   watch.calm,
                    watch.toll,   pair.cache,   pair.solid,      pair.touching,     pair.senseDue, {}};
    state.pairs.forEachContact(index, [&](Index contact) {
        saved.contacts.push_back({state.pairs.contacts[contact], state.contactColors.contains(contact)
                                                                     ? state.contactColors.places[contact]
                                                                     : ColorGraph::Place{}});
    });
    return saved;
}

// Fills `list` so that each item stands at the place that `placeOf` gives it, or nowhere for `none`.
template <class PlaceOf>
bool arrange(Array<Index>& list, Index itemCount, const PlaceOf& placeOf) {
    list.clear();
    for (Index item = 0; item < itemCount; ++item)
        if (placeOf(item) != none) list.push_back(none);
    for (Index item = 0; item < itemCount; ++item) {
        const Index place = placeOf(item);
        if (place == none) continue;
        if (place >= list.count() || list[place] != none) return false;
        list[place] = item;
    }
    return true;
}

bool restoreBodyCaches(State& state, const std::vector<BodyCache>& caches) {
    Bodies& bodies = state.bodies;
    const std::vector<BodyId> ids = bodies.slots.ids();
    if (ids.size() != caches.size()) return false;
    std::vector<bool> follows(bodies.slots.capacity());  // each sleeper follows exactly one other in its ring
    for (std::size_t i = 0; i < ids.size(); ++i) {
        const Index index = ids[i].index;
        const BodyCache& cache = caches[i];
        const bool moves = bodies.isAwake(index), sleeps = cache.nextInIsland != none;
        if ((cache.awakeIndex != none) != (moves && !sleeps) ||
            (sleeps && (!moves || cache.nextInIsland >= follows.size() || follows[cache.nextInIsland])))
            return false;
        if (!tame(cache.travel) || !tame(cache.box) || !tame(cache.pressure) || !tame(cache.lastSpin) ||
            !tame(cache.rest) || !isPossible(cache.effort))
            return false;
        if (sleeps) follows[cache.nextInIsland] = true;
        bodies.travels[index] = cache.travel;
        bodies.efforts[index] = cache.effort;
        bodies[index].rest = cache.rest;
        bodies[index].pressure = cache.pressure;
        bodies[index].borne = cache.borne != 0;
        bodies[index].stillTime = cache.stillTime;
        bodies[index].awakeIndex = cache.awakeIndex;
        bodies[index].nextInIsland = cache.nextInIsland;
        bodies[index].atSeam = cache.atSeam != 0;
        if (state.joints.holds(index)) state.joints.attachments[index].lastSpin = cache.lastSpin;
        if (bodies.forms[index].present) state.broadPhase.move(index, cache.box);
    }
    for (Index index = 0; index < follows.size(); ++index)
        if (follows[index] != bodies.isAsleep(index)) return false;
    return arrange(bodies.awake, bodies.slots.capacity(), [&](Index body) { return bodies[body].awakeIndex; });
}

JointCache captureJoint(const Joints& joints, Index joint) {
    JointCache cache{joints[joint].load, {}};
    cache.load.breakForce = cache.load.breakTorque = 0;
    joints.forEachRow(joint, [&](const JointRow& row) { cache.rows.push_back(row.state); });
    return cache;
}

bool restoreJointCaches(State& state, const std::vector<JointCache>& caches) {
    if (caches.size() != state.joints.slots.count()) return false;
    auto cache = caches.begin();
    for (const JointId id : state.joints.slots.ids()) {
        Joint& joint = state.joints[id.index];
        const auto& [load, rows] = *cache++;
        if (rows.size() != joint.rowCount) return false;  // any numbers will do: see overflows.cpp
        const JointLoad<float> limits = std::exchange(joint.load, load);
        joint.load.breakForce = limits.breakForce;
        joint.load.breakTorque = limits.breakTorque;
        auto next = rows.begin();
        state.joints.forEachRow(id.index, [&](JointRow& row) { row.state = *next++; });

        // An island sleeps and wakes as one.
        const auto [a, b] = joint.body;
        const auto moves = [&](Index body) { return state.bodies.isAwake(body) || state.bodies.isAsleep(body); };
        if (b != none && state.bodies.isDynamic(a) && state.bodies.isDynamic(b) && moves(a) && moves(b) &&
            state.bodies.isAwake(a) != state.bodies.isAwake(b))
            return false;
    }
    return true;
}

bool isLeafOf(const State& state, Index body, Leaf leaf) {
    const std::vector<Piece>& pieces = state.geometryOf(body).pieces;
    if (leaf.piece >= pieces.size()) return false;
    const Piece& piece = pieces[leaf.piece];
    return piece.mesh ? leaf.triangle < piece.mesh->triangles.size() && !piece.mesh->triangles[leaf.triangle].isHole()
                      : leaf.triangle == noTriangle;
}

bool restorePair(State& state, const SavedPair& saved, std::vector<ColorGraph::Entry>& colored) {
    Bodies& bodies = state.bodies;
    if (saved.a >= saved.b || saved.b >= bodies.slots.capacity() || !bodies.forms[saved.a].present ||
        !bodies.forms[saved.b].present || state.pairs.find(bodies, saved.a, saved.b) != none ||
        (saved.solid && !bodies.isDynamic(saved.a) && !bodies.isDynamic(saved.b)))
        return false;
    const bool mustWatch = saved.solid && (bodies.isAwake(saved.a) || bodies.isAwake(saved.b));
    if (saved.watchIndex == none ? mustWatch : !saved.solid) return false;
    const Index index = state.pairs.add(bodies, saved.a, saved.b, saved.solid, false);

    std::vector<ContactRecord> records;
    for (const SavedContact& contact : saved.contacts) {
        ContactRecord& record = records.emplace_back(contact.record);
        record.pair = index;
        if (!saved.solid || record.pointCount < 1 || record.pointCount > maxManifoldPoints || !tame(record.plane) ||
            !tame(record.grip) || !tame(record.points) || !tame(record.extras) || !tame(record.restitution) ||
            !isLeafOf(state, state.pairs.bodyA(record), record.leafA) ||
            !isLeafOf(state, state.pairs.bodyB(record), record.leafB))
            return false;
    }
    replaceContacts(state, index, records);

    bool fits = true;
    auto next = saved.contacts.begin();
    state.pairs.forEachContact(index, [&](Index contact) {
        const ColorGraph::Place place = next++->place;
        const bool sleeper = (bodies.isDynamic(saved.a) && !bodies.isAwake(saved.a)) ||
                             (bodies.isDynamic(saved.b) && !bodies.isAwake(saved.b));
        fits = fits && (place.list == none) == sleeper && !(sleeper && mustWatch);
        if (place.list != none)
            colored.push_back({linkOf(state, contact), kindOf(state.pairs.contacts[contact]), place});
    });
    Pair& pair = state.pairs[index];
    pair.cache = saved.cache;
    pair.touching = saved.touching;
    pair.senseDue = saved.senseDue;
    pair.watchIndex = saved.watchIndex;
    pair.sensingIndex = saved.sensingIndex;
    return fits;
}

bool restorePairs(State& state, const Caches& all) {
    Pairs& pairs = state.pairs;
    std::vector<ColorGraph::Entry> colored;
    for (const SavedPair& saved : all.pairs)
        if (!restorePair(state, saved, colored)) return false;

    const Index count = pairs.pool.count();
    if (!arrange(pairs.watched, count, [&](Index pair) { return pairs[pair].watchIndex; }) ||
        !arrange(pairs.sensing, count, [&](Index pair) { return pairs[pair].sensingIndex; }))
        return false;
    pairs.watches.clear();
    for (const Index pair : pairs.watched) {
        const SavedPair& saved = all.pairs[pair];
        pairs.watches.push_back({saved.slack, saved.calm, saved.a, saved.b, saved.toll});
    }
    for (const Index pair : all.unsettled) {
        if (pair >= count) return false;
        state.unsettledPairs.push_back(pairs.id(pair));
    }
    return state.contactColors.rebuild(colored, all.contactDisorder);
}

}  // namespace

void writeCaches(const State& state, Archive& archive) {
    const Bodies& bodies = state.bodies;
    Caches all{};
    for (const BodyId id : bodies.slots.ids()) {
        const Body& body = bodies[id.index];
        all.bodies.push_back({bodies.travels[id.index],
                              bodies.forms[id.index].present ? state.broadPhase.box(id.index) : Aabb{{}, {}},
                              body.rest,
                              bodies.efforts[id.index],
                              body.pressure,
                              body.stillTime,
                              body.awakeIndex,
                              body.nextInIsland,
                              body.atSeam,
                              body.borne,
                              {},
                              state.joints.holds(id.index) ? state.joints.attachments[id.index].lastSpin : 0});
    }
    for (const JointId id : state.joints.slots.ids()) all.joints.push_back(captureJoint(state.joints, id.index));

    std::vector<Index> byAge, numbers(state.pairs.pool.items.size(), none);
    for (Index pair = 0; pair < numbers.size(); ++pair)
        if (state.pairs[pair].body[0] != none) byAge.push_back(pair);
    shellSort(std::span(byAge), [&](Index a, Index b) { return state.pairs[a].birth < state.pairs[b].birth; });
    for (const Index pair : byAge) {
        numbers[pair] = static_cast<Index>(all.pairs.size());
        all.pairs.push_back(capturePair(state, pair));
    }
    for (const PairId pair : state.unsettledPairs)
        if (state.pairs.contains(pair)) all.unsettled.push_back(numbers[pair.index]);
    all.contactDisorder.assign(state.contactColors.disorder.begin(), state.contactColors.disorder.end());
    archive(all);
}

bool readCaches(State& state, Archive& archive) {
    Caches all{};
    archive(all);
    state.pairs = Pairs{};  // joints and characters may have made some
    for (Body& body : state.bodies.records) {
        body.firstPair = none;
        body.pairCount = body.solidPairs = body.levelPairs = 0;
    }
    return archive.finished() && restoreBodyCaches(state, all.bodies) && restoreJointCaches(state, all.joints) &&
           restorePairs(state, all);
}

}  // namespace hazumi
