#include "vehicles/wheel_cast.hpp"

#include <tuple>

#include "collision/query_leaves.hpp"
#include "world/contacts.hpp"
#include "world/pairing.hpp"

namespace hazumi {
namespace {

constexpr float leastUpright = 0.2f;  // the cosine of the steepest ground, at 78 degrees
constexpr float crown = 0.15f;        // of its width, by which a shoulder is smaller

/// Casts a wheel against one collider, in the axes of its geometry. A level is mostly square to those, so a hub's
/// height over it is precise however large it is.
class GroundProbe {
public:
    GroundProbe(const WheelCast& cast, const Collider& ground, const Filter& filter, WheelTouch& best, Index body)
        : cast_(cast),
          ground_(ground),
          filter_(filter),
          best_(best),
          body_(body),
          pose_(ground.poseAt(ground.velocity == Vec3{} && ground.angularVelocity == Vec3{} ? 0 : cast.time)),
          hub_(unrotate(pose_.rotation, -pose_.position) + ground.center),
          axes_(toMatrix(inverse(pose_.rotation)) * cast.axes) {}

    void search(const Aabb& inWheel) {
        const Vec3 middle = hub_ + axes_ * inWheel.center();
        const Vec3 half = Mat3{abs(axes_.x), abs(axes_.y), abs(axes_.z)} * inWheel.halfSize();
        const Aabb box{(middle - half) / ground_.scale, (middle + half) / ground_.scale};
        const Geometry& geometry = *ground_.geometry;
        if (geometry.pieces.size() == 1) return meetPiece(0, box);
        geometry.tree.forEachOverlap(box, [&](Index piece) { meetPiece(piece, box); });
    }

private:
    void meetPiece(Index index, const Aabb& box) {
        const Piece& piece = ground_.geometry->pieces[index];
        const PartTraits& part = ground_.geometry->parts[piece.part];
        if (part.sensor || !accept(part.filter.value_or(ground_.filter), filter_)) return;
        leaf_ = {index};
        if (piece.kind == PieceKind::Hull) return meetHull(*piece.hull);
        if (piece.kind != PieceKind::Mesh) return meetRound(piece);
        piece.mesh->tree.forEachOverlap(box, [&](Index number) {
            const MeshTriangle& triangle = piece.mesh->triangles[number];
            if (passesBy(triangle.points)) return;
            leaf_ = {index, number};
            const bool fromBehind = dot(triangle.normal, axes_.y) < 0;
            if (fromBehind && piece.mesh->closed) return;
            meetFace(fromBehind ? -triangle.normal : triangle.normal, 3,
                     [&](std::uint32_t k) { return triangle.points[k]; });
        });
    }

    // Whether a triangle lies wholly to one side of the wheel, or ahead of it, or behind.
    [[nodiscard]] bool passesBy(const std::array<Vec3, 3>& corners) const {
        const auto clears = [&](const Vec3& axis, float reach) {
            const Vec3 along{dot(axis, corners[0]), dot(axis, corners[1]), dot(axis, corners[2])};
            const float middle = dot(axis, hub_);
            return minComponent(along) * ground_.scale > middle + reach ||
                   maxComponent(along) * ground_.scale < middle - reach;
        };
        return clears(axes_.x, cast_.width / 2 + cast_.radius / 16) || clears(axes_.z, cast_.radius);
    }

    void meetHull(const ConvexHull& hull) {
        for (const HullFace& face : hull.faces)
            meetFace(face.normal, face.cornerCount,
                     [&](std::uint32_t k) { return hull.vertices[hull.corners[face.firstCorner + k]]; });
    }

    // A plane, or a curved solid, which is met by the general cast of a thin cylinder.
    void meetRound(const Piece& piece) {
        const Transform frame{piece.pose.position * ground_.scale - hub_, piece.pose.rotation};
        if (piece.kind == PieceKind::Plane) {
            const Vec3 normal = transposed(axes_) * rotate(frame.rotation, Vec3{0, 1, 0});
            const float offset = dot(rotate(frame.rotation, Vec3{0, 1, 0}), frame.position);
            for (int disc = 0; disc < 3 && normal.y > leastUpright; ++disc) {
                const Seat rest = restOnPlane(disc, normal, downOf(normal), offset);
                offer(rest.lift, rest.point, normal);
            }
            return;
        }
        const Piece tread{
            PieceKind::Cylinder, {}, cast_.radius, cast_.radius, max(cast_.width / 4, cast_.radius / 50), {}, {}, {}};
        const float start = cast_.highest + cast_.radius;
        const PlacedConvex wheel{convexOf(tread, 1), {axes_.y * start, toRotation({axes_.y, axes_.x, axes_.z})}};
        const auto touch = firstTouch(wheel, {convexOf(piece, ground_.scale), frame}, -axes_.y, start - cast_.lowest);
        if (touch && touch->distance > 0)
            offer(start - touch->distance, transposed(axes_) * touch->point, transposed(axes_) * touch->normal);
    }

    [[nodiscard]] float sideOf(int disc) const { return disc == 0 ? 0 : (disc == 1 ? -0.5f : 0.5f) * cast_.width; }
    [[nodiscard]] float radiusOf(int disc) const {
        return disc == 0 ? cast_.radius : max(cast_.radius - crown * cast_.width, cast_.radius / 2);
    }

    /// A disc rests on a plane at the point of its rim that lies furthest against the normal.
    struct Seat {
        float lift;
        Vec3 point;
    };

    // All is in the wheel's axes. `down` is the direction in the disc that is most against the normal.
    [[nodiscard]] Seat restOnPlane(int disc, const Vec3& normal, const Vec3& down, float offset) const {
        const Vec3 rim{sideOf(disc), down.y * radiusOf(disc), down.z * radiusOf(disc)};
        const float lift = (offset - dot(normal, rim)) / normal.y;
        return {lift, {rim.x, rim.y + lift, rim.z}};
    }

    static Vec3 downOf(const Vec3& normal) {
        return Vec3{0, normal.y, normal.z} / -sqrt(square(normal.y) + square(normal.z));
    }

    template <class CornerAt>
    void meetFace(const Vec3& outward, std::uint32_t count, const CornerAt& cornerAt) {
        const Vec3 normal = transposed(axes_) * outward;
        if (normal.y <= leastUpright) return;
        const auto corner = [&](std::uint32_t k) { return cornerAt(k) * ground_.scale - hub_; };
        const float offset = dot(outward, corner(0));
        const Vec3 down = downOf(normal);
        for (int disc = 0; disc < 3; ++disc) {
            const Seat rest = restOnPlane(disc, normal, down, offset);
            if (rest.lift < best_.lift) continue;  // no part of a face lifts it more than the whole plane does

            // The ends of the line in which the disc's plane cuts the face.
            Vec3 back{0, 0, infinity}, front{0, 0, -infinity}, from = corner(count - 1);
            float before = dot(axes_.x, from) - rest.point.x;
            for (std::uint32_t k = 0; k < count; ++k) {
                const Vec3 to = corner(k);
                const float after = dot(axes_.x, to) - rest.point.x;
                if ((before < 0) != (after < 0)) {
                    const Vec3 crossing = from + (to - from) * (before / (before - after));
                    const Vec3 end{rest.point.x, dot(axes_.y, crossing), dot(axes_.z, crossing)};
                    if (end.z < back.z) back = end;
                    if (end.z > front.z) front = end;
                }
                from = to;
                before = after;
            }
            if (rest.point.z >= back.z && rest.point.z <= front.z) {
                offer(rest.lift, rest.point, normal);
            } else {
                restOnEdge(disc, rest.point.z < back.z ? back : front, normal.x, rest.lift);
            }
        }
    }

    void restOnEdge(int disc, const Vec3& point, float camber, float most) {
        const float radius = radiusOf(disc);
        if (abs(point.z) >= radius) return;
        const float height = sqrt(square(radius) - square(point.z)),
                    share = sqrt(max(1 - square(camber), 0.0f)) / radius;
        offer(min(point.y + height, most), point, {camber, height * share, -point.z * share});
    }

    // Ties go by number, so that no order of a tree matters.
    void offer(float lift, const Vec3& point, const Vec3& normal) {
        if (lift < best_.lift || point.y > cast_.highest || normal.y <= leastUpright) return;
        if (lift == best_.lift && std::tuple(body_, leaf_.piece, leaf_.triangle) >=
                                      std::tuple(best_.body, best_.leaf.piece, best_.leaf.triangle))
            return;
        best_ = {body_, leaf_, lift, cast_.axes * point, cast_.axes * normal};
    }

    const WheelCast& cast_;
    const Collider& ground_;
    const Filter& filter_;
    WheelTouch& best_;
    Index body_;
    Leaf leaf_;
    Transform pose_;
    Vec3 hub_;
    Mat3 axes_;
};

bool bearsWheels(const State& state, Index chassis, Index body, const Vec3& up) {
    return body != chassis && state.bodies.forms[body].solid && state.characters.ownerOf(body) == none &&
           mayMeet(state, chassis, body) && !state.joints.separates(chassis, body) &&
           !letsThrough(state.bodies, body, up);
}

}  // namespace

WheelTouch castWheel(const State& state, Index chassis, const WheelCast& cast) {
    const Aabb inWheel{{-cast.width / 2, cast.lowest - cast.radius, -cast.radius},
                       {cast.width / 2, cast.highest, cast.radius}};
    const Vec3 middle = cast.axes * inWheel.center();
    const Vec3 half = Mat3{abs(cast.axes.x), abs(cast.axes.y), abs(cast.axes.z)} * inWheel.halfSize();
    WheelTouch best{.leaf = {}, .lift = cast.lowest, .point = {}, .normal = {}};
    state.broadPhase.forEachOverlap(placed({middle - half, middle + half}, cast.hub), [&](Index body) {
        if (!bearsWheels(state, chassis, body, cast.axes.y)) return;
        const Collider ground = state.colliderFrom(body, cast.hub);
        GroundProbe(cast, ground, state.bodies.forms[chassis].filter, best, body).search(inWheel);
    });
    return best;
}

}  // namespace hazumi
