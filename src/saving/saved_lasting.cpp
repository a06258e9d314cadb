// The lasting section of a saved state. Released files depend on the order of what is transferred here.

#include "base/checks.hpp"
#include "base/sort.hpp"
#include "hazumi/limits.hpp"
#include "saving/saved_defs.hpp"
#include "saving/saved_fracture.hpp"
#include "saving/saved_soft.hpp"
#include "saving/saved_state.hpp"
#include "saving/saved_vehicles.hpp"
#include "world/body_setup.hpp"
#include "world/bounds.hpp"
#include "world/joint_setup.hpp"
#include "world/joint_targets.hpp"
#include "world/pairing.hpp"
#include "world/waking.hpp"

namespace hazumi {
namespace {

/// Its `def.position` is left at zero: the centre of mass is the exact one, and may have passed the limit for input.
struct SavedBody {
    BodyDef def;
    std::uint32_t shape = 0;
    Position center, previousCenter;
    Quat previousRotation;
    Vec3 force, torque;
};

struct SavedJoint {
    JointId id;
    JointDef def;
    Vec3 turned;        // rad about each axis of its frame, counting whole turns, which the bodies' poses do not show
    Vec3 targetSpin{};  // rad/s; see world/joint_targets.hpp
};

struct SavedSlots {
    std::vector<std::uint32_t> generations;
    std::vector<Index> holes;
};

struct Lasting {
    WorldSettings settings;
    Clock clock;
    ShapeTable shapes;
    SavedSlots bodySlots, characterSlots, jointSlots;
    std::vector<SavedBody> bodies;  // for the slots in use, as are the next
    std::vector<Character> characters;
    std::vector<SavedJoint> joints;  // oldest first, which gives each body's list of joints its order
    std::vector<std::uint64_t> ignoredPairs;
    std::vector<KinematicMove> kinematicMoves;
    std::vector<SensorEvent> sensorOverlaps;
    Events events, comingEvents;
    SavedFracture fracture;
    std::vector<TouchRecord> touches;
    SavedMachinery machinery;
};

void transfer(Archive& archive, SavedSlots& slots) { archive(slots.generations, slots.holes); }

void transfer(Archive& archive, SavedJoint& joint) {
    archive(joint.id, joint.def, joint.turned);
    if (archive.format >= 2) archive(joint.targetSpin);
}

void transfer(Archive& archive, SavedBody& body) {
    archive(body.def, body.shape, body.center, body.previousCenter, body.previousRotation, body.force, body.torque);
}

}  // namespace

// NOLINTBEGIN(misc-use-anonymous-namespace): these are found by their argument's namespace
static void transfer(Archive& archive, KinematicMove& move) { archive(move.body, move.target); }

static void transfer(Archive& archive, Character& character) {
    archive(character.def, character.body, character.wish, character.jumpSpeed, character.drift, character.ground,
            character.groundNormal, character.foothold, character.load);
    if (archive.format >= 2)
        archive(character.crushed, character.facing, character.planned, character.slip, character.heldDown);
}

static void transfer(Archive& archive, TouchRecord& record) { archive(record.character, record.self, record.touch); }

static void transfer(Archive& archive, Events& events) {
    archive(events.contactBegins, events.contactEnds, events.hits, events.sensorEnters, events.sensorLeaves,
            events.fellAsleep, events.wokeUp, events.moved, events.jointBreaks);
    if (archive.format >= 2) archive(events.fractures);
    if (archive.format >= 2) archive(events.touchBegins, events.touchEnds);
    if (archive.format >= 2) archive(events.splashes);
    if (archive.format >= 2) archive(events.softEvents);
}
// NOLINTEND(misc-use-anonymous-namespace)

namespace {

void transfer(Archive& archive, Lasting& all) {
    Clock& clock = all.clock;
    archive(all.settings, clock.steps, clock.epochSteps, clock.epochTime, clock.leftover, clock.blend);
    archive(all.shapes, all.bodySlots, all.bodies, all.characterSlots, all.characters, all.jointSlots, all.joints);
    archive(all.ignoredPairs, all.kinematicMoves, all.sensorOverlaps, all.events, all.comingEvents);
    if (archive.format >= 2) archive(all.fracture);
    if (archive.format >= 2) archive(all.touches);
    if (archive.format >= 2) archive(all.machinery);
}

template <class IdType>
SavedSlots captureSlots(const Slots<IdType>& slots) {
    return {{slots.generations.begin(), slots.generations.end()}, {slots.holes.begin(), slots.holes.end()}};
}

// The holes must be the slots that are not in use, each once.
template <class IdType>
bool restoreSlots(const SavedSlots& saved, std::size_t used, Slots<IdType>& slots) {
    slots.generations.assign(saved.generations.begin(), saved.generations.end());
    slots.holes.assign(saved.holes.begin(), saved.holes.end());
    std::vector<bool> hole(slots.capacity());
    for (const Index index : slots.holes) {
        if (index >= slots.capacity() || slots.used(index) || hole[index]) return false;
        hole[index] = true;
    }
    return slots.ids().size() == used && slots.count() == used &&
           slots.capacity() <= std::max(limits::bodies, limits::joints);
}

void transferSoft(Archive& archive, SoftBodies& soft) {
    if (archive.format < 2) return;
    SavedSlots slots = captureSlots(soft.slots);
    transfer(archive, slots);
    const std::size_t used = slots.generations.size() - slots.holes.size();
    archive.require(slots.generations.size() <= limits::softBodies && restoreSlots(slots, used, soft.slots));
    if (!archive.failed()) transferSoftBodies(archive, soft.slots, soft.records);
}

bool reachable(const Position& position) { return maxComponent(abs(position)) < 1e17 && lengthSquared(position) >= 0; }
bool isRotation(const Quat& rotation) { return abs(dot(rotation, rotation) - 1) < 1e-3f; }

Result<> restoreBody(State& state, Index index, SavedBody& saved, const ShapeTable& table) {
    Checks checks;
    checks.require(saved.shape < table.shapes.size(), "shape", "no such shape")
        .require(reachable(saved.center) && reachable(saved.previousCenter) && isRotation(saved.def.rotation) &&
                     isRotation(saved.previousRotation),
                 "pose", "expected a finite position and a unit quaternion")
        .require(tame(saved.force) && tame(saved.torque), "force", "expected finite numbers");
    if (checks.failed()) return checks.error();
    saved.def.shape = table.shapes[saved.shape];
    // Capping a speed again could change its last bit.
    const Vec3 velocity = std::exchange(saved.def.velocity, {}), spin = std::exchange(saved.def.angularVelocity, {});
    if (checks.magnitude("velocity", velocity, 2 * limits::speed)
            .magnitude("angularVelocity", spin, 2 * limits::speed)
            .failed())
        return checks.error();
    const Result<CheckedBody> checked = checkBody(state, saved.def);
    if (!checked) return checked.error();

    configureBody(state, index, *checked);
    state.bodies.place(index, saved.center, saved.def.rotation);
    applySettings(state, index);
    if (saved.def.motion != Motion::Fixed) state.bodies.velocity(index) = {.linear = velocity, .angular = spin};
    Body& body = state.bodies[index];
    body.previousCenter = saved.previousCenter;
    body.previousRotation = saved.previousRotation;
    body.force = saved.force;
    body.torque = saved.torque;
    refreshBounds(state, index);
    return {};
}

bool restoreCharacters(State& state, const Lasting& all) {
    Characters& characters = state.characters;
    if (!restoreSlots(all.characterSlots, all.characters.size(), characters.slots)) return false;
    characters.records.resize(characters.slots.capacity());
    auto saved = all.characters.begin();
    for (const CharacterId id : characters.slots.ids()) {
        const Character& character = characters.records[id.index] = *saved++;
        const Index body = character.body.index;
        if (!state.bodies.slots.contains(character.body) || characters.ownerOf(body) != none ||
            checkCharacter(character.def).failed() || state.bodies.forms[body].motion != motionOf(character.def) ||
            !state.bodies.forms[body].present ||
            !std::holds_alternative<Capsule>(state.geometries.keyOf(state.bodies.forms[body].geometry).shape.kind()))
            return false;
        if (!tame(character.wish) || !tame(character.jumpSpeed) || !tame(character.drift) ||
            !tame(character.groundNormal) || !tame(character.foothold) || !tame(character.load) ||
            !tame(character.facing) || !tame(character.planned) || !tame(character.slip) || !tame(character.heldDown))
            return false;
        characters.setOwner(body, id.index);
        state.bodies.forms[body].walks = character.def.pushable;
    }
    characters.touches.assign(all.touches.begin(), all.touches.end());
    return std::ranges::is_sorted(all.touches, {}, &TouchRecord::character);
}

std::vector<SavedJoint> captureJoints(const State& state) {
    std::vector<JointId> ids = state.joints.slots.ids();
    const auto birthOf = [&](JointId id) { return state.joints.specs[id.index].birth; };
    shellSort(std::span(ids), [&](JointId a, JointId b) { return birthOf(a) < birthOf(b); });
    std::vector<SavedJoint> all;
    for (const JointId id : ids) {
        SavedJoint& saved = all.emplace_back(SavedJoint{id, describeJoint(state, id.index), {}});
        saved.targetSpin = targetSpinOf(state.joints, id.index);
        state.joints.forEachRow(id.index, [&](const JointRow& row) {
            if (row.rule.is(Measure::Twist))
                saved.turned = across(saved.turned, row.rule.axis) + row.rule.axis * row.state.value;
        });
    }
    return all;
}

bool restoreJoints(State& state, const Lasting& all) {
    Joints& joints = state.joints;
    if (!restoreSlots(all.jointSlots, all.joints.size(), joints.slots)) return false;
    joints.records.resize(joints.slots.capacity());
    joints.specs.resize(joints.slots.capacity());
    for (const SavedJoint& saved : all.joints) {
        if (!joints.slots.contains(saved.id) || joints[saved.id.index].body[0] != none || !saved.def.frames ||
            !checkJoint(state, saved.def) || !tame(saved.turned) || !tame(saved.targetSpin))
            return false;
        configureJoint(state, saved.id.index, saved.def);
        setTargetSpin(joints, saved.id.index, saved.targetSpin, state.deltaTime());
        joints.forEachRow(saved.id.index, [&](JointRow& row) {
            if (row.rule.is(Measure::Twist)) row.state.value = dot(row.rule.axis, saved.turned);
        });
    }
    return true;
}

bool restoreRules(State& state, const Lasting& all) {
    Bodies& bodies = state.bodies;
    for (const std::uint64_t key : all.ignoredPairs) {
        const auto a = static_cast<Index>(key >> 32), b = static_cast<Index>(key);
        if (a >= b || b >= bodies.slots.capacity() || !bodies.slots.used(a) || !bodies.slots.used(b)) return false;
        if (!state.ignoredPairs.empty() && key <= state.ignoredPairs.back()) return false;
        bodies.forms[a].ignoresSome = bodies.forms[b].ignoresSome = true;
        state.ignoredPairs.push_back(key);
    }
    for (const KinematicMove& move : all.kinematicMoves) {
        if (!bodies.slots.contains(move.body) || bodies.forms[move.body.index].motion != Motion::Kinematic ||
            !reachable(move.target.position) || !isRotation(move.target.rotation))
            return false;
        state.kinematicMoves.push_back(move);
    }
    state.sensorOverlaps.assign(all.sensorOverlaps.begin(), all.sensorOverlaps.end());
    const Clock& clock = all.clock;
    return clock.leftover >= 0 && clock.leftover <= limits::maxTimeStep && clock.blend >= 0 && clock.blend <= 1 &&
           abs(clock.epochTime) < 1e20;
}

}  // namespace

void writeLasting(const State& state, Archive& archive) {
    Lasting all{};
    all.settings = state.settings;
    all.clock = state.clock;
    all.bodySlots = captureSlots(state.bodies.slots);
    for (const BodyId id : state.bodies.slots.ids()) {
        const Body& body = state.bodies[id.index];
        BodyDef def = describeBody(state, id.index);
        def.position = {};
        const std::uint32_t shape = all.shapes.numberOf(def.shape);
        all.bodies.push_back(
            {std::move(def), shape, body.center, body.previousCenter, body.previousRotation, body.force, body.torque});
    }
    all.characterSlots = captureSlots(state.characters.slots);
    for (const CharacterId id : state.characters.slots.ids())
        all.characters.push_back(state.characters.records[id.index]);
    all.touches.assign(state.characters.touches.begin(), state.characters.touches.end());
    all.jointSlots = captureSlots(state.joints.slots);
    all.joints = captureJoints(state);
    all.machinery = captureMachinery(state);
    all.fracture.capture(state, all.shapes);
    all.ignoredPairs.assign(state.ignoredPairs.begin(), state.ignoredPairs.end());
    all.kinematicMoves.assign(state.kinematicMoves.begin(), state.kinematicMoves.end());
    all.sensorOverlaps.assign(state.sensorOverlaps.begin(), state.sensorOverlaps.end());
    all.events = state.events;
    all.comingEvents = state.comingEvents;
    archive(all);
    SoftBodies soft = state.softBodies;
    transferSoft(archive, soft);
}

Result<> readLasting(State& state, Archive& archive) {
    const Error senseless(ErrorCode::BadFile, "its contents make no sense");
    Lasting all{};
    archive(all);
    SoftBodies soft{state.memory};  // they go in last, or putting the bodies in place would wake them
    transferSoft(archive, soft);
    if (!archive.finished() || !restoreSlots(all.bodySlots, all.bodies.size(), state.bodies.slots)) return senseless;
    if (const Checks checks = checkSettings(all.settings); checks.failed()) return checks.error();
    state.settings = all.settings;
    state.clock = all.clock;

    for (Index index = 0; index < state.bodies.slots.capacity(); ++index) state.bodies.reset(index);
    auto saved = all.bodies.begin();
    for (const BodyId id : state.bodies.slots.ids())
        if (const Result<> restored = restoreBody(state, id.index, *saved++, all.shapes); !restored) return restored;
    if (!restoreCharacters(state, all) || !restoreRules(state, all) || !restoreJoints(state, all)) return senseless;
    if (!restoreMachinery(state, all.machinery)) return senseless;
    state.softBodies = soft;
    if (!all.fracture.restore(state, all.shapes)) return senseless;
    state.events = all.events;
    state.comingEvents = all.comingEvents;
    return {};
}

}  // namespace hazumi
