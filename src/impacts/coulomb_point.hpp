// Coulomb's law for one touching point of a blow, in its own axes: x and y along the surface, and z along the normal.
//
// An impulse P changes the point's velocity by K P. The law asks for the P that stops the approach and the sliding,
// or, if that lies outside the cone |Pxy| <= mu Pz, for one on the cone that opposes the sliding that is left.
#pragma once

#include "math/matrix.hpp"

namespace hazumi {

class CoulombPoint {
public:
    /// `mobility` is K, in 1/kg.
    CoulombPoint(const Symmetric3<double>& mobility, double friction) : k_(mobility), friction_(friction) {
        // A locked axis makes K singular. This much more keeps rounding from being taken for a way to move.
        const double least = 1e-9 * (k_.xx + k_.yy + k_.zz);
        mass_ = Factored3<double>::of(k_ + Symmetric3<double>{least, least, least});
        normalMass_ = inverseOrZero(k_.zz);
        // One mass for both directions of sliding, as in FrictionRows.
        slidingMass_ = inverseOrZero((k_.xx + k_.yy) / 2 + sqrt(square((k_.xx - k_.yy) / 2) + square(k_.xy)));
    }

    /// The next guess at the impulse, of which the point has `velocity` with the present one. Its z is at least
    /// `least`.
    [[nodiscard]] HAZUMI_INLINE Vec3d solve(const Vec3d& impulse, const Vec3d& velocity, double least) const {
        Vec3d stuck = impulse - mass_.solve(velocity);
        if (stuck.z < least) {
            stuck = impulse - mass_.solveWithZ(velocity, impulse.z - least);
            stuck.z = least;
        }
        if (square(stuck.x) + square(stuck.y) < square(friction_ * stuck.z)) return stuck;
        const Vec3d first = slide(impulse, velocity, least);
        return slide(first, velocity + k_ * (first - impulse), least);
    }

    /// In m/s.
    [[nodiscard]] HAZUMI_INLINE Vec3d respond(const Vec3d& impulse) const { return k_ * impulse; }

private:
    // The normal and the friction each mend their own speed, in turn.
    [[nodiscard]] HAZUMI_INLINE Vec3d slide(const Vec3d& impulse, const Vec3d& velocity, double least) const {
        const double z = max(impulse.z - normalMass_ * velocity.z, least), limit = friction_ * z;
        const double x = impulse.x - slidingMass_ * (velocity.x + k_.xz * (z - impulse.z));
        const double y = impulse.y - slidingMass_ * (velocity.y + k_.yz * (z - impulse.z));
        const double squared = square(x) + square(y), share = squared > square(limit) ? limit / sqrt(squared) : 1;
        return {x * share, y * share, z};
    }

    Symmetric3<double> k_;
    Factored3<double> mass_{};
    double normalMass_, slidingMass_;  // kg
    double friction_;
};

}  // namespace hazumi
