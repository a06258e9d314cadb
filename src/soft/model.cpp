#include "soft/model.hpp"

#include <algorithm>

#include "base/checks.hpp"
#include "base/sort.hpp"
#include "hazumi/limits.hpp"

namespace hazumi::soft {
namespace {

constexpr Index nodesPerCluster = 8;

void checkMesh(const SoftBodyDef& def, Checks& checks) {
    const bool rope = def.type == SoftType::Rope;
    const auto last = static_cast<double>(def.points.size()) - 1;
    checks
        .require(def.points.size() <= limits::softPoints, "points",
                 "a soft body has at most " + spell(limits::softPoints), ErrorCode::LimitExceeded)
        .require(def.triangles.size() / 3 <= limits::softFaces, "triangles",
                 "a soft body has at most " + spell(limits::softFaces), ErrorCode::LimitExceeded)
        .require(def.points.size() >= 2, "points", "expected at least 2")
        .require(!rope || def.triangles.empty(), "triangles", "a rope has none")
        .require(rope || (!def.triangles.empty() && def.triangles.size() % 3 == 0), "triangles",
                 "expected three points for each, and at least one triangle");
    if (checks.failed()) return;
    for (const Vec3& point : def.points) checks.magnitude("points", point, limits::maxSize);
    for (const Index point : def.triangles) checks.within("triangles", point, 0, last);
    for (const Index point : def.pinned) checks.within("pinned", point, 0, last);
    for (const SoftTie& tie : def.ties) checks.within("ties.point", tie.point, 0, last);
}

void checkMaterial(const SoftBodyDef& def, Checks& checks) {
    constexpr double stiffest = 1e15;
    const bool solid = def.type == SoftType::Solid;
    checks.within("mass", def.mass, limits::minMass, limits::maxMass)
        .within("radius", def.radius.value_or(1), limits::minSize, limits::maxSize)
        .within("stiffness", def.stiffness.value_or(1), 1e-6, stiffest)
        .within("poissonRatio", def.poissonRatio, 0, 0.49f)
        .within("bending", def.bending, 0, stiffest)
        .within("twisting", def.twisting, 0, stiffest)
        .within("shear", def.shear.value_or(0), 0, stiffest)
        .within("pressure", def.pressure, 0, stiffest)
        .within("strength", def.strength, 0, infinity)
        .within("yieldStrain", def.yieldStrain, 0, infinity)
        .within("damping", def.damping, 0, 100)
        .magnitude("wind", def.wind.value_or(Vec3{}), limits::speed)
        .within("resolution", def.resolution, 1, limits::softResolution)
        .material(def.material)
        .require(def.pressure == 0 || def.type == SoftType::Cloth, "pressure", "only a cloth holds a gas")
        .require(def.twisting == 0 || def.type == SoftType::Rope, "twisting", "only a rod resists twisting")
        .require(def.twisting <= 10 * def.bending, "twisting", "expected at most ten times the rod's bending")
        .require(!def.shear || def.type == SoftType::Cloth, "shear", "only a cloth is woven")
        .require(!solid || def.bending == 0, "bending", "a solid's follows from its stiffness")
        .require(!solid || def.strength == infinity, "strength", "a solid does not tear")
        .require(solid || def.yieldStrain == infinity, "yieldStrain", "only a solid keeps a dent");
}

Result<> buildRope(SoftModel& model) {
    model.rest = model.def.points;
    double total = 0;
    for (Index link = 0; link + 1 < model.nodeCount(); ++link) {
        const double span = length(toDouble(model.rest[link + 1]) - toDouble(model.rest[link]));
        if (span < limits::minSize)
            return Error(ErrorCode::InvalidValue,
                         "points: " + spell(link) + " and " + spell(link + 1) + " are in the same place");
        model.linkLengths.push_back(span);
        model.facets.push_back({link, link + 1, link + 1});
        total += span;
    }
    model.masses.resize(model.nodeCount());
    for (Index link = 0; link + 1 < model.nodeCount(); ++link)
        for (const Index node : {link, link + 1})
            model.masses[node] += static_cast<float>(model.def.mass * model.linkLengths[link] / (2 * total));
    model.size = static_cast<float>(total);
    model.spacing = model.size / static_cast<float>(model.facets.size());
    model.radius = model.def.radius.value_or(min(0.01f, model.size / 100));
    return {};
}

// Halves the nodes across the longest side of their box. A rope is halved along its length.
void addCluster(SoftModel& model, const Buckets& facetsByStart, Index first, Index end) {
    const std::span<Index> nodes = std::span(model.surfaceNodes).subspan(first, end - first);
    const std::size_t self = model.clusters.size();
    model.clusters.push_back({first, end, static_cast<Index>(model.clusterFacets.size()), 0, 0});
    if (nodes.size() <= nodesPerCluster) {
        for (const Index node : nodes)
            for (const Index facet : facetsByStart.of(node)) model.clusterFacets.push_back(facet);
    } else {
        Aabb box;
        for (const Index node : nodes) box = merged(box, model.rest[node]);
        const Vec3 half = box.halfSize();
        const int axis = half.x == maxComponent(half) ? 0 : (half.y == maxComponent(half) ? 1 : 2);
        if (!model.isRope())
            shellSort(nodes, [&](Index a, Index b) {
                const float low = component(model.rest[a], axis), high = component(model.rest[b], axis);
                return low != high ? low < high : a < b;
            });
        const Index leaves = (end - first + nodesPerCluster - 1) / nodesPerCluster;
        const Index middle = first + leaves / 2 * nodesPerCluster;
        addCluster(model, facetsByStart, first, middle);
        addCluster(model, facetsByStart, middle, end);
    }
    model.clusters[self].endFacet = static_cast<Index>(model.clusterFacets.size());
    model.clusters[self].next = static_cast<Index>(model.clusters.size());
}

void buildClusters(SoftModel& model) {
    std::vector<Index> starts, onSurface(model.nodeCount());
    for (const Facet& facet : model.facets) {
        starts.push_back(facet[0]);
        for (const Index node : facet) onSurface[node] = 1;
    }
    for (Index node = 0; node < model.nodeCount(); ++node)
        if (onSurface[node] != 0) model.surfaceNodes.push_back(node);
    addCluster(model, Buckets(starts, model.nodeCount()), 0, static_cast<Index>(model.surfaceNodes.size()));
}

}  // namespace

#if defined(__wasm__)
[[gnu::weak]]
#endif
bool isLinked() {
    return true;
}

Buckets::Buckets(std::span<const Index> keyOfItem, Index keys) : starts(keys + 2), items(keyOfItem.size()) {
    for (const Index key : keyOfItem) ++starts[key + 2];
    for (Index key = 2; key < keys + 2; ++key) starts[key] += starts[key - 1];
    for (Index item = 0; item < keyOfItem.size(); ++item) items[starts[keyOfItem[item] + 1]++] = item;
}

ElementBatch& addElement(std::vector<ElementBatch>& batches, Index count, const std::array<Index, 4>& nodes,
                         Index spare) {
    if (count % softLanes == 0)
        for (auto& lanes : batches.emplace_back().nodes) std::ranges::fill(lanes, spare);
    for (std::size_t corner = 0; corner < 4; ++corner) batches.back().nodes[corner][count % softLanes] = nodes[corner];
    return batches.back();
}

void addEdge(std::vector<EdgeBatch>& batches, Index count, Index a, Index b, float length, Index spare) {
    const Index lane = count % softLanes;
    if (lane == 0) batches.push_back({{spare, spare, spare, spare}, {spare, spare, spare, spare}, {1, 1, 1, 1}});
    batches.back().a[lane] = a;
    batches.back().b[lane] = b;
    batches.back().length[lane] = length;
}

Result<std::shared_ptr<const SoftModel>> buildSoftModel(const SoftBodyDef& def) {
    if (!isLinked())
        return Error(ErrorCode::InvalidValue,
                     "soft bodies: before making the world, await loadSoftEngine() of hazumi/soft");
    Checks checks;
    checks.require(def.type <= SoftType::Solid, "type", "expected a rope, a cloth or a solid")
        .position("position", def.position)
        .magnitude("velocity", def.velocity, limits::speed);
    checkMesh(def, checks);
    checkMaterial(def, checks);
    if (checks.failed()) return checks.error();

    const auto model = std::make_shared<SoftModel>();
    model->def = def;
    Aabb box;
    for (const Vec3& point : def.points) box = merged(box, point);
    model->size = 2 * maxComponent(box.halfSize());
    const Result<> built = (model->isRope() ? buildRope : (model->isCloth() ? buildCloth : buildSolid))(*model);
    if (!built) return built.error();
    for (const auto& [a, b, c] : model->facets)
        model->area += length(cross(model->rest[b] - model->rest[a], model->rest[c] - model->rest[a])) / 2;
    buildClusters(*model);
    return std::shared_ptr<const SoftModel>(model);
}

}  // namespace hazumi::soft
