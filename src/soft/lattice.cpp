// Fills a closed surface with tetrahedra. Its box is cut into cells, those whose middles lie inside are kept, and each
// is cut into five. The outer nodes are then drawn onto the surface, and the surface's own points ride on the result.
#include <algorithm>

#include "hazumi/limits.hpp"
#include "shapes/box_tree.hpp"
#include "soft/elasticity.hpp"
#include "soft/nearest.hpp"

namespace hazumi::soft {
namespace {

using Tetrahedron = std::array<Index, 4>;

// A corner's bits are its x, y and z. Every second cell is mirrored in x, so that neighbours' diagonals agree.
constexpr std::array<Tetrahedron, 5> cellCuts{{{0, 1, 2, 4}, {3, 2, 1, 7}, {5, 4, 7, 1}, {6, 7, 4, 2}, {1, 2, 4, 7}}};

Mat3 edgesOf(const std::vector<Vec3>& nodes, const Tetrahedron& t) {
    return {nodes[t[1]] - nodes[t[0]], nodes[t[2]] - nodes[t[0]], nodes[t[3]] - nodes[t[0]]};
}

float volumeOf(const Mat3& edges) { return dot(edges.x, cross(edges.y, edges.z)) / 6; }

/// Its columns are the gradients of the shares of the second, third and fourth node.
Mat3 gradientsOf(const Mat3& edges) {
    const float scale = 1 / (6 * volumeOf(edges));
    return {cross(edges.y, edges.z) * scale, cross(edges.z, edges.x) * scale, cross(edges.x, edges.y) * scale};
}

class Lattice {
public:
    explicit Lattice(SoftModel& model) : model_(model), def_(model.def) {
        std::vector<Aabb> boxes(def_.triangles.size() / 3);
        for (Index i = 0; i < def_.triangles.size(); ++i) boxes[i / 3] = merged(boxes[i / 3], corner(i / 3, i % 3));
        surface_ = BoxTree(boxes);
    }

    /// The areas of a closed surface cancel, whether or not its triangles share their points.
    [[nodiscard]] bool isClosed() const {
        Vec3d sum;
        double total = 0;
        for (Index face = 0; face < def_.triangles.size() / 3; ++face) {
            const Vec3d area = toDouble(cross(corner(face, 1) - corner(face, 0), corner(face, 2) - corner(face, 0)));
            sum += area;
            total += length(area);
        }
        return length(sum) < 1e-4 * total && minComponent(surface_.bounds().halfSize()) > limits::minSize;
    }

    /// Returns whether any cell lies inside.
    bool fill();
    void findFacets();
    void drawOntoSurface();
    void addElements();
    void seatRiders();
    void findCore();

private:
    [[nodiscard]] const Vec3& corner(Index face, Index k) const { return def_.points[def_.triangles[3 * face + k]]; }
    [[nodiscard]] bool holds(const Vec3& point) const;
    [[nodiscard]] Vec3 nearestOnSurface(const Vec3& point) const;
    [[nodiscard]] Buckets cornersByNode() const {
        std::vector<Index> nodes;
        for (const Tetrahedron& t : tetrahedra_)
            for (const Index node : t) nodes.push_back(node);
        return {nodes, model_.nodeCount()};
    }

    SoftModel& model_;
    const SoftBodyDef& def_;
    BoxTree surface_;
    std::vector<Tetrahedron> tetrahedra_;
    Vec3 cell_;  // m
};

// Counts the triangles above the point, each by the way that it faces.
bool Lattice::holds(const Vec3& point) const {
    int winding = 0;
    surface_.forEachOverlap({point, {point.x, surface_.bounds().high.y, point.z}}, [&](Index face) {
        winding += windingAbove(corner(face, 0) - point, corner(face, 1) - point, corner(face, 2) - point);
    });
    return winding != 0;
}

Vec3 Lattice::nearestOnSurface(const Vec3& point) const {
    Vec3 nearest;
    surface_.forEachNear(point, infinity, [&](Index face, float range) {
        const Mat3 around{corner(face, 0) - point, corner(face, 1) - point, corner(face, 2) - point};
        const Vec3 offset = around * nearestMix(around.x, around.y, around.z);
        if (length(offset) < range) nearest = offset;
        return min(length(offset), range);
    });
    return point + nearest;
}

bool Lattice::fill() {
    const Aabb& box = surface_.bounds();
    const Vec3 extent = box.high - box.low;
    const auto cellsAlong = [&](float side) {
        return static_cast<Index>(max(side / model_.size * static_cast<float>(def_.resolution) + 0.5f, 1.0f));
    };
    const Index nx = cellsAlong(extent.x), ny = cellsAlong(extent.y), nz = cellsAlong(extent.z);
    const auto toVector = [](Index x, Index y, Index z) { return toFloat(Vec3d{1.0 * x, 1.0 * y, 1.0 * z}); };
    const Vec3 counts = toVector(nx, ny, nz);
    cell_ = {extent.x / counts.x, extent.y / counts.y, extent.z / counts.z};
    constexpr Vec3 middle{0.50137f, 0.5f, 0.49759f};  // a little off, so that it lies under no edge of a regular mesh

    std::vector<Index> nodeAt((nx + 1) * (ny + 1) * (nz + 1), none);
    for (Index cell = 0; cell < nx * ny * nz; ++cell) {
        const Index x = cell % nx, y = cell / nx % ny, z = cell / (nx * ny), mirror = (x + y + z) % 2;
        if (!holds(box.low + scaled(toVector(x, y, z) + middle, cell_))) continue;
        for (Tetrahedron t : cellCuts) {
            for (Index& bits : t) {
                const Index i = x + ((bits & 1) ^ mirror), j = y + (bits >> 1 & 1), k = z + (bits >> 2);
                Index& node = nodeAt[i + (nx + 1) * (j + (ny + 1) * k)];
                if (node == none) {
                    node = model_.nodeCount();
                    model_.rest.push_back(box.low + scaled(toVector(i, j, k), cell_));
                }
                bits = node;
            }
            if (volumeOf(edgesOf(model_.rest, t)) < 0) std::swap(t[2], t[3]);
            tetrahedra_.push_back(t);
        }
    }
    return !tetrahedra_.empty();
}

// The faces that only one tetrahedron has.
void Lattice::findFacets() {
    const Buckets around = cornersByNode();
    for (const Tetrahedron& t : tetrahedra_) {
        for (const Facet& face :
             {Facet{t[0], t[2], t[1]}, {t[1], t[3], t[0]}, {t[3], t[2], t[0]}, {t[2], t[3], t[1]}}) {
            const auto hasFace = [&](Index item) {
                const Tetrahedron& other = tetrahedra_[item / 4];
                return std::ranges::count(other, face[1]) + std::ranges::count(other, face[2]) == 2;
            };
            if (std::ranges::count_if(around.of(face[0]), hasFace) == 1) model_.facets.push_back(face);
        }
    }
}

// A little at a time, and only while no tetrahedron gets flat: the thinnest sets the substep of all.
void Lattice::drawOntoSurface() {
    constexpr int rounds = 8;
    const Buckets around = cornersByNode();
    std::vector<Vec3>& nodes = model_.rest;
    std::vector<Vec3> strides(nodes.size());
    for (const Facet& facet : model_.facets)
        for (const Index node : facet) strides[node] = (nearestOnSurface(nodes[node]) - nodes[node]) / rounds;
    const float steepest = square(3.5f / minComponent(cell_));  // a corner of a cell has 1.7 over the cell's side
    const auto isFlat = [&](Index item) {
        const Mat3 edges = edgesOf(nodes, tetrahedra_[item / 4]);
        if (volumeOf(edges) <= 0) return true;
        const auto [x, y, z] = gradientsOf(edges);
        return max(maxComponent(Vec3{dot(x, x), dot(y, y), dot(z, z)}), lengthSquared(x + y + z)) > steepest;
    };
    for (Index turn = 0; turn < rounds * model_.nodeCount(); ++turn) {
        const Index node = turn % model_.nodeCount();
        if (length(strides[node]) < 1e-5f * model_.size) continue;
        const Vec3 before = std::exchange(nodes[node], nodes[node] + strides[node]);
        if (std::ranges::any_of(around.of(node), isFlat)) nodes[node] = before;
    }
}

void Lattice::addElements() {
    for (const Tetrahedron& t : tetrahedra_) model_.volume += volumeOf(edgesOf(model_.rest, t));
    const Lame lame = lameOf(model_);
    std::vector<float> stiffnesses(model_.nodeCount());  // N/m
    model_.masses.resize(model_.nodeCount());
    for (Index index = 0; index < tetrahedra_.size(); ++index) {
        const Mat3 edges = edgesOf(model_.rest, tetrahedra_[index]), gradients = gradientsOf(edges);
        const Mat3 inverse = transposed(gradients);
        const float volume = volumeOf(edges);
        ElementBatch& batch = addElement(model_.tetrahedra, index, tetrahedra_[index], model_.nodeCount());
        int value = 0;
        for (const Vec3& column : {inverse.x, inverse.y, inverse.z})
            for (const float number : {column.x, column.y, column.z}) batch.values[value++][index % softLanes] = number;
        batch.values[elementSize][index % softLanes] = volume;
        const auto [x, y, z] = gradients;
        const float steepness = dot(x, x) + dot(y, y) + dot(z, z) + lengthSquared(x + y + z);
        for (const Index node : tetrahedra_[index]) {
            model_.masses[node] += def_.mass * volume / (4 * model_.volume);
            stiffnesses[node] += (lame.lambda + 2 * lame.mu) * volume * steepness;
        }
    }
    for (Index node = 0; node < model_.nodeCount(); ++node)
        model_.frequency = max(model_.frequency, sqrt(stiffnesses[node] / model_.masses[node]));
    model_.spacing = minComponent(cell_);
}

// Each point rides on the tetrahedron that it is deepest in, or least far out of.
void Lattice::seatRiders() {
    std::vector<Aabb> boxes(tetrahedra_.size());
    for (Index i = 0; i < 4 * tetrahedra_.size(); ++i)
        boxes[i / 4] = merged(boxes[i / 4], model_.rest[tetrahedra_[i / 4][i % 4]]);
    const BoxTree tree(boxes);
    for (const Vec3& point : def_.points) {
        Rider& rider = model_.riders.emplace_back();
        float best = infinity;  // m
        tree.forEachNear(point, infinity, [&](Index index, float /*range*/) {
            const Tetrahedron& t = tetrahedra_[index];
            const Vec3 shares = transposed(gradientsOf(edgesOf(model_.rest, t))) * (point - model_.rest[t[0]]);
            const float first = 1 - shares.x - shares.y - shares.z;
            const float outside = max(-min(minComponent(shares), first), 0.0f) * length(cell_);
            if (outside < best) rider = {t, {first, shares.x, shares.y, shares.z}};
            return best = min(best, outside);
        });
    }
}

// In the middle tetrahedron of the deepest cell. It is a little off, so that it lies under no edge of a like solid.
void Lattice::findCore() {
    float deepest = -1;  // m
    for (std::size_t index = cellCuts.size() - 1; index < tetrahedra_.size(); index += cellCuts.size()) {
        const Rider core{tetrahedra_[index], {0.271f, 0.233f, 0.257f, 0.239f}};
        Vec3 point;
        for (std::size_t k = 0; k < 4; ++k) point += model_.rest[core.nodes[k]] * core.weights[k];
        const float depth = length(nearestOnSurface(point) - point);
        if (depth > deepest) model_.core = core;
        deepest = max(depth, deepest);
    }
}

}  // namespace

Result<> buildSolid(SoftModel& model) {
    Lattice lattice(model);
    if (!lattice.isClosed())
        return Error(ErrorCode::InvalidValue, "triangles: a solid's must be wound alike, and leave no hole");
    if (!lattice.fill())
        return Error(ErrorCode::InvalidValue, "resolution: the solid is thinner than a cell; raise it");
    lattice.findFacets();
    lattice.drawOntoSurface();
    lattice.addElements();
    lattice.seatRiders();
    lattice.findCore();
    model.radius = model.def.radius.value_or(model.spacing / 40);
    return {};
}

}  // namespace hazumi::soft
