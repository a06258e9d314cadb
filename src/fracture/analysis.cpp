#include "fracture/analysis.hpp"

#include <algorithm>

#include "fracture/clusters.hpp"

namespace hazumi::fracture {
namespace {

// How the blocks part at the bond's centre, and turn against each other.
Wrench openingOf(const Framework::Spring& spring, std::span<const Wrench> shifts) {
    const Wrench a = shifts[spring.a], b = spring.b == none ? Wrench{} : shifts[spring.b];
    return {b.linear + cross(b.angular, spring.armB) - a.linear - cross(a.angular, spring.armA), b.angular - a.angular};
}

// K x: the loads that would hold the blocks at these shifts.
void loadsFor(const Framework& framework, std::span<const Wrench> shifts, std::vector<Wrench>& loads) {
    loads.assign(shifts.size(), {});
    for (const Framework::Spring& spring : framework.springs) {
        const Wrench opening = openingOf(spring, shifts);
        const Vec3d force = opening.linear * spring.stiffness, moment = spring.turnStiffness * opening.angular;
        loads[spring.a].add({force, moment + cross(spring.armA, force)}, -1);
        if (spring.b != none) loads[spring.b].add({force, moment + cross(spring.armB, force)}, 1);
    }
}

double workOf(std::span<const Wrench> loads, std::span<const Wrench> shifts) {
    double sum = 0;
    for (Index i = 0; i < loads.size(); ++i)
        sum += dot(loads[i].linear, shifts[i].linear) + dot(loads[i].angular, shifts[i].angular);
    return sum;
}

// The work that the loads would do on the shifts that are guessed for them, which it leaves in `guess`.
double squaredSize(const Framework& framework, std::span<const Wrench> loads, std::vector<Wrench>& guess) {
    guessShifts(framework, loads, guess);
    return workOf(loads, guess);
}

}  // namespace

void Analysis::begin(const Framework& framework, std::vector<Wrench> loads) {
    constexpr double precision = 1e-3;  // of the loads, that may be left unbalanced
    const double size = squaredSize(framework, loads, directions);
    goal = square(precision) * size;
    iterations = 0;

    shifts.resize(loads.size());
    loadsFor(framework, shifts, residuals);
    for (Index i = 0; i < loads.size(); ++i)
        residuals[i] = {loads[i].linear - residuals[i].linear, loads[i].angular - residuals[i].angular};
    if (!(squaredSize(framework, residuals, directions) < 1e3 * size)) {  // the old shifts are no help
        shifts.assign(loads.size(), {});
        residuals = std::move(loads);
        guessShifts(framework, residuals, directions);
    }
}

void Analysis::proceed(const Framework& framework) {
    constexpr std::size_t springsPerStep = 20'000, leastIterations = 8;
    // Exact arithmetic would end within six iterations for each block. Rounding can cost a few times that.
    const std::size_t ceiling = std::min<std::size_t>(100 + 40 * shifts.size(), 4000);
    std::vector<Wrench> loads, guess;
    double size = squaredSize(framework, residuals, guess);
    for (std::size_t left = std::max(springsPerStep / (framework.springs.size() + 1), leastIterations);; --left) {
        if (!(size > goal) || iterations >= ceiling) break;
        if (left == 0) return;
        loadsFor(framework, directions, loads);
        const double stiffness = workOf(loads, directions);
        if (!(stiffness > 0)) break;
        for (Index i = 0; i < loads.size(); ++i) {
            shifts[i].add(directions[i], size / stiffness);
            residuals[i].add(loads[i], -size / stiffness);
        }
        const double lastSize = std::exchange(size, squaredSize(framework, residuals, guess));
        for (Index i = 0; i < loads.size(); ++i) guess[i].add(directions[i], size / lastSize);
        directions.swap(guess);
        ++iterations;
    }
    residuals.clear();
    directions.clear();
}

// The stress is linear over the face, so it is greatest at a corner. Pressure adds to the strength in shear (Mohr and
// Coulomb).
std::vector<double> strainOfBonds(const Framework& framework, std::span<const Wrench> shifts, const Bonds& strengths) {
    constexpr double friction = 0.6;
    std::vector<double> strains(framework.bonds.size());
    for (Index i = 0; i < strains.size(); ++i) {
        const Framework::Spring& spring = framework.springs[i];
        const Wrench opening = openingOf(spring, shifts);
        const Vec3d normal = toDouble(framework.bonds[i].normal);
        for (const Vec3& corner : framework.bonds[i].corners) {
            const Vec3d stress =
                (opening.linear + cross(opening.angular, toDouble(corner) - spring.center)) / spring.length;
            const double pull = dot(stress, normal), grip = strengths.shear + friction * max(-pull, 0.0);
            const Vec3d shares{pull / strengths.tension, -pull / strengths.compression,
                               length(across(stress, normal)) / grip};
            strains[i] = max(maxComponent(shares), strains[i]);
        }
    }
    return strains;
}

}  // namespace hazumi::fracture
