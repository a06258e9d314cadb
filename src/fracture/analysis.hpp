// How loads flow through a framework. The blocks shift by the x for which the springs balance the loads f:
//
//     K x = f
//
// K is large, sparse and positive, so we take conjugate gradients (Hestenes and Stiefel, 1952), steered by the guess
// of clusters.hpp. A step does only so much of that work, and the next goes on with it. No bond is judged before the
// end.
#pragma once

#include "fracture/framework.hpp"
#include "hazumi/fracture.hpp"

namespace hazumi::fracture {

/// A few sums that change when the loads do. Each is in N, and in the body's axes.
struct LoadSummary {
    double total = 0;  // of the sizes of all forces
    Vec3d net;         // of the forces
    Vec3d lean;        // of their sizes times their places, over the body's radius
};

struct Analysis {
    LoadSummary summary;                                // of the loads that it is for
    std::vector<Wrench> shifts, residuals, directions;  // for each block; only the first once it is finished
    double goal = 0;                                    // for the squared residual
    std::uint32_t iterations = 0;

    [[nodiscard]] bool finished() const { return residuals.empty(); }

    /// Starts from the present shifts, if there are any.
    void begin(const Framework& framework, std::vector<Wrench> loads);
    /// Does one step's share of the work.
    void proceed(const Framework& framework);
};

/// For each bond, its greatest stress as a share of what it can bear.
std::vector<double> strainOfBonds(const Framework& framework, std::span<const Wrench> shifts, const Bonds& strengths);

}  // namespace hazumi::fracture
