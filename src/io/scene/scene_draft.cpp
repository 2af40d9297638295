#include "scene_draft.hpp"

#include "parameter_values.hpp"

#include "motes/core/errors.hpp"
#include "motes/core/validation.hpp"
#include "motes/io/input.hpp"
#include "motes/io/limits.hpp"
#include "motes/io/scene_file.hpp"
#include "motes/io/text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace motes::io {
namespace {

constexpr std::string_view set_option = "--set";

std::string key_of(std::string_view typed) {
    std::string key = lower_case(trimmed(typed));
    std::ranges::replace(key, '-', '_');
    return key;
}

/// The next part of each key that begins with the prefix.
template <class Owner>
std::vector<std::string> keys_under(std::span<const Parameter<Owner>> table, std::string_view prefix) {
    std::vector<std::string> names;
    for (const auto& parameter : table) {
        if (!parameter.key.starts_with(prefix)) continue;
        const std::string_view rest = parameter.key.substr(prefix.size());
        const std::string name(rest.substr(0, rest.find('.')));
        if (std::ranges::find(names, name) == names.end()) names.push_back(name);
    }
    return names;
}

std::string unknown_key(std::string_view key, std::string_view advice) {
    return fmt::format("unknown key {}; {}", in_quotes(key), advice);
}

std::string unknown_scene_key(const std::string& key) {
    const std::string last = key.substr(key.rfind('.') + 1);
    std::string homes;
    for (const auto& parameter : scene_parameters())
        if (parameter.key == last || parameter.key.ends_with("." + last))
            homes += (homes.empty() ? "" : " or ") + in_quotes(parameter.key);
    if (!homes.empty()) return unknown_key(key, "did you mean " + homes + "?");
    const std::string section = key.substr(0, key.find('.') + 1);
    std::vector<std::string> names = keys_under(scene_parameters(), section);
    if (!section.empty() && !names.empty()) return unknown_key(key, suggestion(key.substr(section.size()), names));
    names = keys_under(scene_parameters(), "");
    names.insert(names.end(), {"species", "camera", "format"});
    return unknown_key(key, suggestion(key.substr(0, key.find('.')), names));
}

/// A shell eats quotes and brackets are a bother, so both may be left out.
Node typed_node(std::string_view typed, const Value& like) {
    const std::string text = as_utf8(trimmed(typed));
    const bool wants_text = std::holds_alternative<std::string>(like) || std::holds_alternative<Color>(like);
    if (wants_text && !text.starts_with('"')) return text_node(text);
    std::string value = text.starts_with('.') ? "0" + text : text;
    if (std::holds_alternative<glm::vec2>(like) && !text.starts_with('[')) {
        std::ranges::replace(value, 'x', ',');
        value = "[" + value + "]";
    }
    try {
        const Node table = parse_toml(set_option, "value = " + value);
        if (table.children.size() == 1) return table.children.front();
    } catch (const InputError&) { // then it is a bare word
    }
    return text_node(text);
}

} // namespace

SceneDraft::SceneDraft(std::string name, Scene scene) : name_(std::move(name)), scene_(std::move(scene)) {}

SceneDraft SceneDraft::from_toml(std::string name, std::string text) {
    SceneDraft draft(std::move(name), Scene());
    draft.is_complete_ = false;
    draft.text_ = std::move(text);
    const Node root = parse_toml(draft.name_, draft.text_);
    if (const Node* format = root.find("format")) draft.read_format(*format); // first: it explains any unknown keys
    draft.read_section(root, "");
    return draft;
}

void SceneDraft::read_format(const Node& node) const {
    if (node.whole && *node.whole >= 1 && *node.whole <= scene_format) return;
    refuse(name_, node.line,
           fmt::format("format: {} is {}; allowed: up to {}", node.description(),
                       node.whole > scene_format ? "from a newer Motes, so please update" : "not a format's number",
                       scene_format));
}

void SceneDraft::read_section(const Node& table, const std::string& prefix) {
    for (const Node& node : table.children) {
        const std::string key = prefix + key_of(node.key);
        if (key == "format") continue;
        if (key == "species")
            read_items(node, species_parameters(), scene_.species);
        else if (key == "camera")
            read_items(node, camera_key_parameters(), scene_.camera);
        else if (const auto* parameter = find_parameter(scene_parameters(), key))
            read(*parameter, scene_, node, key, 0);
        else if (keys_under(scene_parameters(), key + ".").empty())
            refuse(name_, node.line, unknown_scene_key(key));
        else if (node.kind != Node::Kind::table)
            refuse(name_, node.line,
                   fmt::format("{0}: {1} is not allowed; it is a section, [{0}]", key, node.description()));
        else
            read_section(node, key + ".");
    }
}

template <class Owner>
void SceneDraft::read_items(const Node& list, std::span<const Parameter<Owner>> table, std::vector<Owner>& items) {
    const std::string section = key_of(list.key);
    const bool all_tables =
        std::ranges::all_of(list.children, [](const Node& node) { return node.kind == Node::Kind::table; });
    if (list.kind != Node::Kind::list || !all_tables)
        refuse(name_, list.line,
               fmt::format("{0}: {1} is not allowed; head each with [[{0}]]", section, list.description()));
    if (!items.empty()) // TOML keeps the two spellings apart, so their order is lost
        refuse(name_, list.line, fmt::format("{0}: spell every [[{0}]] in the same letter case", section));
    for (const Node& entry : list.children) {
        if constexpr (std::is_same_v<Owner, Species>) {
            if (items.size() == max_species)
                refuse(name_, entry.line,
                       fmt::format("species: there are {}; allowed: 1 to {}", list.children.size(), max_species));
            items.push_back(default_species(items.size()));
        } else {
            if (items.size() == max_camera_keys)
                refuse(name_, entry.line,
                       fmt::format("camera: there are {}; allowed: up to {}", list.children.size(), max_camera_keys));
            items.emplace_back();
        }
        for (const Node& node : entry.children) {
            const std::string own = key_of(node.key);
            const std::string key = fmt::format("{}.{}", section, own);
            const auto* parameter = find_parameter(table, own);
            if (!parameter) refuse(name_, node.line, unknown_key(key, suggestion(own, keys_under(table, ""))));
            read(*parameter, items.back(), node, key, items.size() - 1);
        }
    }
}

template <class Owner>
void SceneDraft::read(const Parameter<Owner>& parameter, Owner& owner, const Node& node, const std::string& key,
                      std::size_t item) {
    if (!places_.insert({{key, item}, {name_, node.line}}).second)
        refuse(name_, node.line, key + ": it is given twice");
    try {
        parameter.set(owner, read_value(parameter, parameter.get(owner), node));
    } catch (const BadValue& bad) {
        refuse(name_, bad.line, fmt::format("{}: {}{}", key, bad.message, decimal_comma_hint(text_, bad.line)));
    }
}

template <class Owner>
void SceneDraft::set(const Parameter<Owner>& parameter, Owner& owner, std::string_view typed, const std::string& key,
                     std::size_t item) {
    places_[{key, item}] = {std::string(set_option)};
    const Value like = parameter.get(owner);
    try {
        parameter.set(owner, read_value(parameter, like, typed_node(typed, like)));
    } catch (const BadValue& bad) {
        refuse(set_option, 0, fmt::format("{}: {}{}", key, bad.message, decimal_comma_hint(typed, 1)));
    }
}

void SceneDraft::set_scene_key(const std::string& key, std::string_view typed) {
    const auto* parameter = find_parameter(scene_parameters(), key);
    if (!parameter) refuse(set_option, 0, unknown_scene_key(key));
    set(*parameter, scene_, typed, key, 0);
}

void SceneDraft::set_species_key(std::string_view name_and_key, std::string_view typed) {
    const std::size_t dot = name_and_key.rfind('.');
    if (dot == std::string_view::npos) refuse(set_option, 0, "name the species too, as in species.red.count=500");
    const std::string_view name = name_and_key.substr(0, dot);
    const std::string key = key_of(name_and_key.substr(dot + 1));
    const auto* parameter = find_parameter(species_parameters(), key);
    if (!parameter)
        refuse(set_option, 0, unknown_key("species." + key, suggestion(key, keys_under(species_parameters(), ""))));
    const std::optional<std::uint32_t> named = find_species(scene_, name);
    bool found = false;
    for (std::size_t item = 0; item < scene_.species.size(); ++item) {
        if (named ? item != *named : name != "*" && name != std::to_string(item)) continue;
        set(*parameter, scene_.species[item], typed, "species." + key, item);
        found = true;
    }
    if (!found)
        refuse(
            set_option, 0,
            fmt::format("no one species is called {}; {}", in_quotes(name), suggestion(name, species_names(scene_))));
}

void SceneDraft::fill_in() {
    if (scene_.species.empty()) {
        const Forces& forces = scene_.forces;
        std::size_t count = forces.matrix.side();
        if (count == 0) count = std::max(forces.attraction_radius.side(), forces.repulsion_radius.side());
        scene_.species = default_scene(count == 0 ? 6 : count).species;
    }
    if (!states("forces.matrix")) scene_.forces.matrix = matrix_from_seed(scene_.species.size(), scene_.seed);
    const glm::vec2 center = whole_world(scene_.space).center;
    if (!states("field.target")) scene_.field.target = center;
    for (std::size_t item = 0; item < scene_.camera.size(); ++item)
        if (!is_complete_ && !places_.contains({"camera.center", item})) scene_.camera[item].view.center = center;
}

Scene SceneDraft::finish(const std::vector<std::string>& settings, std::optional<std::uint64_t> seed) && {
    constexpr std::string_view species_prefix = "species.";
    std::vector<std::pair<std::string_view, std::string_view>> for_species;
    for (const std::string_view setting : settings) {
        const std::size_t equals = setting.find('=');
        if (equals == std::string_view::npos)
            refuse(set_option, 0, in_quotes(setting) + " has no value; write section.key=VALUE");
        const std::string_view key = trimmed(setting.substr(0, equals));
        if (lower_case(key).starts_with(species_prefix))
            for_species.emplace_back(key.substr(species_prefix.size()), setting.substr(equals + 1));
        else
            set_scene_key(key_of(key), setting.substr(equals + 1));
    }
    scene_.seed = seed.value_or(scene_.seed);
    fill_in();
    for (const auto& [key, typed] : for_species) set_species_key(key, typed);

    const std::optional<Problem> problem = find_problem(scene_);
    if (!problem) return std::move(scene_);
    auto stated = places_.find({problem->key, problem->item});
    if (stated == places_.end() && problem->key == "forces.repulsion_radius")
        stated = places_.find({"forces.attraction_radius", 0});
    const Place place = stated == places_.end() ? Place{name_} : stated->second;
    refuse(place.name, place.line, problem->key + ": " + problem->message);
}

std::optional<std::uint32_t> find_species(const Scene& scene, std::string_view name) {
    using Spelling = std::string (*)(std::string_view);
    constexpr Spelling as_typed = [](std::string_view text) { return std::string(text); };
    for (const Spelling spelling : {as_typed, lower_case, unaccented}) {
        const std::string wanted = spelling(name);
        std::vector<std::uint32_t> found;
        for (std::uint32_t index = 0; index < scene.species.size(); ++index)
            if (spelling(trimmed(scene.species[index].name)) == wanted) found.push_back(index);
        if (found.size() == 1) return found.front();
    }
    return std::nullopt;
}

std::vector<std::string> species_names(const Scene& scene) {
    std::vector<std::string> names;
    names.reserve(scene.species.size());
    for (const Species& species : scene.species) names.push_back(species.name);
    return names;
}

} // namespace motes::io
