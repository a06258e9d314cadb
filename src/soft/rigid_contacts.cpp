// Contacts of nodes and facets with rigid bodies. Each keeps a plane that has all of a convex obstacle behind it. While
// it stays above that plane it cannot touch, so it is measured again only when it is under it and has slid a way.
#include <algorithm>

#include "soft/touch_planes.hpp"

namespace hazumi::soft {
namespace {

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
    for (Index member = 0; member < group.members.size(); ++member) findTouchesOf(group, member);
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
