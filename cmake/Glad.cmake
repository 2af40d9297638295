# The target motes_glad: the OpenGL loader. It is vcpkg's ready-made glad 1 if that is there, or else made by glad 2.
find_package(glad CONFIG QUIET)
if(TARGET glad::glad)
  add_library(motes_glad INTERFACE)
  target_link_libraries(motes_glad INTERFACE glad::glad)
  target_compile_definitions(motes_glad INTERFACE MOTES_GLAD_1)
  return()
endif()

find_program(MOTES_GLAD glad HINTS /usr/bin REQUIRED)
set(glad_dir ${PROJECT_BINARY_DIR}/glad)
add_custom_command(OUTPUT ${glad_dir}/src/gl.c ${glad_dir}/include/glad/gl.h
  COMMAND ${MOTES_GLAD} --quiet --reproducible --api gl:core=4.3 --extensions GL_KHR_debug,GL_ARB_robustness
    --out-path ${glad_dir} c
  COMMENT "Generating the OpenGL loader" VERBATIM)
add_library(motes_glad STATIC ${glad_dir}/src/gl.c)
target_include_directories(motes_glad SYSTEM PUBLIC ${glad_dir}/include)
