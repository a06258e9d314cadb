#include "pipeline/forecast.hpp"

#include "world/contacts.hpp"

namespace hazumi {
namespace {

Vec3 drivenAcceleration(const Simulation& sim, Index body) {
    const Index awake = sim.bodies[body].awakeIndex;
    return awake == none ? Vec3{} : sim.solver.drives[awake].acceleration.linear;
}

Vec3 relativeVelocity(const Bodies& bodies, Index a, Index b, const TouchPoint<float>& touch) {
    const SpatialVector<float>&first = bodies.velocity(a), &second = bodies.velocity(b);
    return second.linear + cross(second.angular, touch.armB) - first.linear - cross(first.angular, touch.armA);
}

// The least rebound speed that outlasts a step, against gravity or whatever else presses the bodies together.
float reboundThreshold(const Simulation& sim, const ContactRecord& contact, Index a, Index b, const Vec3& normal) {
    const float impulse = normalImpulse(contact);
    const Vec3 inverseMass = sim.bodies.inverseMasses[a].linear + sim.bodies.inverseMasses[b].linear;
    const float pressing = impulse / sim.substepTime() * dot(normal, scaled(inverseMass, normal));
    const float pulling =
        max(abs(dot(normal, drivenAcceleration(sim, a))), abs(dot(normal, drivenAcceleration(sim, b))));
    return sim.deltaTime() * max(pressing, pulling);
}

// Two bodies that are both buried in a pile cannot rebound from each other either: whatever else presses on them,
// beyond twice their weight, holds them.
float burialThreshold(const Simulation& sim, Index a, Index b) {
    const auto pressure = [&](Index body) {  // m/s^2
        const InverseMass<float>& response = sim.bodies.inverseMasses[body];
        const float inverseMass = maxComponent(response.linear) * response.lightness;
        return sim.bodies.isDynamic(body) ? sim.bodies.velocity(body).load * inverseMass / sim.substepTime() : infinity;
    };
    return (min(pressure(a), pressure(b)) - 2 * length(sim.settings.gravity)) * sim.deltaTime();
}

// The solver takes a contact's plane as fixed in direction. If the reference spins at w, a point that it pushes
// falls behind the plane by about arm (w t)^3 / 3 + slide w t^2. Returns the time until that matters.
std::optional<float> timeUntilBent(const Simulation& sim, Index a, Index b, const ContactFrame<float>& frame,
                                   const TouchPoint<float>& touch, float core) {
    const Form& form = sim.bodies.forms[a];
    if (form.turnRadius == 0 || form.curved) return {};
    const float spin = length(cross(sim.bodies.velocity(a).angular, frame.normal));
    float time = sim.deltaTime() - frame.time;
    if (spin * time < 0.05f) return {};

    const float arm = length(touch.armA), slide = length(relativeVelocity(sim.bodies, a, b, touch));
    const auto bent = [&] { return (arm * spin * time / 3 * spin + slide) * spin * time * time > 0.5f * core; };
    if (!bent()) return {};
    while (bent() && time > sim.deltaTime() / 48) time *= 0.7f;
    return time;
}

struct Arrival {
    float delay;  // s
    float speed;  // m/s
};

// The first root of s + u t + a t^2 / 2, in the forms in which nothing cancels. A point that is already past the
// plane and going deeper arrived before the time of its frame, but not before `earliest`.
std::optional<Arrival> arrivalOf(const Approach& approach, float acceleration, float earliest) {
    const float u = approach.speed, s = u < 0 ? approach.separation : max(approach.separation, 0.0f);
    const float squared = u * u - 2 * acceleration * s;
    if (s < 0 && squared <= 0) return Arrival{0, -u};
    if (squared <= 0 || (u >= 0 && acceleration >= 0)) return {};
    const float speed = sqrt(squared);
    const float delay = u < 0 ? 2 * s / (speed - u) : (u + speed) / -acceleration;
    return delay < earliest ? Arrival{earliest, -(u + acceleration * earliest)} : Arrival{delay, speed};
}

}  // namespace

Vec3 freeAcceleration(const Simulation& sim, Index body) {
    return sim.bodies.velocity(body).load > 0 ? Vec3{} : drivenAcceleration(sim, body);
}

// Substeps of length h add acceleration before they move, so they put a body at x + (v + a h / 2) t + a t^2 / 2.
// Timing an impact on that very parabola is what keeps an elastic ball's energy.
Approach approachOf(const Simulation& sim, Index a, Index b, const ContactFrame<float>& frame,
                    const TouchPoint<float>& touch, float acceleration) {
    const float h = sim.substepTime(), t = frame.time;
    return {touch.separation + acceleration * (h + t) * t / 2,
            dot(frame.normal, relativeVelocity(sim.bodies, a, b, touch)) + acceleration * (h / 2 + t)};
}

std::optional<Forecast> forecast(const Simulation& sim, const ContactRecord& contact, Index index) {
    // Bodies in a tight spot could strike each other without end. After this many the solver takes over.
    constexpr int maxImpacts = 4;
    if (contact.muted() || contact.impacts >= maxImpacts) return {};

    const Index a = sim.pairs.bodyA(contact), b = sim.pairs.bodyB(contact);
    const ContactFrame<float> frame = frameOf(contact, sim.bodies, a, b);
    const float acceleration = dot(frame.normal, freeAcceleration(sim, b) - freeAcceleration(sim, a));
    const float core = min(sim.bodies.forms[a].core, sim.bodies.forms[b].core);
    const float clock = max(sim.bodies.poses[a].clock, sim.bodies.poses[b].clock);
    // The solver stops a jointed body, since it alone knows all that hangs on it.
    const bool jointed = isJointed(sim, a) || isJointed(sim, b);
    const float violentSpeed = jointed ? infinity : violentShare * core / sim.deltaTime();

    Forecast first{index, a, b, sim.deltaTime(), 0, Forecast::LookAgain};
    for (int i = 0; i < contact.pointCount; ++i) {
        const TouchPoint<float> touch = frame.locate(contact.points[i].position);
        const Approach approach = approachOf(sim, a, b, frame, touch, acceleration);
        if (approach.separation < core)
            if (const auto delay = timeUntilBent(sim, a, b, frame, touch, core);
                delay && frame.time + *delay < first.time)
                first = {index, a, b, frame.time + *delay, 0, Forecast::LookAgain};

        const std::optional<Arrival> arrival = arrivalOf(approach, acceleration, clock - frame.time);
        if (!arrival || frame.time + arrival->delay >= first.time) continue;
        const float time = max(frame.time + arrival->delay, clock), speed = arrival->speed;

        const float rebound = contact.restitution * speed;
        const bool bounces = rebound > minReboundSpeed && rebound > burialThreshold(sim, a, b) &&
                             rebound > reboundThreshold(sim, contact, a, b, frame.normal);
        const bool slaps = contact.pointCount > 1 && speed > slapSpeed && speed > burialThreshold(sim, a, b);
        if (bounces || slaps || speed > violentSpeed)
            first = {index, a, b, time, speed, bounces ? Forecast::Bounce : Forecast::Stop};
    }
    return first.time < sim.deltaTime() ? std::optional(first) : std::nullopt;
}

}  // namespace hazumi
