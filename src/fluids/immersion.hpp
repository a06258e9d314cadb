// How much of a solid lies behind some planes, and where the centre of that is.
#pragma once

#include <span>

#include "fluids/profile.hpp"

namespace hazumi {

/// The fluid is where dot(normal, x) <= offset.
struct Cut {
    Vec3 normal;
    float offset = 0;
};

/// In the geometry's axes and units.
struct Immersion {
    float volume = 0;
    Vec3 moment;          // the volume times its centre
    float waterline = 0;  // the area that the surface cuts out of the solid, seen from above

    void add(const Immersion& other, float times = 1) {
        volume += other.volume * times;
        moment += other.moment * times;
        waterline += other.waterline * times;
    }
};

class Clipper {
public:
    /// `up` is against gravity, or zero.
    Immersion immerse(const Profile& profile, std::span<const Cut> cuts, const Vec3& up);

private:
    using Corners = std::array<Vec3, 3>;

    Immersion immerse(const Lump& lump, std::span<const Cut> cuts, const Vec3& up);
    Immersion underOne(const Lump& polyhedron, const Cut& cut);
    Immersion underAll(const Lump& polyhedron);
    void clip(const Cut& cut, const Vec3& apex);

    std::vector<float> heights_;
    std::vector<Cut> crossing_;
    std::vector<Corners> triangles_, kept_;
};

}  // namespace hazumi
