// One impact: it gathers what takes part into a Blow, and puts the bodies on their new paths.
#pragma once

#include "dynamics/inertia.hpp"
#include "impacts/blow.hpp"
#include "impacts/time_of_impact.hpp"

namespace hazumi {

class alignas(128) Impact {
public:
    /// A body whose path the impact changed.
    struct Struck {
        Index body;
        float strayed;  // m by which its surface may now leave its old path
    };

    explicit Impact(Memory memory) : blow(memory), struck(memory), arrivals_(memory) {}

    /// Carries out the impact. Unless it `spreads`, it changes no dynamic body but its own two. One that does is passed
    /// on by the joints and the touching contacts of each body that it moves. The hit has no impulse if nothing was
    /// struck.
    Hit resolve(State& state, const Flights& flights, const TimeOfImpact& due, bool spreads);

    // Of the latest:
    Blow blow;
    Array<Struck> struck;

private:
    class Builder;

    /// A participant of the blow, at its time.
    struct Arrival {
        float time;  // s into the step
        Attitude attitude;
        bool opened = false;  // its joints and contacts are in the blow
    };

    void redirect(State& state, Index participant);

    Array<Arrival> arrivals_;
};

}  // namespace hazumi
