// Contacts of nodes and facets with rigid bodies. Each keeps a plane that has all of a convex obstacle behind it. While
// it stays above that plane it cannot touch, so it is measured again only when it is under it and has slid a way.
#include <algorithm>

#include "base/sort.hpp"
#include "soft/group.hpp"
#include "soft/nearest.hpp"
#include "world/contacts.hpp"

namespace hazumi::soft {
namespace {

/// How far something is from an obstacle, in m, and in which direction. Inside it is negative.
struct Clearance {
    float distance;
    Vec3 normal;
};

Clearance fromBox(const OrientedBox& box, float scale, const Vec3& point) {
    const Vec3 local = transposed(box.axes) * (point - box.center * scale), out = abs(local) - box.halfSize * scale;
    const Vec3 signs{local.x < 0 ? -1.0f : 1.0f, local.y < 0 ? -1.0f : 1.0f, local.z < 0 ? -1.0f : 1.0f};
    const float most = maxComponent(out);
    const Vec3 beyond = max(out, Vec3{});
    if (most > 1e-10f) return {length(beyond), box.axes * scaled(normalized(beyond), signs)};
    return {most, out.y == most ? box.axes.y * signs.y : (out.x == most ? box.axes.x * signs.x : box.axes.z * signs.z)};
}

Clearance fromCylinder(const Convex& cylinder, const Vec3& point) {
    const Vec3 radial = radialOf(point), up{0, point.y < 0 ? -1.0f : 1.0f, 0};
    const float side = dot(point, radial) - cylinder.radius, end = abs(point.y) - cylinder.halfHeight;
    if (side <= 0 || end <= 0) return side > end ? Clearance{side, radial} : Clearance{end, up};
    return {sqrt(side * side + end * end), normalized(radial * side + up * end)};
}

PlacedConvex shapeOf(const Obstacle& obstacle) {
    PlacedConvex shape = obstacle.shape;
    shape.convex.corners = obstacle.corners.data();
    return shape;
}

Clearance clearanceOf(const Obstacle& obstacle, const Vec3& point) {
    const Convex& convex = obstacle.shape.convex;
    const Vec3 local = untransform(obstacle.shape.pose, point);
    Clearance found{local.y, {0, 1, 0}};  // from a plane
    if (convex.kind == ConvexKind::Hull && convex.hull->isBox) {
        found = fromBox(convex.hull->box, convex.scale, local);
    } else if (convex.kind == ConvexKind::Triangle) {
        const Mat3 around{obstacle.corners[0] - local, obstacle.corners[1] - local, obstacle.corners[2] - local};
        const Vec3 mix = nearestMix(around.x, around.y, around.z);
        const Vec3 face =
            normalized(cross(obstacle.corners[1] - obstacle.corners[0], obstacle.corners[2] - obstacle.corners[0]));
        const Vec3 away = minComponent(mix) > 0 ? face * -dot(face, around.x) : -(around * mix);
        found = {length(away), normalized(away, face)};
    } else if (convex.kind == ConvexKind::Hull || convex.radius != convex.topRadius) {
        const SurfacePoint nearest = nearestTo({{}, {point, {}}}, shapeOf(obstacle));
        return {nearest.distance, nearest.normal};
    } else if (convex.kind == ConvexKind::Cylinder) {
        found = fromCylinder(convex, local);
    } else if (convex.kind != ConvexKind::Plane) {
        const Vec3 away = local - Vec3{0, clamp(local.y, -convex.halfHeight, convex.halfHeight), 0};
        found = {length(away) - convex.radius, normalized(away)};
    }
    return {found.distance, rotate(obstacle.shape.pose.rotation, found.normal)};
}

// Sets a touch's plane for its nodes at `shifts`, as the obstacle sees them.
void measureTouch(const Group& group, Touch<1>& touch, const std::array<Vec3, 1>& shifts) {
    const Clearance found = clearanceOf(group.obstacles[touch.obstacle], group.places[touch.nodes[0]].v + shifts[0]);
    touch = {touch.nodes, touch.obstacle, found.normal, {found.distance}, {1}, shifts};
}

void measureTouch(const Group& group, Touch<3>& touch, const std::array<Vec3, 3>& shifts) {
    const Obstacle& obstacle = group.obstacles[touch.obstacle];
    const Vec3 first = group.places[touch.nodes[0]].v + shifts[0];
    std::array<Vec3, 3> corners{};
    for (std::size_t k = 1; k < 3; ++k)
        corners[k] = (group.places[touch.nodes[k]].v - group.places[touch.nodes[0]].v) + (shifts[k] - shifts[0]);
    const auto mixNearest = [&](const Vec3& point) {
        return nearestMix(-point, corners[1] - point, corners[2] - point);
    };
    Vec3 mix;
    Clearance found{};
    if (obstacle.shape.convex.kind == ConvexKind::Sphere) {
        mix = mixNearest(obstacle.shape.pose.position - first);
        found = clearanceOf(obstacle, first + corners[1] * mix.y + corners[2] * mix.z);
    } else {
        const SurfacePoint nearest = nearestTo({convexOf(corners), {first, {}}}, shapeOf(obstacle));
        mix = mixNearest(nearest.point + nearest.normal * nearest.distance - first);
        found = {nearest.distance, nearest.normal};
    }
    const Vec3 spot = corners[1] * mix.y + corners[2] * mix.z;
    touch = {touch.nodes, touch.obstacle, found.normal, {}, {mix.x, mix.y, mix.z}, shifts};
    for (std::size_t k = 0; k < 3; ++k) touch.heights[k] = found.distance + dot(found.normal, corners[k] - spot);
}

/// From a partner's centre to a node, now.
HAZUMI_INLINE Vec3 armTo(const Group& group, const Partner& partner, Index node) {
    return (group.places[node].v - partner.center) + (group.shifts[node].v - partner.shift.linear);
}

/// A node's shift, as a partner sees it that has not moved since the start of the step.
HAZUMI_INLINE Vec3 shiftSeenBy(const Group& group, const Partner& partner, Index node) {
    if (!partner.moves) return group.shifts[node].v;
    const Vec3 arm = armTo(group, partner, node), nudged = partner.nudge.linear + cross(partner.nudge.angular, arm);
    const Vec3 t = cross(arm + arm, vectorPart(partner.turn));
    return (group.shifts[node].v - partner.shift.linear) + (t * partner.turn.w + cross(t, vectorPart(partner.turn))) -
           unrotate(partner.turn, nudged);
}

/// Likewise, how far it has gone in this substep. Before the first it is nothing.
Vec3 strideSeenBy(const Group& group, const Partner& partner, Index node) {
    if (!partner.moves) return group.strideOf(node);
    return unrotate(partner.turn, group.strideOf(node) - partner.strideAt(armTo(group, partner, node)));
}

// If it has gone under its plane, it is measured where it came near that, and so on along its way. That is
// conservative advancement, and so it cannot jump through a thin wall.
template <int Corners>
void followTouch(const Group& group, Touch<Corners>& touch, const std::array<Vec3, Corners>& now) {
    const Obstacle& obstacle = group.obstacles[touch.obstacle];
    std::array<Vec3, Corners> strides, between;
    for (std::size_t k = 0; k < Corners; ++k)
        strides[k] = strideSeenBy(group, group.partners[obstacle.partner], touch.nodes[k]);
    for (int advance = 0; advance < 4; ++advance) {
        float back = 0;  // the share of the substep
        for (std::size_t k = 0; k < Corners; ++k) {
            const float under =
                obstacle.radius / 8 - touch.heights[k] - dot(touch.normal, now[k] - touch.measuredAt[k]);
            const float closing = -dot(touch.normal, strides[k]);
            if (under > 0) back = max(back, under < closing ? under / closing : 1);
        }
        for (std::size_t k = 0; k < Corners; ++k) between[k] = now[k] - strides[k] * back;
        const Vec3 before = touch.normal;
        measureTouch(group, touch, between);
        if (back == 0 || dot(before, touch.normal) > 0.9999f) return;
    }
}

/// A facet may sink in by half of its radius, so that on a gentle curve the nodes alone bear the load.
template <int Corners>
HAZUMI_INLINE float reachOfTouch(const Obstacle& obstacle) {
    return Corners == 1 ? obstacle.radius : obstacle.radius / 2;
}

// Parts a touch that overlaps by `depth` m, with Coulomb's friction on how far it slid in this substep.
template <int Corners>
HAZUMI_INLINE void pressTouch(Group& group, Touch<Corners>& touch, Obstacle& obstacle, float depth) {
    Partner& partner = group.partners[obstacle.partner];
    Vec3 normal = partner.moves ? rotate(partner.turn, touch.normal) : touch.normal;
    std::array<float, Corners> yields;
    Vec3 stride = obstacle.surfaceVelocity * -group.substep, arm = normal * (depth - reachOfTouch<Corners>(obstacle));
    float mobility = 0, most = 0, burden = 0;
    for (std::size_t k = 0; k < Corners; ++k) {
        const Index node = touch.nodes[k];
        const float free = partner.yields ? group.mobilityOf(node, normal) : group.shifts[node].w;
        yields[k] = touch.shares[k] * free;
        mobility += touch.shares[k] * yields[k];
        most = max(most, free);
        stride += group.strideOf(node) * touch.shares[k];
        if (partner.moves) arm += armTo(group, partner, node) * touch.shares[k];
        if (Corners == 1 && !partner.yields) burden = group.grounds[node].w;
    }
    if (!partner.yields && mobility <= 0.02f * most) return;  // too near a pin to be levered out
    // A cloth that lies on the level is as smooth as that, and its nodes are no bumps.
    if (const Vec3& ground = group.grounds[touch.nodes[0]].v; most == 0 && dot(ground, normal) < -0.7f) {
        normal = -ground;
        if (obstacle.shape.convex.kind == ConvexKind::Sphere)
            arm -= across(arm - rotate(partner.turn, obstacle.shape.pose.position - partner.center), normal);
    }
    if (partner.moves) stride -= partner.strideAt(arm);
    const float closing = -dot(stride, normal);
    const float parting = partingOf(depth, closing, group.substep);
    const float press = parting * inverseOrZero(mobility + (partner.yields ? partner.mobility(arm, normal) : 0));

    const auto mixOf = [&](const std::vector<Vec4>& shifts) {
        Vec3 sum;
        for (std::size_t k = 0; k < Corners; ++k) sum += shifts[touch.nodes[k]].v * touch.shares[k];
        return sum;
    };
    const bool heldBefore = Corners > 1 && !partner.yields && group.elapsed - touch.grip.when < 1.5f * group.substep;
    const Vec3 slip =
        heldBefore ? across(stride + (mixOf(group.starts) - touch.grip.leftAt), normal) : stride + normal * closing;
    const float slid = length(slip);
    const Vec3 against = slip * -inverseOrZero(slid);
    const float hold = slid * inverseOrZero(mobility + (partner.yields ? partner.mobility(arm, against) : 0));
    const bool sticks = hold <= obstacle.staticFriction * (press + burden);
    const Vec3 push =
        normal * press + against * (sticks ? hold : min(hold, obstacle.dynamicFriction * (press + burden)));
    for (std::size_t k = 0; k < Corners; ++k) {
        group.shifts[touch.nodes[k]].v += push * yields[k];
        if (partner.yields && yields[k] == 0) group.grounds[touch.nodes[k]].w += press * touch.shares[k];
    }
    if constexpr (Corners > 1) {
        touch.grip.leftAt = mixOf(group.shifts);
        touch.grip.when = group.elapsed;
    }
    if (partner.yields) partner.take(-push, arm);
    obstacle.push -= push + normal * burden;
    float& deepest = group.members[obstacle.member].deepest;
    deepest = max(deepest, press * mobility);
}

template <int Corners>
void solveTouchList(Group& group, std::vector<Touch<Corners>>& touches) {
    for (Touch<Corners>& touch : touches) {
        Obstacle& obstacle = group.obstacles[touch.obstacle];
        const Partner& partner = group.partners[obstacle.partner];
        std::array<Vec3, Corners> now;
        const auto heightOf = [&](std::size_t k) {
            return touch.heights[k] + dot(touch.normal, now[k] - touch.measuredAt[k]);
        };
        float lowest = infinity, slid = 0;
        for (std::size_t k = 0; k < Corners; ++k) {
            now[k] = shiftSeenBy(group, partner, touch.nodes[k]);
            lowest = min(lowest, heightOf(k));
            // A facet that tilts has a new nearest point too.
            const Vec3 gone = now[k] - touch.measuredAt[k];
            slid =
                max(slid, lengthSquared(k == 0 ? across(gone, touch.normal) : gone - (now[0] - touch.measuredAt[0])));
        }
        const float reach = reachOfTouch<Corners>(obstacle);
        if (lowest >= 1.1f * reach) continue;
        if (slid > square(obstacle.leeway)) followTouch<Corners>(group, touch, now);
        float height = 0;
        for (std::size_t k = 0; k < Corners; ++k) height += touch.shares[k] * heightOf(k);
        if (Corners == 1 && !partner.yields && height < 1.1f * obstacle.radius)
            group.grounds[touch.nodes[0]].v = partner.moves ? rotate(partner.turn, touch.normal) : touch.normal;
        if (height < reach) pressTouch<Corners>(group, touch, obstacle, reach - height);
    }
}

void setSeat(SeatBatch& batch, Index lane, const Touch<1>& touch) {
    batch.nodes[lane] = touch.nodes[0];
    batch.heights[lane] = touch.heights[0];
    for (int axis = 0; axis < 3; ++axis) {
        batch.normals[axis][lane] = component(touch.normal, axis);
        batch.measuredAt[axis][lane] = component(touch.measuredAt[0], axis);
    }
}

Vec3 vectorAt(const float (&parts)[3][softLanes], Index lane) {
    return {parts[0][lane], parts[1][lane], parts[2][lane]};
}

// The touches of one obstacle follow each other, and have a node each.
void seatNodes(Group& group) {
    Index lane = 0;
    for (const Touch<1>& touch : group.nodeTouches[Stands]) {
        const Obstacle& obstacle = group.obstacles[touch.obstacle];
        if (group.seatRuns.empty() || group.seatRuns.back().obstacle != touch.obstacle) {
            const auto first = static_cast<Index>(group.seats.size());
            group.seatRuns.push_back({touch.obstacle, first, first});
            lane = 0;
        }
        if (lane == 0) {
            SeatBatch& batch = group.seats.emplace_back();
            std::ranges::fill(batch.nodes, group.members[obstacle.member].end);
            std::ranges::fill(batch.heights, infinity);
            ++group.seatRuns.back().end;
        }
        setSeat(group.seats.back(), lane, touch);
        lane = (lane + 1) % softLanes;
    }
}

void solveSeats(Group& group, const SeatRun& run, bool burdened) {
    struct Context {
        const Group& group;
        Index obstacle;
    };
    const auto remeasure = [](const void* context, SeatBatch& batch, Index lane) {
        const auto& [all, obstacle] = *static_cast<const Context*>(context);
        Touch<1> touch{{batch.nodes[lane]},   obstacle, vectorAt(batch.normals, lane),
                       {batch.heights[lane]}, {1},      {vectorAt(batch.measuredAt, lane)}};
        followTouch<1>(all, touch, {all.shifts[touch.nodes[0]].v});
        setSeat(batch, lane, touch);
    };
    const Context context{group, run.obstacle};
    const Obstacle& obstacle = group.obstacles[run.obstacle];
    const SeatSweep sweep{.batches = group.seats.data(),
                          .shifts = group.shifts.data(),
                          .starts = group.starts.data(),
                          .grounds = burdened ? group.grounds.data() : nullptr,
                          .drift = obstacle.surfaceVelocity * group.substep,
                          .radius = obstacle.radius,
                          .leeway = obstacle.leeway,
                          .staticFriction = obstacle.staticFriction,
                          .dynamicFriction = obstacle.dynamicFriction,
                          .substep = group.substep,
                          .deepest = &group.members[obstacle.member].deepest,
                          .remeasure = remeasure,
                          .context = &context};
    runKernel(*group.kernels, &SoftKernels::pressSeats, sweep, run.first, run.end);
}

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

void addTouch(SoftBody& body, BodyId other, const Vec3& force) {
    if (force == Vec3{}) return;
    const auto place =
        std::ranges::find_if(body.touches, [&](const SoftTouch& touch) { return touch.body.index >= other.index; });
    if (place != body.touches.end() && place->body == other) {
        place->force += force;
    } else {
        body.touches.insert(place, {other, force});
    }
}

void reportTouches(Group& group) {
    for (const SeatRun& run : group.seatRuns)
        for (Index seat = softLanes * run.first; seat < softLanes * run.end; ++seat)
            group.obstacles[run.obstacle].push -= vectorAt(group.seats[seat / softLanes].pushes, seat % softLanes);
    group.seats.clear();
    group.seatRuns.clear();
    for (const Obstacle& obstacle : group.obstacles)
        addTouch(*group.members[obstacle.member].body, group.state->bodies.id(group.partners[obstacle.partner].body),
                 obstacle.push / (group.substep * group.state->deltaTime()));
    group.obstacles.clear();
}

void findTouches(Group& group) {
    reportTouches(group);
    for (Vec4& ground : group.grounds) ground.v = {};
    for (auto& touches : group.nodeTouches) touches.clear();
    for (auto& touches : group.facetTouches) touches.clear();
    group.measured.resize(group.places.size());
    for (Touch<1>& touch : group.measured) touch.obstacle = none;
    for (Index member = 0; member < group.members.size(); ++member) TouchFinder(group, member).find();
    for (const Conduct conduct : {Moves, Stands})
        for (const Touch<1>& touch : group.nodeTouches[conduct])
            if (touch.heights[0] < 1.1f * group.obstacles[touch.obstacle].radius)
                group.grounds[touch.nodes[0]].v = touch.normal;
    seatNodes(group);
}

// What cannot be moved comes last, and tells the next substep which nodes lie on it.
void solveTouches(Group& group) {
    solveTouchList(group, group.facetTouches[Yields]);
    solveTouchList(group, group.nodeTouches[Yields]);
    solveTouchList(group, group.facetTouches[Moves]);
    solveTouchList(group, group.facetTouches[Stands]);
    if (group.nodeTouches[Moves].empty() && group.seats.empty()) return;
    const bool burdened = !group.nodeTouches[Yields].empty() || !group.facetTouches[Yields].empty() ||
                          !group.meetings.empty() || !group.neighbours.empty();
    for (std::size_t node = 0; burdened && node < group.grounds.size(); ++node) group.grounds[node].v = {};
    solveTouchList(group, group.nodeTouches[Moves]);
    for (const SeatRun& run : group.seatRuns) solveSeats(group, run, burdened);
    for (std::size_t node = 0; burdened && node < group.grounds.size(); ++node) group.grounds[node].w = 0;
}

}  // namespace hazumi::soft
