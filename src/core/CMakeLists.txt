find_package(FastFloat CONFIG REQUIRED)
motes_module(core USES glm::glm fmt::fmt Threads::Threads PRIVATE FastFloat::fast_float)
