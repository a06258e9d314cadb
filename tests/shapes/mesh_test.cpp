#include "samples.hpp"

namespace hazumi {
namespace {

TriangleMesh surfaceOf(const Shape& shape, Vec3 stretch = {1, 1, 1}) {
    return *built(shape, MeshUse::Surface, stretch).pieces.at(0).mesh;
}

std::size_t countEdges(const TriangleMesh& mesh, EdgeKind kind) {
    std::size_t count = 0;
    for (const MeshTriangle& triangle : mesh.triangles)
        count += static_cast<std::size_t>(std::ranges::count(triangle.edges, kind));
    return count;
}

TEST(TriangleMesh, TellsRealEdgesFromSeams) {
    for (const Vec3 stretch : {Vec3{1, 1, 1}, Vec3{-2, 1, 1}}) {
        const TriangleMesh mesh = surfaceOf(moved(ell(), {{5, 6, 7}, Dice(3).rotation()}), stretch);
        EXPECT_TRUE(mesh.closed);
        EXPECT_EQ(countEdges(mesh, EdgeKind::Concave), 2U * 1);
        EXPECT_EQ(countEdges(mesh, EdgeKind::Convex), 2U * 17);
        EXPECT_EQ(countEdges(mesh, EdgeKind::Flat), 2U * 12);
        for (Index t = 0; t < mesh.triangles.size(); ++t)
            for (const Index neighbour : mesh.triangles[t].neighbours)
                EXPECT_EQ(std::ranges::count(mesh.triangles[neighbour].neighbours, t), 1);
    }
    EXPECT_FALSE(surfaceOf(insideOut(cube())).closed);
    EXPECT_EQ(built(ell(), MeshUse::Surface).mass.volume, 8);
}

TEST(TriangleMesh, WeldsAndRewindsLooseTrianglesAndKeepsTheirMaterials) {
    const Mesh floor{.vertices = {{1, 0, 0}, {0, 0, 1}, {0, 0, 0}, {1, 0, 0}, {-0.0f, 0, 1.0000001f}, {2, 0, 2}},
                     .indices = {0, 0, 1, 0, 1, 2, 3, 4, 5},
                     .materials = {{.restitution = 0.25f}, {.restitution = 0.75f}},
                     .faceMaterials = {0, 1, 0}};
    const TriangleMesh mesh = surfaceOf(floor);
    EXPECT_EQ(mesh.vertices.size(), 4U);
    EXPECT_EQ(countEdges(mesh, EdgeKind::Flat), 2U);
    EXPECT_EQ(countEdges(mesh, EdgeKind::Boundary), 4U);
    EXPECT_EQ(mesh.triangles[0].normal, (Vec3{0, 1, 0}));
    EXPECT_EQ(mesh.triangles[0].face, 1U);
    EXPECT_EQ(mesh.materialOf(0)->restitution, 0.75f);
    EXPECT_EQ(built(floor, MeshUse::Surface).mass.center, (Vec3{1, 0, 1}));
}

TEST(TriangleMesh, TwoBlocksThatShareAFaceHaveASeamOnTop) {
    const TriangleMesh mesh = surfaceOf(together(cube(), moved(cube(), {{2, 0, 0}, {}})));
    for (const MeshTriangle& triangle : mesh.triangles) {
        for (std::size_t k = 0; k < 3 && triangle.normal.y == 1; ++k) {
            const bool onJoint =
                mesh.vertices[triangle.corners[k]].x == 1 && mesh.vertices[triangle.corners[(k + 1) % 3]].x == 1;
            EXPECT_TRUE(!onJoint || triangle.edges[k] == EdgeKind::Flat);
        }
    }
}

TEST(TriangleMesh, ConcavePolygonsAreCoveredExactlyOnce) {
    for (std::uint32_t seed = 0; seed < 100; ++seed) {
        Dice dice(seed);
        Contour star(4 + dice.below(30));
        for (std::size_t k = 0; k < star.size(); ++k) {
            const float angle = 6.2831853f * static_cast<float>(k) / static_cast<float>(star.size());
            const float radius = dice.between(0.2f, 2);
            star[k] = {radius * std::cos(angle), radius * std::sin(angle)};
        }
        const TriangleMesh mesh = surfaceOf(extrusion(star));
        EXPECT_EQ(mesh.triangles.size(), 4 * star.size() - 4);
        for (const MeshTriangle& triangle : mesh.triangles)
            ASSERT_TRUE(triangle.face != star.size() || triangle.normal.z > 0.99f) << seed;
    }
}

TEST(HeightField, IsCentredAndFacesUp) {
    const TriangleMesh mesh = surfaceOf(HeightField{3, 2, {0, 1, 0, 0, 1, 0}, 2});
    EXPECT_EQ(mesh.tree.bounds().low, (Vec3{-2, 0, -1}));
    EXPECT_EQ(mesh.vertices[1], (Vec3{0, 1, -1}));
    EXPECT_EQ(countEdges(mesh, EdgeKind::Convex), 2U);
    EXPECT_EQ(mesh.materialOf(0), nullptr);
    for (const MeshTriangle& triangle : mesh.triangles) EXPECT_GT(triangle.normal.y, 0.8f);
}

std::vector<Aabb> scatteredBoxes(Dice& dice, std::size_t count) {
    std::vector<Aabb> boxes;
    while (boxes.size() < count) {
        const Vec3 center = dice.inCube(10), half = abs(dice.inCube(dice.below(20) == 0 ? 8 : 1));
        boxes.resize(std::min<std::size_t>(count, boxes.size() + (dice.below(50) == 0 ? 40 : 1)),
                     {center - half, center + half});
    }
    return boxes;
}

float entryTime(const Aabb& box, Vec3 origin, Vec3 half, Vec3 direction) {
    float entry = 0, exit = infinity;
    for (int axis = 0; axis < 3; ++axis) {
        const Vec3 low = box.low - half - origin, high = box.high + half - origin;
        const float a = component(low, axis) / component(direction, axis),
                    b = component(high, axis) / component(direction, axis);
        entry = max(entry, min(a, b));
        exit = min(exit, max(a, b));
    }
    return entry <= exit ? entry : infinity;
}

TEST(BoxTree, FindsWhatASearchOfEveryBoxFinds) {
    Dice dice(5);
    for (const std::size_t count : {0, 1, 2, 5, 7, 17, 100, 1500}) {
        const std::vector<Aabb> boxes = scatteredBoxes(dice, count);
        const BoxTree tree(boxes);
        for (int trial = 0; trial < 40; ++trial) {
            const Vec3 point = dice.inCube(14), half = abs(dice.inCube(trial % 2 == 0 ? 0 : 3));
            const Vec3 direction = trial % 5 == 0 ? Vec3{0, -1, 0} : dice.direction();
            const auto time = [&](Index i) { return entryTime(boxes[i], point, half, direction); };
            const auto distance = [&](Index i) { return length(point - clamp(point, boxes[i].low, boxes[i].high)); };
            std::vector<Index> expected, found;
            float soonest = infinity, nearest = infinity, foundTime = infinity, foundDistance = infinity;
            for (Index i = 0; i < count; ++i) {
                if (overlap(boxes[i], {point - half, point + half})) expected.push_back(i);
                soonest = min(soonest, time(i));
                nearest = min(nearest, distance(i));
            }
            tree.forEachOverlap({point - half, point + half}, [&](Index i) { found.push_back(i); });
            tree.forEachAlong(point, half, direction, infinity,
                              [&](Index i, float range) { return foundTime = min(range, time(i)); });
            tree.forEachNear(point, infinity,
                             [&](Index i, float range) { return foundDistance = min(range, distance(i)); });
            std::ranges::sort(found);
            ASSERT_EQ(found, expected);
            ASSERT_EQ(foundTime, soonest);
            ASSERT_EQ(foundDistance, nearest);
        }
    }
}

TEST(BoxTree, ARayAlongTheSideOfABoxMeetsIt) {
    const BoxTree tree(std::vector<Aabb>{{{-1, 0, -1}, {0, 0, 0}}, {{0, 0, 0}, {1, 0, 1}}});
    int met = 0;
    tree.forEachAlong({0, 5, 0}, {}, {0, -1, 0}, 5, [&](Index /*item*/, float range) { return ++met, range; });
    EXPECT_EQ(met, 2);
}

}  // namespace
}  // namespace hazumi
