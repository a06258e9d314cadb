// What each type of joint is made of.

#include <algorithm>

#include "dynamics/joints.hpp"

namespace hazumi {
namespace {

constexpr Vec3 alongX{1, 0, 0}, alongY{0, 1, 0}, alongZ{0, 0, 1}, allAxes{1, 1, 1};
constexpr Vec3 unitAxes[3] = {alongX, alongY, alongZ};
constexpr Limit locked{0, 0};
constexpr float anyForce = 1e30f;  // N or N m

using Rule = RowRule<float>;

Rule quantity(Measure measure, const Vec3& axis, const Vec3& toward = {}) {
    return {.axis = axis, .measure = static_cast<float>(measure), .toward = toward};
}

bool sameQuantity(const Rule& a, const Rule& b) {
    return a.measure == b.measure && a.axis == b.axis && a.toward == b.toward;
}

// A distance or an angle without a sign has no direction at zero, so no single row can hold it there.
bool pinsToZero(const Limit& limit) { return limit.max <= 0; }

class RowMaker {
public:
    RowList make(const JointDef& def) {
        addRows(def);
        addTurns(def);
        alignAxle();
        addRim();
        RowList sorted{.rows = {}, .overflowed = list_.overflowed};
        for (int law = 0; law <= static_cast<int>(Law::Idle); ++law)
            for (const JointRow& row : rows())
                if (row.rule.is(static_cast<Law>(law))) sorted.rows[sorted.count++].rule = withinLimits(row.rule);
        return sorted;
    }

private:
    std::span<JointRow> rows() { return {list_.rows, static_cast<std::size_t>(list_.count)}; }

    void add(Rule rule, Law law, float maxForce = infinity, const Spring& spring = {}) {
        rule.law = static_cast<float>(law);
        rule.maxForce = min(maxForce, anyForce);
        rule.stiffness = spring.stiffness;
        rule.damping = spring.damping;
        for (const JointRow& row : rows())
            if (law == Law::Lock && row.rule.is(Law::Lock) && sameQuantity(row.rule, rule)) return;
        list_.overflowed = list_.overflowed || list_.count == maxJointRows;
        if (!list_.overflowed) list_.rows[list_.count++].rule = rule;
    }

    void bound(Rule rule, const Limit& limit) {
        if (limit.min == limit.max && limit.spring) {
            rule.position = limit.min;
            return add(rule, Law::Spring, infinity, *limit.spring);
        }
        const bool signless = rule.is(Measure::Distance) || rule.is(Measure::Swing) || rule.is(Measure::Angle);
        rule.min = signless && limit.min <= 0 ? -unbounded : max(limit.min, -unbounded);
        rule.max = min(limit.max, unbounded);
        if (limit.spring) return add(rule, Law::SoftLimit, infinity, *limit.spring);
        add(rule, limit.min == limit.max ? Law::Lock : Law::Limit);
    }

    void bound(bool angular, const Vec3& axes, const Limit& limit) {
        const float count = axes.x + axes.y + axes.z;
        const Measure single = angular ? Measure::Twist : Measure::Offset;
        if (count == 1) return bound(quantity(single, axes), limit);
        if (pinsToZero(limit)) {
            for (const Vec3& axis : unitAxes)
                if (dot(axis, axes) > 0) bound(quantity(single, axis), {0, 0, limit.spring});
        } else if (angular) {
            bound(quantity(count == 2 ? Measure::Swing : Measure::Angle, allAxes - axes), limit);
        } else {
            bound(quantity(Measure::Distance, axes), limit);
        }
    }

    void drive(Rule rule, const std::optional<Motor>& motor) {
        if (!motor) return;
        rule.position = motor->position.value_or(0);
        rule.velocity = motor->velocity;
        if (!motor->spring) return add(rule, motor->position ? Law::Servo : Law::Motor, motor->maxForce);
        rule.perMass = motor->scaleByMass ? 1 : 0;
        add(rule, Law::Spring, motor->maxForce,
            {motor->position ? motor->spring->stiffness : 0, motor->spring->damping});
    }

    // The joint's own freedom.
    void equip(const Rule& rule, const JointDef& def) {
        if (def.spring) bound(rule, {0, 0, def.spring});
        if (def.limit) bound(rule, *def.limit);
        if (!turns(def)) drive(rule, def.motor);
        if (def.type != JointType::Ball) rub(rule, def);
    }

    static bool turns(const JointDef& def) { return def.motor && def.motor->rotation; }

    void rub(const Rule& rule, const JointDef& def) {
        if (def.friction > 0) add(rule, Law::Rub, def.friction);
    }

    // What acts on all three axes of turning: a drive to a rotation, or else a ball's friction.
    void addTurns(const JointDef& def) {
        for (const Vec3& axis : unitAxes) {
            if (def.motor && def.motor->rotation) {
                Motor motor = *def.motor;
                motor.position = 0;
                drive(quantity(Measure::Turn, axis, towardOf(*def.motor->rotation)), motor);
            } else if (def.type == JointType::Ball) {
                rub(quantity(Measure::Turn, axis), def);
            }
        }
    }

    void addBall(const JointDef& def) {
        bound(false, allAxes, locked);
        if (def.cone) bound(true, alongY + alongZ, {0, *def.cone});
        if (def.spring) bound(true, alongY + alongZ, {0, 0, def.spring});
        equip(quantity(Measure::Twist, alongX), def);
    }

    void addLine(const JointDef& def) {
        const float length = def.length.value_or(0);
        if (def.type == JointType::Rope) bound(false, allAxes, {0, length});
        if (def.type == JointType::Distance && !def.limit && !def.motor) bound(false, allAxes, {length, length});
        if (def.spring) bound(false, allAxes, {length, length, def.spring});
        if (def.limit) bound(false, allAxes, *def.limit);
        drive(quantity(Measure::Distance, allAxes), def.motor);
        rub(quantity(Measure::Distance, allAxes), def);
    }

    void addWheel(const JointDef& def) {
        const Rule travel = quantity(Measure::Offset, alongY), spin = quantity(Measure::Twist, alongX);
        bound(false, alongX + alongZ, locked);
        if (def.spring || !def.limit) bound(travel, {0, 0, def.spring});
        if (def.limit) bound(travel, *def.limit);
        bound(quantity(Measure::Tilt, alongX, alongY), locked);
        if (!def.steering) bound(quantity(Measure::Tilt, alongX, alongZ), locked);
        drive(quantity(Measure::Heading, alongX, -alongZ), def.steering);
        def.motor ? drive(spin, def.motor) : add(spin, Law::Idle, 0);
        rub(spin, def);
    }

    // A slider's rows, which solver/joints/machine_measures.hpp measures along the curve.
    void addPath(const JointDef& def) {
        const Rule along = quantity(Measure::Offset, alongX);
        bound(false, alongY + alongZ, locked);
        if (def.linkage && def.linkage->turns) bound(true, allAxes, locked);
        equip(along, def);
        def.linkage&& def.linkage->closed ? add(along, Law::Idle, 0) : bound(along, {0, def.length.value_or(0)});
    }

    void addRows(const JointDef& def) {
        switch (def.type) {
            case JointType::Ball: return addBall(def);
            case JointType::Hinge:
                bound(false, allAxes, locked);
                bound(true, alongY + alongZ, locked);
                equip(quantity(Measure::Twist, alongX), def);
                if (!def.limit && !def.spring && !def.motor) add(quantity(Measure::Twist, alongX), Law::Idle, 0);
                return;
            case JointType::Slider:
                bound(false, alongY + alongZ, locked);
                bound(true, allAxes, locked);
                return equip(quantity(Measure::Offset, alongX), def);
            case JointType::Fixed: bound(false, allAxes, locked); return bound(true, allAxes, locked);
            case JointType::Distance:
            case JointType::Rope:
            case JointType::Spring: return addLine(def);
            case JointType::Wheel: return addWheel(def);
            case JointType::Gear:
            case JointType::RackAndPinion: return bound(quantity(Measure::Offset, alongX), locked);
            case JointType::Pulley: return bound(quantity(Measure::Offset, alongX), {.max = def.length.value_or(0)});
            case JointType::Path: return addPath(def);
            case JointType::SixAxis:
                for (const auto& [angular, axes, limit] : def.limits)
                    bound(angular, {axes.x ? 1.0f : 0.0f, axes.y ? 1.0f : 0.0f, axes.z ? 1.0f : 0.0f}, limit);
                for (const auto& [angular, axis, motor] : def.motors)
                    drive(quantity(angular ? Measure::Twist : Measure::Offset, unitAxes[axis]), motor);
        }
    }

    // Two twists held at zero leave an axle. They lose their meaning when it has made half a turn, so they become
    // tilts of the axle, which never do.
    void alignAxle() {
        const auto centered = [](const Rule& rule, Law law) {
            return rule.is(Measure::Twist) && rule.is(law) &&
                   (law == Law::Lock ? rule.min == 0 : rule.position == 0 && rule.velocity == 0 && rule.stiffness > 0);
        };
        for (const Law law : {Law::Lock, Law::Spring}) {
            Vec3 axle = allAxes;
            for (const JointRow& row : rows())
                if (centered(row.rule, law)) axle = max(axle - row.rule.axis, {});
            if (lengthSquared(axle) != 1) continue;
            for (JointRow& row : rows()) {
                if (!centered(row.rule, law)) continue;
                row.rule.measure = static_cast<float>(Measure::Tilt);
                row.rule.toward = cross(row.rule.axis, axle);
                row.rule.axis = axle;
            }
        }
    }

    // A limb that leans on the rim of its cone rubs along it, as on any real stop. With no friction there, a lolling
    // head would swing to and fro for minutes. A joint with friction of its own rubs by those rows, and one with a
    // drive needs none.
    void addRim() {
        if (std::ranges::any_of(rows(), [](const JointRow& row) { return row.rule.is(Measure::Turn); })) return;
        const auto isCone = [](const JointRow& row) { return row.rule.is(Measure::Swing) && row.rule.is(Law::Limit); };
        const auto cone = std::ranges::find_if(rows(), isCone);
        if (list_.count < maxJointRows && std::ranges::count_if(rows(), isCone) == 1)
            add(quantity(Measure::Circling, cone->rule.axis), Law::Rub);
    }

    // A rigid motor stops at a rigid limit. Otherwise the two would fight with ever more force.
    Rule withinLimits(Rule rule) {
        if (!rule.is(Law::Motor) && !rule.is(Law::Servo) && !rule.is(Law::Spring)) return rule;
        for (const JointRow& row : rows()) {
            if (!sameQuantity(row.rule, rule) || !(row.rule.is(Law::Limit) || row.rule.is(Law::Lock))) continue;
            rule.min = max(rule.min, row.rule.min);
            rule.max = min(rule.max, row.rule.max);
        }
        return rule;
    }

    RowList list_;
};

}  // namespace

Vec3 towardOf(const Quat& rotation) {
    const Quat unit = acceptRotation(rotation);
    return unit.w < 0 ? -vectorPart(unit) : vectorPart(unit);
}

RowList rowsOf(const JointDef& def) { return RowMaker().make(def); }

}  // namespace hazumi
