motes_test(io motes_io)
target_include_directories(test_io PRIVATE ${PROJECT_SOURCE_DIR}/src/io)
