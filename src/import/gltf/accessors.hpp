// Typed arrays in a glTF file's buffers, with every byte checked against the bounds.
#pragma once

#include <string_view>
#include <vector>

#include "import/gltf/container.hpp"

namespace hazumi::import {

/// The values of `componentType`.
enum Component : Index {
    SignedByte = 5120,
    UnsignedByte = 5121,
    SignedShort = 5122,
    UnsignedShort = 5123,
    UnsignedInt = 5125,
    Float = 5126,
};

/// The `type` of an accessor with 1, 3, 4 or 16 numbers to an element.
inline std::string accessorType(Index width) {
    return width == 1 ? "SCALAR" : (width == 16 ? "MAT4" : "VEC" + std::to_string(width));
}

/// A small file can name one large mesh a million times. So all work that may be repeated is counted first.
class Budget {
public:
    /// False, and an error at `cause`, once the file has asked for too much.
    bool spend(Json cause, double numbers) {
        spent_ += numbers;
        return !cause.exceeds(spent_, limits::importNumbers, "numbers of geometry") && !cause.failed();
    }

private:
    double spent_ = 0;
};

class Accessors {
public:
    Accessors(Json root, const Buffers& buffers, Budget& budget);

    /// All numbers of the accessor that `json` is an index of, `width` to an element. Empty if absent, and after an
    /// error.
    std::vector<double> read(Json json, Index width);

private:
    struct Layout {
        Index count, width, component;
        bool normalized;
    };

    /// `source` has the keys "bufferView" and "byteOffset".
    std::vector<double> readView(Json source, const Layout& layout);
    void replaceSparse(Json sparse, const Layout& layout, std::vector<double>& numbers);

    const Buffers& buffers_;
    Budget& budget_;
    std::vector<Json> accessors_, views_;
};

}  // namespace hazumi::import
