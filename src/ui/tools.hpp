#pragma once

#include "kit/icons.hpp"
#include "studio.hpp"

#include <array>

namespace motes::ui {

struct Tool {
    enum class Kind : std::uint8_t { look, brush, copy, stamp };

    Kind kind;
    std::string_view name, help;
    Icon icon;
    BrushKind brush = BrushKind::add;
};

/// In the tool bar's order.
std::span<const Tool> all_tools();

/// What the pointer does over the world.
class Tools {
public:
    static constexpr float usual_radius = 60;

    explicit Tools(Studio& studio);

    /// Once a frame, after everything that floats over the world has been laid out.
    void act();

    std::array<std::size_t, 2> on_button; // the left and the right one's, as indices into all_tools()
    float radius = usual_radius;          // pixels at 100%
    float strength = 1;
    std::optional<std::uint32_t> species; // all, if none

private:
    struct Stroke {
        int button;
        const Tool* tool;
        glm::vec2 start, last; // pixels
        double last_dab = -1;  // on ImGui's clock
        bool dragged = false;
    };
    struct Pick {
        const Tool* tool;
        glm::vec2 point;
    };

    void begin_stroke(int button);
    void continue_stroke(glm::vec2 pointer);
    void end_stroke();
    void paint(glm::vec2 pointer);
    void resolve_pick();
    void aim_field(glm::vec2 pointer);
    void draw_pointer(const Tool& tool, glm::vec2 pointer);

    Studio& studio_;
    std::optional<Stroke> stroke_;
    std::optional<Pick> pick_; // waits until the particles are on the host
    std::shared_ptr<const Particles> copied_;
    std::uint64_t aiming_task_ = 0;
};

} // namespace motes::ui
