// Editing a height field. Its geometry is built anew, as snapshots share the old one, but the contacts on it are kept
// where it has not changed. So a crater wakes only what lies in it.

#include <algorithm>

#include "api/naming.hpp"
#include "hazumi/world.hpp"
#include "math/float_mode.hpp"
#include "pipeline/simulation.hpp"
#include "world/body_setup.hpp"
#include "world/contacts.hpp"
#include "world/waking.hpp"

namespace hazumi {
namespace {

std::optional<Terrain> asTerrain(const Shape& shape) {
    if (const auto* land = std::get_if<Terrain>(&shape.kind())) return *land;
    const auto* field = std::get_if<HeightField>(&shape.kind());
    if (field == nullptr) return std::nullopt;
    return Terrain{field->columns, field->rows, field->heights, field->spacing, {}, {}, {}, field->offset};
}

std::size_t cellsOf(const Terrain& land) { return std::size_t{land.columns - 1} * (land.rows - 1); }

Checks checkEdit(const Terrain& land, const TerrainEdit& edit) {
    Checks checks;
    checks.within("column", edit.column, 0, land.columns - 1).within("row", edit.row, 0, land.rows - 1);
    if (checks.failed() || checks.within("columns", edit.columns, 1, land.columns - edit.column).failed())
        return checks;
    checks.require(edit.heights.size() % edit.columns == 0, "heights", "expected whole rows of `columns` numbers")
        .require(edit.heights.size() / edit.columns <= land.rows - edit.row, "heights", "they reach past the last row")
        .material(edit.material);
    const auto last = static_cast<double>(cellsOf(land) - 1);
    for (const Index cell : edit.holes) checks.within("holes", cell, 0, last);
    for (const Index cell : edit.filled) checks.within("filled", cell, 0, last);
    for (const Index cell : edit.painted) checks.within("painted", cell, 0, last);
    return checks;
}

void applyEdit(Terrain& land, const TerrainEdit& edit, const Material& ofBody) {
    for (std::size_t i = 0; i < edit.heights.size(); ++i)
        land.heights[(edit.row + i / edit.columns) * land.columns + edit.column + i % edit.columns] = edit.heights[i];

    std::vector<bool> open(cellsOf(land));
    for (const Index cell : land.holes) open[cell] = true;
    for (const Index cell : edit.holes) open[cell] = true;
    for (const Index cell : edit.filled) open[cell] = false;
    land.holes.clear();
    for (Index cell = 0; cell < open.size(); ++cell)
        if (open[cell]) land.holes.push_back(cell);

    if (edit.painted.empty()) return;
    if (land.materials.empty()) land.materials.push_back(ofBody);
    const auto index = static_cast<Index>(std::ranges::find(land.materials, edit.material) - land.materials.begin());
    if (index == land.materials.size()) land.materials.push_back(edit.material);
    land.cellMaterials.resize(cellsOf(land));
    for (const Index cell : edit.painted) land.cellMaterials[cell] = index;
}

/// What an edit may have changed, before the body's scale. It has all of the body's height.
Aabb reachOf(const Terrain& land, const TerrainEdit& edit) {
    Aabb reach;
    const auto add = [&](std::size_t column, std::size_t row) {
        const Vec3 sample{static_cast<float>(column) - static_cast<float>(land.columns - 1) / 2, 0,
                          static_cast<float>(row) - static_cast<float>(land.rows - 1) / 2};
        reach = merged(reach, land.offset + sample * land.spacing);
    };
    if (!edit.heights.empty()) {
        add(edit.column, edit.row);
        add(edit.column + edit.columns - 1, edit.row + edit.heights.size() / edit.columns - 1);
    }
    for (const auto* cells : {&edit.holes, &edit.filled, &edit.painted})
        for (const Index cell : *cells) add(cell % (land.columns - 1), cell / (land.columns - 1));
    return padded(reach, 2 * land.spacing);  // the cells around a sample, and the edges that their neighbours share
}

bool liesOver(const State& state, Index body, Index land, const Aabb& reach) {
    const Pose pose = state.bodies.originPose(land);
    const Vec3 center = unrotate(pose.rotation, toFloat(state.bodies[body].center - pose.position));
    const Vec3 scale = state.bodies.specs[land].scale, a = scaled(reach.low, scale), b = scaled(reach.high, scale);
    const Vec3 gap = max(min(a, b) - center, center - max(a, b));
    return max(gap.x, gap.z) <= state.bodies.forms[body].outerRadius + state.bodies.forms[body].margin;
}

// Holes shift the triangles, but each keeps its face. Returns false if one of the pair's is gone.
bool renumberContacts(State& state, Index pair, Index land, const TriangleMesh& from, const TriangleMesh& to) {
    bool kept = true;
    state.pairs.forEachContact(pair, [&](Index index) {
        ContactRecord& contact = state.pairs.contacts[index];
        Leaf& leaf = state.pairs.bodyA(contact) == land ? contact.leafA : contact.leafB;
        const Index face = from.triangles[leaf.triangle].face;
        const auto found = std::ranges::lower_bound(to.triangles, face, {}, &MeshTriangle::face);
        kept = kept && found != to.triangles.end() && found->face == face;
        if (kept) leaf.triangle = static_cast<Index>(found - to.triangles.begin());
    });
    return kept;
}

}  // namespace

Result<> World::editTerrain(BodyId body, const TerrainEdit& edit) {
    const StrictFloats strict;
    Result<BodyDef> def = describe(body);
    if (!def) return def.error();
    std::optional<Terrain> land = asTerrain(def->shape);
    if (!land)
        return named({ErrorCode::InvalidValue, "body: expected its shape to be a height field or a terrain"}, *sim_,
                     body);
    if (const Checks checks = checkEdit(*land, edit); checks.failed()) return named(checks, *sim_, body);
    applyEdit(*land, edit, def->material);
    const Aabb reach = reachOf(*land, edit);
    def->shape = std::move(*land);
    // Contacts are measured from its centre of mass, which would otherwise move with its highest and lowest points.
    const Vec3 center = sim_->bodies.forms[body.index].localCenter;
    if (!def->centerOfMass)
        def->centerOfMass = {center.x / def->scale.x, center.y / def->scale.y, center.z / def->scale.z};
    const Result<CheckedBody> checked = checkBody(*sim_, *def);
    if (!checked) return named(checked.error(), *sim_, body);

    State& state = *sim_;
    const TriangleMesh &from = *state.geometryOf(body.index).pieces[0].mesh, &to = *checked->geometry->pieces[0].mesh;
    state.pairs.forEachOf(state.bodies, body.index, [&](Index pair) {
        const Index other = state.pairs[pair].other(body.index);
        state.pairs[pair].cache = {};
        if (const Index watch = state.pairs[pair].watchIndex; watch != none) state.pairs.watches[watch].slack = -1;
        if (renumberContacts(state, pair, body.index, from, to) && !liesOver(state, other, body.index, reach)) return;
        disturb(state, other);
        replaceContacts(state, pair, {});
    });
    exchangeGeometry(state, body.index, *checked);
    return {};
}

}  // namespace hazumi
