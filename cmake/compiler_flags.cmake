# Flags are set on our own targets only, so that a parent project's are left alone.

# Strict maths, whatever the parent asks for: fused or reordered arithmetic would change the bits.
function(hazumi_strict_flags target)
  if(MSVC)
    target_compile_options(${target} PRIVATE /fp:precise /W4 /utf-8 /bigobj)
  else()
    target_compile_options(${target} PRIVATE -fno-fast-math -ffp-contract=off -fno-math-errno -Wall -Wextra -Wshadow)
    # When GCC 12 pairs up scalar code, it drops the rounding from a double that is made a float and then a double again.
    target_compile_options(${target} PRIVATE "$<$<CXX_COMPILER_ID:GNU>:-fno-tree-slp-vectorize>")
  endif()
  if(MINGW)
    target_compile_options(${target} PRIVATE -Wa,-mbig-obj)  # unoptimised, a folder has over 32,767 sections
  endif()
endfunction()

function(hazumi_engine_flags target)
  hazumi_strict_flags(${target})
  if(MSVC)
    target_compile_options(${target} PRIVATE /GR-)
  else()
    target_compile_options(${target} PRIVATE -fno-exceptions -fno-rtti)
  endif()
endfunction()

# The solver's kernels are compiled once for each instruction set, and chosen at run time.
function(hazumi_instruction_sets avx2_source avx512_source)
  if(NOT CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64|amd64")
    return()
  endif()
  if(MSVC)
    set_source_files_properties(${avx2_source} PROPERTIES COMPILE_OPTIONS /arch:AVX2)
    set_source_files_properties(${avx512_source} PROPERTIES COMPILE_OPTIONS /arch:AVX512)
  else()
    set_source_files_properties(${avx2_source} PROPERTIES COMPILE_OPTIONS -mavx2)
    # GCC 12 warns about the placeholders inside its own AVX-512 intrinsics.
    set_source_files_properties(${avx512_source} PROPERTIES COMPILE_OPTIONS
      "-mavx512f;-mavx512dq;-mavx512vl;$<$<CXX_COMPILER_ID:GNU>:-Wno-uninitialized>;$<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>")
  endif()
  if(MINGW)
    # GCC spills wide registers with aligned moves, to a stack that it aligns to only 16 bytes on Windows (GCC bug 54412).
    set_property(SOURCE ${avx2_source} ${avx512_source} APPEND PROPERTY COMPILE_OPTIONS
      "$<$<CXX_COMPILER_ID:GNU>:-Wa,-muse-unaligned-vector-move>")
  endif()
endfunction()
