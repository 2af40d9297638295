#include "motes/io/number_text.hpp"

#include "cells.hpp"

#include "motes/io/text.hpp"

#include <fmt/format.h>

#include <cmath>

namespace motes::io {

std::string with_commas(std::uint64_t number) {
    return fmt::format("{}", fmt::group_digits(number));
}

std::string number_text(double value) {
    if (value == 0) return "0"; // never "-0"
    const double size = std::abs(value);
    return size >= 1e4 && size < 1e15 ? fmt::format("{:.0f}", value) : fmt::format("{:.4g}", value);
}

std::optional<double> read_typed_number(std::string_view text, bool whole) {
    std::string plain(trimmed(text));
    replace_all(plain, " ", "");
    const std::size_t comma = plain.rfind(',');
    const bool groups = plain.find('.') != std::string::npos || (whole && comma + 4 == plain.size());
    replace_all(plain, ",", groups ? "" : ".");

    double factor = 1;
    if (plain.ends_with('k') || plain.ends_with('K')) factor = 1e3;
    if (plain.ends_with('M')) factor = 1e6;
    if (factor != 1) plain.pop_back();

    const std::optional<double> value = NumberReader().read(plain);
    if (!value || !std::isfinite(*value * factor)) return std::nullopt;
    return whole ? std::round(*value * factor) : *value * factor;
}

} // namespace motes::io
