motes_test(measure motes_measure)
