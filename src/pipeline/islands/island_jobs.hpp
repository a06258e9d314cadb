// Islands share no moving body, so a worker can take some of them through all their substeps alone, and meet no other
// until it is done. Sharing every colour of every sweep is left to the islands that are too large for that. One
// worker gains too, as the batches of a job stay in its cache from sweep to sweep.
//
// No result depends on which islands are solved together.
#pragma once

#include <deque>

#include "base/disjoint_sets.hpp"
#include "pipeline/awake_joints.hpp"
#include "pipeline/body_mover.hpp"
#include "pipeline/detection/contact_events.hpp"
#include "pipeline/islands/islands.hpp"

namespace hazumi {

class IslandJobs {
public:
    IslandJobs(Memory memory, Workers& workers, const Kernels& kernels);

    /// Deals out the islands that take the step in one slice. `planned` are the islands as the step began.
    void deal(const State& state, const AwakeJoints& joints, const Islands& planned);
    /// Solves and moves them. The joints that they strain too far are appended to `strained`.
    void run(State& state, const AwakeJoints& joints, std::span<Drive> drives, BodyMover& mover,
             ContactReporter& reporter, Array<Index>& strained);

    /// Whether a job has an awake body.
    [[nodiscard]] bool has(Index body) const { return jobCount_ > 0 && jobOf_[body] != none; }

private:
    /// Some islands of one tier.
    struct Job {
        Job(Memory memory, Workers& workers, const Kernels& kernels)
            : slots(memory), joints(memory), notices(memory), jointSolver(memory, workers, kernels) {}

        Effort effort;
        float cost = 0;  // in contacts times substeps
        Array<Index> slots, joints;
        Array<Notice> notices;
        JointSolver jointSolver;  // it keeps its plan while the job has the same joints
    };

    struct alignas(128) WorkerScratch {
        Solver solver;
        LinkLists contacts;
    };

    float connect(const State& state, const AwakeJoints& joints);
    Index jobFor(const Effort& effort, float fullCost);
    void runJob(State& state, const AwakeJoints& joints, std::span<Drive> drives, BodyMover& mover, Index index,
                int worker);

    Memory memory_;
    Workers& workers_;
    const Kernels& kernels_;
    DisjointSets sets_{memory_};   // of bodies
    Array<float> costs_{memory_};  // for each body, and in the end for the leader of a set of all of it
    Array<Index> jobOf_{memory_};  // for each body
    std::deque<Job> jobs_;
    Index jobCount_ = 0;           // of those in use
    Array<Index> order_{memory_};  // the dearest first
    std::deque<WorkerScratch> scratches_;
};

}  // namespace hazumi
