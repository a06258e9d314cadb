#include "collision/leaves/internal_edges.hpp"

#include <algorithm>

#include "collision/convex/clipping.hpp"
#include "collision/leaves/grazing.hpp"

namespace hazumi {
namespace {

constexpr float leastSlope = 0.01f;  // a neighbour that rises or falls by less is level
constexpr float steep = 0.7f;        // the sine and cosine of 45 degrees
constexpr int maxFan = 32;           // triangles around a corner that are looked at, each way

/// What the neighbours say about a contact with a triangle's edge or corner.
class Neighbourhood {
public:
    /// `normal` points from the mesh to the body.
    Neighbourhood(const TriangleMesh& mesh, Index triangle, const Vec3& center, const Vec3& normal)
        : mesh_(mesh), own_(mesh.triangles[triangle]), triangle_(triangle), center_(center), normal_(normal) {
        const std::array<Vec3, 3> corners = mesh.cornersOf(triangle);
        std::size_t top = 0;
        for (std::size_t k = 1; k < 3; ++k) top = dot(corners[k] - corners[top], normal) > 0 ? k : top;
        apex_ = corners[top];
        inFront_ = dot(own_.normal, center - apex_) >= 0;

        const std::size_t next = (top + 1) % 3, previous = (top + 2) % 3;
        const Vec3 toNext = normalized(corners[next] - apex_), toPrevious = normalized(corners[previous] - apex_);
        const bool forward = dot(toNext - toPrevious, normal) > 0;
        onEdge_ = dot(forward ? toNext : toPrevious, normal) > -leastSlope;
        if (!onEdge_)
            lookAround(own_.corners[top], top, previous);
        else if (forward)
            lookAcross(top, toNext);
        else
            lookAcross(previous, toPrevious);
    }

    /// No neighbour stands nearer to the body: the edge or corner is real.
    [[nodiscard]] bool exposed() const { return !rises_; }

    /// The neighbours that do are level with the triangle or bend up from it. So the triangle's plane runs on under
    /// the surface, and the body has no business behind it.
    [[nodiscard]] bool inHollow() const { return hollow_; }

    /// The same, but they may also fall away gently. The body's centre is then clearly on one side of the surface.
    [[nodiscard]] bool isSmooth() const { return smooth_; }

    [[nodiscard]] bool onEdge() const { return onEdge_; }
    [[nodiscard]] Vec3 facing() const { return inFront_ ? own_.normal : -own_.normal; }

private:
    void lookAlong(const MeshTriangle& neighbour, const Vec3& direction) {
        const float level = leastSlope * length(direction);
        if (dot(direction, normal_) <= level) return;
        rises_ = true;
        const bool sameSide = (dot(neighbour.normal, center_ - apex_) >= 0) == inFront_;
        smooth_ = smooth_ && sameSide && dot(direction, facing()) >= -steep * length(direction);
        hollow_ = hollow_ && sameSide && dot(direction, facing()) >= -level;
    }

    void lookAcross(std::size_t edge, const Vec3& along) {
        if (own_.neighbours[edge] == none) return;
        const MeshTriangle& neighbour = mesh_.triangles[own_.neighbours[edge]];
        for (const Index corner : neighbour.corners)
            if (corner != own_.corners[edge] && corner != own_.corners[(edge + 1) % 3])
                lookAlong(neighbour, across(mesh_.vertices[corner] - apex_, along));
    }

    /// Walks the fan of triangles about a vertex: one way, and the other too if it meets a boundary.
    void lookAround(Index vertex, std::size_t edgeOut, std::size_t edgeIn) {
        for (const bool outward : {true, false}) {
            Index at = own_.neighbours[outward ? edgeOut : edgeIn];
            for (int step = 0; at != none && step < maxFan; ++step) {
                if (at == triangle_) return;
                const MeshTriangle& neighbour = mesh_.triangles[at];
                const std::size_t k = neighbour.corners[0] == vertex ? 0 : (neighbour.corners[1] == vertex ? 1 : 2);
                lookAlong(neighbour, mesh_.vertices[neighbour.corners[(k + (outward ? 1 : 2)) % 3]] - apex_);
                at = neighbour.neighbours[outward ? k : (k + 2) % 3];
            }
        }
    }

    const TriangleMesh& mesh_;
    const MeshTriangle& own_;
    Index triangle_;
    Vec3 center_, normal_, apex_;
    bool inFront_ = false, onEdge_ = false, rises_ = false, hollow_ = true, smooth_ = true;
};

/// The side of the triangle `pair.a` that has the normal `facing`.
HullFace sideOf(const ConvexPair& pair, const Vec3& facing) {
    if (pair.a.kind != ConvexKind::Hull) return {facing, dot(facing, pair.a.center)};
    const std::vector<HullFace>& sides = pair.a.hull->faces;
    return sides[dot(sides[0].normal, facing) > 0 ? 0 : 1];
}

/// The deepest point of a line under a mesh, and the normal of the triangle over it.
struct Burial {
    PatchPoint point{{}, infinity};
    Vec3 facing;
};

/// Follows the line from `from` to `to` under the surface, from one triangle to the next, for at most `steps` of them.
Burial followUnder(const TriangleSearch& search, const Vec3& facing, const Vec3& from, const Vec3& to, int steps) {
    const std::vector<MeshTriangle>& triangles = search.mesh().triangles;
    Index at = search.sweep().a.leaf.triangle;
    const float side = dot(triangles[at].normal, facing) > 0 ? 1.0f : -1.0f;
    Burial deepest;
    for (int step = 0; step < steps && at != none && side * dot(triangles[at].normal, facing) > steep; ++step) {
        const MeshTriangle& triangle = triangles[at];
        float share = 1;
        Index next = none;
        for (std::size_t k = 0; k < 3; ++k) {
            const Vec3 inward = cross(triangle.normal, triangle.points[(k + 1) % 3] - triangle.points[k]);
            const float room = max(dot(inward, from - search.fromMesh(triangle.points[k])), 0.0f),
                        leaving = dot(inward, from - to);
            if (room >= share * leaving) continue;
            share = room / leaving;
            next = triangle.neighbours[k];
        }
        const Vec3 point = from + (to - from) * share, up = triangle.normal * side;
        const float gap = dot(up, point - search.fromMesh(triangle.points[0]));
        if (gap < deepest.point.separation) deepest = {{point, gap}, up};
        if (gap > search.sweep().b.shape.halfThickness) break;  // it has come out
        at = next;
    }
    return deepest;
}

/// A thin shape that has gone through a triangle has its shortest way out sideways, where the surface goes on, or even
/// backward. It must instead go back the way it came. So the contact is moved to the face, or to the one under which
/// the shape's buried end lies.
void pushBackThrough(const TriangleSearch& search, const ConvexPair& pair, const HullFace& face, ContactPatch& patch) {
    const Vec3 old = std::ranges::min(patch.points, {}, &PatchPoint::separation).position;
    const Vec3 from = patch.flipped ? transform(pair.bInA, old) : old;
    const Vec3 end = transform(pair.bInA, support(pair.b, unrotate(pair.bInA, -face.normal)));
    const Burial here = followUnder(search, face.normal, from, end, 1),
                 deepest = followUnder(search, face.normal, from, end, maxFan);
    if (deepest.point.separation < min(here.point.separation, 0.0f) - 4 * pair.touchDistance()) {
        patch.begin(deepest.facing, deepest.point.separation);
        patch.points.add(deepest.point);
        return;
    }
    patch.begin(face.normal, here.point.separation);
    clipToFace(pair, faceOf(pair.a, face), supportFeature(pair.b, pair.bInA, -face.normal), patch);
    includeDeepest(pair, here.point, patch);
}

/// Whether a shape reaches behind a face's plane by more than half its own thickness.
bool goesThrough(const ConvexPair& pair, const HullFace& face) {
    const float gap =
        dot(face.normal, pair.bInA.position) - face.offset - extent(pair.b, unrotate(pair.bInA, -face.normal));
    return gap < -pair.b.halfThickness;
}

}  // namespace

Validity correctInternalEdge(const TriangleSearch& search, const ConvexPair& pair, ContactPatch& patch) {
    const TriangleMesh& mesh = search.mesh();
    const Index triangle = search.sweep().a.leaf.triangle;
    const Vec3 center = search.inMesh(transform(pair.bInA, centroidOf(pair.b)));
    const Vec3& front = mesh.triangles[triangle].normal;
    const Vec3 normal = patch.flipped ? rotate(pair.bInA, -patch.normal) : patch.normal;
    const float cosine = dot(normal, front);
    const bool mayBeThrough = pair.a.kind == ConvexKind::Hull && patch.separation <= pair.touchDistance();
    if (abs(cosine) > sameFaceCosine) {
        const Vec3 facing = cosine > 0 ? front : -front;
        if (mayBeThrough && dot(facing, center - mesh.triangles[triangle].points[0]) < 0)
            pushBackThrough(search, pair, sideOf(pair, -facing), patch);
        else if (patch.flipped || !patch.onReferenceFace)
            moveToFace(pair, sideOf(pair, facing), patch);
        return Validity::Real;
    }
    const Neighbourhood around(mesh, triangle, center, normal);
    if (around.exposed()) return Validity::Real;
    if (mayBeThrough && around.isSmooth() && goesThrough(pair, sideOf(pair, around.facing())) &&
        dot(normal, around.facing()) < parallelCosine) {
        pushBackThrough(search, pair, sideOf(pair, around.facing()), patch);
        return Validity::Real;
    }
    // Past a corner the surface may end or fall away on another side, so its plane holds only what has arrived.
    // A ball needs no warning either, as it comes over the face before it touches.
    const bool needed = patch.separation <= pair.touchDistance() || (around.onEdge() && pair.b.rounding == 0);
    if (!around.inHollow() || !needed) return Validity::Hidden;
    moveToFace(pair, sideOf(pair, around.facing()), patch);
    return Validity::Extended;
}

}  // namespace hazumi
