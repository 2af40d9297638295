motes_module(study USES motes_core motes_io motes_measure motes_simulation PRIVATE motes_cpu)
