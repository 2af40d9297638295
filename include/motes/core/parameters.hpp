#pragma once

#include "motes/core/scene.hpp"

#include <span>
#include <string_view>
#include <variant>

// Every setting is declared once, in these tables. Files, --set, checks, sliders and the reference page read them.
namespace motes {

/// An index into a parameter's `choices`.
struct Choice {
    std::size_t index = 0;
    bool operator==(const Choice&) const = default;
};

using Value = std::variant<bool, float, std::optional<float>, std::uint64_t, glm::vec2, Range, Color, Choice, PairTable,
                           std::string>;

struct Bounds {
    double least = 0, greatest = 0;
};

/// The unit of a quantity, by which its slider's range is scaled to the world.
enum class Unit : std::uint8_t { none, length, seconds, per_second, speed, acceleration, per_second_squared };

enum class Effect : std::uint8_t {
    live,
    at_respawn,
    look, // changes the picture or a label and never the motion
};

struct ParameterInfo {
    std::string_view key;   // "world.damping"; within a species or a camera key, "count"
    std::string_view label; // in the panel
    std::string_view help;
    Unit unit = Unit::none;
    Bounds legal;  // of each number in the value; for text, of its length in bytes
    Bounds slider; // for a world 900 high at speed 1
    bool logarithmic = false;
    Effect effect = Effect::live;
    std::vector<std::string_view> choices;
};

template <class Owner>
struct Parameter : ParameterInfo {
    Value (*get)(const Owner&);
    /// The value must hold the same alternative as get() returns.
    void (*set)(Owner&, const Value&);
};

std::span<const Parameter<Scene>> scene_parameters();
std::span<const Parameter<Species>> species_parameters();
std::span<const Parameter<CameraKey>> camera_key_parameters();

/// Null if there is none.
template <class Owner>
const Parameter<Owner>* find_parameter(std::span<const Parameter<Owner>> table, std::string_view key) {
    for (const auto& parameter : table)
        if (parameter.key == key) return &parameter;
    return nullptr;
}

/// "length/s²"; empty for a plain number.
std::string_view unit_name(Unit unit);

/// The slider's range in this scene's units.
Bounds slider_bounds(const ParameterInfo& parameter, const Scene& scene);

} // namespace motes
