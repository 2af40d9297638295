if(NOT MOTES_GRAPHICS)
  return()
endif()
motes_test(render motes_render motes_gl)
