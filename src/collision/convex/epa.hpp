// How deeply two convex cores overlap, by the expanding polytope algorithm (van den Bergen, 2001).
#pragma once

#include "collision/convex/simplex.hpp"

namespace hazumi {

/// Takes a simplex that holds or touches the origin, and leaves in it the point of the difference's surface that is
/// nearest to the origin. Returns the outward normal there.
Vec3d expandToSurface(const MinkowskiDifference& difference, Simplex& simplex);

}  // namespace hazumi
