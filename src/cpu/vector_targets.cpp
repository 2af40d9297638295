#include "motes/cpu/cpu_engine.hpp"

#include <hwy/highway.h>

namespace motes::cpu {
namespace {

/// Read once, since use_vector_target() hides the others from Highway.
const std::vector<std::int64_t>& target_bits() {
    static const std::vector<std::int64_t> bits = hwy::SupportedAndGeneratedTargets();
    return bits;
}

} // namespace

std::vector<VectorTarget> vector_targets() {
    std::vector<VectorTarget> targets;
    for (const std::int64_t bit : target_bits()) {
        const std::string name = bit == HWY_AVX3 ? "AVX-512" : hwy::TargetName(bit);
        targets.push_back({name, name.starts_with("AVX") || name.starts_with("NEON") || name == "Neon"});
    }
    return targets;
}

void use_vector_target(std::size_t index) {
    hwy::SetSupportedTargetsForTest(target_bits().at(index));
}

} // namespace motes::cpu
