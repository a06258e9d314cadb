#include "fracture/breakup.hpp"

#include <algorithm>

#include "fracture/analysis.hpp"
#include "fracture/bond_finder.hpp"
#include "fracture/cutter.hpp"
#include "hazumi/limits.hpp"
#include "world/body_setup.hpp"
#include "world/bounds.hpp"
#include "world/contacts.hpp"
#include "world/joint_setup.hpp"
#include "world/pairing.hpp"
#include "world/waking.hpp"

namespace hazumi::fracture {
namespace {

constexpr std::uint32_t defaultMaxDebris = 20'000;

constexpr double slipTime = 0.5;  // s; long enough to fall out of a hole 1 m deep

// The step in which so many s from now will have passed.
std::uint64_t stepIn(const State& state, double seconds) {
    const double steps = seconds / state.settings.deltaTime;
    return steps < 1e18 ? state.clock.steps + static_cast<std::uint64_t>(std::floor(steps + 0.5)) : Brittle::never;
}

Breakable specOf(const State& state, Index body) {
    return state.breakables.has(body) ? state.breakables[body].spec.value_or(Breakable{}) : Breakable{};
}

Vec3d offsetOf(const State& state, Index body) {
    return state.breakables.has(body) ? toDouble(state.breakables[body].offset) : Vec3d{};
}

// The stages of a step hold lists of the awake bodies, so the body stays among those until the step ends.
void makeGhost(State& state, Index body) {
    if (!state.bodies.forms[body].present) return;
    disturb(state, body);
    state.pairs.forEachOf(state.bodies, body, [&](Index pair) { removePair(state, pair); });
    state.broadPhase.remove(body);
    state.bodies.forms[body].present = false;
}

void setIgnored(State& state, Index a, Index b, bool ignore) {
    Array<std::uint64_t>& ignored = state.ignoredPairs;
    const auto place = std::lower_bound(ignored.begin(), ignored.end(), pairKey(a, b));
    if (ignore == (place != ignored.end() && *place == pairKey(a, b))) return;
    ignore ? ignored.insert(place, pairKey(a, b)) : ignored.erase(place);
    state.bodies.forms[a].ignoresSome = state.bodies.forms[b].ignoresSome = true;
}

// The pieces pass through all that the whole did, and for as long.
void inheritIgnoredPairs(State& state, Index whole, std::span<const Index> pieces) {
    if (!state.bodies.forms[whole].ignoresSome || pieces.empty()) return;
    std::vector<Index> others;
    for (const std::uint64_t key : state.ignoredPairs) {
        const auto a = static_cast<Index>(key >> 32), b = static_cast<Index>(key);
        if (a == whole || b == whole) others.push_back(a == whole ? b : a);
    }
    const Breakables& all = state.breakables;
    const auto passes = [&](Index a, Index b) { return all.has(a) && all[a].passing == state.bodies.id(b); };
    for (const Index other : others) {
        if (passes(other, whole)) continue;  // the whole is the bullet, and that ends with it
        for (const Index piece : pieces)
            passes(whole, other) ? beginPassing(state, piece, other, all[whole].passingUntil)
                                 : setIgnored(state, piece, other, true);
    }
}

Index nearestPiece(const State& state, const Fracture& fracture, const Vec3d& point) {
    Index nearest = none;
    double least = infinity;
    for (const BodyId id : fracture.pieces) {
        const Vec3d local = point - offsetOf(state, id.index);
        for (const Piece& piece : state.geometryOf(id.index).pieces)
            if (const double height = heightOver(*hullOf(piece), local); height < least)
                least = height, nearest = id.index;
    }
    return nearest;
}

}  // namespace

void beginPassing(State& state, Index piece, Index other, std::uint64_t lastStep) {
    const BodyId id = state.bodies.id(other);
    Brittle& record = state.breakables[piece];
    if (record.passing != id) {
        if (std::ranges::binary_search(state.ignoredPairs, pairKey(piece, other))) return;  // for good, by the game
        endPassing(state, piece);
    }
    setIgnored(state, piece, other, true);
    record.passing = id;
    record.passingUntil = lastStep;
}

void endPassing(State& state, Index piece) {
    const BodyId other = std::exchange(state.breakables[piece].passing, {});
    if (!state.bodies.slots.contains(other)) return;
    setIgnored(state, piece, other.index, false);
    pairAnew(state, piece, other.index);
}

SolidForm solidOf(const State& state, Index body) {
    const Index solid = state.breakables[body].solid;
    return {state.geometries.keyOf(solid), state.geometries.share(solid)};
}

const Framework& frameworkOf(State& state, Index body) {
    Brittle& record = state.breakables[body];
    if (record.framework) return *record.framework;
    std::vector<Bond> bonds = findBonds(state, body);
    dropCracked(bonds, record.spec->bonds->cracks);
    record.framework =
        std::make_shared<const Framework>(state.geometries.keyOf(record.solid), state.geometries[record.solid],
                                          state.bodies.forms[body].scale, std::move(bonds));
    return *record.framework;
}

Breakup::Breakup(State& state, Index body, SolidForm solid, float time)
    : whole(body),
      moment(state, body, time),
      spec(specOf(state, body)),
      state_(state),
      solid_(std::move(solid)),
      scale_(state.bodies.forms[body].scale),
      parts_(convexPartsOf(solid_.key.shape, *solid_.geometry)),
      skins_(skinsOf(solid_.key, parts_)) {}

Vec3d Breakup::intoGeometry(const Position& point) const {
    const Vec3 arm = unrotate(moment.rotation, toFloat(point - moment.motion.center));
    return (toDouble(arm) + toDouble(state_.bodies.forms[whole].localCenter)) / scale_;
}

// For how many pieces the world has room.
Index Breakup::room() const {
    const Index most = state_.settings.maxDebris.value_or(defaultMaxDebris);
    const Index left = most - std::min(most, state_.breakables.debrisCount);
    return parts_.empty() ? 0 : std::min(left, limits::bodies - state_.bodies.slots.count());
}

bool Breakup::shatter(const Position& point, double radius, double mass) {
    const Vec3d blow = intoGeometry(point);
    const Chance chance(solid_.key.shape.hash() + whole, blow);
    const Index pieces = std::min(static_cast<Index>(spec.pieces), room());
    if (pieces < 2) return false;
    if (spec.bonds) {
        const Framework& framework = frameworkOf(state_, whole);
        const double volume = framework.volume * mass / state_.bodies[whole].mass;
        // A cell of a crater may itself be in several pieces, so a tight budget may need a second try.
        return std::ranges::any_of(std::array{pieces, Index{1}}, [&](Index count) {
            return split(cracksAround(framework, parts_, scale_, {blow * scale_, radius, volume, count}, chance));
        });
    }
    if (spec.pattern == FracturePattern::Parts) {
        const Framework loose(solid_.key, *solid_.geometry, scale_, {});
        const Remains remains(loose, {});
        if (remains.count <= room()) {
            cutouts_ = cutoutsOf({loose, *solid_.geometry, skins_, scale_}, {}, remains);
            return cutouts_.size() > 1;
        }
    }
    Breakable wanted = spec;
    wanted.pieces = static_cast<int>(pieces);
    wanted.minSize = max(spec.minSize, 10 * limits::minSize) / static_cast<float>(scale_);
    const Pattern pattern = patternFor(wanted, *solid_.geometry, parts_, blow, chance);
    if (pattern.seeds.size() > 1) cutouts_ = Cutter(*solid_.geometry, parts_, skins_, scale_).cutBy(pattern, room());
    return cutouts_.size() > 1;
}

bool Breakup::cut(const Position& point, const Vec3& normal) {
    if (room() < 2) return false;
    const Vec3d direction = directionOf(toDouble(unrotate(moment.rotation, normalized(normal))));
    const HalfSpace plane{direction, dot(direction, intoGeometry(point))};
    const auto reaches = [&](const HalfSpace& side) {
        return std::ranges::any_of(parts_, [&](const ConvexPart& part) {
            return std::ranges::any_of(part.hull->vertices,
                                       [&](const Vec3& v) { return side.heightOf(toDouble(v)) > 0; });
        });
    };
    if (reaches(plane) && reaches(plane.opposite()))
        cutouts_ = Cutter(*solid_.geometry, parts_, skins_, scale_).cutBy(plane, room());
    isCut_ = true;
    return cutouts_.size() > 1;
}

bool Breakup::split(const Cracks& cracks) {
    const Framework& framework = frameworkOf(state_, whole);
    const Remains remains(framework, cracks);
    const bool comesLoose = remains.count == 1 && !remains.anchored && !state_.bodies.isDynamic(whole);
    if ((remains.count < 2 && !comesLoose) || remains.count > room()) return false;
    Ruin ruin{framework, *solid_.geometry, skins_, scale_, spec.bonds->cracks};
    if (const Analysis* analysis = state_.breakables[whole].analysis.get()) ruin.shifts = analysis->shifts;
    cutouts_ = cutoutsOf(ruin, cracks, remains);
    return true;
}

std::pair<double, double> Breakup::wayThrough(const Position& point, const Vec3d& direction) const {
    const Vec3d from = intoGeometry(point), along = toDouble(unrotate(moment.rotation, toFloat(direction)));
    double inside = 0, exit = 0;
    for (const ConvexPart& part : parts_) {
        const Chord chord = chordThrough(*part.hull, from, along, infinity, 0);
        if (chord.enter > chord.leave) continue;
        inside += chord.leave - chord.enter;
        exit = max(exit, chord.leave);
    }
    return {inside * scale_, exit * scale_};
}

double Breakup::density() const { return state_.bodies[whole].mass / (volume_ * scale_ * scale_ * scale_); }

// `def` is that of the whole.
BodyDef Breakup::definitionOf(const Cutout& cutout, BodyDef def) const {
    const Form& form = state_.bodies.forms[whole];
    const Vec3 arm = toFloat(cutout.bulk.center * scale_ - toDouble(form.localCenter));
    const auto mass = static_cast<float>(state_.bodies[whole].mass * (cutout.bulk.volume / volume_));
    def.shape = cutout.shape;
    def.motion = cutout.anchored ? Motion::Fixed : Motion::Dynamic;
    def.position = moment.motion.center + toDouble(rotate(moment.rotation, arm));
    def.rotation = moment.rotation;
    def.scale = {1, 1, 1};
    def.velocity = def.angularVelocity = def.surfaceVelocity = {};
    def.mass = clamp(mass, limits::minMass, limits::maxMass);
    def.density.reset();
    def.centerOfMass = def.inertia = def.oneWay = std::nullopt;
    if (def.sensor || !def.fields.empty() || def.fluid) def.solid = form.solid;
    def.fields.clear();
    def.fluid.reset();
    if (def.breakable && def.breakable->bonds) def.breakable->bonds->cracks = cutout.cracks;
    if (!def.breakable || cutout.isStructure) return def;

    Breakable& next = *def.breakable;
    const auto* compound = std::get_if<Compound>(&def.shape.kind());
    if (!isCut_ || compound == nullptr || compound->parts.size() < 2) {
        next.bonds.reset();
        if (next.pattern == FracturePattern::Parts) next.pattern = FracturePattern::Chunks;
    }
    if (!isCut_ && --next.depth == 0) def.breakable.reset();
    return def;
}

// Enters a new body as one of the family.
void Breakup::adopt(Index piece, Cutout& cutout) {
    Breakables& all = state_.breakables;
    Brittle& record = all.obtain(piece);
    const Brittle fresh;
    const Brittle& parent = all.has(whole) ? all[whole] : fresh;
    const BodyId origin = parent.origin ? parent.origin : state_.bodies.id(whole);
    const Index place = all.placeOfFamily(origin);
    if (place == all.families.count() || all.families[place].origin != origin)
        all.families.insert(
            all.families.begin() + place,
            {origin, state_.geometries.retain(solid_.key, solid_.geometry), static_cast<float>(scale_)});
    ++all.families[place].living;
    ++all.debrisCount;

    record.origin = origin;
    record.number = all.families[place].births++;
    record.offset = toFloat(toDouble(parent.offset) + cutout.bulk.center * scale_);
    record.blowsLeft = cutout.isStructure ? std::max<std::uint8_t>(parent.blowsLeft, 1) - 1 : 0;
    if (!cutout.anchored) record.expiry = std::min(parent.expiry, stepIn(state_, spec.lifetime));
    if (!cutout.anchored && spec.bonds && !isCut_) record.slipsUntil = stepIn(state_, slipTime) + 1;
    if (!cutout.isStructure) return;
    record.framework = std::make_shared<const Framework>(state_.geometries.keyOf(record.solid),
                                                         state_.geometries[record.solid], 1, std::move(cutout.bonds));
    // No loads have a negative total, so it is analysed anew.
    record.analysis = std::make_shared<const Analysis>(Analysis{{-1, {}, {}}, std::move(cutout.shifts), {}, {}});
}

std::span<const Index> Breakup::replace(Workers& workers) {
    for (const Cutout& cutout : cutouts_) volume_ += cutout.bulk.volume;
    BodyDef ofWhole = describeBody(state_, whole);
    if (spec.bonds) ofWhole.breakable->bonds->cracks.clear();
    std::vector<BodyDef> defs;
    defs.reserve(cutouts_.size());
    for (const Cutout& cutout : cutouts_) defs.push_back(definitionOf(cutout, ofWhole));

    // Building the hulls is most of the work. A speck that is too small to be a body is left out.
    std::vector<std::optional<CheckedBody>> checked(defs.size());
    workers.parallelFor(countOf(defs), 1, [&](Range range) {
        for (Index i = range.begin; i < range.end; ++i)
            if (Result<CheckedBody> result = checkBody(state_, defs[i])) checked[i].emplace(std::move(*result));
    });

    makeGhost(state_, whole);
    for (Index i = 0; i < checked.size(); ++i) {
        const std::optional<CheckedBody>& body = checked[i];
        if (!body) continue;
        const Index piece = pieces_.emplace_back(state_.bodies.add());
        configureBody(state_, piece, *body);
        adopt(piece, cutouts_[i]);
    }
    inheritIgnoredPairs(state_, whole, pieces_);
    return pieces_;
}

void Breakup::finish(BodyId other, const Position& point, const Vec3& impulse) {
    Fracture event{state_.bodies.id(whole), {}, other, point, impulse, state_.bodies.specs[whole].userData};
    for (const Index piece : pieces_) {
        event.pieces.push_back(state_.bodies.id(piece));
        refreshBounds(state_, piece);
    }
    state_.comingEvents.fractures.push_back(std::move(event));
}

void bury(State& state, const Fracture& fracture) {
    const Index whole = fracture.body.index;
    std::vector<Index> joints;
    state.joints.forEachOf(whole, [&](Index joint) { joints.push_back(joint); });
    for (const Index joint : joints) {
        JointDef def = describeJoint(state, joint);
        JointFrames frames = state.joints.specs[joint].frames;
        const bool isFirst = def.a == fracture.body;
        Position& anchor = isFirst ? frames.a.position : frames.b.position;
        anchor += offsetOf(state, whole);
        const Index piece = nearestPiece(state, fracture, anchor);
        if (piece == none) continue;
        anchor -= offsetOf(state, piece);
        (isFirst ? def.a : def.b) = state.bodies.id(piece);
        def.frames = frames;
        if (checkJoint(state, def)) configureJoint(state, joint, def);
    }
    eraseBody(state, whole);
}

}  // namespace hazumi::fracture
