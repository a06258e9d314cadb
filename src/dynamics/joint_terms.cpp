// A JointDef's optional fields and lists, as a chain of plain records. Most joints have none or few.

#include "dynamics/joints.hpp"

namespace hazumi {
namespace {

JointTerm termOf(JointTerm::Field field, const Limit& limit) {
    return {.field = field,
            .hasSpring = limit.spring.has_value(),
            .numbers = {limit.min, limit.max},
            .spring = limit.spring.value_or(Spring{})};
}

JointTerm termOf(JointTerm::Field field, const Motor& motor) {
    return {.field = field,
            .hasSpring = motor.spring.has_value(),
            .hasPosition = motor.position.has_value(),
            .scaleByMass = motor.scaleByMass,
            .numbers = {motor.position.value_or(0), motor.velocity, motor.maxForce},
            .spring = motor.spring.value_or(Spring{})};
}

JointTerm onAxes(JointTerm term, bool angular, int axes) {
    term.angular = angular;
    term.axes = static_cast<std::uint8_t>(axes);
    return term;
}

}  // namespace

void Joints::setTerms(Index joint, const JointDef& def) {
    Index& first = specs[joint].firstTerm;
    for (; first != none; first = terms[first].next) terms.remove(first);
    const auto prepend = [&](JointTerm term) {
        term.next = first;
        first = terms.add(term);
    };

    if (def.length) prepend({.field = JointTerm::Length, .numbers = {*def.length}, .spring = {}});
    if (def.cone) prepend({.field = JointTerm::Cone, .numbers = {*def.cone}, .spring = {}});
    if (def.spring) prepend({.field = JointTerm::Spring, .spring = *def.spring});
    if (def.limit) prepend(termOf(JointTerm::Limit, *def.limit));
    if (def.friction > 0) prepend({.field = JointTerm::Friction, .numbers = {def.friction}, .spring = {}});
    if (def.motor && def.motor->rotation) {  // it is read after its motor
        const auto [x, y, z, w] = *def.motor->rotation;
        prepend({.field = JointTerm::Rotation, .numbers = {x, y, z, w}, .spring = {}});
    }
    if (def.motor) prepend(termOf(JointTerm::Motor, *def.motor));
    if (def.steering) prepend(termOf(JointTerm::Steering, *def.steering));
    for (std::size_t i = def.limits.size(); i-- > 0;) {
        const auto& [angular, axes, limit] = def.limits[i];
        prepend(onAxes(termOf(JointTerm::AxisLimit, limit), angular, axes.x * 1 + axes.y * 2 + axes.z * 4));
    }
    for (std::size_t i = def.motors.size(); i-- > 0;)
        prepend(onAxes(termOf(JointTerm::AxisMotor, def.motors[i].motor), def.motors[i].angular, def.motors[i].axis));
}

void Joints::readTerms(Index joint, JointDef& def) const {
    for (Index index = specs[joint].firstTerm; index != none; index = terms[index].next) {
        const JointTerm& term = terms[index];
        const auto spring = term.hasSpring ? std::optional(term.spring) : std::nullopt;
        const Limit limit{term.numbers[0], term.numbers[1], spring};
        const Motor motor{term.hasPosition ? std::optional(term.numbers[0]) : std::nullopt, term.numbers[1],
                          term.numbers[2], spring, term.scaleByMass};
        const Axes axes{(term.axes & 1) != 0, (term.axes & 2) != 0, (term.axes & 4) != 0};
        switch (term.field) {
            case JointTerm::Length: def.length = term.numbers[0]; break;
            case JointTerm::Cone: def.cone = term.numbers[0]; break;
            case JointTerm::Spring: def.spring = term.spring; break;
            case JointTerm::Limit: def.limit = limit; break;
            case JointTerm::Motor: def.motor = motor; break;
            case JointTerm::Friction: def.friction = term.numbers[0]; break;
            case JointTerm::Rotation:
                if (def.motor)
                    def.motor->rotation = {term.numbers[0], term.numbers[1], term.numbers[2], term.numbers[3]};
                break;
            case JointTerm::Steering: def.steering = motor; break;
            case JointTerm::AxisLimit: def.limits.push_back({term.angular, axes, limit}); break;
            case JointTerm::AxisMotor: def.motors.push_back({term.angular, term.axes, motor}); break;
        }
    }
}

}  // namespace hazumi
