#include "collision/convex/simplex.hpp"

namespace hazumi {
namespace {

/// A point of a simplex, as a weight for each corner.
struct Barycentric {
    Vec3d point;
    double weights[4] = {};
    double squared = static_cast<double>(infinity);  // of its distance from the origin
};

void tryEdge(const SupportPoint* corners, int i, int j, Barycentric& best) {
    const Vec3d &tail = corners[i].position, edge = corners[j].position - tail;
    const double along = -dot(tail, edge), whole = lengthSquared(edge);
    const double share = along <= 0 ? 0 : (along >= whole ? 1 : along / whole);
    const Vec3d point = tail + edge * share;
    if (lengthSquared(point) >= best.squared) return;
    best = {point, {}, lengthSquared(point)};
    best.weights[i] = 1 - share;
    best.weights[j] = share;
}

void tryTriangle(const SupportPoint* corners, int i, int j, int k, Barycentric& best) {
    const Vec3d &p = corners[i].position, &q = corners[j].position, &r = corners[k].position;
    const Vec3d normal = cross(q - p, r - p);
    // Each corner weighs as much as the triangle between the origin's foot and the opposite edge.
    const double whole = lengthSquared(normal);
    const double areaP = dot(normal, cross(q, r)), areaQ = dot(normal, cross(r, p)), areaR = whole - areaP - areaQ;
    if (areaP > 0 && areaQ > 0 && areaR > 0) {
        const double perArea = 1 / whole;
        const Vec3d point = normal * (dot(normal, p) * perArea);
        if (lengthSquared(point) >= best.squared) return;
        best = {point, {}, lengthSquared(point)};
        best.weights[i] = areaP * perArea;
        best.weights[j] = areaQ * perArea;
        best.weights[k] = areaR * perArea;
        return;
    }
    if (areaP <= 0) tryEdge(corners, j, k, best);
    if (areaQ <= 0) tryEdge(corners, k, i, best);
    if (areaR <= 0) tryEdge(corners, i, j, best);
}

/// The last corner is the newest. It was found beyond the face opposite it, which therefore need not be tried.
void tryTetrahedron(const SupportPoint* corners, Barycentric& best) {
    const Vec3d& apex = corners[3].position;
    const Vec3d p = corners[0].position - apex, q = corners[1].position - apex, r = corners[2].position - apex;
    const double volume = dot(p, cross(q, r));
    const bool flat = square(volume) <= 1e-24 * lengthSquared(p) * lengthSquared(q) * lengthSquared(r);
    const double volumes[3] = {-dot(apex, cross(q, r)), -dot(apex, cross(r, p)), -dot(apex, cross(p, q))};
    bool inside = true;
    for (int i = 0; i < 3; ++i) {
        if (!flat && volumes[i] * volume > 0) continue;
        inside = false;
        tryTriangle(corners, (i + 1) % 3, (i + 2) % 3, 3, best);
    }
    if (inside) best = {{}, {0.25, 0.25, 0.25, 0.25}, 0};
}

}  // namespace

Vec3d Simplex::shrinkTowardOrigin() {
    if (count == 1) return corners[0].position;
    Barycentric best;
    if (count == 2) tryEdge(corners, 0, 1, best);
    if (count == 3) tryTriangle(corners, 0, 1, 2, best);
    if (count == 4) tryTetrahedron(corners, best);
    int kept = 0;
    for (int i = 0; i < count; ++i) {
        if (best.weights[i] <= 0) continue;
        corners[kept] = corners[i];
        weights[kept++] = best.weights[i];
    }
    count = kept > 0 ? kept : 1;
    return best.point;
}

Vec3 Simplex::pointOnA() const {
    Vec3d sum;
    for (int i = 0; i < count; ++i) sum += toDouble(corners[i].onA) * weights[i];
    return toFloat(sum);
}

}  // namespace hazumi
