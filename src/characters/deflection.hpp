// Which way a walking character goes on, given all the surfaces that it touches at one spot.
//
// It has two freedoms, its level velocity h. Its rise follows from those: on a ramp with the normal r it is
// y = -(h . r) / r.y, and on several ramps the greatest of these. A wall with the normal n allows only h . n >= 0.
// Under an overhang the rise counts too, so with each ramp it allows only h . (n - r n.y / r.y) >= 0. Each of these
// is a half plane, and the character takes the h in all of them that is nearest to its wish.
//
// Sliding along one surface after the other would not do. Each slide can lead back into an earlier surface, and a
// character would then stick in a groove that it could walk along.
#pragma once

#include "characters/obstacle.hpp"
#include "collision/convex/fixed_list.hpp"

namespace hazumi {

class Deflection {
public:
    static constexpr int maxSurfaces = 16;

    void addRamp(Vec3 normal) { ramps_.add(normal); }
    void addWall(Vec3 normal) { walls_.add(normal); }

    /// Zero if it is cornered.
    [[nodiscard]] Vec3 deflect(Vec3 wish) const;

private:
    template <class Visit>
    void forEachHalfPlane(const Visit& visit) const;
    [[nodiscard]] bool allows(Vec3 level) const;

    FixedList<Vec3, maxSurfaces> ramps_, walls_;
};

}  // namespace hazumi
