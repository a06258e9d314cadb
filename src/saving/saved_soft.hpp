// Soft bodies in a saved state. Each is built again from its definition, and then given what has changed since.
#pragma once

#include "base/archive.hpp"
#include "world/state.hpp"

namespace hazumi {

void transfer(Archive& archive, SoftEvent& event);

/// Writes or reads the soft bodies of the slots in use. Reading fails the archive if they make no sense.
void transferSoftBodies(Archive& archive, const Slots<SoftBodyId>& slots, Array<SoftBody>& records);

}  // namespace hazumi
