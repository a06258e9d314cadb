# One test program for each folder here, which mirrors src/.
find_package(GTest REQUIRED)

# Takes the libraries to link beyond the core.
function(hazumi_test_folder folder)
  file(GLOB sources CONFIGURE_DEPENDS "${folder}/*.cpp")
  if(NOT sources)
    message(FATAL_ERROR "tests/${folder} has no tests")
  endif()
  add_executable(test_${folder} ${sources})
  target_include_directories(test_${folder} PRIVATE . "${PROJECT_SOURCE_DIR}/src")
  target_link_libraries(test_${folder} PRIVATE hazumi GTest::gtest_main ${ARGN})
  hazumi_strict_flags(test_${folder})
  hazumi_group_by_folder(test_${folder})
  target_compile_options(test_${folder} PRIVATE -O1)  # tests take longer to compile than to run
  add_test(NAME ${folder} COMMAND test_${folder} --gtest_brief=1 WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
endfunction()

foreach(folder base math tasks broadphase collision dynamics solver world impacts characters ragdolls fluids vehicles soft pipeline saving api)
  hazumi_test_folder(${folder})
endforeach()

# Qhull is the oracle for our hulls. Cross builds seldom have it, and go without that one test.
hazumi_test_folder(shapes)
find_package(Qhull CONFIG QUIET)
if(Qhull_FOUND AND NOT CMAKE_CROSSCOMPILING)
  target_link_libraries(test_shapes PRIVATE Qhull::qhull_r)
  target_compile_definitions(test_shapes PRIVATE HAZUMI_HAS_QHULL)
endif()

if(TARGET hazumi_scene)
  hazumi_test_folder(scene hazumi::scene)
  hazumi_test_folder(pinned hazumi::scene)
  hazumi_test_folder(import hazumi::import)
  hazumi_test_folder(capi hazumi::scene)
  hazumi_test_folder(release hazumi::import)
  add_subdirectory(release)
  add_subdirectory(docs)
endif()
if(TARGET hazumi_cli AND UNIX AND NOT CMAKE_CROSSCOMPILING)
  hazumi_test_folder(cli)
  add_dependencies(test_cli hazumi_cli)
  target_compile_definitions(test_cli PRIVATE HAZUMI_COMMAND="$<TARGET_FILE:hazumi_cli>")
endif()

option(HAZUMI_BUILD_FUZZERS "Build the fuzzers (needs Clang, and the flags of the sanitize preset)" OFF)
if(HAZUMI_BUILD_FUZZERS)
  add_subdirectory(fuzz)
endif()
