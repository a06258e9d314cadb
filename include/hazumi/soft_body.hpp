// Soft bodies: ropes, cloth and solids, which are points with mass that move each by itself.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "hazumi/material.hpp"
#include "hazumi/types.hpp"

namespace hazumi {

namespace limits {
inline constexpr std::uint32_t softBodies = 10'000;   ///< in one world
inline constexpr std::uint32_t softPoints = 300'000;  ///< of one soft body
inline constexpr std::uint32_t softFaces = 600'000;   ///< triangles of one soft body
inline constexpr int softResolution = 32;
}  // namespace limits

using SoftBodyId = Id<struct SoftBodyTag>;

enum class SoftType : std::uint8_t {
    Rope,   ///< a line through its points; with `bending`, a rod
    Cloth,  ///< a sheet of triangles; with `pressure`, a balloon
    Solid,  ///< all that a closed surface of triangles holds
};

/// A point that goes where a body takes it, and pulls on the body.
struct SoftTie {
    std::uint32_t point = 0;
    BodyId body{};
};

struct SoftBodyDef {
    SoftType type = SoftType::Rope;
    Position position{};                     ///< m; what `points` are measured from
    std::vector<Vec3> points{};              ///< m; its shape at rest
    std::vector<std::uint32_t> triangles{};  ///< three points for each; none for a rope
    std::vector<std::uint32_t> pinned{};     ///< points that stay where they are
    std::vector<SoftTie> ties{};
    Vec3 velocity{};  ///< m/s

    float mass = 1;                    ///< kg, of all of it
    std::optional<float> radius{};     ///< m; of a rope, or half a cloth's thickness
    std::optional<float> stiffness{};  ///< against stretching: N for a rope (EA), N/m for a cloth, Pa for a solid
    float poissonRatio = 0.3f;         ///< of a cloth or a solid that has a `stiffness`
    float bending = 0;                 ///< stiffness against bending: N m^2 for a rope (EI), N m for a cloth
    float twisting = 0;                ///< stiffness of a rod against twisting, in N m^2 (GJ)
    std::optional<float> shear{};      ///< N/m; makes a cloth a weave, with this stiffness against shearing
    float pressure = 0;                ///< Pa, of the gas in a closed cloth at its volume at rest
    float strength = infinity;         ///< it tears past this tension: N for a rope, N/m for a cloth
    float yieldStrain = infinity;      ///< a solid keeps the dent of a strain past this
    float damping = 0.06f;             ///< the share of critical damping in its slowest swing
    std::optional<Vec3> wind{};        ///< m/s, of the air around it; by default there is no air
    int resolution = 4;                ///< cells along a solid's longest side

    Material material{};  ///< only its friction counts
    Filter filter{};
    bool selfCollision = true;  ///< of a rope or a cloth
    bool canSleep = true;
    std::uint64_t userData = 0;
};

struct SoftBodyState {
    std::uint32_t points = 0;    ///< how many it has
    std::uint32_t tears = 0;     ///< how many links or triangles it has lost
    std::uint32_t substeps = 0;  ///< that its last step took
    float length = 0;            ///< m, of a rope at rest
    float tension = 0;           ///< N, the greatest in a rope
    bool asleep = false;
    std::uint64_t userData = 0;
};

struct SoftPoint {
    Position position{};  ///< m
    Vec3 velocity{};      ///< m/s
    bool held = false;    ///< it is pinned or tied
};

/// A body that a soft body pushed or pulled in its last step.
struct SoftTouch {
    BodyId body{};
    Vec3 force{};  ///< N on the body
};

/// A soft body began or ceased to touch a body, or to be in a sensor.
struct SoftEvent {
    SoftBodyId softBody{};
    BodyId body{};
    bool sensor = false;  ///< it came into the body's sensor, or left it
    bool began = false;
};

/// Where a ray meets a soft body. It is false if it meets none.
struct SoftHit {
    SoftBodyId softBody{};
    std::uint32_t point = 0;  ///< the nearest of its points
    Position position{};      ///< m
    Vec3 normal{};            ///< toward the ray's origin
    float distance = 0;       ///< m
    explicit operator bool() const { return static_cast<bool>(softBody); }
};

}  // namespace hazumi
