#pragma once

#include "programs.hpp"

#include <array>

namespace motes::render {

/// Light that adds up in a float target, spills into bloom, and is then tone mapped.
class Glow {
public:
    explicit Glow(Programs& programs) : programs_(programs) {}

    /// Selects the target that the light is drawn into.
    void select(const Canvas& canvas);
    /// Works out the bloom on a grid that has as many cells in a picture of any size.
    void spill(glm::ivec2 picture_size);
    /// Over the selected target, with the bloom that `lender` (this or an overview) worked out.
    void develop(const Shot& shot, const Glow& lender);

private:
    static constexpr std::size_t levels = 6;

    Programs& programs_;
    Canvas canvas_;
    Target light_;
    std::array<Target, levels> shrunk_;
    std::array<Target, levels - 1> spread_;
};

} // namespace motes::render
