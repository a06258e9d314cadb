# libFuzzer targets, in one program. README.md says how to run them for longer.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(fuzz ${sources})
target_include_directories(fuzz PRIVATE .. "${PROJECT_SOURCE_DIR}/src")
target_link_libraries(fuzz PRIVATE hazumi::import)
target_link_options(fuzz PRIVATE -fsanitize=fuzzer)
hazumi_strict_flags(fuzz)
hazumi_group_by_folder(fuzz)

# With every check, each set of wide kernels takes minutes to compile. They keep the checks on addresses; the scalar
# set, which is the same source, has all of them, and is the one that the fuzzers mostly run.
file(GLOB wide_kernels "${PROJECT_SOURCE_DIR}/src/solver/kernels_*.cpp")
set_property(SOURCE ${wide_kernels} TARGET_DIRECTORY hazumi APPEND PROPERTY COMPILE_OPTIONS
  -fno-sanitize=undefined,fuzzer-no-link -fno-sanitize-address-use-after-scope)

# A fixed seed and a fixed number of runs, so that every CI run tries the same inputs. Compared bytes and the counts of
# loops depend on addresses, so they must not guide it.
function(hazumi_fuzz_test target runs)
  add_test(NAME fuzz-${target} WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
    COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/run" "${PROJECT_BINARY_DIR}" ${target} -seed=1 -runs=${runs}
      -use_cmp=0 -use_memmem=0 -use_counters=0 -verbosity=0)
  set_tests_properties(fuzz-${target} PROPERTIES LABELS fuzz)
endfunction()

hazumi_fuzz_test(scene 3000)
hazumi_fuzz_test(gltf 5000)
hazumi_fuzz_test(mesh 20000)
hazumi_fuzz_test(shape 500)
hazumi_fuzz_test(state 3000)
hazumi_fuzz_test(calls 1000)
