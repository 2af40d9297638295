#include "kit/widgets.hpp"
#include "panel.hpp"
#include "studio.hpp"

#include "motes/measure/metrics.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <future>

namespace motes::ui {
namespace {

struct Sample {
    std::uint64_t tick, step;
    measure::Metrics metrics;
};

void plot(const measure::MetricColumn& column, const std::deque<Sample>& samples) {
    const glm::vec2 corner = ImGui::GetCursorScreenPos();
    const glm::vec2 size{ImGui::GetContentRegionAvail().x, px(104)};
    const std::string label(column.label);
    ImGui::InvisibleButton(label.c_str(), size);
    describe(label, column.help);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(corner, corner + size, theme::well, px(6));
    draw_label(corner + glm::vec2(px(9), px(6)), size.x, label);
    if (samples.empty()) return;

    const auto value_of = [&](const Sample& sample) { return sample.metrics.*column.value; };
    const double highest = value_of(std::ranges::max(samples, {}, value_of));
    const glm::vec2 origin = corner + glm::vec2(px(9), size.y - px(9));
    const glm::vec2 extent{size.x - px(18), px(40) - size.y};
    const auto ticks = static_cast<double>(std::max<std::uint64_t>(samples.back().tick - samples.front().tick, 1));
    const auto place = [&](const Sample& sample) {
        return origin + extent * glm::vec2(static_cast<double>(sample.tick - samples.front().tick) / ticks,
                                           highest > 0 ? value_of(sample) / highest : 0);
    };
    list.AddLine(origin, origin + glm::vec2(extent.x, 0), theme::line);
    for (const Sample& sample : samples) list.PathLineTo(place(sample));
    list.PathStroke(theme::accent, 0, 1.5F * px(1));

    const auto from_pointer = [&](const Sample& sample) { return std::abs(place(sample).x - ImGui::GetMousePos().x); };
    const bool hovered = ImGui::IsItemHovered();
    const Sample shown = hovered ? std::ranges::min(samples, {}, from_pointer) : samples.back();
    list.AddCircleFilled(place(shown), px(3), theme::text);
    const double number = value_of(shown);
    const std::string figure =
        number >= 1000 && number < 1e12 ? with_commas(static_cast<std::uint64_t>(number)) : number_text(number);
    const std::string value = figure + (hovered ? " at step " + with_commas(shown.step) : "");
    draw_label(corner + glm::vec2(size.x - px(9) - text_size(value).x, px(6)), size.x, value, theme::accent);
    Gui::current().probe.report(column.key, value);
}

class MeasurePanel final : public Panel {
public:
    explicit MeasurePanel(Studio& studio) : studio_(studio) {}

    [[nodiscard]] std::string_view title() const override { return "Measure"; }
    [[nodiscard]] std::string_view help() const override { return "Live plots of energy, clusters and mixing"; }

    void draw() override {
        for (const measure::MetricColumn& column : measure::metric_columns()) plot(column, samples_);
        note(
            "Each plot runs from zero to its highest point. For a table of the same columns, use motes run --metrics.");
    }

    void update() override {
        if (measuring_.valid()) {
            if (measuring_.wait_for(std::chrono::seconds(0)) == std::future_status::ready) keep(measuring_.get());
            return;
        }
        constexpr std::size_t most_measured_unseen = 50'000; // particles
        const Snapshot& snapshot = studio_.world.snapshot();
        const bool cheap = snapshot.frame->count <= most_measured_unseen && snapshot.frame->device_buffer == 0;
        const auto now = Snapshot::Clock::now();
        if (!(is_open() || cheap) || now < due_ || measured_.lock() == snapshot.frame) return;
        if (!snapshot.particles) return studio_.world.runner().request_particles();
        due_ = now + std::chrono::milliseconds(is_open() ? 200 : 1000);
        measured_ = snapshot.frame;
        measuring_ = std::async(std::launch::async, [scene = snapshot.scene, particles = snapshot.particles,
                                                     tick = snapshot.history.now, step = snapshot.state.step] {
            return Sample{tick, step, measure::metrics_of(scene, *particles)};
        });
    }

private:
    [[nodiscard]] bool is_open() const { return studio_.panel_shown && studio_.tab == title(); }

    void keep(const Sample& sample) {
        constexpr std::size_t most_samples = 300;
        std::erase_if(samples_, [&](const Sample& old) { return old.tick >= sample.tick; }); // after a rewind
        if (!samples_.empty() && samples_.back().step > sample.step) samples_.clear();       // another world
        samples_.push_back(sample);
        if (samples_.size() > most_samples) samples_.pop_front();
        if (is_open()) studio_.window.wake();
    }

    Studio& studio_;
    std::deque<Sample> samples_;
    std::weak_ptr<const Frame> measured_;
    Snapshot::Clock::time_point due_;
    std::future<Sample> measuring_;
};

} // namespace

std::unique_ptr<Panel> make_measure_panel(Studio& studio) {
    return std::make_unique<MeasurePanel>(studio);
}

} // namespace motes::ui
