#include "fluids/fluid_forces.hpp"

#include "collision/queries.hpp"
#include "dynamics/inertia.hpp"

namespace hazumi {
namespace {

// One force will do for a step while (omega dt)^2 of the bobbing, and the share of its speed that drag takes, are below
// this. The period is then right to 0.3%.
constexpr float gentle = 0.07f;

// A floating body may sleep once its draught changes by less than this share, and its tilt by fewer rad, in a second.
constexpr float restRate = 0.004f;

/// Six equations, each with its right side.
class LinearSystem {
public:
    LinearSystem() {
        for (std::size_t i = 0; i < 6; ++i) rows_[i][i] = 1;
    }

    /// Column 6 is the right side.
    void add(std::size_t column, const Screw<float>& values, float times) {
        for (int i = 0; i < 3; ++i) {
            rows_[i][column] += component(values.linear, i) * times;
            rows_[i + 3][column] += component(values.angular, i) * times;
        }
    }

    /// By Gauss and Jordan, with the largest pivot of each column.
    Screw<float> solve() {
        for (std::size_t k = 0; k < 6; ++k) {
            for (std::size_t i = k + 1; i < 6; ++i)
                if (abs(rows_[i][k]) > abs(rows_[k][k])) std::swap(rows_[i], rows_[k]);
            const double inverse = 1 / rows_[k][k];
            for (double& entry : rows_[k]) entry *= inverse;
            for (std::size_t i = 0; i < 6; ++i) {
                const double multiple = i == k ? 0 : rows_[i][k];
                for (std::size_t j = k; j < 7; ++j) rows_[i][j] -= multiple * rows_[k][j];
            }
        }
        return {toFloat({rows_[0][6], rows_[1][6], rows_[2][6]}), toFloat({rows_[3][6], rows_[4][6], rows_[5][6]})};
    }

private:
    std::array<double, 7> rows_[6]{};
};

Screw<float> responseTo(const InverseMass<float>& inverseMass, const Screw<float>& impulse) {
    return {scaled(inverseMass.linear, impulse.linear), inverseMass.angular * impulse.angular};
}

// All that a fluid does to a body with this motion, about the centre of mass.
Screw<float> loadOf(const Soaking& soaking, const Drag& drag, const Vec3& weightDensity, const Screw<float>& motion) {
    const Vec3 lift = drag.magnusForce - weightDensity * soaking.volume;
    Screw<float> load{lift, cross(soaking.arm, lift)};
    load.add(drag.against({motion.linear - soaking.flow, motion.angular}), -1);
    return load;
}

// Whether its centre of mass is in another body's dry part, as that of cargo in a boat is. Such a part senses, so the
// two are a pair.
bool isKeptDry(const State& state, Index body) {
    bool dry = false;
    state.pairs.forEachOf(state.bodies, body, [&](Index pair) {
        const Index other = state.pairs[pair].other(body);
        if (dry || !state.bodies.forms[other].senses || !state.geometryOf(other).hasDryParts) return;
        dry = containsPoint(state.colliderFrom(other, state.bodies[body].center), {}, true);
    });
    return dry;
}

}  // namespace

FluidForces::FluidForces(State& state, Workers& workers)
    : state_(state),
      workers_(workers),
      scratches_(static_cast<std::size_t>(workers.count())),
      near_(state.memory),
      lively_(state.memory),
      tierLively_(state.memory),
      foundLively_(state.memory, workers),
      foundSplashes_(state.memory, workers) {}

void FluidForces::beginStep() {
    basins_.clear();
    lively_.clear();
    for (const CarriedFluid& carried : state_.fluids.carried)
        if (state_.bodies.forms[carried.body].enabled) basins_.emplace_back(state_, carried);
    if (basins_.empty()) state_.fluids.wetness.clear();
}

Swimmer FluidForces::swimmerOf(Index body, const Vec3& shift, const Vec3& turn, float time) const {
    const Form& form = state_.bodies.forms[body];
    const Profile& profile = profiles_[form.geometry];
    const Quat rotation = rotationBy(turn) * state_.bodies.poses[body].rotation;
    return {&profile,
            form.scale,
            state_.bodies[body].center + toDouble(shift),
            rotation,
            rotate(rotation, profile.geometry->mass.center * form.scale - form.localCenter),
            time};
}

// With A the body's broadside, it bobs at no more than omega^2 = rho g A / m, and drag takes no more than
// rho A v / (2 m) of its speed in a second. That holds for its turning too, unless it has less inertia than its shape.
bool FluidForces::answersFast(Index index) const {
    const Body& body = state_.bodies[index];
    const Form& form = state_.bodies.forms[index];
    const Profile& profile = profiles_[form.geometry];
    const MassDistribution& solid = profile.geometry->mass;
    const Velocity<float>& velocity = state_.bodies.velocity(index);
    const float area = square(form.scale), step = state_.deltaTime();
    const float fall = length(state_.settings.gravity) * abs(body.gravityScale) * step;  // m/s
    const float inverseMass = max(1 / body.mass, minComponent(solid.gyration) * area / minComponent(body.moments));

    float share = 0;
    for (const Basin& basin : basins_) {
        if (!basin.mayReach(state_, index)) continue;
        const Fluid& fluid = *basin.fluid;
        const float rise = fall * fluid.density * profile.volume * area * form.scale * inverseMass;
        const float speed = length(velocity.linear) + length(velocity.angular) * form.turnRadius / 2 + rise +
                            length(fluid.current) + length(state_.bodies.velocity(basin.carrier).linear);
        share += fluid.density * profile.broadside * area * inverseMass * step *
                 max(fall * max(square(fluid.drag), 1.0f), fluid.drag * speed / 4);
    }
    return share > gentle;
}

// Nothing touches a floating body, so sleep must be told that it is borne. Slowness alone is no sign of rest here: a
// ship's last centimetre takes long, and a log is slow to begin rolling off a balance that will not hold.
void FluidForces::watchRest(Index index, const Swimmer& swimmer, const Basin& basin, const Soaking& soaking,
                            SoakScratch& scratch) {
    Body& body = state_.bodies[index];
    if (!state_.settings.sleep || body.stillTime == 0) return;
    const Velocity<float>& velocity = state_.bodies.velocity(index);
    const Vec3 up = -normalized(state_.settings.gravity), tilting = across(velocity.angular, up);
    const auto toppling = [&] {
        constexpr float probe = 0.02f, rounding = 2e-3f;  // rad, and a share of what that moves
        const Vec3 axis = normalized(tilting), own = unrotate(swimmer.rotation, axis);
        const float radius = sqrt(dot(own, swimmer.profile->gyration * own)) * swimmer.scale;
        const Soaking tilted = basin.soak(swimmerOf(index, {}, axis * probe, swimmer.time), scratch);
        return dot(cross(tilted.arm - soaking.arm, up), axis) > rounding * probe * radius;
    };
    // What bobs slowly is also slow far from its draught.
    const float squaredRate = length(state_.settings.gravity) * soaking.waterline / soaking.volume;
    const float heave = restRate * min(squaredRate / 8, 1.0f) * soaking.volume / soaking.waterline;  // m/s
    const float tremble = 1e-4f * state_.bodies.forms[index].outerRadius;  // m/s, from rounding
    const bool unsettled = abs(dot(velocity.linear, up)) > max(heave, tremble) || length(tilting) > restRate ||
                           !basin.fluid->waves.empty() || (length(tilting) > restRate / 1000 && toppling());
    if (unsettled && body.fixedNeighbours == 0) body.stillTime = 0;
    if (soaking.flow == Vec3{}) body.rest.held = 1;
}

void FluidForces::actOn(Index index, const Range& range) {
    Body& body = state_.bodies[index];
    SoakScratch& scratch = scratches_[static_cast<std::size_t>(range.worker)];
    const Screw<float> motion{state_.bodies.velocity(index).linear, state_.bodies.velocity(index).angular};
    const Vec3 gravity = state_.settings.gravity * body.gravityScale;
    const bool lively = answersFast(index);
    if (lively) foundLively_.add(range, index);

    // The mean of the poses from which the substeps start. Taken there, bobbing neither grows nor decays.
    const float lead = (state_.deltaTime() - state_.substepOf(index)) / 2;
    const Swimmer swimmer = swimmerOf(index, motion.linear * lead, motion.angular * lead, lead);
    const float wasIn = state_.fluids.wetness[index].density;
    Wetness& wetness = state_.fluids.wetness[index] = {};
    for (const Basin& basin : basins_) {
        const Soaking soaking = basin.mayReach(state_, index) ? basin.soak(swimmer, scratch) : Soaking{};
        if (soaking.volume == 0) continue;
        const Fluid& fluid = *basin.fluid;
        if (fluid.density == wetness.density) wetness.share = min(wetness.share + soaking.share, 1.0f);
        if (fluid.density > wetness.density) wetness = {fluid.density, soaking.share};
        if (fluid.density > wasIn) noteSplash(index, swimmer, basin, soaking, range);
        if (soaking.waterline > 0) watchRest(index, swimmer, basin, soaking, scratch);
        if (lively) continue;
        const Screw<float> load =
            loadOf(soaking, Drag(swimmer, soaking, fluid, gravity, motion, 0), gravity * fluid.density, motion);
        body.force += load.linear;
        body.torque += load.angular;
    }
}

// A light body has been slowed by the time that it is seen to be wet, so its speed is that of the step before.
void FluidForces::noteSplash(Index index, const Swimmer& swimmer, const Basin& basin, const Soaking& soaking,
                             const Range& range) {
    const Vec3 outward = soaking.outward == Vec3{} ? -normalized(state_.settings.gravity) : soaking.outward;
    const Vec3 lately = state_.bodies.travels[index].moved / state_.deltaTime();
    const float speed =
        max(dot(soaking.flow - state_.bodies.velocity(index).linear, outward), dot(soaking.flow - lately, outward));
    if (speed < state_.settings.minHitSpeed || !state_.bodies.forms[basin.carrier].present) return;
    const Vec3 point = soaking.arm + outward * (soaking.depth + dot(swimmer.arm - soaking.arm, outward));
    foundSplashes_.add(
        range, {state_.bodies.id(index), state_.bodies.id(basin.carrier), swimmer.center + toDouble(point), speed});
}

void FluidForces::act(std::span<const Index> bodies) {
    if (basins_.empty()) return;
    state_.fluids.wetness.resize(state_.bodies.slots.capacity());
    near_.clear();
    for (const Index body : bodies) {
        const Form& form = state_.bodies.forms[body];
        const auto reaches = [&](const Basin& basin) { return basin.mayReach(state_, body); };
        if (form.motion != Motion::Dynamic || !form.present || state_.bodies[body].mass == infinity ||
            std::ranges::none_of(basins_, reaches) || isKeptDry(state_, body)) {
            state_.fluids.wetness[body] = {};
            continue;
        }
        if (form.geometry >= profiles_.size()) profiles_.resize(form.geometry + 1);
        if (profiles_[form.geometry].geometry.get() != &state_.geometryOf(body)) {
            const GeometryKey& key = state_.geometries.keyOf(form.geometry);
            profiles_[form.geometry] = profileOf(key, *state_.geometries.obtain(key));
        }
        if (!profiles_[form.geometry].lumps.empty()) near_.push_back(body);
    }
    workers_.parallelFor(near_.count(), 32, [&](Range range) {
        for (const Index body : partOf(near_, range)) actOn(body, range);
    });
    foundLively_.drainInto(lively_);
    foundSplashes_.drainInto(state_.comingEvents.splashes);
}

bool FluidForces::begin(const Tier& tier, std::span<Drive> drives) {
    tierLively_.clear();
    for (const Index body : lively_)
        if (tier.holds(state_.bodies, body)) tierLively_.push_back(body);
    drives_ = drives;
    start_ = time_ = tier.start;
    substep_ = tier.substep();
    return !tierLively_.empty();
}

// The impulse P of a substep h meets the drag D at the velocity that it leaves: (1 + h D W) P = h load(v), with W the
// inverse mass. The velocity v has the last substep's contacts and joints in it, so a raft bears its cargo exactly.
void FluidForces::pushLively(Index index, SoakScratch& scratch) {
    Movement& movement = state_.bodies.movements[index];
    const InverseMass<float>& inverseMass = state_.bodies.inverseMasses[index];
    Drive& drive = drives_[state_.bodies[index].awakeIndex];
    const Vec3 gravity = state_.settings.gravity * state_.bodies[index].gravityScale;
    const float h = substep_, early = start_ - state_.bodies.poses[index].clock,
                mobility = maxComponent(inverseMass.linear);
    const Screw<float> motion{movement.velocity.linear, movement.velocity.angular};
    const Screw<float> before{drive.unforced.linear - drive.acceleration.linear * h,
                              drive.unforced.angular - drive.acceleration.angular * h};
    const Swimmer swimmer = swimmerOf(index, movement.shift.linear + motion.linear * early,
                                      movement.shift.angular + motion.angular * early, time_);
    LinearSystem system;
    bool wet = false;
    for (const Basin& basin : basins_) {
        const Soaking soaking = basin.mayReach(state_, index) ? basin.soak(swimmer, scratch) : Soaking{};
        if (soaking.volume == 0) continue;
        wet = true;
        const Fluid& fluid = *basin.fluid;
        const Vec3 free =
            drive.unforced.linear - soaking.flow - gravity * (fluid.density * soaking.volume * mobility * h);
        Drag drag(swimmer, soaking, fluid, gravity, before, speedAfter(swimmer, soaking, fluid, free, mobility * h));
        const float stiffness = fluid.density * length(gravity) * soaking.waterline;
        drag.stiffen(stiffness, h * min(stiffness * mobility * square(h), 1.0f));
        system.add(6, loadOf(soaking, drag, gravity * fluid.density, motion), h);
        for (int k = 0; k < 6; ++k) {
            Screw<float> unit;
            component(k < 3 ? unit.linear : unit.angular, k % 3) = 1;
            system.add(static_cast<std::size_t>(k), drag.against(responseTo(inverseMass, unit)), h);
        }
    }
    if (!wet) return;
    const Screw<float> change = responseTo(inverseMass, system.solve());
    for (Velocity<float>* velocity : {&movement.velocity, &drive.unforced}) {
        velocity->linear += change.linear;
        velocity->angular += change.angular;
    }
}

void FluidForces::push() {
    workers_.parallelFor(tierLively_.count(), 8, [&](Range range) {
        for (const Index body : partOf(tierLively_, range))
            pushLively(body, scratches_[static_cast<std::size_t>(range.worker)]);
    });
    time_ += substep_;
}

}  // namespace hazumi
