find_package(tomlplusplus CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)
find_package(PNG REQUIRED)
# Debian's CMake package for libzip also demands its command-line tools.
pkg_check_modules(libzip REQUIRED IMPORTED_TARGET GLOBAL libzip)
motes_module(io USES motes_core PRIVATE tomlplusplus::tomlplusplus nlohmann_json::nlohmann_json PkgConfig::libzip PNG::PNG)

file(GLOB presets CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/assets/presets/*.toml)
motes_embed(motes_io presets ${presets})
