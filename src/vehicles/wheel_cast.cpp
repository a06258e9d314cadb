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
          pose_(ground.poseAt(cast.time)),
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
            leaf_ = {index, number};
            const bool fromBehind = dot(triangle.normal, axes_.y) < 0;
            if (fromBehind && piece.mesh->closed) return;
            meetFace(fromBehind ? -triangle.normal : triangle.normal, 3,
                     [&](std::uint32_t k) { return triangle.points[k]; });
        });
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
            for (int disc = 0; disc < 3 && normal.y > leastUpright; ++disc) restOnPlane(disc, normal, offset);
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

    // A disc rests on a plane at the point of its rim that lies furthest against the normal. It counts if that is
    // from `back` to `front` of the hub. Returns where it is. All is in the wheel's axes.
    float restOnPlane(int disc, const Vec3& normal, float offset, float back = -infinity, float front = infinity) {
        const Vec3 rim = Vec3{sideOf(disc), 0, 0} - normalized(Vec3{0, normal.y, normal.z}) * radiusOf(disc);
        const float lift = (offset - dot(normal, rim)) / normal.y;
        if (rim.z >= back && rim.z <= front) offer(lift, {rim.x, rim.y + lift, rim.z}, normal);
        return rim.z;
    }

    template <class CornerAt>
    void meetFace(const Vec3& outward, std::uint32_t count, const CornerAt& cornerAt) {
        if (dot(outward, axes_.y) <= leastUpright) return;
        const Mat3 toWheel = transposed(axes_);
        const Vec3 normal = toWheel * outward;
        const float offset = dot(outward, cornerAt(0) * ground_.scale - hub_);

        // The ends of the line in which each disc's plane cuts the face.
        Vec3 back[3], front[3];
        for (int disc = 0; disc < 3; ++disc) std::tie(back[disc].z, front[disc].z) = std::pair(infinity, -infinity);
        Vec3 from = toWheel * (cornerAt(count - 1) * ground_.scale - hub_);
        for (std::uint32_t k = 0; k < count; ++k) {
            const Vec3 to = toWheel * (cornerAt(k) * ground_.scale - hub_);
            for (int disc = 0; disc < 3; ++disc) {
                if ((from.x < sideOf(disc)) == (to.x < sideOf(disc))) continue;
                const Vec3 crossing = from + (to - from) * ((sideOf(disc) - from.x) / (to.x - from.x));
                if (crossing.z < back[disc].z) back[disc] = crossing;
                if (crossing.z > front[disc].z) front[disc] = crossing;
            }
            from = to;
        }
        for (int disc = 0; disc < 3; ++disc) {
            if (back[disc].z > front[disc].z) continue;
            const float wanted = restOnPlane(disc, normal, offset, back[disc].z, front[disc].z);
            if (wanted < back[disc].z) restOnEdge(disc, back[disc], normal.x);
            if (wanted > front[disc].z) restOnEdge(disc, front[disc], normal.x);
        }
    }

    void restOnEdge(int disc, const Vec3& point, float camber) {
        const float radius = radiusOf(disc), squared = square(radius) - square(point.z);
        if (squared <= 0) return;
        const float height = sqrt(squared), share = sqrt(max(1 - square(camber), 0.0f)) / radius;
        offer(point.y + height, point, {camber, height * share, -point.z * share});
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
