// The worker pool: the engine's only threads. Physics sees nothing of it but `parallelFor`.
#pragma once

#include <atomic>

#include "base/array.hpp"
#include "base/compiler.hpp"
#include "hazumi/settings.hpp"

namespace hazumi {

/// The items of a loop that one call of its body is to handle.
struct Range {
    Index begin = 0, end = 0;
    int worker = 0;  // below Workers::count(); no two calls that run at once have the same
};

/// A loop with the type of its body erased.
struct Loop {
    void (*call)(const void* body, Range range) = nullptr;
    const void* body = nullptr;
    Index count = 0, grain = 1;
};

class ThreadPool;

class Workers {
public:
#if HAZUMI_THREADS
    static constexpr bool threaded = true;
#else
    static constexpr bool threaded = false;
#endif

    explicit Workers(const Host& host);
    ~Workers();
    Workers(const Workers&) = delete;
    Workers& operator=(const Workers&) = delete;

    [[nodiscard]] int count() const { return count_; }
    /// Whether more than one is at work in this step.
    [[nodiscard]] bool atWork() const { return roused_; }

    /// Workers are roused once a step shows enough work to pay for waking them. They then spin between loops, and
    /// sleep from `endStep` on. Outside a step the caller runs each loop alone.
    void beginStep();
    /// Returns the seconds since `beginStep` that went into loops long enough to split, on one thread too.
    double endStep();

    /// Calls `body(Range)` over the items 0 to `count`, and returns when all are done. Ranges begin at multiples of
    /// `grain`, which should be a few microseconds of work. Each worker starts on its own stretch of the items, the
    /// same from loop to loop, so that it finds its data in its cache; then it helps the others.
    /// A range may span any number of grains: a caller that is alone gets the whole loop in one. Loops do not nest.
    template <class Body>
    void parallelFor(Index count, Index grain, const Body& body) {
        if (count == 0) return;
        if (count < 2 * grain || inJobs_) return body(Range{0, count, 0});
        run(loopOf(count, grain, body));
    }

    /// Calls `job(index, worker)` for each of some long jobs, the first ones first. A job runs its own loops alone, as
    /// their worker 0.
    template <class Job>
    void forEachJob(Index count, const Job& job) {
        std::atomic<Index> next = 0;
        const auto serve = [&](Range range) {
            for (Index index = next++; index < count; index = next++) job(index, range.worker);
        };
        inJobs_ = true;
        run(loopOf(static_cast<Index>(count_), 1, serve));
        inJobs_ = false;
    }

private:
    template <class Body>
    static Loop loopOf(Index count, Index grain, const Body& body) {
        return {[](const void* erased, Range range) { (*static_cast<const Body*>(erased))(range); }, &body, count,
                grain};
    }

    void run(const Loop& loop);

    int count_ = 1;
    ThreadPool* pool_ = nullptr;  // none for a single thread
    bool inStep_ = false, roused_ = false, inJobs_ = false;
    double seconds_ = 0;   // in this step's loops
    double lastWork_ = 0;  // s that the last step's loops would have taken one thread, at least
};

/// A monotonic clock, in s.
double secondsNow();

}  // namespace hazumi
