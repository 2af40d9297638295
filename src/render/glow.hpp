#pragma once

#include "programs.hpp"

#include <array>

namespace motes::render {

/// Light that adds up in a float target, is blurred into bloom, and is then tone mapped. On a light background
/// the same amounts are shown as ink.
class Glow {
public:
    explicit Glow(Programs& programs) : programs_(programs) {}

    static bool has_bloom(const Look& look);

    /// Selects the target that the light is drawn into.
    void select(const Canvas& canvas);
    /// Uses a grid that has the same number of cells in a picture of any size.
    void compute_bloom(const DrawRequest& request);
    /// Into the selected target, with the blending that is set, over a background that may be clear. The bloom is that
    /// of `bloom_source`, which is this or an overview.
    void tone_map(const DrawRequest& request, const Glow& bloom_source, glm::vec4 background);

private:
    static constexpr std::size_t levels = 6;

    static std::array<float, levels> bloom_weights(const DrawRequest& request);

    Programs& programs_;
    Canvas canvas_, bloom_canvas_;
    bool has_fresh_draft_ = false; // the last picture was a draft that made its own bloom
    Target light_;
    std::array<Target, levels> downsampled_;
    std::array<Target, levels - 1> upsampled_;
};

} // namespace motes::render
