#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace motes::io {

/// "12,345"
std::string with_commas(std::uint64_t number);
/// As a person would type it, to about four figures.
std::string number_text(double value);
/// Reads "0.5", "0,5", "−2", "1e3", "20k" and, for a whole number, "20,000".
std::optional<double> read_typed_number(std::string_view text, bool whole);

} // namespace motes::io
