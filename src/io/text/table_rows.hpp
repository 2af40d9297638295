#pragma once

#include "line_reader.hpp"

#include <array>
#include <optional>
#include <vector>

namespace motes::io {

enum class Column : std::uint8_t { id, species, x, y, vx, vy, radius };
constexpr std::array<std::string_view, 7> column_names{"id", "species", "x", "y", "vx", "vy", "radius"};

/// The rows of a particle table, whatever its separator, its order of columns and the rows above its header.
class TableRows {
public:
    explicit TableRows(const Input& input) : lines_(input) {}

    /// Reads on to the header. False if none of the first rows names both x and y.
    bool find_header();
    /// Moves to the next row that holds data. False at the end.
    bool next();

    [[nodiscard]] bool has(Column column) const { return place_of(column).has_value(); }
    /// Empty if there is no such column.
    [[nodiscard]] std::string_view cell(Column column) const { return has(column) ? cells_[*place_of(column)] : ""; }
    [[nodiscard]] char separator() const { return separator_; }
    [[noreturn]] void refuse_cell(Column column, std::string_view problem) const;

private:
    [[nodiscard]] std::optional<std::size_t> place_of(Column column) const {
        return places_[static_cast<std::size_t>(column)];
    }
    bool read_header(std::string_view line, char separator);
    void split_row(std::string_view line);
    void check_width() const;

    LineReader lines_;
    char separator_ = ',';
    std::array<std::optional<std::size_t>, column_names.size()> places_;
    std::size_t width_ = 0, needed_width_ = 0, row_line_ = 0;
    std::string header_, joined_;
    std::vector<std::string_view> cells_;
};

} // namespace motes::io
