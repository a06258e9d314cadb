#include "fracture/cutter.hpp"

#include <algorithm>

#include "base/disjoint_sets.hpp"
#include "shapes/polyhedron.hpp"

namespace hazumi::fracture {
namespace {

// Cuts the polytope down to a seed's cell, and lists the planes that took something off. The nearest seeds come first,
// in bands, which costs less than to sort them. One that is over twice as far as the farthest corner can take nothing.
void carveCell(Polytope& polytope, const Pattern& pattern, Index seed, std::vector<HalfSpace>& planes,
               Polytope::Scratch& scratch) {
    const auto squaredDistanceTo = [&](const Vec3d& point) {
        return lengthSquared(pattern.measured(point - pattern.seeds[seed]));
    };
    std::vector<std::pair<double, Index>> rivals(pattern.seeds.size());
    double nearest = infinity;
    for (Index other = 0; other < rivals.size(); ++other) {
        rivals[other] = {squaredDistanceTo(pattern.seeds[other]), other};
        if (other != seed) nearest = min(nearest, rivals[other].first);
    }
    rivals.erase(rivals.begin() + seed);

    planes.clear();
    for (double band = 2 * nearest + 1e-30; !rivals.empty(); band *= 2) {
        for (const auto& [distance, other] : rivals)
            if (distance <= band)
                if (const HalfSpace plane = pattern.sideOf(seed, other); polytope.clip(plane, scratch))
                    planes.push_back(plane);
        double reach = 0;
        for (const Vec3d& corner : polytope.corners) reach = max(reach, squaredDistanceTo(corner));
        std::erase_if(rivals, [&](const auto& rival) { return !(rival.first > band && rival.first < 4 * reach); });
    }
}

// Of the planes that carved a box down to the cell, those that later ones have not made needless.
std::vector<HalfSpace> sidesOf(const Polytope& cell, std::span<const HalfSpace> planes) {
    constexpr Index boxFaces = 6;
    std::vector<std::uint8_t> isLeft(boxFaces + planes.size(), cell.empty() ? 1 : 0);
    for (const Polytope::Edge& edge : cell.edges) isLeft[edge.left] = isLeft[edge.right] = 1;
    std::vector<HalfSpace> sides;
    for (Index i = 0; i < planes.size(); ++i)
        if (isLeft[boxFaces + i] != 0) sides.push_back(planes[i]);
    return sides;
}

Polytope boxAround(std::span<const ConvexPart> parts, std::span<const Skin> skins) {
    Aabb bounds;
    for (const Skin& skin : skins)
        for (const Vec3d& point : skin.points) bounds = merged(bounds, toFloat(point));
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
    const bool convex = parts_.size() == 1 && skins_.empty();
    const Polytope whole = convex ? Polytope(*parts_[0].hull) : boxAround(parts_, skins_);
    Polytope cell = whole;
    std::vector<HalfSpace> planes;
    bits_.reserve(pattern.seeds.size());
    for (Index seed = 0; seed < pattern.seeds.size(); ++seed) {
        cell = whole;
        carveCell(cell, pattern, seed, planes, scratch_);
        if (convex) {
            addBit(parts_[0], cell, seed);
            continue;
        }
        const std::vector<HalfSpace>& sides = cells_.emplace_back(sidesOf(cell, planes));
        const Extent extent(cell.corners);
        for (const ConvexPart& part : parts_) {
            if (!overlap(part.bounds, {toFloat(extent.low), toFloat(extent.high)})) continue;
            Polytope bit(*part.hull);
            for (const HalfSpace& plane : sides) bit.clip(plane, scratch_);
            addBit(part, std::move(bit), seed);
        }
    }
    return finish(most);
}

std::vector<Cutout> Cutter::cutBy(const HalfSpace& plane, Index most) {
    for (Index side = 0; side < 2; ++side) {
        const HalfSpace kept = side == 0 ? plane : plane.opposite();
        cells_.emplace_back(1, kept);
        for (const ConvexPart& part : parts_) {
            Polytope bit(*part.hull);
            bit.clip(kept, scratch_);
            addBit(part, std::move(bit), side);
        }
    }
    return finish(most);
}

// Two convex solids meet only if an edge of one meets the other. Both lie in one cell, so the other's whole part will
// do.
bool Cutter::touch(const Bit& a, const Bit& b) const {
    if (a.lump != none && a.lump == b.lump) return true;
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

// The bits are those of one mesh in one cell. Each stands for the lump that is nearest to it, and a lump that gets none
// goes with the nearest bit's.
void Cutter::matchLumps(std::span<Bit> bits, Skin skin) {
    for (const HalfSpace& plane : cells_[bits[0].cell]) skin = skin.clipped(plane);
    std::vector<Skin> lumps = skin.lumps();
    std::vector<Index> numbers(lumps.size(), none);
    for (Bit& bit : bits) {
        if (lumps.empty()) bit.bulk = {};
        if (lumps.empty()) continue;
        const auto distanceTo = [&](const Skin& lump) { return lump.distanceTo(bit.bulk.center); };
        const auto nearest = std::ranges::min_element(lumps, {}, distanceTo);
        Index& number = numbers[static_cast<std::size_t>(nearest - lumps.begin())];
        if (number == none) number = countOf(lumps_), lumps_.push_back(*nearest);
        bit.lump = number;
    }
    for (Index i = 0; i < lumps.size(); ++i) {
        if (numbers[i] != none) continue;
        const auto distanceTo = [&](const Bit& bit) { return lengthSquared(bit.bulk.center - lumps[i].points[0]); };
        lumps_[std::ranges::min_element(bits, {}, distanceTo)->lump].add(lumps[i]);
    }
}

// A bit that holds nothing of the true solid goes.
void Cutter::cutSkins() {
    for (std::size_t begin = 0, end = 0; begin < bits_.size(); begin = end) {
        const Index cell = bits_[begin].cell, part = bits_[begin].part->piece->part;
        while (end < bits_.size() && bits_[end].cell == cell && bits_[end].part->piece->part == part) ++end;
        if (const Skin* skin = skinOf(skins_, part)) matchLumps(std::span(bits_).subspan(begin, end - begin), *skin);
    }
    std::erase_if(bits_, [](const Bit& bit) { return bit.bulk.volume == 0; });
}

Cutout Cutter::cutoutOf(std::span<const Bit* const> members) const {
    std::vector<Index> lumps;
    Bulk bulk;
    for (const Bit* bit : members) {
        if (bit->lump == none) bulk.add(bit->bulk);
        if (bit->lump == none || std::ranges::count(lumps, bit->lump) > 0) continue;
        lumps.push_back(bit->lump);
        bulk.add(lumps_[bit->lump].bulk());
    }
    const PartMaker maker{solid_, bulk.center, scale_};
    std::vector<Part> parts;
    for (const Bit* bit : members)
        if (bit->lump == none) parts.push_back(maker.fromCorners(*bit->part->piece, bit->polytope.corners));
    for (const Index lump : lumps) {
        std::vector<Hull> hulls;
        for (const Bit* bit : members)
            if (bit->lump == lump) hulls.push_back(maker.hullAround(bit->polytope.corners));
        parts.push_back(maker.fromSkin(lumps_[lump], std::move(hulls)));
    }
    return {shapeOf(std::move(parts)), bulk};
}

std::vector<Cutout> Cutter::finish(Index most) {
    dropDust();
    if (!skins_.empty()) cutSkins();
    const std::vector<Index> leaders = groupBits(most);
    std::vector<Cutout> cutouts;
    std::vector<const Bit*> members;
    for (Index leader = 0; leader < bits_.size(); ++leader) {
        if (leaders[leader] != leader) continue;
        members.clear();
        for (Index bit = leader; bit < bits_.size() && bits_[bit].cell == bits_[leader].cell; ++bit)
            if (leaders[bit] == leader) members.push_back(&bits_[bit]);
        cutouts.push_back(cutoutOf(members));
    }
    return cutouts;
}

}  // namespace hazumi::fracture
