// Convex decomposition in two sweeps: cut the solid by planes until every chunk's hull is good enough, then join
// neighbours again wherever their common hull is good enough too. "Good enough" is exact for a simple solid, and
// within the tolerance for a rich one.
#include "shapes/concave/decomposition.hpp"

#include <algorithm>
#include <queue>
#include <tuple>

#include "base/checks.hpp"
#include "shapes/concave/fit.hpp"
#include "shapes/polyhedron.hpp"

namespace hazumi {
namespace {

constexpr Index maxPieceVertices = 256;
constexpr std::size_t mostCuts = 2048;

struct ConvexPiece {
    std::vector<Vec3d> points;  // in more detail than the hull, so that errors do not add up when pieces are joined
    TriangleHull hull;
    double volume = 0;
    Index lump = none;
};

std::optional<ConvexPiece> pieceAround(std::vector<Vec3d> points, Index lump, double slack) {
    std::optional<TriangleHull> hull = quickhull(points, maxPieceVertices, slack);
    if (!hull) return std::nullopt;
    const double volume = enclosedMoments(hull->points, hull->triangles).volume;
    return ConvexPiece{std::move(points), std::move(*hull), volume, lump};
}

/// Adds the plane unless it is there already.
void addPlane(std::vector<HalfSpace>& planes, const Fragment& fragment, double precision) {
    const auto holdsFragment = [&](const HalfSpace& plane) {
        return dot(plane.normal, fragment.normal) > 0 && std::ranges::all_of(fragment.corners, [&](const Vec3d& p) {
                   return abs(plane.heightOf(p)) <= precision;
               });
    };
    if (std::ranges::none_of(planes, holdsFragment)) planes.push_back(fragment.plane());
}

/// Cuts along the solid's own faces until no face has anything in front of it.
class ExactRule {
public:
    static constexpr std::size_t mostPlanes = 256;

    explicit ExactRule(const Solid& solid) : solid_(solid) {}

    /// How many cuts a simple solid deserves: one whose inner corners are few, or all sharp. Nothing for a rich one.
    [[nodiscard]] std::optional<std::size_t> budget() const {
        std::vector<HalfSpace> planes;
        bool allSharp = true;
        forEachEdge({solid_.points, solid_.triangles, {}}, [&](std::span<const HalfEdge> sides) {
            if (sides.size() != 2 || planes.size() > mostPlanes) return;
            const Fragment a = fragmentOf(solid_, sides[0].triangle), b = fragmentOf(solid_, sides[1].triangle);
            const double rise = min(a.plane().heightOf(b.corners[(sides[1].k + 2) % 3]),
                                    b.plane().heightOf(a.corners[(sides[0].k + 2) % 3]));
            if (rise <= solid_.precision) return;
            allSharp = allSharp && dot(a.normal, b.normal) < 0.6;
            addPlane(planes, a, solid_.precision);
            addPlane(planes, b, solid_.precision);
        });
        if (planes.size() > (allSharp ? mostPlanes : 12) || solid_.lumpCount > 64) return std::nullopt;
        return 2 * planes.size() + 16;
    }

    [[nodiscard]] static double slack() { return 0; }

    [[nodiscard]] std::optional<HalfSpace> cutFor(const Chunk& chunk, const ConvexPiece& piece) const {
        std::vector<HalfSpace> planes;
        for (const Fragment& fragment : chunk.surface) {
            const HalfSpace plane = fragment.plane();
            const auto inFront = [&](const Vec3d& point) { return plane.heightOf(point) > 4 * solid_.precision; };
            if (planes.size() == mostPlanes || std::ranges::none_of(piece.hull.points, inFront)) continue;
            const bool buried = !solid_.exhausted() &&
                                solid_.contains(fragment.center() + fragment.normal * solid_.precision, chunk.lump);
            if (!buried) addPlane(planes, fragment, solid_.precision);
        }
        if (planes.empty()) return std::nullopt;
        return chooseCut(solid_, chunk, piece.hull, solid_.precision, planes);
    }

    [[nodiscard]] static bool mayJoin(const ConvexPiece& a, const ConvexPiece& b, const ConvexPiece& both) {
        return a.lump == b.lump && both.volume <= (a.volume + b.volume) * (1 + 1e-5);
    }

private:
    const Solid& solid_;
};

/// Cuts anywhere, until no hull stands out of the solid by more than the tolerance.
class TolerantRule {
public:
    TolerantRule(const Solid& solid, double tolerance) : solid_(solid), tolerance_(tolerance), fit_(solid, tolerance) {}

    /// m; a vertex that adds less than this to a hull is not worth its cost.
    [[nodiscard]] double slack() const { return tolerance_ / 4; }

    std::optional<HalfSpace> cutFor(const Chunk& chunk, const ConvexPiece& piece) {
        const std::optional<Vec3d> bulge = fit_.findBulge(piece.hull);
        if (!bulge) return std::nullopt;
        const std::optional<HalfSpace> cut = chooseCut(solid_, chunk, piece.hull, tolerance_ / 2, {});
        if (cut && partsHull(*cut, piece.hull)) return cut;

        // No random line crossed the hollow, so it is small. Cut the chunk down around it, and try again.
        const Extent extent(piece.hull.points);
        const Vec3d size = extent.high - extent.low;
        Vec3d axis;
        component(axis, size.x == maxComponent(size) ? 0 : (size.y >= size.z ? 1 : 2)) = 1;
        return HalfSpace{axis, dot(axis, clamp(*bulge, extent.low + size * 0.2, extent.high - size * 0.2))};
    }

    bool mayJoin(const ConvexPiece& /*a*/, const ConvexPiece& /*b*/, const ConvexPiece& both) {
        return !fit_.findBulge(both.hull);
    }

private:
    [[nodiscard]] bool partsHull(const HalfSpace& cut, const TriangleHull& hull) const {
        const auto reaches = [&](const HalfSpace& side) {
            return std::ranges::any_of(hull.points, [&](const Vec3d& p) { return side.heightOf(p) > tolerance_ / 8; });
        };
        return reaches(cut) && reaches(cut.opposite());
    }

    const Solid& solid_;
    double tolerance_;
    Fit fit_;
};

/// Nothing if that takes more cuts than the budget.
template <class Rule>
std::optional<std::vector<ConvexPiece>> cutUp(const Solid& solid, Rule& rule, std::size_t budget) {
    std::vector<Chunk> waiting = wholeChunks(solid, solid.lumpCount <= 256);
    std::vector<ConvexPiece> pieces;
    while (!waiting.empty()) {
        const Chunk chunk = std::move(waiting.back());
        waiting.pop_back();
        std::optional<TriangleHull> fine =
            quickhull(outermostPoints(solid, chunk), 2 * maxPieceVertices, rule.slack() / 8);
        if (!fine) continue;
        std::optional<ConvexPiece> piece = pieceAround(std::move(fine->points), chunk.lump, rule.slack());
        if (!piece) continue;
        if (const std::optional<HalfSpace> cut = rule.cutFor(chunk, *piece)) {
            if (budget-- == 0 || solid.exhausted()) return std::nullopt;
            for (Chunk& half : split(solid, chunk, *cut)) waiting.push_back(std::move(half));
        } else {
            pieces.push_back(std::move(*piece));
        }
    }
    return pieces;
}

/// Joins first the pairs that add the least volume. A piece that has been joined is left without points.
template <class Rule>
void joinUp(const Solid& solid, std::vector<ConvexPiece>& pieces, Rule& rule) {
    const double reach = 4 * rule.slack() + solid.precision;
    const auto joined = [&](Index a, Index b) {
        std::vector<Vec3d> points = pieces[a].points;
        points.insert(points.end(), pieces[b].points.begin(), pieces[b].points.end());
        return pieceAround(std::move(points), pieces[a].lump, rule.slack());
    };
    std::priority_queue<std::tuple<double, Index, Index>> pairs;
    std::vector<Extent> extents;
    std::size_t trialsLeft = 32 * mostCuts;
    const auto introduce = [&](Index b) {
        extents.emplace_back(pieces[b].points);
        for (Index a = 0; a < b && trialsLeft > 0; ++a) {
            if (pieces[a].points.empty() || extents[a].gapTo(extents[b]) > reach) continue;
            --trialsLeft;
            if (const std::optional<ConvexPiece> both = joined(a, b))
                pairs.emplace(pieces[a].volume + pieces[b].volume - both->volume, a, b);
        }
    };
    for (Index b = 0; b < pieces.size(); ++b) introduce(b);
    while (!pairs.empty() && !solid.exhausted()) {
        const auto [saving, a, b] = pairs.top();
        pairs.pop();
        if (pieces[a].points.empty() || pieces[b].points.empty()) continue;
        std::optional<ConvexPiece> both = joined(a, b);
        if (!both || !rule.mayJoin(pieces[a], pieces[b], *both)) continue;
        pieces[a] = pieces[b] = {};
        pieces.push_back(std::move(*both));
        introduce(countOf(pieces) - 1);
    }
}

template <class Rule>
std::optional<std::vector<Hull>> decomposeBy(Rule rule, const Solid& solid, std::size_t budget) {
    std::optional<std::vector<ConvexPiece>> pieces = cutUp(solid, rule, budget);
    if (!pieces) return std::nullopt;
    joinUp(solid, *pieces, rule);
    std::vector<Hull> hulls;
    for (ConvexPiece& piece : *pieces) {
        if (piece.points.empty()) continue;
        Hull hull;
        for (const Vec3d& point : mergeFaces(std::move(piece.hull)).points) hull.vertices.push_back(toFloat(point));
        if (quickhull(mapped(hull.vertices), 4)) hulls.push_back(std::move(hull));
    }
    return hulls;
}

/// No volume for a sheet, whose two sides cancel and leave numbers that no real body has.
Moments momentsOf(const Solid& solid) {
    const Moments moments = enclosedMoments(solid.points, solid.triangles);
    const Vec3d variances = principalAxes(moments.covariance).variances;
    const bool real = moments.volume > 1e-9 * square(solid.size) * solid.size && minComponent(variances) > 0 &&
                      variances.x + variances.y + variances.z < square(solid.size) / 4 &&
                      Extent(solid.points).gapTo(Extent({&moments.center, 1})) < 0;
    return real ? moments : Moments{};
}

}  // namespace

Result<Decomposition> decomposeSolid(const Mesh& mesh, std::span<const Hull> given) {
    const Error noArea(ErrorCode::InvalidValue, "indices: expected at least one face that has an area");
    const Solid solid(mesh);
    if (std::ranges::all_of(solid.normals, [](const Vec3d& normal) { return normal == Vec3d{}; })) return noArea;
    if (!given.empty()) return Decomposition{{given.begin(), given.end()}, momentsOf(solid)};

    std::optional<std::vector<Hull>> pieces;
    const ExactRule exact(solid);
    const bool wantsFewPieces = mesh.tolerance > 0.05f;
    if (const std::optional<std::size_t> budget = exact.budget(); budget && !wantsFewPieces)
        pieces = decomposeBy(exact, solid, *budget);
    if (!pieces)
        pieces =
            decomposeBy(TolerantRule(solid, max(mesh.tolerance * solid.size, 16 * solid.precision)), solid, mostCuts);
    if (!pieces)
        return Error(ErrorCode::LimitExceeded,
                     "tolerance: the mesh is too intricate to be cut into convex pieces within " +
                         spell(mesh.tolerance) + " of its size; allow more, or use a simpler mesh");
    if (pieces->empty()) return noArea;
    return Decomposition{std::move(*pieces), momentsOf(solid)};
}

}  // namespace hazumi
