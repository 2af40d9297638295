#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace motes::test {

/// A reader to feed arbitrary bytes, for libFuzzer (scripts/fuzz) and for the seeded mutations of the test suite.
struct FuzzTarget {
    std::string_view name;
    std::vector<std::string> seeds; // it accepts each
    /// Throws InputError for bytes that are refused, and anything else for a fault.
    void (*read)(const std::string& bytes);
};

std::vector<FuzzTarget> fuzz_targets();

} // namespace motes::test
