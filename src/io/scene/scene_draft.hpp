#pragma once

#include "text/tree.hpp"

#include "motes/core/parameters.hpp"

#include <map>

namespace motes::io {

/// A scene on its way in. What the file leaves out is filled in last, so that it follows --set and --seed.
class SceneDraft {
public:
    /// Everything is stated.
    SceneDraft(std::string name, Scene scene);
    /// From UTF-8 with "\n" line ends.
    static SceneDraft from_toml(std::string name, std::string text);

    /// Applies each "section.key=VALUE", fills in what is missing, and checks the whole. Throws InputError.
    Scene finish(const std::vector<std::string>& settings = {}, std::optional<std::uint64_t> seed = {}) &&;

private:
    struct Place {
        std::string name;
        std::size_t line = 0;
    };

    void read_section(const Node& table, const std::string& prefix);
    void read_format(const Node& node) const;
    template <class Owner>
    void read_items(const Node& list, std::span<const Parameter<Owner>> table, std::vector<Owner>& items);
    template <class Owner>
    void read(const Parameter<Owner>& parameter, Owner& owner, const Node& node, const std::string& key,
              std::size_t item);
    template <class Owner>
    void set(const Parameter<Owner>& parameter, Owner& owner, std::string_view typed, const std::string& key,
             std::size_t item);
    void set_scene_key(const std::string& key, std::string_view typed);
    void set_species_key(std::string_view name_and_key, std::string_view typed);
    void fill_in();
    [[nodiscard]] bool states(const std::string& key) const { return is_complete_ || places_.contains({key, 0}); }

    std::string name_, text_;
    Scene scene_;
    bool is_complete_ = true;
    std::map<std::pair<std::string, std::size_t>, Place> places_; // where each key of each item was stated
};

/// The species with this name, whatever its letter case and accents unless that is ambiguous.
std::optional<std::uint32_t> find_species(const Scene& scene, std::string_view name);
std::vector<std::string> species_names(const Scene& scene);

} // namespace motes::io
