#include "pipeline/islands/island_jobs.hpp"

#include "base/sort.hpp"
#include "pipeline/islands/tiers.hpp"

namespace hazumi {
namespace {

// More jobs even out the workers' loads, but leave more lanes empty.
constexpr float jobsPerWorker = 2;
// In contacts times the world's substeps. A smaller job is mostly empty lanes.
constexpr float leastCost = 256;
// The batches of so many contacts take under a megabyte, which is what a core has to itself.
constexpr float cachedSize = 1500;
// An island of fewer contacts has colours too short to share, however long the others wait for it.
constexpr float leastShared = 2000;

}  // namespace

IslandJobs::IslandJobs(Memory memory, Workers& workers, const Kernels& kernels)
    : memory_(memory), workers_(workers), kernels_(kernels) {}

// Impacts have made contacts since the effort was planned, so the islands are found again. Returns their cost.
//
// Every tier moves the kinematic bodies that it touches, so their islands cannot be dealt out. They cost infinity.
float IslandJobs::connect(const State& state, const AwakeJoints& joints) {
    const Bodies& bodies = state.bodies;
    for (const Index body : bodies.awake) {
        sets_.isolate(body);
        costs_[body] = bodies.isDynamic(body) && bodies.efforts[body].slices == 1 ? 0.5f : infinity;
    }
    const auto bind = [&](Index mover, Index other, bool movesOther, float cost) {
        costs_[mover] += cost;
        if (!movesOther) {
            if (other != none && bodies.isAwake(other)) costs_[mover] = infinity;
        } else if (bodies.efforts[mover].tier() == bodies.efforts[other].tier()) {
            sets_.join(mover, other);
        }
    };
    for (const Array<Link>& list : state.contactColors.lists)
        for (const Link& link : list)
            bind(link.movesA ? link.a : link.b, link.movesA ? link.b : link.a, link.movesA && link.movesB, 1);
    for (const Index index : joints.all) {
        const Joint& joint = state.joints[index];
        const Index owner = ownerOf(state, joint), other = joint.other(owner);
        bind(owner, other, other != none && bodies.isDynamic(other), costOf(joint, joints.plan.inTree(index)));
    }

    float total = 0;
    for (const Index body : bodies.awake)
        if (const Index leader = sets_.leaderOf(body); leader != body) costs_[leader] += std::exchange(costs_[body], 0);
    for (const Index body : bodies.awake) {
        jobOf_[body] = none;
        if (costs_[body] < infinity) total += costs_[body] * bodies.efforts[body].stiffening;
    }
    return total;
}

// The tier's latest job, or a new one if that is full.
Index IslandJobs::jobFor(const Effort& effort, float fullCost) {
    for (Index index = jobCount_; index-- > 0;)
        if (jobs_[index].effort.tier() == effort.tier() && jobs_[index].cost < fullCost) return index;
    if (jobCount_ == jobs_.size()) jobs_.emplace_back(memory_, workers_, kernels_);
    Job& job = jobs_[jobCount_];
    job.effort = effort;
    job.cost = 0;
    job.slots.clear();
    job.joints.clear();
    return jobCount_++;
}

void IslandJobs::deal(const State& state, const AwakeJoints& joints, const Islands& planned) {
    const Bodies& bodies = state.bodies;
    const auto workers = static_cast<float>(workers_.count());
    jobCount_ = 0;
    if (!workers_.atWork() && planned.totalSize() < 3 * cachedSize) return;
    if (planned.largestSize() > 0.9f * planned.totalSize()) return;
    // Wheels and fluids act in the substeps of one tier at a time.
    if (!state.vehicles.records.empty() || !state.fluids.carried.empty()) return;
    sets_.resize(bodies.slots.capacity());
    costs_.resize(bodies.slots.capacity());
    jobOf_.resize(bodies.slots.capacity());
    const float total = connect(state, joints), fullCost = max(total / (jobsPerWorker * workers), leastCost);

    for (Index slot = 0; slot < bodies.awake.count(); ++slot) {
        const Index body = bodies.awake[slot], leader = sets_.leaderOf(body);
        if (jobOf_[leader] == none) {
            const float cost = costs_[leader] * bodies.efforts[body].stiffening;
            if (costs_[leader] > leastShared && cost > total / workers) continue;
            jobOf_[leader] = jobFor(bodies.efforts[body], min(fullCost, cachedSize * bodies.efforts[body].stiffening));
            jobs_[jobOf_[leader]].cost += cost;
        }
        jobOf_[body] = jobOf_[leader];
        jobs_[jobOf_[body]].slots.push_back(slot);
    }
    if (jobCount_ < 2) jobCount_ = 0;
    for (const Index joint : joints.all)
        if (const Index owner = ownerOf(state, state.joints[joint]); has(owner))
            jobs_[jobOf_[owner]].joints.push_back(joint);
}

void IslandJobs::runJob(State& state, const AwakeJoints& joints, std::span<Drive> drives, BodyMover& mover, Index index,
                        int worker) {
    Job& job = jobs_[index];
    auto& [solver, contacts] = scratches_[static_cast<std::size_t>(worker)];
    for (std::size_t list = 0; list < contacts.size(); ++list) {
        contacts[list].clear();
        for (const Link& link : state.contactColors.lists[list])
            if ((!link.movesA || jobOf_[link.a] == index) && (!link.movesB || jobOf_[link.b] == index))
                contacts[list].push_back(link);
    }
    job.jointSolver.plan(state.joints, state.bodies, job.joints, joints.edition);

    const Tier tier =
        tierOf(state, job.effort, Slice::of(state.deltaTime(), 1, 0), job.slots, contacts, job.jointSolver);
    solver.solve(tier, state.bodies, state.pairs, state.joints, drives, state.settings.minHitSpeed);
    mover.move(state, tier, solver, drives, worker);
    job.notices = solver.contactNotices;
}

void IslandJobs::run(State& state, const AwakeJoints& joints, std::span<Drive> drives, BodyMover& mover,
                     ContactReporter& reporter, Array<Index>& strained) {
    if (jobCount_ == 0) return;
    while (scratches_.size() < static_cast<std::size_t>(workers_.count()))
        scratches_.push_back({{memory_, workers_, kernels_}, emptyLinkLists(memory_)});
    order_.clear();
    for (Index index = 0; index < jobCount_; ++index) order_.push_back(index);
    shellSort(std::span(order_), [&](Index a, Index b) { return jobs_[a].cost > jobs_[b].cost; });

    workers_.forEachJob(jobCount_,
                        [&](Index turn, int worker) { runJob(state, joints, drives, mover, order_[turn], worker); });
    for (Index index = 0; index < jobCount_; ++index) {
        reporter.note(state, jobs_[index].notices);
        for (const Notice& notice : jobs_[index].jointSolver.notices) strained.push_back(notice.item);
    }
}

}  // namespace hazumi
