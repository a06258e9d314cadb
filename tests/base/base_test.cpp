#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <numeric>
#include <random>
#include <vector>

#include "base/array.hpp"
#include "base/checks.hpp"
#include "base/hash.hpp"
#include "base/pages.hpp"
#include "base/slots.hpp"
#include "base/sort.hpp"

namespace hazumi {
namespace {

TEST(ShellSort, AgreesWithTheStandardSort) {
    std::mt19937 random(1);
    for (const std::size_t count : {0, 1, 2, 3, 17, 18, 100, 5'000}) {
        std::vector<unsigned> items(count);
        for (unsigned& item : items) item = random() % 1'000;
        std::vector<unsigned> expected = items;
        std::ranges::sort(expected);
        shellSort(std::span(items), std::less());
        EXPECT_EQ(items, expected);
    }
}

TEST(Spell, AgreesWithPrintf) {
    for (const double digits : {0.0, 1.0, -1.0, 1.5, 1.0 / 3, -2.0 / 3, 9.999994, 9.999996, double{0.1f}}) {
        for (int exponent = -320; exponent <= 310; ++exponent) {
            const double number = digits * std::pow(10.0, exponent);
            std::array<char, 32> expected{};
            std::snprintf(expected.data(), expected.size(), "%g", number);
            EXPECT_EQ(spell(number), std::isnan(number) ? "NaN" : expected.data());
        }
    }
}

TEST(Pool, ItemsKeepTheirIndexAndHolesAreFilledAgain) {
    Pool<int> pool;
    const Index first = pool.add(10), second = pool.add(20);
    pool.remove(first);
    EXPECT_EQ(pool.count(), 1U);
    EXPECT_EQ(pool.add(30), first);
    EXPECT_EQ(pool[first], 30);
    EXPECT_EQ(pool[second], 20);
}

TEST(Pool, AssigningCopiesTheItemsButNotWhereTheyLive) {
    std::pmr::monotonic_buffer_resource arena;
    Pool<int> original, copy{.memory = &arena};
    original.add(7);
    copy = original;
    EXPECT_EQ(copy[0], 7);
    EXPECT_EQ(copy.memory.resource(), &arena);
    EXPECT_EQ(copy.items.get_allocator().resource(), &arena);
}

TEST(Array, GrowingGentlyKeepsEveryItem) {
    Array<Index> items(pageMemory());
    items.resize(700'001);
    std::iota(items.begin(), items.end(), 0);
    growGently(items);
    EXPECT_GE(items.capacity(), 1'400'002U);
    ASSERT_EQ(items.count(), 700'001U);
    for (Index i = 0; i < items.count(); ++i) ASSERT_EQ(items[i], i);
}

TEST(Array, SwapRemoveMovesTheLastItemIntoTheHole) {
    Array<int> numbers;
    numbers.assign({1, 2, 3, 4});
    numbers.swapRemove(0);
    numbers.swapRemove(2);
    EXPECT_EQ(std::vector(numbers.begin(), numbers.end()), (std::vector{4, 2}));
}

TEST(Slots, AnIdStaysStaleWhenItsSlotIsUsedAgain) {
    Slots<BodyId> slots;
    const BodyId old = slots.id(slots.take());
    EXPECT_TRUE(slots.contains(old));
    slots.release(old.index);
    EXPECT_FALSE(slots.contains(slots.id(old.index)));
    const BodyId fresh = slots.id(slots.take());
    EXPECT_EQ(fresh.index, old.index);
    EXPECT_FALSE(slots.contains(old));
    EXPECT_FALSE(slots.contains({}));
    EXPECT_FALSE(slots.contains({99, 1}));
    EXPECT_EQ(slots.ids(), std::vector{fresh});
}

TEST(Hasher, ItIsSplitMix64AndSeesOrderAndTheSignOfZero) {
    const auto hashOf = [](auto... numbers) {
        Hasher hasher;
        (hasher.add(numbers), ...);
        return hasher.value();
    };
    EXPECT_EQ(hashOf(std::uint64_t{0}), 0xe220a8397b1dcdaf);  // that generator's first number from the seed 0
    EXPECT_NE(hashOf(1.0, 2.0), hashOf(2.0, 1.0));
    EXPECT_NE(hashOf(0.0f), hashOf(-0.0f));
}

TEST(Checks, TheFirstFaultNamesItsFieldAndWhatWouldWork) {
    const Result<> result = Checks().within("a", 1, 0, 1).within("b", -2, 0, 1).within("c", 5, 0, 1).result();
    ASSERT_FALSE(result);
    EXPECT_STREQ(result.error().message(), "b: expected a number from 0 to 1, found -2");
}

TEST(Checks, NonsenseIsInvalidAndTooMuchExceedsALimit) {
    const auto codeFor = [](double mass) { return Checks().within("mass", mass, 1e-9, 1e15).error().code(); };
    EXPECT_EQ(codeFor(std::nan("")), ErrorCode::InvalidValue);
    EXPECT_EQ(codeFor(-1), ErrorCode::InvalidValue);
    EXPECT_EQ(codeFor(1e-12), ErrorCode::LimitExceeded);
    EXPECT_EQ(codeFor(1e20), ErrorCode::LimitExceeded);
    EXPECT_TRUE(Checks().direction("d", {}).failed());
    EXPECT_TRUE(Checks().rotation("r", {0, 0, 0, 0}).failed());
    EXPECT_TRUE(Checks().position("p", {0, infinity, 0}).failed());
    EXPECT_FALSE(Checks().direction("d", {0, 0, 9}).rotation("r", {}).position("p", {}).material({}).failed());
}

}  // namespace
}  // namespace hazumi
