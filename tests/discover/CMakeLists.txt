motes_test(discover motes_discover motes_cpu motes_io)
