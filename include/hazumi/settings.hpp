// The settings of a world, and what it runs on.
#pragma once

#include <cstdint>
#include <memory_resource>

#include "hazumi/body.hpp"
#include "hazumi/types.hpp"

namespace hazumi {

struct WorldSettings {
    Vec3 gravity{0, -9.81f, 0};                ///< m/s^2
    double deltaTime = 1.0 / 60;               ///< s, the length of a step
    int substeps = 4;                          ///< of the solver: the least in each step
    bool sleep = true;                         ///< resting islands stop costing time
    Locks locks{};                             ///< for bodies that have none of their own
    float minHitSpeed = 0.5f;                  ///< m/s; slower meetings make no Hit
    int maxCatchUp = 8;                        ///< the most steps in one `advance`; time beyond them is dropped
    std::optional<std::uint32_t> maxDebris{};  ///< pieces of broken bodies at one time; by default 20,000
    bool operator==(const WorldSettings&) const = default;
};

/// Every instruction set gives the same bits.
enum class InstructionSet : std::uint8_t {
    Best,     ///< the widest that this processor has
    Scalar,   ///< the reference
    Simd128,  ///< SSE2, NEON or WebAssembly SIMD
    Avx2,
    Avx512,
};

/// A game's own job system. A step submits up to `threads - 1` jobs, which help it until it ends. It does not need
/// them to start: one that starts late returns at once. Each must have run before the world is destroyed.
struct JobSystem {
    void (*submit)(void* context, void (*job)(void* data), void* data) = nullptr;
    void* context = nullptr;
};

/// What a world runs on. None of it changes a result.
struct Host {
    int threads = 1;                                       ///< the caller's included; 0 for one on each core
    InstructionSet instructionSet = InstructionSet::Best;  ///< or the next narrower one that the processor has
    JobSystem jobs{};                                      ///< by default the world starts threads of its own
    /// Holds the world's arrays, and must outlive it and its snapshots. Worker threads use it too. By default new
    /// and delete; on Linux, large arrays are mapped from the system.
    std::pmr::memory_resource* memory = nullptr;
};

}  // namespace hazumi
