// A game's own say in contacts.
#include <thread>

#include "lab.hpp"

namespace hazumi::lab {
namespace {

constexpr std::uint64_t hookedLayer = 2;

TEST(ContactHooks, APairThatIsFilteredOutPassesThroughAtAnySpeed) {
    for (const float speed : {1.0f, 300.0f}) {
        World world = emptySpace();
        add(world, {.shape = Box{.size = {0.2f, 9, 9}},
                    .motion = Motion::Fixed,
                    .position = {1, 0, 0},
                    .filter = {hookedLayer}});
        const BodyId ghost = add(world, {.shape = Sphere{0.2f}, .velocity = {speed, 0, 0}});
        const BodyId ball = add(world, {.shape = Sphere{0.2f}, .position = {0, 1, 0}, .velocity = {speed, 0, 0}});
        const CharacterId walker = *world.addCharacter({.position = {0, -3, 0}});
        world.walk(walker, {1, 0, 0});
        world.setContactHooks(
            {.layers = hookedLayer, .filterPair = [&](BodyId a, BodyId b) { return a == ball || b == ball; }});
        runFor(world, 2);
        EXPECT_NEAR(positionOf(world, ghost).x, 2 * speed, 1e-3);
        EXPECT_NEAR(positionOf(world, ball).x, 0.7, 0.01);
        EXPECT_NEAR(world.state(walker)->position.x, 2, 1e-3);
    }
}

TEST(ContactHooks, ATrapdoorOpensUnderWhatRestsOnIt) {
    World world = makeWorld();
    addFloor(world);
    const BodyId crate = add(world, {.shape = Box{}, .position = {0, 0.5, 0}});
    bool shut = true;
    world.setContactHooks({.changeContact = [&](PendingContact& contact) { contact.enabled = shut; }});
    runFor(world, 1);
    shut = false;
    runFor(world, 1);
    EXPECT_NEAR(positionOf(world, crate).y, 0.5 - g / 2, 0.03);
    EXPECT_TRUE(world.contacts(crate)->empty());
}

TEST(ContactHooks, FrictionBounceAndSurfaceSpeedAreTheHooks) {
    World world;
    const BodyId floor = addFloor(world);
    const BodyId sled = add(world, {.shape = Box{}, .position = {0, 0.5, 0}, .velocity = {3, 0, 0}});
    const BodyId ball = add(world, {.shape = Sphere{0.5f}, .position = {0, 2.5, 5}});
    const BodyId parcel = add(world, {.shape = Box{}, .position = {0, 0.5, 10}});
    world.setContactHooks({.changeContact = [&](PendingContact& contact) {
        const BodyId body = contact.a.body == floor ? contact.b.body : contact.a.body;
        if (body == sled) contact.staticFriction = contact.dynamicFriction = 0.2f;
        if (body == ball) contact.restitution = 1;
        if (body == parcel) contact.surfaceVelocity.x = body == contact.b.body ? 0.005f : -0.005f;
        if (body == parcel) contact.dynamicFriction = std::nanf("");  // which is ignored
    }});
    runFor(world, 4 * std::sqrt(2 * 2 / g));
    EXPECT_NEAR(positionOf(world, sled).x, 3 * 3 / (2 * 0.2 * g), 0.03);
    EXPECT_NEAR(positionOf(world, ball).y, 2.5, 0.01);
    EXPECT_NEAR(positionOf(world, parcel).x, 0.005 * world.time(), 5e-4);
}

TEST(ContactHooks, TheyAreAskedOnlyOfTheirLayersOnTheCallersThreadAndInOneOrder) {
    const auto run = [](int threads) {
        World world = makeWorld({}, {.threads = threads});
        addFloor(world);
        Dice dice(3);
        for (std::uint64_t i = 0; i < 300; ++i)
            add(world, {.shape = Sphere{0.3f},
                        .position = toDouble(dice.inCube(3) + Vec3{0, 3.5f, 0}),
                        .filter = {1 + i % 2},
                        .userData = i % 2});
        std::uint64_t calls = 0;
        const auto everyThird = [&, caller = std::this_thread::get_id()](BodyId a, BodyId b) {
            EXPECT_TRUE(std::this_thread::get_id() == caller &&
                        world.state(a)->userData + world.state(b)->userData > 0);
            return ++calls % 3 != 0;
        };
        world.setContactHooks({.layers = hookedLayer, .filterPair = everyThird});
        runFor(world, 1);
        EXPECT_GT(calls, 1000U);
        return world.hash();
    };
    EXPECT_EQ(run(1), run(3));
}

}  // namespace
}  // namespace hazumi::lab
