// A fluid's place in the world during a step, and the planes that bound it near a body.
#pragma once

#include "fluids/immersion.hpp"
#include "world/state.hpp"

namespace hazumi {

/// A body at some moment of the step.
struct Swimmer {
    const Profile* profile = nullptr;
    float scale = 1;
    Position center;  // m, of mass
    Quat rotation;
    Vec3 arm;        // m from there to the centre of its volume, in world axes
    float time = 0;  // s into the step
};

/// A body in one fluid. All is in world axes.
struct Soaking {
    float volume = 0;     // m^3
    float share = 0;      // of the whole
    float waterline = 0;  // m^2
    Vec3 arm;             // m from the centre of mass to that of buoyancy
    Vec3 flow;            // m/s of the fluid there
    Vec3 outward;         // the normal of the nearest boundary, or zero if none is near
    float depth = 0;      // m of the centre of its volume behind that boundary
};

/// One thread's working memory.
struct SoakScratch {
    Clipper clipper;
    std::vector<Cut> cuts;
};

class Basin {
public:
    /// As the carrier stands at the start of the step.
    Basin(const State& state, const CarriedFluid& carried);

    [[nodiscard]] bool mayReach(const State& state, Index body) const;
    [[nodiscard]] Soaking soak(const Swimmer& swimmer, SoakScratch& scratch) const;

    Index carrier;
    const Fluid* fluid;

private:
    /// The waves under a body, in the carrier's axes.
    struct Swell {
        float height = 0;  // m
        Vec3 slope, flow;  // m/m and m/s
    };

    [[nodiscard]] Swell swellAt(const Swimmer& swimmer, const Vec3& point, const Quat& toBody) const;
    /// Lists the piece's planes within `reach` of a point, with their offsets from that point. Returns false if the
    /// point is further outside than that.
    bool bound(const Piece& piece, const Vec3d& exact, float reach, const Swell& swell, std::vector<Cut>& cuts) const;

    const Geometry* geometry_;
    float scale_;
    Pose pose_;             // of its origin
    Vec3 velocity_, spin_;  // likewise
    Aabb box_;              // around it and its waves
    Vec3 up_;               // against gravity, or zero
    double gravity_, startTime_;
};

}  // namespace hazumi
