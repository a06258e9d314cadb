// All that differs between compilers.
#pragma once

#if defined(_MSC_VER) && !defined(__clang__)
#include <intrin.h>
#define HAZUMI_INLINE __forceinline
#define HAZUMI_UNROLL
#define HAZUMI_PREFETCH(address) static_cast<void>(address)
#define HAZUMI_READ_FPCR() _ReadStatusReg(ARM64_FPCR)
#define HAZUMI_WRITE_FPCR(mode) _WriteStatusReg(ARM64_FPCR, mode)
#else
// Arithmetic is always inlined. Besides the speed, a copy compiled for AVX2 can then never be linked in for
// code that must run without it.
#define HAZUMI_INLINE [[gnu::always_inline]] inline
// The sanitize preset makes this empty. Its checks hide the counts of loops, and each would then be copied 16 times.
#ifndef HAZUMI_UNROLL
#define HAZUMI_UNROLL _Pragma("GCC unroll 16")
#endif
#define HAZUMI_PREFETCH(address) __builtin_prefetch(address)
#define HAZUMI_READ_FPCR()                         \
    [] {                                           \
        unsigned long long mode;                   \
        asm volatile("mrs %0, fpcr" : "=r"(mode)); \
        return mode;                               \
    }()
#define HAZUMI_WRITE_FPCR(mode) asm volatile("msr fpcr, %0" : : "r"(mode))
#endif

#if defined(__x86_64__) || defined(_M_X64)
#define HAZUMI_X86 1
#elif defined(__aarch64__) || defined(_M_ARM64)
#define HAZUMI_NEON 1
#elif defined(__wasm_simd128__)
#define HAZUMI_WASM_SIMD 1
#endif

#if !defined(__wasm__)
#define HAZUMI_THREADS 1
#endif

// Tells the processor that this thread only waits for another.
#if defined(_MSC_VER) && !defined(__clang__) && HAZUMI_X86
#define HAZUMI_PAUSE() _mm_pause()
#elif defined(_MSC_VER) && !defined(__clang__)
#define HAZUMI_PAUSE() __yield()
#elif HAZUMI_X86
#define HAZUMI_PAUSE() __builtin_ia32_pause()
#elif HAZUMI_NEON
#define HAZUMI_PAUSE() asm volatile("isb")
#endif

// Also under clang-cl, whose builtins for this need a library that it does not link.
#if defined(_MSC_VER)
extern "C" int __isa_available;
#define HAZUMI_HAS_AVX2() (__isa_available >= 5)
#define HAZUMI_HAS_AVX512() (__isa_available >= 6)
#else
#define HAZUMI_HAS_AVX2() (__builtin_cpu_init(), __builtin_cpu_supports("avx2"))
#define HAZUMI_HAS_AVX512() \
    (__builtin_cpu_init(), __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl"))
#endif
