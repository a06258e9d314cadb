# With CMAKE_UNITY_BUILD, which every preset sets, the files of one folder compile as one. Most of a small file's
# time goes into the standard headers, so this is several times as fast. A file-local name must therefore be unique in
# its folder.
function(hazumi_group_by_folder target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
  target_compile_options(${target} PRIVATE "$<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>")  # takes them for headers
  get_target_property(sources ${target} SOURCES)
  # Each set of kernels is long enough alone, and may have an instruction set of its own.
  list(FILTER sources EXCLUDE REGEX "/kernels[^/]*$")
  foreach(source IN LISTS sources)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET folder FILENAME folder)
    set_source_files_properties("${source}" PROPERTIES UNITY_GROUP "${folder}")
  endforeach()
endfunction()
