// Runs the chain kernel. Chains of one length share its lanes.
#pragma once

#include "solver/batch_room.hpp"
#include "solver/joints/joint_plan.hpp"
#include "solver/kernels.hpp"
#include "tasks/workers.hpp"

namespace hazumi {

class ChainSolver {
public:
    ChainSolver(Memory memory, Workers& workers, const Kernels& kernels)
        : memory_(memory), workers_(workers), kernels_(kernels) {}

    void layOut(const JointPlan& plan);
    void run(ChainSweep ChainKernels::* sweep, const KernelContext& context);

private:
    struct Batch {
        const ChainKernels* kernels;
        ChainRun run;

        [[nodiscard]] std::size_t bytes() const {
            return BatchRoom::padded(std::size_t{run.length} * kernels->jointBytes);
        }
    };

    void addBatch(const JointPlan& plan, std::span<const JointTree> chains);

    Memory memory_;
    Workers& workers_;
    const Kernels& kernels_;
    Array<JointTree> byLength_{memory_};
    Array<Link> links_{memory_};
    Array<ChainTraits<float>> traits_{memory_};
    Array<Batch> batches_{memory_};
    BatchRoom room_{memory_};
};

}  // namespace hazumi
