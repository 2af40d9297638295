motes_module(discover USES motes_core PRIVATE motes_cpu motes_measure)
