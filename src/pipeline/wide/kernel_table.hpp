// Every kernel of step_kernels.hpp, for one width of float.
#pragma once

#include "pipeline/wide/clearance_kernel.hpp"
#include "pipeline/wide/path_kernel.hpp"
#include "pipeline/wide/turn_kernel.hpp"
#include "pipeline/wide/watch_kernel.hpp"

namespace hazumi {

template <class Real>
constexpr StepKernels stepKernelTable() {
    return {checkWatches<Real>, findClearances<Real>, findBoxes<Real>, turnBodies<Real>};
}

extern const StepKernels narrowStepKernels, avx2StepKernels, avx512StepKernels;

}  // namespace hazumi
