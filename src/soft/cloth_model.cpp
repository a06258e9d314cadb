// From a cloth's triangles to its edges, hinges and masses.
#include <algorithm>
#include <bit>

#include "base/checks.hpp"
#include "hazumi/limits.hpp"
#include "soft/elasticity.hpp"

namespace hazumi::soft {
namespace {

/// A side of a triangle is 3 x the triangle + the corner at which it starts.
struct ClothEdge {
    Index side, otherSide;  // the same twice at a border
};

Index sideEnd(const SoftModel& model, Index side, Index corner) { return model.facets[side / 3][(side + corner) % 3]; }

Result<> weighCloth(SoftModel& model) {
    const std::vector<Index>& corners = model.def.triangles;
    model.masses.resize(model.nodeCount());
    double total = 0;
    for (std::size_t i = 0; i < corners.size(); i += 3) {
        const Facet facet{corners[i], corners[i + 1], corners[i + 2]};
        const Vec3 u = model.rest[facet[1]] - model.rest[facet[0]], v = model.rest[facet[2]] - model.rest[facet[0]];
        const float area = length(cross(u, v)) / 2;
        if (!(area > 1e-5f * max(lengthSquared(u), lengthSquared(v))) || area < square(limits::minSize))
            return Error(ErrorCode::InvalidValue, "triangles: number " + std::to_string(i / 3) + " has no area");
        model.facets.push_back(facet);
        for (const Index node : facet) model.masses[node] += area / 3;
        model.volume += dot(model.rest[facet[0]] - model.rest[0], cross(u, v)) / 6;
        total += area;
    }
    for (Index node = 0; node < model.nodeCount(); ++node) {
        if (model.masses[node] == 0)
            return Error(ErrorCode::InvalidValue, "points: number " + spell(node) + " belongs to no triangle");
        model.masses[node] = static_cast<float>(model.masses[node] * (model.def.mass / total));
    }
    return {};
}

// Sides that join the same nodes are paired off in turn, so a fin of three triangles has two edges.
std::vector<ClothEdge> findEdges(const SoftModel& model) {
    std::vector<Index> lows, highs;
    for (Index side = 0; side < 3 * model.facets.size(); ++side) {
        lows.push_back(std::min(sideEnd(model, side, 0), sideEnd(model, side, 1)));
        highs.push_back(std::max(sideEnd(model, side, 0), sideEnd(model, side, 1)));
    }
    const Buckets sidesByLow(lows, model.nodeCount());
    std::vector<ClothEdge> edges;
    std::vector<Index> open(model.nodeCount(), none);  // by high node: an edge to it that has one side so far
    for (const Index side : sidesByLow.items) {
        Index& edge = open[highs[side]];
        if (edge != none && lows[edges[edge].side] == lows[side]) {
            edges[std::exchange(edge, none)].otherSide = side;
        } else {
            edge = static_cast<Index>(edges.size());
            edges.push_back({side, side});
        }
    }
    return edges;
}

/// A weave's threads run along the two shorter sides of each triangle. Returns the other side.
Index biasOf(const SoftModel& model, Index face) {
    const auto squared = [&](Index side) {
        return lengthSquared(model.rest[sideEnd(model, side, 1)] - model.rest[sideEnd(model, side, 0)]);
    };
    return std::ranges::max({3 * face, 3 * face + 1, 3 * face + 2}, {}, squared);
}

bool isThread(const SoftModel& model, const ClothEdge& edge) {
    return biasOf(model, edge.side / 3) != edge.side || biasOf(model, edge.otherSide / 3) != edge.otherSide;
}

void measureEdges(SoftModel& model, const std::vector<ClothEdge>& edges) {
    model.girths.resize(model.nodeCount());
    double total = 0;
    for (const ClothEdge& edge : edges) {
        const Index a = sideEnd(model, edge.side, 0), b = sideEnd(model, edge.side, 1);
        const float span = length(model.rest[b] - model.rest[a]);
        // Two edges of length e that cross have ends 0.71 e apart, so balls of this size keep them from it.
        for (const Index node : {a, b}) model.girths[node] = max(model.girths[node], 0.38f * span);
        total += span;
    }
    model.spacing = static_cast<float>(total / static_cast<double>(edges.size()));
}

// Edges of one colour share no node. Those that find no colour free get a batch each.
void batchEdges(SoftModel& model, const std::vector<ClothEdge>& edges) {
    constexpr Index colors = 32;
    std::vector<Index> used(model.nodeCount()), colorOfEdge;
    for (const ClothEdge& edge : edges) {
        Index &atA = used[sideEnd(model, edge.side, 0)], &atB = used[sideEnd(model, edge.side, 1)];
        const auto color = static_cast<Index>(std::countr_one(atA | atB));
        if (color < colors) atA |= 1U << color;
        if (color < colors) atB |= 1U << color;
        colorOfEdge.push_back(color);
    }
    const Buckets byColor(colorOfEdge, colors + 1);
    for (Index color = 0; color <= colors; ++color) {
        Index count = 0;
        for (const Index index : byColor.of(color)) {
            const auto [side, otherSide] = edges[index];
            const Index a = sideEnd(model, side, 0), b = sideEnd(model, side, 1);
            const float span = length(model.rest[b] - model.rest[a]);
            addEdge(model.edges, count, a, b, span, model.nodeCount());
            model.edgeFaces.resize(2 * softLanes * model.edges.size());
            const std::size_t lane = (model.edges.size() - 1) * softLanes + count % softLanes;
            model.edgeFaces[2 * lane] = side / 3;
            model.edgeFaces[2 * lane + 1] = otherSide / 3;
            if (color < colors) ++count;
            if (color == colors) model.colorEnds.push_back(static_cast<Index>(model.edges.size()));
        }
        if (count > 0) model.colorEnds.push_back(static_cast<Index>(model.edges.size()));
    }
}

// `stiffnesses` gathers, for each node, a bound in N/m on the stiffness of the elements around it.
void addMembranes(SoftModel& model, std::vector<float>& stiffnesses) {
    const Lame lame = lameOf(model);
    for (Index face = 0; face < model.facets.size(); ++face) {
        const auto [a, b, c] = model.facets[face];
        const Vec3 u = model.rest[b] - model.rest[a], v = model.rest[c] - model.rest[a];
        const float base = length(u), along = dot(u, v) / base, height = length(cross(u, v)) / base;
        ElementBatch& batch = addElement(model.membranes, face, {a, b, c, a}, model.nodeCount());
        const Index lane = face % softLanes;
        batch.values[0][lane] = 1 / base;
        batch.values[1][lane] = -along / (base * height);
        batch.values[2][lane] = 1 / height;
        batch.values[elementSize][lane] = base * height / 2;
        batch.faces[0][lane] = batch.faces[1][lane] = face;
        const float sides = lengthSquared(u) + lengthSquared(v) + lengthSquared(v - u);
        for (const Index node : {a, b, c})
            stiffnesses[node] += (lame.lambda + 2 * lame.mu) * sides / (2 * base * height);
    }
}

void addWeave(SoftModel& model, std::vector<float>& stiffnesses) {
    for (Index face = 0; face < model.facets.size(); ++face) {
        const Index bias = biasOf(model, face), lane = face % softLanes;
        const Index a = sideEnd(model, bias, 2), b = sideEnd(model, bias, 0), c = sideEnd(model, bias, 1);
        const Vec3 u = model.rest[b] - model.rest[a], v = model.rest[c] - model.rest[a];
        const float perU = 1 / length(u), perV = 1 / length(v), area = length(cross(u, v)) / 2;
        const float perSine = 1 / (2 * area * perU * perV);
        ElementBatch& batch = addElement(model.membranes, face, {a, b, c, a}, model.nodeCount());
        batch.values[0][lane] = perU;
        batch.values[1][lane] = perV;
        batch.values[2][lane] = dot(u, v) * perU * perV;
        batch.values[3][lane] = perSine;
        batch.values[elementSize][lane] = area;
        batch.faces[0][lane] = batch.faces[1][lane] = face;
        const float modulus = model.def.stiffness.value_or(0) + model.def.shear.value_or(0) * square(perSine);
        for (const Index node : {a, b, c}) stiffnesses[node] += 3 * modulus * area * (square(perU) + square(perV));
    }
}

void addHinges(SoftModel& model, const std::vector<ClothEdge>& edges, std::vector<float>& stiffnesses) {
    Index count = 0;
    for (const auto& [side, otherSide] : edges) {
        if (side == otherSide) continue;
        const std::array nodes{sideEnd(model, side, 0), sideEnd(model, side, 1), sideEnd(model, side, 2),
                               sideEnd(model, otherSide, 2)};
        const auto toNode = [&](std::size_t corner) { return model.rest[nodes[corner]] - model.rest[nodes[0]]; };
        const Vec3 edge = toNode(1), left = cross(edge, toNode(2)), right = cross(toNode(3), edge);
        const Index lane = count % softLanes;
        ElementBatch& batch = addElement(model.hinges, count++, nodes, model.nodeCount());
        const float slenderness = 2 * lengthSquared(edge) / (length(left) + length(right));
        batch.values[0][lane] = dot(normalized(left), normalized(right));
        batch.values[1][lane] = dot(cross(normalized(left), normalized(right)), normalized(edge));
        batch.values[2][lane] = lengthSquared(left);
        batch.values[3][lane] = lengthSquared(right);
        batch.values[elementSize][lane] = slenderness;
        batch.faces[0][lane] = side / 3;
        batch.faces[1][lane] = otherSide / 3;

        const float byLeft = length(edge) / length(left), byRight = length(edge) / length(right);  // rad/m
        const float byEnd = (byLeft * dot(toNode(2), edge) + byRight * dot(toNode(3), edge)) / lengthSquared(edge);
        const float gradient = square(byLeft) + square(byRight) + square(byEnd) + square(byLeft + byRight - byEnd);
        for (const Index node : nodes) stiffnesses[node] += model.def.bending * slenderness * gradient;
    }
}

}  // namespace

Result<> buildCloth(SoftModel& model) {
    const SoftBodyDef& def = model.def;
    model.rest = def.points;
    if (const Result<> weighed = weighCloth(model); !weighed) return weighed;
    const std::vector<ClothEdge> edges = findEdges(model);
    const auto isSeam = [&](const ClothEdge& edge) {
        return sideEnd(model, edge.side, 0) == sideEnd(model, edge.otherSide, 1);
    };
    if (def.pressure > 0 &&
        (!std::ranges::all_of(edges, isSeam) || abs(model.volume) < 1e-6f * model.size * square(model.size)))
        return Error(ErrorCode::InvalidValue,
                     "triangles: to hold a gas they must be wound alike, share their points and leave no hole");
    measureEdges(model, edges);
    std::vector<ClothEdge> threads = edges;
    if (def.shear) std::erase_if(threads, [&](const ClothEdge& edge) { return !isThread(model, edge); });
    batchEdges(model, threads);
    model.radius = def.radius.value_or(min(0.005f, model.spacing / 4));

    std::vector<float> stiffnesses(model.nodeCount());
    if (def.shear) addWeave(model, stiffnesses);
    if (def.stiffness && !def.shear) addMembranes(model, stiffnesses);
    if (def.bending > 0) addHinges(model, edges, stiffnesses);
    for (Index node = 0; node < model.nodeCount(); ++node) {
        const float ofGas = 4 * def.pressure * model.girths[node];  // the skin's tension p R / 2 is not counted
        model.frequency = max(model.frequency, sqrt((stiffnesses[node] + ofGas) / model.masses[node]));
    }
    return {};
}

}  // namespace hazumi::soft
