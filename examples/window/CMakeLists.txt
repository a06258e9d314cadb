# A project of its own, which needs GLFW (Debian: libglfw3-dev):
#   cmake -S examples/window -B build/window -DCMAKE_BUILD_TYPE=Release && cmake --build build/window && build/window/shove
cmake_minimum_required(VERSION 3.21)
project(shove LANGUAGES CXX)

find_package(glfw3 REQUIRED)
find_package(OpenGL REQUIRED)

# An installed Hazumi if there is one, or else the source tree around this example.
find_package(hazumi QUIET)
if(NOT hazumi_FOUND)
  add_subdirectory(../.. hazumi EXCLUDE_FROM_ALL)
endif()

add_executable(shove main.cpp game.cpp drawing.cpp)
target_link_libraries(shove PRIVATE hazumi::hazumi glfw OpenGL::GL)
