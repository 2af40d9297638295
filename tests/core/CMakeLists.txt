motes_test(core motes_core)
