// The stages of a step that break things: blows at their times, and loads at the end.
#pragma once

#include "fracture/breaking_blow.hpp"
#include "fracture/loads.hpp"

namespace hazumi::fracture {

class Fracturer {
public:
    Fracturer(Memory memory, Workers& workers) : workers_(workers), aftermath_{memory}, ghosts_(memory) {}

    /// Carries out the blows and empties their list. Returns the bodies that need a new sweep: the pieces, and those of
    /// `deflected` that are left. `lively` loses the pairs of what broke.
    std::span<const Index> breakByBlows(State& state, const Flights& flights, Array<TimeOfImpact>& blows,
                                        std::span<const Index> deflected, Array<Index>& lively);

    /// Those of the `swept` bodies whose contacts must be found, once their pairs are. After a break that leaves out
    /// the pieces that can meet nothing.
    std::span<const Index> needingContacts(const State& state, std::span<const Index> swept);

    /// Removes what broke in this step, and old debris. Then it breaks what is overloaded, and returns whether
    /// that made new bodies.
    bool endStep(State& state);

    /// Between steps, for a body whose pieces are chosen. They go on as the whole did.
    void breakNow(State& state, Breakup& breakup, const Position& point);

private:
    void checkCrushing(State& state, Index body);
    void checkStructure(State& state, Index body);
    bool splitStructure(State& state, Index body, const Cracks& cracks);

    Workers& workers_;
    Aftermath aftermath_;
    Array<Index> ghosts_;  // this step's events of bodies that blows have broken
    std::vector<Load> loads_;
};

}  // namespace hazumi::fracture
