#include "fracture/loads.hpp"

namespace hazumi::fracture {
namespace {

Vec3d intoBody(const State& state, Index body, const Vec3& vector) {
    return toDouble(unrotate(state.bodies.poses[body].rotation, vector));
}

Vec3d gravityOn(const State& state, Index body) {
    return intoBody(state, body, state.settings.gravity * state.bodies[body].gravityScale);
}

Index nearestBlock(const Framework& framework, const Vec3d& point) {
    Index nearest = 0;
    double least = infinity;
    for (Index i = 0; i < framework.blocks.size(); ++i) {
        const Bulk& bulk = framework.blocks[i].bulk;
        if (bulk.volume > 0 && lengthSquared(bulk.center - point) < least)
            least = lengthSquared(bulk.center - point), nearest = i;
    }
    return nearest;
}

// By d'Alembert's principle a free body is in balance once each block's mass times its acceleration is taken off its
// load. Gravity pulls on all alike, and drops out.
void subtractInertia(const Framework& framework, double density, const Vec3d& spin, std::span<Wrench> loads) {
    Bulk whole;
    for (const Framework::Block& block : framework.blocks) whole.add(block.bulk);
    Wrench net;
    Tensor inertia;
    for (Index i = 0; i < loads.size(); ++i) {
        const Framework::Block& block = framework.blocks[i];
        const Vec3d arm = block.bulk.center - whole.center;
        loads[i].linear -= cross(spin, cross(spin, arm)) * (density * block.bulk.volume);
        net.add({loads[i].linear, loads[i].angular + cross(arm, loads[i].linear)}, 1);
        inertia = inertia + (inertiaAt(arm) + Tensor{block.spread, block.spread, block.spread}) * block.bulk.volume;
    }
    const Vec3d linear = net.linear / whole.volume, angular = inverted(inertia) * net.angular;  // times the density
    for (Index i = 0; i < loads.size(); ++i) {
        const Framework::Block& block = framework.blocks[i];
        loads[i].add({linear + cross(angular, block.bulk.center - whole.center), angular * block.spread},
                     -block.bulk.volume);
    }
}

}  // namespace

void gatherLoads(const State& state, Index body, std::vector<Load>& loads) {
    const Bodies& bodies = state.bodies;
    const Vec3d center = toDouble(bodies.forms[body].localCenter);
    loads.clear();
    state.pairs.forEachOf(bodies, body, [&](Index pair) {
        state.pairs.forEachContact(pair, [&](Index index) {
            const ContactRecord& contact = state.pairs.contacts[index];
            if (!(contact.normalForce() > 0)) return;
            const Index a = state.pairs.bodyA(contact), b = state.pairs.bodyB(contact);
            const ContactFrame<float> frame = frameNow(contact, bodies, a, b);
            const Vec3 arm = centerOfPressure(contact, frame) + (body == a ? frame.centers : Vec3{});
            const Vec3 onB = frame.normal * contact.normalForce() + contact.grip.frictionForce;
            loads.push_back({center + intoBody(state, body, arm),
                             {intoBody(state, body, body == a ? -onB : onB), {}},
                             state.featureOf(body, body == a ? contact.leafA : contact.leafB).part});
        });
    });
    state.joints.forEachOf(body, [&](Index index) {
        const Joint& joint = state.joints[index];
        const JointFrames& frames = state.joints.specs[index].frames;
        const float sign = joint.body[0] == body ? 1 : -1;
        loads.push_back(
            {sign > 0 ? frames.a.position : frames.b.position,
             {intoBody(state, body, joint.load.force * sign), intoBody(state, body, joint.load.torque * sign)},
             none});
    });
}

// Loads come in opposite pairs, so half of their sum goes through the body's middle. On a body that the world holds,
// the other half is not seen. The section there is the volume over the extent along the heaviest load.
const Load* crushingLoad(const State& state, Index body, const Breakable& spec, std::span<const Load> loads) {
    // m^2/s^2. A blow at the speed v makes the stress density c v, where c is the speed of sound. This is for 2 km/s
    // and 4 m/s, and gives pottery 16 MPa.
    constexpr double specificStrength = 8000;
    const Load* heaviest = nullptr;
    double sum = 0, most = 0;
    for (const Load& load : loads) {
        const double force = length(load.wrench.linear);
        sum += force;
        if (force > most) most = force, heaviest = &load;
    }
    if (heaviest == nullptr) return nullptr;

    const Geometry& solid = state.geometries[state.breakables[body].solid];
    const double scale = state.bodies.forms[body].scale, volume = solid.mass.volume * scale * scale * scale;
    const double extent = 2 * scale * dot(toDouble(solid.bounds.halfSize()), abs(heaviest->wrench.linear)) / most;
    const double force = state.bodies.isDynamic(body) ? sum / 2 : sum;
    const double bearable =
        spec.strength ? *spec.strength * volume : specificStrength * state.bodies[body].mass;  // N m
    return volume > 0 && force * extent > bearable ? heaviest : nullptr;
}

LoadSummary summarize(const State& state, Index body, std::span<const Load> loads) {
    const Form& form = state.bodies.forms[body];
    const double mass = state.bodies[body].mass;
    LoadSummary summary;
    if (state.bodies.isDynamic(body)) {
        summary.total = mass * lengthSquared(state.bodies.velocity(body).angular) * form.outerRadius / 2;
    } else {
        summary.net = gravityOn(state, body) * mass;
        summary.total = length(summary.net);
    }
    for (const Load& load : loads) {
        const double size = length(load.wrench.linear) + length(load.wrench.angular) / form.outerRadius;
        summary.total += size;
        summary.net += load.wrench.linear;
        summary.lean += (load.point - toDouble(form.localCenter)) * (size / form.outerRadius);
    }
    return summary;
}

std::vector<Wrench> loadsOnBlocks(const State& state, Index body, const Framework& framework,
                                  std::span<const Load> loads) {
    std::vector<Wrench> result(framework.blocks.size());
    for (const Load& load : loads) {
        const Index block = load.part == none ? nearestBlock(framework, load.point) : framework.blockOfPart[load.part];
        const Vec3d arm = load.point - framework.blocks[block].bulk.center;
        result[block].add({load.wrench.linear, load.wrench.angular + cross(arm, load.wrench.linear)}, 1);
    }
    const double density = state.bodies[body].mass / framework.volume;
    if (state.bodies.isDynamic(body)) {
        subtractInertia(framework, density, intoBody(state, body, state.bodies.velocity(body).angular), result);
    } else {
        const Vec3d weight = gravityOn(state, body) * density;  // N/m^3
        for (Index i = 0; i < result.size(); ++i) result[i].linear += weight * framework.blocks[i].bulk.volume;
    }
    return result;
}

}  // namespace hazumi::fracture
