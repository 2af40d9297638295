// The only file that knows nlohmann/json.
#include "tree.hpp"

#include "motes/io/input.hpp"
#include "motes/io/limits.hpp"
#include "motes/io/text.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace motes::io {
namespace {

Node node_of_json(const nlohmann::json& value, std::string_view name, std::size_t depth) {
    if (value.is_boolean()) return {.kind = Node::Kind::boolean, .truth = value.get<bool>()};
    if (value.is_number()) return number_node(value.get<double>());
    if (value.is_string()) return text_node(value.get<std::string>());
    if (value.is_null()) return {};
    if (depth == max_nesting)
        refuse(name, 0, fmt::format("lists or tables nest too deep; allowed: {} levels", max_nesting));
    Node node{.kind = value.is_array() ? Node::Kind::list : Node::Kind::table};
    for (const auto& item : value.items())
        node.children.emplace_back(node_of_json(item.value(), name, depth + 1)).key = item.key();
    return node;
}

} // namespace

Node parse_json(std::string_view name, std::string_view text) {
    const auto starts_value = [](char letter) { return letter == ',' || letter == '[' || letter == '{'; };
    if (static_cast<std::size_t>(std::ranges::count_if(text, starts_value)) > max_values)
        refuse(name, 0, fmt::format("there are too many values; allowed: {}", max_values));
    try {
        constexpr bool allow_exceptions = true, ignore_comments = true;
        return node_of_json(nlohmann::json::parse(text, nullptr, allow_exceptions, ignore_comments), name, 0);
    } catch (const nlohmann::json::exception& error) {
        const std::string_view reason = error.what(); // "[json.exception.parse_error.101] parse error at line 3..."
        refuse(name, 0, "this is not JSON: " + plain_line(shortened(reason.substr(reason.find(']') + 2), 200)));
    }
}

} // namespace motes::io
