#include "impacts/blow.hpp"

#include "solver/contacts/contact_laws.hpp"

namespace hazumi {
namespace {

// The ceiling on one blow, in rows swept. What is left of the approach then falls to the solver.
constexpr Index maxWork = 40'000;

Screw<double> toDouble(const Screw<float>& screw) {
    return {hazumi::toDouble(screw.linear), hazumi::toDouble(screw.angular)};
}

/// What a unit impulse along a direction does to a body at the end of an arm: a force and a moment.
Screw<double> jacobianAt(const Vec3& arm, const Screw<float>& direction, double sign) {
    const Screw<double> unit = toDouble(direction);
    return {unit.linear * sign, (cross(hazumi::toDouble(arm), unit.linear) + unit.angular) * sign};
}

Screw<double> respond(const InverseMass<float>& inverseMass, const Screw<double>& impulse) {
    const Sym3& w = inverseMass.angular;
    return {scaled(hazumi::toDouble(inverseMass.linear), impulse.linear),
            Symmetric3<double>{w.xx, w.yy, w.zz, w.xy, w.xz, w.yz} * impulse.angular};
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

void Blow::addPoint(const Touch& touch) {
    const auto addAlong = [&](const Vec3& direction) -> Row& {
        return addRow(touch.a, touch.b, jacobianAt(touch.armA, {direction, {}}, -1),
                      jacobianAt(touch.armB, {direction, {}}, 1));
    };
    Point& point =
        points_.emplace_back(Point{rows_.count(), touch.restitution, max(touch.staticFriction, touch.dynamicFriction)});
    addAlong(touch.normal);
    if (point.friction == 0) return;

    const Vec3 tangent = perpendicular(touch.normal);
    for (const Vec3& direction : {tangent, cross(touch.normal, tangent)})
        addAlong(direction).target = dot(touch.surfaceVelocity, direction);
    // One mass for both, as in FrictionRows.
    Row &first = rows_[point.row + 1], &second = rows_[point.row + 2];
    const double k00 = coupling(first, first), k11 = coupling(second, second);
    first.mass = second.mass =
        inverseOfPositive((k00 + k11) / 2 + sqrt(square((k00 - k11) / 2) + square(coupling(first, second))));
    const bool slides = square(speedBefore(first)) + square(speedBefore(second)) > square(speedToSlide);
    point.friction = slides ? touch.dynamicFriction : touch.staticFriction;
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
        sum += rows_[point.row].impulse * abs(dot(rows_[point.row].jacobianB.linear, hazumi::toDouble(direction)));
    return static_cast<float>(sum);
}

void Blow::sweep(const Point& point) {
    Row& normal = rows_[point.row];
    setImpulse(normal, max(normal.impulse - normal.mass * speedOf(normal), normal.least));
    if (point.friction == 0) return;

    Row &first = rows_[point.row + 1], &second = rows_[point.row + 2];
    const double wanted[2] = {first.impulse - first.mass * speedOf(first),
                              second.impulse - second.mass * speedOf(second)};
    const double squared = square(wanted[0]) + square(wanted[1]), limit = point.friction * normal.impulse;
    const double share = squared > square(limit) ? limit / sqrt(squared) : 1;
    setImpulse(first, wanted[0] * share);
    setImpulse(second, wanted[1] * share);
}

void Blow::sweep(Hold& hold) {
    const std::span rows = std::span(rows_).subspan(hold.firstRow, hold.endRow - hold.firstRow);
    for (Row& row : rows) setImpulse(row, clamp(row.impulse - row.mass * speedOf(row), row.least, row.most));
    if (min(hold.rating.impulse, hold.rating.moment) == infinity) return;
    const float share = hold.rating.bearableShare(hold.spent, impulseOf(hold));
    hold.yielded = share < 1;
    for (Row& row : rows) setImpulse(row, row.impulse * share);
}

// A sweep passes only the share m / M of a blow through a light body m under a heavy one M, so it would take about
// M / m sweeps. Going on in the direction of the sweeps before takes about the square root of that. This is the
// nonsmooth nonlinear conjugate gradient method (Silcowitz-Hansen, Niebe and Erleben, 2010).
void Blow::accelerate(double share) {
    for (Row& row : rows_) {
        row.impulse += share * row.trend;
        row.trend = row.impulse - row.previous;
        row.previous = row.impulse;
    }
    for (Participant& body : bodies) {
        body.velocity.add(body.trend, share);
        body.trend = body.velocity;
        body.trend.add(body.previous, -1);
        body.previous = body.velocity;
    }
}

void Blow::solve(float tolerance) {
    accelerate(0);
    for (double lastProgress = 0; !rows_.empty();) {
        for (const Point& point : points_) sweep(point);
        for (Hold& hold : holds) sweep(hold);
        work_ += rows_.count();

        double progress = 0, fastest = 0;  // J, and m^2/s^2 of the speed that a row had to mend
        for (const Row& row : rows_) {
            const double change = row.impulse - row.previous, speed = change * inverseOfPositive(row.mass);
            progress += change * speed;
            fastest = max(fastest, square(speed));
        }
        if (!(fastest > square(tolerance)) || work_ > maxWork) return;
        accelerate(progress < lastProgress ? progress / lastProgress : 0);
        lastProgress = progress;
    }
}

void Blow::restitute(bool bounces, float tolerance) {
    bool hasSource = false;
    if (bounces) {
        for (const Point& point : points_) {
            Row& normal = rows_[point.row];
            normal.least = normal.impulse * (1 + point.restitution);
            setImpulse(normal, normal.least);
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
    for (const Row& row : rows_) {
        const double before = speedBefore(row);
        linear += row.impulse * before;
        quadratic += row.impulse * (speedOf(row) - before) / 2;
    }
    if (linear + quadratic <= 0) return;
    const double share = linear < 0 ? -linear / quadratic : 0;
    for (Row& row : rows_) setImpulse(row, row.impulse * share);
}

}  // namespace hazumi
