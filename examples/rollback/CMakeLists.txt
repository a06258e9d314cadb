# A project of its own:  cmake -S examples/rollback -B build/rollback && cmake --build build/rollback && build/rollback/rollback
cmake_minimum_required(VERSION 3.21)
project(rollback LANGUAGES CXX)

# An installed Hazumi if there is one, or else the source tree around this example.
find_package(hazumi QUIET)
if(NOT hazumi_FOUND)
  add_subdirectory(../.. hazumi EXCLUDE_FROM_ALL)
endif()

add_executable(rollback rollback.cpp)
target_link_libraries(rollback PRIVATE hazumi::hazumi)
