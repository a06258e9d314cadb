// A world's default memory. The heap keeps the blocks that growing arrays leave behind, which comes to a quarter of a
// large world's memory. So large blocks are pages straight from the system, and go back to it when they are outgrown.
#pragma once

#include <memory_resource>

namespace hazumi {

/// It lasts as long as the program. Outside Linux it is new and delete.
std::pmr::memory_resource* pageMemory();

}  // namespace hazumi
