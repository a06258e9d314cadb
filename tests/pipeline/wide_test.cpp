// The wide kernels around the solver, against the slow descriptions of the shapes.
#include "collision/specimens.hpp"
#include "lab.hpp"
#include "pipeline/wide/step_kernels.hpp"

namespace hazumi::specimens {
namespace {

// Things of every kind, two by two near each other, as a world would hold them.
struct Couples {
    explicit Couples(int count) {
        Dice dice(8);
        Vec3 place;
        for (int i = 0; i < 2 * count; ++i) {
            place = i % 2 == 0 ? dice.inCube(20) : place + dice.direction() * dice.between(0.4f, 1.6f);
            const Specimen& kind = everyKind()[dice.below(static_cast<std::uint32_t>(everyKind().size()))];
            Thing& thing = things.emplace_back(kind, place, dice.rotation(), dice.between(0.5f, 1.2f));
            thing.velocity = dice.inCube(8);
            thing.angularVelocity = dice.inCube(i % 8 < 2 ? 60 : 8);

            const Index body = bodies.add();
            Form& form = bodies.forms[body];
            form.scale = thing.scale;
            form.outerRadius = form.turnRadius =
                (kind.geometry->outerRadius + length(kind.geometry->mass.center)) * thing.scale;
            bodies.place(body, toDouble(place), thing.pose.rotation);
            bodies.velocity(body) = {.linear = thing.velocity, .angular = thing.angularVelocity};
        }
    }

    [[nodiscard]] Outlined outlined(Index body) const { return {body, &things[body].geometry->outline}; }

    [[nodiscard]] std::vector<Passing> passings(InstructionSet instructionSet) const {
        std::vector<Passing> all;
        for (Index i = 0; i < things.size(); i += 2) all.push_back({outlined(i), outlined(i + 1), margin, step, 0});
        const auto count = static_cast<Index>(all.size());
        stepKernelsFor(instructionSet, count).findClearances(BodyArrays(bodies), all.data(), count);
        return all;
    }

    std::vector<Thing> things;
    Bodies bodies;
};

InstructionSet widest() { return World().host().instructionSet; }

TEST(WideKernels, OnlyPairsThatKeepTheMarginAreRuledOutAndMostOfThoseAre) {
    const Couples couples(1001);
    const std::vector<Passing> passings = couples.passings(widest()),
                               narrow = couples.passings(InstructionSet::Simd128);
    int apart = 0, ruledOut = 0;
    for (std::size_t i = 0; i < passings.size(); ++i) {
        const auto distanceAt = [&](float time) {
            const Outcome outcome = run(couples.things[2 * i].at(time), couples.things[2 * i + 1].at(time), {0, 0, 10});
            return outcome.deepest();
        };
        float least = infinity;
        for (int k = 0; k <= 8; ++k) least = min(least, distanceAt(step * static_cast<float>(k) / 8));
        apart += least > margin ? 1 : 0;
        ASSERT_EQ(passings[i].clearance, narrow[i].clearance);
        if (passings[i].clearance == 0) continue;
        ++ruledOut;
        EXPECT_GT(least, margin - 1e-3f) << i;
        EXPECT_LT(passings[i].clearance, distanceAt(0) + 1e-3f) << i;
    }
    EXPECT_GT(apart, 300);
    EXPECT_GT(2 * ruledOut, apart);
}

TEST(WideKernels, ABoxHoldsItsBodyAllAlongItsPath) {
    const Couples couples(100);
    std::vector<Boxing> boxings;
    for (Index body = 0; body < couples.things.size(); ++body) boxings.push_back({couples.outlined(body), margin, {}});
    const auto count = static_cast<Index>(boxings.size());
    stepKernelsFor(widest(), count).findBoxes(BodyArrays(couples.bodies), step, boxings.data(), count);
    for (const Boxing& boxing : boxings)
        for (int k = 0; k <= 8; ++k) {
            const Thing thing = couples.things[boxing.it.body].at(step * static_cast<float>(k) / 8);
            for (const Vec3d& axis : {Vec3d{1, 0, 0}, Vec3d{0, 1, 0}, Vec3d{0, 0, 1}}) {
                EXPECT_GT(dot(axis, toDouble(boxing.box.high)) - thing.reach(axis), margin - 1e-5);
                EXPECT_GT(-thing.reach(-axis) - dot(axis, toDouble(boxing.box.low)), margin - 1e-5);
            }
        }
}

TEST(WideKernels, APlaneThatIsRaisedWithinItsBodyHasABoxThatHoldsIt) {
    World world = lab::makeWorld();
    lab::add(world, {.shape = Compound{.parts = {{.shape = Plane{}, .position = {0, 5, 0}}}}, .motion = Motion::Fixed});
    const BodyId ball = lab::add(world, {.shape = Sphere{.radius = 0.5f}, .position = {0, 6, 0}});
    for (int i = 0; i < 90; ++i) {
        world.step();
        ASSERT_GT(lab::positionOf(world, ball).y, 5.49);
    }
}

}  // namespace
}  // namespace hazumi::specimens
