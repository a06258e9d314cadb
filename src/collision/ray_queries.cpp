// Rays against each kind of piece, in closed form. Quadratics and triangles are in doubles, since from afar their
// terms all but cancel.
#include "base/prefetch.hpp"
#include "collision/query_leaves.hpp"

namespace hazumi {
namespace {

/// In the frame and the units of what it is cast at.
struct Line {
    Vec3d origin, direction;
    [[nodiscard]] Vec3d at(double distance) const { return origin + direction * distance; }
};

/// Where a line enters a solid. By default it does not.
struct Entry {
    double distance = infinity;
    Vec3d normal;  // of any length; zero if the line starts inside
    Index triangle = noTriangle;
};

constexpr Entry fromInside{0, {}};

const Entry& earlier(const Entry& a, const Entry& b) { return b.distance < a.distance ? b : a; }

/// The first t > 0 at which a t^2 + 2 b t + c, with c > 0, comes down to 0.
double firstRoot(double a, double b, double c) {
    const double discriminant = b * b - a * c;
    if (discriminant < 0) return infinity;
    const double divisor = sqrt(discriminant) - b;
    return divisor > 0 ? c / divisor : infinity;
}

Entry enterSphere(const Line& line, double centerY, double radius) {
    const Vec3d offset = line.origin - Vec3d{0, centerY, 0};
    const double outside = lengthSquared(offset) - radius * radius;
    if (outside <= 0) return fromInside;
    const double distance = firstRoot(lengthSquared(line.direction), dot(offset, line.direction), outside);
    return distance < infinity ? Entry{distance, offset + line.direction * distance} : Entry{};
}

/// A cone or cylinder about y, cut off level at both ends.
struct Frustum {
    double bottom, top, bottomRadius, topRadius;
};

Entry enterFrustum(const Line& line, const Frustum& frustum) {
    const Vec3d& heading = line.direction;
    double enter = 0, leave = infinity;  // the stretch of the line between the two levels
    if (heading.y != 0) {
        const double toBottom = (frustum.bottom - line.origin.y) / heading.y;
        const double toTop = (frustum.top - line.origin.y) / heading.y;
        enter = max(min(toBottom, toTop), 0.0);
        leave = max(toBottom, toTop);
    } else if (line.origin.y < frustum.bottom || line.origin.y > frustum.top) {
        return {};
    }
    if (enter > leave) return {};

    // The side is where x^2 + z^2 = r(y)^2. Solve from the nearer of the origin and the level, to stay precise.
    const double flare = (frustum.topRadius - frustum.bottomRadius) / (frustum.top - frustum.bottom);
    const auto radiusAt = [&](double y) { return frustum.bottomRadius + flare * (y - frustum.bottom); };
    const Vec3d start = line.at(enter);
    const double radius = radiusAt(start.y), widening = flare * heading.y;
    const double outside = square(start.x) + square(start.z) - square(radius);
    if (outside <= 0) return enter == 0 ? fromInside : Entry{enter, {0, heading.y > 0 ? -1.0 : 1.0, 0}};
    const double distance = enter + firstRoot(square(heading.x) + square(heading.z) - square(widening),
                                              start.x * heading.x + start.z * heading.z - radius * widening, outside);
    if (distance > leave || distance == infinity) return {};
    const Vec3d point = line.at(distance);
    return {distance, {point.x, -flare * radiusAt(point.y), point.z}};
}

/// Two spheres, and the frustum that is tangent to both.
Entry enterCapsule(const Line& line, const Piece& piece) {
    const double half = piece.halfHeight, low = piece.radius, high = piece.topRadius;
    const Entry ends = earlier(enterSphere(line, -half, low), enterSphere(line, half, high));
    if (abs(low - high) >= 2 * half) return ends;  // one sphere holds the other
    const double sine = (low - high) / (2 * half), cosine = sqrt(1 - sine * sine);
    return earlier(ends, enterFrustum(line, {low * sine - half, high * sine + half, low * cosine, high * cosine}));
}

Entry enterPlane(const Line& line) {
    if (line.origin.y <= 0) return fromInside;
    return line.direction.y < 0 ? Entry{-line.origin.y / line.direction.y, {0, 1, 0}} : Entry{};
}

/// The line is inside from the last face that it enters to the first that it leaves (Haines, 1991).
Entry enterHull(Vec3 origin, Vec3 direction, const ConvexHull& hull) {
    const Vector3<Float4> start{origin.x, origin.y, origin.z}, heading{direction.x, direction.y, direction.z};
    const Float4 zero(0.0f);
    Float4 enter = zero, leave(infinity), enteredBlock = zero, blockNumber = zero;
    for (const FaceBlock& block : hull.faceBlocks) {
        const Vector3<Float4> normal{Float4::load(block.normal.x), Float4::load(block.normal.y),
                                     Float4::load(block.normal.z)};
        const Float4 height = dot(normal, start) - Float4::load(block.offset), sinking = -dot(normal, heading);
        if (any(both(height > zero, sinking <= zero))) return {};
        const Float4 distance = height / sinking;
        const Mask4 later = both(sinking > zero, distance > enter);
        enter = select(later, distance, enter);
        enteredBlock = select(later, blockNumber, enteredBlock);
        leave = select(sinking < zero, min(distance, leave), leave);
        blockNumber = blockNumber + 1.0f;
    }
    std::array<float, 4> enters{}, blocks{};
    enter.store(enters.data());
    enteredBlock.store(blocks.data());
    std::size_t last = 0;
    for (std::size_t lane = 1; lane < 4; ++lane) last = enters[lane] > enters[last] ? lane : last;
    if (enters[last] == 0) return fromInside;
    if (any(leave < Float4(enters[last]))) return {};
    const VectorBlock& normals = hull.faceBlocks[static_cast<std::size_t>(blocks[last])].normal;
    return {enters[last], {normals.x[last], normals.y[last], normals.z[last]}};
}

/// The line crosses a triangle if it passes all three edges on the same side. Two triangles that share an edge get
/// the very same number for it, with opposite signs, so no line slips between them.
Entry crossTriangle(const Line& line, const TriangleMesh& mesh, Index triangle) {
    prefetch(&mesh.triangles[triangle]);
    const std::array<Vec3, 3> corners = mesh.cornersOf(triangle);
    const Vec3d a = toDouble(corners[0]) - line.origin, b = toDouble(corners[1]) - line.origin;
    const Vec3d c = toDouble(corners[2]) - line.origin;
    const Vec3d sides{dot(line.direction, cross(a, b)), dot(line.direction, cross(b, c)),
                      dot(line.direction, cross(c, a))};
    if (minComponent(sides) < 0 && maxComponent(sides) > 0) return {};
    const Vec3d normal = cross(b - a, c - a);
    const double rate = dot(normal, line.direction);
    if (rate == 0) return {};
    const double distance = dot(normal, a) / rate;
    return distance >= 0 ? Entry{distance, toDouble(mesh.triangles[triangle].normal), triangle} : Entry{};
}

Entry enterMesh(const BoxPath& ray, const TriangleMesh& mesh, float range, bool mayLeave) {
    const Line line{toDouble(ray.origin), toDouble(ray.direction)};
    Entry first;
    ray.search(mesh.tree, range, [&](Index triangle, float limit) {
        const Entry crossing = crossTriangle(line, mesh, triangle);
        if (crossing.distance > 0 || !mayLeave) first = earlier(first, crossing);
        return min(static_cast<float>(first.distance), limit);
    });
    return first;
}

/// In the geometry's axes and units.
Entry enterPiece(const BoxPath& ray, const Piece& piece, float range, bool mayLeave = false) {
    if (piece.kind == PieceKind::Hull) return enterHull(ray.origin, ray.direction, *piece.hull);
    if (piece.kind == PieceKind::Mesh) return enterMesh(ray, *piece.mesh, range, mayLeave);
    if (piece.kind == PieceKind::Sphere)
        return enterSphere({toDouble(ray.origin - piece.pose.position), toDouble(ray.direction)}, 0, piece.radius);

    const Line line{toDouble(untransform(piece.pose, ray.origin)),
                    toDouble(unrotate(piece.pose.rotation, ray.direction))};
    Entry entry;
    if (piece.kind == PieceKind::Plane) {
        entry = enterPlane(line);
    } else if (piece.kind == PieceKind::Capsule) {
        entry = enterCapsule(line, piece);
    } else {
        entry = enterFrustum(line, {-piece.halfHeight, piece.halfHeight, piece.radius, piece.topRadius});
    }
    entry.normal = toDouble(rotate(piece.pose.rotation, toFloat(entry.normal)));
    return entry;
}

/// A ray from inside a closed mesh leaves it more often than it enters.
bool startsInside(const BoxPath& ray, const TriangleMesh& mesh) {
    const Line line{toDouble(ray.origin), toDouble(ray.direction)};
    int leavings = 0;
    ray.search(mesh.tree, infinity, [&](Index triangle, float range) {
        const Entry crossing = crossTriangle(line, mesh, triangle);
        if (crossing.distance < infinity) leavings += dot(crossing.normal, line.direction) > 0 ? 1 : -1;
        return range;
    });
    return leavings > 0;
}

/// An entry in the geometry's axes and units, as a hit in the query's. It is null if it is out of range.
std::optional<SurfacePoint> hitOf(const Collider& target, Index piece, const Entry& entry, Vec3 origin, Vec3 direction,
                                  float maxDistance) {
    const auto distance = static_cast<float>(entry.distance * target.scale);
    if (distance > maxDistance || distance == infinity) return std::nullopt;
    Vec3 normal = normalized(rotate(target.pose.rotation, toFloat(entry.normal)), -direction);
    if (entry.triangle != noTriangle && dot(normal, direction) > 0) normal = -normal;  // it is met from behind
    return SurfacePoint{{piece, entry.triangle}, origin + direction * distance, normal, distance};
}

}  // namespace

bool containsPoint(const Collider& target, Vec3 point, bool onlyDryParts) {
    constexpr Vec3 askew{0.3578213f, 0.8127349f, 0.4598101f};  // a direction that no modeller's edge lies in
    const BoxPath ray{inGeometry(target, point), {}, askew};
    bool inside = false;
    forEachPiece(*target.geometry, ray, 0, [&](Index index, float range) {
        const Piece& piece = target.geometry->pieces[index];
        if (onlyDryParts && !target.geometry->parts[piece.part].dry) return range;
        inside = piece.kind == PieceKind::Mesh ? piece.mesh->closed && startsInside(ray, *piece.mesh)
                                               : enterPiece(ray, piece, 0).distance == 0;
        return inside ? -1 : range;
    });
    return inside;
}

std::optional<SurfacePoint> castRay(const Collider& target, PieceFilter filter, Vec3 origin, Vec3 direction,
                                    float maxDistance) {
    const BoxPath ray{inGeometry(target, origin), {}, unrotate(target.pose.rotation, direction)};
    Entry first;
    Index firstPiece = none;
    // The range has some slack, so that whether a hit counts is decided once, below.
    forEachPiece(*target.geometry, ray, 1.00001f * maxDistance / target.scale, [&](Index index, float range) {
        const Piece& piece = target.geometry->pieces[index];
        if (!sees(filter, target, piece)) return range;
        const Entry entry = enterPiece(ray, piece, range, filter.mayLeave);
        if (entry.distance >= first.distance || (filter.mayLeave && entry.distance == 0)) return range;
        first = entry;
        firstPiece = index;
        return min(static_cast<float>(entry.distance), range);
    });
    return hitOf(target, firstPiece, first, origin, direction, maxDistance);
}

void castRayThrough(const Collider& target, PieceFilter filter, Vec3 direction, float maxDistance,
                    Array<SurfacePoint>& hits) {
    const BoxPath ray{inGeometry(target, {}), {}, unrotate(target.pose.rotation, direction)};
    forEachPiece(*target.geometry, ray, 1.00001f * maxDistance / target.scale, [&](Index index, float range) {
        const Piece& piece = target.geometry->pieces[index];
        const auto add = [&](const Entry& entry) {
            const std::optional<SurfacePoint> hit = hitOf(target, index, entry, {}, direction, maxDistance);
            if (hit && (entry.distance > 0 || !filter.mayLeave)) hits.push_back(*hit);
            return range;
        };
        if (!sees(filter, target, piece)) return range;
        if (piece.kind != PieceKind::Mesh) return add(enterPiece(ray, piece, range));
        const Line line{toDouble(ray.origin), toDouble(ray.direction)};
        ray.search(piece.mesh->tree, range,
                   [&](Index triangle, float /*range*/) { return add(crossTriangle(line, *piece.mesh, triangle)); });
        return range;
    });
}

}  // namespace hazumi
