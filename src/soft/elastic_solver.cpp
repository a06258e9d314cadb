// Elements with a stiffness in physical units act by their forces, explicitly. At rest those balance the load exactly,
// whatever the substep, which a single sweep of position constraints does not. The forces are taken half a substep
// ahead, which damps the fastest vibrations and leaves the slow ones alone.
#include "soft/elasticity.hpp"
#include "soft/group.hpp"

namespace hazumi::soft {
namespace {

// By Boyle's law, with nothing outside. It escapes once the cloth is torn.
void addGasForces(const SoftBody& body, const Vec4* probes, Vec4* forces) {
    const SoftModel& model = *body.model;
    const auto areaOf = [&](const Facet& f) {
        return cross(probes[f[1]].v - probes[f[0]].v, probes[f[2]].v - probes[f[0]].v);
    };
    float volume = 0;
    for (Index facet = 0; facet < model.facets.size(); ++facet) {
        if (isTorn(body, facet)) return;
        volume += dot(probes[model.facets[facet][0]].v, areaOf(model.facets[facet])) / 6;
    }
    const float pressure = model.def.pressure / max(volume / model.volume, 0.2f) * (model.volume < 0 ? -1.0f : 1.0f);
    for (const Facet& facet : model.facets) {
        const Vec3 force = areaOf(facet) * (pressure / 6);
        for (const Index node : facet) forces[node].v += force;
    }
}

// A gas makes a bulge grow, so what damps an element would feed it. It acts where the substep began, and never relaxes.
void applyGas(Group& group, const Member& member) {
    for (Index node = member.first; node < member.end; ++node) {
        group.probes[node].v = group.places[node].v - group.places[member.first].v + group.starts[node].v;
        group.forces[node] = {};
    }
    addGasForces(*member.body, &group.probes[member.first], &group.forces[member.first]);
    for (Index node = member.first; node < member.end; ++node)
        group.shifts[node].v += group.forces[node].v * (member.ease * square(group.substep) * group.shifts[node].w);
}

// A copy of a member's elements, as tears and dents have left them.
std::span<const ElementBatch> wornElements(Group& group, const SoftBody& body, std::span<const ElementBatch> batches) {
    const std::size_t first = group.elements.size();
    for (std::size_t index = 0; index < batches.size(); ++index) {
        ElementBatch& batch = group.elements.emplace_back(batches[index]);
        for (Index lane = 0; lane < softLanes; ++lane) {
            if (isTorn(body, batch.faces[0][lane]) || isTorn(body, batch.faces[1][lane]))
                batch.values[elementSize][lane] = 0;
            for (std::size_t k = 0; k < 9 && body.model->isSolid(); ++k)
                batch.values[k][lane] += body.history[9 * (softLanes * index + lane) + k];
        }
    }
    return std::span(group.elements).subspan(first);
}

float squaredNorm(const Mat3& m) { return dot(m.x, m.x) + dot(m.y, m.y) + dot(m.z, m.z); }

Mat3 matrixAt(const ElementBatch& batch, Index lane) {
    const auto column = [&](int k) {
        return Vec3{batch.values[k][lane], batch.values[k + 1][lane], batch.values[k + 2][lane]};
    };
    return {column(0), column(3), column(6)};
}

}  // namespace

void prepareElements(Group& group) {
    const auto isWorn = [](const SoftBody& body) {
        return body.model->isSolid() ? dentNumbers(*body.model) > 0 : !body.torn.empty();
    };
    std::size_t room = 0;
    for (const Member& member : group.members)
        if (isWorn(*member.body))
            room += member.model->membranes.size() + member.model->hinges.size() + member.model->tetrahedra.size();
    group.elements.clear();
    group.elements.reserve(room);
    for (Member& member : group.members) {
        const auto use = [&](std::span<const ElementBatch> batches) {
            return isWorn(*member.body) ? wornElements(group, *member.body, batches) : batches;
        };
        member.membranes = use(member.model->membranes);
        member.hinges = use(member.model->hinges);
        member.tetrahedra = use(member.model->tetrahedra);
        member.ease = easeOf(group, member);
    }
}

void applyElasticity(Group& group, const Member& member) {
    const SoftModel& model = *member.model;
    Vec4 *probes = &group.probes[member.first], *forces = &group.forces[member.first];
    const Float4 origin = loadWide(group.places[member.first]);
    for (Index node = member.first; node <= member.end; ++node) {
        const Float4 shift = (loadWide(group.starts[node]) + loadWide(group.shifts[node])) * 0.5f;
        storeWide(loadWide(group.places[node]) - origin + shift, group.probes[node]);
        group.forces[node] = {};
    }
    ElementSweep sweep{
        nullptr,          probes, forces, lameOf(model), model.def.stiffness.value_or(0), model.def.shear.value_or(0),
        model.def.bending};
    const auto addForces = [&](Kernel<ElementSweep> SoftKernels::* kernel, std::span<const ElementBatch> batches) {
        sweep.batches = batches.data();
        runKernel(*group.kernels, kernel, sweep, 0, static_cast<Index>(batches.size()));
    };
    addForces(&SoftKernels::addTetrahedra, member.tetrahedra);
    addForces(model.def.shear ? &SoftKernels::addWeave : &SoftKernels::addMembranes, member.membranes);
    addForces(&SoftKernels::addHinges, member.hinges);

    constexpr float relaxingTime = 0.04f;  // s; it damps most at 4 Hz, where the eye sees a wobble
    const float scale = member.ease * square(group.substep), share = relaxingShare(model);
    const float rate = min(group.substep / relaxingTime, 1.0f);
    float* settled = &member.body->history[member.body->history.size() - std::size_t{4} * model.nodeCount()];
    for (Index node = member.first; node < member.end; ++node) {
        Vec4& shift = group.shifts[node];
        const Float4 force = loadWide(group.forces[node]), sudden = force - Float4::load(settled);
        storeWide(loadWide(shift) + (force + sudden * share) * (scale * shift.w), shift);
        (force - sudden * (1 - rate)).store(settled);
        settled += 4;
    }
    if (model.def.pressure > 0) applyGas(group, member);
}

// The part of the strain E = (F^T F - 1) / 2 that changes the shape and not the volume, and is past the yield, goes
// into the shape at rest. That may change only so far as the substep has room for.
void dentSolid(const Group& group, const Member& member) {
    SoftBody& body = *member.body;
    for (std::size_t index = 0; index < dentNumbers(*member.model) / 9; ++index) {
        const ElementBatch& batch = member.tetrahedra[index / softLanes];
        const auto lane = static_cast<Index>(index % softLanes);
        const auto edge = [&](int k) {
            return group.between(member.first + batch.nodes[0][lane], member.first + batch.nodes[k][lane]);
        };
        const Mat3 inverse = matrixAt(batch, lane), f = Mat3{edge(1), edge(2), edge(3)} * inverse;
        Mat3 strain = transposed(f) * f;
        const float mean = (strain.x.x + strain.y.y + strain.z.z) / 3;
        for (float* diagonal : {&strain.x.x, &strain.y.y, &strain.z.z}) *diagonal -= mean;
        const float amount = sqrt(squaredNorm(strain)) / 2;
        if (!(amount > member.model->def.yieldStrain)) continue;

        const float flow = -0.5f * min(amount - member.model->def.yieldStrain, 0.2f) / amount;
        const Mat3 change = inverse * Mat3{strain.x * flow, strain.y * flow, strain.z * flow};
        const Mat3 dented{inverse.x + change.x, inverse.y + change.y, inverse.z + change.z};
        if (squaredNorm(dented) > 2 * squaredNorm(matrixAt(member.model->tetrahedra[index / softLanes], lane)))
            continue;
        float* kept = &body.history[9 * index];
        for (const Vec3& column : {change.x, change.y, change.z})
            for (const float number : {column.x, column.y, column.z}) *kept++ += number;
    }
}

}  // namespace hazumi::soft
