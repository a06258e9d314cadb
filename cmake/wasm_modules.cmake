# The WebAssembly modules of the npm package.

# hazumi_wasm_module(NAME SOURCES ... LIBRARIES ... EXPORTS ... [IMPORTS ...]) links bin/NAME.wasm. EXPORTS are the
# C functions that JavaScript may call, and IMPORTS those that it provides.
function(hazumi_wasm_module name)
  cmake_parse_arguments(PARSE_ARGV 1 module "" "" "SOURCES;LIBRARIES;EXPORTS;IMPORTS")
  set(target hazumi_wasm_${name})
  add_executable(${target} ${module_SOURCES})
  set_target_properties(${target} PROPERTIES OUTPUT_NAME ${name} SUFFIX .wasm)
  target_include_directories(${target} PRIVATE src)
  target_link_libraries(${target} PRIVATE ${module_LIBRARIES})
  hazumi_engine_flags(${target})

  list(TRANSFORM module_EXPORTS PREPEND "LINKER:--export=")
  list(JOIN module_IMPORTS "\n" imports)
  file(CONFIGURE OUTPUT ${name}.imports CONTENT "${imports}\n")
  # With the stack first, running out of it traps instead of overwriting data.
  target_link_options(${target} PRIVATE -mexec-model=reactor ${module_EXPORTS}
    "LINKER:--allow-undefined-file=${PROJECT_BINARY_DIR}/${name}.imports"
    "LINKER:--stack-first,-z,stack-size=1048576,--gc-sections" "LINKER:--lto-O2,-mllvm,-enable-merge-functions"
    "$<$<CONFIG:Release>:LINKER:--strip-all,--compress-relocations>")
endfunction()

# The download has a budget, so code is as small as can be unless it runs for every body or pair in every step.
# The macro turns the attribute that forces our arithmetic inline into one that changes nothing.
function(hazumi_optimise options)
  list(TRANSFORM ARGN REPLACE ".+" "src/\\0.cpp")
  file(GLOB_RECURSE sources ${ARGN})
  set_source_files_properties(${sources} PROPERTIES COMPILE_OPTIONS "${options}")
endfunction()
hazumi_optimise("-Oz;-Dalways_inline=nothrow" *)
hazumi_optimise(-Os
  broadphase/pair_* broadphase/proxy_tree broadphase/broad_phase
  collision/clipping collision/collide collision/*_sphere collision/hull_hull collision/separating_axes
  collision/patch collision/placed_leaf collision/triangle_hull collision/mesh_edges collision/gjk collision/simplex
  solver/schedule solver/solver solver/color_graph solver/joint_plan solver/joint_solver solver/tree_solver
  world/contacts world/forces world/forecast world/narrow_phase world/new_pairs world/poses world/ballast)
hazumi_optimise(-O3 solver/kernels_simd128)

# The engine exports every function that these headers declare.
file(GLOB engine_headers include/hazumi/c/*.h src/capi/wasm/*.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${engine_headers})
foreach(header ${engine_headers})
  file(READ ${header} declarations)
  string(REGEX MATCHALL "hazumi[A-Za-z]+\\(" functions "${declarations}")
  list(APPEND engine_functions ${functions})
endforeach()
list(TRANSFORM engine_functions REPLACE "\\(" "")

# Reading and writing scene files is a module of its own, as in C++, so that a game without them loads none of it.
set(text_functions hazumiParseScene hazumiHostParseOptions hazumiWriteScene hazumiSceneId)
list(REMOVE_ITEM engine_functions ${text_functions})
hazumi_wasm_module(engine SOURCES src/capi/wasm/run.cpp LIBRARIES hazumi_scene EXPORTS ${engine_functions})

list(FILTER engine_functions INCLUDE REGEX "Default|Arena|Allocate|ErrorMessage")
hazumi_wasm_module(scene SOURCES src/capi/wasm/models.cpp LIBRARIES hazumi_scene
  EXPORTS ${engine_functions} ${text_functions} IMPORTS hostLoadModel)

hazumi_wasm_module(importer SOURCES src/capi/wasm/importer.cpp LIBRARIES hazumi_import
  EXPORTS hazumiImport IMPORTS hostOpen hostHeldSize hostCopyHeld hostDeliver)
target_include_directories(hazumi_wasm_importer SYSTEM PRIVATE "${HAZUMI_RAPIDJSON_DIR}")
