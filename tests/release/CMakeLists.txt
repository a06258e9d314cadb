enable_language(C)

add_executable(test_release_c api_version_1.c layout_version_1.c)
set_target_properties(test_release_c PROPERTIES C_STANDARD 11 C_EXTENSIONS OFF)
target_link_libraries(test_release_c PRIVATE hazumi::import)
hazumi_strict_flags(test_release_c)
add_test(NAME release-c COMMAND test_release_c)
add_dependencies(test_release test_release_c)
