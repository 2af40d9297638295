motes_module(cpu USES motes_core PRIVATE hwy::hwy TBB::tbb)
# Highway compiles this file once for each instruction set by including it again, which a unity build would break.
set_source_files_properties(kernels.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# Vectors of a size unknown when compiling cannot be kept in arrays; the others add build time for few processors.
# The bits below HWY_AVX3 are its later variants.
target_compile_definitions(motes_cpu PRIVATE
  "HWY_DISABLED_TARGETS=(HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV|HWY_SSSE3|HWY_SSE4|(HWY_AVX3-1))")
if(NOT MSVC AND NOT CMAKE_CXX_FLAGS_RELEASE MATCHES "sanitize")
  target_compile_options(motes_cpu PRIVATE $<$<CONFIG:Release>:-O3>)
endif()
# With these checks in every inlined vector operation, the kernels alone take six minutes to compile.
if(CMAKE_CXX_FLAGS_RELEASE MATCHES "sanitize=address")
  set_source_files_properties(kernels.cpp PROPERTIES COMPILE_OPTIONS
    "-fno-sanitize=null,alignment,pointer-overflow,object-size,vptr;-fno-sanitize-address-use-after-scope")
endif()
