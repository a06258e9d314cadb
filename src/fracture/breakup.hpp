// One body on its way to pieces: choosing their shapes, and putting them into the world.
#pragma once

#include "fracture/cracks.hpp"
#include "fracture/scatter.hpp"
#include "tasks/workers.hpp"
#include "world/breakable_setup.hpp"

namespace hazumi::fracture {

/// Of a body that can break.
SolidForm solidOf(const State& state, Index body);

/// A structure's framework, whose bonds are found when it is first asked for.
const Framework& frameworkOf(State& state, Index body);

/// Keeps a piece from colliding with one other body for some steps. One of the two must be new, and so have no pairs.
void beginPassing(State& state, Index piece, Index other, std::uint64_t lastStep);
void endPassing(State& state, Index piece);

class Breakup {
public:
    /// `time` is in s into the step.
    Breakup(State& state, Index body, SolidForm solid, float time);

    // Each of these chooses the pieces, and returns whether there are any. Points are in the world.

    /// As its `breakable` says. Of a structure, what is within `radius` m comes loose, and then more up to `mass` kg.
    bool shatter(const Position& point, double radius, double mass);
    bool cut(const Position& point, const Vec3& normal);
    /// For a structure that these cracks take apart.
    bool split(const Cracks& cracks);

    /// Adds the pieces at rest, and takes the whole out of all collisions. Returns the pieces.
    std::span<const Index> replace(Workers& workers);
    /// Reports it, and has the pieces' boxes follow the velocities that they were given.
    void finish(BodyId other, const Position& point, const Vec3& impulse);

    /// How far a line from the point runs in the solid, and where it last leaves it, in m.
    [[nodiscard]] std::pair<double, double> wayThrough(const Position& point, const Vec3d& direction) const;
    [[nodiscard]] double density() const;  // kg/m^3, once it has pieces

    const Index whole;
    const Moment moment;
    const Breakable spec;

private:
    [[nodiscard]] Vec3d intoGeometry(const Position& point) const;
    [[nodiscard]] Index room() const;
    [[nodiscard]] BodyDef definitionOf(const Cutout& cutout, BodyDef def) const;
    void adopt(Index piece, Cutout& cutout);

    State& state_;
    SolidForm solid_;
    double scale_;
    std::vector<ConvexPart> parts_;
    std::vector<Skin> skins_;
    std::vector<Cutout> cutouts_;
    double volume_ = 0;   // of all cutouts, in the geometry's units
    bool isCut_ = false;  // by the game, which does not count toward its depth
    std::vector<Index> pieces_;
};

/// Removes a body that has been replaced. Each of its joints passes to the piece nearest to its anchor.
void bury(State& state, const Fracture& fracture);

}  // namespace hazumi::fracture
