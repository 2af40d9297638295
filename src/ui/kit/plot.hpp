#pragma once

#include "rows.hpp"
#include "theme.hpp"

#include <optional>

namespace motes::ui {

struct Axis {
    Bounds range;
    std::string_view label; // may be empty
};

/// A titled box as wide as the line, with numbered axes. Draw into it as soon as it is made.
class Plot {
public:
    Plot(Row title, Axis across, Axis up, float height);

    /// On the screen. A value outside the axes is moved onto them.
    [[nodiscard]] glm::vec2 place(double x, double y) const;
    /// The opposite, held to the axes.
    [[nodiscard]] glm::vec2 value_at(glm::vec2 pixel) const;
    /// Where along the x axis the pointer is, if it is over the plot.
    [[nodiscard]] std::optional<double> pointed_at() const;
    /// Beside the title.
    void show_figure(std::string_view text) const;

private:
    void draw_axes() const;

    Axis across_, up_;
    glm::vec2 corner_, size_;
    glm::vec2 origin_, extent_; // of the axes, from the bottom left
    bool is_hovered_ = false;
};

} // namespace motes::ui
