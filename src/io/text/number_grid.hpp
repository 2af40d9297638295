#pragma once

#include "cells.hpp"

namespace motes::io {

/// The rows of numbers in a text, as typed or as a spreadsheet, NumPy, MATLAB, R or JSON gives them.
struct NumberGrid {
    struct Row {
        std::size_t line = 0;
        std::string text;
        std::vector<float> numbers;     // a 0 for each bad cell
        std::optional<std::string> bad; // the first cell among them that is not a number
        std::vector<std::string> words; // to their left and right; the first is the row's label
    };

    /// Finds the separator that gives the largest square, or else the most numbers. Throws InputError past the limits.
    static NumberGrid read(std::string_view name, std::string text);

    /// The first row that keeps it from being square, or null.
    [[nodiscard]] const Row* first_bad_row() const;
    [[nodiscard]] bool is_square() const { return !rows.empty() && first_bad_row() == nullptr; }

    char separator = ',';
    std::vector<Row> rows;
    std::vector<Row> others; // titles, headings and comments
    std::optional<double> factor;
    std::size_t number_count = 0;
    std::string ambiguity; // see NumberReader
};

} // namespace motes::io
