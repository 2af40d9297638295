# These tests move the user's folders with setenv().
if(MOTES_GRAPHICS AND UNIX)
  motes_test(app motes_app)
endif()
