// The soft bodies' kernels, for one width of float.
#pragma once

#include "soft/element_laws.hpp"

namespace hazumi::soft {

template <class Real>
inline constexpr Index batchesIn = laneCount<Real> / softLanes;

/// `nodesOf(batch)` gives the four nodes of each batch.
template <class Real, class Nodes>
HAZUMI_INLINE Padded<Real> gatherNodes(const Vec4* values, const Nodes& nodesOf) {
    return gather<Padded, Real>([&](int lane) { return values + nodesOf(lane / 4)[lane % 4]; });
}

template <class Real, class Nodes>
HAZUMI_INLINE void scatterNodes(const Padded<Real>& wide, Vec4* values, const Nodes& nodesOf) {
    scatter<Padded, Real>(wide, [&](int lane) { return values + nodesOf(lane / 4)[lane % 4]; });
}

// Here an item is a node, which fills four lanes.
template <class Real>
void advanceNodesIn(const Advance& sweep, Index first, Index end) {
    const Advance all = sweep;
    for (Index node = first; node < end; node += batchesIn<Real>) {
        const auto load = [&](const Vec4* list) { return Real::load(&list[node].v.x); };
        const Real shift = load(all.shifts), correction = shift - load(all.aheads);
        const Real velocity = load(all.velocities) + (correction * all.rate + load(all.accelerations) * all.next);
        const Real ahead = shift + velocity * all.next;
        velocity.store(&all.velocities[node].v.x);
        shift.store(&all.starts[node].v.x);
        ahead.store(&all.aheads[node].v.x);
        ahead.store(&all.shifts[node].v.x);
    }
}

// Returns the share of its span by which each edge pulls a node of 1 kg, and moves its creep on.
template <class Real>
HAZUMI_INLINE Real pullOfEdges(const EdgeSweep& sweep, Index index, Real squaredSpan, Real mobility) {
    const Index lane = softLanes * index;
    const Real zero(0.0f), now = sqrt(squaredSpan), creep = Real::load(sweep.creeps + lane);
    const Real stretch = now - loadBatches<Real>([&](int k) { return sweep.batches[index + k].length; });
    (creep + (stretch * creepShare - creep) * sweep.creepRate).store(sweep.creeps + lane);
    Real error = max(stretch - max(creep, zero), zero) + min(stretch - min(creep, zero), zero) * sweep.pushShare;
    if (sweep.whole != nullptr) error = error * Real::load(sweep.whole + lane);
    return error / max(now * mobility, Real(1e-25f));
}

// From gathering to scattering is a longer chain than a processor can see past. Three short loops let it overlap them.
template <class Real>
void pullEdgesIn(const EdgeSweep& sweep, Index first, Index end) {
    constexpr Index most = 8, stride = batchesIn<Real>;
    const EdgeSweep all = sweep;
    Padded<Real> a[most], b[most];
    Vector3<Real> spans[most];
    Real pulls[most];
    for (Index start = first; start < end; start += most * stride) {
        const Index left = (end - start) / stride, count = left < most ? left : most;
        const auto nodesAt = [&](Index i, Index(EdgeBatch::* side)[softLanes]) {
            return [side, batches = all.batches + start + i * stride](int k) { return batches[k].*side; };
        };
        for (Index i = 0; i < count; ++i) {
            const Index lane = softLanes * (start + i * stride);
            a[i] = gatherNodes<Real>(all.shifts, nodesAt(i, &EdgeBatch::a));
            b[i] = gatherNodes<Real>(all.shifts, nodesAt(i, &EdgeBatch::b));
            spans[i] = Vector3<Real>{Real::load(all.x + lane), Real::load(all.y + lane), Real::load(all.z + lane)} +
                       (b[i].v - a[i].v);
        }
        for (Index i = 0; i < count; ++i)
            pulls[i] = pullOfEdges(all, start + i * stride, lengthSquared(spans[i]), a[i].w + b[i].w);
        for (Index i = 0; i < count; ++i) {
            scatterNodes<Real>({a[i].v + spans[i] * (pulls[i] * a[i].w), a[i].w}, all.shifts,
                               nodesAt(i, &EdgeBatch::a));
            scatterNodes<Real>({b[i].v - spans[i] * (pulls[i] * b[i].w), b[i].w}, all.shifts,
                               nodesAt(i, &EdgeBatch::b));
        }
    }
}

// Elements share their nodes, so their forces are added batch after batch, whatever the width.
template <class Real, Matrix3<Real> (*Law)(const ElementBatch*, const Matrix3<Real>&, const ElementSweep&)>
void addElementsIn(const ElementSweep& sweep, Index first, Index end) {
    const ElementSweep all = sweep;
    for (Index index = first; index < end; index += batchesIn<Real>) {
        const ElementBatch* batches = all.batches + index;
        const auto cornerAt = [&](int corner) {
            return gatherNodes<Real>(all.probes, [&](int k) { return batches[k].nodes[corner]; }).v;
        };
        const Vector3<Real> origin = cornerAt(0);
        const Matrix3<Real> on = Law(batches, {cornerAt(1) - origin, cornerAt(2) - origin, cornerAt(3) - origin}, all);
        const Vector3<Real> forces[4] = {-(on.x + on.y + on.z), on.x, on.y, on.z};
        float rows[4][softLanes][laneCount<Real>];  // by corner and lane: the x, y, z and w of each batch in turn
        HAZUMI_UNROLL
        for (int corner = 0; corner < 4; ++corner) {
            Real lanes[4] = {forces[corner].x, forces[corner].y, forces[corner].z, 0.0f};
            transposeFour(lanes);
            HAZUMI_UNROLL
            for (int lane = 0; lane < 4; ++lane) lanes[lane].store(rows[corner][lane]);
        }
        for (std::size_t k = 0; k < batchesIn<Real>; ++k) {
            HAZUMI_UNROLL
            for (int at = 0; at < 16; ++at) {
                float* sum = &all.forces[batches[k].nodes[at / 4][at % 4]].v.x;
                (Float4::load(sum) + Float4::load(&rows[at / 4][at % 4][4 * k])).store(sum);
            }
        }
    }
}

/// As a touch in soft/rigid_contacts.cpp, but the obstacle neither moves nor yields.
template <class Real>
class Seats {
public:
    HAZUMI_INLINE Seats(const SeatSweep& sweep, SeatBatch* batches)
        : sweep_(sweep), batches_(batches), shift_(gatherNodes<Real>(sweep.shifts, nodes())) {}

    /// Returns whether any is near enough to lie on the obstacle.
    HAZUMI_INLINE bool measure() {
        const Vector3<Real> gone = readPlanes();
        const auto near = height_ < Real(1.1f * sweep_.radius);
        if (!any(near)) return false;
        const unsigned slid = laneBits(both(near, lengthSquared(across(gone, normal_)) > Real(square(sweep_.leeway))));
        if (slid == 0) return true;
        for (Index lane = 0; lane < laneCount<Real>; ++lane)
            if ((slid >> lane & 1) != 0) sweep_.remeasure(sweep_.context, batches_[lane / softLanes], lane % softLanes);
        readPlanes();
        return true;
    }

    /// Returns how far each is parted, in m.
    HAZUMI_INLINE Real press() {
        const Real zero(0.0f), one(1.0f), burden = noteGround(), depth = Real(sweep_.radius) - height_;
        const auto pressed = depth > zero;
        const Vector3<Real> drift{sweep_.drift.x, sweep_.drift.y, sweep_.drift.z};
        const Vector3<Real> stride = shift_.v - gatherNodes<Real>(sweep_.starts, nodes()).v - drift;
        const Real closing = -dot(stride, normal_), parting = partingOf(depth, closing, sweep_.substep);
        const Vector3<Real> slip = stride + normal_ * closing;
        const Real slid = length(slip), load = parting + burden * shift_.w;  // m
        const Real held = select(slid <= load * sweep_.staticFriction, one,
                                 min(load * sweep_.dynamicFriction / max(slid, Real(1e-30f)), one));
        const Vector3<Real> change = normal_ * parting - slip * held;
        scatterNodes<Real>({select(pressed, shift_.v + change, shift_.v), shift_.w}, sweep_.shifts, nodes());

        const Vector3<Real> before = vectorIn(&SeatBatch::pushes);
        const Vector3<Real> pushes = before + (change * inverseOrZero(shift_.w) + normal_ * burden);
        storeGroups(select(pressed, pushes.x, before.x), [&](int k) { return batches_[k].pushes[0]; });
        storeGroups(select(pressed, pushes.y, before.y), [&](int k) { return batches_[k].pushes[1]; });
        storeGroups(select(pressed, pushes.z, before.z), [&](int k) { return batches_[k].pushes[2]; });
        return select(pressed, parting, zero);
    }

private:
    [[nodiscard]] HAZUMI_INLINE auto nodes() const {
        return [batches = batches_](int k) { return batches[k].nodes; };
    }

    [[nodiscard]] HAZUMI_INLINE Vector3<Real> vectorIn(float (SeatBatch::*field)[3][softLanes]) const {
        const auto part = [&](int axis) {
            return loadBatches<Real>([&](int k) { return (batches_[k].*field)[axis]; });
        };
        return {part(0), part(1), part(2)};
    }

    /// Returns how far the nodes have gone since they were measured.
    HAZUMI_INLINE Vector3<Real> readPlanes() {
        const Vector3<Real> gone = shift_.v - vectorIn(&SeatBatch::measuredAt);
        normal_ = vectorIn(&SeatBatch::normals);
        height_ = loadBatches<Real>([&](int k) { return batches_[k].heights; }) + dot(normal_, gone);
        return gone;
    }

    /// Returns the push that other things have added on each, in kg m.
    HAZUMI_INLINE Real noteGround() {
        if (sweep_.grounds == nullptr) return 0.0f;
        Padded<Real> ground = gatherNodes<Real>(sweep_.grounds, nodes());
        ground.v = select(height_ < Real(1.1f * sweep_.radius), normal_, ground.v);
        scatterNodes(ground, sweep_.grounds, nodes());
        return ground.w;
    }

    const SeatSweep& sweep_;
    SeatBatch* batches_;
    Padded<Real> shift_;
    Vector3<Real> normal_;
    Real height_{};  // m
};

template <class Real>
void pressSeatsIn(const SeatSweep& sweep, Index first, Index end) {
    const SeatSweep all = sweep;
    Real deepest(*all.deepest);
    for (Index index = first; index < end; index += batchesIn<Real>) {
        Seats<Real> seats(all, all.batches + index);
        if (seats.measure()) deepest = max(seats.press(), deepest);
    }
    float lanes[laneCount<Real>];
    deepest.store(lanes);
    for (const float lane : lanes) *all.deepest = max(lane, *all.deepest);
}

template <class Real>
constexpr SoftKernels softKernelTable() {
    return {batchesIn<Real>,
            advanceNodesIn<Real>,
            pullEdgesIn<Real>,
            pressSeatsIn<Real>,
            addElementsIn<Real, tetrahedronForces<Real>>,
            addElementsIn<Real, membraneForces<Real>>,
            addElementsIn<Real, weaveForces<Real>>,
            addElementsIn<Real, hingeForces<Real>>};
}

}  // namespace hazumi::soft
