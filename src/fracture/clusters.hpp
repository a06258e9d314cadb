// A quick guess at how a framework gives way, which steers its analysis.
//
// If each block were to yield alone, with all others held still, news of a load would travel one bond an iteration, and
// a wide roof would take thousands. So neighbours are also gathered into rigid clusters, and those into larger ones,
// each of which yields alone in the same way. The guess is the sum over all sizes (Bramble, Pasciak and Xu, 1990).
#pragma once

#include "fracture/framework.hpp"

namespace hazumi::fracture {

/// Fills `clusters`, and each block's `cluster`, for a framework that has its springs.
void gatherClusters(Framework& framework);

/// For the loads on each block.
void guessShifts(const Framework& framework, std::span<const Wrench> loads, std::vector<Wrench>& shifts);

}  // namespace hazumi::fracture
