#include "motes/ui/app.hpp"

#include "actions.hpp"
#include "chrome/chrome.hpp"
#include "pacer.hpp"
#include "state_report.hpp"

#include "motes/core/heap.hpp"
#include "motes/gl/driver_lock.hpp"
#include "motes/io/text.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <utility>

namespace motes::ui {
namespace {

/// The scale that was asked for, or as much of it as leaves room for the panel and the bars.
float scale_for(const Studio& studio) {
    const glm::vec2 room = glm::vec2(studio.window.pixels()) / glm::vec2(800, 500);
    const float wanted = studio.wanted_scale > 0 ? studio.wanted_scale : studio.window.system_scale();
    return std::max(0.75F, std::min(wanted, std::floor(4 * std::min(room.x, room.y)) / 4));
}

class App {
public:
    explicit App(Launch launch) : interrupted_(launch.interrupted), studio_(std::move(launch)) {
        add_general_shortcuts(studio_);
        panels_ = make_panels(studio_);
        tools_.emplace(studio_);
    }

    void run() {
        Window& window = studio_.window;
        while (!window.is_closing() && !*interrupted_) {
            const bool visible = window.pixels().x > 0 && window.pixels().y > 0;
            window.wait(visible ? pacer_.seconds_to_wait() : 0.25);
            if (!window.events().empty()) pacer_.note_input();
            if (visible && window.take_wake()) pacer_.want_frames();
            const bool draws = visible && pacer_.seconds_to_wait() == 0;
            studio_.refresh();
            for_each_panel([](Panel& panel) { panel.update(); });
            if (draws && window.pixels().x > 0 && window.pixels().y > 0) draw_frame();
            studio_.world.send_edits_if_settled();
            trim_heap_if_due();
        }
        quit();
    }

private:
    template <class Work>
    void for_each_panel(const Work& work) {
        for (const auto& panel : panels_) studio_.notices.attempt([&] { work(*panel); });
    }

    void trim_heap_if_due() {
        const auto now = std::chrono::steady_clock::now();
        if (now < trim_due_) return;
        trim_due_ = now + std::chrono::seconds(10);
        trim_heap();
    }

    void draw_frame() {
        const gl::DriverPriority priority;
        const float seconds = pacer_.begin_frame();
        const bool typing = ImGui::GetIO().WantTextInput;
        studio_.gui.begin_frame(scale_for(studio_), seconds);
        take_input(typing);

        Viewport& viewport = studio_.viewport;
        studio_.uncovered_corner.x = studio_.panel_shown ? sidebar_width() : 0;
        if (viewport.advance(studio_.window.pixels(), static_cast<int>(studio_.uncovered_corner.x), seconds))
            pacer_.want_frames();
        const bool stale = viewport.is_stale();
        const bool draws_world = stale && pacer_.may_draw_world();
        if (stale) pacer_.want_frames();
        if (draws_world) studio_.notices.attempt([&] { viewport.redraw(); });

        lay_out();
        tools_->act();
        studio_.world.send_edits_if_settled();
        report_state(studio_);
        viewport.present();
        studio_.gui.end_frame();
        studio_.window.show_frame();
        studio_.gui.probe.write();
        pacer_.end_frame(draws_world);
    }

    void take_input(bool typing) {
        const FrameInput& input = studio_.gui.input();
        const ImGuiIO& io = ImGui::GetIO();
        // A run of wheel notches is one undo entry, as a drag is.
        const bool wheels_anew =
            io.MouseWheel != 0 && ImGui::GetTime() - std::exchange(wheeled_at_, ImGui::GetTime()) > 0.6;
        const bool clicks = ImGui::IsMouseClicked(0) || ImGui::IsMouseClicked(1);
        if (clicks || (!ImGui::IsAnyMouseDown() && (wheels_anew || !input.presses.empty())))
            studio_.world.end_gesture();

        const bool in_dialog = ImGui::GetTopMostPopupModal() != nullptr;
        for (const event::Key& press : input.presses) {
            if (press.code == GLFW_KEY_ESCAPE && !typing && !in_dialog &&
                ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup))
                ImGui::ClosePopupToLevel(0, true);
            else if (const Shortcut* shortcut = find_shortcut(studio_.shortcuts, press, typing || in_dialog))
                studio_.notices.attempt(shortcut->action);
        }
        if (!in_dialog) steer_by_keys(studio_);
        if (!input.dropped.empty()) for_each_panel([&](Panel& panel) { panel.drop(input.dropped); });
    }

    void lay_out() {
        const glm::vec2 display = ImGui::GetIO().DisplaySize;
        float floor = display.y - px(8);
        if (studio_.panel_shown) {
            draw_sidebar(studio_, panels_, pacer_.frames_per_second());
            draw_tool_bar(studio_, *tools_);
            floor = time_bar_.draw(studio_);
        }
        for (const auto& panel : panels_) panel->draw_overlay();
        if (studio_.help_shown) draw_help(studio_);
        studio_.notices.draw({studio_.viewport.middle().x, floor - px(8)},
                             display.x - studio_.uncovered_corner.x - px(24));
        const Scene& scene = studio_.world.scene();
        if (scene.look.trails != Trails::off) studio_.last_trails = scene.look.trails;
        studio_.window.set_title(scene.name.empty() ? "Motes" : io::plain_line(scene.name) + " – Motes");
    }

    void quit() {
        studio_.world.end_gesture();
        for_each_panel([](Panel& panel) { panel.quit(); });
        Preferences& preferences = studio_.preferences;
        preferences.set("window.width", studio_.window.windowed_size().x);
        preferences.set("window.height", studio_.window.windowed_size().y);
        preferences.set("window.scale", studio_.wanted_scale);
        preferences.set("panel.tab", studio_.tab);
        preferences.set("panel.shown", studio_.panel_shown ? 1 : 0);
        studio_.notices.attempt([&] { preferences.save(); });
    }

    const CancelFlag* interrupted_;
    Studio studio_;
    Panels panels_;
    std::optional<Tools> tools_; // made last, so that its keys end the list
    TimeBar time_bar_;
    Pacer pacer_{studio_.window.refresh_rate()};
    std::chrono::steady_clock::time_point trim_due_;
    double wheeled_at_ = -1; // on ImGui's clock
};

} // namespace

void run_window(Launch launch) {
    keep_heap_lean();
    App(std::move(launch)).run();
}

} // namespace motes::ui
