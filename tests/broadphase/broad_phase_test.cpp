#include "broadphase/broad_phase.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <atomic>
#include <iterator>
#include <set>
#include <utility>

#include "dice.hpp"

namespace hazumi {
namespace {

using Pairs = std::vector<std::pair<Index, Index>>;

/// A broad phase beside a plain list of its boxes.
struct Model {
    struct Proxy {
        Aabb box;
        bool present = false, fixed = false;
    };

    Model(Index count, float halfWidth, int threads = 1, Memory memory = {})
        : proxies(count), room(halfWidth), workers({.threads = threads}), broadPhase(memory) {}

    Aabb anyBox() {
        const Vec3 center = dice.inCube(room);
        if (dice.below(300) == 0) return {{-4e9f, -4e9f, -4e9f}, {4e9f, center.y, 4e9f}};
        if (dice.below(300) == 0) return {};
        const Vec3 half = abs(dice.inCube(dice.below(20) == 0 ? 4 : 1));
        return {center - half, center + half};
    }

    void add(Index proxy, const Aabb& box, bool fixed) {
        proxies[proxy] = {box, true, fixed};
        broadPhase.add(proxy, box, fixed);
    }

    void remove(Index proxy) {
        proxies[proxy].present = false;
        broadPhase.remove(proxy);
        std::erase_if(known, [&](auto pair) { return pair.first == proxy || pair.second == proxy; });
    }

    /// Adds, removes or teleports.
    void edit(Index count) {
        for (Index i = 0; i < count; ++i) {
            const Index proxy = dice.below(static_cast<Index>(proxies.size()));
            if (!proxies[proxy].present) {
                add(proxy, anyBox(), dice.below(4) == 0);
            } else if (dice.below(2) == 0) {
                remove(proxy);
            } else {
                proxies[proxy].box = anyBox();
                broadPhase.move(proxy, proxies[proxy].box);
            }
        }
    }

    std::vector<BoxChange> drift(Index oneIn, float distance) {
        std::vector<BoxChange> changes;
        for (Index proxy = 0; proxy < proxies.size(); ++proxy) {
            if (!proxies[proxy].present || dice.below(oneIn) != 0) continue;
            const Vec3 shift = dice.inCube(distance);
            Aabb& box = proxies[proxy].box;
            box = {box.low + shift, box.high + shift};
            changes.push_back({proxy, box});
        }
        std::ranges::reverse(changes);
        return changes;
    }

    void expectNewPairs(const std::vector<BoxChange>& changes) {
        Pairs now, expected, actual;
        for (Index a = 0; a < proxies.size(); ++a) {
            for (Index b = a + 1; b < proxies.size() && proxies[a].present; ++b) {
                const Proxy &x = proxies[a], &y = proxies[b];
                if (y.present && !(x.fixed && y.fixed) && overlap(x.box, y.box)) now.emplace_back(a, b);
            }
        }
        std::ranges::set_difference(now, known, std::back_inserter(expected));
        known = now;
        workers.beginStep();
        broadPhase.findNewPairs(changes, workers, found);
        workers.endStep();
        for (const ProxyPair pair : found) actual.emplace_back(pair.a, pair.b);
        ASSERT_EQ(actual, expected);
    }

    template <class Test>
    std::set<Index> where(const Test& test) const {
        std::set<Index> result;
        for (Index proxy = 0; proxy < proxies.size(); ++proxy)
            if (proxies[proxy].present && test(proxies[proxy])) result.insert(proxy);
        return result;
    }

    Dice dice{7};
    std::vector<Proxy> proxies;
    float room;
    Workers workers;
    BroadPhase broadPhase;
    Pairs known;
    Array<ProxyPair> found;
};

/// How far `start` moves along `direction` before it meets `box`.
double sweepDistance(const Aabb& start, Vec3 direction, const Aabb& box) {
    double enter = 0, leave = infinity;
    for (int axis = 0; axis < 3; ++axis) {
        const double low = double{component(box.low, axis)} - component(start.high, axis);
        const double high = double{component(box.high, axis)} - component(start.low, axis);
        const double speed = component(direction, axis);
        if (low > high || (speed == 0 && (low > 0 || high < 0))) return infinity;
        if (speed == 0) continue;
        enter = max(enter, min(low / speed, high / speed));
        leave = min(leave, max(low / speed, high / speed));
    }
    return enter <= leave ? enter : infinity;
}

TEST(BroadPhase, NewPairsAreThoseOfBruteForceThroughEveryKindOfChange) {
    for (const auto& [count, threads] : {std::pair{3U, 1}, {20U, 1}, {150U, 1}, {900U, 1}, {2000U, 3}}) {
        Model model(count, 2 + static_cast<float>(count) / 100, threads);
        model.edit(2 * count);
        for (Index round = 0; round < std::min(40'000 / count, 500U); ++round) {
            model.edit(model.dice.below(3) == 0 ? model.dice.below(count / 4 + 3) : 0);
            const Index oneIn = 1U << model.dice.below(8);
            ASSERT_NO_FATAL_FAILURE(model.expectNewPairs(model.drift(oneIn, model.dice.below(3) == 0 ? 5 : 0.3f)));
        }
    }
}

TEST(BroadPhase, BoxesOnOneSpotAllMeet) {
    Model model(700, 1);
    for (Index proxy = 0; proxy < 700; ++proxy) model.add(proxy, {{0, 0, 0}, {1, 1, 1}}, false);
    model.expectNewPairs({});
    EXPECT_EQ(model.found.size(), 700U * 699 / 2);
    model.expectNewPairs({});
    EXPECT_TRUE(model.found.empty());
}

TEST(BroadPhase, ALongRowAddedInOrderPairsNeighbours) {
    constexpr Index count = 100'000;
    BroadPhase broadPhase({});
    for (Index proxy = 0; proxy < count; ++proxy) {
        const auto x = static_cast<float>(proxy);
        broadPhase.add(proxy, {{x, 0, 0}, {x + 1, 1, 1}}, false);
    }
    Workers workers({.threads = 2});
    workers.beginStep();
    Array<ProxyPair> pairs;
    broadPhase.findNewPairs({}, workers, pairs);
    ASSERT_EQ(pairs.count(), count - 1);
    for (Index i = 0; i < count - 1; ++i) ASSERT_EQ(pairs[i], (ProxyPair{i, i + 1}));
}

TEST(BroadPhase, ACopyGoesOnLikeItsOriginal) {
    Model model(300, 6);
    model.edit(600);
    model.expectNewPairs({});
    model.edit(30);
    BroadPhase saved({});
    saved = model.broadPhase;
    const auto proxies = model.proxies;
    const Pairs known = model.known;
    model.edit(200);
    model.expectNewPairs(model.drift(1, 1));

    model.broadPhase = saved;
    model.proxies = proxies;
    model.known = known;
    model.expectNewPairs(model.drift(3, 1));
}

TEST(BroadPhase, SteadyMotionAllocatesNothing) {
    struct Counter : std::pmr::memory_resource {
        void* do_allocate(std::size_t bytes, std::size_t alignment) override {
            ++allocations;
            return std::pmr::new_delete_resource()->allocate(bytes, alignment);
        }
        void do_deallocate(void* memory, std::size_t bytes, std::size_t alignment) override {
            std::pmr::new_delete_resource()->deallocate(memory, bytes, alignment);
        }
        [[nodiscard]] bool do_is_equal(const memory_resource& other) const noexcept override { return this == &other; }
        std::atomic<int> allocations = 0;
    } counter;
    Model model(300, 6, 1, &counter);
    model.edit(600);
    for (int round = 0; round < 40; ++round) model.expectNewPairs(model.drift(1, 0.05f));
    EXPECT_GT(counter.allocations.exchange(0), 0);
    for (int round = 0; round < 80; ++round) model.expectNewPairs(model.drift(1, 0.05f));
    EXPECT_EQ(counter.allocations, 0);
}

TEST(BroadPhase, QueriesSeeEachChangeAtOnce) {
    Model model(800, 12);
    for (int round = 0; round < 600; ++round) {
        model.edit(5);
        if (round % 50 == 49) model.expectNewPairs(model.drift(2, 1));
        const Vec3 center = model.dice.inCube(14);
        const Aabb start = padded({center, center}, round % 2 == 0 ? 0 : 1.5f);
        const ProxyKinds kinds{.fixed = round % 5 != 0, .moving = round % 7 != 0};
        const auto seen = [&](const Model::Proxy& proxy) { return proxy.fixed ? kinds.fixed : kinds.moving; };

        std::set<Index> overlapping;
        model.broadPhase.forEachOverlap(
            start, [&](Index proxy) { EXPECT_TRUE(overlapping.insert(proxy).second); }, kinds);
        EXPECT_EQ(overlapping,
                  model.where([&](const auto& proxy) { return seen(proxy) && overlap(proxy.box, start); }));

        const auto expectNearest = [&](const auto& probe, const auto& distanceTo) {
            double expected = 20, found = 20;
            for (const Index proxy : model.where(seen)) expected = min(expected, distanceTo(model.proxies[proxy].box));
            const auto visit = [&](Index proxy) {
                found = min(found, distanceTo(model.broadPhase.box(proxy)));
                return static_cast<float>(found);
            };
            model.broadPhase.forEachNear(probe, 20, visit, kinds);
            EXPECT_EQ(found, expected);
        };
        const Vec3 direction = round % 3 == 0 ? Vec3{0, -1, -0.0f} : model.dice.direction();
        expectNearest(SweepProbe(start, direction),
                      [&](const Aabb& box) { return sweepDistance(start, direction, box); });
        expectNearest(GapProbe(start), [&](const Aabb& box) {
            return length(toDouble(max(max(box.low - start.high, start.low - box.high), Vec3{})));
        });
    }
}

TEST(BroadPhase, ARayAlongASideMeetsTheBox) {
    BroadPhase broadPhase({});
    broadPhase.add(0, {{0, 0, 0}, {1, 1, 1}}, true);
    for (const float x : {0.0f, 1.0f}) {
        int visits = 0;
        broadPhase.forEachNear(SweepProbe({{x, 5, 0}, {x, 5, 0}}, {0, -1, 0}), infinity, [&](Index) {
            ++visits;
            return infinity;
        });
        EXPECT_EQ(visits, 1);
    }
}

}  // namespace
}  // namespace hazumi
