#include "impacts/blow.hpp"

#include <algorithm>

#include "solver/contacts/contact_laws.hpp"

namespace hazumi {
namespace {

// The ceiling on one blow, in rows swept. What is left of the approach then falls to the solver.
constexpr Index maxWork = 60'000;

Screw<double> toDouble(const Screw<float>& screw) {
    return {hazumi::toDouble(screw.linear), hazumi::toDouble(screw.angular)};
}

/// What a unit impulse along a direction does to a body at the end of an arm: a force and a moment.
Screw<double> jacobianAt(const Vec3& arm, const Screw<float>& direction, double sign) {
    const Screw<double> unit = toDouble(direction);
    return {unit.linear * sign, (cross(hazumi::toDouble(arm), unit.linear) + unit.angular) * sign};
}

HAZUMI_INLINE Screw<double> respond(const InverseMass<float>& inverseMass, const Screw<double>& impulse) {
    const Sym3& w = inverseMass.angular;
    return {scaled(hazumi::toDouble(inverseMass.linear), impulse.linear),
            Symmetric3<double>{w.xx, w.yy, w.zz, w.xy, w.xz, w.yz} * impulse.angular};
}

/// The velocity of an arm's tip for each unit of impulse on it, in some axes: J M^-1 J^T.
Symmetric3<double> mobilityAt(const InverseMass<float>& inverseMass, const Vec3d& arm, const Matrix3<double>& axes) {
    if (inverseMass.linear == Vec3{} && inverseMass.angular.xx + inverseMass.angular.yy + inverseMass.angular.zz == 0)
        return {};
    const Screw<double> x{axes.x, cross(arm, axes.x)}, y{axes.y, cross(arm, axes.y)}, z{axes.z, cross(arm, axes.z)};
    const Screw<double> ofX = respond(inverseMass, x), ofY = respond(inverseMass, y), ofZ = respond(inverseMass, z);
    return {dot(x, ofX), dot(y, ofY), dot(z, ofZ), dot(x, ofY), dot(x, ofZ), dot(y, ofZ)};
}

/// Goes on by a share of the way from the result of the last sweep to that of this one.
template <class Value>
HAZUMI_INLINE void extrapolate(Value& value, Value& previous, double share) {
    const Value way = value - previous;
    previous = previous + way;
    value = value + way * share;
}

double inverseOfPositive(double x) { return x > 0 ? 1 / x : 0; }

}  // namespace

void Blow::clear() {
    bodies.clear();
    holds.clear();
    points_.clear();
    rows_.clear();
    work_ = 0;
}

Blow::Row& Blow::addRow(Index a, Index b, const Screw<double>& jacobianA, const Screw<double>& jacobianB) {
    rows_.push_back({a, b, jacobianA, jacobianB, respond(bodies[a].inverseMass, jacobianA),
                     respond(bodies[b].inverseMass, jacobianB)});
    rows_.back().mass = inverseOfPositive(coupling(rows_.back(), rows_.back()));
    return rows_.back();
}

double Blow::coupling(const Row& first, const Row& second) {
    return dot(first.jacobianA, second.responseA) + dot(first.jacobianB, second.responseB);
}

double Blow::speedOf(const Row& row) const {
    return dot(row.jacobianA, bodies[row.a].velocity) + dot(row.jacobianB, bodies[row.b].velocity) - row.target;
}

double Blow::speedBefore(const Row& row) const {
    return dot(row.jacobianA, bodies[row.a].before) + dot(row.jacobianB, bodies[row.b].before) - row.target;
}

void Blow::setImpulse(Row& row, double impulse) {
    bodies[row.a].velocity.add(row.responseA, impulse - row.impulse);
    bodies[row.b].velocity.add(row.responseB, impulse - row.impulse);
    row.impulse = impulse;
}

HAZUMI_INLINE Vec3d Blow::velocityOf(const Point& point, Screw<double> Participant::* velocity) const {
    const Screw<double>&a = bodies[point.a].*velocity, &b = bodies[point.b].*velocity;
    const Vec3d passing = (b.linear - a.linear) + (cross(b.angular, point.armB) - cross(a.angular, point.armA));
    return transposed(point.axes) * passing - point.target;
}

HAZUMI_INLINE void Blow::setImpulse(Point& point, const Vec3d& impulse) {
    const Vec3d change = point.axes * (impulse - point.impulse);
    point.impulse = impulse;
    Participant &a = bodies[point.a], &b = bodies[point.b];
    a.velocity.add(respond(a.inverseMass, {change, cross(point.armA, change)}), -1);
    b.velocity.add(respond(b.inverseMass, {change, cross(point.armB, change)}), 1);
}

void Blow::addPoint(const Touch& touch) {
    const Vec3d armA = hazumi::toDouble(touch.armA), armB = hazumi::toDouble(touch.armB);
    const Vec3d normal = hazumi::toDouble(touch.normal), tangent = perpendicular(normal);
    const Matrix3<double> axes{tangent, cross(normal, tangent), normal};
    const Vec3d target = across(hazumi::toDouble(touch.surfaceVelocity), normal);

    const Participant &a = bodies[touch.a], &b = bodies[touch.b];
    const Vec3d passing =
        b.before.linear + cross(b.before.angular, armB) - a.before.linear - cross(a.before.angular, armA);
    const bool slides = lengthSquared(across(passing, normal) - target) > square(speedToSlide);
    const CoulombPoint law(mobilityAt(a.inverseMass, armA, axes) + mobilityAt(b.inverseMass, armB, axes),
                           slides ? touch.dynamicFriction : touch.staticFriction);
    points_.push_back({touch.a, touch.b, armA, armB, axes, law, transposed(axes) * target, touch.restitution});
}

void Blow::addHold(const Hold& hold) {
    holds.push_back(hold);
    holds.back().firstRow = holds.back().endRow = rows_.count();
}

// Each row is made independent of the joint's earlier locks (Gram and Schmidt), so one sweep solves the whole joint.
void Blow::addHoldRow(const Screw<float>& direction, float least, float most) {
    Hold& hold = holds.back();
    Row& row = addRow(hold.a, hold.b, jacobianAt(hold.armA, direction, 1), jacobianAt(hold.armB, direction, -1));
    const double alone = coupling(row, row);
    for (const Row& lock : std::span(rows_).subspan(hold.firstRow, hold.endRow - hold.firstRow)) {
        if (lock.least == 0 || lock.most == 0) continue;
        const double share = -coupling(lock, row) * lock.mass;
        row.jacobianA.add(lock.jacobianA, share);
        row.jacobianB.add(lock.jacobianB, share);
        row.responseA.add(lock.responseA, share);
        row.responseB.add(lock.responseB, share);
    }
    const double left = coupling(row, row);
    row.mass = left > 1e-9 * alone ? 1 / left : 0;  // or else the locks hold it already
    row.target = speedBefore(row);
    row.least = least;
    row.most = most;
    ++hold.endRow;
}

Screw<float> Blow::impulseOf(const Hold& hold) const {
    Screw<double> sum;
    for (Index i = hold.firstRow; i < hold.endRow; ++i) sum.add(rows_[i].jacobianA, rows_[i].impulse);
    return {toFloat(sum.linear), toFloat(sum.angular - cross(hazumi::toDouble(hold.armA), sum.linear))};
}

float Blow::impulseAlong(const Vec3& direction, Index count) const {
    double sum = 0;
    for (const Point& point : std::span(points_).first(count))
        sum += point.impulse.z * abs(dot(point.axes.z, hazumi::toDouble(direction)));
    return static_cast<float>(sum);
}

void Blow::sweep(Point& point, Progress& progress) {
    const Vec3d velocity = velocityOf(point, &Participant::velocity);
    if (point.impulse == Vec3d{} && velocity.z >= 0) return;
    const Vec3d impulse = point.law.solve(point.impulse, velocity, point.least);
    const Vec3d change = impulse - point.impulse, mended = point.law.respond(change);
    setImpulse(point, impulse);
    progress.agreement += dot(impulse - point.previous, mended);
    progress.fastest = max(progress.fastest, lengthSquared(mended));
}

void Blow::sweep(Hold& hold, Progress& progress) {
    const std::span rows = std::span(rows_).subspan(hold.firstRow, hold.endRow - hold.firstRow);
    double before[maxJointRows];
    std::ranges::transform(rows, before, &Row::impulse);
    for (Row& row : rows) setImpulse(row, clamp(row.impulse - row.mass * speedOf(row), row.least, row.most));
    if (min(hold.rating.impulse, hold.rating.moment) < infinity) {
        const float share = hold.rating.bearableShare(hold.spent, impulseOf(hold));
        hold.yielded = share < 1;
        for (Row& row : rows) setImpulse(row, row.impulse * share);
    }
    for (std::size_t i = 0; i < rows.size(); ++i) {
        const double mended = (rows[i].impulse - before[i]) * inverseOfPositive(rows[i].mass);
        progress.agreement += (rows[i].impulse - rows[i].previous) * mended;
        progress.fastest = max(progress.fastest, square(mended));
    }
}

// A sweep passes only the share m / M of a blow through a light body m under a heavy one M, so it would take about
// M / m sweeps. Going on in the direction of the sweeps before takes about the square root of that. This is Nesterov's
// method. It starts anew whenever a sweep has to turn back (O'Donoghue and Candes, 2015).
void Blow::accelerate(double share) {
    for (Point& point : points_) extrapolate(point.impulse, point.previous, share);
    for (Row& row : rows_) extrapolate(row.impulse, row.previous, share);
    for (Participant& body : bodies) {
        extrapolate(body.velocity.linear, body.previous.linear, share);
        extrapolate(body.velocity.angular, body.previous.angular, share);
    }
}

// A single point's velocity follows from its own impulse, so the bodies need hear only of the result.
void Blow::settleAlone(Point& point, float tolerance) {
    Vec3d impulse = point.impulse, velocity = velocityOf(point, &Participant::velocity);
    if (impulse == Vec3d{} && velocity.z >= 0) return;
    for (bool open = true; open && work_ <= maxWork; work_ += 3) {
        const Vec3d next = point.law.solve(impulse, velocity, point.least), mended = point.law.respond(next - impulse);
        impulse = next;
        velocity += mended;
        open = lengthSquared(mended) > square(tolerance);
    }
    setImpulse(point, impulse);
}

void Blow::solve(float tolerance) {
    if (points_.count() == 1 && holds.empty()) return settleAlone(points_[0], tolerance);
    accelerate(0);
    for (double run = 0;;) {
        Progress progress;
        for (Point& point : points_) sweep(point, progress);
        for (Hold& hold : holds) sweep(hold, progress);
        work_ += 3 * points_.count() + rows_.count();
        if (!(progress.fastest > square(tolerance)) || work_ > maxWork) return;
        run = progress.agreement < 0 ? 0 : run + 1;
        accelerate(run / (run + 3));
    }
}

void Blow::restitute(bool bounces, float tolerance) {
    bool hasSource = false;
    if (bounces) {
        for (Point& point : points_) {
            point.least = point.impulse.z * (1 + point.restitution);
            setImpulse(point, {point.impulse.x, point.impulse.y, point.least});
            hasSource = hasSource || point.restitution > 1;
        }
        work_ /= 2;
        solve(tolerance);
    }
    if (!hasSource) forbidGain();
}

// The impulses P do the work P . (u + u') / 2, with u and u' the rows' speeds before and after. Poisson's hypothesis
// with friction can make that positive, and so can a blow that ran out of sweeps. With the share s of the impulses the
// work is s P . u + s^2 P . (u' - u) / 2, and we take the share at which that is zero.
void Blow::forbidGain() {
    double linear = 0, quadratic = 0;
    for (const Point& point : points_) {
        const Vec3d before = velocityOf(point, &Participant::before);
        linear += dot(point.impulse, before);
        quadratic += dot(point.impulse, velocityOf(point, &Participant::velocity) - before) / 2;
    }
    for (const Row& row : rows_) {
        const double before = speedBefore(row);
        linear += row.impulse * before;
        quadratic += row.impulse * (speedOf(row) - before) / 2;
    }
    if (linear + quadratic <= 0) return;
    const double share = linear < 0 ? -linear / quadratic : 0;
    for (Point& point : points_) setImpulse(point, point.impulse * share);
    for (Row& row : rows_) setImpulse(row, row.impulse * share);
}

}  // namespace hazumi
