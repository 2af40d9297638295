# What motes.exe needs beyond its sources, with mingw-w64 or MSVC.

# The icon, the manifest and the version.
set(packaging ${PROJECT_SOURCE_DIR}/packaging)
configure_file(${packaging}/motes.rc.in motes.rc @ONLY)
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/motes.rc PROPERTIES
  OBJECT_DEPENDS "${packaging}/motes.ico;${packaging}/motes.manifest")
target_sources(motes PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/motes.rc)
target_link_libraries(motes PRIVATE winmm)

# Threads get the 8 MiB of stack that they have on Linux. MSVC would add a second manifest.
if(MSVC)
  target_link_options(motes PRIVATE /STACK:8388608 /MANIFEST:NO)
else()
  target_link_options(motes PRIVATE -Wl,--stack,8388608)
endif()

# The macros of <windows.h>, such as "near" and "max", must not reach the other files of a unity build.
foreach(module IN LISTS MOTES_MODULES)
  file(GLOB_RECURSE files ${PROJECT_SOURCE_DIR}/src/${module}/*.cpp)
  foreach(file IN LISTS files)
    file(STRINGS ${file} includes_windows REGEX "include <windows.h>")
    if(includes_windows)
      set_property(SOURCE ${file} DIRECTORY ${PROJECT_SOURCE_DIR}/src/${module} PROPERTY SKIP_UNITY_BUILD_INCLUSION ON)
    endif()
  endforeach()
endforeach()

# The cross build links the compiler's runtime libraries in.
if(MOTES_WINDOWS_PREFIX)
  install(FILES /usr/share/doc/mingw-w64-common/copyright DESTINATION third-party RENAME mingw-w64.txt)
  install(FILES /usr/share/doc/gcc-mingw-w64-base/copyright DESTINATION third-party RENAME gcc-runtime.txt)
  # Debian's notices give these by their names alone.
  foreach(licence IN ITEMS Apache-2.0 GPL-3)
    install(FILES /usr/share/common-licenses/${licence} DESTINATION third-party RENAME ${licence}.txt)
  endforeach()
endif()
