#include "fracture/framework.hpp"

#include "fracture/clusters.hpp"

namespace hazumi::fracture {
namespace {

struct Section {
    double area = 0;  // m^2
    Vec3d center;
    Tensor moments;  // m^4, about the centre
};

// Over a triangle, the mean of a quadratic is its mean at the middles of the three edges.
Section sectionOf(std::span<const Vec3> corners) {
    const Vec3d hub = toDouble(corners[0]);
    Section section;
    Vec3d first;
    for (std::size_t k = 2; k < corners.size(); ++k) {
        const Vec3d p = toDouble(corners[k - 1]) - hub, q = toDouble(corners[k]) - hub;
        const double area = length(cross(p, q)) / 2;
        section.area += area;
        first += (p + q) * (area / 3);
        section.moments = section.moments + (inertiaAt(p) + inertiaAt(q) + inertiaAt(p + q)) * (area / 12);
    }
    const Vec3d center = section.area > 0 ? first / section.area : Vec3d{};
    return {section.area, hub + center, section.moments + inertiaAt(center) * -section.area};
}

Framework::Spring springOf(const Bond& bond, std::span<const Framework::Block> blocks) {
    const Section section = sectionOf(bond.corners);
    const Vec3d armA = section.center - blocks[bond.a].bulk.center;
    const Vec3d armB = bond.b == none ? Vec3d{} : section.center - blocks[bond.b].bulk.center;
    const double distance = abs(dot(toDouble(bond.normal), armA)) + abs(dot(toDouble(bond.normal), armB));
    const double span = max(distance, 0.01 * sqrt(section.area) + 1e-9);  // blocks may lie inside each other
    return {bond.a, bond.b, section.center, armA, armB, span, section.area / span, section.moments * (1 / span)};
}

}  // namespace

Tensor inertiaAt(const Vec3d& r) {
    const Vec3d s = scaled(r, r);
    return {s.y + s.z, s.x + s.z, s.x + s.y, -r.x * r.y, -r.x * r.z, -r.y * r.z};
}

Tensor inverted(const Tensor& tensor) {
    const auto& [xx, yy, zz, xy, xz, yz] = tensor;
    const Tensor cofactors{yy * zz - yz * yz, xx * zz - xz * xz, xx * yy - xy * xy,
                           xz * yz - xy * zz, xy * yz - xz * yy, xy * xz - xx * yz};
    const double determinant = xx * cofactors.xx + xy * cofactors.xy + xz * cofactors.xz;
    return determinant > 1e-300 ? cofactors * (1 / determinant) : Tensor{};
}

Framework::Framework(const GeometryKey& key, const Geometry& solid, double scale, std::vector<Bond> given)
    : blockOfPart(blocksOfParts(key.shape)), blocks(blockOfPart.back() + 1), bonds(std::move(given)) {
    const auto weigh = [&](Index part, const Bulk& bulk) {
        blocks[blockOfPart[part]].bulk.add({bulk.volume * scale * scale * scale, bulk.center * scale});
    };
    const std::vector<ConvexPart> parts = convexPartsOf(key.shape, solid);
    const std::vector<Skin> skins = skinsOf(key, parts);
    for (const Skin& skin : skins) weigh(skin.part, skin.bulk());
    for (const ConvexPart& part : parts) {
        if (skinOf(skins, part.piece->part) == nullptr) weigh(part.piece->part, Polytope(*part.hull).bulk());
        Block& block = blocks[part.block];
        block.spread = max(block.spread, square(part.hull->outerRadius * scale) * 2 / 9);  // as of a cube
    }
    addSprings();
}

Framework::Framework(const Framework& other, std::vector<Bond> given)
    : blockOfPart(other.blockOfPart), bonds(std::move(given)) {
    blocks.reserve(other.blocks.size());
    for (const Block& block : other.blocks) blocks.push_back({block.bulk, block.spread, 0, {}});
    addSprings();
}

void Framework::addSprings() {
    springs.reserve(bonds.size());
    for (const Bond& bond : bonds) {
        const Spring& spring = springs.emplace_back(springOf(bond, blocks));
        leastArea = min(leastArea, spring.stiffness * spring.length);
        for (const auto& [end, arm] : {std::pair(spring.a, spring.armA), std::pair(spring.b, spring.armB)}) {
            if (end == none) continue;
            blocks[end].yield += spring.stiffness;
            blocks[end].turnYield = blocks[end].turnYield + spring.turnStiffness + inertiaAt(arm) * spring.stiffness;
        }
    }
    for (Block& block : blocks) {
        volume += block.bulk.volume;
        block.yield = block.yield > 0 ? 1 / block.yield : 0;
        block.turnYield = inverted(block.turnYield);
    }
    gatherClusters(*this);
}

}  // namespace hazumi::fracture
