#include "motes/bench/benchmark.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace motes::bench {
namespace {

using Figure = std::optional<double>;

struct Column {
    std::string_view key, heading;
    double table_unit; // what the table's 1 stands for
    int decimals;
    Figure (*of)(const Result&);
};

template <double StageTimes::*stage>
Figure stage_seconds(const Result& result) {
    return result.stages ? Figure((*result.stages).*stage) : std::nullopt;
}

Figure particle_steps_per_second(const Result& result) {
    return result.stages ? Figure(static_cast<double>(result.particles) / result.seconds) : std::nullopt;
}

Figure useful_pairs_per_second(const Result& result) {
    return result.useful_pairs ? Figure(static_cast<double>(*result.useful_pairs) / result.seconds) : std::nullopt;
}

constexpr std::array columns{
    Column{"particles", "particles", 1, 0, [](const Result& r) { return Figure(static_cast<double>(r.particles)); }},
    Column{"seconds", "ms", 1e-3, 2, [](const Result& r) { return Figure(r.seconds); }},
    Column{"sort_seconds", "sort ms", 1e-3, 2, stage_seconds<&StageTimes::sort>},
    Column{"forces_seconds", "forces ms", 1e-3, 2, stage_seconds<&StageTimes::forces>},
    Column{"collisions_seconds", "collide ms", 1e-3, 2, stage_seconds<&StageTimes::collisions>},
    Column{"particle_steps_per_second", "M p-steps/s", 1e6, 2, particle_steps_per_second},
    Column{"useful_pairs_per_second", "M pairs/s", 1e6, 1, useful_pairs_per_second},
    Column{"bytes_per_particle", "bytes/p", 1, 0, [](const Result& r) { return r.bytes_per_particle; }},
};

struct Ratio {
    Comparison comparison;
    double value;
};

/// Those for which both workloads ran.
std::vector<Ratio> ratios_in(const Report& report) {
    std::vector<Ratio> ratios;
    for (const Comparison& comparison : comparisons()) {
        const auto over = std::ranges::find(report.results, comparison.workload, &Result::workload);
        const auto under = std::ranges::find(report.results, comparison.baseline, &Result::workload);
        if (over != report.results.end() && under != report.results.end())
            ratios.push_back({comparison, over->seconds / under->seconds});
    }
    return ratios;
}

std::optional<std::string> hash_text(const Result& result) {
    if (!result.state_hash) return std::nullopt;
    return fmt::format("{:016x}", *result.state_hash);
}

std::string table_cell(const Column& column, std::string_view text) {
    return fmt::format("  {:>{}}", text, std::max<std::size_t>(column.heading.size(), 8));
}

std::string json_text(const std::optional<std::string>& text) {
    if (!text) return "null";
    std::string quoted = "\"";
    for (const char letter : *text) {
        const bool is_special = letter == '"' || letter == '\\' || static_cast<unsigned char>(letter) < ' ';
        quoted += is_special ? fmt::format("\\u{:04x}", static_cast<int>(letter)) : std::string(1, letter);
    }
    return quoted + '"';
}

std::string json_number(Figure number) {
    return number ? fmt::format("{:.9g}", *number) : "null";
}

std::string json_list(const std::vector<std::string>& items) {
    return items.empty() ? "[]" : fmt::format("[\n    {}\n  ]", fmt::join(items, ",\n    "));
}

} // namespace

std::string format_table(const Report& report) {
    std::string text = fmt::format("Engine: {}\n", report.engine);
    if (report.drawing_device) text += fmt::format("Drawing: {}\n", *report.drawing_device);
    text += fmt::format("Times are for one step or frame, in the quickest round of {}. M is millions, p particle.\n\n",
                        report.rounds);
    text += fmt::format("{:<12}", "workload");
    for (const Column& column : columns) text += table_cell(column, column.heading);
    text += "  state hash\n";
    for (const Result& result : report.results) {
        text += fmt::format("{:<12}", result.workload);
        for (const Column& column : columns) {
            const Figure figure = column.of(result);
            text +=
                table_cell(column, figure ? fmt::format("{:.{}f}", *figure / column.table_unit, column.decimals) : "-");
        }
        text += fmt::format("  {}\n", hash_text(result).value_or("-"));
    }
    const std::vector<Ratio> ratios = ratios_in(report);
    if (!ratios.empty()) text += "\nRatios of time\n";
    for (const auto& [comparison, value] : ratios) {
        const std::string names = fmt::format("{} / {}", comparison.workload, comparison.baseline);
        text += fmt::format("{:<23}{:>7.2f}  {}\n", names, value, comparison.meaning);
    }
    return text;
}

std::string format_json(const Report& report) {
    std::vector<std::string> results;
    for (const Result& result : report.results) {
        std::string members = fmt::format(R"("name": "{}")", result.workload);
        for (const Column& column : columns)
            members += fmt::format(R"(, "{}": {})", column.key, json_number(column.of(result)));
        results.push_back(fmt::format(R"({{{}, "state_hash": {}}})", members, json_text(hash_text(result))));
    }
    std::vector<std::string> ratios;
    for (const auto& [comparison, value] : ratios_in(report))
        ratios.push_back(fmt::format(R"({{"workload": "{}", "baseline": "{}", "ratio": {}}})", comparison.workload,
                                     comparison.baseline, json_number(value)));
    const std::array members{
        "\"engine\": " + json_text(report.engine),
        "\"vector_target\": " + json_text(report.vector_target),
        "\"threads\": " + json_number(report.threads),
        "\"drawing_device\": " + json_text(report.drawing_device),
        "\"rounds\": " + json_number(report.rounds),
        "\"workloads\": " + json_list(results),
        "\"ratios\": " + json_list(ratios),
    };
    return fmt::format("{{\n  {}\n}}\n", fmt::join(members, ",\n  "));
}

} // namespace motes::bench
