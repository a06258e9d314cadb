// Contacts at an edge that are better taken on a face next to it.
#pragma once

#include "collision/sweep.hpp"

namespace hazumi {

/// Makes the patch a contact on a face of a. The points that it had are measured again from that plane, as they may
/// be the only ones if b has yet to cross the edge. Of a bare triangle's face, only the plane is read.
void moveToFace(const ConvexPair& pair, const HullFace& face, ContactPatch& patch);

/// A body that skims a tiled floor would trip on the first edge that it clips by a hair. So if b has just run into a
/// fixed hull while flush with one of its faces, and meets that face more gently, the contact is moved there. Returns
/// whether it was.
bool redirectGraze(const ShapeSweep& sweep, const SweepResult& result, ContactPatch& patch);

}  // namespace hazumi
