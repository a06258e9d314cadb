#include "fracture/pattern.hpp"

#include <algorithm>

namespace hazumi::fracture {
namespace {

/// Draws points evenly from a solid.
class VolumeSampler {
public:
    explicit VolumeSampler(std::span<const ConvexPart> parts) {
        double sum = 0;
        for (const ConvexPart& part : parts) {
            for (const Polytope::Tetrahedron& tetrahedron : Polytope(*part.hull).tetrahedra()) {
                tetrahedra_.push_back(tetrahedron);
                volumeUpTo_.push_back(sum += volumeOf(tetrahedron));
            }
        }
    }

    // Three sorted numbers cut the unit length into four weights, which are even over the tetrahedron.
    Vec3d draw(Chance& chance) const {
        const auto found = std::ranges::lower_bound(volumeUpTo_, chance.next() * volumeUpTo_.back());
        const Polytope::Tetrahedron& t = tetrahedra_[static_cast<std::size_t>(found - volumeUpTo_.begin())];
        const Vec3d cuts{chance.next(), chance.next(), chance.next()};
        const double low = minComponent(cuts), high = maxComponent(cuts);
        const double middle = cuts.x + cuts.y + cuts.z - low - high;
        return t[0] * low + t[1] * (middle - low) + t[2] * (high - middle) + t[3] * (1 - high);
    }

private:
    std::vector<Polytope::Tetrahedron> tetrahedra_;
    std::vector<double> volumeUpTo_;
};

// The solid is longest along the axis about which it turns most easily, and thinnest along the hardest.
Vec3d principalAxis(const MassDistribution& mass, bool longest) {
    const float wanted = longest ? minComponent(mass.gyration) : maxComponent(mass.gyration);
    Vec3 axis;
    component(axis, mass.gyration.x == wanted ? 0 : (mass.gyration.y == wanted ? 1 : 2)) = 1;
    return toDouble(rotate(mass.axes, axis));
}

// Two seeds that are equally far from the blow are parted by a crack that runs straight from it. So a pane's seeds are
// drawn in to a few rings, at the depth of the blow, so that every crack goes square through it.
Vec3d ontoRing(const Vec3d& point, const Vec3d& blow, const Vec3d& normal, double size) {
    constexpr double ringRatio = 2.6;
    const Vec3d outward = across(point - blow, normal);
    double ring = size;
    for (int i = 0; i < 16 && ring > length(outward); ++i) ring /= ringRatio;
    return blow + directionOf(outward) * ring;
}

}  // namespace

HalfSpace Pattern::sideOf(Index seed, Index other) const {
    const Vec3d normal = measured(measured(seeds[other] - seeds[seed]));
    return {normal, dot(normal, seeds[other] + seeds[seed]) / 2};
}

Chance::Chance(std::uint64_t subject, const Vec3d& point) {
    state_.add(subject);
    for (const double coordinate : {point.x, point.y, point.z}) state_.add(coordinate);
}

double Chance::next() {
    state_.add(std::uint64_t{1});
    return static_cast<double>(state_.value() >> 11) * 0x1p-53;
}

// Each seed is the best of a few candidates (Mitchell, 1991): the one with most room around it, for its distance from
// the blow. That makes no slivers, and pieces that grow with that distance.
Pattern patternFor(const Breakable& spec, const Geometry& solid, std::span<const ConvexPart> parts, const Vec3d& blow,
                   Chance chance) {
    constexpr int candidates = 12;
    const double size = solid.outerRadius;
    const Vec3d normal = principalAxis(solid.mass, false);
    const VolumeSampler sampler(parts);
    Pattern pattern;
    if (spec.pattern == FracturePattern::Splinters)
        pattern.grain = spec.grain ? directionOf(toDouble(*spec.grain)) : principalAxis(solid.mass, true);

    std::vector<Vec3d> taken;  // the seeds, as they are measured
    for (int attempt = 0; attempt < spec.pieces; ++attempt) {
        Vec3d best;
        double bestScore = 0;
        for (int i = 0; i < candidates; ++i) {
            Vec3d point = sampler.draw(chance);
            if (spec.pattern == FracturePattern::Shards) point = ontoRing(point, blow, normal, size);
            const Vec3d measured = pattern.measured(point);
            const double wanted = square(length(point - blow) + size / 10);
            const double least = max(square<double>(spec.minSize), bestScore * wanted);
            double room = square(2 * size);
            for (auto seed = taken.begin(); seed != taken.end() && room > least; ++seed)
                room = min(room, lengthSquared(*seed - measured));
            if (room > least) best = point, bestScore = room / wanted;
        }
        if (bestScore == 0) continue;
        pattern.seeds.push_back(best);
        taken.push_back(pattern.measured(best));
    }
    return pattern;
}

}  // namespace hazumi::fracture
