#include "fracture/scatter.hpp"

#include "dynamics/inertia.hpp"

namespace hazumi::fracture {
namespace {

Tensor widened(const Sym3& s) { return {s.xx, s.yy, s.zz, s.xy, s.xz, s.yz}; }

Tensor inertiaOf(const Body& body, const Quat& rotation) {
    const Mat3 axes = toMatrix(rotation * body.principalAxes);
    return fromPrincipal(Mat3d{toDouble(axes.x), toDouble(axes.y), toDouble(axes.z)}, toDouble(body.moments));
}

}  // namespace

double RigidMotion::yieldAt(const Position& point, const Vec3d& direction) const {
    const Vec3d lever = cross(point - center, direction);
    return dot(direction, scaled(inverseMass, direction)) + dot(lever, inverseInertia * lever);
}

void RigidMotion::push(const Position& point, const Vec3d& impulse) {
    velocity += scaled(inverseMass, impulse);
    spin += inverseInertia * cross(point - center, impulse);
}

Moment::Moment(const State& state, Index body, float at) : time(max(at, state.bodies.poses[body].clock)) {
    const Bodies& bodies = state.bodies;
    const Velocity<float>& velocity = bodies.velocity(body);
    const float elapsed = time - bodies.poses[body].clock;
    Attitude attitude{bodies.poses[body].rotation, velocity.angular};
    if (elapsed > 0 && attitude.spin != Vec3{}) attitude = turnFreely(bodies[body], attitude, elapsed);
    rotation = attitude.rotation;
    motion = {bodies[body].center + toDouble(velocity.linear * elapsed), toDouble(velocity.linear),
              toDouble(attitude.spin), toDouble(bodies.inverseMasses[body].linear),
              bodies.isDynamic(body) ? widened(inverseInertia(bodies[body], rotation)) : Tensor{}};
}

Scatter::Scatter(const State& state, std::span<const Index> pieces, Index whole, const Moment& moment) {
    const Bodies& bodies = state.bodies;
    Vec3d offset;  // from the whole's centre
    for (const Index piece : pieces) {
        if (!bodies.isDynamic(piece)) continue;
        members_.push_back({piece, bodies[piece].mass, bodies[piece].center - moment.motion.center, {}});
        mass_ += bodies[piece].mass;
        offset += (members_.back().arm - offset) * (bodies[piece].mass / mass_);
    }
    Tensor inertia;
    for (Member& member : members_) {
        member.arm -= offset;
        inertia = inertia + inertiaOf(bodies[member.body], moment.rotation) + inertiaAt(member.arm) * member.mass;
    }
    const Vec3d& spin = moment.motion.spin;
    motion = {moment.motion.center + offset, moment.motion.velocity, spin, splat(mass_ > 0 ? 1 / mass_ : 0),
              inverted(inertia)};

    // Flat faces stand for round ones, and a body may have been given an inertia of its own. So the pieces' may differ.
    if (spin == Vec3d{} || maxComponent(bodies[whole].moments) == infinity) return;
    const Vec3d momentum = inertiaOf(bodies[whole], moment.rotation) * spin;
    motion.spin = motion.inverseInertia * momentum;
    const double before = dot(momentum, spin), after = dot(momentum, motion.spin);
    if (after > before) motion.spin *= sqrt(before / after);
}

// The velocities have no angular momentum. What is left of them without their mean does no work on any rigid motion,
// so its energy simply adds.
void Scatter::addInternal(std::span<const Vec3d> velocities, double energy) {
    Vec3d mean;
    for (Index i = 0; i < members_.size(); ++i) mean += velocities[i] * (members_[i].mass / mass_);
    double cost = 0;
    for (Index i = 0; i < members_.size(); ++i) cost += members_[i].mass * lengthSquared(velocities[i] - mean) / 2;
    const double share = cost > energy ? sqrt(energy / cost) : 1;
    for (Index i = 0; i < members_.size(); ++i) members_[i].extra += (velocities[i] - mean) * share;
}

void Scatter::burst(double speed, double energy) {
    double spread = 0;
    for (const Member& member : members_) spread += lengthSquared(member.arm) * (member.mass / mass_);
    if (!(spread > 0)) return;
    std::vector<Vec3d> velocities;
    velocities.reserve(members_.size());
    for (const Member& member : members_) velocities.push_back(member.arm * (speed / sqrt(spread)));
    addInternal(velocities, energy);
}

void Scatter::concentrate(const Position& point, const Vec3d& impulse, double energy) {
    const auto squaredDistance = [&](const Member& member) {
        return lengthSquared(motion.center + member.arm - point);
    };
    double nearest = infinity, sum = 0;
    for (const Member& member : members_) nearest = min(nearest, squaredDistance(member));
    const auto weightOf = [&](const Member& member) {
        return 1 / square(squaredDistance(member) + 4 * nearest + 1e-12);
    };
    for (const Member& member : members_) sum += member.mass * weightOf(member);

    std::vector<Vec3d> velocities;
    velocities.reserve(members_.size());
    Vec3d momentum;
    Tensor inertia;  // of their centres alone, which is what the velocities move
    for (Member& member : members_) {
        velocities.push_back(impulse * (weightOf(member) / sum));
        member.kick = length(velocities.back());
        momentum += cross(member.arm, velocities.back()) * member.mass;
        inertia = inertia + inertiaAt(member.arm) * member.mass;
    }
    const double ridge = 1e-9 * (inertia.xx + inertia.yy + inertia.zz);  // the centres may lie on one line
    const Vec3d turn = inverted(inertia + Tensor{ridge, ridge, ridge}) * momentum;
    for (Index i = 0; i < members_.size(); ++i) velocities[i] -= cross(turn, members_[i].arm);
    addInternal(velocities, energy);
}

void Scatter::release(State& state) const {
    for (const Member& member : members_) {
        const Body& body = state.bodies[member.body];
        const Vec3 linear = toFloat(motion.velocity + cross(motion.spin, member.arm) + member.extra);
        Velocity<float>& velocity = state.bodies.velocity(member.body);
        velocity.linear = capped(unlocked(linear, body.locks.position), body.maxSpeed);
        velocity.angular = capped(unlocked(toFloat(motion.spin), body.locks.rotation), body.maxAngularSpeed);
    }
}

void Scatter::markCalm(const State& state, Index mark, std::span<Index> marks) const {
    for (const Member& member : members_) {
        const Body& body = state.bodies[member.body];
        const bool free =
            body.locks == Locks{} && length(state.bodies.velocity(member.body).linear) < body.maxSpeed / 2;
        if (free && member.kick * state.deltaTime() < state.bodies.forms[member.body].margin / 2)
            marks[member.body] = mark;
    }
}

}  // namespace hazumi::fracture
