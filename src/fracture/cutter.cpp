#include "fracture/cutter.hpp"

#include <algorithm>

#include "base/disjoint_sets.hpp"
#include "shapes/polyhedron.hpp"

namespace hazumi::fracture {
namespace {

struct Rival {
    double distance;  // squared
    Index seed;
};

// Cuts the polytope down to a seed's cell, and returns the planes that took something off. The nearest seeds come
// first, and one that is over twice as far as the farthest corner can take nothing.
std::vector<HalfSpace> carveCell(Polytope& polytope, const Pattern& pattern, Index seed) {
    const auto distanceTo = [&](const Vec3d& point) {
        return lengthSquared(pattern.measured(point - pattern.seeds[seed]));
    };
    std::vector<Rival> rivals;
    rivals.reserve(pattern.seeds.size());
    for (Index other = 0; other < pattern.seeds.size(); ++other)
        if (other != seed) rivals.push_back({distanceTo(pattern.seeds[other]), other});

    std::vector<HalfSpace> planes;
    while (!rivals.empty()) {
        Rival& nearest = *std::ranges::min_element(rivals, {}, &Rival::distance);
        const HalfSpace plane = pattern.sideOf(seed, nearest.seed);
        nearest = rivals.back();
        rivals.pop_back();
        if (!polytope.clip(plane)) continue;
        planes.push_back(plane);
        double reach = 0;
        for (const Vec3d& corner : polytope.corners) reach = max(reach, distanceTo(corner));
        std::erase_if(rivals, [&](const Rival& rival) { return rival.distance >= 4 * reach; });
    }
    return planes;
}

Polytope boxAround(std::span<const ConvexPart> parts) {
    Aabb bounds;
    for (const ConvexPart& part : parts) bounds = merged(bounds, part.bounds);
    const Polyhedron box = boxPolyhedron(toDouble(bounds.halfSize()) * 2.01);
    return Polytope(toConvexHull(transformed(box, {.shift = toDouble(bounds.center())})));
}

}  // namespace

void Cutter::addBit(const ConvexPart& part, Polytope polytope, Index cell) {
    if (polytope.empty()) return;
    const Bulk bulk = polytope.bulk();
    const Extent extent(polytope.corners);
    bits_.push_back({&part, std::move(polytope), bulk, extent, cell});
}

std::vector<Cutout> Cutter::cutBy(const Pattern& pattern, Index most) {
    const Polytope whole = parts_.size() == 1 ? Polytope(*parts_[0].hull) : boxAround(parts_);
    for (Index seed = 0; seed < pattern.seeds.size(); ++seed) {
        Polytope cell = whole;
        const std::vector<HalfSpace> planes = carveCell(cell, pattern, seed);
        if (parts_.size() == 1) {
            addBit(parts_[0], std::move(cell), seed);
            continue;
        }
        const Extent extent(cell.corners);
        for (const ConvexPart& part : parts_) {
            if (!overlap(part.bounds, {toFloat(extent.low), toFloat(extent.high)})) continue;
            Polytope bit(*part.hull);
            for (const HalfSpace& plane : planes) bit.clip(plane);
            addBit(part, std::move(bit), seed);
        }
    }
    return finish(most);
}

std::vector<Cutout> Cutter::cutBy(const HalfSpace& plane, Index most) {
    for (Index side = 0; side < 2; ++side) {
        for (const ConvexPart& part : parts_) {
            Polytope bit(*part.hull);
            bit.clip(side == 0 ? plane : plane.opposite());
            addBit(part, std::move(bit), side);
        }
    }
    return finish(most);
}

// Two convex solids meet only if an edge of one meets the other. Both lie in one cell, so the other's whole part will
// do.
bool Cutter::touch(const Bit& a, const Bit& b) const {
    const double gap = 2e-3 * solid_.outerRadius;  // the hulls that stand for a mesh do not quite close
    const auto reaches = [&](const Polytope& from, const ConvexHull& hull) {
        return std::ranges::any_of(from.edges, [&](const Polytope::Edge& edge) {
            const Vec3d& tail = from.corners[edge.tail];
            const Chord chord = chordThrough(hull, tail, from.corners[edge.head] - tail, 1, gap);
            return chord.enter <= chord.leave;
        });
    };
    return a.extent.gapTo(b.extent) <= gap &&
           (reaches(a.polytope, *b.part->hull) || reaches(b.polytope, *a.part->hull));
}

// A cell that grazes a part leaves a speck of it, and the thinnest part of a body sets what its collisions cost. Each
// bit that goes is under 1/2000 of the mean, so all of them are under 1/2000 of the whole.
void Cutter::dropDust() {
    double volume = 0;
    for (const Bit& bit : bits_) volume += bit.bulk.volume;
    const double dust = 5e-4 * volume / static_cast<double>(bits_.size());
    std::erase_if(bits_, [&](const Bit& bit) { return !(bit.bulk.volume > dust); });
}

// The first bit of the piece that each belongs to. Once pieces run short, what is in one cell stays together.
std::vector<Index> Cutter::groupBits(Index most) const {
    DisjointSets groups(countOf(bits_));
    Index count = countOf(bits_);
    for (const bool touchingOnly : {true, false})
        for (Index a = 0; a < bits_.size() && (touchingOnly || count > most); ++a)
            for (Index b = a + 1; b < bits_.size() && bits_[b].cell == bits_[a].cell; ++b)
                if (groups.leaderOf(a) != groups.leaderOf(b) && (!touchingOnly || touch(bits_[a], bits_[b])))
                    count -= groups.join(a, b) ? 1 : 0;
    std::vector<Index> leaders(bits_.size());
    for (Index bit = 0; bit < bits_.size(); ++bit) leaders[bit] = groups.leaderOf(bit);
    return leaders;
}

std::vector<Cutout> Cutter::finish(Index most) {
    dropDust();
    const std::vector<Index> leaders = groupBits(most);
    std::vector<Cutout> cutouts;
    std::vector<const Bit*> members;
    for (Index leader = 0; leader < bits_.size(); ++leader) {
        if (leaders[leader] != leader) continue;
        members.clear();
        for (Index bit = leader; bit < bits_.size() && bits_[bit].cell == bits_[leader].cell; ++bit)
            if (leaders[bit] == leader) members.push_back(&bits_[bit]);
        Bulk bulk;
        for (const Bit* bit : members) bulk.add(bit->bulk);
        const PartMaker maker{solid_, bulk.center, scale_};
        std::vector<Part> parts;
        parts.reserve(members.size());
        for (const Bit* bit : members) parts.push_back(maker.fromCorners(*bit->part->piece, bit->polytope.corners));
        cutouts.push_back({shapeOf(std::move(parts)), bulk});
    }
    bits_.clear();
    return cutouts;
}

}  // namespace hazumi::fracture
