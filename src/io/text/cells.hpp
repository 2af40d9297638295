#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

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

/// Reads numbers with either decimal mark and any usual grouping of thousands. Only "1,234" and "1.234" are in doubt:
/// they are read as fractions, until the file's other numbers show that they cannot be.
class NumberReader {
public:
    /// Never NaN or infinite.
    std::optional<double> read(std::string_view cell);
    std::optional<float> read_float(std::string_view cell);

    /// True, once at most, if numbers have been misread: reading the file again then gets them right.
    bool reconsider();
    /// A number such as "1,234", if the file has nothing to show which way it is meant. Otherwise empty.
    [[nodiscard]] std::string_view unsettled() const;

private:
    template <class Real>
    std::optional<Real> parse(std::string_view cell);
    bool normalise(std::string_view cell);
    char decimal_mark();

    struct Mark {
        bool is_decimal = false; // in some number, beyond doubt
        std::string doubtful;    // the first number in which it might be either
    };
    Mark point_, comma_;
    char grouping_ = 0;
    std::string plain_;
};

} // namespace motes::io
