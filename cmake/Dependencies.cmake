# Libraries that several modules use. One that a single module uses is found in that module's CMakeLists.txt.
find_package(Threads REQUIRED)
find_package(PkgConfig QUIET)
find_package(glm CONFIG REQUIRED)
find_package(fmt CONFIG REQUIRED)
find_package(hwy CONFIG REQUIRED)
find_package(TBB CONFIG REQUIRED)
if(MOTES_GRAPHICS AND VCPKG_TOOLCHAIN)
  find_package(libuv CONFIG REQUIRED)
  set(libuv $<IF:$<TARGET_EXISTS:libuv::uv_a>,libuv::uv_a,libuv::uv>)
elseif(MOTES_GRAPHICS) # Debian has no CMake package for it.
  pkg_check_modules(libuv REQUIRED IMPORTED_TARGET GLOBAL libuv)
  set(libuv PkgConfig::libuv)
endif()
