cmake_minimum_required(VERSION 3.21)
project(hazumi VERSION 0.1.0 DESCRIPTION "A 3D rigid-body physics engine for games" LANGUAGES CXX)

option(HAZUMI_BUILD_SCENE "Build hazumi::scene and hazumi::import, for files (needs RapidJSON)" ${PROJECT_IS_TOP_LEVEL})
option(HAZUMI_BUILD_CLI "Build the hazumi command (needs hazumi::scene, CLI11 and fmt)" ${PROJECT_IS_TOP_LEVEL})
option(HAZUMI_BUILD_TESTS "Build the tests" OFF)
option(HAZUMI_INSTALL "Let `cmake --install` install Hazumi" ${PROJECT_IS_TOP_LEVEL})

include(cmake/compiler_flags.cmake)
include(cmake/library.cmake)
include(cmake/unity.cmake)
if(PROJECT_IS_TOP_LEVEL)
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Release, Debug, RelWithDebInfo or MinSizeRel" FORCE)
  endif()
endif()

# The core needs nothing but a compiler.
set(core_rooms base math tasks shapes broadphase collision dynamics solver world impacts fracture characters ragdolls fluids vehicles soft pipeline saving api)
list(TRANSFORM core_rooms REPLACE ".+" "src/\\0/*.cpp")
file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS ${core_rooms})
file(GLOB c_api_sources CONFIGURE_DEPENDS src/capi/*.cpp)
hazumi_library(hazumi hazumi ${core_sources} ${c_api_sources})
target_include_directories(hazumi PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>")
target_compile_features(hazumi PUBLIC cxx_std_20)
hazumi_instruction_sets(src/solver/kernels_avx2.cpp src/solver/kernels_avx512.cpp)
hazumi_instruction_sets(src/pipeline/wide/kernels_step_avx2.cpp src/pipeline/wide/kernels_step_avx512.cpp)
hazumi_instruction_sets(src/soft/kernels_soft_avx2.cpp src/soft/kernels_soft_avx512.cpp)
if(NOT CMAKE_SYSTEM_PROCESSOR MATCHES "wasm")
  find_package(Threads REQUIRED)
  target_link_libraries(hazumi PRIVATE Threads::Threads)
endif()

if(HAZUMI_BUILD_SCENE)
  find_path(HAZUMI_RAPIDJSON_DIR rapidjson/reader.h REQUIRED DOC "The folder that holds rapidjson/")
  file(GLOB scene_sources CONFIGURE_DEPENDS src/scene/*.cpp src/capi/scene/*.cpp)
  hazumi_library(hazumi_scene scene ${scene_sources})
  target_include_directories(hazumi_scene SYSTEM PRIVATE "${HAZUMI_RAPIDJSON_DIR}")
  target_link_libraries(hazumi_scene PUBLIC hazumi)

  file(GLOB_RECURSE import_sources CONFIGURE_DEPENDS src/import/*.cpp src/capi/import/*.cpp)
  hazumi_library(hazumi_import import ${import_sources})
  target_include_directories(hazumi_import SYSTEM PRIVATE "${HAZUMI_RAPIDJSON_DIR}")
  target_link_libraries(hazumi_import PUBLIC hazumi_scene)

  # RapidJSON 1.1 adds to a null pointer to learn that its stack is empty, which Clang's sanitizer reports.
  foreach(target hazumi_scene hazumi_import)
    target_compile_options(${target} PRIVATE "$<$<CXX_COMPILER_ID:Clang>:-fno-sanitize=pointer-overflow>")
  endforeach()
endif()

if(HAZUMI_BUILD_SCENE AND HAZUMI_BUILD_CLI AND NOT CMAKE_SYSTEM_PROCESSOR MATCHES "wasm")
  add_subdirectory(cli)
  add_custom_target(hazumi_check VERBATIM DEPENDS hazumi_cli COMMAND "${CMAKE_COMMAND}"
    "-DHAZUMI=$<TARGET_FILE:hazumi_cli>" "-DEMULATOR=${CMAKE_CROSSCOMPILING_EMULATOR}"
    "-DLIBRARIES=$<TARGET_FILE_DIR:hazumi>" -P "${PROJECT_SOURCE_DIR}/cmake/check_hashes.cmake")
endif()

# Only the npm package needs the modules. A game that is built for WebAssembly links the libraries as any other does.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "wasm" AND PROJECT_IS_TOP_LEVEL AND HAZUMI_BUILD_SCENE)
  include(cmake/wasm_modules.cmake)
elseif(HAZUMI_INSTALL)
  include(cmake/install.cmake)
  if(PROJECT_IS_TOP_LEVEL)
    include(cmake/packages.cmake)
  endif()
endif()

if(HAZUMI_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
