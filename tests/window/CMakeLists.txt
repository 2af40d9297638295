if(NOT MOTES_GRAPHICS OR NOT CMAKE_SYSTEM_NAME STREQUAL Linux)
  return()
endif()
find_package(X11 REQUIRED)
motes_test(window motes_io X11::X11)
set_source_files_properties(desktop.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
add_dependencies(test_window motes)
target_compile_definitions(test_window PRIVATE MOTES_PROGRAM="$<TARGET_FILE:motes>")
set_tests_properties(window PROPERTIES COST 100) # the longest, so it starts first
