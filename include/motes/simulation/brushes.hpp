#pragma once

#include "motes/simulation/command.hpp"

namespace motes {

/// What a kind of brush does. It has exactly one of the two functions.
struct BrushTool {
    std::string_view name, help;
    /// Whether it acts after every step while held, and not once for each dab.
    bool is_held;
    /// Moves particles within the engine, for a touch that lasts this many simulated seconds.
    Nudge (*nudge)(const Brush& brush, const Scene& scene, float seconds);
    /// Adds, removes or relabels particles.
    void (*rework)(const Brush& brush, World& world);
};

/// In the order of BrushKind.
std::span<const BrushTool> brush_tools();

inline const BrushTool& tool_of(BrushKind kind) {
    return brush_tools()[static_cast<std::size_t>(kind)];
}

} // namespace motes
