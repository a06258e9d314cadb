// Things that break: how one is described, and what it leaves. docs/fracture.md has the guide.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "hazumi/types.hpp"

namespace hazumi {

enum class FracturePattern : std::uint8_t {
    Chunks,     ///< as of pottery or stone
    Shards,     ///< wedges and rings around the blow, as of a pane
    Splinters,  ///< long pieces along the grain
    Parts,      ///< the parts of its compound, as an artist made them
};

/// What the joins between a structure's parts can bear. The defaults are about those of good mortar.
struct Bonds {
    float tension = 1e6f;      ///< Pa
    float compression = 2e7f;  ///< Pa
    float shear = 1e6f;        ///< Pa; friction adds 0.6 of the pressure to it
    /// Pairs of parts, one after another, whose bond has failed. A part paired with itself has left the ground.
    std::vector<std::uint32_t> cracks{};
    bool operator==(const Bonds&) const = default;
};

/// By default a body breaks like pottery, whatever its size and mass.
struct Breakable {
    int pieces = 12;                  ///< about how many one break makes
    float speed = 4;                  ///< m/s at which a hard floor breaks it; what is lighter must be faster
    std::optional<float> strength{};  ///< Pa of load that crush it; by default its density times 8,000 m^2/s^2
    FracturePattern pattern = FracturePattern::Chunks;
    std::optional<Vec3> grain{};   ///< of splinters, in the body's axes; by default its longest way
    int depth = 1;                 ///< how often it breaks: with 2, its pieces can break once more
    float minSize = 0;             ///< m; it makes fewer pieces rather than ones that are narrower
    float lifetime = infinity;     ///< s after which its pieces are removed
    std::optional<Bonds> bonds{};  ///< makes its compound a structure, whose parts are bonded where they touch
    bool operator==(const Breakable&) const = default;
};

/// A body broke, and is gone.
struct Fracture {
    BodyId body{};
    std::vector<BodyId> pieces{};
    BodyId other{};              ///< what struck it; null for a load or a call
    Position point{};            ///< m
    Vec3 impulse{};              ///< N s that it took from the blow before it gave way
    std::uint64_t userData = 0;  ///< its own, which its pieces have too
};

/// A piece of something that broke. It was born with its origin at its centre of mass, and its axes along the whole's.
struct Debris {
    BodyId body{};
    BodyId origin{};              ///< the body that the game made, however often it has broken since
    std::uint32_t number = 0;     ///< counts the pieces of that origin from 0, in the order of their births
    Vec3 offset{};                ///< m; where its origin lay in the axes of `origin`, scaled
    std::uint64_t shapeHash = 0;  ///< tells it from another piece that gets the same id after a rollback
};

/// A flat face of a piece, in the piece's axes.
struct DebrisFace {
    std::vector<Vec3> corners{};  ///< counter-clockwise from outside
    Vec3 normal{};
    std::uint32_t hull = 0;  ///< which of the piece's convex hulls it bounds
    bool fresh = false;      ///< it lay inside the whole
};

}  // namespace hazumi
