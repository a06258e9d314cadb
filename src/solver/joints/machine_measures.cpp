#include "solver/joints/machine_measures.hpp"

#include "math/functions.hpp"

namespace hazumi {
namespace {

Quaternion<double> widened(const Quat& q) { return {q.x, q.y, q.z, q.w}; }

// In rad about an axis of the body, from one rotation to the next. In doubles these add up to exactly the whole turn,
// so gears keep their phase however long they run.
double turnBetween(const Quat& from, const Quat& to, const Vec3& axis) {
    const Quaternion<double> by = inverse(widened(from)) * widened(to);
    const double along = dot(vectorPart(by), normalized(toDouble(axis)));
    return 2 * arcTangent(by.w < 0 ? -along : along, abs(by.w));
}

// The Jacobian of a measure of a's anchor against b, given each body's arm to that anchor.
Gauge relativeGauge(double value, const Screw<float>& direction, const Vec3& armA, const Vec3& armB) {
    const auto& [linear, angular] = direction;
    return {value, {{linear, cross(armA, linear) + angular}, {-linear, -cross(armB, linear) - angular}, {}}};
}

}  // namespace

Gauges MachineFrame::read(const Pose (&ends)[machineEnds], MachineRun& run) const {
    if (type == JointType::Path) return readPath(ends, run);
    return {{type == JointType::Pulley ? readRope(ends) : readTeeth(ends, run)}};
}

Gauge MachineFrame::readTeeth(const Pose (&ends)[machineEnds], MachineRun& run) const {
    const Pose& base = ends[2];
    Pose now[2];
    Vec3 axes[2];  // each in its body
    for (int side = 0; side < 2; ++side) {
        now[side] = {unrotate(normalized(widened(base.rotation)), ends[side].position - base.position),
                     inverse(base.rotation) * ends[side].rotation};
        axes[side] = rotate(mounts[side].rotation, Vec3{1, 0, 0});
    }
    const bool rack = type == JointType::RackAndPinion;
    if (run.continuous && run.carrier == carrier) {
        double slip = machine->ratio * turnBetween(run.last[0].rotation, now[0].rotation, axes[0]);
        slip += rack ? dot(run.last[1].position - now[1].position, toDouble(rotate(now[1].rotation, axes[1])))
                     : turnBetween(run.last[1].rotation, now[1].rotation, axes[1]);
        // A part that made over half a turn in a substep seems to have turned back. Whole turns are no slip.
        const double turn = 2 * pi * (rack ? abs(machine->ratio) : min(abs(machine->ratio), 1.0f));
        run.value += slip - std::floor(slip / turn + 0.5) * turn;
    } else {
        run.value = 0;
    }
    run = {run.value, {now[0], now[1]}, carrier, true};

    const Vec3 ofA = rotate(ends[0].rotation, axes[0]) * machine->ratio, ofB = rotate(ends[1].rotation, axes[1]);
    if (!rack) return {run.value, {{{}, ofA}, {{}, ofB}, {{}, -ofA - ofB}}};
    return {run.value, {{{}, ofA}, {-ofB, {}}, {ofB, cross(toFloat(ends[1].position - base.position), ofB) - ofA}}};
}

Gauge MachineFrame::readRope(const Pose (&ends)[machineEnds]) const {
    Gauge gauge;
    for (std::size_t side = 0; side < 2; ++side) {
        const Vec3 arm = rotate(ends[side].rotation, mounts[side].arm);
        const Vec3d span = ends[side].position + toDouble(arm) - machine->route->linkage.points[side];
        const float weight = side == 0 ? 1 : machine->ratio;
        const Vec3 direction = toFloat(normalized(span, {})) * weight;
        gauge.value += length(span) * weight;
        gauge.of[side] = {direction, cross(arm, direction)};
    }
    return gauge;
}

Gauges MachineFrame::readPath(const Pose (&ends)[machineEnds], MachineRun& run) const {
    const Spline& curve = machine->route->curve;
    const Quat toWorld = normalized(ends[1].rotation);
    const Vec3 armA = rotate(ends[0].rotation, mounts[0].arm);
    const Vec3d fromB = ends[0].position + toDouble(armA) - ends[1].position;
    const Vec3d anchor = unrotate(normalized(widened(toWorld)), fromB) - toDouble(mounts[1].arm);

    const double lap = run.continuous ? run.value : curve.nearest(anchor);
    run.value = curve.nearest(anchor, lap);
    run.continuous = true;
    const Spline::Sample here = curve.at(run.value);
    const Vec3d offset = anchor - here.point;

    // How fast the frame turns for each metre, from e' = turning x e for each of its axes.
    constexpr double stride = 1e-5;  // m
    const Matrix3<double> next = curve.at(run.value + stride).axes;
    const Vec3d turning =
        (cross(here.axes.x, next.x) + cross(here.axes.y, next.y) + cross(here.axes.z, next.z)) / (2 * stride);
    const Vec3 progress =
        rotate(toWorld, toFloat(here.slope / max(lengthSquared(here.slope) - dot(here.bend, offset), 0.25)));

    const Mat3 axes{toFloat(here.axes.x), toFloat(here.axes.y), toFloat(here.axes.z)};
    const Quat error = inverse(toWorld * toRotation(axes)) * (ends[0].rotation * mounts[0].rotation);
    const Vec3 angles = vectorPart(error) * (error.w < 0 ? -2.0f : 2.0f);
    Gauges gauges;
    for (int k = 0; k < 3; ++k) {
        const Vec3d& local = component(here.axes, k);
        const Vec3 axis = rotate(toWorld, toFloat(local));
        gauges.all[k] = k == 0 ? relativeGauge(run.value, {progress, {}}, armA, toFloat(fromB))
                               : relativeGauge(dot(local, offset), {axis, {}}, armA, toFloat(fromB));
        gauges.all[3 + k] = relativeGauge(
            component(angles, k), {progress * static_cast<float>(-dot(local, turning)), axis}, armA, toFloat(fromB));
    }
    return gauges;
}

}  // namespace hazumi
