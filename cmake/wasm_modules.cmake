# The WebAssembly modules of the npm package.

# The download has a budget, so code is as small as can be unless it runs for every body or pair in every step.
set(hot_patterns
  broadphase/* dynamics/pairs
  collision/collide collision/placed_leaf collision/relative_motion collision/sweep collision/floor_sweep
  collision/leaves/collide_leaves collision/leaves/internal_edges collision/leaves/triangle_search
  collision/leaves/swept_bound collision/leaves/ceiling collision/pairs/cylinder_c* collision/pairs/hull_c*
  collision/convex/clipping collision/convex/separating_axes collision/convex/contact_patch
  collision/convex/triangle_as_hull
  collision/pairs/*_sphere collision/pairs/hull_hull collision/pairs/convex_convex
  solver/schedule solver/solver solver/color_graph solver/joints/joint_plan solver/joints/joint_solver
  solver/joints/tree_solver solver/kernels_simd128
  world/contacts world/pairing impacts/time_of_impact impacts/blow
  pipeline/forces pipeline/detection/pair_finder pipeline/detection/narrow_phase pipeline/islands/islands
  pipeline/detection/shelf_life
  soft/*_solver soft/*_contacts soft/touch_* soft/nearest soft/kernels_soft_narrow
  pipeline/body_mover pipeline/wide/kernels_step_narrow)
list(TRANSFORM hot_patterns REPLACE ".+" "src/\\0.cpp")
file(GLOB hot_sources ${hot_patterns})
get_target_property(cold_sources hazumi SOURCES)
list(REMOVE_ITEM cold_sources ${hot_sources})
set_target_properties(hazumi PROPERTIES SOURCES "${cold_sources}")

add_library(hazumi_hot OBJECT ${hot_sources})
target_include_directories(hazumi_hot PRIVATE include src)
target_compile_features(hazumi_hot PRIVATE cxx_std_20)
target_compile_options(hazumi_hot PRIVATE -Os -fno-slp-vectorize)
set_source_files_properties(src/solver/kernels_simd128.cpp src/soft/kernels_soft_narrow.cpp PROPERTIES COMPILE_OPTIONS -O2)
hazumi_engine_flags(hazumi_hot)
hazumi_group_by_folder(hazumi_hot)

# The macro turns the attribute that forces our arithmetic inline into one that changes nothing.
set(small -Oz -fno-slp-vectorize -fno-c++-static-destructors -fno-threadsafe-statics -Dalways_inline=nothrow)
foreach(target hazumi hazumi_scene hazumi_import)
  target_compile_options(${target} PRIVATE ${small})
endforeach()

# hazumi_wasm_module(NAME SOURCES ... LIBRARIES ... EXPORTS ... [IMPORTS ...]) links bin/NAME.wasm. EXPORTS are the
# C functions that JavaScript may call, and IMPORTS those that it provides.
function(hazumi_wasm_module name)
  cmake_parse_arguments(PARSE_ARGV 1 module "" "" "SOURCES;LIBRARIES;EXPORTS;IMPORTS")
  set(target hazumi_wasm_${name})
  add_executable(${target} ${module_SOURCES} src/capi/wasm/abort.cpp)
  set_target_properties(${target} PROPERTIES OUTPUT_NAME ${name} SUFFIX .wasm)
  target_include_directories(${target} PRIVATE src)
  target_compile_options(${target} PRIVATE ${small})
  # The hot objects come before the libraries, so an inline function that both have is taken from them.
  target_link_libraries(${target} PRIVATE hazumi_hot ${module_LIBRARIES})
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
list(FILTER engine_functions EXCLUDE REGEX "^hazumiSet.*Field$")  # JavaScript writes its changes over a description
# The engine is linked twice: whole, and for games that need neither soft bodies nor the reports of the `run` command.
set(run_functions hazumiStartRun hazumiStepRun hazumiRunRows hazumiRunSummary)
list(REMOVE_ITEM engine_functions ${run_functions})
set(engine_options LIBRARIES hazumi_scene IMPORTS hostStepHook hostFilterPair hostChangeContact)
hazumi_wasm_module(soft ${engine_options} EXPORTS ${engine_functions} ${run_functions}
  SOURCES src/capi/wasm/hooks.cpp src/capi/wasm/run.cpp)
hazumi_wasm_module(engine ${engine_options} EXPORTS ${engine_functions}
  SOURCES src/capi/wasm/hooks.cpp src/capi/wasm/no_soft.cpp)

list(FILTER engine_functions INCLUDE REGEX "Default|Arena|Allocate|ErrorMessage")
hazumi_wasm_module(scene SOURCES src/capi/wasm/models.cpp LIBRARIES hazumi_scene
  EXPORTS ${engine_functions} ${text_functions} IMPORTS hostLoadModel)

hazumi_wasm_module(importer SOURCES src/capi/wasm/importer.cpp LIBRARIES hazumi_import
  EXPORTS hazumiImport IMPORTS hostOpen hostHeldSize hostCopyHeld hostDeliver)
target_include_directories(hazumi_wasm_importer SYSTEM PRIVATE "${HAZUMI_RAPIDJSON_DIR}")
