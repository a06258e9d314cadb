// Two hulls. The face or the pair of edges that parted them last time nearly always does again, so it is tried first,
// and all axes are searched only if it fails.
#include "collision/convex/clipping.hpp"
#include "collision/convex/separating_axes.hpp"
#include "collision/pairs/shape_pairs.hpp"

namespace hazumi {
namespace {

enum AxisKind : std::uint8_t { NoAxis, FaceOfA, FaceOfB, Edges };

// A search of all faces against all vertices that is longer than this is slower than GJK.
constexpr std::size_t maxSearch = 6000;

/// Fills the patch from a face of a. Returns whether that settles it: the hulls are apart, or b's lowest part is over
/// the face.
bool collideOnFace(const ConvexPair& pair, Index faceIndex, ContactPatch& patch) {
    const ConvexHull& incident = *pair.b.hull;
    const HullFace& face = pair.a.hull->faces[faceIndex];
    const Vec3 down = unrotate(pair.bInA, -face.normal);
    const Extremum lowest = farthestVertex(incident, down);
    patch.begin(face.normal,
                dot(face.normal, pair.bInA.position) - face.offset * pair.a.scale - lowest.value * pair.b.scale);
    if (patch.separation > pair.margin) return true;

    const HullFace& facing = incident.faces[faceToward(incident, lowest.index, down)];
    clipToFace(pair, faceOf(pair.a, face), faceOf(pair.b, facing, pair.bInA), patch);
    return patch.deepest() <= patch.separation + 1.5f * pair.tolerance();
}

bool collideOnFaceOfB(const ConvexPair& pair, Index faceIndex, ContactPatch& patch) {
    const bool settled = collideOnFace(pair.swapped(), faceIndex, patch);
    patch.flipped = true;
    return settled;
}

/// Of the two faces at an edge, the one whose normal is nearer to a direction, and the cosine of that angle.
Extremum flatterFace(const Convex& shape, Index edge, const WingedEdge<float>& winged, const Vec3& direction) {
    const HullEdge& faces = shape.hull->edges[edge];
    const bool rim = faces.leftFace == faces.rightFace;  // of a triangle, which has no face on the right
    const float left = dot(winged.left, direction), right = dot(winged.right, direction);
    return rim || left > right ? Extremum{faces.leftFace, left} : Extremum{faces.rightFace, right};
}

/// Edges that cross where a face is only a little tilted: the face will soon come down, so the patch gets the points
/// that it will rest on. `normal` is out of a.
void collideOnTiltedFace(const ConvexPair& pair, Extremum faceA, Extremum faceB, const Vec3& normal, float gap,
                         ContactPatch& patch) {
    const SupportFeature reference = faceOf(pair.a, pair.a.hull->faces[faceA.index]);
    patch.begin(faceA.value > sameFaceCosine ? reference.normal : normal, gap);
    clipToFace(pair, reference, faceOf(pair.b, pair.b.hull->faces[faceB.index], pair.bInA), patch);
    patch.onReferenceFace = faceA.value > sameFaceCosine;
    patch.onIncidentFace = faceB.value > sameFaceCosine;
}

/// Fills the patch from two edges. Returns whether that settles it: the hulls are apart, or the edges do cross.
bool collideOnEdges(const ConvexPair& pair, Index edgeA, Index edgeB, ContactPatch& patch) {
    const WingedEdge<float> a = wingedEdgeOf(pair.a, edgeA), b = wingedEdgeOf(pair.b, edgeB, pair.bInA);
    const ArcCrossing arcs(a, b);
    if (!arcs.exists() || !arcs.isClear(b)) return false;
    const Vec3 normal = normalized(arcs.axis(a));
    const float gap = dot(normal, b.tail - a.tail);
    patch.begin(normal, gap);
    if (gap > pair.margin) return true;

    const Segment lineA{a.tail, a.tail + a.direction}, lineB{b.tail, b.tail + b.direction};
    const Crossing crossing = crossingOf(lineA, lineB);
    if (min(crossing.first, crossing.second) < 0 || max(crossing.first, crossing.second) > 1) return false;

    const Vec3 onB = pointAt(lineB, crossing.second);
    const Extremum faceA = flatterFace(pair.a, edgeA, a, normal), faceB = flatterFace(pair.b, edgeB, b, -normal);
    if (faceB.value > max(faceA.value, parallelCosine)) {
        collideOnTiltedFace(pair.swapped(), faceB, faceA, unrotate(pair.bInA, -normal), gap, patch);
        patch.flipped = true;
        includeDeepest(pair, {untransform(pair.bInA, onB - normal * gap), gap}, patch);
        return true;
    }
    if (faceA.value > parallelCosine) collideOnTiltedFace(pair, faceA, faceB, normal, gap, patch);
    includeDeepest(pair, {onB, gap}, patch);
    return true;
}

/// An overlap in whole tolerances, as the cache holds it.
std::uint16_t depthInSteps(const ConvexPair& pair, float separation) {
    return static_cast<std::uint16_t>(clamp(-separation / pair.tolerance(), 0.0f, 60000.0f));
}

/// The hulls may have changed since the cache was filled, so its features are checked to exist.
bool collideOnCachedAxis(const ConvexPair& pair, const CollisionCache& cache, ContactPatch& patch) {
    const ConvexHull &a = *pair.a.hull, &b = *pair.b.hull;
    bool settled = false;
    if (cache.kind == FaceOfA) settled = cache.featureA < a.faces.size() && collideOnFace(pair, cache.featureA, patch);
    if (cache.kind == FaceOfB)
        settled = cache.featureB < b.faces.size() && collideOnFaceOfB(pair, cache.featureB, patch);
    if (cache.kind == Edges && cache.featureA < a.edges.size() && cache.featureB < b.edges.size())
        settled = collideOnEdges(pair, cache.featureA, cache.featureB, patch);
    // Once they have sunk deeper than when all axes were searched, another may be the shorter way out.
    return settled && -patch.separation <= static_cast<float>(cache.depth + 2) * pair.tolerance();
}

/// Searches all axes and leaves the best in the cache. Returns whether it gave a contact that can be trusted.
bool collideOnBestAxis(const ConvexPair& pair, CollisionCache& cache, ContactPatch& patch) {
    const auto remember = [&](AxisKind kind, Index featureA, Index featureB, float separation) {
        cache = {kind, static_cast<std::uint16_t>(featureA), static_cast<std::uint16_t>(featureB),
                 depthInSteps(pair, separation)};
    };
    const Extremum faceA = findFaceAxis(pair.a, pair.b, pair.bInA);
    const Vec3& normalA = pair.a.hull->faces[faceA.index].normal;
    if (faceA.value > pair.margin) {
        remember(FaceOfA, faceA.index, 0, 0);
        patch.begin(normalA, faceA.value);
        return true;
    }
    // If b's lowest corner is over that face and has not sunk in, no other axis can be better.
    const Vec3 probe = transform(pair.bInA, coreSupport(pair.b, unrotate(pair.bInA, -normalA)));
    if (faceA.value > -pair.tolerance() &&
        overFace(*pair.a.hull, pair.a.hull->faces[faceA.index], probe / pair.a.scale)) {
        remember(FaceOfA, faceA.index, 0, faceA.value);
        return collideOnFace(pair, faceA.index, patch);
    }
    const Extremum faceB = findFaceAxis(pair.b, pair.a, inverse(pair.bInA));
    if (faceB.value > pair.margin) {
        remember(FaceOfB, 0, faceB.index, 0);
        patch.begin(pair.b.hull->faces[faceB.index].normal, faceB.value);
        patch.flipped = true;
        return true;
    }

    // Where the axes are about as good, a's face wins over b's, and both over edges: stacks then keep their points.
    const bool useB = faceB.value > faceA.value + 0.5f * pair.tolerance();
    const float faceGap = useB ? faceB.value : faceA.value;
    const EdgeAxis edges = findEdgeAxis(pair, probe, faceGap + pair.tolerance());
    if (edges.edgeA != none) {
        remember(Edges, edges.edgeA, edges.edgeB, edges.separation);
        return collideOnEdges(pair, edges.edgeA, edges.edgeB, patch);
    }
    remember(useB ? FaceOfB : FaceOfA, faceA.index, faceB.index, faceGap);
    return useB ? collideOnFaceOfB(pair, faceB.index, patch) : collideOnFace(pair, faceA.index, patch);
}

}  // namespace

void collideHulls(const ConvexPair& pair, CollisionCache& cache, ContactPatch& patch) {
    if (collideOnCachedAxis(pair, cache, patch)) return;
    const ConvexHull &a = *pair.a.hull, &b = *pair.b.hull;
    if (a.faces.size() * b.vertices.size() + b.faces.size() * a.vertices.size() > maxSearch)
        collideHullAndConvex(pair, patch);
    else if (!collideOnBestAxis(pair, cache, patch))
        collideConvexes(pair, patch);  // a corner is nearest to a corner or an edge, along none of the axes
}

}  // namespace hazumi
