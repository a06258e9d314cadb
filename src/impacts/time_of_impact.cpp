#include "impacts/time_of_impact.hpp"

#include "dynamics/approach.hpp"
#include "world/breakable_setup.hpp"

namespace hazumi {
namespace {

constexpr float visibleRebound = 0.05f;  // of the thinner body's core

struct Arrival {
    float delay;  // s
    float speed;  // m/s
};

// The first root of s + u t + a t^2 / 2, in the forms in which nothing cancels. A point that is already past the
// plane and going deeper arrived before the time of its frame, but not before `earliest`.
std::optional<Arrival> arrivalOf(float separation, float u, float acceleration, float earliest) {
    const float s = u < 0 ? separation : max(separation, 0.0f);
    const float squared = u * u - 2 * acceleration * s;
    if (s < 0 && squared <= 0) return Arrival{0, -u};
    if (squared <= 0 || (u >= 0 && acceleration >= 0)) return {};
    const float speed = sqrt(squared);
    const float delay = u < 0 ? 2 * s / (speed - u) : (u + speed) / -acceleration;
    return delay < earliest ? Arrival{earliest, -(u + acceleration * earliest)} : Arrival{delay, speed};
}

/// Tells the blows on one contact that must be impacts from those that the solver can take.
class Judge {
public:
    Judge(const Flights& flights, const ContactRecord& contact, Index a, Index b, const Vec3& normal)
        : flights_(flights), bodies_(flights.state.bodies), contact_(contact), a_(a), b_(b), normal_(normal) {}

    /// m/s; no slower blow passes any of the tests below, or breaks a body.
    [[nodiscard]] float leastSpeed() const {
        if (amongFew(a_) || amongFew(b_) || !flights_.state.breakables.empty()) return minReboundSpeed;
        const float reach = safeReach(bodies_.forms[a_], bodies_.forms[b_]);
        return min(min(bounceSpeedOf(contact_.restitution), slapSpeed), reach / flights_.slice.duration());
    }

    /// A rebound must outlast the step, against gravity or whatever else presses the bodies together.
    [[nodiscard]] bool bounces(float speed) const {
        const float rebound = contact_.restitution * speed;
        return rebound > minReboundSpeed && !buried(rebound) && rebound > pressing() * flights_.state.deltaTime();
    }

    [[nodiscard]] bool mustStop(float speed) const {
        if (speed > slapSpeed && maySlap(bodies_, contact_, a_, b_) && !buried(speed)) return true;
        // Otherwise the solver stops a jointed body, since it alone knows all that hangs on it.
        if (isJointed(flights_.state, a_) || isJointed(flights_.state, b_)) return false;
        // What the blow does must be known before the slice is solved, so that the new paths can be swept.
        if (speed * flights_.slice.duration() > safeReach(bodies_.forms[a_], bodies_.forms[b_])) return true;
        return speed > minReboundSpeed && (amongFew(a_) || amongFew(b_)) && wouldSpringBack(speed);
    }

private:
    [[nodiscard]] bool amongFew(Index body) const { return bodies_.efforts[body].company == Effort::Few; }

    // In m/s^2 along the normal.
    [[nodiscard]] float pressing() const {
        const Vec3 inverseMass = bodies_.inverseMasses[a_].linear + bodies_.inverseMasses[b_].linear;
        return max(contact_.normalForce() * dot(normal_, scaled(inverseMass, normal_)), max(pulling(a_), pulling(b_)));
    }

    [[nodiscard]] float pulling(Index body) const {
        const Index slot = bodies_[body].awakeIndex;
        return slot == none ? 0 : abs(dot(normal_, flights_.drives[slot].acceleration.linear));
    }

    // Two bodies that are both buried in a pile cannot rebound from each other: whatever else presses on them,
    // beyond twice their weight, holds them.
    [[nodiscard]] bool buried(float speed) const {
        const auto pressure = [&](Index body) { return bodies_.isDynamic(body) ? bodies_[body].pressure : infinity; };
        const State& state = flights_.state;
        return speed <= (min(pressure(a_), pressure(b_)) - 2 * length(state.settings.gravity)) * state.deltaTime();
    }

    // Where a blow passes through several bodies, the solver's sweeps act as springs and give about half of its speed
    // back. That shows if it parts them by more than a share of their thickness, (u / 2)^2 / 2a, before their weight or
    // their friction has taken it away.
    [[nodiscard]] bool wouldSpringBack(float speed) const {
        const float weight = max(pulling(a_), pulling(b_));
        const float slowing = max(weight, contact_.grip.dynamicFriction * length(flights_.state.settings.gravity));
        const float visible = visibleRebound * min(bodies_.forms[a_].core, bodies_.forms[b_].core);
        return square(speed) > 8 * slowing * visible && speed > 2 * weight * flights_.state.deltaTime();
    }

    const Flights& flights_;
    const Bodies& bodies_;
    const ContactRecord& contact_;
    Index a_, b_;
    Vec3 normal_;
};

}  // namespace

std::optional<TimeOfImpact> Flights::firstImpact(const ContactRecord& contact, Index index, float until) const {
    // Bodies in a tight spot could strike each other without end. After this many the solver takes over.
    constexpr int maxImpacts = 8;
    if (contact.muted() || contact.impacts >= maxImpacts) return {};

    const Bodies& bodies = state.bodies;
    const Index a = state.pairs.bodyA(contact), b = state.pairs.bodyB(contact);
    const ContactFrame<float> frame = frameOf(contact, bodies, a, b);
    const Fall fallA = fallOf(a, frame.time), fallB = fallOf(b, frame.time);
    const float pullA = dot(frame.normal, fallA.acceleration), pullB = dot(frame.normal, fallB.acceleration);
    const Approach approach = approachOf(contact, frame, bodies.velocity(a), bodies.velocity(b));
    const Float4 separations = approach.separation + (pullB * fallB.spread - pullA * fallA.spread);
    const Float4 speeds = approach.speed + (pullB * fallB.lasted - pullA * fallA.lasted);

    // Most points come nowhere near, or are too slow to matter.
    const float acceleration = pullB - pullA, left = max(until - frame.time, 0.0f);
    const float mostGain = min(acceleration, 0.0f) * left;  // m/s
    const Mask4 arrives = separations + min(speeds + mostGain / 2, Float4(0.0f)) * left <= Float4(0.0f);
    unsigned lanes = laneBits(both(approach.holdsPoint, both(arrives, speeds + mostGain <= Float4(-minReboundSpeed))));
    if (lanes == 0) return {};
    const Judge judge(*this, contact, a, b, frame.normal);
    lanes &= laneBits(abs(acceleration) * state.deltaTime() - speeds >= Float4(judge.leastSpeed()));

    const float clock = max(bodies.poses[a].clock, bodies.poses[b].clock);
    TimeOfImpact first{index, a, b, until, 0, false};
    for (; lanes != 0; lanes &= lanes - 1) {
        const auto lane = static_cast<int>(firstLane(lanes));
        const float separation = laneOf(separations, lane), speed = laneOf(speeds, lane);
        const std::optional<Arrival> arrival = arrivalOf(separation, speed, acceleration, clock - frame.time);
        if (!arrival || frame.time + arrival->delay >= first.time) continue;
        const bool breaks =
            !state.breakables.empty() && arrival->speed > min(breakingSpeed(state, a, b), breakingSpeed(state, b, a));
        if (const bool bounces = judge.bounces(arrival->speed); bounces || breaks || judge.mustStop(arrival->speed))
            first = {index, a, b, max(frame.time + arrival->delay, clock), arrival->speed, bounces, breaks};
    }
    return first.time < until ? std::optional(first) : std::nullopt;
}

}  // namespace hazumi
