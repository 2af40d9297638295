motes_module(gpu USES motes_core motes_gl)
