// Impacts, one after another in the order of their times, before the solver takes the step as a whole.
//
// A solver that treats all contacts at once cannot bounce truly: it does not know when in the step a ball lands,
// nor that in Newton's cradle each ball strikes the next in turn. So we forecast each impact, carry out those that
// come first, and forecast again for the bodies that they changed. A body that is thrown far off its path is swept
// anew from there, which is how a bullet can ricochet many times in one step.

#include <algorithm>

#include "base/sort.hpp"
#include "pipeline/forecast.hpp"
#include "pipeline/step.hpp"
#include "pipeline/strike.hpp"
#include "world/bounds.hpp"

namespace hazumi {
namespace {

constexpr int maxRounds = 256;  // the longest chain of impacts between two sweeps
constexpr int maxSweeps = 64;   // in one step

void forecastPairs(Simulation& sim, const Range& range, std::span<const Index> pairs) {
    sim.pairs.forEachListed(sim.bodies, pairs, [&](Index pair) {
        sim.pairs.forEachContact(pair, [&](Index contact) {
            if (const std::optional<Forecast> found = forecast(sim, sim.pairs.contacts[contact], contact))
                sim.foundForecasts.add(range, *found);
        });
    });
}

template <class Visit>
void forEachMover(const Simulation& sim, const Forecast& forecast, const Visit& visit) {
    for (const Index body : {forecast.a, forecast.b})
        if (sim.bodies.isDynamic(body)) visit(body);
}

// Takes the impacts that come first for both their bodies. They share no body, so they can be struck at once.
void pickDue(Simulation& sim) {
    for (Index i = 0; i < sim.forecasts.count(); ++i)
        forEachMover(sim, sim.forecasts[i], [&](Index body) {
            Index& first = sim.impactMarks[body].firstForecast;
            if (first == none || sim.forecasts[i].time < sim.forecasts[first].time) first = i;
        });
    sim.dueForecasts.clear();
    for (Index i = 0; i < sim.forecasts.count(); ++i) {
        bool due = true;
        forEachMover(sim, sim.forecasts[i], [&](Index body) { due = due && sim.impactMarks[body].firstForecast == i; });
        if (due) sim.dueForecasts.push_back(sim.forecasts[i]);
    }
    for (const Forecast& forecast : sim.forecasts)
        forEachMover(sim, forecast, [&](Index body) { sim.impactMarks[body].firstForecast = none; });
}

void noteStruck(Simulation& sim, Index body, Index round) {
    ImpactMark& mark = sim.impactMarks[body];
    if (mark.round == round) return;
    if (mark.round == 0) sim.struckBodies.push_back(body);
    mark.round = round;
    (mark.deflected ? sim.deflectedBodies : sim.bodyList).push_back(body);
}

void noteImpact(Simulation& sim, const Forecast& forecast, const Hit& hit, Index round) {
    ContactRecord& contact = sim.pairs.contacts[forecast.contact];
    if (contact.impacts++ == 0) sim.struckContacts.push_back(forecast.contact);
    if (hit.impulse > 0) {
        if (hit.speed > sim.settings.minHitSpeed) sim.comingEvents.hits.push_back(hit);
        sim.pairs[contact.pair].struck = true;
        sim.unsettledPairs.push_back(sim.pairs.id(contact.pair));
    }
    forEachMover(sim, forecast, [&](Index body) { noteStruck(sim, body, round); });
}

// A blow to a jointed body reaches others, so these are taken out of the due impacts and struck one at a time, the
// earliest first. An impact that is overtaken by that is forecast again.
void strikeJointed(Simulation& sim, Index round) {
    if (sim.joints.slots.count() == 0) return;
    Array<Forecast>& due = sim.dueForecasts;
    const auto jointed = [&](const Forecast& forecast) {
        return isJointed(sim, forecast.a) || isJointed(sim, forecast.b);
    };
    const auto overtaken = [&](const Forecast& forecast) {
        return sim.impactMarks[forecast.a].round == round || sim.impactMarks[forecast.b].round == round;
    };
    const auto earlier = [](const Forecast& a, const Forecast& b) {
        return a.time != b.time ? a.time < b.time : a.contact < b.contact;
    };
    if (std::ranges::none_of(due, jointed)) return;
    shellSort(std::span(due), earlier);

    Impact& impact = sim.scratches[0].impact;
    for (const Forecast& forecast : due) {
        if (!jointed(forecast) || overtaken(forecast)) continue;
        noteImpact(sim, forecast, strike(sim, forecast, impact, round), round);
        for (const ImpactBody& struck : impact.bodies)
            if (sim.bodies.isDynamic(struck.body)) noteStruck(sim, struck.body, round);
        for (const ImpactJoint& joint : impact.joints) sim.jointBlows.push_back({joint.joint, joint.block.impulse()});
    }
    std::erase_if(due, overtaken);
}

// For the bodies that were just struck, which are in `sim.bodyList`. Deflected ones wait for their new sweep.
void forecastAgain(Simulation& sim, Index round) {
    std::erase_if(sim.forecasts, [&](const Forecast& forecast) {
        return sim.impactMarks[forecast.a].round == round || sim.impactMarks[forecast.b].round == round;
    });
    sim.workers.parallelFor(sim.bodyList.count(), Pairs::walkWidth, [&](Range range) {
        Array<Index>& pairs = sim.scratchOf(range).indices;
        pairs.clear();
        const std::span struck = partOf(sim.bodyList, range);
        sim.pairs.forEachOfEach(sim.bodies, struck, [&](std::size_t i, Index pair) {
            if (sim.pairs[pair].firstContact == none) return;
            const Index other = sim.pairs[pair].other(struck[i]);
            const ImpactMark& mark = sim.impactMarks[other];
            if (!mark.deflected && (mark.round != round || struck[i] < other)) pairs.push_back(pair);
        });
        forecastPairs(sim, range, pairs);
    });
    sim.foundForecasts.drainInto(sim.forecasts);
}

void strikeInTurn(Simulation& sim, Index& round) {
    sim.workers.parallelFor(sim.livelyPairs.count(), 64,
                            [&](Range range) { forecastPairs(sim, range, partOf(sim.livelyPairs, range)); });
    sim.forecasts.clear();
    sim.foundForecasts.drainInto(sim.forecasts);

    for (int i = 0; i < maxRounds && !sim.forecasts.empty(); ++i) {
        pickDue(sim);
        ++round;
        sim.bodyList.clear();
        strikeJointed(sim, round);
        sim.impactHits.resize(sim.dueForecasts.size());
        sim.workers.parallelFor(sim.dueForecasts.count(), 4, [&](Range range) {
            for (Index k = range.begin; k < range.end; ++k)
                sim.impactHits[k] = strike(sim, sim.dueForecasts[k], sim.scratchOf(range).impact, round);
        });
        for (Index k = 0; k < sim.dueForecasts.count(); ++k)
            noteImpact(sim, sim.dueForecasts[k], sim.impactHits[k], round);
        forecastAgain(sim, round);
    }
    for (const Index contact : sim.struckContacts) sim.pairs.contacts[contact].impacts = 0;
    sim.struckContacts.clear();
}

// Finds the pairs and contacts on the deflected bodies' new paths.
void sweepDeflected(Simulation& sim) {
    for (const Index body : sim.deflectedBodies) {
        const BodyPose<float>& pose = sim.bodies.poses[body];
        const SpatialVector<float>& velocity = sim.bodies.velocity(body);
        sim.waypoints.push_back({body, pose.clock, sim.bodies[body].center + toDouble(velocity.linear * pose.clock),
                                 rotationBy(velocity.angular * pose.clock) * pose.rotation, sim.waypoints.count()});
        const Aabb &box = sim.broadPhase.box(body), needed = sweptBox(sim, body);
        if (!encloses(box, needed)) sim.boxChanges.push_back({body, merged(box, needed)});
    }
    findNewPairs(sim);

    sim.pairList.clear();
    sim.pairs.forEachOfEach(sim.bodies, sim.deflectedBodies, [&](std::size_t i, Index pair) {
        const Index body = sim.deflectedBodies[i], other = sim.pairs[pair].other(body);
        if (sim.pairs[pair].solid && (!sim.impactMarks[other].deflected || body < other)) sim.pairList.push_back(pair);
    });
    for (const Index body : sim.deflectedBodies) sim.impactMarks[body] = {.round = sim.impactMarks[body].round};
    sim.deflectedBodies.clear();
    updateListedContacts(sim);
}

}  // namespace

void resolveImpacts(Simulation& sim) {
    sim.impactMarks.resize(sim.bodies.slots.capacity());
    sim.waypoints.clear();
    Index round = 0;
    for (int sweep = 0; sweep < maxSweeps; ++sweep) {
        strikeInTurn(sim, round);
        if (sim.deflectedBodies.empty()) break;
        sweepDeflected(sim);
    }
    for (const Index body : sim.struckBodies) sim.impactMarks[body] = {};
    sim.struckBodies.clear();
    std::ranges::sort(sim.waypoints, {}, [](const Waypoint& corner) { return std::pair(corner.body, corner.order); });
}

std::span<const Waypoint> waypointsOf(const Simulation& sim, Index body) {
    return std::ranges::equal_range(sim.waypoints, body, {}, &Waypoint::body);
}

}  // namespace hazumi
