#include <functional>

#include "hazumi/limits.hpp"
#include "hazumi/shape_tools.hpp"
#include "samples.hpp"

namespace hazumi {
namespace {

/// Sums over points spread evenly through the bounds (Roberts's sequence), and compares volume, centre and inertia.
void expectMassOf(const Geometry& geometry, const std::function<bool(Vec3)>& inside) {
    constexpr int samples = 150'000;
    const Aabb box = padded(geometry.bounds, 0.05f);
    const Vec3 size = box.high - box.low;
    const std::array<Vec3, 4> axes{{{1, 0, 0}, {0, 0.6f, 0.8f}, {0.8f, 0, -0.6f}, {-0.6f, 0.8f, 0}}};
    std::array<double, 4> moments{};
    Vec3d sum;
    double count = 0;
    for (int i = 0; i < samples; ++i) {
        const auto share = [&](double step) { return static_cast<float>(i * step - std::floor(i * step)); };
        const Vec3 point = box.low + scaled(size, {share(0.8191725134), share(0.6710436067), share(0.5497004779)});
        if (!inside(point)) continue;
        const Vec3 arm = point - geometry.mass.center;
        ASSERT_TRUE(encloses(padded(geometry.bounds, 0.04f), {point, point}));
        ASSERT_LE(length(arm), geometry.outerRadius * 1.02f);
        ++count;
        sum += toDouble(arm);
        for (std::size_t k = 0; k < 4; ++k) moments[k] += lengthSquared(cross(axes[k], arm));
    }
    EXPECT_NEAR(count / samples * size.x * size.y * size.z / geometry.mass.volume, 1, 0.005);
    EXPECT_LT(length(sum / count), 0.003 * geometry.outerRadius);
    const Sym3 inertia = fromPrincipal(toMatrix(geometry.mass.axes), geometry.mass.gyration);
    for (std::size_t k = 0; k < 4; ++k) EXPECT_NEAR(moments[k] / count / dot(axes[k], inertia * axes[k]), 1, 0.008);
    Dice dice(1);
    for (int i = 0; i < 200; ++i)
        ASSERT_TRUE(inside(geometry.innerCenter + dice.direction() * (0.999f * geometry.innerRadius)));
}

float offAxis(Vec3 p) { return sqrt(square(p.x) + square(p.z)); }

bool inTaperedCapsule(Vec3 p) {
    for (int i = 0; i <= 40; ++i) {
        const float share = static_cast<float>(i) / 40;
        if (square(p.x) + square(p.z) + square(p.y + 1 - 2 * share) < square(1 - 0.6f * share)) return true;
    }
    return false;
}

TEST(Mass, AgreesWithNumericIntegrationInAnyPoseAndStretch) {
    const std::vector<std::pair<Shape, std::function<bool(Vec3)>>> solids{
        {Sphere{.offset = {1, 0, 0}}, [](Vec3 p) { return length(p - Vec3{1, 0, 0}) < 1; }},
        {Box{{1, 2, 3}}, [](Vec3 p) { return abs(p.x) < 0.5f && abs(p.y) < 1 && abs(p.z) < 1.5f; }},
        {Capsule{1, 2, 0.4f}, inTaperedCapsule},
        {Capsule{0.2f, 0.5f, 1.0f}, [](Vec3 p) { return length(p - Vec3{0, 0.25f, 0}) < 1; }},
        {Cylinder{0.5f, 2, 1.0f}, [](Vec3 p) { return abs(p.y) < 1 && offAxis(p) < 0.75f + p.y / 4; }},
        {Cone{1, 2}, [](Vec3 p) { return p.y > -1 && offAxis(p) < (1 - p.y) / 2; }},
        {Prism{3, 1, 1}, [](Vec3 p) { return abs(p.y) < 0.5f && p.z > -0.5f && p.z < 1 - sqrt(3.0f) * abs(p.x); }},
        {Hull{{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}}},
         [](Vec3 p) { return minComponent(p) > 0 && p.x + p.y + p.z < 1; }},
        {ell(), [](Vec3 p) { return abs(p.z) < 1 && min(p.x, p.y) > 0 && p.x < 2 && p.y < 3 && min(p.x, p.y) < 1; }}};
    Dice dice(7);
    for (const auto& solid : solids) {
        for (const Vec3 stretch : {Vec3{2, 2, 2}, Vec3{-1, 0.5f, 1.5f}}) {
            SCOPED_TRACE(testing::Message() << "kind " << solid.first.kind().index() << ", stretch " << stretch.x);
            const Transform pose{dice.inCube(2), dice.rotation()};
            const Geometry geometry =
                built(Compound{{{solid.first, pose.position, pose.rotation}}}, MeshUse::Solid, stretch);
            const Vec3 shrink{1 / stretch.x, 1 / stretch.y, 1 / stretch.z};
            expectMassOf(geometry, [&](Vec3 p) { return solid.second(untransform(pose, scaled(p, shrink))); });
        }
    }
}

TEST(Mass, SymmetricShapesAreExactlySymmetric) {
    for (const Shape& shape : std::vector<Shape>{Sphere{0.3f}, Box{{0.7f, 0.7f, 0.7f}}, Capsule{0.3f, 1.1f},
                                                 Cylinder{0.3f, 1.1f}, Prism{7}, Hull{cube().vertices}, cube()}) {
        const MassDistribution mass = built(shape).mass;
        EXPECT_EQ(mass.center, Vec3{});
        EXPECT_EQ(mass.axes, Quat{});
        EXPECT_EQ(mass.gyration.x, mass.gyration.z);
    }
    EXPECT_EQ(built(Sphere{0.5f}).mass.gyration, splat(0.1f));
    EXPECT_EQ(built(Box{{3, 3, 3}}).mass.gyration, splat(1.5f));
    EXPECT_FLOAT_EQ(built(Cone{1, 2}).mass.center.y, -0.5f);
}

TEST(Stretch, RoundShapesStayTrueWhereTheyCan) {
    const auto kindOf = [](const Shape& shape, Vec3 stretch) {
        return built(shape, MeshUse::Solid, stretch).pieces[0].kind;
    };
    EXPECT_EQ(kindOf(Cylinder{}, {2, 5, -2}), PieceKind::Cylinder);
    EXPECT_EQ(kindOf(Cylinder{}, {2, 1, 1}), PieceKind::Hull);
    EXPECT_EQ(kindOf(Capsule{}, {1, 2, 1}), PieceKind::Hull);
    EXPECT_EQ(kindOf(Capsule{.height = 0}, {1, 1, 1}), PieceKind::Sphere);
    const Geometry egg = built(Sphere{}, MeshUse::Solid, {1, 2, 3});
    expectSound(*egg.pieces[0].hull);
    EXPECT_EQ(egg.bounds.high, (Vec3{1, 2, 3}));
    EXPECT_FLOAT_EQ(egg.mass.volume, static_cast<float>(8 * pi));
    const Piece mirrored = built(Cone{}, MeshUse::Solid, {1, -1, 1}).pieces[0];
    EXPECT_EQ(rotate(mirrored.pose.rotation, Vec3{0, 1, 0}).y, -1);
}

TEST(Compound, PartsInheritTraitsAndSensorsWeighNothing) {
    const Material rubber{.restitution = 0.9f}, ice{.staticFriction = 0};
    const Compound inner{{{.shape = Box{}}, {.shape = Box{}, .position = {2, 0, 0}, .material = ice}}};
    const Geometry geometry =
        built(Compound{{{.shape = inner, .scale = {2, 1, 1}, .material = rubber, .filter = Filter{4}},
                        {},
                        {.shape = inner, .position = {0, 9, 0}, .sensor = true}}});
    ASSERT_EQ(geometry.parts.size(), 5U);
    EXPECT_EQ(geometry.parts[0].material, rubber);
    EXPECT_EQ(geometry.parts[1].material, ice);
    EXPECT_EQ(geometry.parts[1].filter, Filter{4});
    EXPECT_FALSE(geometry.parts[3].material);
    EXPECT_TRUE(geometry.parts[4].sensor && geometry.hasSensorParts && geometry.hasOwnFilters);
    EXPECT_EQ(geometry.pieces.back().part, 4U);
    EXPECT_EQ(geometry.mass.volume, 4);
    EXPECT_EQ(geometry.mass.center, (Vec3{2, 0, 0}));
    EXPECT_FLOAT_EQ(geometry.mass.gyration.y, (4.0f + 1) / 12 + 4);
}

TEST(Plane, TiltsWithAStretchAndBoundsOnlyWhatItCan) {
    EXPECT_EQ(built(Plane{{0, 2, 0}}, MeshUse::Surface).bounds.high.y, 2);
    const Compound slope{{{.shape = Plane{}, .rotation = rotationAbout({0, 0, 1}, pi / 4)}}};
    const Geometry geometry = built(slope, MeshUse::Surface, {2, 1, 1});
    EXPECT_LT(length(rotate(geometry.pieces[0].pose.rotation, Vec3{0, 1, 0}) - normalized(Vec3{-1, 2, 0})), 1e-6);
    EXPECT_GT(geometry.bounds.high.y, 1e9);
}

Shape nested(int depth, std::size_t width, float radius) {
    Shape shape = Sphere{radius};
    for (int i = 0; i < depth; ++i) shape = Compound{std::vector<Part>(width, {shape})};
    return shape;
}

TEST(Shape, EqualShapesHaveEqualHashes) {
    EXPECT_EQ(Shape(trough()), Shape(trough()));
    EXPECT_EQ(Shape(Sphere{1, {-0.0f, 0, 0}}).hash(), Shape(Sphere{}).hash());
    EXPECT_NE(Shape(Capsule{}).hash(), Shape(Cylinder{}).hash());
    EXPECT_NE(Shape(trough()), Shape(ell()));
    EXPECT_EQ(Shape(), Shape(Shape::Kind{}));
}

TEST(Shape, AbsurdNestingIsComparedRefusedAndFreed) {
    for (const auto& [depth, width] : {std::pair{50'000, 1U}, {30, 4U}, {20'000, 2U}}) {
        const Shape shape = nested(depth, width, 1);
        EXPECT_TRUE(shape == nested(depth, width, 1));
        EXPECT_FALSE(shape == nested(depth, width, 2));
        EXPECT_EQ(buildGeometry(shape, {1, 1, 1}, MeshUse::Solid).error().code(), ErrorCode::LimitExceeded);
        EXPECT_FALSE(triangulate(shape));
    }
    EXPECT_EQ(built(nested(limits::compoundDepth, 1, 1)).pieces.size(), 1U);
    EXPECT_EQ(built(nested(1, limits::parts, 1)).pieces.size(), limits::parts);
}

TEST(Shape, ErrorsNameTheField) {
    const std::vector<Vec3> three{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}};
    const std::vector<std::pair<Shape, std::string>> cases{
        {Sphere{-1}, "shape.radius: "},
        {Sphere{1, {infinity, 0, 0}}, "shape.offset: "},
        {Box{{1, NAN, 1}}, "shape.size: "},
        {Cylinder{0, 1, 0.0f}, "shape.radius: "},
        {Capsule{1, 1, -1.0f}, "shape.topRadius: "},
        {Prism{2}, "shape.sides: "},
        {Prism{1025}, "shape.sides: "},
        {Hull{{{0, 0, 0}, {1, 0, 0}, {0, NAN, 0}}}, "shape.vertices[2]: "},
        {Mesh{three, {0, 1, 3}}, "shape.indices[2]: found 3, but there are 3 vertices"},
        {Mesh{three, {0, 1, 1}}, "shape.indices: expected at least one face that has an area"},
        {Mesh{three, {0, 1, 2}, {4}}, "shape.indices: expected 4"},
        {Mesh{three, {0, 1, 2}, {}, {{}}, {1}}, "shape.faceMaterials[0]: "},
        {HeightField{2, 2, {0, 0, 0}}, "shape.heights: expected 4"},
        {HeightField{4'000'000, 4'000'000}, "shape.heights: expected at most"},
        {Plane{}, "shape: a plane"},
        {Compound{{{Box{}}, {Cone{1, 0}}}}, "shape.parts[1].shape.height: "},
        {Compound{{{.shape = Box{}, .scale = {1, 0, 1}}}}, "shape.parts[0].scale: "}};
    for (const auto& [shape, start] : cases) {
        const auto geometry = buildGeometry(shape, {1, 1, 1}, MeshUse::Solid);
        ASSERT_FALSE(geometry) << start;
        EXPECT_EQ(std::string(geometry.error().message()).substr(0, start.size()), start);
    }
}

TEST(Triangulate, EnclosesTheVolumeWithNormalsThatFaceOut) {
    for (const Shape& part :
         std::vector<Shape>{Sphere{}, Box{}, Capsule{1, 2, 0.3f}, Capsule{0, 2, 1.0f}, Cylinder{1, 2, 0.5f}, Cone{},
                            Prism{}, Hull{ell().vertices}, trough()}) {
        const Shape shape = Compound{{{.shape = part, .position = {1, 2, 3}, .scale = {1, -2, 1.5f}}}};
        const Surface surface = *triangulate(shape);
        double volume = 0;
        for (std::size_t i = 0; i < surface.indices.size(); i += 3) {
            const auto corner = [&](std::size_t k) { return surface.vertices[surface.indices[i + k]]; };
            const Vec3 area = cross(corner(1) - corner(0), corner(2) - corner(0));
            volume += dot(corner(0), area) / 6;
            ASSERT_GT(dot(normalized(area), surface.normals[surface.indices[i]]), 0.9f) << part.kind().index();
        }
        EXPECT_NEAR(volume / built(shape).mass.volume, 1, 0.02);
    }
    EXPECT_EQ(triangulate(Plane{})->vertices[0], (Vec3{500, 0, 500}));
    EXPECT_TRUE(triangulate({})->indices.empty());
}

}  // namespace
}  // namespace hazumi
