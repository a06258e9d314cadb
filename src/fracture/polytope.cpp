#include "fracture/polytope.hpp"

#include <algorithm>
#include <utility>

namespace hazumi::fracture {

Polytope::Polytope(const ConvexHull& hull) : corners(mapped(hull.vertices)), faceCount_(countOf(hull.faces)) {
    edges.reserve(hull.edges.size());
    for (const HullEdge& edge : hull.edges) edges.push_back({edge.tail, edge.head, edge.leftFace, edge.rightFace});
}

bool Polytope::clip(const HalfSpace& kept) {
    if (std::ranges::none_of(corners, [&](const Vec3d& corner) { return kept.heightOf(corner) > 0; })) return false;

    const std::vector<Vec3d> old = std::exchange(corners, {});
    corners.reserve(old.size() + 8);
    std::vector<Index> numbers(old.size() + faceCount_, none);
    const std::span<Index> crossingOfFace = std::span(numbers).subspan(old.size());
    for (Index i = 0; i < old.size(); ++i) {
        if (kept.heightOf(old[i]) > 0) continue;
        numbers[i] = countOf(corners);
        corners.push_back(old[i]);
    }

    const Index cap = faceCount_++, oldEdges = countOf(edges);
    for (Index i = 0; i < oldEdges; ++i) {
        const Edge edge = edges[i];
        Index tail = numbers[edge.tail], head = numbers[edge.head];
        if ((tail == none) != (head == none)) {
            const double from = kept.heightOf(old[edge.tail]), to = kept.heightOf(old[edge.head]);
            const Index crossing = (tail == none ? tail : head) = countOf(corners);
            corners.push_back(old[edge.tail] + (old[edge.head] - old[edge.tail]) * (from / (from - to)));
            for (const Index face : {edge.left, edge.right}) {
                const Index first = crossingOfFace[face];
                crossingOfFace[face] = first == none ? crossing : none;
                if (first != none) edges.push_back({first, crossing, face, cap});
            }
        }
        edges[i] = {tail, head, edge.left, edge.right};
    }
    std::erase_if(edges, [](const Edge& edge) { return edge.tail == none; });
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
