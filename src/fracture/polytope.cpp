#include "fracture/polytope.hpp"

#include <algorithm>

namespace hazumi::fracture {

Polytope::Polytope(const ConvexHull& hull) : corners(mapped(hull.vertices)), faceCount_(countOf(hull.faces)) {
    edges.reserve(hull.edges.size());
    for (const HullEdge& edge : hull.edges) edges.push_back({edge.tail, edge.head, edge.leftFace, edge.rightFace});
}

bool Polytope::clip(const HalfSpace& kept, Scratch& scratch) {
    if (std::ranges::none_of(corners, [&](const Vec3d& corner) { return kept.heightOf(corner) > 0; })) return false;

    auto& [heights, numbers, crossingOfFace, crossings] = scratch;
    heights.resize(corners.size());
    numbers.resize(corners.size());
    Index keptCorners = 0;
    for (Index i = 0; i < corners.size(); ++i) {
        heights[i] = kept.heightOf(corners[i]);
        numbers[i] = heights[i] > 0 ? none : keptCorners++;
    }

    crossings.clear();
    crossingOfFace.assign(faceCount_, none);
    const Index cap = faceCount_++, oldEdges = countOf(edges);
    Index keptEdges = 0;
    for (Index i = 0; i < oldEdges; ++i) {
        const Edge edge = edges[i];
        Index tail = numbers[edge.tail], head = numbers[edge.head];
        if (tail == none && head == none) continue;
        if (tail == none || head == none) {
            const double share = heights[edge.tail] / (heights[edge.tail] - heights[edge.head]);
            const Index crossing = (tail == none ? tail : head) = keptCorners + countOf(crossings);
            crossings.push_back(corners[edge.tail] + (corners[edge.head] - corners[edge.tail]) * share);
            for (const Index face : {edge.left, edge.right}) {
                const Index first = crossingOfFace[face];
                crossingOfFace[face] = first == none ? crossing : none;
                if (first != none) edges.push_back({first, crossing, face, cap});
            }
        }
        edges[keptEdges++] = {tail, head, edge.left, edge.right};
    }
    edges.erase(edges.begin() + keptEdges, edges.begin() + oldEdges);

    for (Index i = 0; i < corners.size(); ++i)
        if (numbers[i] != none) corners[numbers[i]] = corners[i];
    corners.resize(keptCorners);
    for (const Vec3d& crossing : crossings) corners.push_back(crossing);
    return true;
}

// Each face is a fan from the first of its corners that is met, and each triangle has its apex at corner 0.
std::vector<Polytope::Tetrahedron> Polytope::tetrahedra() const {
    std::vector<Tetrahedron> result;
    result.reserve(edges.size());
    std::vector<Index> hubs(faceCount_, none);
    for (const Edge& edge : edges) {
        for (const Index face : {edge.left, edge.right}) {
            Index& hub = hubs[face];
            if (hub == none) hub = edge.tail;
            if (hub != edge.tail && hub != edge.head)
                result.push_back({corners[0], corners[hub], corners[edge.tail], corners[edge.head]});
        }
    }
    return result;
}

Bulk Polytope::bulk() const {
    Bulk sum;
    for (const Tetrahedron& t : tetrahedra()) sum.add({volumeOf(t), (t[0] + t[1] + t[2] + t[3]) * 0.25});
    return sum;
}

}  // namespace hazumi::fracture
