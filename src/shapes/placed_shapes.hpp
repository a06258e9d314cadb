// Checks a shape and unfolds its compounds. What comes out is safe to build from.
#pragma once

#include <string>

#include "shapes/affine.hpp"
#include "shapes/geometry.hpp"
#include "shapes/round.hpp"

namespace hazumi {

/// A shape that is no compound.
struct PlacedShape {
    const Shape::Kind* kind = nullptr;
    Affine map;  // into the body, with the shape's own offset
    PartTraits traits;
    std::string name;  // for errors, such as "shape.parts[2].shape"

    [[nodiscard]] Error error(std::string_view complaint, ErrorCode code = ErrorCode::InvalidValue) const {
        return {code, name + std::string(complaint)};
    }
};

/// Depth first. The shape must outlive the result.
Result<std::vector<PlacedShape>> unfold(const Shape& shape, Vec3 stretch);

inline Round roundOf(const Sphere& s) { return {s.radius, s.radius}; }
inline Round roundOf(const Capsule& s) { return roundCapsule(s.radius, s.topRadius.value_or(s.radius), s.height); }
inline Round roundOf(const Cylinder& s) { return {s.radius, s.topRadius.value_or(s.radius), s.height, true}; }
inline Round roundOf(const Cone& s) { return {s.radius, 0, s.height, true}; }

template <class Kind>
concept RoundKind = requires(const Kind& shape) { roundOf(shape); };

}  // namespace hazumi
