// Buoyancy and drag. A fluid of the density rho pushes the volume V that is in it up with rho g V, at the centre of
// that volume (Archimedes).
//
// Most bodies answer slowly beside a step, and get one force for all of it. A light or a small one may bob or stop
// within a step, and a force that lagged would throw it about. It is measured anew in each substep, and its drag is
// solved implicitly.
#pragma once

#include "fluids/drag.hpp"
#include "solver/solver.hpp"

namespace hazumi {

class FluidForces final : public SubstepStage {
public:
    FluidForces(State& state, Workers& workers);

    void beginStep();
    /// For awake bodies that have no Drive yet. It adds to their forces, and notes splashes and what may sleep.
    void act(std::span<const Index> bodies);

    bool begin(const Tier& tier, std::span<Drive> drives) override;
    void push() override;

private:
    [[nodiscard]] Swimmer swimmerOf(Index body, const Vec3& shift, const Vec3& turn, float time) const;
    [[nodiscard]] bool answersFast(Index body) const;
    void actOn(Index body, const Range& range);
    void watchRest(Index body, const Swimmer& swimmer, const Basin& basin, const Soaking& soaking,
                   SoakScratch& scratch);
    void noteSplash(Index body, const Swimmer& swimmer, const Basin& basin, const Soaking& soaking, const Range& range);
    void pushLively(Index body, SoakScratch& scratch);

    State& state_;
    Workers& workers_;
    std::vector<Basin> basins_;
    std::vector<Profile> profiles_;       // by geometry, made when a fluid first comes near it
    std::vector<SoakScratch> scratches_;  // for each worker
    Array<Index> near_, lively_, tierLively_;
    Collector<Index> foundLively_;
    Collector<Splash> foundSplashes_;

    // Of the tier that is being solved:
    std::span<Drive> drives_;
    float start_ = 0, time_ = 0, substep_ = 0;  // s
};

}  // namespace hazumi
