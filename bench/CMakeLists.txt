# Built by scripts/bench, against the installed Hazumi and its peers.
cmake_minimum_required(VERSION 3.21)
project(hazumi_bench CXX)
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")

find_package(hazumi REQUIRED)
find_package(Jolt REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(Bullet REQUIRED IMPORTED_TARGET bullet)

add_executable(stress stress.cpp)
target_link_libraries(stress hazumi::hazumi)

add_executable(rays peers/rays.cpp)
target_link_libraries(rays hazumi::hazumi Jolt::Jolt)
add_executable(cars peers/cars.cpp)
target_link_libraries(cars hazumi::hazumi Jolt::Jolt)
add_executable(action peers/action.cpp)
target_link_libraries(action hazumi::hazumi Jolt::Jolt)
target_include_directories(action PRIVATE ../src)  # its figure is posed with our vectors
add_executable(soft peers/soft.cpp)
target_link_libraries(soft hazumi::hazumi Jolt::Jolt)
add_executable(jolt peers/jolt.cpp)
target_link_libraries(jolt Jolt::Jolt)
foreach(target rays action cars soft jolt)
  target_compile_options(${target} PRIVATE -fno-rtti)  # as Jolt itself was built
endforeach()

add_executable(bullet peers/bullet.cpp)
target_link_libraries(bullet PkgConfig::Bullet)
