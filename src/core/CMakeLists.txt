find_package(FastFloat CONFIG REQUIRED)
find_package(Freetype REQUIRED)
motes_module(core USES glm::glm fmt::fmt Threads::Threads PRIVATE FastFloat::fast_float Freetype::Freetype
  ICU::uc)
include(${PROJECT_SOURCE_DIR}/cmake/Font.cmake)
motes_embed(motes_core fonts ${MOTES_FONT_FILES})
