cmake_minimum_required(VERSION 3.21)
project(hazumi VERSION 0.1.0 DESCRIPTION "A 3D rigid-body physics engine for games" LANGUAGES CXX)

option(HAZUMI_BUILD_TESTS "Build the tests" OFF)

include(cmake/compiler_flags.cmake)
if(PROJECT_IS_TOP_LEVEL)
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
endif()

# The core needs nothing but a compiler.
set(core_rooms base math tasks shapes broadphase collision dynamics solver world)
list(TRANSFORM core_rooms REPLACE ".+" "src/\\0/*.cpp")
file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS ${core_rooms})
add_library(hazumi ${core_sources})
add_library(hazumi::hazumi ALIAS hazumi)
target_include_directories(hazumi PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>" PRIVATE src)
target_compile_features(hazumi PUBLIC cxx_std_20)
hazumi_engine_flags(hazumi)
hazumi_instruction_sets(src/solver/kernels_avx2.cpp src/solver/kernels_avx512.cpp)
if(NOT CMAKE_SYSTEM_PROCESSOR MATCHES "wasm")
  find_package(Threads REQUIRED)
  target_link_libraries(hazumi PRIVATE Threads::Threads)
endif()

if(HAZUMI_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
