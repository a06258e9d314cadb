#include "fracture/analysis.hpp"

#include <algorithm>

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

Wrench yieldTo(const Framework::Block& block, const Wrench& load) {
    return {load.linear * block.yield, block.turnYield * load.angular};
}

double workOf(const Wrench& load, const Wrench& shift) {
    return dot(load.linear, shift.linear) + dot(load.angular, shift.angular);
}

double squaredSize(const Framework& framework, std::span<const Wrench> loads) {
    double sum = 0;
    for (Index i = 0; i < loads.size(); ++i) sum += workOf(loads[i], yieldTo(framework.blocks[i], loads[i]));
    return sum;
}

}  // namespace

void Analysis::begin(const Framework& framework, std::vector<Wrench> loads) {
    constexpr double precision = 1e-3;  // of the loads, that may be left unbalanced
    const double size = squaredSize(framework, loads);
    goal = square(precision) * size;
    iterations = 0;

    shifts.resize(loads.size());
    loadsFor(framework, shifts, residuals);
    for (Index i = 0; i < loads.size(); ++i)
        residuals[i] = {loads[i].linear - residuals[i].linear, loads[i].angular - residuals[i].angular};
    if (!(squaredSize(framework, residuals) < 1e3 * size)) {  // the old shifts are no help
        shifts.assign(loads.size(), {});
        residuals = std::move(loads);
    }
    directions.resize(residuals.size());
    for (Index i = 0; i < residuals.size(); ++i) directions[i] = yieldTo(framework.blocks[i], residuals[i]);
}

void Analysis::proceed(const Framework& framework) {
    constexpr std::size_t springsPerStep = 20'000, leastIterations = 8;
    // Exact arithmetic would end within six iterations for each block. Rounding can cost a few times that.
    const std::size_t ceiling = std::min<std::size_t>(100 + 40 * shifts.size(), 4000);
    std::vector<Wrench> loads;
    double size = squaredSize(framework, residuals);
    for (std::size_t left = std::max(springsPerStep / (framework.springs.size() + 1), leastIterations);; --left) {
        if (!(size > goal) || iterations >= ceiling) break;
        if (left == 0) return;
        loadsFor(framework, directions, loads);
        double stiffness = 0;
        for (Index i = 0; i < loads.size(); ++i) stiffness += workOf(loads[i], directions[i]);
        if (!(stiffness > 0)) break;
        for (Index i = 0; i < loads.size(); ++i) {
            shifts[i].add(directions[i], size / stiffness);
            residuals[i].add(loads[i], -size / stiffness);
        }
        const double lastSize = std::exchange(size, squaredSize(framework, residuals));
        for (Index i = 0; i < loads.size(); ++i) {
            const Wrench last = std::exchange(directions[i], yieldTo(framework.blocks[i], residuals[i]));
            directions[i].add(last, size / lastSize);
        }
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
