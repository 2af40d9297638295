find_package(glfw3 3.3 CONFIG REQUIRED)
include(${PROJECT_SOURCE_DIR}/cmake/ImGui.cmake)
motes_module(ui USES motes_core motes_io
  PRIVATE motes_cpu motes_measure motes_simulation motes_discover motes_gl motes_gpu motes_render motes_capture
    glfw motes_imgui)

find_path(MOTES_FONT_FOLDER Inter-Regular.otf REQUIRED DOC "The folder with Inter-Regular.otf and Inter-SemiBold.otf"
  PATHS /usr/share/fonts/opentype/inter /usr/share/fonts/inter /usr/share/fonts/rsms-inter-fonts
    $ENV{HOME}/Library/Fonts /Library/Fonts $ENV{LOCALAPPDATA}/Microsoft/Windows/Fonts $ENV{WINDIR}/Fonts
  NO_CMAKE_FIND_ROOT_PATH)
motes_embed(motes_ui fonts ${MOTES_FONT_FOLDER}/Inter-Regular.otf ${MOTES_FONT_FOLDER}/Inter-SemiBold.otf)
file(GLOB thumbnails CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/assets/thumbnails/*.png)
motes_embed(motes_ui thumbnails ${thumbnails})
motes_embed(motes_ui icon ${PROJECT_SOURCE_DIR}/assets/icon.png)
