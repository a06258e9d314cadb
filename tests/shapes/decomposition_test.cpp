#include <functional>

#include "hazumi/shape_tools.hpp"
#include "samples.hpp"

namespace hazumi {
namespace {

/// The pieces fill the solid and nothing else if they hold its vertices, and their volumes add up to its own.
void expectExact(const Mesh& mesh, double volume, std::size_t mostPieces) {
    const Geometry geometry = built(mesh);
    EXPECT_NEAR(geometry.mass.volume / volume, 1, 1e-4);
    EXPECT_LE(geometry.pieces.size(), mostPieces);
    double sum = 0;
    for (const Piece& piece : geometry.pieces) {
        expectSound(*piece.hull);
        sum += volumeOf(*piece.hull);
    }
    EXPECT_NEAR(sum / volume, 1, 1e-4);
    for (const Vec3& vertex : mesh.vertices) EXPECT_LT(heightOver(geometry, vertex), 1e-4f * geometry.outerRadius);
}

Mesh stairs(int steps) {
    Contour outline{{0, 0}};
    for (int k = 0; k < steps; ++k)
        for (const int rise : {k, k + 1}) outline.push_back({static_cast<float>(steps - k), static_cast<float>(rise)});
    outline.push_back({0, static_cast<float>(steps)});
    return extrusion(outline);
}

TEST(Decomposition, SimpleSolidsAreExactInAnyPoseAndSize) {
    Dice dice(2);
    for (int trial = 0; trial < 12; ++trial) {
        SCOPED_TRACE(trial);
        const float scale = std::array{1.0f, 0.01f, 50.0f}[static_cast<std::size_t>(trial % 3)],
                    cubed = scale * scale * scale;
        const Transform pose = trial < 3 ? Transform{} : Transform{dice.inCube(3 * scale), dice.rotation()};
        expectExact(moved(cube(), pose, scale), 8 * cubed, 1);
        expectExact(moved(ell(), pose, scale), 8 * cubed, 2);
        expectExact(moved(trough(), pose, scale), 2 * (2 * 1.5 - 1.4 * 1.2) * cubed, 3);
        expectExact(moved(stairs(6), pose, scale), 6 * 7 * cubed, 6);
    }
    expectExact(stairs(50), 50 * 51, 50);
    expectExact(lathed({{1, 0}, {2, 0}, {2, 1}, {1, 1}}, 4), 2 * (4 - 1), 4);  // a picture frame
}

TEST(Decomposition, ClosedBoxesKeepTheirCavities) {
    const Mesh safe = together(moved(cube(), {}, 2), insideOut(cube()));
    expectExact(safe, 64 - 8, 6);
    expectExact(insideOut(safe), 64 - 8, 6);
}

TEST(Decomposition, MendsWhatRealPropsGetWrong) {
    expectExact(insideOut(ell()), 8, 2);
    expectExact(together(ell(), insideOut(ell())), 8, 2);  // two-sided
    expectExact(together(ell(), ell()), 8, 2);
    expectExact(together(ell(), insideOut(moved(cube(), {{9, 0, 0}, {}}))), 16, 3);
    expectExact(together(cube(), moved(cube(), {{2, 0, 0}, {}})), 16, 1);

    Mesh flipped = ell();
    std::reverse(flipped.indices.begin(), flipped.indices.begin() + 4);
    expectExact(flipped, 8, 2);

    Mesh open = ell();
    open.faceSizes.pop_back();
    open.indices.resize(open.indices.size() - 6);
    expectExact(open, 8, 2);

    Dice dice(4);
    const Mesh whole = ell();
    Mesh loose{.faceSizes = whole.faceSizes};
    for (const Index index : whole.indices) {
        loose.indices.push_back(static_cast<Index>(loose.vertices.size()));
        loose.vertices.push_back(whole.vertices[index] + dice.inCube(1e-6f));
    }
    expectExact(loose, 8, 2);
}

TEST(Decomposition, PartsPushedIntoEachOtherStayWholeAndBothCount) {
    expectExact(together(cube(), moved(cube(), {{1, 0.5f, 0.25f}, rotationAbout({1, 2, 3}, 1)})), 16, 2);
}

TEST(Decomposition, ASheetGetsAThickness) {
    const Geometry sheet = built(Mesh{{{0, 0, 0}, {3, 0, 0}, {3, 0, 4}, {0, 0, 4}}, {0, 1, 2, 3}, {4}});
    EXPECT_EQ(sheet.pieces.size(), 1U);
    EXPECT_NEAR(sheet.mass.volume, 3 * 4 * 0.005, 1e-5);
}

/// `distance` is the ideal solid's, and negative inside.
void expectWithinTolerance(const Mesh& mesh, float size, const std::function<float(Vec3)>& distance) {
    const float tolerance = mesh.tolerance * size;
    const Geometry geometry = built(mesh);
    Dice dice(9);
    for (const Piece& piece : geometry.pieces) {
        const std::vector<Vec3>& vertices = piece.hull->vertices;
        expectSound(*piece.hull);
        for (int i = 0; i < 200; ++i) {
            const Vec3 a = vertices[dice.below(static_cast<Index>(vertices.size()))];
            const Vec3 b = vertices[dice.below(static_cast<Index>(vertices.size()))];
            ASSERT_LE(distance(a + (b - a) * dice.between(0, 1)), tolerance);
        }
    }
    for (int i = 0; i < 1500; ++i) {
        const Vec3 point = dice.inCube(1.2f);
        ASSERT_TRUE(distance(point) > 0 || heightOver(geometry, point) < tolerance / 2);
    }
}

Contour arc(float x, float radius, float from, float to, int steps) {
    Contour points;
    for (int k = 0; k <= steps; ++k) {
        const float angle =
            static_cast<float>(pi) * (from + (to - from) * static_cast<float>(k) / static_cast<float>(steps));
        points.push_back({x + radius * std::cos(angle), radius * std::sin(angle)});
    }
    return points;
}

/// A ball of radius 1 with a wall of 0.2, from its bottom up to a latitude in half turns.
Mesh shell(float top) {
    Contour outline = arc(0, 1, -0.5f, top, 20);
    for (const auto& point : arc(0, 0.8f, top, -0.5f, 20)) outline.push_back(point);
    return lathed(outline, 40);
}

Mesh ring() { return lathed(arc(1, 0.2f, 0, 2, 20), 48); }

TEST(Decomposition, ARingKeepsItsHoleAtAnyTolerance) {
    for (const float tolerance : {0.005f, 0.02f, 0.08f}) {
        Mesh mesh = ring();
        mesh.tolerance = tolerance;
        expectWithinTolerance(mesh, length(Vec3{2.4f, 0.4f, 2.4f}),
                              [](Vec3 p) { return std::hypot(std::hypot(p.x, p.z) - 1, p.y) - 0.2f; });
    }
    // Nine chords are the fewest that stay within the tolerance.
    EXPECT_LE(built(ring()).pieces.size(), 2U * 9);
    EXPECT_NEAR(built(ring()).mass.volume / (2 * pi * pi * 0.04), 1, 0.025);
}

TEST(Decomposition, ABowlAndAClosedBallStayHollow) {
    const auto wall = [](Vec3 p) { return abs(length(p) - 0.9f) - 0.1f; };
    expectWithinTolerance(shell(0), 3, [&](Vec3 p) { return max(wall(p), p.y); });
    expectWithinTolerance(shell(0.5f), sqrt(12.0f), wall);
}

TEST(Decomposition, ARichConvexMeshIsOnePiece) {
    EXPECT_EQ(built(lathed(arc(0, 1, -0.5f, 0.5f, 30), 40)).pieces.size(), 1U);
}

TEST(Decomposition, BakedPiecesGiveTheSameGeometry) {
    Mesh mesh = ring();
    mesh.offset = {1, 2, 3};
    const Geometry computed = built(mesh);
    mesh.pieces = *decompose(mesh);
    const Geometry baked = built(mesh);
    ASSERT_EQ(baked.pieces.size(), computed.pieces.size());
    for (std::size_t i = 0; i < baked.pieces.size(); ++i)
        EXPECT_EQ(baked.pieces[i].hull->vertices, computed.pieces[i].hull->vertices);

    mesh.pieces = {Hull{cube().vertices}};
    EXPECT_EQ(built(mesh).pieces.size(), 1U);
    EXPECT_EQ(built(mesh).mass.volume, computed.mass.volume);
}

TEST(Decomposition, TangledTrianglesGiveSoundPiecesAndMass) {
    for (std::uint32_t seed = 0; seed < 25; ++seed) {
        SCOPED_TRACE(seed);
        Dice dice(seed);
        Mesh mesh{.tolerance = 0.05f};
        for (int i = 0; i < 10; ++i) mesh.vertices.push_back(dice.inCube(1));
        for (int i = 0; i < 3 * 8; ++i) mesh.indices.push_back(dice.below(10));
        const Geometry geometry = built(mesh);
        EXPECT_GT(geometry.mass.volume, 0);
        EXPECT_GT(minComponent(geometry.mass.gyration), 0);
        for (const Piece& piece : geometry.pieces) expectSound(*piece.hull);
    }
}

}  // namespace
}  // namespace hazumi
