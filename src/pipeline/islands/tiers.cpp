#include "pipeline/islands/tiers.hpp"

#include <algorithm>

namespace hazumi {
namespace {

constexpr Index plain = Effort{}.tier();

// A contact that came about in this step may join two tiers. It has had its impacts, and the solver takes it up from
// the next step on, when its bodies are of one island.
bool isWithin(const Bodies& bodies, const Link& link, Index tier) {
    return (!link.movesA || bodies.efforts[link.a].tier() == tier) &&
           (!link.movesB || bodies.efforts[link.b].tier() == tier);
}

}  // namespace

Tier tierOf(const State& state, const Effort& effort, const Slice& slice, std::span<const Index> slots,
            const LinkLists& contacts, JointSolver& joints) {
    const int substeps = state.settings.substeps * effort.stiffening;
    return {slots, contacts, joints, slice.start, slice.duration(), substeps, effort.stiffening > 1};
}

Tiers::Tiers(Memory memory, Workers& workers, const Kernels& kernels, const IslandJobs& jobs)
    : memory_(memory),
      workers_(workers),
      jobs_(jobs),
      contacts_(emptyLinkLists(memory)),
      plainSolver_(memory, workers, kernels),
      specialSolver_(memory, workers, kernels) {
    for (int worker = 0; worker < workers.count(); ++worker) sortingRoom_.emplace_back(memory);
}

void Tiers::sort(const State& state, std::span<const Index> bodies, const Slice& slice) {
    slice_ = slice;
    plainIsDue_ = slice.count == 1;
    special_.clear();
    nextSpecial_ = 0;
    for (const Index body : plainIsDue_ ? std::span<const Index>(state.bodies.awake) : bodies)
        if (const Effort& effort = state.bodies.efforts[body];
            effort.slices == slice.count && effort.tier() != plain && !(plainIsDue_ && jobs_.has(body)))
            special_.push_back(std::uint64_t{effort.tier()} << 32 | body);
    std::sort(special_.begin(), special_.end());
}

void Tiers::tidyColors(State& state) {
    ColorGraph& graph = state.contactColors;
    workers_.parallelFor(ColorGraph::listCount, ColorGraph::kindCount, [&](Range range) {
        for (Index list = range.begin; list < range.end; ++list)
            graph.tidy(list, sortingRoom_[static_cast<std::size_t>(range.worker)]);
    });
    // So that an island which changes its tier allocates nothing.
    for (std::size_t list = 0; list < contacts_.size(); ++list) contacts_[list].reserve(graph.lists[list].capacity());
}

std::optional<Tier> Tiers::next(const State& state, const AwakeJoints& joints) {
    if (nextSpecial_ < special_.count())
        return gatherSpecial(state, joints, state.bodies.efforts[static_cast<Index>(special_[nextSpecial_])]);
    if (std::exchange(plainIsDue_, false)) return gatherPlain(state, joints);
    return {};
}

void Tiers::clearLists() {
    slots_.clear();
    joints_.clear();
    for (Array<Link>& list : contacts_) list.clear();
}

// Most bodies are in this one, so it is made by leaving the others out.
Tier Tiers::gatherPlain(const State& state, const AwakeJoints& joints) {
    const Bodies& bodies = state.bodies;
    clearLists();
    const auto isPlain = [&](Index body) { return bodies.efforts[body].tier() == plain && !jobs_.has(body); };
    for (Index slot = 0; slot < bodies.awake.count(); ++slot)
        if (isPlain(bodies.awake[slot])) slots_.push_back(slot);

    const bool isAll = slots_.size() == bodies.awake.size();
    if (!isAll && !slots_.empty()) {
        workers_.parallelFor(ColorGraph::listCount, ColorGraph::kindCount, [&](Range range) {
            for (Index list = range.begin; list < range.end; ++list)
                for (const Link& link : state.contactColors.lists[list])
                    if ((!link.movesA || isPlain(link.a)) && (!link.movesB || isPlain(link.b)))
                        contacts_[list].push_back(link);
        });
        for (const Index joint : joints.all)
            if (isPlain(ownerOf(state, state.joints[joint]))) joints_.push_back(joint);
    }
    plainSolver_.plan(state.joints, bodies, isAll ? joints.all : joints_, joints.edition);
    return tierOf(state, {}, slice_, slots_, isAll ? state.contactColors.lists : contacts_, plainSolver_);
}

void Tiers::addConstraintsOf(const State& state, Index body) {
    const Bodies& bodies = state.bodies;
    const auto noteKinematic = [&](Index other) {
        if (other != none && !bodies.isDynamic(other) && bodies.isAwake(other))
            kinematicSlots_.push_back(bodies[other].awakeIndex);
    };
    state.pairs.forEachOf(bodies, body, [&](Index pair) {
        state.pairs.forEachContact(pair, [&](Index contact) {
            const auto [list, slot] = state.contactColors.places[contact];
            const Link& link = state.contactColors.lists[list][slot];
            if ((link.movesA ? link.a : link.b) != body || !isWithin(bodies, link, bodies.efforts[body].tier())) return;
            contacts_[list].push_back(link);
            noteKinematic(state.pairs[pair].other(body));
        });
    });
    state.joints.forEachOf(body, [&](Index joint) {
        if (ownerOf(state, state.joints[joint]) != body) return;
        joints_.push_back(joint);
        noteKinematic(state.joints[joint].other(body));
    });
}

Tier Tiers::gatherSpecial(const State& state, const AwakeJoints& joints, const Effort& effort) {
    clearLists();
    kinematicSlots_.clear();
    for (; nextSpecial_ < special_.count() && special_[nextSpecial_] >> 32 == effort.tier(); ++nextSpecial_) {
        const auto body = static_cast<Index>(special_[nextSpecial_]);
        slots_.push_back(state.bodies[body].awakeIndex);
        addConstraintsOf(state, body);
    }
    std::sort(kinematicSlots_.begin(), kinematicSlots_.end());
    std::unique_copy(kinematicSlots_.begin(), kinematicSlots_.end(), std::back_inserter(slots_));
    std::sort(joints_.begin(), joints_.end());
    for (Array<Link>& list : std::span(contacts_).last(ColorGraph::kindCount)) sortOverflow(list);
    specialSolver_.plan(state.joints, state.bodies, joints_, joints.edition);
    return tierOf(state, effort, slice_, slots_, contacts_, specialSolver_);
}

}  // namespace hazumi
