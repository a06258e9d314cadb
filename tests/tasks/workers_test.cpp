#include "tasks/workers.hpp"

#include <gtest/gtest.h>

#include <atomic>
#include <cfenv>
#include <chrono>
#include <thread>
#include <utility>
#include <vector>

#include "hazumi/limits.hpp"

namespace hazumi {
namespace {

/// Runs loops of many lengths, each of which reads what the one before wrote.
void expectEachItemOnce(Workers& workers) {
    std::vector<int> visits(3000), expected(3000);
    std::vector<std::atomic<int>> busy(static_cast<std::size_t>(workers.count()));
    for (Index step = 0; step < 10; ++step) {
        workers.beginStep();
        for (Index loop = 0; loop < 50; ++loop) {
            const Index count = (2999 + loop * 617 * (step + 1)) % 3000, grain = 1 + loop * loop % 200;
            workers.parallelFor(count, grain, [&](Range range) {
                std::atomic<int>& users = busy.at(static_cast<std::size_t>(range.worker));
                EXPECT_EQ(users.fetch_add(1, std::memory_order_relaxed), 0);
                EXPECT_EQ(range.begin % grain, 0U);
                for (Index item = range.begin; item < range.end; ++item) ++visits[item];
                users.fetch_sub(1, std::memory_order_relaxed);
            });
            for (Index item = 0; item < count; ++item) ++expected[item];
            ASSERT_EQ(visits, expected);
        }
        workers.endStep();
    }
}

/// Runs loops until a worker other than the caller has called `task`.
template <class Task>
void runOnAHelper(Workers& workers, const Task& task) {
    std::atomic<bool> helped = false;
    workers.beginStep();
    while (!helped) {
        workers.parallelFor(1000, 1, [&](Range range) {
            if (range.worker != 0 && !helped.exchange(true)) task();
            if (!helped) std::this_thread::sleep_for(std::chrono::microseconds(50));
        });
    }
    workers.endStep();
}

TEST(Workers, EachItemIsHandledOnceWhateverTheThreadCount) {
    for (const int threads : {1, 2, 3, 16}) {
        Workers workers({.threads = threads});
        EXPECT_EQ(workers.count(), threads);
        expectEachItemOnce(workers);
    }
}

TEST(Workers, ThreadCountIsKeptWithinItsLimits) {
    EXPECT_GE(Workers({.threads = 0}).count(), 1);
    EXPECT_EQ(Workers({.threads = -3}).count(), 1);
    const JobSystem idle{.submit = [](void*, void (*)(void*), void*) {}};
    EXPECT_EQ(Workers({.threads = 100'000, .jobs = idle}).count(), limits::threads);
}

TEST(Workers, ACallerThatIsAloneGetsTheWholeLoopAtOnce) {
    Workers single({.threads = 1}), offShift({.threads = 4});
    single.beginStep();
    for (Workers* workers : {&single, &offShift}) {
        std::vector<Index> lengths;
        workers->parallelFor(10'000, 10, [&](Range range) { lengths.push_back(range.end - range.begin); });
        EXPECT_EQ(lengths, std::vector<Index>{10'000});
    }
    EXPECT_GT(single.endStep(), 0);
}

TEST(Workers, HelpersRoundToNearestWhateverModeTheyInherit) {
    std::fesetround(FE_UPWARD);
    Workers workers({.threads = 2});
    std::fesetround(FE_TONEAREST);
    volatile float tiny = 1e-10f;
    float sum = 0;
    runOnAHelper(workers, [&] { sum = 1 + tiny; });
    EXPECT_EQ(sum, 1);
}

TEST(JobSystem, ItsJobsHelp) {
    std::vector<std::jthread> threads;
    const auto submit = [](void* context, void (*job)(void*), void* data) {
        static_cast<std::vector<std::jthread>*>(context)->emplace_back(job, data);
    };
    Workers workers({.threads = 3, .jobs = {submit, &threads}});
    std::thread::id helper;
    runOnAHelper(workers, [&] { helper = std::this_thread::get_id(); });
    ASSERT_EQ(threads.size(), 2U);
    EXPECT_TRUE(helper == threads[0].get_id() || helper == threads[1].get_id());
    expectEachItemOnce(workers);
}

TEST(JobSystem, JobsThatStartLateAreNotWaitedForAndDoNotPileUp) {
    using Queue = std::vector<std::pair<void (*)(void*), void*>>;
    Queue queue;
    const auto submit = [](void* context, void (*job)(void*), void* data) {
        static_cast<Queue*>(context)->emplace_back(job, data);
    };
    {
        Workers workers({.threads = 4, .jobs = {submit, &queue}});
        expectEachItemOnce(workers);
    }
    EXPECT_EQ(queue.size(), 3U);
    for (const auto& [job, data] : queue) job(data);
}

TEST(JobSystem, AJobMayRunInsideSubmit) {
    Workers workers({.threads = 4, .jobs = {.submit = [](void*, void (*job)(void*), void* data) { job(data); }}});
    expectEachItemOnce(workers);
}

}  // namespace
}  // namespace hazumi
