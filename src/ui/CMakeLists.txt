find_package(glfw3 3.3 CONFIG REQUIRED)
include(${PROJECT_SOURCE_DIR}/cmake/ImGui.cmake)
motes_module(ui USES motes_app PRIVATE motes_core motes_io motes_gl glfw motes_imgui)

# Since 3.4, GLFW may be built for both X11 and Wayland.
if(CMAKE_SYSTEM_NAME STREQUAL Linux AND glfw3_VERSION VERSION_GREATER_EQUAL 3.4)
  include(CheckLibraryExists)
  check_library_exists(glfw glfwGetWaylandWindow "" MOTES_WAYLAND)
endif()
if(MOTES_WAYLAND)
  find_library(MOTES_WAYLAND_CLIENT wayland-client REQUIRED)
  target_link_libraries(motes_ui PRIVATE ${MOTES_WAYLAND_CLIENT})
  set_source_files_properties(kit/wayland.cpp PROPERTIES COMPILE_DEFINITIONS MOTES_WAYLAND)
endif()

file(GLOB thumbnails CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/assets/thumbnails/*.png)
motes_embed(motes_ui thumbnails ${thumbnails})
motes_embed(motes_ui icon ${PROJECT_SOURCE_DIR}/assets/icon.png)
