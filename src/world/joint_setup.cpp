#include "world/joint_setup.hpp"

#include "hazumi/limits.hpp"
#include "world/machine_setup.hpp"
#include "world/pairing.hpp"
#include "world/waking.hpp"

namespace hazumi {
namespace {

Pose poseOf(const State& state, Index body) { return body == none ? Pose{} : state.bodies.originPose(body); }

Quaternion<double> toDouble(const Quat& q) { return normalized(Quaternion<double>{q.x, q.y, q.z, q.w}); }

Pose toLocal(const Pose& body, const Pose& frame) {
    return {unrotate(toDouble(body.rotation), frame.position - body.position),
            normalized(inverse(body.rotation) * frame.rotation)};
}

Pose toWorld(const Pose& body, const Pose& frame) {
    return {body.position + rotate(toDouble(body.rotation), frame.position), body.rotation * frame.rotation};
}

JointFrames framesOf(const State& state, const JointDef& def, Index a, Index b) {
    if (def.frames)
        return {{def.frames->a.position, acceptRotation(def.frames->a.rotation)},
                {def.frames->b.position, acceptRotation(def.frames->b.rotation)}};
    const Vec3 x = normalized(def.axis), normal = cross(x, normalized(def.up.value_or(Vec3{0, 1, 0})));
    const Vec3 z = length(normal) > 1e-4f ? normalized(across(normal, x)) : perpendicular(x);
    const Quat rotation = toRotation({x, cross(z, x), z});
    return {toLocal(poseOf(state, a), {def.anchor, rotation}),
            toLocal(poseOf(state, b), {def.anchorB.value_or(def.anchor), rotation})};
}

JointFrames framesInWorld(const State& state, Index joint) {
    const JointFrames& frames = state.joints.specs[joint].frames;
    const auto [a, b] = state.joints[joint].body;
    return {toWorld(poseOf(state, a), frames.a), toWorld(poseOf(state, b), frames.b)};
}

void mount(State& state, Index index) {
    Joint& joint = state.joints[index];
    const JointFrames& frames = state.joints.specs[index].frames;
    for (int side = 0; side < 2; ++side) {
        const Pose& frame = side == 0 ? frames.a : frames.b;
        const Index body = joint.body[side];
        joint.mounts[side] = {frame.rotation,
                              body == none ? Vec3{} : toFloat(frame.position) - state.bodies.forms[body].localCenter};
    }
    joint.origin = joint.body[1] == none ? frames.b.position : Position{};
}

void wakeBodies(State& state, Index joint) {
    for (const Index body : state.joints[joint].body) {
        if (body == none || !state.bodies.isDynamic(body)) continue;
        wakeIsland(state, body);
        state.bodies[body].stillTime = 0;
    }
}

void unlink(State& state, Index joint) {
    const auto [a, b] = state.joints[joint].body;
    wakeBodies(state, joint);
    state.joints.detach(joint);
    state.joints.rearranged.raise();
    if (b != none) pairAnew(state, a, b);
}

bool isLine(JointType type) {
    return type == JointType::Distance || type == JointType::Rope || type == JointType::Spring;
}

JointPose<float> poseNow(const State& state, Index joint) {
    const JointFrames frames = framesInWorld(state, joint);
    Screw<float> velocity;
    for (int side = 0; side < 2; ++side) {
        const Index body = state.joints[joint].body[side];
        if (body == none) continue;
        const Velocity<float>& own = state.bodies.velocity(body);
        const Vec3 arm = toFloat(frames.a.position - state.bodies[body].center);
        velocity.add({own.linear + cross(own.angular, arm), own.angular}, side == 0 ? 1.0f : -1.0f);
    }
    const Quat toFrame = inverse(frames.b.rotation);
    return {rotate(toFrame, toFloat(frames.a.position - frames.b.position)), toFrame * frames.a.rotation,
            rotate(toFrame, velocity.linear), rotate(toFrame, velocity.angular)};
}

float speedOf(const JointPose<float>& pose, const RowRule<float>& rule, const Reading<float>& reading) {
    return dot(reading.direction, rule.angular() ? pose.spin : pose.velocity);
}

// Each fresh row goes on from the old one that measured the same. Returns whether any rule is another.
bool inheritRows(const State& state, Index joint, std::span<JointRow> fresh) {
    bool changed = fresh.size() != state.joints[joint].rowCount;
    for (JointRow& row : fresh) {
        bool measured = false, same = false;
        state.joints.forEachRow(joint, [&](const JointRow& old) {
            if (same || old.rule.measure != row.rule.measure || old.rule.axis != row.rule.axis ||
                (old.rule.toward != row.rule.toward && !row.rule.is(Measure::Turn)))
                return;
            const float kept = row.state.force;
            row.state = old.state;
            row.state.force =
                old.rule.law == row.rule.law ? clamp(old.state.force, -row.rule.maxForce, row.rule.maxForce) : kept;
            measured = true;
            same = old.rule == row.rule;
        });
        changed = changed || !same;
        if (same || (measured && !row.rule.is(Measure::Turn))) continue;  // a turn is measured from its target
        const JointPose<float> pose = poseNow(state, joint);
        const Reading<float> reading = pose.read(row.rule, 0);
        row.state = {row.state.force, reading.value, speedOf(pose, row.rule, reading), unbounded};
    }
    return changed;
}

// Returns whether the joint now asks anything else of its bodies.
bool setRules(State& state, Index joint, const JointDef& def) {
    Joints& joints = state.joints;
    if (isLine(def.type) && !def.length) {
        JointDef measured = def;
        measured.length = min(length(poseNow(state, joint).offset), static_cast<float>(limits::position));
        return setRules(state, joint, measured);
    }
    RowList list = rowsOf(def);
    const std::span fresh(list.rows, static_cast<std::size_t>(list.count));
    const bool changed = inheritRows(state, joint, fresh);
    const Joint old = joints[joint];
    joints.setRows(joint, fresh);
    joints.setTerms(joint, def);
    if (joints[joint].rowCount != old.rowCount || joints[joint].kind != old.kind ||
        joints[joint].driven() != old.driven())
        joints.rearranged.raise();
    return changed;
}

// Its measure is as the last step left it.
JointState machineState(const State& state, Index joint, const JointFrames& frames) {
    const JointLoad<float>& load = state.joints[joint].load;
    JointState result{frames.a.position, frames.b.position, 0, 0, load.force, load.torque};
    state.joints.forEachRow(joint, [&](const JointRow& row) {
        if (!row.rule.is(Measure::Offset) || row.rule.axis.x != 1 || row.state.mobility == unbounded) return;
        result.position = row.state.value;
        result.velocity = row.state.speed;
    });
    if (state.joints.specs[joint].type == JointType::Path) result.anchorB = result.anchorA;
    return result;
}

}  // namespace

void configureJoint(State& state, Index index, const JointDef& given) {
    const std::optional<JointDef> machine =
        isMachine(given.type) ? std::optional(placeMachine(state, index, given)) : std::nullopt;
    const JointDef& def = machine ? *machine : given;
    Joints& joints = state.joints;
    Joint& joint = joints[index];
    JointSpec& spec = joints.specs[index];
    const Index a = def.a.index, b = def.b ? def.b.index : none;
    const bool relinked = joint.body[0] != a || joint.body[1] != b;
    if (relinked) {
        if (joint.body[0] != none) unlink(state, index);
        joints.attach(index, a, b);
        joints.setRows(index, {});
        joints.rearranged.raise();
        joint.load = {};
    }

    const JointFrames frames = framesOf(state, def, a, b);
    const bool changed =
        frames != spec.frames || def.breakForce != joint.load.breakForce || def.breakTorque != joint.load.breakTorque;
    if (def.type != spec.type) joints.rearranged.raise();
    spec.frames = frames;
    spec.type = def.type;
    spec.userData = def.userData;
    joint.load.breakForce = def.breakForce;
    joint.load.breakTorque = def.breakTorque;
    mount(state, index);
    if (changed) joints.rearranged.raise();
    if (setRules(state, index, def) || changed || relinked) wakeBodies(state, index);

    if (!relinked && joint.collide == def.collide) return;
    joint.collide = def.collide;
    if (b != none) pairAnew(state, a, b);
}

JointDef describeJoint(const State& state, Index index) {
    const Joint& joint = state.joints[index];
    const JointSpec& spec = state.joints.specs[index];
    JointDef def{.type = spec.type,
                 .a = state.bodies.id(joint.body[0]),
                 .b = joint.body[1] == none ? BodyId{} : state.bodies.id(joint.body[1]),
                 .frames = spec.frames,
                 .breakForce = joint.load.breakForce,
                 .breakTorque = joint.load.breakTorque,
                 .collide = joint.collide,
                 .userData = spec.userData};
    state.joints.readTerms(index, def);
    if (!isMachine(spec.type)) return def;
    def.ratio = state.joints.machines[index].ratio;
    if (!hasTeeth(spec.type)) def.linkage = state.joints.machines[index].route->linkage;
    return def;
}

JointState jointState(const State& state, Index joint) {
    const JointType type = state.joints.specs[joint].type;
    const Measure measure =
        isLine(type) ? Measure::Distance : (type == JointType::Slider ? Measure::Offset : Measure::Twist);
    const RowRule<float> rule{
        .axis = isLine(type) ? splat(1.0f) : Vec3{1, 0, 0}, .measure = static_cast<float>(measure), .toward = {}};
    float last = 0;
    state.joints.forEachRow(joint, [&](const JointRow& row) {
        if (row.rule.is(measure) && row.rule.axis == rule.axis) last = row.state.value;
    });

    const JointFrames frames = framesInWorld(state, joint);
    if (isMachine(type)) return machineState(state, joint, frames);
    const JointPose<float> pose = poseNow(state, joint);
    const Reading<float> reading = pose.read(rule, last);
    const JointLoad<float>& load = state.joints[joint].load;
    return {frames.a.position, frames.b.position, reading.value, speedOf(pose, rule, reading), load.force, load.torque};
}

void eraseJoint(State& state, Index joint) {
    unlink(state, joint);
    state.joints.remove(joint);
}

void breakJoints(State& state, Array<Index>& list) {
    Joints& joints = state.joints;
    for (const Index joint : list) {
        if (!joints.slots.used(joint)) continue;
        const auto [a, b] = joints[joint].body;
        state.comingEvents.jointBreaks.push_back({joints.slots.id(joint), state.bodies.id(a),
                                                  b == none ? BodyId{} : state.bodies.id(b),
                                                  joints.specs[joint].userData});
        eraseJoint(state, joint);
    }
    list.clear();
}

void remountJoints(State& state, Index body) {
    state.joints.forEachOf(body, [&](Index joint) {
        mount(state, joint);
        state.joints.rearranged.raise();
        if (state.bodies.forms[body].enabled) return;
        JointLoad<float>& load = state.joints[joint].load;
        load = {{}, 0, {}, 0, {}, load.breakForce, {}, load.breakTorque};
    });
}

}  // namespace hazumi
