// How deeply two convex cores overlap, by the expanding polytope algorithm (van den Bergen, 2001).
//
// The shortest shift that parts them runs from the origin to the nearest point on the surface of their Minkowski
// difference. A polytope inside the difference gives a lower bound on that depth: the distance to its nearest facet.
// The support point along that facet's normal gives an upper bound, and becomes a new corner, until the two agree.
#pragma once

#include "collision/convex/simplex.hpp"

namespace hazumi {

/// Takes a simplex that holds or touches the origin, and leaves in it the point of the difference's surface that is
/// nearest to the origin. Returns the outward normal there.
Vec3d expandToSurface(const MinkowskiDifference& difference, Simplex& simplex);

}  // namespace hazumi
