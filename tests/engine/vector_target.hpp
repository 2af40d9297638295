#pragma once

#include "motes/cpu/cpu_engine.hpp"

namespace motes::test {

/// Makes the CPU engine use one of cpu::vector_targets() for as long as it lives.
struct ChosenTarget {
    explicit ChosenTarget(std::size_t index) { cpu::use_vector_target(index); }
    ChosenTarget(const ChosenTarget&) = delete;
    ChosenTarget& operator=(const ChosenTarget&) = delete;
    ~ChosenTarget() { cpu::use_vector_target(0); }
};

} // namespace motes::test
