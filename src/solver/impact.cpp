#include "solver/impact.hpp"

#include "solver/contacts/contact_laws.hpp"

namespace hazumi {
namespace {

constexpr int maxIterations = 32;
constexpr float tolerance = 1e-4f;  // of the largest impulse

LinearMasses<float> massesOf(const Impact& impact, const ImpactPoint& point) {
    return {impact.bodies[point.a].response.linear, impact.bodies[point.b].response.linear};
}

void push(Impact& impact, ImpactPoint& point, float impulse) {
    point.jacobian.apply(point.normal, massesOf(impact, point), impulse, impact.bodies[point.a].velocity,
                         impact.bodies[point.b].velocity);
    point.impulse += impulse;
}

float slidingSpeed(const Impact& impact, const ImpactPoint& point, int row) {
    return point.friction.speed(row, impact.bodies[point.a].velocity, impact.bodies[point.b].velocity) -
           point.surfaceSpeed[row];
}

// Each of these returns how much it changed the impulse, in N s.

float stopApproach(Impact& impact, ImpactPoint& point) {
    const float speed =
        point.jacobian.along(point.normal, impact.bodies[point.a].velocity, impact.bodies[point.b].velocity);
    const float change = max(-point.mass * speed, -point.impulse);
    push(impact, point, change);
    return abs(change);
}

float rub(Impact& impact, ImpactPoint& point, float coefficient) {
    FrictionRows<float>& friction = point.friction;
    const float before[2] = {friction.impulse[0], friction.impulse[1]};
    friction.solve(massesOf(impact, point), slidingSpeed(impact, point, 0), slidingSpeed(impact, point, 1),
                   coefficient * point.impulse, impact.bodies[point.a].velocity, impact.bodies[point.b].velocity);
    return abs(friction.impulse[0] - before[0]) + abs(friction.impulse[1] - before[1]);
}

// Only changes of velocity count here: what the bodies did before is the solver's business.
float hold(Impact& impact, ImpactJoint& joint) {
    ImpactBody world{};
    ImpactBody &a = impact.bodies[joint.a], &b = joint.b == none ? world : impact.bodies[joint.b];
    Screw<float> change = joint.block.velocity(a.velocity, b.velocity);
    change.add(joint.block.velocity(a.before, b.before), -1);
    const Screw<float> impulse = joint.block.solve(change);
    joint.block.apply(impulse, a.velocity, b.velocity);
    return length(impulse.linear);
}

template <class Solve>
void iterate(Impact& impact, const Solve& solve) {
    for (int iteration = 0; iteration < maxIterations; ++iteration) {
        float change = 0, largest = 0;
        for (ImpactPoint& point : impact.points) {
            change = max(change, solve(point));
            largest = max(largest, point.impulse);
        }
        for (ImpactJoint& joint : impact.joints) change = max(change, hold(impact, joint));
        if (change <= tolerance * largest) return;
    }
}

}  // namespace

void Impact::resolve() {
    for (ImpactPoint& point : points) {
        const float speed = sqrt(square(slidingSpeed(*this, point, 0)) + square(slidingSpeed(*this, point, 1)));
        if (speed <= speedToSlide) point.dynamicFriction = point.staticFriction;
    }
    iterate(*this, [&](ImpactPoint& point) {
        const float change = stopApproach(*this, point);
        return change + rub(*this, point, point.dynamicFriction);
    });
    for (ImpactPoint& point : points) push(*this, point, point.restitution * point.impulse);
    iterate(*this, [&](ImpactPoint& point) { return rub(*this, point, point.dynamicFriction); });
}

}  // namespace hazumi
