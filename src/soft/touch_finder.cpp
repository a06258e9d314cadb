// Finds the nodes and facets of a soft body that may touch rigid bodies.
#include <algorithm>

#include "base/sort.hpp"
#include "soft/touch_planes.hpp"
#include "world/contacts.hpp"

namespace hazumi::soft {
namespace {

Conduct conductOf(const Partner& partner) { return partner.yields ? Yields : (partner.moves ? Moves : Stands); }

struct Face {
    Vec3 point, normal;
};

/// The plane that a shape is to all that lies in `region`, if it is a plane, or a box with one face under all of that.
std::optional<Face> faceUnder(const PlacedConvex& shape, const WideBox& region) {
    if (shape.convex.kind == ConvexKind::Plane)
        return Face{shape.pose.position, rotate(shape.pose.rotation, Vec3{0, 1, 0})};
    if (shape.convex.kind != ConvexKind::Hull || !shape.convex.hull->isBox) return {};
    Vec4 middle, half;
    storeWide((region.low + region.high) * 0.5f, middle);
    storeWide((region.high - region.low) * 0.5f, half);
    const OrientedBox& box = shape.convex.hull->box;
    const Vec3 center = transform(shape.pose, box.center * shape.convex.scale);
    const Mat3 axes = toMatrix(shape.pose.rotation) * box.axes;
    std::optional<Face> face;
    for (int k = 0; k < 3; ++k) {
        const Vec3& axis = component(axes, k);
        const float along = dot(middle.v - center, axis), spread = dot(half.v, abs(axis));
        const float reach = component(box.halfSize, k) * shape.convex.scale;
        if (abs(along) + spread < reach) continue;
        if (face || abs(along) <= spread) return {};
        const Vec3 normal = along < 0 ? -axis : axis;
        face = {center + normal * reach, normal};
    }
    return face;
}

class TouchFinder {
public:
    TouchFinder(Group& group, Index member)
        : group_(group), index_(member), member_(group.members[member]), model_(*member_.model) {}

    void find() {
        const State& state = *group_.state;
        Vec4 low, high;
        storeWide(group_.clusterBoxes[member_.firstCluster].low, low);
        storeWide(group_.clusterBoxes[member_.firstCluster].high, high);
        box_ = {low.v, high.v};
        std::vector<Index>& bodies = group_.found;
        bodies.clear();
        state.broadPhase.forEachOverlap(placed(box_, group_.origin), [&](Index body) {
            const Index partner = group_.partnerOf[body];
            if (partner == none || !group_.partners[partner].yields) bodies.push_back(body);
        });
        for (const Partner& partner : group_.partners)
            if (partner.yields) bodies.push_back(partner.body);
        shellSort(std::span(bodies), std::less<>());
        for (const Index body : bodies) {
            const Form& form = state.bodies.forms[body];
            if (form.solid && form.present && (form.ownFilters || accept(form.filter, model_.def.filter)))
                searchBody(body);
        }
    }

private:
    void searchBody(Index body) {
        const State& state = *group_.state;
        const Index partner = partnerFor(group_, body);
        const Partner& stand = group_.partners[partner];
        const Collider collider = state.colliderOf(body, stand.center);
        // All that its centre and its turning can add to a place that it had at the start of the step.
        const Float4 way = loadWide({stand.velocity.linear * state.deltaTime()});
        travel_ = stand.yields ? group_.partnerBoxes[partner] : WideBox{min(way, Float4(0.0f)), max(way, Float4(0.0f))};
        const float turn = length(stand.shift.angular) + length(stand.velocity.angular) * state.deltaTime();
        const float swing = min(turn, 2.0f) * collider.turnRadius;
        travel_ = {travel_.low - swing, travel_.high + swing};
        Vec4 low, high;
        storeWide(loadWide({box_.low}) - travel_.high, low);
        storeWide(loadWide({box_.high}) - travel_.low, high);
        const Aabb local = transform(relative(collider.pose, {}), Aabb{low.v, high.v});
        const BoxPath path{
            (local.center() + collider.center) / collider.scale, local.halfSize() / collider.scale, {0, 1, 0}};
        forEachLeaf(collider, {}, path, 0, [&](Leaf leaf, const PlacedConvex& shape, float range) {
            const Geometry& geometry = *collider.geometry;
            const Piece& piece = geometry.pieces[leaf.piece];
            const Filter filter =
                geometry.hasOwnFilters ? geometry.parts[piece.part].filter.value_or(collider.filter) : collider.filter;
            if (accept(filter, model_.def.filter)) searchLeaf(partner, leaf, shape);
            return range;
        });
    }

    [[nodiscard]] Obstacle obstacleOf(Index partner, Leaf leaf, const PlacedConvex& shape) const {
        const State& state = *group_.state;
        const Index body = group_.partners[partner].body;
        const Material &own = model_.def.material, &other = materialOf(state, body, leaf);
        Obstacle obstacle;
        obstacle.partner = partner;
        obstacle.member = index_;
        obstacle.shape = shape;
        if (shape.convex.corners != nullptr) std::copy_n(shape.convex.corners, 3, obstacle.corners.begin());
        obstacle.surfaceVelocity = rotate(state.bodies.poses[body].rotation, state.bodies.specs[body].surfaceVelocity);
        obstacle.staticFriction =
            combine(own.staticFriction, other.staticFriction, own.frictionCombine, other.frictionCombine);
        obstacle.dynamicFriction =
            combine(own.dynamicFriction, other.dynamicFriction, own.frictionCombine, other.frictionCombine);
        obstacle.radius = model_.radius;
        // A plane that lags by s round a bend of radius R drags like a friction of s / (2 R).
        obstacle.leeway = min((model_.isRope() ? 0.01f : 0.05f) * (shape.convex.halfThickness + model_.radius),
                              0.1f * model_.spacing);
        return obstacle;
    }

    void searchLeaf(Index partner, Leaf leaf, const PlacedConvex& shape) {
        WideBox box{-infinity, infinity};
        if (shape.convex.kind != ConvexKind::Plane) {
            const Mat3 axes = toMatrix(inverse(shape.pose.rotation));
            const auto reach = [&](float sign) {
                return Vec3{extent(shape.convex, axes.x * sign), extent(shape.convex, axes.y * sign),
                            extent(shape.convex, axes.z * sign)};
            };
            box = {loadWide({shape.pose.position - reach(-1)}) + travel_.low,
                   loadWide({shape.pose.position + reach(1)}) + travel_.high};
        }
        const auto obstacle = static_cast<Index>(group_.obstacles.size());
        group_.forEachCluster(member_, box, [&](const Cluster& cluster, const WideBox& region) {
            if (obstacle == group_.obstacles.size()) group_.obstacles.push_back(obstacleOf(partner, leaf, shape));
            const std::optional<Face> face = group_.partners[partner].moves ? std::nullopt : faceUnder(shape, region);
            for (Index i = cluster.firstNode; i < cluster.endNode; ++i)
                if (const Index node = member_.first + model_.surfaceNodes[i]; overlap(group_.nodeBoxes[node], box))
                    addNode(face ? touchOver(*face, node, obstacle) : touchAt(node, obstacle));
            if (face || shape.convex.kind == ConvexKind::Plane) return;
            for (Index i = cluster.firstFacet; i < cluster.endFacet; ++i) {
                const Facet& facet = model_.facets[model_.clusterFacets[i]];
                if (overlap(group_.boxOf(member_, facet), box) && !isTorn(*member_.body, model_.clusterFacets[i]))
                    addFacet({member_.first + facet[0], member_.first + facet[1], member_.first + facet[2]}, obstacle);
            }
        });
    }

    /// A node's touch as it stood when this substep began. Its facets ask too, so the answer is kept.
    const Touch<1>& touchAt(Index node, Index obstacle) {
        const Partner& partner = group_.partners[group_.obstacles[obstacle].partner];
        Touch<1>& touch = group_.measured[node];
        if (touch.obstacle == obstacle) return touch;
        touch.nodes = {node};
        touch.obstacle = obstacle;
        measureTouch(group_, touch, {shiftSeenBy(group_, partner, node) - strideSeenBy(group_, partner, node)});
        return touch;
    }

    [[nodiscard]] Touch<1> touchOver(const Face& face, Index node, Index obstacle) const {
        const Vec3& shift = group_.starts[node].v;
        return {{node}, obstacle, face.normal, {dot(face.normal, group_.places[node].v + shift - face.point)},
                {1},    {shift}};
    }

    [[nodiscard]] bool isBuried(Index node, const Partner& partner) const {
        return !member_.body->holds.empty() && member_.body->nodes[node - member_.first].buriedIn == partner.body;
    }

    /// How much nearer a node can come to the obstacle along a direction, in m, with its radius.
    [[nodiscard]] float reachOf(Index node, const Touch<1>& touch, const Vec3& direction) const {
        const Float4 at = loadWide({group_.places[node].v + touch.measuredAt[0]}), normal = loadWide({direction});
        const WideBox& box = group_.nodeBoxes[node];
        Vec4 parts;
        storeWide(max((at - box.low + travel_.high) * normal, (at - box.high + travel_.low) * normal), parts);
        return parts.v.x + parts.v.y + parts.v.z;
    }

    void addNode(const Touch<1>& touch) {
        const Index node = touch.nodes[0];
        const Partner& partner = group_.partners[group_.obstacles[touch.obstacle].partner];
        if (isBuried(node, partner) || (group_.shifts[node].w == 0 && !partner.yields)) return;
        if (touch.heights[0] < reachOf(node, touch, touch.normal) &&
            !letsThrough(group_.state->bodies, partner.body, touch.normal))
            group_.nodeTouches[conductOf(partner)].push_back(touch);
    }

    // A facet needs a touch of its own only if the obstacle could rise between its corners. Where their normals differ
    // by a rad along an edge e, it rises by about e a / 8.
    void addFacet(const Facet& nodes, Index index) {
        const Obstacle& obstacle = group_.obstacles[index];
        const Partner& partner = group_.partners[obstacle.partner];
        if (std::ranges::any_of(nodes, [&](Index node) { return isBuried(node, partner); })) return;
        const std::array<Touch<1>, 3> at{touchAt(nodes[0], index), touchAt(nodes[1], index), touchAt(nodes[2], index)};
        float edge = 0, spread = 0, lowest = infinity, travel = 0;
        bool clear = true;  // of the first corner's plane, for as long as the boxes hold
        for (std::size_t k = 0; k < 3; ++k) {
            const Vec3 side =
                group_.places[nodes[k]].v + at[k].measuredAt[0] - group_.places[nodes[0]].v - at[0].measuredAt[0];
            clear = clear && at[0].heights[0] + dot(side, at[0].normal) > reachOf(nodes[k], at[k], at[0].normal);
            edge = max(edge, lengthSquared(group_.between(nodes[k], nodes[(k + 1) % 3])));
            spread = max(spread, lengthSquared(at[k].normal - at[(k + 1) % 3].normal));
            lowest = min(lowest, at[k].heights[0]);
            travel = max(travel, lengthSquared(group_.velocities[nodes[k]].v - partner.velocity.linear));
        }
        const Convex& convex = obstacle.shape.convex;
        const bool slides = model_.isRope() && travel * square(group_.state->deltaTime()) > square(model_.radius);
        const bool smooth =
            convex.kind == ConvexKind::Sphere
                ? edge < 4 * convex.radius * model_.radius && 4 * edge < square(convex.radius)
                : !slides && (spread < 1e-8f || (edge * spread < 16 * square(model_.radius) && square(lowest) < edge));
        if (clear || lowest < 0 || (smooth && !(model_.isRope() && spread > 1e-8f)) ||
            letsThrough(group_.state->bodies, partner.body, at[0].normal))
            return;
        Touch<3> touch{nodes, index, {}, {}, {}, {}};
        measureTouch(group_, touch, {at[0].measuredAt[0], at[1].measuredAt[0], at[2].measuredAt[0]});
        // One that is cut by a sheet of the level has no side to go back to.
        if (convex.kind != ConvexKind::Triangle || std::ranges::min(touch.heights) > 0)
            group_.facetTouches[conductOf(partner)].push_back(touch);
    }

    Group& group_;
    Index index_;
    const Member& member_;
    const SoftModel& model_;
    Aabb box_;
    WideBox travel_{};
};

}  // namespace

void findTouchesOf(Group& group, Index member) { TouchFinder(group, member).find(); }

}  // namespace hazumi::soft
