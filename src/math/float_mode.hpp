// The processor's floating-point mode.
#pragma once

#include <cstdint>

namespace hazumi {

/// While it lives, this thread rounds to nearest, keeps denormals and traps nothing, as WebAssembly always does.
/// Games often flush denormals, which would change our bits. Every call that changes a world begins with one.
class StrictFloats {
public:
    StrictFloats();
    ~StrictFloats();
    StrictFloats(const StrictFloats&) = delete;
    StrictFloats& operator=(const StrictFloats&) = delete;

private:
    std::uint64_t callersMode_;
};

}  // namespace hazumi
