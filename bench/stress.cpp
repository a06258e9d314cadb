// How the cost of a step grows: with the bodies, with what lies idle, with churn, and with snapshots. Each figure is a
// ratio of two timings that take turns, so that the machine's mood cancels.

#include <sys/resource.h>

#include <cstdio>

#include "yard.hpp"

namespace {

using namespace yard;

const Shape ball = Sphere{.radius = ballRadius};

World wakefulWorld() {
    World world;
    world.setSettings({.sleep = false});
    return world;
}

/// Prints the mean time of `measured` over that of `base`. They take turns, each for some steps on end.
template <class Measured, class Base>
void compare(const char* what, int turns, int steps, const Measured& measured, const Base& base) {
    double ms = 0, baseMs = 0;
    for (int turn = 0; turn < turns; ++turn) {
        for (int step = 0; step < steps; ++step) ms += millisecondsOf(measured);
        for (int step = 0; step < steps; ++step) baseMs += millisecondsOf(base);
    }
    std::printf("| %s | %.3g | %.3g | %.2f |\n", what, ms / (turns * steps), baseMs / (turns * steps), ms / baseMs);
    std::fflush(stdout);
}

long peakResidentBytes() {
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    return usage.ru_maxrss * 1024;
}

// It reads the peak of the whole process, so it must come first.
void footprint() {
    const long before = peakResidentBytes();
    World world = wakefulWorld();
    addPile(world, 100'000, {ball});
    run(world, 200);
    std::printf("| 100,000 balls: peak resident bytes for each | | | %ld |\n",
                (peakResidentBytes() - before) / 100'000);
}

void growth() {
    World large = wakefulWorld(), small = wakefulWorld();
    addPile(large, 100'000, {ball});
    addPile(small, 10'000, {ball});
    compare("100,000 balls falling into a pile, against 10,000", 6, 50, [&] { large.step(); }, [&] { small.step(); });
}

// Balls that bounce for ever in the aisles between rows of crates, half of them asleep and half fixed.
World warehouse(int crates) {
    constexpr int side = 448;
    const Material lively{.restitution = 1, .restitutionCombine = Combine::Maximum};
    World world;
    world.addBody({.shape = Box{.size = {2000, 2, 2000}}, .motion = Motion::Fixed, .position = {0, -1, 0}});
    for (int i = 0; i < crates; ++i) {
        const int column = i % side - side / 2, row = i / side - side / 2;
        world.addBody({.shape = Box{},
                       .motion = i % 2 == 0 ? Motion::Fixed : Motion::Dynamic,
                       .position = {3.0 * column, 0.5, 3.0 * row}});
    }
    Dice dice;
    for (int i = 0; i < 100; ++i) {
        const Position place{12.0 * (i - 50) + 1.5, dice.between(1, 5), dice.between(-500, 500)};
        world.addBody({.shape = ball, .position = place, .velocity = {0, 0, 3}, .material = lively});
    }
    run(world, 60);
    return world;
}

void idleBodies() {
    World full = warehouse(200'000), empty = warehouse(0);
    compare(
        "100 moving among 100,000 sleeping and 100,000 fixed, against alone", 10, 120, [&] { full.step(); },
        [&] { empty.step(); });
}

void churn() {
    World busy = wakefulWorld(), quiet = wakefulWorld();
    std::vector<BodyId> balls = addPile(busy, 10'000, {ball}), sparks;
    addPile(quiet, 10'000, {ball});
    run(busy, 300);
    run(quiet, 300);
    Dice dice;
    const auto stepQuietly = [&] { quiet.step(); };

    const auto replaceSparks = [&] {
        for (const BodyId spark : sparks) busy.removeBody(spark);
        sparks.clear();
        for (int i = 0; i < 1000; ++i) {
            const Position place{dice.between(-16, 16), dice.between(12, 70), dice.between(-16, 16)};
            sparks.push_back(*busy.addBody({.shape = ball, .position = place}));
        }
        busy.step();
    };
    compare("1,000 removed and added above a pile of 10,000, against a quiet step", 4, 30, replaceSparks, stepQuietly);
    for (const BodyId spark : sparks) busy.removeBody(spark);

    // Each new ball takes the place of an old one, so the pile keeps its shape but loses a fifth of its contacts.
    const auto replaceBalls = [&] {
        for (int i = 0; i < 1000; ++i) {
            BodyId& old = balls[dice.below(balls.size())];
            const BodyState state = *busy.state(old);
            busy.removeBody(old);
            old = *busy.addBody({.shape = ball, .position = state.position, .velocity = state.velocity});
        }
        busy.step();
    };
    compare("the same, deep within the pile", 4, 30, replaceBalls, stepQuietly);
}

void snapshots() {
    World world = wakefulWorld();
    addPile(world, 1000, {ball, Box{.size = {0.55f, 0.55f, 0.55f}}});
    run(world, 300);
    Snapshot snapshot;
    const auto saveAndRestore = [&] {
        world.save(snapshot);
        world.restore(snapshot);
    };
    compare("saving and restoring 1,000 touching bodies, against a step", 500, 1, saveAndRestore,
            [&] { world.step(); });
}

}  // namespace

int main() {
    std::puts("| what | ms | against, ms | ratio |\n| --- | --- | --- | --- |");
    footprint();
    snapshots();
    idleBodies();
    churn();
    growth();
}
