#include "table_rows.hpp"

#include "cells.hpp"

#include "motes/io/text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace motes::io {
namespace {

constexpr std::size_t most_title_rows = 200;
constexpr std::size_t longest_row = 1 << 16;

/// "V_x (px/s)" is the column "vx".
std::size_t column_called(std::string_view heading) {
    std::string name = lower_case(heading.substr(0, heading.find_first_of("([")));
    for (const char* filler : {" ", "_", "-", ".", "#", "*", "\u00a0", "\u200b"}) replace_all(name, filler, "");
    return static_cast<std::size_t>(std::ranges::find(column_names, name) - column_names.begin());
}

/// An empty row, or a rule under the header.
bool is_blank(std::string_view cell) {
    return cell.find_first_not_of("-=:+") == std::string_view::npos;
}

} // namespace

bool TableRows::find_header() {
    for (std::string_view line; lines_.line_number() < most_title_rows && lines_.next(line);) {
        if (line.size() > longest_row) continue;
        const auto is_header = [&](std::string_view row) {
            return std::ranges::any_of(cell_separators, [&](char separator) { return read_header(row, separator); });
        };
        // A quoted heading may hold line ends, but a title may hold a stray quote.
        if (joined_.size() > longest_row) joined_.clear();
        const bool continues = !joined_.empty();
        joined_.append(continues ? " " : "").append(line);
        const bool is_closed = std::ranges::count(joined_, '"') % 2 == 0;
        if ((continues && is_closed && is_header(joined_)) || is_header(line)) return true;
        if (is_closed) joined_.clear();
    }
    return false;
}

bool TableRows::read_header(std::string_view line, char separator) {
    header_ = line;
    if (line.starts_with("# ") && separator == ' ') line.remove_prefix(2); // as NumPy writes it
    if (!split_cells(line, separator, cells_)) return false;
    places_ = {};
    std::string_view repeated;
    for (std::size_t place = 0; place < cells_.size(); ++place) {
        const std::size_t column = column_called(cells_[place]);
        if (column == column_names.size()) continue;
        if (places_[column]) repeated = column_names[column];
        places_[column] = place;
        needed_width_ = place + 1;
    }
    if (!has(Column::x) || !has(Column::y)) return false;
    // A title such as "Start x and y" is told from a header by the words that are no column's.
    const auto known =
        static_cast<std::size_t>(std::ranges::count_if(places_, [](auto place) { return place.has_value(); }));
    if (separator == ' ' && known == 2 && cells_.size() > 3) return false;
    if (!repeated.empty())
        refuse(lines_.name(), lines_.line_number(), fmt::format("two columns are called {}", repeated));
    separator_ = separator;
    width_ = cells_.size();
    return true;
}

bool TableRows::next() {
    for (std::string_view line; lines_.next(line);) {
        if (line == header_) continue;
        if (line.starts_with("```")) continue; // Markdown's fence
        if (is_comment(line) && (place_of(Column::species) != 0 || line.starts_with("# "))) continue;
        row_line_ = lines_.line_number();
        split_row(line);
        if (std::ranges::all_of(cells_, is_blank)) continue;
        if (cells_.size() != width_) check_width();
        return true;
    }
    return false;
}

void TableRows::split_row(std::string_view line) {
    if (line.size() > longest_row)
        refuse(lines_.name(), row_line_, fmt::format("the row is too long; allowed: {} bytes", longest_row));
    if (split_cells(line, separator_, cells_)) return;
    joined_ = line; // a quoted cell may hold line ends
    do {
        if (!lines_.next(line) || joined_.size() + line.size() > longest_row)
            refuse(lines_.name(), row_line_, "a quote is opened and never closed");
        joined_.append(" ").append(line);
    } while (line.find('"') == std::string_view::npos || !split_cells(joined_, separator_, cells_));
}

void TableRows::check_width() const {
    const bool overflows = cells_.size() > width_ && !std::ranges::all_of(std::span(cells_).subspan(width_), is_blank);
    if (!overflows && cells_.size() >= needed_width_) return;
    refuse(lines_.name(), row_line_,
           fmt::format("the row has {} and the header {}{}", counted(cells_.size(), "cell"), width_,
                       overflows && separator_ == ','
                           ? "; with decimal commas, put the numbers in quotes or separate the cells with semicolons"
                           : "; give every row a cell for each column"));
}

void TableRows::refuse_cell(Column column, std::string_view problem) const {
    refuse(lines_.name(), row_line_,
           fmt::format("{}: {} {}", column_names[static_cast<std::size_t>(column)], in_quotes(cell(column)), problem));
}

} // namespace motes::io
