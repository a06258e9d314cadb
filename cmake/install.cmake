# `cmake --install`: the libraries and the command that were built, with files for find_package and pkg-config.
# Nothing installed holds an absolute path, so the folder may be moved.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

# hazumi_install_library(TARGET NAME DESCRIPTION [REQUIRES]) is hazumi::NAME to CMake. To pkg-config it is TARGET with
# a hyphen.
function(hazumi_install_library target name description)
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name} INSTALL_RPATH "${own_folder}")
  install(TARGETS ${target} EXPORT hazumi INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")

  string(REPLACE _ - package ${target})
  set(requires "${ARGN}")
  set(libraries -l${target})
  if(target STREQUAL hazumi AND NOT BUILD_SHARED_LIBS)
    # A C compiler does not link the C++ library by itself.
    set(runtime ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
    list(FILTER runtime INCLUDE REGEX "^(stdc\\+\\+|c\\+\\+|m)$")
    list(TRANSFORM runtime PREPEND -l)
    string(JOIN " " libraries ${libraries} ${runtime} ${CMAKE_THREAD_LIBS_INIT})
  endif()
  file(RELATIVE_PATH to_headers "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
  configure_file(cmake/hazumi.pc.in ${package}.pc @ONLY)
  install(FILES "${PROJECT_BINARY_DIR}/${package}.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
endfunction()

# Shared libraries are found from the file that needs them.
if(BUILD_SHARED_LIBS AND APPLE)
  set(own_folder @loader_path)
elseif(BUILD_SHARED_LIBS)
  set(own_folder $ORIGIN)
endif()

hazumi_install_library(hazumi hazumi "${PROJECT_DESCRIPTION}")
if(TARGET hazumi_scene)
  hazumi_install_library(hazumi_scene scene "Scene files for Hazumi" "hazumi = ${PROJECT_VERSION}")
  hazumi_install_library(hazumi_import import "glTF and mesh files for Hazumi" "hazumi-scene = ${PROJECT_VERSION}")
endif()
if(TARGET hazumi_cli)
  set_target_properties(hazumi_cli PROPERTIES EXPORT_NAME cli)
  if(BUILD_SHARED_LIBS)
    file(RELATIVE_PATH to_libraries "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_LIBDIR}")
    set_target_properties(hazumi_cli PROPERTIES INSTALL_RPATH "${own_folder}/${to_libraries}")
  endif()
  install(TARGETS hazumi_cli EXPORT hazumi)
  install(DIRECTORY scenes DESTINATION "${CMAKE_INSTALL_DATADIR}/hazumi")
  install(FILES docs/scene.schema.json DESTINATION "${CMAKE_INSTALL_DATADIR}/hazumi/docs")
endif()
install(DIRECTORY include/hazumi TYPE INCLUDE)
install(FILES LICENSE DESTINATION "${CMAKE_INSTALL_DATADIR}/doc/hazumi" RENAME copyright)

set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/hazumi")
install(EXPORT hazumi NAMESPACE hazumi:: FILE hazumi-targets.cmake DESTINATION "${package_folder}")
write_basic_package_version_file(hazumi-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES cmake/hazumi-config.cmake "${PROJECT_BINARY_DIR}/hazumi-config-version.cmake" DESTINATION "${package_folder}")
