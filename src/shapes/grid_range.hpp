// A rectangle of a grid's cells.
#pragma once

#include <algorithm>
#include <cstdint>

namespace hazumi {

/// From the first column and row up to, but not including, the ends. By default it is empty.
struct GridRange {
    std::uint32_t column = 0, row = 0, endColumn = 0, endRow = 0;

    [[nodiscard]] std::uint32_t columns() const { return endColumn - column; }
    [[nodiscard]] std::uint32_t rows() const { return endRow - row; }
    [[nodiscard]] std::uint32_t count() const { return columns() * rows(); }

    [[nodiscard]] bool holds(std::uint32_t x, std::uint32_t z) const {
        return x >= column && x < endColumn && z >= row && z < endRow;
    }
    [[nodiscard]] bool overlaps(const GridRange& other) const {
        return column < other.endColumn && other.column < endColumn && row < other.endRow && other.row < endRow;
    }

    /// With `margin` more cells on each side, as far as those lie in `whole`, which begins at zero.
    [[nodiscard]] GridRange grown(std::uint32_t margin, const GridRange& whole) const {
        return {column - std::min(column, margin), row - std::min(row, margin),
                std::min(endColumn + margin, whole.endColumn), std::min(endRow + margin, whole.endRow)};
    }

    void include(std::uint32_t x, std::uint32_t z) {
        if (count() == 0) *this = {x, z, x, z};
        *this = {std::min(column, x), std::min(row, z), std::max(endColumn, x + 1), std::max(endRow, z + 1)};
    }
};

}  // namespace hazumi
