// A manifold: where two bodies touch, or soon may.
//
// It is a plane fixed in one body, the reference, and up to four points fixed in the other, the incident body.
// Each is given in its own body's axes, from its centre of mass, in m. So it stays true while the bodies slide
// or rock a little, and can be used again in later steps (Erin Catto's contact recycling). With the incident
// body's point carried into the reference's frame,
//
//     separation = dot(normal, point) - offset - radius
#pragma once

#include <cstdint>

#include "hazumi/events.hpp"
#include "math/vector.hpp"

namespace hazumi {

inline constexpr int maxManifoldPoints = 4;

/// A piece of a geometry, and which triangle of it if it is a mesh (by the mesh's own numbering).
struct Leaf {
    std::uint32_t piece = 0;
    std::uint32_t triangle = noTriangle;
};

struct Manifold {
    Vec3 normal;                     // out of the reference; if `round`, the centre of its sphere instead
    float offset = 0;                // if `round`, the radius of that sphere
    Vec3 points[maxManifoldPoints];  // for a sphere or capsule, on its core, which rolling leaves in place
    float radius = 0;                // from the points to the incident body's surface
    float time = 0;                  // s into the step: when the bodies stand as the manifold found them
    Leaf reference, incident;
    std::uint8_t pointCount = 0;
    bool flipped = false;                       // the reference is body b
    bool round = false;                         // two spheres: the normal runs from centre to centre, wherever they go
    bool onFaceOfA = false, onFaceOfB = false;  // the normal is that of a flat face of that body, within about 1 degree
};

}  // namespace hazumi
