# A game's project, which .ci/install builds against each way of getting Hazumi.
cmake_minimum_required(VERSION 3.21)
project(game LANGUAGES CXX)

if(GIT_URL)
  set(flags_before "${CMAKE_CXX_FLAGS} ${CMAKE_BUILD_TYPE} ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
  include(FetchContent)
  FetchContent_Declare(hazumi GIT_REPOSITORY "${GIT_URL}" GIT_TAG "${GIT_COMMIT}")
  FetchContent_MakeAvailable(hazumi)

  get_target_property(passed_on hazumi INTERFACE_COMPILE_OPTIONS)
  if(passed_on OR NOT flags_before STREQUAL "${CMAKE_CXX_FLAGS} ${CMAKE_BUILD_TYPE} ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
    message(FATAL_ERROR "Hazumi changed the settings of its parent")
  endif()
  if(HAZUMI_INSTALL)
    set_target_properties(hazumi_scene hazumi_import hazumi_cli PROPERTIES UNITY_BUILD ON)  # to save time
  elseif(TARGET hazumi::scene)
    message(FATAL_ERROR "Hazumi built more than its core without being asked")
  endif()
else()
  find_package(hazumi 0.1 REQUIRED)
  add_executable(level level.cpp)
  target_link_libraries(level PRIVATE hazumi::import)
endif()

add_executable(pile pile.cpp)
target_link_libraries(pile PRIVATE hazumi::hazumi)
