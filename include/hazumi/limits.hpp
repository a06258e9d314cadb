// Input past one of these limits is refused with ErrorCode::LimitExceeded.
#pragma once

#include <cstdint>

namespace hazumi::limits {

inline constexpr std::uint32_t bodies = 1'000'000;         ///< in one world
inline constexpr std::uint32_t joints = 1'000'000;         ///< in one world
inline constexpr std::uint32_t hullVertices = 1'000'000;   ///< given for one hull
inline constexpr std::uint32_t meshTriangles = 4'000'000;  ///< and vertices, of one mesh or height field
inline constexpr std::uint32_t parts = 65'536;             ///< in one compound, nested ones included
inline constexpr int compoundDepth = 32;
inline constexpr std::uint32_t bones = 1'024;  ///< in one ragdoll's skeleton
inline constexpr int prismSides = 1'024;
inline constexpr int substeps = 256;
inline constexpr int threads = 256;
inline constexpr std::uint32_t pathPoints = 65'536;
inline constexpr std::uint32_t waves = 16;    ///< of one fluid
inline constexpr std::uint32_t wheels = 256;  ///< of one vehicle
inline constexpr int pieces = 10'000;         ///< that one break is asked for
inline constexpr int breakDepth = 8;

inline constexpr double position = 1e9;      ///< m from the origin, along each axis
inline constexpr float minSize = 1e-5f;      ///< m; a radius or an edge, after scaling
inline constexpr float maxSize = 1e6f;       ///< m
inline constexpr float minMass = 1e-9f;      ///< kg
inline constexpr float maxMass = 1e15f;      ///< kg; `infinity` is accepted too
inline constexpr float speed = 1e6f;         ///< m/s and rad/s; the engine also caps speeds here
inline constexpr float acceleration = 1e9f;  ///< m/s^2; gravity and fields
inline constexpr double minTimeStep = 1e-6;  ///< s
inline constexpr double maxTimeStep = 1;     ///< s

}  // namespace hazumi::limits
