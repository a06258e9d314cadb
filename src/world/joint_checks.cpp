// What a JointDef may say.

#include "base/checks.hpp"
#include "dynamics/joints.hpp"
#include "hazumi/limits.hpp"
#include "world/joint_setup.hpp"
#include "world/machine_setup.hpp"

namespace hazumi {
namespace {

constexpr double maxGain = 1e15;  // N/m, N s/m, or the like for an angle

std::string entryName(std::string opening, std::size_t index) { return opening.append(std::to_string(index)) += ']'; }

class JointChecks {
public:
    explicit JointChecks(const JointDef& def) : def_(def) {}

    Result<> run() {
        checks_.require(def_.type <= JointType::Path, "type", "no such type of joint");
        checkPlace();
        checkFieldsOfType();
        checkMachine(def_, checks_);
        checks_.within("length", def_.length.value_or(0), 0, limits::position)
            .within("cone", def_.cone.value_or(0), 0, 3.1416)
            .within("friction", def_.friction, 0, maxGain)
            .within("breakForce", def_.breakForce, 0, infinity)
            .within("breakTorque", def_.breakTorque, 0, infinity);
        check("spring", def_.spring);
        if (def_.limit) check("limit", *def_.limit);
        if (def_.motor) check("motor", *def_.motor);
        if (def_.steering) check("steering", *def_.steering);
        checkLists();
        if (!checks_.failed() && def_.type == JointType::SixAxis)
            checks_.require(!rowsOf(def_).overflowed, "limits",
                            "with the motors, more than 18 things to hold; a lock counts once for each of its axes",
                            ErrorCode::LimitExceeded);
        return checks_.result();
    }

private:
    // Names the field in full only if it is at fault, so that a good definition allocates nothing.
    void within(std::string_view object, std::string_view field, double value, double low, double high) {
        if (!(value >= low && value <= high)) checks_.within(std::string(object).append(field), value, low, high);
    }

    void check(std::string_view name, const std::optional<Spring>& spring, bool nested = false) {
        if (!spring) return;
        within(name, nested ? ".spring.stiffness" : ".stiffness", spring->stiffness, 0, maxGain);
        within(name, nested ? ".spring.damping" : ".damping", spring->damping, 0, maxGain);
    }

    void check(std::string_view name, const Limit& limit) {
        within(name, ".min", limit.min, -infinity, limits::position);
        within(name, ".max", limit.max, -limits::position, infinity);
        checks_.require(limit.min <= limit.max, name, "expected min to be no more than max");
        check(name, limit.spring, true);
    }

    void check(std::string_view name, const Motor& motor) {
        within(name, ".position", motor.position.value_or(0), -limits::position, limits::position);
        within(name, ".velocity", motor.velocity, -limits::speed, limits::speed);
        within(name, ".maxForce", motor.maxForce, 0, infinity);
        check(name, motor.spring, true);
        if (!motor.rotation) return;
        const bool turns = name == "motor" && (def_.type == JointType::Ball || def_.type == JointType::SixAxis);
        checks_.require(turns, name, "only the motor of a ball or a six-axis joint takes a rotation")
            .rotation("motor.rotation", *motor.rotation)
            .require(!motor.position, name, "give either a position or a rotation, not both")
            .require(!motor.spring || motor.velocity == 0, name, "a spring toward a rotation takes no velocity");
    }

    void checkPlace() {
        if (def_.frames) {
            checks_.position("frames.a.position", def_.frames->a.position)
                .rotation("frames.a.rotation", def_.frames->a.rotation)
                .position("frames.b.position", def_.frames->b.position)
                .rotation("frames.b.rotation", def_.frames->b.rotation);
            return;
        }
        checks_.position("anchor", def_.anchor).position("anchorB", def_.anchorB.value_or(def_.anchor));
        checks_.direction("axis", def_.axis);
        if (def_.up)
            checks_.direction("up", *def_.up)
                .require(length(cross(normalized(*def_.up), normalized(def_.axis))) > 1e-3f, "up",
                         "expected a direction across the axis, found one along it");
    }

    void checkFieldsOfType() {
        using enum JointType;
        const JointType type = def_.type;
        const bool line = type == Distance || type == Rope || type == Spring, bare = type == Fixed || type == SixAxis;
        checks_
            .require(!def_.length || line || type >= Pulley, "length",
                     "only a distance, rope, spring or pulley joint has one")
            .require(!def_.cone || type == Ball, "cone", "only a ball joint has one")
            .require(!def_.steering || type == Wheel, "steering", "only a wheel joint steers")
            .require(def_.limits.empty() || type == SixAxis, "limits", "only a six-axis joint has them; use limit")
            .require(def_.motors.empty() || type == SixAxis, "motors", "only a six-axis joint has them; use motor")
            .require(!def_.limit || !bare, "limit", "a fixed joint has none, and a six-axis joint takes limits")
            .require(!def_.motor || !bare || def_.motor->rotation, "motor",
                     "a fixed joint has none, and a six-axis joint takes motors")
            .require(def_.friction == 0 || (type <= Wheel && !bare) || type == Path, "friction",
                     "this type of joint has none")
            .require(!def_.spring || !bare, "spring",
                     "a fixed joint has none, and a six-axis joint's are in its limits")
            .require(def_.spring || type != Spring, "spring", "a spring joint needs its stiffness and damping");
    }

    void checkLists() {
        checks_.require(def_.limits.size() <= maxJointLimits, "limits", "expected at most 12", ErrorCode::LimitExceeded)
            .require(def_.motors.size() <= maxJointMotors, "motors", "expected at most 6", ErrorCode::LimitExceeded);
        if (checks_.failed()) return;
        for (std::size_t i = 0; i < def_.limits.size(); ++i) {
            const std::string name = entryName("limits[", i);
            checks_.require(def_.limits[i].axes != Axes{}, name, "expected at least one axis");
            check(name, def_.limits[i].limit);
        }
        for (std::size_t i = 0; i < def_.motors.size(); ++i) {
            const std::string name = entryName("motors[", i);
            checks_.require(def_.motors[i].axis >= 0 && def_.motors[i].axis <= 2, name,
                            "expected an axis of 0, 1 or 2");
            check(name, def_.motors[i].motor);
        }
    }

    const JointDef& def_;
    Checks checks_;
};

}  // namespace

Result<> checkJoint(const State& state, const JointDef& def) {
    if (!state.bodies.slots.contains(def.a)) return staleHandle("a");
    if (def.b && !state.bodies.slots.contains(def.b)) return staleHandle("b");
    if (def.a == def.b) return Error(ErrorCode::InvalidValue, "b: expected a body other than a");
    if (Result<> sound = JointChecks(def).run(); !sound || def.frames) return sound;

    // The anchors become frames, which must pass in their turn when the joint is changed or loaded.
    const auto reach = [&](BodyId body, const Position& anchor) {
        return body ? length(anchor - state.bodies.originPose(body.index).position) : 0;
    };
    const double farthest = max(reach(def.a, def.anchor), reach(def.b, def.anchorB.value_or(def.anchor)));
    Checks checks;
    checks.within("anchor (its distance from the body)", farthest, 0, limits::position - 1);
    if (def.type == JointType::Path && def.linkage)  // its points are kept in b's axes
        for (const Position& point : def.linkage->points)
            checks.within("points (their distance from b)", reach(def.b, point), 0, limits::position - 1);
    return checks.result();
}

}  // namespace hazumi
