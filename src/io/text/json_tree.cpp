// The only file that knows nlohmann/json.
#include "tree.hpp"

#include "motes/io/input.hpp"
#include "motes/io/limits.hpp"
#include "motes/io/text.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace motes::io {
namespace {

using Json = nlohmann::json;

/// Builds the tree as the text is parsed, so that the limits hold before anything large exists.
class JsonBuilder final : public Json::json_sax_t {
public:
    JsonBuilder(std::string_view name, std::string_view text) : name_(name), text_(text) {}

    bool null() override { return add({}); }
    bool boolean(bool truth) override { return add({.kind = Node::Kind::boolean, .truth = truth}); }
    bool number_integer(number_integer_t number) override { return add(number_node(static_cast<double>(number))); }
    bool number_unsigned(number_unsigned_t number) override { return add(number_node(static_cast<double>(number))); }
    bool number_float(number_float_t number, const string_t&) override { return add(number_node(number)); }
    bool string(string_t& text) override { return add(text_node(text)); }
    bool binary(binary_t&) override { return add({}); }
    bool start_object(std::size_t) override { return open(Node::Kind::table); }
    bool start_array(std::size_t) override { return open(Node::Kind::list); }
    bool end_object() override { return close(); }
    bool end_array() override { return close(); }

    bool key(string_t& text) override {
        key_ = text;
        return true;
    }

    bool parse_error(std::size_t position, const std::string&, const Json::exception& error) override {
        const std::string_view before = text_.substr(0, position == 0 ? 0 : position - 1);
        const std::string_view reason = error.what();
        refuse(name_, 1 + static_cast<std::size_t>(std::count(before.begin(), before.end(), '\n')),
               "this is not JSON: " + plain_line(shortened(reason.substr(reason.find(']') + 2), 200)));
    }

    Node result() { return std::move(path_.front().children.at(0)); }

private:
    bool add(Node node) {
        if (++values_ > max_values) refuse(name_, 0, fmt::format("there are too many values; allowed: {}", max_values));
        if (node.key.empty()) node.key = std::exchange(key_, {});
        path_.back().children.push_back(std::move(node));
        return true;
    }

    bool open(Node::Kind kind) {
        if (path_.size() > max_nesting)
            refuse(name_, 0, fmt::format("lists or tables nest too deep; allowed: {} levels", max_nesting));
        path_.push_back({.kind = kind, .key = std::exchange(key_, {})});
        return true;
    }

    bool close() {
        Node node = std::move(path_.back());
        path_.pop_back();
        return add(std::move(node));
    }

    std::string_view name_, text_;
    std::vector<Node> path_ = std::vector<Node>(1); // the lists and tables still open, under one that takes the root
    std::string key_;
    std::size_t values_ = 0;
};

} // namespace

Node parse_json(std::string_view name, std::string_view text) {
    JsonBuilder builder(name, text);
    constexpr bool strict = true, ignore_comments = true;
    Json::sax_parse(text, &builder, Json::input_format_t::json, strict, ignore_comments);
    return builder.result();
}

} // namespace motes::io
