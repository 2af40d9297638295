#include "motes/io/matrix_text.hpp"

#include "readers.hpp"
#include "text/cells.hpp"
#include "text/line_reader.hpp"

#include "motes/core/edit.hpp"
#include "motes/io/limits.hpp"
#include "motes/io/text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace motes::io {
namespace {

struct TextRow {
    std::size_t line;
    std::string text;
};

/// A row for each line, and for each pair of brackets within one.
std::vector<TextRow> text_rows(std::string_view text) {
    std::vector<TextRow> rows;
    std::size_t line_number = 0;
    const bool bracketed = text.find_first_of("]}") != std::string_view::npos;
    for (const std::string_view line : lines_of(text)) {
        ++line_number;
        std::string letters(line.substr(0, is_comment(trimmed(line)) ? 0 : line.find(" # ")));
        if (const std::size_t list = letters.find_first_of("[{"); bracketed && list != std::string::npos) {
            if (letters.find_first_of("=(") < list) letters.erase(0, list); // "matrix = [" and "array(["
            if (letters.find_first_not_of(" \t") == letters.find('[')) std::ranges::replace(letters, ';', ']');
        }
        for (char& letter : letters) {
            if (letter == ']' || letter == '}') letter = '\n';
            if (letter == '[' || letter == '{') letter = ' ';
        }
        for (const std::string_view row : lines_of(letters))
            if (std::ranges::any_of(row, is_digit)) rows.push_back({line_number, std::string(row)});
    }
    return rows;
}

struct NumberRow {
    std::size_t line = 0;
    std::vector<float> numbers;
    std::string label;      // the word before the numbers
    std::string word;       // the last cell that is not a number
    bool is_broken = false; // by a word or an empty cell between numbers, which `word` then holds
};

NumberRow number_row(const TextRow& row, char separator, NumberReader& reader) {
    NumberRow result{row.line};
    std::vector<std::string_view> cells;
    split_cells(row.text, separator, cells);
    bool after_gap = false;
    for (std::string_view cell : cells) {
        if (separator == ' ' && (cell.ends_with(',') || cell.ends_with(';'))) cell.remove_suffix(1);
        if (separator == ' ' && cell.empty()) continue;
        if (const std::optional<float> number = reader.read_float(cell)) {
            result.is_broken = after_gap;
            if (after_gap) break;
            result.numbers.push_back(*number);
        } else {
            if (!cell.empty() && !after_gap) result.word = cell;
            after_gap = !result.numbers.empty();
            if (!after_gap) result.label = result.word;
        }
    }
    return result;
}

/// Whether they run 0, 1, 2… or 1, 2, 3…, as a spreadsheet's labels do.
bool counts_up(const std::vector<float>& numbers) {
    for (std::size_t i = 1; i < numbers.size(); ++i)
        if (numbers[i] != numbers[i - 1] + 1) return false;
    return numbers.size() > 1 && (numbers[0] == 0 || numbers[0] == 1);
}

/// The text as it reads with one separator.
class MatrixReading {
public:
    MatrixReading(const std::vector<TextRow>& rows, char separator) : separator_(separator) {
        NumberReader reader;
        do {
            rows_.clear();
            for (const TextRow& row : rows) rows_.push_back(number_row(row, separator, reader));
        } while (reader.reconsider());
        std::erase_if(rows_, [](const NumberRow& row) { return row.numbers.empty(); });
        for (const NumberRow& row : rows_) score_ += row.numbers.size();
        if (!rows_.empty()) drop_titles();
        if (rows_.size() > 1) drop_numbered_labels();
    }

    /// How many numbers it found.
    [[nodiscard]] std::size_t score() const { return score_; }
    [[nodiscard]] bool is_square() const { return !rows_.empty() && first_misfit() == rows_.end(); }

    [[nodiscard]] PairTable table(std::string_view name, std::string_view text) const {
        if (rows_.size() > max_species)
            refuse(name, 0, fmt::format("the matrix has {} rows; allowed: 1 to {}", rows_.size(), max_species));
        if (!is_square()) explain(name);
        PairTable table(rows_.size(), 0);
        const std::vector<std::size_t> places = column_places(text);
        for (std::size_t row = 0; row < rows_.size(); ++row)
            for (std::size_t column = 0; column < rows_.size(); ++column)
                table.at(row, column) = rows_[row].numbers[places.empty() ? column : places[column]];
        return table;
    }

private:
    /// Where each row's label stands among the headings, if they name the same species. A sort in a spreadsheet
    /// moves the rows and leaves the columns.
    [[nodiscard]] std::vector<std::size_t> column_places(std::string_view text) const {
        std::vector<std::string> labels;
        labels.reserve(rows_.size());
        for (const NumberRow& row : rows_) labels.push_back(lower_case(row.label));
        const std::vector<std::string_view> lines = lines_of(text);
        std::size_t line = rows_.front().line - 1;
        while (line > 0 && lines[line - 1].find_first_not_of(" \t,;|:-") == std::string_view::npos) --line;
        if (line == 0) return {};
        const std::string above = lower_case(lines[line - 1]);
        std::vector<std::string_view> headings;
        split_cells(above, separator_, headings);
        std::erase_if(headings, [&](std::string_view heading) { return std::ranges::count(labels, heading) != 1; });
        if (!std::ranges::is_permutation(headings, labels)) return {};
        std::vector<std::size_t> places;
        places.reserve(labels.size());
        for (const std::string& label : labels) places.push_back(std::ranges::find(headings, label) - headings.begin());
        return places;
    }

    [[nodiscard]] std::vector<NumberRow>::const_iterator first_misfit() const {
        return std::ranges::find_if(
            rows_, [&](const NumberRow& row) { return row.is_broken || row.numbers.size() != rows_.size(); });
    }

    /// Rows above or below that have words among their numbers, as in "Matrix 3 of 12".
    void drop_titles() {
        if (is_square()) return;
        std::size_t width = 0;
        for (const NumberRow& row : rows_)
            if (!row.is_broken) width = std::max(width, row.numbers.size());
        const auto is_body = [&](const NumberRow& row) {
            return row.word.empty() || (row.numbers.size() == width && !row.is_broken);
        };
        const auto first = std::ranges::find_if(rows_, is_body);
        const auto last = std::find_if(rows_.rbegin(), rows_.rend(), is_body).base();
        // With too few left, the word was a slip in the matrix itself.
        if (first < last && static_cast<std::size_t>(last - first) >= width)
            rows_ = std::vector<NumberRow>(first, last);
    }

    void drop_numbered_labels() {
        if (is_square()) return;
        const std::size_t width = rows_.back().numbers.size();
        if (counts_up(rows_.front().numbers) && rows_.front().numbers.size() + 1 == rows_.size())
            rows_.erase(rows_.begin());
        std::vector<float> firsts;
        firsts.reserve(rows_.size());
        for (const NumberRow& row : rows_) firsts.push_back(row.numbers.front());
        if (width == rows_.size() + 1 && counts_up(firsts))
            for (NumberRow& row : rows_) row.numbers.erase(row.numbers.begin());
    }

    [[noreturn]] void explain(std::string_view name) const {
        if (rows_.empty()) refuse(name, 0, "there is no matrix in the text; give a row of numbers for each species");
        const NumberRow& row = *first_misfit();
        const std::string count = fmt::format("a matrix of {} needs {} in each", counted(rows_.size(), "row"),
                                              counted(rows_.size(), "number"));
        const bool only_labelled =
            row.word == row.label && !rows_.front().label.empty() && !rows_.back().label.empty() && rows_.size() > 1;
        if (row.is_broken || (!row.word.empty() && !only_labelled && row.numbers.size() + 1 == rows_.size()))
            refuse(
                name, row.line,
                fmt::format("{} is not a number; {}", row.word.empty() ? "an empty cell" : in_quotes(row.word), count));
        const bool doubled = row.numbers.size() > rows_.size() && row.numbers.size() <= 2 * rows_.size();
        refuse(
            name, row.line,
            fmt::format("the row has {}, but {}{}", counted(row.numbers.size(), "number"), count,
                        doubled ? "; with decimal commas, separate the numbers with spaces, tabs or semicolons" : ""));
    }

    char separator_;
    std::vector<NumberRow> rows_;
    std::size_t score_ = 0;
};

/// The square reading with the most numbers, or else the one that comes nearest.
MatrixReading best_reading(std::string_view name, std::string_view text) {
    const auto cells = std::ranges::count_if(
        text, [](char letter) { return std::string_view(",;|\t]").find(letter) != std::string_view::npos; });
    if (static_cast<std::size_t>(cells) > max_values)
        refuse(name, 0, fmt::format("the matrix is too large; allowed: 1 to {} rows", max_species));
    const std::vector<TextRow> rows = text_rows(text);
    if (rows.size() > 4 * max_species) // with room for titles
        refuse(name, 0, fmt::format("the matrix has {} rows; allowed: 1 to {}", rows.size(), max_species));
    std::optional<MatrixReading> square, nearest;
    for (const char separator : cell_separators) {
        MatrixReading reading(rows, separator);
        std::optional<MatrixReading>& best = reading.is_square() ? square : nearest;
        if (!best || reading.score() > best->score()) best = std::move(reading);
    }
    // Decimal commas at most double the count, so a reading that finds still more shows what the square one missed.
    return square && (!nearest || nearest->score() <= 2 * square->score() + 6) &&
                   (square->score() > 1 || rows.size() == 1)
               ? *square
           : nearest ? *nearest
                     : *square;
}

} // namespace

PairTable parse_matrix(std::string_view text, std::string_view name) {
    const Input input{std::string(name), std::string(text)};
    const std::string decoded = LineReader(input).rest();
    return best_reading(name, decoded).table(name, decoded);
}

std::string format_matrix(const PairTable& table) {
    const std::size_t side = std::max<std::size_t>(table.side(), 1);
    std::string text;
    for (std::size_t index = 0; const float number : table.values())
        text += fmt::format("{}{}", number, ++index % side == 0 ? '\n' : '\t');
    return text;
}

bool is_matrix(const Sample& sample) {
    if (!sample.is_text) return false;
    const std::vector<TextRow> rows = text_rows(sample.text);
    return std::ranges::any_of(cell_separators, [&](char separator) {
        NumberReader reader;
        std::size_t of_numbers = 0;
        for (const TextRow& row : rows) {
            const NumberRow read = number_row(row, separator, reader);
            of_numbers += read.numbers.size() > (read.word.empty() ? 0 : 1) ? 1 : 0;
        }
        return of_numbers > 0 && 3 * of_numbers >= rows.size();
    });
}

Contents open_matrix(const Sample& sample) {
    return matrix_contents(sample, parse_matrix(LineReader(sample.input).rest(), sample.input.name()));
}

Contents matrix_contents(const Sample& sample, PairTable matrix) {
    Random random;
    Scene scene = sample.running != nullptr ? with_species_count(*sample.running, matrix.side(), random)
                                            : default_scene(matrix.side());
    scene.forces.matrix = std::move(matrix);
    Contents contents{.draft = {sample.input.name(), std::move(scene)}, .is_edit = sample.running != nullptr};
    if (!contents.is_edit) contents.notes = {"The file holds only a matrix, so every other setting has its default."};
    return contents;
}

} // namespace motes::io
