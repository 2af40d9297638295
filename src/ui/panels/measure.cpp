#include "kit/widgets.hpp"
#include "tabs.hpp"

namespace motes::ui {
namespace {

using Sample = app::Plots::Sample;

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

} // namespace

void draw_measure_panel(const app::Plots& plots) {
    for (const measure::MetricColumn& column : measure::metric_columns()) plot(column, plots.samples());
    note("Each plot runs from zero to its highest point. For a table of the same columns, use motes run --metrics.");
}

} // namespace motes::ui
