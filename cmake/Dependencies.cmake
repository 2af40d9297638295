# Libraries that several modules use. One that a single module uses is found in that module's CMakeLists.txt.
find_package(Threads REQUIRED)
find_package(PkgConfig QUIET)
find_package(glm CONFIG REQUIRED)
find_package(fmt CONFIG REQUIRED)
find_package(hwy CONFIG REQUIRED)
find_package(TBB CONFIG REQUIRED)
