motes_module(measure USES motes_core)
