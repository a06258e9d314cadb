#include "collision/leaves/thinning.hpp"

#include <algorithm>

#include "collision/convex/support_feature.hpp"

namespace hazumi {
namespace {

constexpr int cellsAcross = 4;
constexpr int cellCount = cellsAcross * cellsAcross;

/// A face of the piece, at one end of the sweep, and the highest triangle under each of its cells.
class FaceGrid {
public:
    /// `face` is in the piece's frame, and `pose` is that frame's in the triangles'.
    FaceGrid(const TriangleSearch& search, const SupportFeature& face, const MatrixTransform& pose)
        : search_(search),
          face_(face),
          pose_(pose),
          normal_(rotate(pose, face.normal)),
          offset_(dot(normal_, transform(pose, face.corner(0)))) {
        gaps_.fill(infinity);
        highest_.fill(none);
    }

    struct Summit {
        Vec3 position;
        float gap = infinity;  // m, from the face's plane
    };

    /// A triangle's corner that stands nearest to the face's plane, or farthest through it.
    [[nodiscard]] Summit summitOf(Index triangle) const {
        Summit summit;
        for (const Vec3& point : search_.mesh().triangles[triangle].points) {
            const Vec3 corner = search_.fromMesh(point);
            if (const float gap = dot(normal_, corner) - offset_; gap < summit.gap) summit = {corner, gap};
        }
        return summit;
    }

    /// Only a summit that is under the face can hold it up.
    void offer(Index triangle, const Summit& summit, std::size_t cell) {
        if (summit.gap >= gaps_[cell] || !isUnderFace(untransform(pose_, summit.position))) return;
        gaps_[cell] = summit.gap;
        highest_[cell] = triangle;
    }

    [[nodiscard]] Index highest(std::size_t cell) const { return highest_[cell]; }
    [[nodiscard]] float gapOf(std::size_t cell) const { return gaps_[cell]; }

private:
    [[nodiscard]] bool isUnderFace(const Vec3& point) const {
        for (int k = 0; k < face_.count(); ++k)
            if (dot(cross(face_.normal, face_.corner(k + 1) - face_.corner(k)), point - face_.corner(k)) < 0)
                return false;
        return true;
    }

    const TriangleSearch& search_;
    const SupportFeature& face_;
    const MatrixTransform& pose_;
    Vec3 normal_;
    float offset_;
    std::array<float, cellCount> gaps_{};
    std::array<Index, cellCount> highest_{};
};

/// Numbers the cells of a grid that covers a face as it stands at the start. The outer cells run on past it.
class CellMap {
public:
    CellMap(const SupportFeature& face, const MatrixTransform& pose) {
        const Vec3 along = normalized(face.corner(1) - face.corner(0));
        const Vec3 axes[2] = {along, cross(face.normal, along)};
        for (int i = 0; i < 2; ++i) {
            float low = infinity, high = -infinity;
            for (int k = 0; k < face.count(); ++k) {
                low = min(low, dot(axes[i], face.corner(k)));
                high = max(high, dot(axes[i], face.corner(k)));
            }
            const float perMetre = cellsAcross * inverseOrZero(high - low);
            axes_[i] = rotate(pose, axes[i]) * perMetre;
            offsets_[i] = dot(axes_[i], pose.position) + low * perMetre;
        }
    }

    [[nodiscard]] std::size_t cellOf(const Vec3& point) const {
        const auto along = [&](int i) {
            return static_cast<std::size_t>(
                static_cast<int>(clamp(dot(axes_[i], point) - offsets_[i], 0.0f, cellsAcross - 1.0f)));
        };
        return along(0) * cellsAcross + along(1);
    }

private:
    Vec3 axes_[2];
    float offsets_[2] = {};
};

}  // namespace

// A triangle is passed over only if it is no higher than its cell's highest at both ends of the sweep. So a kerb beside
// the face, which stands through its plane, is always kept.
void thinOutUnderFace(const TriangleSearch& search, std::span<NearTriangle> near) {
    const ShapeSweep& sweep = search.sweep();
    const Convex& shape = sweep.b.shape;
    if (near.size() <= std::size_t{3} * cellCount || shape.rounding > 0) return;
    Vec3 down;
    for (const NearTriangle& one : near)
        if (!one.settled) down += search.mesh().triangles[one.index].normal * (one.height < 0 ? 1.0f : -1.0f);
    if (down == Vec3{}) return;
    const SupportFeature face = supportFeature(shape, unrotate(sweep.atStart, normalized(down)));
    if (!face.isFace()) return;

    const CellMap cells(face, sweep.atStart);
    FaceGrid atStart(search, face, sweep.atStart), atEnd(search, face, sweep.atEnd());
    for (const NearTriangle& one : near) {
        if (one.settled) continue;
        const FaceGrid::Summit summit = atStart.summitOf(one.index);
        const std::size_t cell = cells.cellOf(summit.position);
        atStart.offer(one.index, summit, cell);
        atEnd.offer(one.index, atEnd.summitOf(one.index), cell);
    }
    const float tolerance = 0.2f * toleranceFor(shape.outerRadius, shape.halfThickness);
    for (NearTriangle& one : near) {
        if (one.settled) continue;
        const FaceGrid::Summit summit = atStart.summitOf(one.index);
        const std::size_t cell = cells.cellOf(summit.position);
        one.settled = one.index != atStart.highest(cell) && one.index != atEnd.highest(cell) &&
                      summit.gap >= atStart.gapOf(cell) - tolerance &&
                      atEnd.summitOf(one.index).gap >= atEnd.gapOf(cell) - tolerance;
    }
}

}  // namespace hazumi
