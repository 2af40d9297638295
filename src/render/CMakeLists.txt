motes_module(render USES motes_core PRIVATE motes_gl)
