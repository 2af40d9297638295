#include "kit/plot.hpp"
#include "kit/widgets.hpp"
#include "tabs.hpp"

#include <algorithm>

namespace motes::ui {
namespace {

using Sample = app::Plots::Sample;
using Samples = std::deque<Sample>;

struct Series {
    std::function<double(const Sample&)> value;
    ImU32 color;
};

std::string figure_text(double number) {
    return number >= 1000 && number < 1e12 ? with_commas(static_cast<std::uint64_t>(number)) : number_text(number);
}

/// One series also shows its latest value, or the one under the pointer.
void plot_over_time(Row title, const Samples& samples, const std::vector<Series>& all) {
    double highest = 0;
    for (const Series& series : all)
        for (const Sample& sample : samples) highest = std::max(highest, series.value(sample));
    const Plot plot(title, {{samples.front().time, samples.back().time}, "time, s"}, {{0, 1.1 * highest}}, px(150));
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const std::size_t stride = 1 + all.size() / 32; // keeps 256 species within a draw list's indices
    for (const Series& series : all) {
        for (std::size_t index = 0; index < samples.size() && ImGui::IsItemVisible(); index += stride)
            list.PathLineTo(plot.place(samples[index].time, series.value(samples[index])));
        list.PathStroke(series.color, 0, 1.5F * px(1));
    }
    if (all.size() != 1) return;
    const std::optional<double> pointed = plot.pointed_at();
    const Sample& shown = *std::ranges::min_element(samples, {}, [&](const Sample& sample) {
        return std::abs(sample.time - pointed.value_or(samples.back().time));
    });
    const double value = all[0].value(shown);
    list.AddCircleFilled(plot.place(shown.time, value), px(3), theme::text);
    plot.show_figure(figure_text(value) + (pointed ? " at " + number_text(shown.time) + " s" : ""));
    Gui::current().probe.report(title.label, figure_text(value));
}

void plot_histogram(const measure::Speeds& speeds) {
    const double width = speeds.top / measure::Speeds::bins;
    const Plot plot({"Speeds now", "How many particles have each speed. The last bar has all faster ones too."},
                    {{0, speeds.top}, "speed"}, {{0, 1.1 * std::ranges::max(speeds.histogram)}, "particles"}, px(150));
    double speed = 0;
    for (const std::uint32_t count : speeds.histogram) {
        ImGui::GetWindowDrawList()->AddRectFilled(plot.place(speed, count) + glm::vec2(1, 0),
                                                  plot.place(speed + width, 0), theme::accent);
        speed += width;
    }
}

/// `value(sample, species)` is called only for a species that the sample has.
template <class Value>
std::vector<Series> by_species(const Scene& scene, Value value) {
    std::vector<Series> all;
    all.reserve(scene.species.size());
    for (std::size_t index = 0; index < scene.species.size(); ++index)
        all.push_back({[=](const Sample& sample) { return index < sample.census.size() ? value(sample, index) : 0.0; },
                       packed(scene.species[index].color)});
    return all;
}

} // namespace

void draw_measure_panel(const app::Plots& plots, const Scene& scene) {
    const Samples& samples = plots.samples();
    if (samples.empty()) return note("Measuring…");
    plot_histogram(samples.back().speeds);
    plot_over_time(
        {"Speed by species", "The mean speed of each species, in its colour."}, samples,
        by_species(scene, [](const Sample& at, std::size_t index) { return at.speeds.mean_by_species[index]; }));
    for (const measure::MetricColumn& column : measure::metric_columns())
        plot_over_time({column.label, column.help}, samples,
                       {{[&](const Sample& sample) { return sample.metrics.*column.value; }, theme::accent}});
    plot_over_time({"Particles by species", "How many particles each species has, in its colour."}, samples,
                   by_species(scene, [](const Sample& at, std::size_t index) { return 1.0 * at.census[index]; }));
    note("For a table of energy, clusters and mixing, use motes run --metrics.");
}

} // namespace motes::ui
