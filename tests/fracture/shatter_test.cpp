// Bodies that blows, loads and calls break into pieces.
#include <algorithm>

#include "fracture/workshop.hpp"

namespace hazumi::lab {
namespace {

BodyId addPane(World& world, Motion motion, Breakable breakable = {.pieces = 30}) {
    return add(world,
               {.shape = Box{.size = {0.006f, 1, 1}}, .motion = motion, .density = 2500, .breakable = breakable});
}

BodyId shoot(World& world, float speed, Position from = {-1, 0.1, 0.2}) {
    return add(world, {.shape = Sphere{.radius = 0.005f}, .position = from, .velocity = {speed, 0, 0}, .mass = 0.008f});
}

TEST(Shatter, PotteryOfAnyShapeSizeAndMassSurvivesBeingSetDownAndNotAFallOfFiveMetres) {
    Dice dice(1);
    for (const float size : {0.03f, 0.3f, 3.0f}) {
        for (const Shape& shape : crockery(size)) {
            SCOPED_TRACE(testing::Message() << "size " << size << ", kind " << shape.kind().index());
            const int pieces = 4 + static_cast<int>(dice.below(20));
            const float mass = dice.below(2) == 0 ? 0.05f : 500;
            World world = makeWorld({});
            addFloor(world);
            const double under = -(*buildGeometry(shape, {1, 1, 1}, MeshUse::Solid))->bounds.low.y;
            const BodyId pot =
                add(world,
                    {.shape = shape, .position = {0, under + 0.05, 0}, .mass = mass, .breakable = Breakable{pieces}});
            EXPECT_FALSE(runUntilBreak(world, 0.5));

            ASSERT_TRUE(world.setPose(pot, {{0, size + 5.0, 0}, rotationAbout({1, 0, 2}, dice.between(0, 3))}));
            ASSERT_TRUE(runUntilBreak(world, 2));
            EXPECT_FALSE(world.contains(pot));
            EXPECT_NEAR(static_cast<double>(world.debris().size()), pieces, 1 + 0.35 * pieces);
            runFor(world, 0.3);
            for (const Debris& piece : world.debris()) EXPECT_GT(positionOf(world, piece.body).y, 0);
        }
    }
}

TEST(Shatter, ABlowKeepsVolumeMassAndBothMomentaAndMakesNoEnergy) {
    Dice dice(2);
    for (const Shape& shape : crockery(0.4f)) {
        SCOPED_TRACE(shape.kind().index());
        World world = emptySpace();
        const Vec3 scale = dice.below(2) == 0 ? splat(1.5f) : Vec3{1, 1, 1};
        const auto pattern = static_cast<FracturePattern>(dice.below(3));
        add(world, {.shape = shape,
                    .position = {0, 1, 0},
                    .rotation = rotationAbout({1, 2, 3}, dice.between(0, 3)),
                    .scale = scale,
                    .velocity = {1, 2, 0},
                    .angularVelocity = {3, -2, 1},
                    .mass = 2,
                    .breakable = Breakable{.pieces = 25, .pattern = pattern}});
        add(world, {.shape = Sphere{.radius = 0.3f}, .position = {-1, 1.1, 0}, .velocity = {20, 2, 0}, .mass = 5});
        const Totals before = world.totals();
        ASSERT_TRUE(runUntilBreak(world, 0.2));

        const Totals after = world.totals();
        const Amounts amounts = amountsOfDebris(world);
        EXPECT_NEAR(amounts.volume / volumeOf(shape, scale), 1, 1e-3);
        EXPECT_NEAR(amounts.mass, 2, 2e-3);
        EXPECT_LT(length(after.momentum - before.momentum), 1e-3 * length(before.momentum));
        EXPECT_LT(length(after.angularMomentum - before.angularMomentum), 1e-3 * length(before.angularMomentum));
        EXPECT_LT(after.kineticEnergy, before.kineticEnergy);
    }
}

// The pieces together have the volume of the whole, and its centre.
void expectSameSolid(const World& world, const Shape& shape, Vec3 scale) {
    const MassDistribution whole = (*buildGeometry(shape, scale, MeshUse::Solid))->mass;
    Vec3d first;
    for (const Debris& piece : world.debris())
        first += toDouble(piece.offset) * volumeOf(world.describe(piece.body)->shape);
    EXPECT_NEAR(amountsOfDebris(world).volume / whole.volume, 1, 1e-3);
    EXPECT_LT(length(first / double{whole.volume} - toDouble(whole.center)), 1e-3);
}

TEST(Shatter, AMeshKeepsItsTrueVolumeThoughItsHullsDoNot) {
    Mesh pot = vase();
    pot.pieces = *decompose(pot);
    double ofHulls = 0;
    for (const Hull& hull : pot.pieces) ofHulls += volumeOf(hull);
    ASSERT_GT(abs(ofHulls / volumeOf(pot) - 1), 0.01);

    const Compound pair{{{.shape = pot}, brick({1, 0.1f, 1}, {0, -0.05f, 0})}};
    for (const Shape& shape : {Shape(pot), Shape(pair)}) {
        for (int way = 0; way < 4; ++way) {
            SCOPED_TRACE(testing::Message() << "kind " << shape.kind().index() << ", way " << way);
            World world = emptySpace();
            const Vec3 scale = way == 1 ? Vec3{-1, 1.5f, 1} : Vec3{1, 1, 1};
            const bool byParts = way == 1 && shape != pot;
            const Breakable spec{.pattern = byParts ? FracturePattern::Parts : FracturePattern::Chunks, .depth = 2};
            const BodyId body = add(world, {.shape = shape, .scale = scale, .breakable = spec});
            // One plane goes through a ring of vertices, and the other through the axis.
            const std::vector<BodyId> pieces =
                way < 2 ? *world.breakBody(body, {0.4, 0.4, 0})
                        : *world.cutBody(body, {0, 0.4f, 0}, way == 2 ? Vec3{0, 1, 0} : Vec3{0, 0, 1});
            ASSERT_GT(pieces.size(), 1U);
            expectSameSolid(world, shape, scale);
            EXPECT_GT(world.breakBody(pieces[0], {})->size(), 1U);
            expectSameSolid(world, shape, scale);
        }
    }
}

TEST(Shatter, AnEggAndAFinelyFacetedStoneKeepTheirVolume) {
    Dice dice(3);
    Hull stone;
    for (int i = 0; i < 1000; ++i)
        stone.vertices.push_back(normalized(Vec3{dice.between(-1, 1), dice.between(-1, 1), dice.between(-1, 1)}));
    for (const Shape& shape : {Shape(Sphere{}), Shape(Cylinder{}), Shape(stone)}) {
        World world = emptySpace();
        ASSERT_TRUE(world.breakBody(add(world, {.shape = shape, .scale = {1, 1.4f, 0.8f}}), {1, 0, 0}));
        expectSameSolid(world, shape, {1, 1.4f, 0.8f});
    }
}

TEST(Shatter, PiecesStartWithoutOverlapAndGoOnAsTheWholeDid) {
    for (const Shape& shape : crockery(1)) {
        SCOPED_TRACE(shape.kind().index());
        World world = emptySpace();
        const BodyId body = add(world, {.shape = shape, .angularVelocity = {1, 2, 3}, .breakable = Breakable{40}});
        const Totals before = world.totals();
        const std::vector<BodyId> pieces = *world.breakBody(body, {0.2, 0, 0});
        EXPECT_LE(world.totals().kineticEnergy, before.kineticEnergy * (1 + 1e-5));
        EXPECT_LT(length(world.totals().angularMomentum - before.angularMomentum),
                  1e-3 * length(before.angularMomentum));

        for (const BodyId piece : pieces)
            change(world, piece, [](BodyDef& def) { def.velocity = def.angularVelocity = {}; });
        world.step();
        EXPECT_LT(deepestOverlap(world), 1e-4);
        ASSERT_EQ(world.fractures().size(), 1U);
        EXPECT_EQ(world.fractures()[0].pieces, pieces);
    }
}

TEST(Shatter, ABulletGoesOnThroughAWindowWithinTheStep) {
    for (const Motion motion : {Motion::Fixed, Motion::Dynamic, Motion::Kinematic}) {
        World world = emptySpace();
        const BodyId pane = addPane(world, motion), bullet = shoot(world, 400);
        world.step();
        ASSERT_EQ(world.fractures().size(), 1U);
        const Fracture& event = world.fractures()[0];
        EXPECT_EQ(event.body, pane);
        EXPECT_EQ(event.other, bullet);
        EXPECT_LT(length(event.point - Position{-0.003, 0.1, 0.2}), 1e-3);
        EXPECT_GT(velocityOf(world, bullet).x, 360);
        EXPECT_NEAR(velocityOf(world, bullet).x, 400 - event.impulse.x / 0.008, 0.01);
        EXPECT_GT(positionOf(world, bullet).x, 5);
        EXPECT_NEAR(world.totals().momentum.x, 400 * 0.008, 3e-3);
        world.step();
        EXPECT_TRUE(world.ignoredPairs().empty());
    }
}

TEST(Shatter, ABulletBreaksEachOfThreePanesInOneStepAndASlowOneBreaksNone) {
    for (const float speed : {400.0f, 3.0f}) {
        World world = emptySpace();
        for (const double x : {0.0, 1.0, 2.0}) ASSERT_TRUE(world.setPose(addPane(world, Motion::Fixed), {{x, 0, 0}}));
        shoot(world, speed);
        runUntilBreak(world, 0.5);
        EXPECT_EQ(world.fractures().size(), speed > 100 ? 3U : 0U);
    }
}

TEST(Shatter, PiecesAreSmallerNearTheBlow) {
    for (const FracturePattern pattern : {FracturePattern::Chunks, FracturePattern::Shards}) {
        World world = emptySpace();
        ASSERT_TRUE(world.breakBody(addPane(world, Motion::Fixed, {.pieces = 60, .pattern = pattern}), {0, 0.3, 0.3}));
        double mass[2] = {}, count[2] = {};
        for (const Debris& piece : world.debris()) {
            const int far = length(piece.offset - Vec3{0, 0.3f, 0.3f}) > 0.3f ? 1 : 0;
            mass[far] += world.massProperties(piece.body)->mass;
            ++count[far];
        }
        EXPECT_LT(mass[0] / count[0], mass[1] / count[1] / 2);
    }
}

TEST(Shatter, SplintersRunAlongTheGrain) {
    World world = emptySpace();
    const Breakable wood{.pieces = 30, .pattern = FracturePattern::Splinters, .grain = Vec3{0, 0, 1}};
    ASSERT_TRUE(world.breakBody(add(world, {.shape = Box{}, .breakable = wood}), {0.5, 0, 0}));
    Vec3 sum;
    for (const Debris& piece : world.debris())
        sum += (*buildGeometry(world.describe(piece.body)->shape, {1, 1, 1}, MeshUse::Solid))->bounds.halfSize();
    EXPECT_GT(sum.z, 2 * max(sum.x, sum.y));
}

TEST(Shatter, PiecesBreakAgainToTheirDepthAndAreNumberedOn) {
    World world = emptySpace();
    const BodyId pot = add(world, {.shape = Box{}, .userData = 7, .breakable = Breakable{.pieces = 4, .depth = 2}});
    const BodyId child = world.breakBody(pot, {})->front();
    ASSERT_TRUE(world.describe(child)->breakable);
    const BodyId grandchild = world.breakBody(child, {})->front();
    EXPECT_FALSE(world.describe(grandchild)->breakable);
    std::uint32_t number = 1;
    for (const Debris& piece : world.debris()) {
        EXPECT_EQ(piece.origin, pot);
        EXPECT_EQ(piece.number, number++);
        EXPECT_EQ(world.state(piece.body)->userData, 7U);
        EXPECT_LT(length(positionOf(world, piece.body) - toDouble(piece.offset)), 1e-6);
    }
    EXPECT_EQ(number, 8U);
}

TEST(Shatter, ALoadCrushesItOncePastItsStrength) {
    for (const float share : {0.8f, 1.25f}) {
        World world = makeWorld({});
        addFloor(world);
        const Breakable chalk{.strength = 1e5f};
        add(world, {.shape = Box{.size = splat(0.2f)}, .position = {0, 0.1, 0}, .mass = 10, .breakable = chalk});
        const BodyId press = add(world, {.shape = Box{.size = splat(0.2f)}, .position = {0, 0.3, 0}, .mass = 10});
        for (int step = 0; step < 120 && world.debris().empty(); ++step) {
            const float force = share * 1e5f * 0.04f * min(static_cast<float>(step) / 60, 1.0f);
            ASSERT_TRUE(world.applyForce(press, {0, -force, 0}));
            world.step();
        }
        EXPECT_EQ(world.debris().empty(), share < 1);
    }
}

TEST(Shatter, APlaneCutsAnyBodyAndMarksTheFreshFaces) {
    World world = emptySpace();
    const BodyId body = add(world, {.shape = Box{.size = {2, 1, 1}}, .position = {5, 0, 0}, .mass = 8});
    EXPECT_TRUE(world.cutBody(body, {7, 0, 0}, {1, 0, 0})->empty());
    const std::vector<BodyId> halves = *world.cutBody(body, {5.5, 0, 0}, {3, 0, 0});
    ASSERT_EQ(halves.size(), 2U);
    EXPECT_NEAR(world.massProperties(halves[0])->mass, 6, 1e-5);
    EXPECT_NEAR(positionOf(world, halves[1]).x, 5.75, 1e-6);
    const std::vector<DebrisFace> faces = *world.debrisFaces(halves[0]);
    EXPECT_EQ(faces.size(), 6U);
    for (const DebrisFace& face : faces) EXPECT_EQ(face.fresh, face.normal.x > 0.5f);

    // A cut across both arms of an L leaves three pieces.
    EXPECT_EQ(world.cutBody(add(world, {.shape = bracket(1)}), {-0.1, -0.1, 0}, {1, 1, 0})->size(), 3U);
}

TEST(Shatter, AnArtistsPiecesComeApartAsTheyWereMade) {
    World world = makeWorld({});
    addFloor(world);
    const Compound snowman{{{.shape = Sphere{0.3f}}, {.shape = bracket(0.4f), .position = {0, 0.5f, 0}}}};
    add(world, {.shape = snowman, .position = {0, 3, 0}, .breakable = Breakable{.pattern = FracturePattern::Parts}});
    ASSERT_TRUE(runUntilBreak(world, 2));
    ASSERT_EQ(world.debris().size(), 2U);
    EXPECT_NEAR(amountsOfDebris(world).volume, 4.0 / 3 * pi * 0.027 + 0.51 * 0.4 * 0.064, 1e-4);
}

TEST(Shatter, AJointPassesToThePieceAtItsAnchor) {
    World world = makeWorld({});
    const BodyId sign = addPane(world, Motion::Dynamic, {.pieces = 6});
    const JointId hook = *world.addJoint({.a = sign, .anchor = {0, 0.5, 0}});
    shoot(world, 400);
    runFor(world, 1);
    ASSERT_TRUE(world.contains(hook));
    EXPECT_LT(length(world.state(hook)->anchorA - Position{0, 0.5, 0}), 5e-3);
    for (const Debris& piece : world.debris())
        EXPECT_EQ(positionOf(world, piece.body).y > -1, piece.body == world.describe(hook)->a);
}

TEST(Debris, PastItsBudgetThingsBreakMoreCoarselyOrNotAtAll) {
    World world = makeWorld({.maxDebris = 25});
    addFloor(world);
    for (const double x : {0.0, 5.0, 10.0})
        add(world, {.shape = Box{}, .position = {x, 3 + x / 5, 0}, .breakable = Breakable{20}});
    runFor(world, 1.5);
    EXPECT_EQ(world.debris().size(), 25U);
    EXPECT_EQ(world.bodies().size(), 1 + 25 + 1U);
    for (const BodyId body : world.bodies()) EXPECT_GE(positionOf(world, body).y, 0);
}

TEST(Debris, HasALeastSizeAndALifetime) {
    World world = emptySpace();
    const Breakable coarse{.pieces = 500, .minSize = 0.4f, .lifetime = 0.5f};
    const std::size_t count = world.breakBody(add(world, {.shape = Box{}, .breakable = coarse}), {})->size();
    EXPECT_GT(count, 4U);
    EXPECT_LT(count,
              1.4 * 1.4 * 1.4 / (pi / 6 * 0.064));  // as many balls of that width as could fit around their seeds
    runFor(world, 0.45);
    EXPECT_EQ(world.debris().size(), count);
    runFor(world, 0.1);
    EXPECT_TRUE(world.bodies().empty());
}

TEST(Shatter, BadSettingsAreRefusedByName) {
    World world;
    const auto complaint = [&](const Breakable& spec, const Shape& shape = Box{}) {
        const Result<BodyId> body = world.addBody({.shape = shape, .motion = Motion::Fixed, .breakable = spec});
        return body ? std::string() : std::string(body.error().message());
    };
    EXPECT_TRUE(complaint({.pieces = 0}).starts_with("breakable.pieces"));
    EXPECT_TRUE(complaint({.speed = NAN}).starts_with("breakable.speed"));
    EXPECT_TRUE(complaint({.strength = -1}).starts_with("breakable.strength"));
    EXPECT_TRUE(complaint({.grain = Vec3{}}).starts_with("breakable.grain"));
    EXPECT_TRUE(complaint({.depth = 0}).starts_with("breakable.depth"));
    EXPECT_TRUE(complaint({.lifetime = -1}).starts_with("breakable.lifetime"));
    EXPECT_TRUE(complaint({.bonds = Bonds{}}).starts_with("breakable.bonds"));
    EXPECT_TRUE(complaint({.bonds = Bonds{.shear = 0}}, openBox(1)).starts_with("breakable.bonds.shear"));
    EXPECT_TRUE(complaint({.bonds = Bonds{.cracks = {1}}}, openBox(1)).starts_with("breakable.bonds.cracks"));
    EXPECT_TRUE(complaint({}, Plane{}).starts_with("breakable"));
    EXPECT_TRUE(complaint({}, {}).starts_with("breakable"));
    EXPECT_TRUE(world.bodies().empty());
}

}  // namespace
}  // namespace hazumi::lab
