# The target motes_glad: the OpenGL loader, generated offline by glad 2.
find_program(MOTES_GLAD glad HINTS /usr/bin REQUIRED)
set(glad_dir ${PROJECT_BINARY_DIR}/glad)
add_custom_command(OUTPUT ${glad_dir}/src/gl.c ${glad_dir}/include/glad/gl.h
  COMMAND ${MOTES_GLAD} --quiet --reproducible --api gl:core=4.3 --extensions GL_KHR_debug --out-path ${glad_dir} c
  COMMENT "Generating the OpenGL loader" VERBATIM)
add_library(motes_glad STATIC ${glad_dir}/src/gl.c)
target_include_directories(motes_glad SYSTEM PUBLIC ${glad_dir}/include)
