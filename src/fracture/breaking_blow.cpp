#include "fracture/breaking_blow.hpp"

#include "dynamics/inertia.hpp"
#include "world/contacts.hpp"

namespace hazumi::fracture {
namespace {

// Of the energy that a blow costs, each way of scattering the pieces gets this share. The rest makes the cracks.
constexpr double scatterShare = 0.1;

/// One of a blow's two bodies.
class Party {
public:
    Party(State& state, Index body, Index other, const BreakingBlow& blow)
        : state_(state), body_(body), other_(other), blow_(blow), moment_(state, body, blow.time) {}

    void breakIfTooHard(Workers& workers) {
        const float threshold = breakingSpeed(state_, body_, other_);
        if (!(blow_.hit.speed > threshold)) return;
        Brittle& record = state_.breakables[body_];
        Breakup& breakup = breakup_.emplace(state_, body_, solidOf(state_, body_), blow_.time);

        // The crater in a structure has half of the mass that the blow's energy could bring to the breaking speed.
        const double ofOther = maxComponent(state_.bodies.inverseMasses[other_].linear);
        const double ofBoth = ofOther + 1.0 / state_.bodies[body_].mass;
        const double crater = square<double>(blow_.hit.speed / breakup.spec.speed) / ofBoth / 2;
        if (breakup.shatter(blow_.hit.point, 0, crater)) {
            bearable = threshold / (1.0 / record.struckMass + ofOther);
            pieces_ = breakup.replace(workers);  // which moves the record
            scatter_.emplace(state_, pieces_, body_, moment_);
        } else {
            record.blowsLeft = 0;  // so that the blow is found again as an ordinary one
            breakup_.reset();
        }
    }

    RigidMotion& motion() { return scatter_ ? scatter_->motion : moment_.motion; }

    /// After `impulse` N s have acted on it, and cost `loss` J.
    void finish(const Flights& flights, Party& other, const Vec3d& impulse, double loss, Aftermath& aftermath) {
        if (!breakup_ || !scatter_) return redirect();
        const bool shattered = !breakup_->spec.bonds;
        if (shattered) {
            scatter_->burst(breakup_->spec.speed / 2, scatterShare * loss);
            // The pieces around the hole in a plate fly on with the bullet. In a lump they have no room to.
            const double passage = other.breakup_ ? infinity : letThrough(*breakup_, other.motion());
            if (2 * passage < state_.bodies.forms[body_].outerRadius)
                scatter_->concentrate(blow_.hit.point, impulse, scatterShare * loss);
        }
        scatter_->release(state_);
        for (const Index piece : pieces_) {
            if (state_.bodies.isDynamic(piece)) joinStep(flights, piece);
            aftermath.bodies.push_back(piece);
        }
        aftermath.calmWith.resize(state_.bodies.slots.capacity(), none);
        if (shattered) scatter_->markCalm(state_, body_, aftermath.calmWith);
        breakup_->finish(state_.bodies.id(other_), blow_.hit.point, toFloat(impulse));
    }

    double bearable = infinity;  // N s

private:
    // A body that holds goes on from the blow at its new velocity.
    void redirect() {
        Bodies& bodies = state_.bodies;
        if (!bodies.isDynamic(body_)) return;
        bodies.place(body_, moment_.motion.center, moment_.rotation);
        bodies.poses[body_].clock = moment_.time;
        bodies.inverseMasses[body_].angular = inverseInertia(bodies[body_], moment_.rotation);
        bodies.velocity(body_).linear = toFloat(moment_.motion.velocity);
        bodies.velocity(body_).angular = toFloat(moment_.motion.spin);
    }

    // A piece takes the step whole, so the solver will give it all of the step's acceleration. What the whole has had
    // of that in earlier slices is taken back.
    void joinStep(const Flights& flights, Index piece) {
        Bodies& bodies = state_.bodies;
        bodies.poses[piece].clock = moment_.time;
        bodies.efforts[piece].company = Effort::Crowd;
        if (const float solved = bodies.poses[body_].solvedUntil; solved > 0)
            bodies.velocity(piece).linear -= flights.drives[bodies[body_].awakeIndex].acceleration.linear * solved;
    }

    // A bullet grinds a hole of its own size, and need not move the far heavier pieces around that. So it does not
    // collide with them while it passes. It gets through what is thin for its size, or what weighs less in its way than
    // it does itself (Newton's rule for the depth of a shot). Returns the m of solid that it passes, or infinity.
    double letThrough(const Breakup& breakup, const RigidMotion& bullet) {
        constexpr double longestPassage = 0.25;  // s
        const Bodies& bodies = state_.bodies;
        const double radius = bodies.forms[other_].outerRadius, mass = bodies[other_].mass;
        if (!bodies.isDynamic(other_) || 4 * radius > bodies.forms[body_].outerRadius) return infinity;
        const Vec3d velocity = bullet.velocity - motion().velocityAt(blow_.hit.point);
        const auto [inside, exit] = breakup.wayThrough(bullet.center, directionOf(velocity));
        const double duration = (exit + 2 * radius) / length(velocity);
        const bool thin = inside < 8 * radius || breakup.density() * pi * square(radius) * inside < mass;
        if (!thin || mass > 2 * bodies[body_].mass || !(duration < longestPassage)) return infinity;

        for (const Index piece : pieces_) beginPassing(state_, piece, other_, stepAfter(duration));
        return inside;
    }

    [[nodiscard]] std::uint64_t stepAfter(double duration) const {
        return state_.clock.steps + static_cast<std::uint64_t>((blow_.time + duration) / state_.settings.deltaTime);
    }

    State& state_;
    Index body_, other_;
    const BreakingBlow& blow_;
    Moment moment_;
    std::optional<Breakup> breakup_;
    std::optional<Scatter> scatter_;
    std::span<const Index> pieces_;
};

}  // namespace

// It acts at the middle of the points that arrive together.
BreakingBlow::BreakingBlow(const State& state, const TimeOfImpact& due) : time(due.time) {
    constexpr float together = 0.001f;  // m
    const Bodies& bodies = state.bodies;
    ContactRecord contact = state.pairs.contacts[due.contact];
    contact.plane.time = due.time;
    const ContactFrame<float> frame = frameOf(contact, bodies, due.a, due.b);
    const float deepest = leastSeparation(contact, frame);
    Vec3 arm;
    float count = 0;
    for (const ContactPoint<float>& point : std::span(contact.points, contact.pointCount))
        if (const TouchPoint<float> touch = frame.locate(point.position); touch.separation <= deepest + together)
            arm += (touch.armB - arm) / ++count;
    const Vec3 travel = bodies.velocity(due.b).linear * (frame.time - bodies.poses[due.b].clock);
    hit = hitOn(state, contact, travel + arm, frame.normal, due.speed, 0);
}

void BreakingBlow::resolve(State& state, const Flights& flights, Workers& workers, Aftermath& aftermath) const {
    const Index first = hit.a.body.index, second = hit.b.body.index;
    if (!state.bodies.forms[first].present || !state.bodies.forms[second].present) return;  // another blow came first
    Party a(state, first, second, *this), b(state, second, first, *this);
    a.breakIfTooHard(workers);
    b.breakIfTooHard(workers);
    if (min(a.bearable, b.bearable) == infinity) return;

    // An impulse P against a closing speed u costs the energy P (u - P / 2m), where m is the mass felt at the point.
    const Vec3d normal = toDouble(hit.normal);
    const double speed = max(dot(normal, a.motion().velocityAt(hit.point) - b.motion().velocityAt(hit.point)), 0.0);
    const double yield = a.motion().yieldAt(hit.point, normal) + b.motion().yieldAt(hit.point, normal);
    const double impulse = yield > 0 ? min(min(a.bearable, b.bearable), speed / yield) : 0;
    const double loss = impulse * (speed - impulse * yield / 2);
    a.motion().push(hit.point, normal * -impulse);
    b.motion().push(hit.point, normal * impulse);
    a.finish(flights, b, normal * -impulse, loss, aftermath);
    b.finish(flights, a, normal * impulse, loss, aftermath);

    if (hit.speed <= state.settings.minHitSpeed) return;
    state.comingEvents.hits.push_back(hit);
    state.comingEvents.hits.back().impulse = static_cast<float>(impulse);
}

}  // namespace hazumi::fracture
