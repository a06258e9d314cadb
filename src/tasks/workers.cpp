#include "tasks/workers.hpp"

#include <algorithm>
#include <chrono>

#include "hazumi/limits.hpp"
#include "tasks/thread_pool.hpp"

namespace hazumi {
namespace {

// Waking a thread costs the caller some microseconds, and the thread arrives tens of them later with a cold cache.
// Below this much work in a step, the caller is quicker alone.
constexpr double workWorthWaking = 250e-6;  // s
constexpr Index grainsWorthWaking = 128;    // the same, for a loop that has not been timed yet

}  // namespace

Workers::Workers(const Host& host) {
    const int wanted = host.threads == 0 ? ThreadPool::cores() : host.threads;
    count_ = std::clamp(wanted, 1, ThreadPool::possible ? limits::threads : 1);
    if (count_ > 1) pool_ = ThreadPool::hire(count_, host.jobs);
}

Workers::~Workers() {
    if (pool_ != nullptr) pool_->dismiss();
}

void Workers::beginStep() {
    inStep_ = true;
    seconds_ = 0;
}

double Workers::endStep() {
    if (roused_) pool_->rest();
    lastWork_ = roused_ ? 1.5 * seconds_ : seconds_;
    inStep_ = roused_ = false;
    return seconds_;
}

void Workers::run(const Loop& loop) {
    const double start = secondsNow();
    const bool worthWaking =
        std::max(seconds_, lastWork_) > workWorthWaking || loop.count / loop.grain >= grainsWorthWaking;
    if (pool_ != nullptr && inStep_ && !roused_ && worthWaking) {
        pool_->rouse();
        roused_ = true;
    }
    if (roused_) {
        pool_->share(loop);
    } else {
        loop.call(loop.body, {0, loop.count, 0});
    }
    seconds_ += secondsNow() - start;
}

double secondsNow() {
    return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

}  // namespace hazumi
