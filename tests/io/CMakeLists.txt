motes_test(io motes_io motes_cpu motes_simulation)
target_include_directories(test_io PRIVATE ${PROJECT_SOURCE_DIR}/src/io)
