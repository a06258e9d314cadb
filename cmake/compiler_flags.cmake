# Flags are set on our own targets only, so that a parent project's are left alone.

if(CMAKE_CXX_COMPILER_ID STREQUAL MSVC AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 19.30)
  message(FATAL_ERROR "Hazumi needs Visual Studio 2022 or later. Earlier ones fuse arithmetic, which changes the results.")
endif()
if(CMAKE_SYSTEM_NAME STREQUAL Darwin AND CMAKE_OSX_DEPLOYMENT_TARGET AND CMAKE_OSX_DEPLOYMENT_TARGET VERSION_LESS 14)
  message(FATAL_ERROR "Hazumi uses std::pmr, which needs CMAKE_OSX_DEPLOYMENT_TARGET 14 or later.")
endif()

# Strict maths, whatever the parent asks for: fused or reordered arithmetic would change the bits.
function(hazumi_strict_flags target)
  if(MSVC)
    target_compile_options(${target} PRIVATE /fp:precise /W4 /utf-8 /bigobj)
    # Unlike MSVC, clang-cl fuses under /fp:precise.
    target_compile_options(${target} PRIVATE "$<$<CXX_COMPILER_ID:Clang>:/clang:-ffp-contract=off>")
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
  # CMAKE_SYSTEM_PROCESSOR names the host, when Apple's or Microsoft's tools build for other processors.
  if(APPLE)
    # One command may compile for several, so each flag says which it is for.
    set(only_x86 "-Wno-unused-command-line-argument -Xarch_x86_64")
    set_source_files_properties(${avx2_source} PROPERTIES COMPILE_FLAGS "${only_x86} -mavx2")
    set_source_files_properties(${avx512_source} PROPERTIES COMPILE_FLAGS
      "${only_x86} -mavx512f -Xarch_x86_64 -mavx512dq -Xarch_x86_64 -mavx512vl")
    return()
  endif()
  set(processor "${CMAKE_SYSTEM_PROCESSOR}")
  if(MSVC)
    set(processor "${CMAKE_CXX_COMPILER_ARCHITECTURE_ID}")
  endif()
  if(NOT processor MATCHES "^(x86_64|AMD64|amd64|x64)$")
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
