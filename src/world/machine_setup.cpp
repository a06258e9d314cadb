#include "world/machine_setup.hpp"

#include "hazumi/limits.hpp"
#include "world/waking.hpp"

namespace hazumi {
namespace {

void checkRoute(const Linkage& linkage, JointType type, Checks& checks) {
    const std::vector<Position>& points = linkage.points;
    const std::size_t repeats = linkage.closed && !points.empty() && points.front() == points.back() ? 1 : 0;
    if (type == JointType::Pulley) checks.require(points.size() == 2, "points", "expected the places of 2 pulleys");
    if (type == JointType::Path)
        checks.require(points.size() - repeats >= (linkage.closed ? 3U : 2U), "points",
                       "expected at least 2, or 3 on a closed path");
    checks.require(points.empty() || !hasTeeth(type), "points", "only a pulley or a path has them")
        .require(points.size() <= limits::pathPoints, "points", "expected at most 65536", ErrorCode::LimitExceeded)
        .require(linkage.ups.empty() || (type == JointType::Path && linkage.ups.size() == points.size()), "ups",
                 "expected one for each point of a path");
    for (std::size_t i = 0; i < points.size() && !checks.failed(); ++i) {
        checks.position("points", points[i]);
        if (type == JointType::Path && i > 0)
            checks.require(length(points[i] - points[i - 1]) >= limits::minSize, "points", "two in a row are the same");
        if (i < linkage.ups.size()) checks.direction("ups", linkage.ups[i]);
    }
    if (!checks.failed() && type == JointType::Path && linkage.closed && repeats == 0)
        checks.require(length(points.front() - points.back()) >= limits::minSize, "points",
                       "two in a row are the same");
}

class MachinePlacer {
public:
    MachinePlacer(const State& state, const JointDef& def)
        : state_(state), def_(def), poses_{poseOfEnd(def.a), poseOfEnd(def.b)} {}

    /// Without what the frames will hold, and with a path in b's axes.
    [[nodiscard]] Linkage localLinkage() const {
        Linkage linkage = def_.linkage.value_or(Linkage{});
        linkage.axisB.reset();
        if (def_.type != JointType::Path || def_.frames || !def_.b) return linkage;
        for (Position& point : linkage.points) point = toEnd(1, point);
        for (Vec3& up : linkage.ups) up = unrotate(poses_[1].rotation, up);
        return linkage;
    }

    [[nodiscard]] JointFrames frames(const Route& route) const {
        if (def_.frames) return *def_.frames;
        if (hasTeeth(def_.type))
            return {axle(0, def_.axis), axle(1, def_.linkage.value_or(Linkage{}).axisB.value_or(def_.axis))};
        if (def_.type == JointType::Pulley)
            return {{toEnd(0, def_.anchor)}, {toEnd(1, def_.anchorB.value_or(poses_[1].position))}};
        const Matrix3<double> axes = route.curve.at(route.curve.nearest(toEnd(1, def_.anchor))).axes;
        const Quat onPath = poses_[1].rotation * toRotation({toFloat(axes.x), toFloat(axes.y), toFloat(axes.z)});
        return {{toEnd(0, def_.anchor), normalized(inverse(poses_[0].rotation) * onPath)}, {}};
    }

    /// In m, as the bodies stand.
    [[nodiscard]] double ropeLength(const JointFrames& frames, const Route& route) const {
        return length(toEnd(0, route.linkage.points[0]) - frames.a.position) +
               length(toEnd(1, route.linkage.points[1]) - frames.b.position) * def_.ratio;
    }

private:
    [[nodiscard]] Pose poseOfEnd(BodyId body) const { return body ? state_.bodies.originPose(body.index) : Pose{}; }

    [[nodiscard]] Position toEnd(int side, const Position& point) const {
        const Quat& q = poses_[side].rotation;
        return unrotate(normalized(Quaternion<double>{q.x, q.y, q.z, q.w}), point - poses_[side].position);
    }

    // A frame at the centre of mass, whose x is a direction of the world.
    [[nodiscard]] Pose axle(int side, const Vec3& direction) const {
        const Vec3 x = normalized(unrotate(poses_[side].rotation, direction)), y = perpendicular(x);
        return {toDouble(state_.bodies.forms[(side == 0 ? def_.a : def_.b).index].localCenter),
                toRotation({x, y, cross(x, y)})};
    }

    const State& state_;
    const JointDef& def_;
    Pose poses_[2];
};

}  // namespace

void checkMachine(const JointDef& def, Checks& checks) {
    if (!isMachine(def.type)) {
        checks.require(!def.linkage, "linkage", "only a gear, a rack and pinion, a pulley or a path has one");
        return;
    }
    const Linkage absent;
    const Linkage& linkage = def.linkage ? *def.linkage : absent;
    checkRoute(linkage, def.type, checks);
    checks.require(!linkage.axisB || hasTeeth(def.type), "axisB", "only a gear or a rack and pinion has one");
    if (linkage.axisB) checks.direction("axisB", *linkage.axisB);
    if (def.type == JointType::Path) return;

    checks.within(def.type == JointType::Pulley ? "ratio" : "ratio (without its sign)",
                  def.type == JointType::Pulley ? def.ratio : abs(def.ratio), 1e-6f, 1e6);
    checks.require(static_cast<bool>(def.b), "b", "this type of joint takes two bodies")
        .require(def.type != JointType::RackAndPinion || def.frames || linkage.axisB, "axisB",
                 "expected the direction in which the rack slides");
    const char* elsewhere = "this type of joint has none; give it to a hinge or a slider of one of the bodies";
    checks.require(!def.limit, "limit", elsewhere).require(!def.motor, "motor", elsewhere);
    checks.require(!def.spring, "spring", elsewhere);
}

JointDef placeMachine(State& state, Index joint, const JointDef& def) {
    Joints& joints = state.joints;
    if (joint >= joints.machines.count()) joints.machines.resize(joint + 1);
    Machine& machine = joints.machines[joint];
    const MachinePlacer placer(state, def);
    Linkage linkage = placer.localLinkage();
    const bool sameEnds = joints.specs[joint].type == def.type && joints[joint].body[0] == def.a.index &&
                          joints[joint].body[1] == (def.b ? def.b.index : none);
    const bool sameRoute = sameEnds && machine.route && machine.route->linkage == linkage;
    if (!sameRoute) {
        Spline curve;
        if (def.type == JointType::Path) curve = Spline(linkage.points, linkage.ups, {0, 1, 0}, linkage.closed);
        machine.route = std::make_shared<const Route>(Route{std::move(linkage), std::move(curve)});
    }

    JointDef placed = def;
    const JointFrames& frames = placed.frames.emplace(placer.frames(*machine.route));
    if (def.type == JointType::Path) placed.length = min(machine.route->curve.length(), limits::position);
    if (def.type == JointType::Pulley && !def.length)
        placed.length = min(placer.ropeLength(frames, *machine.route), limits::position);

    if (!sameRoute || frames != joints.specs[joint].frames) machine.run = {};
    if (!sameRoute || machine.ratio != def.ratio)
        for (const BodyId body : {def.a, def.b})
            if (body && state.bodies.isDynamic(body.index)) disturb(state, body.index);
    machine.ratio = def.ratio;
    return placed;
}

void interruptMachines(State& state, Index body) {
    state.joints.forEachOf(body, [&](Index joint) {
        if (isMachine(state.joints.specs[joint].type)) state.joints.machines[joint].run.continuous = false;
    });
}

}  // namespace hazumi
