find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(hazumi_cli ${sources})
set_target_properties(hazumi_cli PROPERTIES OUTPUT_NAME hazumi)
target_include_directories(hazumi_cli PRIVATE "${PROJECT_SOURCE_DIR}/src")
target_link_libraries(hazumi_cli PRIVATE hazumi::import CLI11::CLI11 fmt::fmt-header-only)
hazumi_strict_flags(hazumi_cli)
hazumi_group_by_folder(hazumi_cli)
if(NOT MSVC)
  target_compile_options(hazumi_cli PRIVATE -O1)  # the time goes into the engine, and CLI11 is slow to optimise
endif()
