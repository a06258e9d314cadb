# hazumi_library(TARGET NAME SOURCE...) adds one of our libraries, which users link as hazumi::NAME.
function(hazumi_library target name)
  add_library(${target} ${ARGN})
  add_library(hazumi::${name} ALIAS ${target})
  target_include_directories(${target} PRIVATE src)
  hazumi_engine_flags(${target})
  hazumi_group_by_folder(${target})
  if(BUILD_SHARED_LIBS)
    # The libraries call each other's internals, so each exports all that is not inline, whatever a parent hides.
    # Structs in the headers may grow with a minor version.
    set_target_properties(${target} PROPERTIES
      CXX_VISIBILITY_PRESET default VISIBILITY_INLINES_HIDDEN ON WINDOWS_EXPORT_ALL_SYMBOLS ON
      VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
    # Or else GCC inlines no exported function, since another library might replace it.
    target_compile_options(${target} PRIVATE "$<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition>")
  endif()
endfunction()
