// Impacts, one after another in the order of their times, before the solver takes a slice as a whole.
//
// A solver that treats all contacts at once cannot bounce truly: it does not know when in the step a ball lands,
// nor that in Newton's cradle each ball strikes the next in turn. So we find each impact's time, carry out those that
// come first, and look again at the bodies that they changed. A body that is thrown far off its path must be swept
// anew from there, which is how a bullet can ricochet many times in one step.
#pragma once

#include "impacts/impact.hpp"
#include "tasks/collector.hpp"

namespace hazumi {

class ImpactQueue {
public:
    ImpactQueue(Memory memory, Workers& workers);

    /// Carries out the impacts of the slice's pairs in `lively`, and all that follow from them on the paths as they
    /// were swept. Leaves in `lively` the pairs that are another slice's. Returns the bodies that need a new sweep.
    std::span<const Index> run(State& state, const Flights& flights, Array<Index>& lively);

    /// Forgets what the slice did to its bodies.
    void endSlice();
    /// Forgets what the joints bore in this step's impacts.
    void endStep(Joints& joints);

    Array<Index> yieldedJoints;    // an impact has reached their rating; the caller breaks them and clears this
    Array<TimeOfImpact> breaking;  // these blows would break a body; likewise. Their bodies are among the deflected

private:
    /// What a body has been through in this slice.
    struct Mark {
        Index firstDue = none;   // into `pending_`
        Index round = 0;         // of its latest impact
        Index looks = 0;         // at its pairs
        float strayed = 0;       // m from the path along which it was swept
        bool deflected = false;  // so far that it must be swept again
    };

    void foresee(const Flights& flights, const Range& range, std::span<const Index> pairs);
    void pickDue(const Bodies& bodies);
    void setBreakingAside(const Bodies& bodies);
    void resolveSpreading(State& state, const Flights& flights);
    void resolveRest(State& state, const Flights& flights);
    void noteImpact(State& state, const TimeOfImpact& due, const Hit& hit);
    void noteStruck(const Impact::Struck& struck);
    void noteYielded(const State& state, Index joint);
    void foreseeAgain(const Flights& flights);
    [[nodiscard]] bool overtaken(const TimeOfImpact& due) const {
        return marks_[due.a].round == round_ || marks_[due.b].round == round_;
    }

    Memory memory_;
    Workers& workers_;
    std::vector<Impact> impacts_;          // for each worker
    std::vector<Array<Index>> pairLists_;  // likewise
    Index round_ = 0;
    Array<TimeOfImpact> pending_{memory_}, due_{memory_};
    Array<Hit> hits_{memory_};
    Array<Mark> marks_{memory_};  // for each body
    Array<Index> struckInSlice_{memory_}, struckInRound_{memory_}, deflected_{memory_}, struckContacts_{memory_};
    Array<Index> struckJoints_{memory_};
    Collector<TimeOfImpact> foundImpacts_{memory_, workers_};
    Collector<Index> postponedPairs_{memory_, workers_};
    Collector<Impact::Struck> foundStruck_{memory_, workers_};
};

}  // namespace hazumi
