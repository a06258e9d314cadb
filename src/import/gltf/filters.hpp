// Collision filters. A file names any number of systems, and the engine has 64 layers.
#pragma once

#include <vector>

#include "import/gltf/values.hpp"

namespace hazumi::import {

/// Wherever a filter's index is taken, `none` stands for no filter.
class Filters {
public:
    explicit Filters(Json list);

    [[nodiscard]] Index indexOf(Json json) const { return indexInto(json, entries_.size(), "collisionFilters"); }

    /// If not, `layersOf` lets everything through, and the pairs that `meet` refuses must be kept apart one by one.
    [[nodiscard]] bool fitInLayers() const { return fitInLayers_; }
    [[nodiscard]] Filter layersOf(Index filter) const { return filter == none ? Filter{} : entries_[filter].layers; }
    [[nodiscard]] bool meet(Index a, Index b) const { return accepts(a, b) && accepts(b, a); }
    /// How many systems it names.
    [[nodiscard]] std::size_t sizeOf(Index filter) const;

private:
    struct Entry {
        std::vector<Index> systems{};  // that it is in; empty for all
        std::vector<Index> listed{};   // sorted
        bool allows = false;           // whether the list holds those that it accepts, or those that it does not
        Filter layers{};
    };

    [[nodiscard]] bool accepts(Index host, Index guest) const;
    void assignLayers(std::size_t systemCount);

    std::vector<Entry> entries_;
    bool fitInLayers_ = false;
};

}  // namespace hazumi::import
