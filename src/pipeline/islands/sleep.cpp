#include "pipeline/islands/sleep.hpp"

#include "world/contacts.hpp"
#include "world/waking.hpp"

namespace hazumi {
namespace {

constexpr float window = 0.25f;  // s
constexpr float timeToSleep = 2 * window;
constexpr float restSpeed = 0.02f;     // m/s
constexpr float tremble = 5;           // how many times faster than it may drift a body may tremble
constexpr float noiseShare = 0.04f;    // of the drift that is allowed; a smaller gain is no sign of speeding up
constexpr float leastDrift = 2.5e-6f;  // m in a window; less is rounding
constexpr std::uint64_t stepsBetweenSearches = 8;

/// How far a turn moves a body's surface. About a lath's length that goes by its thickness.
class Girth {
public:
    // A solid box reaches sqrt(3 I / m) from each principal axis, and other solids about as far.
    Girth(const Bodies& bodies, Index index, float radius)
        : frame_(bodies.poses[index].rotation * bodies[index].principalAxes), reach_(splat(radius)) {
        const Body& body = bodies[index];
        if (!body.tumbles || body.mass == infinity) return;
        const auto about = [&](float moment) {
            return clamp(sqrt(3 * moment / body.mass), bodies.forms[index].core, radius);
        };
        reach_ = {about(body.moments.x), about(body.moments.y), about(body.moments.z)};
    }

    /// In m, for a turn in rad.
    [[nodiscard]] Vec3 shiftBy(const Vec3& turn) const {
        return rotate(frame_, scaled(reach_, unrotate(frame_, turn)));
    }

private:
    Quat frame_;
    Vec3 reach_;  // m
};

// Whether it rides on a conveyor, which will go on moving it however slowly.
bool isCarried(const State& state, Index body, std::uint64_t hookedLayers) {
    bool carried = false;
    state.pairs.forEachOf(state.bodies, body, [&](Index pair) {
        const Form& other = state.bodies.forms[state.pairs[pair].other(body)];
        if (!other.oddSurface && ((other.filter.layers | state.bodies.forms[body].filter.layers) & hookedLayers) == 0)
            return;
        state.pairs.forEachContact(pair, [&](Index index) {
            const ContactRecord& contact = state.pairs.contacts[index];
            carried = carried ||
                      (contact.extras.surfaceVelocity != Vec3{} && contact.normalForce() > 0 && contact.grip.slip == 0);
        });
    });
    return carried;
}

void putToSleep(State& state, const Array<Index>& island) {
    Bodies& bodies = state.bodies;
    for (Index i = 0; i < island.count(); ++i) {
        const Index body = island[i];
        bodies.delistAwake(body);
        if (state.joints.holds(body)) state.joints.rearranged.raise();
        bodies[body].nextInIsland = island[(i + 1) % island.count()];
        bodies[body].previousCenter = bodies[body].center;
        bodies[body].previousRotation = bodies.poses[body].rotation;
        bodies.velocity(body).linear = bodies.velocity(body).angular = {};
        bodies.travels[body] = {};
        bodies.efforts[body].slices = 1;
        state.comingEvents.fellAsleep.push_back(bodies.id(body));
    }
    for (const Index body : island)
        state.pairs.forEachOf(bodies, body, [&](Index pair) {
            if (bodies.isAwake(state.pairs[pair].other(body))) return;
            state.pairs.unwatch(pair);
            deactivateContacts(state, pair);
        });
}

}  // namespace

void watchStillness(State& state, Index index, const Vec3& moved, const Vec3& turned) {
    Body& body = state.bodies[index];
    if (!body.canSleep || !state.settings.sleep) {
        body.stillTime = 0;
        return;
    }
    const Velocity<float>& velocity = state.bodies.velocity(index);
    const float radius = max(state.bodies.forms[index].outerRadius, 0.01f);
    // In m/s. Small things look fast at lower speeds, but a hand is seen as a part of its figure.
    const float limit = state.joints.holds(index) ? 1.5f * restSpeed : clamp(0.1f * radius, restSpeed / 10, restSpeed);
    const float fastest = state.bodies.isDynamic(index) ? tremble * limit : 0;
    const float before = std::exchange(body.stillTime, 0.0f);
    if (lengthSquared(velocity.linear) > square(fastest)) return;
    const Girth girth(state.bodies, index, radius);
    const Vec3 surface = girth.shiftBy(velocity.angular);
    if (lengthSquared(velocity.linear) + lengthSquared(surface) > square(fastest)) return;

    Rest& rest = body.rest;
    if (before == 0) rest = {.moved = {}, .turned = {}, .lastDrift = limit * window};
    rest.moved += moved;
    rest.turned += girth.shiftBy(turned);
    rest.held |= body.borne ? 1 : 0;
    const float drift = sqrt(lengthSquared(rest.moved) + lengthSquared(rest.turned));
    body.stillTime = drift < limit * window ? before + state.deltaTime() : 0;
    if (static_cast<int>(body.stillTime / window) <= static_cast<int>(before / window)) return;

    // The window is over. A body that speeds up steadily ends it at one to two times its mean speed, and one that
    // trembles at any. What nothing holds is not settling, and goes on however slow it is.
    const float overMean =
        (dot(velocity.linear, rest.moved) + dot(surface, rest.turned)) * window * inverseOrZero(square(drift));
    const bool speedsUp =
        drift > rest.lastDrift + noiseShare * min(limit, restSpeed) * window && overMean > 1 && overMean < 2.1f;
    const bool settles = rest.held != 0 ? !speedsUp : drift < leastDrift;
    rest = {.moved = {}, .turned = {}, .lastDrift = drift};
    body.stillTime = min(body.stillTime, settles ? timeToSleep : window);
}

// Lists the island of `seed`, and returns whether all of it is still. It gives up at the first body that is not,
// or that an earlier search of this step (which gave up) had reached.
bool Sleep::gatherIsland(const State& state, Index seed, std::uint64_t firstSearch, std::uint64_t hookedLayers) {
    const Bodies& bodies = state.bodies;
    const std::uint64_t search = ++searches_;
    island_.assign(1, seed);
    marks_[seed] = search;
    if (!bodies.isDynamic(seed)) return true;  // a kinematic body is an island of its own

    bool still = true;
    for (Index i = 0; i < island_.count() && still; ++i) {
        still = !isCarried(state, island_[i], hookedLayers);
        forEachNeighbour(state, island_[i], [&](Index other) {
            if (!bodies.isAwake(other) || marks_[other] == search) return;
            if (!bodies.isDynamic(other) || bodies[other].stillTime < timeToSleep || marks_[other] >= firstSearch) {
                still = false;
                return;
            }
            marks_[other] = search;
            island_.push_back(other);
        });
    }
    return still;
}

void Sleep::restQuietIslands(State& state, std::uint64_t hookedLayers) {
    if (!state.settings.sleep || state.clock.steps % stepsBetweenSearches != 0) return;
    marks_.resize(state.bodies.slots.capacity());
    const std::uint64_t firstSearch = searches_ + 1;

    seeds_.clear();
    for (const Index body : state.bodies.awake)
        if (state.bodies[body].stillTime >= timeToSleep) seeds_.push_back(body);
    for (const Index seed : seeds_)
        if (marks_[seed] < firstSearch && gatherIsland(state, seed, firstSearch, hookedLayers))
            putToSleep(state, island_);
}

}  // namespace hazumi
