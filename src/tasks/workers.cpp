#include "tasks/workers.hpp"

#include <algorithm>
#include <chrono>

#include "hazumi/limits.hpp"
#include "tasks/crew.hpp"

namespace hazumi {
namespace {

// Waking a thread costs the caller some microseconds, and the thread arrives tens of them later with a cold cache.
// Below this much work in a shift, the caller is quicker alone.
constexpr double workWorthWaking = 250e-6;  // s
constexpr Index grainsWorthWaking = 128;    // the same, for a loop that has not been timed yet

}  // namespace

Workers::Workers(const Host& host) {
    const int wanted = host.threads == 0 ? Crew::cores() : host.threads;
    count_ = std::clamp(wanted, 1, Crew::possible ? limits::threads : 1);
    if (count_ > 1) crew_ = Crew::hire(count_, host.jobs);
}

Workers::~Workers() {
    if (crew_ != nullptr) crew_->dismiss();
}

void Workers::beginShift() {
    inShift_ = true;
    seconds_ = 0;
}

double Workers::endShift() {
    if (roused_) crew_->rest();
    lastWork_ = roused_ ? 1.5 * seconds_ : seconds_;
    inShift_ = roused_ = false;
    return seconds_;
}

void Workers::run(const Loop& loop) {
    const double start = secondsNow();
    const bool worthWaking =
        std::max(seconds_, lastWork_) > workWorthWaking || loop.count / loop.grain >= grainsWorthWaking;
    if (crew_ != nullptr && inShift_ && !roused_ && worthWaking) {
        crew_->rouse();
        roused_ = true;
    }
    if (roused_) {
        crew_->share(loop);
    } else {
        loop.call(loop.body, {0, loop.count, 0});
    }
    seconds_ += secondsNow() - start;
}

double secondsNow() {
    return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

}  // namespace hazumi
