#pragma once

#include "motes/io/input.hpp"

#include <optional>

namespace motes::io {

/// A TOML or JSON value.
struct Node {
    enum class Kind : std::uint8_t { other, boolean, number, text, list, table };

    Kind kind = Kind::other;
    std::string key;      // within a table
    std::size_t line = 0; // 0 if unknown
    bool truth = false;
    double number = 0;
    std::optional<std::int64_t> whole; // exactly, if the number is one
    std::string text;
    std::vector<Node> children; // a table's are in the file's order

    /// In any letter case. Null if there is none.
    [[nodiscard]] const Node* find(std::string_view wanted) const;
    /// Adds a note that names the table's keys other than these, if it has any.
    void note_keys_besides(std::initializer_list<std::string_view> read, Notes& notes) const;
    /// For a message: `3`, `"wrap"`, `a list of 3`.
    [[nodiscard]] std::string description() const;
};

Node number_node(double number);
Node text_node(std::string text);

/// These take UTF-8 with "\n" line ends, and throw InputError.
Node parse_toml(std::string_view name, std::string_view text);
Node parse_json(std::string_view name, std::string_view text);

/// Text that is safe to give to toml++. Throws InputError.
std::string sanitised_toml(std::string_view name, std::string_view text);

/// In quotes, escaped.
std::string toml_string(std::string_view text);

/// Advice to append to a message about this line of TOML if it may hold a decimal comma, or else nothing.
std::string decimal_comma_hint(std::string_view text, std::size_t line);

} // namespace motes::io
