// Buoyancy and drag, node by node. A node stands for its share of the volume, as a slab that lies in the surface and is
// as thick as the nodes are apart. The surface is measured once in a step, and the node's depth in each substep.
#include "soft/group.hpp"

namespace hazumi::soft {
namespace {

/// Of a whole soft body.
struct Bulk {
    float volume;  // m^3
    float area;    // m^2 that it shows to a flow, on average
};

Bulk bulkOf(const SoftBody& body) {
    const SoftModel& model = *body.model;
    const float radius = model.radius;
    if (model.isRope()) return {static_cast<float>(pi) * square(radius) * body.length, 1.5f * radius * body.length};
    // A convex solid shows a quarter of its surface, and a sheet half of one side (Cauchy).
    const bool holdsGas = model.def.pressure > 0 && std::ranges::count(body.torn, 1) == 0;
    if (model.isSolid() || holdsGas) return {abs(model.volume), model.area / 4};
    return {2 * radius * model.area, model.area / 2};
}

void findBathersIn(Group& group, const Member& member, const Basin& basin, const Profile& ball) {
    constexpr float bobbingDamping = 0.3f;  // the share of critical
    const State& state = *group.state;
    const SoftModel& model = *member.model;
    const Vec3& gravity = state.settings.gravity;
    const Bulk bulk = bulkOf(*member.body);
    const float lightness = basin.fluid->density * bulk.volume / model.def.mass;
    const float drag = basin.fluid->drag * 0.5f * basin.fluid->density * bulk.area / model.def.mass;
    const float thickness = max(model.isSolid() ? model.spacing : 0.5f * model.spacing, 2 * model.radius);
    const float bobbing = 2 * bobbingDamping * basin.fluid->drag * sqrt(lightness * length(gravity) / thickness);
    for (Index node = member.first; node < member.end; ++node) {
        if (group.shifts[node].w == 0) continue;
        const float reach = thickness + length(group.velocities[node].v) * state.deltaTime();
        const Position& place = member.body->nodes[node - member.first].position;
        const Soaking soaking = basin.soak({&ball, reach, place, {}, {}, 0}, group.soakScratch);
        if (soaking.share == 0) continue;
        Bather bather{node, 1, {}, gravity * -lightness, soaking.flow, drag, 0};
        // The floor and the walls of a pool are no surface.
        if (dot(soaking.outward, gravity) < -0.5f * length(gravity)) {
            bather.share = 0.5f + soaking.depth / thickness;
            bather.slope = soaking.outward / -thickness;
            bather.bobbing = bobbing;
        } else if (soaking.depth < -model.radius) {
            continue;
        }
        group.bathers.push_back(bather);
    }
}

}  // namespace

void Baths::beginStep(const State& state) {
    basins.clear();
    for (const CarriedFluid& carried : state.fluids.carried)
        if (state.bodies.forms[carried.body].enabled) basins.emplace_back(state, carried);
    if (basins.empty() || ball.geometry) return;
    const GeometryKey key{Sphere{.radius = 1}};
    ball = profileOf(key, *buildGeometry(key.shape, key.stretch, key.use));
}

void findBathers(Group& group, const Member& member, const Baths& baths) {
    const State& state = *group.state;
    for (const Basin& basin : baths.basins) {
        const Form& form = state.bodies.forms[basin.carrier];
        float room = member.model->spacing + (length(member.meanVelocity) + member.flutter) * state.deltaTime();
        for (const Wave& wave : basin.fluid->waves) room += wave.amplitude;
        // A carrier with no shape fills the world, and a height field all that is under it.
        const std::vector<Piece>& pieces = state.geometryOf(basin.carrier).pieces;
        const bool near = pieces.empty() || pieces[0].kind == PieceKind::Mesh ||
                          overlap(padded(member.body->box, room), state.broadPhase.box(basin.carrier));
        if (near && accept(form.filter, member.model->def.filter)) findBathersIn(group, member, basin, baths.ball);
    }
}

// Implicitly, as a leaf of cloth would bob many times in a substep.
void bathe(Group& group) {
    const float h = group.substep;
    for (const Bather& bather : group.bathers) {
        Vec3& velocity = group.velocities[bather.node].v;
        const float level = bather.share + dot(bather.slope, group.shifts[bather.node].v);
        if (level <= 0) continue;
        const float share = min(level, 1.0f), spring = level < 1 ? -dot(bather.slope, bather.lift) * h * h : 0;
        const Vec3 against = velocity - bather.flow;
        const float damping = (bather.drag * share * length(against) + (level < 1 ? bather.bobbing : 0)) * h;
        const Vec3 change = (bather.lift * (share * h) - against * damping) / (1 + damping + spring);
        velocity += change;
        group.aheads[bather.node].v += change * h;
        group.shifts[bather.node].v += change * h;
    }
}

}  // namespace hazumi::soft
