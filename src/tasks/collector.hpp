// Results of a parallel loop, in the order in which one thread would have found them.
#pragma once

#include <span>

#include "base/sort.hpp"
#include "tasks/workers.hpp"

namespace hazumi {

/// The items of a loop's array that are in a range.
template <class Items>
auto partOf(Items& items, const Range& range) {
    return std::span(items.data() + range.begin, range.end - range.begin);
}

/// Calls `visit(Range)` for a range, at most `size` items at a time.
template <class Visit>
void inGroups(const Range& range, Index size, const Visit& visit) {
    for (Index begin = range.begin; begin < range.end; begin += size)
        visit(Range{begin, std::min(begin + size, range.end), range.worker});
}

template <class T>
class Collector {
public:
    Collector(Memory memory, const Workers& workers) : runs_(memory) {
        shelves_.reserve(static_cast<std::size_t>(workers.count()));
        for (int worker = 0; worker < workers.count(); ++worker) shelves_.push_back({memory, memory});
    }

    /// Adds a result that was found while working on `range`.
    void add(const Range& range, const T& item) {
        Shelf& shelf = shelves_[static_cast<std::size_t>(range.worker)];
        if (shelf.runs.empty() || shelf.runs.back().begin != range.begin)
            shelf.runs.push_back({range.begin, &shelf, shelf.items.count(), 0});
        ++shelf.runs.back().count;
        shelf.items.push_back(item);
    }

    /// Visits the results of one loop, and forgets them.
    template <class Visit>
    void drain(const Visit& visit) {
        drainRuns([&](std::span<const T> run) {
            for (const T& item : run) visit(item);
        });
    }

    void drainInto(Array<T>& items) {
        drainRuns([&](std::span<const T> run) { items.insert(items.end(), run.begin(), run.end()); });
    }

    /// Likewise, many results at a time.
    template <class Visit>
    void drainRuns(const Visit& visit) {
        runs_.clear();
        for (Shelf& shelf : shelves_) runs_.insert(runs_.end(), shelf.runs.begin(), shelf.runs.end());
        shellSort(std::span(runs_), [](const Run& a, const Run& b) { return a.begin < b.begin; });
        for (const Run& run : runs_) visit(std::span(run.shelf->items.data() + run.first, run.count));
        for (Shelf& shelf : shelves_) {
            shelf.items.clear();
            shelf.runs.clear();
        }
    }

private:
    struct Shelf;
    struct Run {
        Index begin;
        const Shelf* shelf;
        Index first, count;
    };
    struct alignas(128) Shelf {  // one to a worker, on cache lines of its own
        Array<T> items;
        Array<Run> runs;
    };

    std::vector<Shelf> shelves_;
    Array<Run> runs_;
};

}  // namespace hazumi
