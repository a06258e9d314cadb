# For toolchain files. The libraries that we use are all headers, so the host's serve any target. But they lie among
# the host's system headers, which must stay off the path. So the build gets a copy of those that are there.
set(HAZUMI_HOST_HEADERS "${CMAKE_BINARY_DIR}/include")
foreach(library rapidjson CLI fmt)
  find_file(HAZUMI_HOST_${library} ${library} PATHS /usr/include /usr/local/include /opt/homebrew/include NO_DEFAULT_PATH)
  if(HAZUMI_HOST_${library})
    file(COPY "${HAZUMI_HOST_${library}}" DESTINATION "${HAZUMI_HOST_HEADERS}")
  endif()
endforeach()
list(APPEND CMAKE_INCLUDE_PATH "${HAZUMI_HOST_HEADERS}")
