// Vectors, rotations and handles. They are plain data: arithmetic compiled with a game's own flags could
// give other bits than the engine's, so the public headers hold none.
#pragma once

#include <cstdint>
#include <limits>

namespace hazumi {

inline constexpr const char* version = "0.1.0";

/// Equal input gives equal bits on every machine that runs the same simulation version.
inline constexpr std::uint32_t simulationVersion = 3;

/// No limit, or a mass or moment that nothing can move.
inline constexpr float infinity = std::numeric_limits<float>::infinity();

template <class Real>
struct Vector3 {
    Real x{}, y{}, z{};
    bool operator==(const Vector3&) const = default;
};

template <class Real>
struct Quaternion {
    Real x{}, y{}, z{}, w{1.0f};
    bool operator==(const Quaternion&) const = default;
};

using Vec3 = Vector3<float>;
using Position = Vector3<double>;  ///< m; doubles, so that a world may span 1,000 km
using Quat = Quaternion<float>;    ///< normalised by the engine when it is given

struct Pose {
    Position position{};
    Quat rotation{};
    bool operator==(const Pose&) const = default;
};

/// The rotation Rx Ry Rz (three.js's XYZ order) of three angles in rad, with the same bits on every machine.
Quat rotationFromEuler(double x, double y, double z);

/// The rotation by `angle` rad about `axis`, with the same bits on every machine.
Quat rotationAbout(Vec3 axis, double angle);

/// Names an object of one world. A zeroed id is null. An id stays stale once its object is removed, even when
/// the index is used again.
template <class Tag>
struct Id {
    std::uint32_t index = 0;
    std::uint32_t generation = 0;
    explicit operator bool() const { return generation != 0; }
    bool operator==(const Id&) const = default;
};

using BodyId = Id<struct BodyTag>;
using JointId = Id<struct JointTag>;
using CharacterId = Id<struct CharacterTag>;

}  // namespace hazumi
