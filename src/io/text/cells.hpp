#pragma once

#include "motes/io/input.hpp"

#include <array>
#include <optional>

// Rows and numbers as people and spreadsheets write them.
namespace motes::io {

/// A space stands for any run of spaces and tabs.
inline constexpr std::array<char, 6> cell_separators{'\t', ';', ',', '|', ':', ' '};

/// The row's cells, trimmed and without their outer quotes. False if a quote is still open at the end.
bool split_cells(std::string_view row, char separator, std::vector<std::string_view>& cells);

/// Whether the line starts with "#", and not with a spreadsheet's error such as "#DIV/0!" or "#N/A".
bool is_comment(std::string_view line);

/// What lies between spaces, tabs, quotes and any of the `separators`.
std::vector<std::string> words_of(std::string_view row, std::string_view separators);

/// The lines that a reader passes over. Those with a digit might have been data, so a note names them.
class SkippedLines {
public:
    void add(std::size_t line, std::string_view text);
    void report(Notes& notes) const;

private:
    std::vector<std::string> named_;
    std::size_t count_ = 0;
};

/// Reads numbers with either decimal mark and any usual grouping of thousands. Only "1,234" and "1.234" are in doubt:
/// they are read as fractions, until the file's other numbers show that they cannot be.
class NumberReader {
public:
    /// Never NaN or infinite.
    template <class Real = double>
    std::optional<Real> read(std::string_view cell);

    /// True, once at most, if numbers have been misread: reading the file again then gets them right.
    bool needs_second_pass();
    /// For a message, if nothing in the file shows how a number such as "1,234" is meant. Otherwise empty.
    [[nodiscard]] std::string ambiguity() const;

private:
    bool normalise(std::string_view cell);
    char decimal_mark();

    struct Mark {
        bool is_decimal = false; // in some number, beyond doubt
        std::string ambiguous;   // the first number in which it might be either
    };
    Mark point_, comma_;
    char grouping_ = 0;
    std::string plain_;
};

} // namespace motes::io
