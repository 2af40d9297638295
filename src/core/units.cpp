#include "motes/core/parameters.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace motes {
namespace {

struct Dimension {
    std::string_view name;
    int length_power, time_power;
};

/// In the order of Unit.
constexpr std::array<Dimension, 8> dimensions{{{"", 0, 0},
                                               {"length", 1, 0},
                                               {"s", 0, 1},
                                               {"1/s", 0, -1},
                                               {"length/s", 1, -1},
                                               {"length/s²", 1, -2},
                                               {"1/s²", 0, -2},
                                               {"length²/s²", 2, -2}}};

} // namespace

std::string_view unit_name(Unit unit) {
    return dimensions[static_cast<std::size_t>(unit)].name;
}

Bounds slider_bounds(const ParameterInfo& parameter, const Scene& scene) {
    const Dimension& dimension = dimensions[static_cast<std::size_t>(parameter.unit)];
    const double length = std::min(scene.space.size.x, scene.space.size.y) / 900.0;
    const double time = scene.time.speed;
    double scale = std::pow(length, dimension.length_power) * std::pow(time, dimension.time_power);
    if (parameter.key == "time.speed") scale = std::max(1.0, scene.time.dt / 0.02);
    const auto legal = [&](double value) { return std::clamp(value, parameter.legal.least, parameter.legal.greatest); };
    return {legal(parameter.slider.least * scale), legal(parameter.slider.greatest * scale)};
}

} // namespace motes
