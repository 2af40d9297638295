#pragma once

#include "motes/core/parameters.hpp"

namespace motes {

/// One number within a value: an axis of a vector, an end of a range, or a cell of a pair table.
struct Element {
    std::size_t index = 0;
    std::size_t column = 0; // of a cell, whose row is `index`
    bool operator==(const Element&) const = default;
};

/// A place in a scene: a setting, a whole list, a field in one row of a list, or one number within any of them.
struct Path {
    const Parameter* parameter = nullptr;
    std::size_t row = 0; // for a field
    std::optional<Element> element;
    bool operator==(const Path&) const = default;
};

/// The key must be in the table.
Path path_to(std::string_view key, std::size_t row = 0);
/// Every setting, and every field of every row.
std::vector<Path> all_paths(const Scene& scene);

/// Whether the scene has the path's row and element.
bool has_path(const Scene& scene, const Path& path);
/// The scene must have the path. An element's value is a float.
Value value_at(const Scene& scene, const Path& path);
/// The value must be of the kind that value_at() gives. It may leave the scene invalid.
void set_value(Scene& scene, const Path& path, const Value& value);

} // namespace motes
