#include "kit/rows.hpp"
#include "kit/widgets.hpp"
#include "panel.hpp"
#include "studio.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace motes::ui {
namespace {

class SettingsPanel final : public Panel {
public:
    explicit SettingsPanel(Studio& studio)
        : studio_(studio), device_(gl::current_device().name),
          megabytes_(studio.preferences.number("timeline.megabytes", usual_megabytes, budget.least, budget.greatest)) {
        studio_.world.set_history_bytes(static_cast<std::size_t>(megabytes_ * 1e6));
    }

    [[nodiscard]] std::string_view title() const override { return "Settings"; }
    [[nodiscard]] std::string_view help() const override { return "The engine, the timeline's memory and the window"; }

    void draw() override {
        draw_engine();
        draw_timeline();
        draw_window();
    }

private:
    static constexpr double usual_megabytes = default_history_bytes / 1e6;
    static constexpr Bounds budget{1, 1e6}; // MB

    void draw_engine() {
        LiveWorld& world = studio_.world;
        const gpu::GpuSupport& verdict = world.gpu_verdict();
        heading("Engine");
        constexpr std::array<std::string_view, 3> names{"Auto", "CPU", "GPU"}; // in the order of EngineChoice
        auto index = static_cast<std::size_t>(world.engine_choice());
        if (choice_row({"Engine", "What computes the steps. The world carries on when it changes."}, index, 0, names)) {
            const auto choice = static_cast<EngineChoice>(index);
            if (choice == EngineChoice::gpu && !verdict.possible)
                studio_.notices.warn(fmt::format("The GPU engine cannot run here: {}.", verdict.reason));
            else
                world.choose_engine(choice);
        }
        paragraph(world.snapshot().engine);
        note(fmt::format("Auto takes the {}: {}.", verdict.preferred ? "GPU" : "CPU", verdict.reason));
        note(fmt::format("Drawing with {}.", device_));
    }

    void draw_timeline() {
        heading("Timeline and undo");
        const Row row{"Memory, MB", "How much the past may take. When it is full, older moments are thinned out."};
        unsent_ |= number_row(row, megabytes_, usual_megabytes, {{16, 16'000}, budget, true, true});
        if (unsent_ && !ImGui::IsAnyItemActive()) { // a drag through small values must not cost the past
            unsent_ = false;
            studio_.world.set_history_bytes(static_cast<std::size_t>(megabytes_ * 1e6));
            studio_.preferences.set("timeline.megabytes", megabytes_);
        }
        const HistoryStatus& history = studio_.world.snapshot().history;
        note(fmt::format("{:.0f} MB in use, for {:.0f} s in {} keyframes.", static_cast<double>(history.bytes) / 1e6,
                         history.seconds, history.keyframes.size()));
    }

    void draw_window() {
        heading("Window");
        constexpr std::array<std::string_view, 8> names{"As the system", "75%",  "100%", "125%",
                                                        "150%",          "200%", "250%", "300%"};
        constexpr std::array scales{0.0F, 0.75F, 1.0F, 1.25F, 1.5F, 2.0F, 2.5F, 3.0F};
        auto index = static_cast<std::size_t>(std::ranges::lower_bound(scales, studio_.wanted_scale) - scales.begin());
        if (choice_row({"Scale", "The size of the text and controls."}, index, 0, names))
            studio_.wanted_scale = scales[index];
        if (studio_.gui.scale() < studio_.wanted_scale)
            note(fmt::format("The window has room for {:.0f}%.", 100 * studio_.gui.scale()));
        bool full = studio_.window.is_full_screen();
        if (toggle_row({"Full screen", "Fills the monitor (F11)."}, full, false)) studio_.window.set_full_screen(full);
    }

    Studio& studio_;
    std::string device_;
    double megabytes_;
    bool unsent_ = false;
};

} // namespace

std::unique_ptr<Panel> make_settings_panel(Studio& studio) {
    return std::make_unique<SettingsPanel>(studio);
}

} // namespace motes::ui
