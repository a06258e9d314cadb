// The threads behind Workers, and how they share a loop.
//
// A loop is cut into grains, and each worker's scratch gets a stretch of them. Whoever takes grains off a scratch, by
// one compare-and-swap, runs them. The caller works too, and in the end waits only for grains that somebody has taken.
// So a worker that is asleep, late or without a core delays nobody: its stretch is simply stolen.
#pragma once

#include "base/compiler.hpp"
#include "tasks/workers.hpp"

#if HAZUMI_THREADS
#include <atomic>
#include <condition_variable>
#include <mutex>
#include <thread>
#include <vector>
#endif

namespace hazumi {

#if HAZUMI_THREADS

class ThreadPool {
public:
    static constexpr bool possible = true;
    static int cores();

    /// `count` includes the caller, who is worker 0.
    static ThreadPool* hire(int count, JobSystem jobs) { return new ThreadPool(count, jobs); }
    /// Deletes the pool, or leaves that to the last job that a game's job system still holds.
    void dismiss();

    void rouse();
    void share(const Loop& loop);
    void rest();

private:
    static constexpr std::size_t cacheLine = 128;  // bytes; processors fetch lines of 64 in pairs

    struct Stretch {
        Index begin, end;  // in grains
    };

    struct alignas(cacheLine) WorkerScratch {
        std::atomic<std::uint64_t> stretch{0};  // a Stretch: the grains that nobody has taken yet
        Loop loop;                              // may be read only while holding some of its grains
        ThreadPool* pool = nullptr;
        std::atomic<bool> jobSubmitted{false};
    };

    ThreadPool(int count, JobSystem jobs);
    static Index drain(WorkerScratch& scratch, int worker, bool steal);
    void serve(int worker, double patience);
    void runThread(int worker);
    static void runJob(void* data);
    void idle(int& spins) const;
    void release();

    std::vector<WorkerScratch> desks_;
    std::vector<std::thread> threads_;
    JobSystem jobs_;
    int spinsBeforeYield_;

    alignas(cacheLine) std::atomic<Index> grainsDone_{0};  // by all but the caller, ever; it wraps around
    alignas(cacheLine) std::atomic<bool> onDuty_{false};
    std::atomic<std::thread::id> caller_;
    std::atomic<int> holders_{1};  // Workers, and each submitted job
    std::mutex mutex_;
    std::condition_variable bell_;
    bool dismissed_ = false;
};

#else

/// WebAssembly has one thread, so no pool is ever hired.
class ThreadPool {
public:
    static constexpr bool possible = false;
    static int cores() { return 1; }
    static ThreadPool* hire(int /*count*/, JobSystem /*jobs*/) { return nullptr; }
    void dismiss() {}
    void rouse() {}
    void share(const Loop& /*loop*/) {}
    void rest() {}
};

#endif

}  // namespace hazumi
