#include "fracture/cracks.hpp"

#include <algorithm>

#include "base/disjoint_sets.hpp"
#include "base/sort.hpp"

namespace hazumi::fracture {
namespace {

using Ranked = std::pair<double, Index>;

void sortRanked(std::vector<Ranked>& items) { shellSort(std::span(items), std::less<>()); }

/// The groups of blocks that bonds join. The ground is member 0, and block i is member i + 1.
class Slabs {
public:
    explicit Slabs(const Framework& framework) : sets_(countOf(framework.blocks) + 1) {
        // The ground counts for as much as all blocks, so what it holds is always the main slab.
        const bool anchored = std::ranges::any_of(framework.bonds, [](const Bond& bond) { return bond.b == none; });
        volumes_.push_back(anchored ? framework.volume : 0);
        for (const Framework::Block& block : framework.blocks) volumes_.push_back(block.bulk.volume);
        total_ = volumes_[0] + framework.volume;
        main_ = *std::ranges::max_element(volumes_);
    }

    /// Returns whether its ends were apart.
    bool join(const Bond& bond) {
        const Index a = sets_.leaderOf(bond.a + 1), b = sets_.leaderOf(bond.b == none ? 0 : bond.b + 1);
        if (!sets_.join(a, b)) return false;
        volumes_[a] = volumes_[b] = volumes_[a] + volumes_[b];
        main_ = max(main_, volumes_[a]);
        return true;
    }

    /// The first block of its slab, or `none` if the ground holds that.
    Index leaderOf(Index block) {
        const Index leader = sets_.leaderOf(block + 1);
        return leader == 0 ? none : leader - 1;
    }

    /// m^3 that are not in the main slab.
    [[nodiscard]] double looseVolume() const { return total_ - main_; }

private:
    DisjointSets sets_;
    std::vector<double> volumes_;  // m^3, for each leader
    double total_ = 0, main_ = 0;
};

// The crater's blocks, the nearest first.
std::vector<Ranked> blocksIn(const Framework& framework, std::span<const ConvexPart> parts, double scale,
                             const Crater& crater) {
    std::vector<Ranked> blocks;
    for (const ConvexPart& part : parts) {
        if (blocks.empty() || blocks.back().second != part.block) blocks.emplace_back(infinity, part.block);
        // Past an edge the height over the faces is too little, and the box then tells more.
        const Vec3d point = crater.point / scale;
        const double toBox = length(point - clamp(point, toDouble(part.bounds.low), toDouble(part.bounds.high)));
        const double height = heightOver(*part.hull, point);
        blocks.back().first = min(blocks.back().first, (height > 0 ? max(height, toBox) : height) * scale);
    }
    sortRanked(blocks);
    double volume = 0;
    for (std::size_t i = 0; i < blocks.size(); ++i) {
        volume += framework.blocks[blocks[i].second].bulk.volume;
        if (i > 0 && blocks[i].first > crater.radius && volume > crater.volume) blocks.resize(i);
    }
    return blocks;
}

void addBlocks(std::span<Cutout> cutouts, const Ruin& ruin, const Remains& remains) {
    const std::vector<Piece>& pieces = ruin.solid.pieces;
    std::vector<std::vector<Part>> parts(cutouts.size());
    std::vector<Part> ofBlock;
    std::vector<Hull> ofMesh;
    for (Index i = 0; i < pieces.size(); ++i) {
        const Index part = pieces[i].part, next = i + 1 < pieces.size() ? pieces[i + 1].part : none;
        const Index block = ruin.framework.blockOfPart[part], group = remains.groupOfBlock[block];
        if (group == none) continue;
        const PartMaker maker{ruin.solid, cutouts[group].bulk.center, ruin.scale};
        if (const Skin* skin = skinOf(ruin.skins, part)) {
            ofMesh.push_back(maker.hullAround(mapped(pieces[i].hull->vertices)));
            if (next != part) ofBlock.push_back(maker.fromSkin(*skin, std::exchange(ofMesh, {})));
        } else if (!ruin.solid.parts[part].sensor) {
            ofBlock.push_back(maker.whole(pieces[i]));
        }
        if (next != none && ruin.framework.blockOfPart[next] == block) continue;
        parts[group].push_back(ofBlock.size() == 1 ? std::move(ofBlock[0]) : Part{.shape = Compound{ofBlock}});
        ofBlock.clear();
    }
    for (Index group = 0; group < cutouts.size(); ++group) {
        Cutout& cutout = cutouts[group];
        cutout.isStructure = cutout.anchored || parts[group].size() > 1;
        cutout.shape = cutout.isStructure ? Compound{std::move(parts[group])} : shapeOf(std::move(parts[group]));
    }
}

// The ground counts as the block itself.
Ranked endsOf(Index a, Index b) { return b == none ? Ranked(a, a) : Ranked(std::min(a, b), std::max(a, b)); }

// A crack between two groups is no more than their outside, and one at the ground means nothing to a loose slab.
void handDownCracks(std::span<Cutout> cutouts, std::span<const Index> pairs, const Remains& remains,
                    std::span<const Index> numbers) {
    for (std::size_t i = 0; i < pairs.size(); i += 2) {
        const Index a = pairs[i], b = pairs[i + 1];
        const Index group = std::max(a, b) < numbers.size() ? remains.groupOfBlock[a] : none;
        if (group == none || remains.groupOfBlock[b] != group || (a == b && !cutouts[group].anchored)) continue;
        for (const Index block : {a, b}) cutouts[group].cracks.push_back(numbers[block]);
    }
}

}  // namespace

// This is run backwards: the bonds are put back from the least strained on, for as long as enough is still loose.
Cracks cracksUnderLoad(const Framework& framework, std::span<const double> strains) {
    // Of all that the overloaded bonds hold. A chip unloads nothing, and a large structure would shed them one by one.
    constexpr double enoughShare = 0.125;
    // The analysis cannot tell these apart, and the twins of a symmetric load fail together.
    constexpr double tie = 0.998;
    if (std::ranges::none_of(strains, [](double strain) { return strain > 1; })) return {};
    Slabs slabs(framework);
    std::vector<Ranked> overloaded;
    for (Index i = 0; i < strains.size(); ++i) {
        if (strains[i] > 1) {
            overloaded.emplace_back(strains[i], i);
        } else {
            slabs.join(framework.bonds[i]);
        }
    }
    sortRanked(overloaded);
    const double enough = enoughShare * slabs.looseVolume();
    double least = 0;
    for (const auto& [strain, bond] : overloaded)
        if (slabs.looseVolume() >= enough && slabs.join(framework.bonds[bond])) least = strain;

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
    Slabs slabs(framework);
    for (Index i = 0; i < framework.bonds.size(); ++i) {
        if (cracks[i] != 0) continue;
        slabs.join(framework.bonds[i]);
        anchored = anchored || framework.bonds[i].b == none;
    }
    count = anchored ? 1 : 0;
    for (Index block = 0; block < groupOfBlock.size(); ++block) {
        if (!(framework.blocks[block].bulk.volume > 0)) continue;
        const Index leader = slabs.leaderOf(block);
        groupOfBlock[block] = leader == none ? 0 : (leader == block ? count++ : groupOfBlock[leader]);
    }
}

std::vector<Cutout> cutoutsOf(const Ruin& ruin, const Cracks& cracks, const Remains& remains) {
    const auto& [framework, solid, skins, scale, oldCracks, shifts] = ruin;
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
    addBlocks(cutouts, ruin, remains);
    std::vector<Index> pairs(oldCracks.begin(), oldCracks.end());
    listCracks(framework, cracks, pairs);
    handDownCracks(cutouts, pairs, remains, numbers);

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

// Blocks of several convex parts may share several bonds.
void listCracks(const Framework& framework, const Cracks& cracks, std::vector<Index>& pairs) {
    std::vector<Ranked> failed;
    for (Index i = 0; i < cracks.size(); ++i)
        if (cracks[i] != 0) failed.push_back(endsOf(framework.bonds[i].a, framework.bonds[i].b));
    sortRanked(failed);
    std::vector<std::uint8_t> held(failed.size());
    for (Index i = 0; i < cracks.size(); ++i) {
        const Ranked ends = endsOf(framework.bonds[i].a, framework.bonds[i].b);
        const auto found = cracks[i] != 0 ? failed.end() : std::ranges::lower_bound(failed, ends);
        if (found != failed.end() && *found == ends) held[static_cast<std::size_t>(found - failed.begin())] = 1;
    }
    for (Index i = 0; i < failed.size(); ++i) {
        if (held[i] != 0 || (i > 0 && failed[i] == failed[i - 1])) continue;
        for (const Index block : {static_cast<Index>(failed[i].first), failed[i].second}) pairs.push_back(block);
    }
}

void dropCracked(std::vector<Bond>& bonds, std::span<const Index> pairs) {
    std::vector<Ranked> failed;
    for (std::size_t i = 0; i < pairs.size(); i += 2) failed.push_back(endsOf(pairs[i], pairs[i + 1]));
    sortRanked(failed);
    std::erase_if(bonds, [&](const Bond& bond) { return std::ranges::binary_search(failed, endsOf(bond.a, bond.b)); });
}

}  // namespace hazumi::fracture
