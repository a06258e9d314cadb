// Tells the game when a soft body meets a body, and when they part.
#pragma once

#include "world/state.hpp"

namespace hazumi::soft {

/// After a step. `scratch` is working memory.
void noteEvents(State& state, Index softBody, std::vector<SoftEvent>& scratch);

/// Reports the end of all that a soft body has met, as it is removed.
void noteRemoval(State& state, const SoftBody& body);

}  // namespace hazumi::soft
