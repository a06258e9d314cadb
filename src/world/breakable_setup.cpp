#include "world/breakable_setup.hpp"

#include <algorithm>

#include "base/checks.hpp"
#include "hazumi/limits.hpp"

namespace hazumi {
namespace {

Checks checkBreakableValues(const Breakable& spec) {
    // m/s; slower meetings are left to the solver, which has no time of impact to break anything at
    constexpr double leastSpeed = 0.5;
    Checks checks;
    checks.within("breakable.pieces", spec.pieces, 2, limits::pieces)
        .within("breakable.speed", spec.speed, leastSpeed, infinity)
        .within("breakable.strength", spec.strength.value_or(1), 1e-9, infinity)
        .require(spec.pattern <= FracturePattern::Parts, "breakable.pattern",
                 "expected chunks, shards, splinters or parts")
        .within("breakable.depth", spec.depth, 1, limits::breakDepth)
        .within("breakable.minSize", spec.minSize, 0, limits::maxSize)
        .within("breakable.lifetime", spec.lifetime, 0, infinity);
    if (spec.grain) checks.direction("breakable.grain", *spec.grain);
    if (spec.bonds)
        checks.within("breakable.bonds.tension", spec.bonds->tension, 1e-9, infinity)
            .within("breakable.bonds.compression", spec.bonds->compression, 1e-9, infinity)
            .within("breakable.bonds.shear", spec.bonds->shear, 1e-9, infinity)
            .require(spec.bonds->cracks.size() % 2 == 0, "breakable.bonds.cracks", "expected two parts for each");
    return checks;
}

// A blow at one point is taken up by a strip as wide as the body is thick, and as long as it is large. That is all of a
// lump or a rod, but little of a pane, which is why a pebble breaks a window of a hundred times its mass.
float struckShareOf(const Geometry& solid) {
    const float thickness = 2 * solid.innerRadius, length = 2 * solid.outerRadius;
    return min(solid.mass.volume > 0 ? square(thickness) * length / solid.mass.volume : thickness / length, 1.0f);
}

}  // namespace

Brittle& Breakables::obtain(Index body) {
    if (body >= recordOf.count()) recordOf.resize(body + 1, none);
    if (recordOf[body] == none) recordOf[body] = records.add({});
    return (*this)[body];
}

Index Breakables::placeOfFamily(BodyId origin) const {
    const auto before = [&](const Family& family) {
        return std::pair(family.origin.index, family.origin.generation) < std::pair(origin.index, origin.generation);
    };
    return static_cast<Index>(std::partition_point(families.begin(), families.end(), before) - families.begin());
}

Result<SolidForm> checkBreakable(const State& state, const BodyDef& def, const SolidForm& own) {
    const Breakable spec = def.breakable.value_or(Breakable{});
    const bool isCompound = std::holds_alternative<Compound>(def.shape.kind());
    Checks checks = checkBreakableValues(spec);
    checks.require(!own.geometry->pieces.empty(), "breakable", "a body needs a shape to break")
        .require(def.mass != infinity, "breakable", "a body of infinite mass cannot break")
        .require(isCompound || !spec.bonds, "breakable.bonds", "expected a compound, whose parts they join")
        .require(isCompound || spec.pattern != FracturePattern::Parts, "breakable.pattern",
                 "only a compound has parts to break into")
        .require(!spec.bonds || def.motion != Motion::Kinematic, "breakable.bonds",
                 "a structure is either fixed or dynamic");
    if (checks.failed()) return checks.error();

    const auto isConvex = [](const Piece& piece) { return !piece.mesh && piece.kind != PieceKind::Plane; };
    if (std::ranges::all_of(own.geometry->pieces, isConvex)) return own;
    const GeometryKey key{own.key.shape, own.key.stretch, MeshUse::Solid};
    const Result<std::shared_ptr<const Geometry>> solid = state.geometries.obtain(key);
    if (solid) return SolidForm{key, *solid};
    return Error(solid.error().code(),
                 std::string("breakable: its pieces would be dynamic bodies, but ") + solid.error().message());
}

void configureBreakable(State& state, Index body, const BodyDef& def, const SolidForm& solid, bool reshaped) {
    Breakables& all = state.breakables;
    if (!def.breakable && !all.has(body)) return;
    Brittle& record = all.obtain(body);
    const Index oldSolid =
        std::exchange(record.solid, def.breakable ? state.geometries.retain(solid.key, solid.geometry) : none);
    const bool otherParts = oldSolid != none && state.geometries.keyOf(oldSolid).shape != def.shape;
    if (oldSolid != none) state.geometries.release(oldSolid);

    const bool isStructure = def.breakable && def.breakable->bonds;
    const bool sameCracks =
        isStructure && record.spec && record.spec->bonds && record.spec->bonds->cracks == def.breakable->bonds->cracks;
    if (reshaped || !sameCracks) record.framework.reset();
    record.analysis.reset();
    record.spec = def.breakable;
    if (otherParts && sameCracks) record.spec->bonds->cracks.clear();  // they name the parts of the old shape
    if (def.breakable) {
        const auto parts = static_cast<float>(solid.geometry->parts.size());
        record.struckMass = state.bodies[body].mass * (isStructure ? 1 / parts : struckShareOf(*solid.geometry));
    } else if (!record.origin) {
        eraseBreakable(state, body);
    }
}

void eraseBreakable(State& state, Index body) {
    Breakables& all = state.breakables;
    if (!all.has(body)) return;
    Brittle& record = all[body];
    if (record.solid != none) state.geometries.release(record.solid);
    if (record.origin) {
        --all.debrisCount;
        const auto family = all.families.begin() + all.placeOfFamily(record.origin);
        if (--family->living == 0) {
            state.geometries.release(family->solid);
            all.families.erase(family);
        }
    }
    record = {};
    all.records.remove(std::exchange(all.recordOf[body], none));
}

// The struck mass m breaks under the energy that it has at the breaking speed v. A dead blow at the speed u from a mass
// M spends u^2 / 2 (1/m + 1/M), so it takes u = v sqrt(1 + m / M).
float breakingSpeed(const State& state, Index body, Index other) {
    if (!state.breakables.has(body)) return infinity;
    const Brittle& record = state.breakables[body];
    if (!record.spec || record.blowsLeft == 0) return infinity;
    return record.spec->speed * sqrt(1 + record.struckMass * maxComponent(state.bodies.inverseMasses[other].linear));
}

}  // namespace hazumi
