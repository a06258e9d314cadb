#include "tasks/thread_pool.hpp"

#if HAZUMI_THREADS

#include <algorithm>
#include <bit>

#include "math/float_mode.hpp"

namespace hazumi {
namespace {

// A thread stays up this long after a step, so that steps taken back to back need not wake it.
constexpr double lingerTime = 50e-6;  // s

}  // namespace

int ThreadPool::cores() { return std::max(1, static_cast<int>(std::thread::hardware_concurrency())); }

ThreadPool::ThreadPool(int count, JobSystem jobs)
    : desks_(static_cast<std::size_t>(count)), jobs_(jobs), spinsBeforeYield_(count <= cores() ? 500 : 0) {
    for (WorkerScratch& scratch : desks_) scratch.pool = this;
    if (jobs_.submit != nullptr) return;
    for (int worker = 1; worker < count; ++worker) threads_.emplace_back([this, worker] { runThread(worker); });
}

void ThreadPool::dismiss() {
    rest();
    {
        const std::lock_guard lock(mutex_);
        dismissed_ = true;
    }
    bell_.notify_all();
    for (std::thread& thread : threads_) thread.join();
    release();
}

void ThreadPool::release() {
    if (holders_.fetch_sub(1) == 1) delete this;
}

void ThreadPool::rouse() {
    caller_ = std::this_thread::get_id();
    {
        const std::lock_guard lock(mutex_);
        onDuty_ = true;
    }
    bell_.notify_all();
    if (jobs_.submit == nullptr) return;
    for (std::size_t worker = 1; worker < desks_.size(); ++worker) {
        if (desks_[worker].jobSubmitted.exchange(true)) continue;  // a job from an earlier step will serve this one
        ++holders_;
        jobs_.submit(jobs_.context, runJob, &desks_[worker]);
    }
}

void ThreadPool::rest() { onDuty_ = false; }

void ThreadPool::share(const Loop& loop) {
    const std::uint64_t grains = (loop.count - 1) / loop.grain + 1;
    const std::uint64_t sharers = std::min<std::uint64_t>(desks_.size(), grains);
    const auto border = [&](std::uint64_t worker) {
        return static_cast<Index>((grains * worker + sharers - 1) / sharers);
    };
    Index awaited = grainsDone_.load(std::memory_order_relaxed) + static_cast<Index>(grains);
    for (std::size_t worker = 0; worker < sharers; ++worker) {
        desks_[worker].loop = loop;
        const Stretch stretch{border(worker), border(worker + 1)};
        desks_[worker].stretch.store(std::bit_cast<std::uint64_t>(stretch), std::memory_order_release);
    }
    const auto finished = [&] { return grainsDone_.load(std::memory_order_acquire) == awaited; };
    awaited -= drain(desks_[0], 0, false);
    for (std::size_t other = 1; other < sharers && !finished(); ++other) awaited -= drain(desks_[other], 0, true);
    for (int spins = 0; !finished();) idle(spins);
}

// Runs grains off a scratch until it is bare, and returns their number. The owner takes from the front and thieves from
// the back, a third of what is left at a time: few atomic operations, and yet small last pieces to even out the load.
Index ThreadPool::drain(WorkerScratch& scratch, int worker, bool steal) {
    Index done = 0;
    std::uint64_t seen = scratch.stretch.load(std::memory_order_relaxed);
    for (;;) {
        const auto [begin, end] = std::bit_cast<Stretch>(seen);
        if (begin == end) return done;
        const Index share = (end - begin + 2) / 3;
        const Index first = steal ? end - share : begin;
        const auto left = std::bit_cast<std::uint64_t>(steal ? Stretch{begin, first} : Stretch{begin + share, end});
        if (!scratch.stretch.compare_exchange_weak(seen, left, std::memory_order_acquire, std::memory_order_relaxed))
            continue;
        const Loop& loop = scratch.loop;
        loop.call(loop.body, {first * loop.grain, std::min((first + share) * loop.grain, loop.count), worker});
        done += share;
        seen = scratch.stretch.load(std::memory_order_relaxed);
    }
}

// Helps with each loop that reaches the worker's scratch, until there has been no step for `patience` s.
void ThreadPool::serve(int worker, double patience) {
    const StrictFloats strictFloats;
    const auto own = static_cast<std::size_t>(worker);
    const auto work = [&](std::size_t scratch) {
        const Index done = drain(desks_[scratch], worker, scratch != own);
        if (done != 0) grainsDone_.fetch_add(done, std::memory_order_release);
        return done != 0;
    };
    double leaveAt = 0;  // s; 0 while on duty
    for (int spins = 0;; idle(spins)) {
        while (work(own)) {
            for (std::size_t other = own + 1; other < desks_.size(); ++other) work(other);
            for (std::size_t other = 0; other < own; ++other) work(other);
            spins = 0;
        }
        if (onDuty_.load(std::memory_order_relaxed)) {
            leaveAt = 0;
            continue;
        }
        const double now = secondsNow();
        if (leaveAt == 0) leaveAt = now + patience;
        if (now >= leaveAt) return;
    }
}

// Spinning answers soonest, but a longer wait may be for a thread that needs this very core.
void ThreadPool::idle(int& spins) const {
    if (spins >= spinsBeforeYield_) return std::this_thread::yield();
    ++spins;
    HAZUMI_PAUSE();
}

void ThreadPool::runThread(int worker) {
    for (;;) {
        {
            std::unique_lock lock(mutex_);
            bell_.wait(lock, [this] { return onDuty_ || dismissed_; });
            if (dismissed_) return;
        }
        serve(worker, lingerTime);
    }
}

void ThreadPool::runJob(void* data) {
    WorkerScratch& scratch = *static_cast<WorkerScratch*>(data);
    ThreadPool& pool = *scratch.pool;
    // A job system with a full queue may run the job inside `submit`, where it would wait for itself.
    if (pool.caller_ != std::this_thread::get_id()) pool.serve(static_cast<int>(&scratch - pool.desks_.data()), 0);
    scratch.jobSubmitted = false;
    pool.release();
}

}  // namespace hazumi

#endif
