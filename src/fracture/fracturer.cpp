#include "fracture/fracturer.hpp"

#include <algorithm>

#include "base/sort.hpp"
#include "world/body_setup.hpp"
#include "world/contacts.hpp"

namespace hazumi::fracture {
namespace {

Position intoWorld(const State& state, Index body, const Vec3d& point) {
    const Pose pose = state.bodies.originPose(body);
    return pose.position + toDouble(rotate(pose.rotation, toFloat(point)));
}

// Whether the loads may have changed enough to matter: by a twentieth of themselves, or a fiftieth of what the weakest
// bond bears, as a lever may make much of a little. Less than the analysis resolves never does.
bool hasChanged(const LoadSummary& now, const LoadSummary& then, double weakest) {
    const double change = abs(now.total - then.total) + length(now.net - then.net) + length(now.lean - then.lean);
    return then.total < 0 || change > max(min(now.total / 20, weakest / 50), max(now.total, weakest) / 1000);
}

void regainFriction(State& state, Index piece) {
    state.breakables[piece].slipsUntil = 0;
    state.pairs.forEachOf(state.bodies, piece, [&](Index pair) {
        state.pairs.forEachContact(pair, [&](Index contact) { assignFriction(state, state.pairs.contacts[contact]); });
    });
}

}  // namespace

std::span<const Index> Fracturer::breakByBlows(State& state, const Flights& flights, Array<TimeOfImpact>& blows,
                                               std::span<const Index> deflected, Array<Index>& lively) {
    shellSort(std::span(blows), [](const TimeOfImpact& a, const TimeOfImpact& b) { return a.before(b); });
    std::vector<BreakingBlow> read;
    read.reserve(blows.size());
    for (const TimeOfImpact& due : blows) read.emplace_back(state, due);
    blows.clear();

    const Index known = state.comingEvents.fractures.count();
    aftermath_.bodies.assign(deflected.begin(), deflected.end());
    for (const BreakingBlow& blow : read) blow.resolve(state, flights, workers_, aftermath_);
    for (Index event = known; event < state.comingEvents.fractures.count(); ++event) ghosts_.push_back(event);
    std::erase_if(aftermath_.bodies, [&](Index body) { return !state.bodies.forms[body].present; });
    std::erase_if(lively, [&](Index pair) { return state.pairs[pair].body[0] == none; });
    if (aftermath_.bodies.empty()) aftermath_.calmWith.clear();  // no sweep follows
    return aftermath_.bodies;
}

std::span<const Index> Fracturer::needingContacts(const State& state, std::span<const Index> swept) {
    Array<Index>& calmWith = aftermath_.calmWith;
    if (calmWith.empty()) return swept;
    std::erase_if(aftermath_.bodies, [&](Index body) {
        if (calmWith[body] == none) return false;
        bool amongSiblings = true;
        state.pairs.forEachOf(state.bodies, body, [&](Index index) {
            const Pair& pair = state.pairs[index];
            amongSiblings = amongSiblings && (!pair.solid || calmWith[pair.other(body)] == calmWith[body]);
        });
        return amongSiblings;
    });
    calmWith.clear();
    return aftermath_.bodies;
}

void Fracturer::breakNow(State& state, Breakup& breakup, const Position& point) {
    const std::span<const Index> pieces = breakup.replace(workers_);
    Scatter(state, pieces, breakup.whole, breakup.moment).release(state);
    for (const Index piece : pieces) state.breakables[piece].blowsLeft = Brittle::blowsPerStep;
    breakup.finish({}, point, {});
    bury(state, state.comingEvents.fractures.back());
}

// The solver may stop a slow landing within one substep, with a force that no load would explain. So a load must last.
void Fracturer::checkCrushing(State& state, Index body) {
    const Load* load = crushingLoad(state, body, *state.breakables[body].spec, loads_);
    if (!std::exchange(state.breakables[body].overloaded, load != nullptr) || load == nullptr) return;
    const Position point = intoWorld(state, body, load->point);
    if (Breakup breakup(state, body, solidOf(state, body), 0); breakup.shatter(point, 0, 0))
        breakNow(state, breakup, point);
}

bool Fracturer::splitStructure(State& state, Index body, const Cracks& cracks) {
    Breakup breakup(state, body, solidOf(state, body), 0);
    if (!breakup.split(cracks)) return false;
    const auto first = static_cast<std::size_t>(std::ranges::find(cracks, 1) - cracks.begin());
    breakNow(state, breakup,
             first < cracks.size() ? intoWorld(state, body, frameworkOf(state, body).springs[first].center)
                                   : state.bodies[body].center);
    return true;
}

void Fracturer::checkStructure(State& state, Index body) {
    Bonds& strengths = *state.breakables[body].spec->bonds;  // until it splits, which moves the record
    const Framework& framework = frameworkOf(state, body);
    const std::shared_ptr<const Analysis> last = state.breakables[body].analysis;
    const LoadSummary summary = summarize(state, body, loads_);
    const double weakest = framework.leastArea * min(min(strengths.tension, strengths.compression), strengths.shear);
    if (last && last->finished() && !hasChanged(summary, last->summary, weakest)) return;
    // Its parts may never have hung together.
    if (!last && splitStructure(state, body, Cracks(framework.bonds.size()))) return;

    const auto analysis = std::make_shared<Analysis>(last ? *last : Analysis{});
    state.breakables[body].analysis = analysis;
    if (analysis->finished()) {
        analysis->summary = summary;
        if (framework.bonds.empty()) return;
        analysis->begin(framework, loadsOnBlocks(state, body, framework, loads_));
    }
    analysis->proceed(framework);
    if (!analysis->finished()) return;

    const Cracks cracks = cracksUnderLoad(framework, strainOfBonds(framework, analysis->shifts, strengths));
    if (cracks.empty()) return;
    if (const Remains remains(framework, cracks);
        remains.count > 1 || remains.anchored == state.bodies.isDynamic(body)) {
        splitStructure(state, body, cracks);  // with no room for more debris, it holds
        return;
    }
    // Nothing has come off yet, and the load must find other ways.
    listCracks(framework, cracks, strengths.cracks);
    std::vector<Bond> left;
    for (Index i = 0; i < cracks.size(); ++i)
        if (cracks[i] == 0) left.push_back(framework.bonds[i]);
    state.breakables[body].framework = std::make_shared<const Framework>(framework, std::move(left));
    analysis->summary.total = -1;
}

bool Fracturer::endStep(State& state) {
    Breakables& all = state.breakables;
    if (all.empty()) return false;
    // In this order each joint is handed down from piece to piece.
    for (const Index event : ghosts_) bury(state, state.comingEvents.fractures[event]);
    ghosts_.clear();

    const Index known = state.comingEvents.fractures.count();
    for (Index body = 0; body < all.recordOf.count(); ++body) {
        if (!all.has(body)) continue;
        all[body].blowsLeft = Brittle::blowsPerStep;
        if (all[body].passing && state.clock.steps >= all[body].passingUntil) endPassing(state, body);
        if (all[body].slipsUntil > 0 && state.clock.steps >= all[body].slipsUntil) regainFriction(state, body);
        if (state.clock.steps >= all[body].expiry) {
            eraseBody(state, body);
        } else if (all[body].spec && state.bodies.forms[body].present) {
            const bool isStructure = all[body].spec->bonds.has_value();
            if (!isStructure && state.bodies.isAsleep(body)) continue;
            gatherLoads(state, body, loads_);
            isStructure ? checkStructure(state, body) : checkCrushing(state, body);
        }
    }
    return state.comingEvents.fractures.count() > known;
}

}  // namespace hazumi::fracture
