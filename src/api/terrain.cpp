// Editing a height field. Only the triangles near the change are made anew, and the contacts on the others are kept. So
// a crater wakes only what lies in it.

#include <algorithm>

#include "api/naming.hpp"
#include "hazumi/world.hpp"
#include "math/float_mode.hpp"
#include "pipeline/simulation.hpp"
#include "shapes/placed_shapes.hpp"
#include "shapes/soup.hpp"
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

Checks checkEdit(const Terrain& land, const TerrainEdit& edit) {
    Checks checks;
    checks.within("column", edit.column, 0, land.columns - 1).within("row", edit.row, 0, land.rows - 1);
    if (checks.failed() || checks.within("columns", edit.columns, 1, land.columns - edit.column).failed())
        return checks;
    checks.require(edit.heights.size() % edit.columns == 0, "heights", "expected whole rows of `columns` numbers")
        .require(edit.heights.size() / edit.columns <= land.rows - edit.row, "heights", "they reach past the last row")
        .material(edit.material);
    const auto last = static_cast<double>(cellsOf(land).count() - 1);
    for (const Index cell : edit.holes) checks.within("holes", cell, 0, last);
    for (const Index cell : edit.filled) checks.within("filled", cell, 0, last);
    for (const Index cell : edit.painted) checks.within("painted", cell, 0, last);
    return checks;
}

void applyHoles(Terrain& land, const TerrainEdit& edit) {
    std::vector<bool> open(cellsOf(land).count());
    for (const Index cell : land.holes) open[cell] = true;
    for (const Index cell : edit.holes) open[cell] = true;
    for (const Index cell : edit.filled) open[cell] = false;
    land.holes.insert(land.holes.end(), edit.holes.begin(), edit.holes.end());
    std::size_t count = 0;
    for (const Index cell : land.holes) {
        if (open[cell]) land.holes[count++] = cell;
        open[cell] = false;  // so that each is listed once
    }
    land.holes.resize(count);
}

void applyEdit(Terrain& land, const TerrainEdit& edit, const Material& ofBody) {
    for (std::size_t i = 0; i < edit.heights.size(); ++i)
        land.heights[(edit.row + i / edit.columns) * land.columns + edit.column + i % edit.columns] = edit.heights[i];
    applyHoles(land, edit);
    if (edit.painted.empty()) return;
    if (land.materials.empty()) land.materials.push_back(ofBody);
    const auto index = static_cast<Index>(std::ranges::find(land.materials, edit.material) - land.materials.begin());
    if (index == land.materials.size()) land.materials.push_back(edit.material);
    land.cellMaterials.resize(cellsOf(land).count());
    for (const Index cell : edit.painted) land.cellMaterials[cell] = index;
}

/// The rectangle around the cells that an edit changes.
GridRange changedCells(const Terrain& land, const TerrainEdit& edit) {
    GridRange changed;
    if (!edit.heights.empty()) {  // a sample is a corner of the cells before and after it
        const GridRange samples{edit.column, edit.row, edit.column + edit.columns,
                                edit.row + countOf(edit.heights) / edit.columns};
        changed = samples.grown(1, cellsOf(land));
    }
    for (const auto* cells : {&edit.holes, &edit.filled, &edit.painted})
        for (const Index cell : *cells) changed.include(cell % (land.columns - 1), cell / (land.columns - 1));
    return changed;
}

/// Where those lie before the body's scale, with the ring of cells that share edges with them. Only x and z count.
Aabb reachOf(const Terrain& land, const GridRange& cells) {
    const auto sample = [&](Index column, Index row) {
        return land.offset + Vec3{static_cast<float>(column) - static_cast<float>(land.columns - 1) / 2, 0,
                                  static_cast<float>(row) - static_cast<float>(land.rows - 1) / 2} *
                                 land.spacing;
    };
    return padded({sample(cells.column, cells.row), sample(cells.endColumn, cells.endRow)}, land.spacing);
}

bool liesOver(const State& state, Index body, Index land, const Aabb& reach) {
    const Pose pose = state.bodies.originPose(land);
    const Vec3 center = unrotate(pose.rotation, toFloat(state.bodies[body].center - pose.position));
    const Vec3 scale = state.bodies.specs[land].scale, a = scaled(reach.low, scale), b = scaled(reach.high, scale);
    const Vec3 gap = max(min(a, b) - center, center - max(a, b));
    return max(gap.x, gap.z) <= state.bodies.forms[body].outerRadius + state.bodies.forms[body].margin;
}

// A height field leaves out triangles without area, so its later ones have other numbers than in a terrain.
bool keepsTriangles(const State& state, Index pair, Index land, const TriangleMesh& from, const TriangleMesh& to) {
    bool kept = true;
    state.pairs.forEachContact(pair, [&](Index index) {
        const ContactRecord& contact = state.pairs.contacts[index];
        const Index triangle = (state.pairs.bodyA(contact) == land ? contact.leafA : contact.leafB).triangle;
        kept = kept && from.triangles[triangle].face == triangle && !to.triangles[triangle].isHole();
    });
    return kept;
}

// As `checkBody`, for a body whose terrain has changed in `cells`. Where nothing else shares the old triangles they are
// changed in place, and changed back if the body is then refused.
Result<CheckedBody> checkEdited(State& state, Index body, const BodyDef& def, const GridRange& cells) {
    const Index old = state.bodies.forms[body].geometry;
    GeometryKey key = state.geometries.keyOf(old);
    const Shape oldShape = std::exchange(key.shape, def.shape);
    const auto* before = std::get_if<Terrain>(&oldShape.kind());
    if (before == nullptr || state.geometries.find(key) != none) return checkBody(state, def);
    const Result<std::vector<PlacedShape>> places = unfold(key.shape, key.stretch);
    if (!places) return places.error();

    const bool inPlace = state.geometries.isPrivate(old);
    const auto patch = [&](const Terrain& land) {
        return patchGeometry(state.geometries[old], land, (*places)[0].map, cells, inPlace);
    };
    const std::shared_ptr<const Geometry> geometry = patch(*std::get_if<Terrain>(&key.shape.kind()));
    // With no triangle left, `checkBody` builds it from the start, and says why that fails.
    const Index lent = geometry->bounds.low.x < infinity ? state.geometries.retain(key, geometry, false) : none;
    Result<CheckedBody> checked = checkBody(state, def);
    if (lent != none) state.geometries.release(lent);
    if (!checked && inPlace) patch(*before);
    return checked;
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
    const GridRange cells = changedCells(*land, edit);
    const Aabb reach = reachOf(*land, cells);
    def->shape = std::move(*land);
    // Contacts are measured from its centre of mass, which would otherwise move with its highest and lowest points.
    const Vec3 center = sim_->bodies.forms[body.index].localCenter;
    if (!def->centerOfMass)
        def->centerOfMass = {center.x / def->scale.x, center.y / def->scale.y, center.z / def->scale.z};
    const Result<CheckedBody> checked = checkEdited(*sim_, body.index, *def, cells);
    if (!checked) return named(checked.error(), *sim_, body);

    State& state = *sim_;
    const TriangleMesh &from = *state.geometryOf(body.index).pieces[0].mesh, &to = *checked->geometry->pieces[0].mesh;
    state.pairs.forEachOf(state.bodies, body.index, [&](Index pair) {
        const Index other = state.pairs[pair].other(body.index);
        state.pairs[pair].cache = {};
        if (const Index watch = state.pairs[pair].watchIndex; watch != none) state.pairs.watches[watch].slack = -1;
        if (keepsTriangles(state, pair, body.index, from, to) && !liesOver(state, other, body.index, reach)) return;
        disturb(state, other);
        replaceContacts(state, pair, {});
    });
    exchangeGeometry(state, body.index, *checked);
    return {};
}

}  // namespace hazumi
