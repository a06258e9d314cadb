// The edges of a cloth that does not stretch. Each is put back to its length in turn, a colour at a time.
#include "soft/group.hpp"

namespace hazumi::soft {
namespace {

constexpr float creepTime = 0.06f;  // s

HAZUMI_INLINE Padded<Float4> gatherFour(const Vec4* nodes, const Index* lanes) {
    return gather<Padded, Float4>([&](int lane) { return nodes + lanes[lane]; });
}

HAZUMI_INLINE Vector3<Float4> spansAt(const EdgeSpans& spans, std::size_t lane) {
    return {Float4::load(&spans.x[lane]), Float4::load(&spans.y[lane]), Float4::load(&spans.z[lane])};
}

void addSpans(Group& group, const Member& member, std::span<const EdgeBatch> batches) {
    const Vec4* places = &group.places[member.first];
    EdgeSpans& spans = group.spans;
    Index lane = group.spanCount;
    group.spanCount += softLanes * static_cast<Index>(batches.size());
    for (std::vector<float>* list : {&spans.x, &spans.y, &spans.z, &spans.whole})
        if (list->size() < group.spanCount) list->resize(group.spanCount);
    for (const EdgeBatch& batch : batches) {
        const Vector3<Float4> span = gatherFour(places, batch.b).v - gatherFour(places, batch.a).v;
        span.x.store(&spans.x[lane]);
        span.y.store(&spans.y[lane]);
        span.z.store(&spans.z[lane]);
        Float4(1.0f).store(&spans.whole[lane]);
        lane += softLanes;
    }
}

void pullTethers(Group& group, const Member& member, Float4 share) {
    Vec4* shifts = &group.shifts[member.first];
    std::size_t next = member.firstEdge + softLanes * member.model->edges.size();
    for (const EdgeBatch& batch : *member.body->tethers) {
        Padded<Float4> node = gatherFour(shifts, batch.b);
        const Vector3<Float4> span = spansAt(group.spans, next) + (node.v - gatherFour(shifts, batch.a).v);
        next += softLanes;
        const Float4 squared = lengthSquared(span), most = Float4::load(batch.length);
        const auto taut = squared > most * most;
        if (!any(taut)) continue;
        node.v =
            select(taut, node.v - span * share * (Float4(1.0f) - most / sqrt(max(squared, Float4(1e-20f)))), node.v);
        scatter<Padded, Float4>(node, [&](int lane) { return shifts + batch.b[lane]; });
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
    member.firstEdge = group.spanCount;
    addSpans(group, member, model.edges);
    addSpans(group, member, *body.tethers);
    // More substeps make the edges stiffer. They are let out by as much, or they would throw what they bear.
    const float softer = square(static_cast<float>(body.substeps) / static_cast<float>(group.substeps));
    const bool stiffens = body.substeps > 0 && softer < 1;
    for (std::size_t index = 0; index < model.edges.size() && (stiffens || !body.torn.empty()); ++index) {
        const std::size_t first = member.firstEdge + softLanes * index;
        const Float4 creep = Float4::load(&body.history[softLanes * index]), slack = max(creep, Float4(0.0f));
        const Float4 stretch = length(spansAt(group.spans, first)) - Float4::load(model.edges[index].length) - slack;
        if (stiffens)
            select(stretch > Float4(0.0f), slack + stretch * (1 - softer), creep)
                .store(&body.history[softLanes * index]);
        for (Index lane = 0; lane < softLanes; ++lane)
            group.spans.whole[first + lane] = isWhole(body, softLanes * index + lane) ? 1 : 0;
    }
}

void solveCloth(Group& group, const Member& member) {
    // Triangles of fixed sides could bend only along their edges. Real cloth gives way to a push by wrinkling, so an
    // edge that is too short is only a quarter as stiff as at the fewest substeps.
    const float asAtFewest = min(
        square(2.0f * static_cast<float>(group.state->settings.substeps) / static_cast<float>(group.substeps)), 1.0f);
    // Nor is a tether, which is there for the cloth's own weight.
    pullTethers(group, member, asAtFewest);

    const EdgeSpans& spans = group.spans;
    const EdgeSweep sweep{.batches = member.model->edges.data(),
                          .shifts = &group.shifts[member.first],
                          .x = &spans.x[member.firstEdge],
                          .y = &spans.y[member.firstEdge],
                          .z = &spans.z[member.firstEdge],
                          .whole = member.body->torn.empty() ? nullptr : &spans.whole[member.firstEdge],
                          .creeps = member.body->history.data(),
                          .creepRate = min(group.substep / creepTime, 1.0f),
                          .pushShare = asAtFewest * 0.25f};
    Index first = 0;
    for (const Index end : member.model->colorEnds)
        runKernel(*group.kernels, &SoftKernels::pullEdges, sweep, std::exchange(first, end), end);
}

void finishCloth(const Group& group, Member& member) {
    const SoftModel& model = *member.model;
    if (!member.body->torn.empty()) tearCloth(group, member);
    if (model.def.stiffness) return;
    const Vec4* shifts = &group.shifts[member.first];
    std::size_t next = member.firstEdge;
    Float4 most(0.0f);
    for (const EdgeBatch& batch : model.edges) {
        const Padded<Float4> a = gatherFour(shifts, batch.a), b = gatherFour(shifts, batch.b);
        const Float4 strain = length(spansAt(group.spans, next) + (b.v - a.v)) / Float4::load(batch.length) - 1.0f;
        most =
            max(most, select(a.w + b.w > Float4(0.0f), strain * Float4::load(&group.spans.whole[next]), Float4(0.0f)));
        next += softLanes;
    }
    for (int lane = 0; lane < 4; ++lane) member.strain = max(member.strain, laneOf(most, lane));
}

}  // namespace hazumi::soft
