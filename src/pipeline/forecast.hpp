// When in the step a contact will be struck, and whether that is an impact or is left to the solver.
#pragma once

#include <optional>

#include "pipeline/simulation.hpp"

namespace hazumi {

// A slower rebound would rise under 0.05 mm (h = v^2 / 2g). Nobody could see it, and it would keep the body awake.
inline constexpr float minReboundSpeed = 0.03f;  // m/s

// A blow that would carry a body this share of its core in one step is an impact even with no bounce: what it
// does must be known before the step is solved, so that the bodies' new paths can be swept.
inline constexpr float violentShare = 1.0f;

// So is a landing on an edge or a face above this speed. The solver stops the points one after another, which
// rocks the body and lets it walk; an impact stops them together.
inline constexpr float slapSpeed = 1;  // m/s

/// The travel in one step, in m, below which a pair has no impacts. It is halved, since gravity may add speed.
inline float calmTravel(float restitution, float core, float step) {
    const float bounceSpeed = restitution > 0 ? minReboundSpeed / restitution : infinity;
    return 0.5f * min(min(bounceSpeed, slapSpeed) * step, violentShare * core);
}

/// The acceleration that a body will really have until it is struck: none if something bears it.
Vec3 freeAcceleration(const Simulation& sim, Index body);

/// How a point of a contact moves along the normal, at the time of its frame.
struct Approach {
    float separation;  // m
    float speed;       // m/s; positive is parting
};

Approach approachOf(const Simulation& sim, Index a, Index b, const ContactFrame<float>& frame,
                    const TouchPoint<float>& touch, float acceleration);

/// `index` only names the contact in the result, so a contact that is not yet in the world can be asked about.
std::optional<Forecast> forecast(const Simulation& sim, const ContactRecord& contact, Index index);

}  // namespace hazumi
