// Making and changing soft bodies between steps.
#pragma once

#include "hazumi/query.hpp"
#include "soft/model.hpp"
#include "world/state.hpp"

namespace hazumi::soft {

/// One that is at rest in its shape at rest, and that nothing holds.
SoftBody makeSoftBody(std::shared_ptr<const SoftModel> model);
/// Gives it the pins and ties of its definition, whose bodies must exist.
void holdAsDefined(const State& state, SoftBody& body);

/// The node that stands for a point: itself, or the nearest of a solid's lattice.
Index nodeOfPoint(const SoftModel& model, Index point);
SoftPoint pointOf(const SoftBody& body, Index point);
/// Where a point was when `back` of the last step was still to come.
Position positionOf(const SoftBody& body, Index point, float back);

/// Ties a node to `other` as the two now stand, or pins it in place if that is null.
SoftHold& holdNode(const State& state, SoftBody& body, Index node, BodyId other);
/// Notes the nodes that lie in a body that it has just been tied to.
void buryNodes(const State& state, SoftBody& body, Index other);
/// Drops the holds on a node, and those to bodies that are gone.
void releaseHolds(const State& state, SoftBody& body, Index node = none);
/// Where a hold wants its node: for a tie now, and for a pin after the next step.
Position anchorOf(const State& state, const SoftHold& hold);

void boxSoftBody(SoftBody& body);

/// `direction` is of unit length. Leaves `hit` alone unless it meets the body nearer than `hit.distance`.
bool castAtSoftBody(const SoftBody& body, const Position& origin, const Vec3& direction, SoftHit& hit);

}  // namespace hazumi::soft
