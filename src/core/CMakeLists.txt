motes_module(core USES glm::glm fmt::fmt)
