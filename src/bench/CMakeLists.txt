motes_module(bench USES motes_core PRIVATE motes_cpu motes_gl motes_gpu motes_render)
