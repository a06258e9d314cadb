// The stages of a step that break things: blows at their times, and loads at the end.
#pragma once

#include "fracture/loads.hpp"
#include "impacts/time_of_impact.hpp"
#include "tasks/workers.hpp"

namespace hazumi::fracture {

class Breakup;

class Fracturer {
public:
    Fracturer(Memory memory, Workers& workers) : workers_(workers), swept_(memory), ghosts_(memory) {}

    /// Carries out the blows and empties their list. Returns the bodies that need a new sweep: the pieces, and those of
    /// `deflected` that are left. `lively` loses the pairs of what broke.
    std::span<const Index> breakByBlows(State& state, const Flights& flights, Array<TimeOfImpact>& blows,
                                        std::span<const Index> deflected, Array<Index>& lively);

    /// Removes what broke in this step, and old debris. Then it breaks what is overloaded, and returns whether
    /// that made new bodies.
    bool endStep(State& state);

    /// Between steps, for a body whose pieces are chosen. They go on as the whole did.
    void breakNow(State& state, Breakup& breakup, const Position& point);

private:
    void checkCrushing(State& state, Index body, const Breakable& spec);
    void checkStructure(State& state, Index body, const Bonds& strengths);
    bool splitStructure(State& state, Index body, const std::vector<std::uint8_t>& cracks);

    Workers& workers_;
    Array<Index> swept_;
    Array<Index> ghosts_;  // this step's events of bodies that blows have broken
    std::vector<Load> loads_;
};

}  // namespace hazumi::fracture
