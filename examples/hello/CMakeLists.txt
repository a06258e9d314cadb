# A project of its own:  cmake -S examples/hello -B build/hello && cmake --build build/hello && build/hello/hello
cmake_minimum_required(VERSION 3.21)
project(hello LANGUAGES CXX)

# An installed Hazumi if there is one, or else the source tree around this example.
find_package(hazumi QUIET)
if(NOT hazumi_FOUND)
  add_subdirectory(../.. hazumi EXCLUDE_FROM_ALL)
endif()

add_executable(hello hello.cpp)
target_link_libraries(hello PRIVATE hazumi::hazumi)
