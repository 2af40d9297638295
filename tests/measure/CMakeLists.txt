motes_test(measure motes_measure motes_cpu)
