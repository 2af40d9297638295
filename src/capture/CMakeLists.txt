motes_module(capture USES motes_core motes_io motes_render motes_simulation PRIVATE motes_cpu motes_measure ${libuv})
set_source_files_properties(child_process.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON) # uv.h includes windows.h
