#include "math/float_mode.hpp"

#include "base/compiler.hpp"

#if HAZUMI_X86
#include <xmmintrin.h>
#endif

namespace hazumi {
namespace {

#if HAZUMI_X86
constexpr std::uint64_t strictMode = 0x1f80;  // MXCSR with every exception masked
constexpr std::uint64_t statusFlags = 0x3f;
std::uint64_t readMode() { return _mm_getcsr() & ~statusFlags; }
void writeMode(std::uint64_t mode) { _mm_setcsr(static_cast<unsigned>(mode)); }
#elif HAZUMI_NEON
constexpr std::uint64_t strictMode = 0;  // FPCR
std::uint64_t readMode() { return HAZUMI_READ_FPCR(); }
void writeMode(std::uint64_t mode) { HAZUMI_WRITE_FPCR(mode); }
#else
constexpr std::uint64_t strictMode = 0;
std::uint64_t readMode() { return strictMode; }
void writeMode(std::uint64_t /*mode*/) {}
#endif

}  // namespace

StrictFloats::StrictFloats() : callersMode_(readMode()) {
    if (callersMode_ != strictMode) writeMode(strictMode);
}

StrictFloats::~StrictFloats() {
    if (callersMode_ != strictMode) writeMode(callersMode_);
}

}  // namespace hazumi
