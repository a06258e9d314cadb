// The shapes, materials, filters and joints that a written file defines at its root, for its nodes to refer to.
#pragma once

#include <optional>
#include <string>

#include "import/writing/glb_writer.hpp"
#include "import/writing/six_axis.hpp"

namespace hazumi::import {

class PhysicsLibrary {
public:
    /// None for a kind of shape that glTF can only hold as a mesh. The offset is left to the node.
    std::optional<Index> shapeOf(const Shape& shape);
    Index materialOf(const Material& material);
    Index filterOf(const Filter& filter);
    Index jointOf(const SixAxis& joint);

    /// If not, no collider needs a filter.
    [[nodiscard]] bool filtersAnything() const { return filtersAnything_; }

    /// The root's "extensionsUsed" and "extensions".
    void write(format::JsonWriter& json) const;

private:
    // Each definition is kept as its JSON, which also tells whether two are equal.
    UniqueList<std::string> shapes_, materials_, filters_, joints_;
    bool filtersAnything_ = false;
};

}  // namespace hazumi::import
