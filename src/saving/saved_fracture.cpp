#include "saving/saved_fracture.hpp"

#include <algorithm>

#include "hazumi/limits.hpp"
#include "world/breakable_setup.hpp"

namespace hazumi {

// These are found by their argument's namespace, so they cannot be in an unnamed one.
// NOLINTBEGIN(misc-use-anonymous-namespace)
namespace fracture {
static void transfer(Archive& archive, Wrench& wrench) { archive(wrench.linear, wrench.angular); }
static void transfer(Archive& archive, Bond& bond) { archive(bond.a, bond.b, bond.normal, bond.corners); }
static void transfer(Archive& archive, Analysis& analysis) {
    archive(analysis.summary.total, analysis.summary.net, analysis.summary.lean, analysis.shifts, analysis.residuals,
            analysis.directions, analysis.goal, analysis.iterations);
}
}  // namespace fracture

static void transfer(Archive& archive, Bonds& bonds) {
    archive(bonds.tension, bonds.compression, bonds.shear, bonds.cracks);
}

static void transfer(Archive& archive, SavedFracture::Kin& kin) {
    archive(kin.family.origin, kin.family.scale, kin.family.births, kin.shape, kin.stretch);
}

static void transfer(Archive& archive, SavedFracture::Record& record) {
    Brittle& it = record.brittle;
    archive(record.body, it.overloaded, it.origin, it.number, it.offset, it.expiry, it.passing, it.passingUntil,
            it.slipsUntil, record.bonds, record.analysis);
}
// NOLINTEND(misc-use-anonymous-namespace)

void transfer(Archive& archive, Breakable& spec) {
    archive(spec.pieces, spec.speed, spec.strength, spec.pattern, spec.grain, spec.depth, spec.minSize, spec.lifetime,
            spec.bonds);
}

void transfer(Archive& archive, Fracture& event) {
    archive(event.body, event.pieces, event.other, event.point, event.impulse, event.userData);
}

void transfer(Archive& archive, SavedFracture& saved) { archive(saved.families, saved.records); }

namespace {

bool isNear(const Vec3& point) { return length(point) < 10 * limits::maxSize; }

bool restoreFamily(State& state, const SavedFracture::Kin& kin, const ShapeTable& table) {
    Breakables& all = state.breakables;
    if (kin.shape >= table.shapes.size() || !kin.family.origin || !(kin.family.scale >= 1e-6f) ||
        kin.family.scale > 1e6f || all.placeOfFamily(kin.family.origin) != all.families.count())
        return false;
    const GeometryKey key{table.shapes[kin.shape], kin.stretch, MeshUse::Solid};
    const Result<std::shared_ptr<const Geometry>> solid = state.geometries.obtain(key);
    if (!solid) return false;
    all.families.push_back(
        {kin.family.origin, state.geometries.retain(key, *solid), kin.family.scale, kin.family.births});
    return true;
}

// Any numbers will do in an analysis: one that is no number ends it, and breaks no bond.
bool restoreStructure(State& state, const SavedFracture::Record& saved, const std::vector<fracture::Bond>& bonds) {
    Brittle& record = state.breakables[saved.body];
    if (!record.spec || !record.spec->bonds) return false;
    const fracture::Framework bare(state.geometries.keyOf(record.solid), state.geometries[record.solid],
                                   state.bodies.forms[saved.body].scale, {});
    const std::size_t count = bare.blocks.size();
    const auto isBlock = [&](Index block) { return block < count && bare.blocks[block].bulk.volume > 0; };
    const auto isSound = [&](const fracture::Bond& bond) {
        return isBlock(bond.a) && (bond.b == none ? !state.bodies.isDynamic(saved.body) : isBlock(bond.b)) &&
               bond.corners.size() > 2 && isNear(bond.normal) && std::ranges::all_of(bond.corners, isNear);
    };
    if (!std::ranges::all_of(bonds, isSound)) return false;
    record.framework = std::make_shared<const fracture::Framework>(bare, bonds);
    if (!saved.analysis) return true;

    const fracture::Analysis& analysis = *saved.analysis;
    record.analysis = std::make_shared<const fracture::Analysis>(analysis);
    if (analysis.finished()) return analysis.shifts.empty() || analysis.shifts.size() == count;
    return analysis.shifts.size() == count && analysis.residuals.size() == count && analysis.directions.size() == count;
}

bool restoreBrittle(State& state, const SavedFracture::Record& saved) {
    Breakables& all = state.breakables;
    const Brittle& given = saved.brittle;
    if (saved.body >= state.bodies.slots.capacity() || !state.bodies.slots.used(saved.body) ||
        state.characters.ownerOf(saved.body) != none || !isNear(given.offset) ||
        (given.passing && given.passing.index == saved.body) || !(given.origin || all.canBreak(saved.body)))
        return false;
    if (given.origin) {
        const Index family = all.placeOfFamily(given.origin);
        if (family == all.families.count() || all.families[family].origin != given.origin) return false;
        ++all.families[family].living;
        ++all.debrisCount;
    }
    Brittle& record = all.obtain(saved.body);
    const Brittle configured = std::exchange(record, given);
    record.spec = configured.spec;
    record.solid = configured.solid;
    record.struckMass = configured.struckMass;
    return !saved.bonds || restoreStructure(state, saved, *saved.bonds);
}

}  // namespace

void SavedFracture::capture(const State& state, ShapeTable& shapes) {
    const Breakables& all = state.breakables;
    for (const Family& family : all.families) {
        const GeometryKey& key = state.geometries.keyOf(family.solid);
        families.push_back({family, shapes.numberOf(key.shape), key.stretch});
    }
    for (Index body = 0; body < all.recordOf.count(); ++body) {
        if (!all.has(body)) continue;
        Record& record = records.emplace_back(Record{body, all[body]});
        if (all[body].framework) record.bonds = all[body].framework->bonds;
        if (all[body].analysis) record.analysis = *all[body].analysis;
    }
}

bool SavedFracture::restore(State& state, const ShapeTable& shapes) const {
    for (const Kin& kin : families)
        if (!restoreFamily(state, kin, shapes)) return false;
    for (std::size_t i = 0; i < records.size(); ++i)
        if ((i > 0 && records[i].body <= records[i - 1].body) || !restoreBrittle(state, records[i])) return false;
    return std::ranges::all_of(state.breakables.families, [](const Family& family) { return family.living > 0; });
}

}  // namespace hazumi
