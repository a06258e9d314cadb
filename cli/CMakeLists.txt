# Both are used as headers alone, so that the command needs no library of theirs, on any target.
find_path(HAZUMI_CLI11_DIR CLI/CLI.hpp REQUIRED DOC "The folder that holds CLI/")
find_path(HAZUMI_FMT_DIR fmt/format.h REQUIRED DOC "The folder that holds fmt/")

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(hazumi_cli ${sources})
add_executable(hazumi::cli ALIAS hazumi_cli)
set_target_properties(hazumi_cli PROPERTIES OUTPUT_NAME hazumi)
target_include_directories(hazumi_cli PRIVATE "${PROJECT_SOURCE_DIR}/src")
target_include_directories(hazumi_cli SYSTEM PRIVATE "${HAZUMI_CLI11_DIR}" "${HAZUMI_FMT_DIR}")
target_compile_definitions(hazumi_cli PRIVATE FMT_HEADER_ONLY=1)
target_link_libraries(hazumi_cli PRIVATE hazumi::import)
hazumi_strict_flags(hazumi_cli)
hazumi_group_by_folder(hazumi_cli)
if(NOT MSVC)
  target_compile_options(hazumi_cli PRIVATE -O1)  # the time goes into the engine, and CLI11 is slow to optimise
endif()
