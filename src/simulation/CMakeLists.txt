motes_module(simulation USES motes_core Threads::Threads)
