find_package(FastFloat CONFIG REQUIRED)
find_package(Freetype REQUIRED)
motes_module(core USES glm::glm fmt::fmt Threads::Threads PRIVATE FastFloat::fast_float Freetype::Freetype)
target_include_directories(motes_core SYSTEM PRIVATE ${ICU_INCLUDE_DIRS}) # for macros alone
include(${PROJECT_SOURCE_DIR}/cmake/Font.cmake)
motes_embed(motes_core fonts ${MOTES_FONT_FILES})
