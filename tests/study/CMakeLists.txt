motes_test(study motes_study motes_cpu)
