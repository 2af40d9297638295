find_package(Threads REQUIRED)
motes_module(discover USES motes_core PRIVATE motes_cpu motes_measure Threads::Threads)
