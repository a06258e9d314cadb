// What a fluid does to a body that moves through it. At the speeds of one moment it is a linear damper, which can only
// take energy out, and which an implicit step can therefore make as strong as it likes.
#pragma once

#include "fluids/basin.hpp"
#include "solver/joints/joint_measures.hpp"

namespace hazumi {

class Drag {
public:
    /// `motion` is the velocity of the centre of mass and the spin. Drag is taken at `leastSpeed` m/s or more.
    Drag(const Swimmer& swimmer, const Soaking& soaking, const Fluid& fluid, const Vec3& gravity,
         const Screw<float>& motion, float leastSpeed);

    /// Damps heave and roll as a spring of this many N/m would, that was integrated implicitly over `time` s.
    void stiffen(float stiffness, float time);

    /// The force and the torque about the centre of mass that oppose a motion against the fluid.
    [[nodiscard]] Screw<float> against(const Screw<float>& motion) const;

    /// In N, on a spinning ball.
    Vec3 magnusForce;

private:
    /// A damper along a direction, at a point.
    struct Vane {
        Screw<float> direction;  // with its moment about the centre of mass
        float damping;           // N s/m
    };

    void addWing(const Wing& wing, const Screw<float>& motion, float density);

    const Swimmer& swimmer_;
    Mat3 axes_;
    Vec3 arm_, up_;
    float pressure_ = 0;           // times Profile::resistance
    float heave_ = 0, glide_ = 0;  // N s/m, along `up_` and across it
    float turn_ = 0;               // kg/s, times Profile::gyration
    Vane vanes_[maxWings];
    std::size_t vaneCount_ = 0;
};

/// The speed s that drag leaves of the velocity `free` against the fluid: s (1 + k s) = |free|. `yield` is the time
/// over the mass, in s/kg. A ball that is let go deep down would have no drag without it, and shoot off.
float speedAfter(const Swimmer& swimmer, const Soaking& soaking, const Fluid& fluid, const Vec3& free, float yield);

}  // namespace hazumi
