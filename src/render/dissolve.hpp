#pragma once

#include "programs.hpp"
#include "target.hpp"

#include <optional>

namespace motes::render {

/// Softens a cut, by keeping the picture from before it.
class Dissolve {
public:
    explicit Dissolve(Programs& programs) : programs_(programs) {}

    /// Before a picture is drawn over the last.
    void begin(const Target& last_picture, float opacity);
    /// Over the selected target.
    void draw();

private:
    Programs& programs_;
    std::optional<Target> kept_;
    float opacity_ = 0;
};

} // namespace motes::render
