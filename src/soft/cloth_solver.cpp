// The edges of a cloth that does not stretch. Each is put back to its length in turn, four at a time.
#include "soft/group.hpp"

namespace hazumi::soft {
namespace {

// One sweep makes an edge a spring with no damping, on which a ball would bounce for ever. So it creeps as a real fibre
// does: over `creepTime`, its length at rest takes on a share of its stretch.
constexpr float creepShare = 0.35f;
constexpr float creepTime = 0.06f;  // s

HAZUMI_INLINE Padded<Float4> gatherNodes(const Vec4* nodes, const Index* lanes) {
    return gather<Padded, Float4>([&](int lane) { return nodes + lanes[lane]; });
}

HAZUMI_INLINE void scatterNodes(const Padded<Float4>& values, Vec4* nodes, const Index* lanes) {
    scatter<Padded, Float4>(values, [&](int lane) { return nodes + lanes[lane]; });
}

HAZUMI_INLINE Vector3<Float4> spansOf(const EdgeSpans& spans) {
    return {Float4::load(spans.x), Float4::load(spans.y), Float4::load(spans.z)};
}

void addSpans(Group& group, const Member& member, std::span<const EdgeBatch> batches) {
    const Vec4* places = &group.places[member.first];
    std::size_t next = group.spans.size();
    group.spans.resize(next + batches.size());
    for (const EdgeBatch& batch : batches) {
        const Vector3<Float4> span = gatherNodes(places, batch.b).v - gatherNodes(places, batch.a).v;
        EdgeSpans& spans = group.spans[next++];
        span.x.store(spans.x);
        span.y.store(spans.y);
        span.z.store(spans.z);
        Float4(1.0f).store(spans.whole);
    }
}

void pullTethers(Vec4* shifts, std::span<const EdgeBatch> tethers, const EdgeSpans* spans, Float4 share) {
    for (const EdgeBatch& batch : tethers) {
        Padded<Float4> node = gatherNodes(shifts, batch.b);
        const Vector3<Float4> span = spansOf(*spans++) + (node.v - gatherNodes(shifts, batch.a).v);
        const Float4 squared = lengthSquared(span), most = Float4::load(batch.length);
        const auto taut = squared > most * most;
        if (!any(taut)) continue;
        node.v =
            select(taut, node.v - span * share * (Float4(1.0f) - most / sqrt(max(squared, Float4(1e-20f)))), node.v);
        scatterNodes(node, shifts, batch.b);
    }
}

// An edge is gone once both of its triangles are.
bool isWhole(const SoftBody& body, std::size_t lane) {
    const std::vector<Index>& faces = body.model->edgeFaces;
    return !isTorn(body, faces[2 * lane]) || !isTorn(body, faces[2 * lane + 1]);
}

// An edge's tension is its stretch over how far the sweep lets it give, and it bears a strip about as wide as it is
// long.
void tearCloth(const Group& group, const Member& member) {
    SoftBody& body = *member.body;
    const SoftModel& model = *member.model;
    for (std::size_t lane = 0; lane < softLanes * model.edges.size(); ++lane) {
        const EdgeBatch& batch = model.edges[lane / softLanes];
        const Index a = member.first + batch.a[lane % softLanes], b = member.first + batch.b[lane % softLanes];
        const float rest = batch.length[lane % softLanes], stretch = length(group.between(a, b)) - rest;
        const float give = (group.shifts[a].w + group.shifts[b].w) * square(group.substep);  // m/N
        const float tension = model.def.stiffness
                                  ? *model.def.stiffness * stretch / rest
                                  : body.history[lane] * (1 / creepShare - 1) * inverseOrZero(give * rest);
        if (a != b && tension > model.def.strength)
            body.torn[model.edgeFaces[2 * lane]] = body.torn[model.edgeFaces[2 * lane + 1]] = 1;
    }
}

}  // namespace

void prepareCloth(Group& group, Member& member) {
    SoftBody& body = *member.body;
    const SoftModel& model = *member.model;
    if (model.def.stiffness) return;
    member.firstEdge = static_cast<Index>(group.spans.size());
    addSpans(group, member, model.edges);
    addSpans(group, member, *body.tethers);
    // More substeps make the edges stiffer. They are let out by as much, or they would throw what they bear.
    const float softer = square(static_cast<float>(body.substeps) / static_cast<float>(group.substeps));
    const bool stiffens = body.substeps > 0 && softer < 1;
    for (std::size_t index = 0; index < model.edges.size() && (stiffens || !body.torn.empty()); ++index) {
        EdgeSpans& spans = group.spans[member.firstEdge + index];
        const Float4 creep = Float4::load(&body.history[softLanes * index]), slack = max(creep, Float4(0.0f));
        const Float4 stretch = length(spansOf(spans)) - Float4::load(model.edges[index].length) - slack;
        if (stiffens)
            select(stretch > Float4(0.0f), slack + stretch * (1 - softer), creep)
                .store(&body.history[softLanes * index]);
        for (Index lane = 0; lane < softLanes; ++lane)
            spans.whole[lane] = isWhole(body, softLanes * index + lane) ? 1 : 0;
    }
}

void solveCloth(Group& group, const Member& member) {
    Vec4* shifts = &group.shifts[member.first];
    const EdgeSpans* spans = &group.spans[member.firstEdge];

    // Triangles of fixed sides could bend only along their edges. Real cloth gives way to a push by wrinkling, so an
    // edge that is too short is only a quarter as stiff as at the fewest substeps.
    const Float4 pushShare(min(
        square(2.0f * static_cast<float>(group.state->settings.substeps) / static_cast<float>(group.substeps)), 1.0f));
    // Nor is a tether, which is there for the cloth's own weight.
    pullTethers(shifts, *member.body->tethers, spans + member.model->edges.size(), pushShare);
    const Float4 creepRate(min(group.substep / creepTime, 1.0f)), zero(0.0f);
    float* creeps = member.body->history.data();
    for (const EdgeBatch& batch : member.model->edges) {
        Padded<Float4> a = gatherNodes(shifts, batch.a), b = gatherNodes(shifts, batch.b);
        const Vector3<Float4> span = spansOf(*spans) + (b.v - a.v);
        const Float4 now = length(span), stretch = now - Float4::load(batch.length), creep = Float4::load(creeps);
        const Float4 error =
            max(stretch - max(creep, zero), zero) + min(stretch - min(creep, zero), zero) * (pushShare * 0.25f);
        const Float4 pull = error * Float4::load(spans->whole) / max(now * (a.w + b.w), Float4(1e-25f));
        a.v += span * (pull * a.w);
        b.v -= span * (pull * b.w);
        scatterNodes(a, shifts, batch.a);
        scatterNodes(b, shifts, batch.b);
        (creep + (stretch * creepShare - creep) * creepRate).store(creeps);
        creeps += softLanes;
        ++spans;
    }
}

void finishCloth(const Group& group, Member& member) {
    const SoftModel& model = *member.model;
    if (!member.body->torn.empty()) tearCloth(group, member);
    if (model.def.stiffness) return;
    const Vec4* shifts = &group.shifts[member.first];
    const EdgeSpans* spans = &group.spans[member.firstEdge];
    Float4 most(0.0f);
    for (const EdgeBatch& batch : model.edges) {
        const Padded<Float4> a = gatherNodes(shifts, batch.a), b = gatherNodes(shifts, batch.b);
        const Float4 strain = length(spansOf(*spans) + (b.v - a.v)) / Float4::load(batch.length) - 1.0f;
        most = max(most, select(a.w + b.w > Float4(0.0f), strain * Float4::load(spans->whole), Float4(0.0f)));
        ++spans;
    }
    for (int lane = 0; lane < 4; ++lane) member.strain = max(member.strain, laneOf(most, lane));
}

}  // namespace hazumi::soft
