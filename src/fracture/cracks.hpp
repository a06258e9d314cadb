// Which bonds of a structure fail, and what it then falls into.
#pragma once

#include "fracture/cutout.hpp"
#include "fracture/pattern.hpp"

namespace hazumi::fracture {

/// For each bond, 1 if it fails.
using Cracks = std::vector<std::uint8_t>;

/// The bonds that are past their strength fail from the worst on, until enough comes off to unload the rest.
/// None is returned if all hold.
Cracks cracksUnderLoad(const Framework& framework, std::span<const double> strains);

/// The blocks that a blow knocks loose: the nearest, all within `radius`, and then more up to `volume`.
struct Crater {
    Vec3d point;
    double radius = 0, volume = 0;  // m, m^3
    Index pieces = 1;               // into how many they fall
};
Cracks cracksAround(const Framework& framework, std::span<const ConvexPart> parts, double scale, const Crater& crater,
                    Chance chance);

/// What hangs together. All that the ground holds counts as one, and comes first.
struct Remains {
    Remains(const Framework& framework, const Cracks& cracks);

    std::vector<Index> groupOfBlock;  // `none` for a block with no volume
    Index count = 0;
    bool anchored = false;  // group 0 is
};

/// A structure that is about to come apart.
struct Ruin {
    const Framework& framework;
    const Geometry& solid;
    std::span<const Skin> skins;
    double scale;
    std::span<const Index> oldCracks{};  // as in Bonds
    std::span<const Wrench> shifts{};    // may be empty
};

/// One for each group.
std::vector<Cutout> cutoutsOf(const Ruin& ruin, const Cracks& cracks, const Remains& remains);

/// Appends to a list like that of Bonds the pairs of blocks that these cracks leave with no bond.
void listCracks(const Framework& framework, const Cracks& cracks, std::vector<Index>& pairs);
/// Removes the bonds that such a list names.
void dropCracked(std::vector<Bond>& bonds, std::span<const Index> pairs);

}  // namespace hazumi::fracture
