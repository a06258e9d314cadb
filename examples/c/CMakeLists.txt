# A project of its own:  cmake -S examples/c -B build/c && cmake --build build/c && build/c/pendulum
cmake_minimum_required(VERSION 3.21)
project(pendulum LANGUAGES C CXX)  # the engine inside is C++, and needs its linker

find_package(hazumi QUIET)
if(NOT hazumi_FOUND)
  add_subdirectory(../.. hazumi EXCLUDE_FROM_ALL)
endif()

add_executable(pendulum pendulum.c)
target_link_libraries(pendulum PRIVATE hazumi::hazumi)
