motes_module(capture USES motes_core motes_io motes_render motes_simulation PRIVATE motes_cpu motes_measure)
set_source_files_properties(child_process.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON) # it includes windows.h
