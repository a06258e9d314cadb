// The worker pool: the engine's only threads. Physics sees nothing of it but `parallelFor`.
#pragma once

#include "base/array.hpp"
#include "hazumi/settings.hpp"

namespace hazumi {

/// The items of a loop that one call of its body is to handle.
struct Range {
    Index begin = 0, end = 0;
    int worker = 0;  // below Workers::count(); no two calls that run at once have the same
};

class Workers {
public:
    explicit Workers(const Host& host);
    ~Workers();
    Workers(const Workers&) = delete;
    Workers& operator=(const Workers&) = delete;

    [[nodiscard]] int count() const;

    /// Workers are roused by the first loop after `beginShift` that is worth splitting. They then spin between
    /// loops, and sleep from `endShift` on.
    void beginShift();
    /// Returns the seconds since `beginShift` that went into loops long enough to split, on one thread too.
    double endShift();

    /// Calls `body(Range)` over the items 0 to `count`, and returns when all are done. Ranges begin at multiples of
    /// `grain`, which should be a few microseconds of work. Each worker starts on its own stretch of the items, the
    /// same from loop to loop, so that it finds its data in its cache; then it helps the others.
    template <class Body>
    void parallelFor(Index count, Index grain, const Body& body) {
        if (count == 0) return;
        if (count < 2 * grain) return body(Range{0, count, 0});
        run(count, grain, [](const void* context, Range range) { (*static_cast<const Body*>(context))(range); }, &body);
    }

private:
    void run(Index count, Index grain, void (*call)(const void*, Range), const void* context);

    struct Crew;
    Crew* crew_;
};

/// A monotonic clock, in s.
double secondsNow();

}  // namespace hazumi
