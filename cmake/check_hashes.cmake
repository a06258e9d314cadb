# The script of the target hazumi_check: the command must give each sample scene the hash that is pinned for it.
# HAZUMI is the command, EMULATOR what runs it if anything, and LIBRARIES the folder in which Windows finds its DLLs.

cmake_path(GET CMAKE_CURRENT_LIST_DIR PARENT_PATH root)
file(READ "${root}/include/hazumi/types.hpp" types)
string(REGEX MATCH "simulationVersion = ([0-9]+)" _ "${types}")
set(version ${CMAKE_MATCH_1})
file(STRINGS "${root}/tests/pinned/hashes.txt" lines REGEX "^${version} .*\\.json ")
if(NOT lines)
  message(FATAL_ERROR "No hashes are pinned for simulation version ${version}.")
endif()

foreach(line IN LISTS lines)
  string(REPLACE " " ";" words "${line}")
  list(GET words 1 scene)
  list(GET words 2 pinned)
  execute_process(COMMAND ${EMULATOR} "${HAZUMI}" run "${root}/scenes/${scene}" --seconds 2 --json
    WORKING_DIRECTORY "${LIBRARIES}" OUTPUT_VARIABLE summary COMMAND_ERROR_IS_FATAL ANY)
  string(JSON hash GET "${summary}" hash)
  if(NOT hash MATCHES "^0*${pinned}$")
    list(APPEND differing ${scene})
  endif()
endforeach()

if(differing)
  list(JOIN differing ", " differing)
  message(FATAL_ERROR "This build does not give the bits of simulation version ${version}, in: ${differing}")
endif()
list(LENGTH lines count)
message(STATUS "This build gives the bits of simulation version ${version}, in all ${count} scenes.")
