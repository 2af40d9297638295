find_package(CLI11 CONFIG REQUIRED)
set(modules ${MOTES_MODULES})
list(REMOVE_ITEM modules cli)
list(TRANSFORM modules PREPEND motes_)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(motes ${sources})
target_link_libraries(motes PRIVATE ${modules} CLI11::CLI11 ${libuv})
target_compile_definitions(motes PRIVATE MOTES_VERSION="${PROJECT_VERSION}")
motes_warnings(motes)
set_source_files_properties(system_info.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON) # uv.h includes windows.h
set_source_files_properties(command_line.cpp PROPERTIES
  SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS "${MOTES_UNOPTIMISED}")
if(WIN32)
  include(${PROJECT_SOURCE_DIR}/cmake/Windows.cmake)
endif()
