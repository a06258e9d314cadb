# Compiles and runs the examples, and all C and C++ code in the README and docs/.
#
# A block with a main function is a program. A page's other blocks are joined in order as "page.inc", which the file
# here of the page's name includes, to give them their surroundings and check what they did. By default that is any.cpp.
enable_language(C)

# What a program must print. Others must only succeed.
set(prints_hello "^hit at 8\\.9 m/s\nhit at 2\\.7 m/s")  # sqrt(2 g 4 m), and 0.3 of it: the mean of two restitutions
set(prints_README_1 "${prints_hello}")
set(prints_pendulum "hit at 6\\.[123] m/s.*the crate slid [1-9]")  # sqrt(2 g 2 m) = 6.26, less the bob's own spin
set(prints_c-api_1 "^hit at 9\\.4 m/s")
set(prints_c-api_2 "the ball weighs 20 kg")

add_custom_target(test_docs)  # builds them all

function(hazumi_sample name source)
  add_executable(sample_${name} "${source}")
  add_dependencies(test_docs sample_${name})
  set_target_properties(sample_${name} PROPERTIES C_STANDARD 11 C_EXTENSIONS OFF UNITY_BUILD OFF)
  target_link_libraries(sample_${name} PRIVATE hazumi::import)
  hazumi_strict_flags(sample_${name})
  target_compile_options(sample_${name} PRIVATE -O0)
  add_test(NAME sample-${name} COMMAND sample_${name} WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
  if(DEFINED prints_${name})
    set_tests_properties(sample-${name} PROPERTIES PASS_REGULAR_EXPRESSION "${prints_${name}}")
  endif()
endfunction()

function(hazumi_page_samples page)
  cmake_path(GET page STEM name)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${page}")
  file(READ "${page}" rest)
  set(programs 0)
  set(fragments "")
  while(rest MATCHES "```(c|cpp)\n(([^`]+|`[^`])*)```(.*)")
    set(extension ${CMAKE_MATCH_1})
    set(code "${CMAKE_MATCH_2}")
    set(rest "${CMAKE_MATCH_4}")
    if(code MATCHES "int main\\(")
      math(EXPR programs "${programs} + 1")
      set(source "${CMAKE_CURRENT_BINARY_DIR}/${name}_${programs}.${extension}")
      file(CONFIGURE OUTPUT "${source}" CONTENT "@code@" @ONLY)
      hazumi_sample(${name}_${programs} "${source}")
    else()
      string(APPEND fragments "${code}")
    endif()
  endwhile()

  if(NOT fragments STREQUAL "")
    file(CONFIGURE OUTPUT ${name}/page.inc CONTENT "@fragments@" @ONLY)
    if(EXISTS "${CMAKE_CURRENT_SOURCE_DIR}/${name}.cpp")
      hazumi_sample(${name} ${name}.cpp)
    else()
      hazumi_sample(${name} any.cpp)
    endif()
    target_include_directories(sample_${name} PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/${name}")
  endif()
endfunction()

hazumi_sample(hello "${PROJECT_SOURCE_DIR}/examples/hello/hello.cpp")
hazumi_sample(pendulum "${PROJECT_SOURCE_DIR}/examples/c/pendulum.c")
hazumi_sample(rollback "${PROJECT_SOURCE_DIR}/examples/rollback/rollback.cpp")

file(GLOB pages CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/*.md" "${PROJECT_SOURCE_DIR}/docs/*.md")
foreach(page IN LISTS pages)
  hazumi_page_samples("${page}")
endforeach()
target_include_directories(sample_ragdolls PRIVATE "${PROJECT_SOURCE_DIR}/src")  # its figure is posed with our vectors
