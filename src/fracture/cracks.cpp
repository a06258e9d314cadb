#include "fracture/cracks.hpp"

#include <algorithm>

#include "base/disjoint_sets.hpp"
#include "base/sort.hpp"

namespace hazumi::fracture {
namespace {

using Ranked = std::pair<double, Index>;

void sortRanked(std::vector<Ranked>& items) { shellSort(std::span(items), std::less<>()); }

// The ground is member 0, and block i is member i + 1.
bool joinEnds(DisjointSets& groups, const Bond& bond) {
    return groups.join(bond.a + 1, bond.b == none ? 0 : bond.b + 1);
}

// The crater's blocks, the nearest first.
std::vector<Ranked> blocksIn(const Framework& framework, std::span<const ConvexPart> parts, double scale,
                             const Crater& crater) {
    std::vector<Ranked> blocks;
    for (const ConvexPart& part : parts) {
        if (blocks.empty() || blocks.back().second != part.block) blocks.emplace_back(infinity, part.block);
        blocks.back().first = min(blocks.back().first, heightOver(*part.hull, crater.point / scale) * scale);
    }
    sortRanked(blocks);
    double volume = 0;
    for (std::size_t i = 0; i < blocks.size(); ++i) {
        volume += framework.blocks[blocks[i].second].bulk.volume;
        if (i > 0 && blocks[i].first > crater.radius && volume > crater.volume) blocks.resize(i);
    }
    return blocks;
}

void addBlocks(std::span<Cutout> cutouts, const Framework& framework, const Remains& remains, const Geometry& solid,
               double scale) {
    std::vector<std::vector<Part>> parts(cutouts.size());
    std::vector<Part> ofBlock;
    const auto blockOf = [&](Index piece) {
        return piece < solid.pieces.size() ? framework.blockOfPart[solid.pieces[piece].part] : none;
    };
    for (Index i = 0; i < solid.pieces.size(); ++i) {
        const Index group = remains.groupOfBlock[blockOf(i)];
        if (group == none) continue;
        const PartMaker maker{solid, cutouts[group].bulk.center, scale};
        if (!solid.parts[solid.pieces[i].part].sensor) ofBlock.push_back(maker.whole(solid.pieces[i]));
        if (blockOf(i + 1) == blockOf(i)) continue;
        parts[group].push_back(ofBlock.size() == 1 ? ofBlock[0] : Part{.shape = Compound{ofBlock}});
        ofBlock.clear();
    }
    for (Index group = 0; group < cutouts.size(); ++group) {
        Cutout& cutout = cutouts[group];
        cutout.isStructure = cutout.anchored || parts[group].size() > 1;
        cutout.shape = cutout.isStructure ? Compound{std::move(parts[group])} : shapeOf(std::move(parts[group]));
    }
}

}  // namespace

// This is run backwards: the bonds are put back from the least strained on, and the last that joins two groups is the
// first whose failure parts them.
Cracks cracksUnderLoad(const Framework& framework, std::span<const double> strains) {
    if (std::ranges::none_of(strains, [](double strain) { return strain > 1; })) return {};
    DisjointSets groups(countOf(framework.blocks) + 1);
    std::vector<Ranked> overloaded;
    for (Index i = 0; i < strains.size(); ++i) {
        if (strains[i] > 1) {
            overloaded.emplace_back(strains[i], i);
        } else {
            joinEnds(groups, framework.bonds[i]);
        }
    }
    sortRanked(overloaded);
    double least = 0;
    for (const auto& [strain, bond] : overloaded)
        if (joinEnds(groups, framework.bonds[bond])) least = strain;

    constexpr double tie =
        0.998;  // the analysis cannot tell these apart, and the twins of a symmetric load fail together
    Cracks cracks(strains.size());
    for (const auto& [strain, bond] : overloaded) cracks[bond] = strain >= tie * least ? 1 : 0;
    return cracks;
}

// The crater falls into the Voronoi cells of some of its blocks, which are more often the near ones.
Cracks cracksAround(const Framework& framework, std::span<const ConvexPart> parts, double scale, const Crater& crater,
                    Chance chance) {
    const std::vector<Ranked> blocks = blocksIn(framework, parts, scale, crater);
    std::vector<Vec3d> seeds;
    const std::size_t count = std::min<std::size_t>(crater.pieces, blocks.size());
    for (std::size_t i = 0; i < count; ++i) {
        const double share = square((static_cast<double>(i) + chance.next()) / static_cast<double>(count));
        const auto skipped = static_cast<std::size_t>(share * static_cast<double>(blocks.size() - count));
        seeds.push_back(framework.blocks[blocks[i + skipped].second].bulk.center);
    }

    std::vector<Index> cells(framework.blocks.size(), none);
    for (const auto& [distance, block] : blocks) {
        double least = infinity;
        for (Index seed = 0; seed < seeds.size(); ++seed)
            if (const double squared = lengthSquared(seeds[seed] - framework.blocks[block].bulk.center);
                squared < least)
                least = squared, cells[block] = seed;
    }
    Cracks cracks;
    cracks.reserve(framework.bonds.size());
    for (const Bond& bond : framework.bonds)
        cracks.push_back(cells[bond.a] != (bond.b == none ? none : cells[bond.b]) ? 1 : 0);
    return cracks;
}

Remains::Remains(const Framework& framework, const Cracks& cracks) : groupOfBlock(framework.blocks.size(), none) {
    DisjointSets groups(countOf(framework.blocks) + 1);
    for (Index i = 0; i < framework.bonds.size(); ++i) {
        if (cracks[i] != 0) continue;
        joinEnds(groups, framework.bonds[i]);
        anchored = anchored || framework.bonds[i].b == none;
    }
    count = anchored ? 1 : 0;
    for (Index block = 0; block < groupOfBlock.size(); ++block) {
        if (!(framework.blocks[block].bulk.volume > 0)) continue;
        const Index leader = groups.leaderOf(block + 1);
        groupOfBlock[block] = leader == 0 ? 0 : (leader == block + 1 ? count++ : groupOfBlock[leader - 1]);
    }
}

std::vector<Cutout> cutoutsOf(const Framework& framework, const Cracks& cracks, const Remains& remains,
                              const Geometry& solid, double scale, std::span<const Wrench> shifts) {
    std::vector<Cutout> cutouts(remains.count);
    cutouts[0].anchored = remains.anchored;
    std::vector<Index> numbers(framework.blocks.size()), sizes(remains.count);
    for (Index block = 0; block < numbers.size(); ++block) {
        const Index group = remains.groupOfBlock[block];
        if (group == none) continue;
        numbers[block] = sizes[group]++;
        const Bulk& bulk = framework.blocks[block].bulk;
        cutouts[group].bulk.add({bulk.volume / (scale * scale * scale), bulk.center / scale});
        if (cutouts[group].anchored && !shifts.empty()) cutouts[group].shifts.push_back(shifts[block]);
    }
    addBlocks(cutouts, framework, remains, solid, scale);

    for (Index i = 0; i < framework.bonds.size(); ++i) {
        if (cracks[i] != 0) continue;
        Cutout& cutout = cutouts[remains.groupOfBlock[framework.bonds[i].a]];
        Bond& bond = cutout.bonds.emplace_back(framework.bonds[i]);
        bond.a = numbers[bond.a];
        if (bond.b != none) bond.b = numbers[bond.b];
        for (Vec3& corner : bond.corners) corner = toFloat(toDouble(corner) - cutout.bulk.center * scale);
    }
    return cutouts;
}

}  // namespace hazumi::fracture
