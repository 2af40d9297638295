#include "engine_options.hpp"
#include "run_warnings.hpp"
#include "source_options.hpp"
#include "subcommands.hpp"
#include "terminal.hpp"

#include "motes/core/errors.hpp"
#include "motes/io/paths.hpp"
#include "motes/io/world_formats.hpp"
#include "motes/measure/metrics.hpp"
#include "motes/simulation/step_loop.hpp"

#include <fmt/format.h>

#include <chrono>

namespace motes::cli {
namespace {

std::string output_choices() {
    std::string list;
    for (const io::WorldFormat& format : io::world_formats())
        list += fmt::format("{}{} for {}", list.empty() ? "" : ", ", format.extension, format.content);
    return list;
}

const io::WorldFormat& output_format(const std::string& file) {
    for (const io::WorldFormat& format : io::world_formats())
        if (format.extension == io::extension_of(io::from_utf8(file))) return format;
    throw InputError(fmt::format("--out: the name \"{}\" must end in {}", file, output_choices()));
}

/// "out.csv" gives "out.stopped" and the extension.
std::filesystem::path stopped_path(const std::string& file, std::string_view extension) {
    return io::from_utf8(file).replace_extension(".stopped") += extension;
}

class MetricsTable {
public:
    explicit MetricsTable(const std::string& file) : file_(io::from_utf8(file)) {
        std::string header = "step,time";
        for (const measure::MetricColumn& column : measure::metric_columns()) header.append(",").append(column.key);
        file_.write(header + "\n");
    }

    void add_row(const World& world) {
        const measure::Metrics metrics = measure::metrics_of(world.scene, world.particles);
        std::string row = fmt::format("{},{:.7g}", world.state.step, world.state.time);
        for (const measure::MetricColumn& column : measure::metric_columns())
            row += fmt::format(",{}", metrics.*column.value);
        file_.write(row + "\n");
    }

    io::AtomicFile& file() { return file_; }

private:
    io::AtomicFile file_;
};

/// A recent copy of a world that is on the graphics device, in case that is lost.
struct DeviceBackup {
    std::optional<World> world;
    std::chrono::steady_clock::time_point due = std::chrono::steady_clock::now();

    void renew_if_due(const Simulation& simulation) {
        if (simulation.engine().kind() == EngineChoice::cpu || std::chrono::steady_clock::now() < due) return;
        world = simulation.world();
        due = std::chrono::steady_clock::now() + std::chrono::seconds(10);
    }
};

class Run final : public Subcommand {
public:
    [[nodiscard]] std::string name() const override { return "run"; }
    [[nodiscard]] std::string summary() const override { return "Steps a world with no window and writes the result"; }

    std::vector<Option> options() override {
        std::vector<Option> options{
            {"--steps", "N", &steps_, "How many steps to take; 0 only converts", true},
            {"--out", "FILE", &out_, output_choices(), true},
            {"--metrics", "F.csv", &metrics_file_, "Also writes measurements of the run"},
            {"--every", "N", &every_, "Steps between two rows of measurements (default: 10)", false, 1},
        };
        source_.declare(options, true);
        engine_.declare(options);
        return options;
    }

    int run() override {
        const io::WorldFormat& format = output_format(out_);
        check_outputs();
        io::Document document = source_.open();
        const CancelFlag& interrupted = catch_interrupts();
        std::optional<MetricsTable> metrics;
        if (!metrics_file_.empty()) metrics.emplace(metrics_file_).add_row(document.world);
        const std::optional<std::string> interruption = advance(document.world, metrics, interrupted);
        if (interruption) stop_early(*interruption, document, metrics);
        io::AtomicFile output(io::from_utf8(out_));
        format.write(output, document.world, {.view = document.view, .painting = document.painting});
        if (metrics) metrics->file().flush(); // so that a full disk replaces neither file
        output.commit();
        if (metrics) metrics->file().commit();
        return 0;
    }

private:
    void check_outputs() const {
        io::require_writable(io::from_utf8(out_));
        if (every_ && metrics_file_.empty()) throw InputError("--every: it needs --metrics F.csv");
        if (metrics_file_.empty()) return;
        if (io::extension_of(io::from_utf8(metrics_file_)) != ".csv")
            throw InputError(fmt::format("--metrics: the name \"{}\" must end in .csv", metrics_file_));
        const auto place = [](const std::string& file) {
            return std::filesystem::weakly_canonical(std::filesystem::absolute(io::from_utf8(file)));
        };
        if (place(metrics_file_) == place(out_)) throw InputError("--metrics: it names the same file as --out");
        for (const std::string& input : source_.files())
            if (place(metrics_file_) == place(input)) throw InputError("--metrics: it names the same file as an input");
    }

    /// Returns why it stopped early, if it did; the reason is empty for a signal. The engine holds the only copy of the
    /// particles while it runs, and is gone before they are written.
    std::optional<std::string> advance(World& world, std::optional<MetricsTable>& metrics,
                                       const CancelFlag& interrupted) {
        const std::uint64_t first_step = world.state.step;
        const std::uint64_t every = every_.value_or(10);
        Simulation simulation(std::move(world), engine_.make_policy());
        ProgressBar bar(*steps_, "steps");
        StepLoop loop(simulation, interrupted);
        loop.observe([&] { bar.show(loop.tick()); });
        if (metrics) loop.observe([&] { metrics->add_row(simulation.world()); }, every);
        RunWarnings warnings(simulation);
        loop.observe([&] { warnings.after_step(); });
        DeviceBackup backup;
        loop.observe([&] { backup.renew_if_due(simulation); });

        std::optional<std::string> reason;
        try {
            backup.renew_if_due(simulation);
            const StepOutcome outcome = loop.run(*steps_);
            world = simulation.world();
            if (loop.tick() > 0) warnings.check_precision(world);
            if (outcome == StepOutcome::cancelled) reason = "";
            if (outcome == StepOutcome::overflowed) reason = overflow_advice(world.scene);
        } catch (const DeviceLost& loss) {
            if (!backup.world) throw;
            world = std::move(*backup.world);
            reason = fmt::format("{}; --engine cpu does not need it.", loss.what());
        }
        taken_ = world.state.step - first_step;
        if (metrics && !reason && taken_ % every != 0) metrics->add_row(world);
        return reason;
    }

    /// Keeps the work done so far under new names, and leaves the outputs as they were.
    [[noreturn]] void stop_early(const std::string& reason, const io::Document& document,
                                 std::optional<MetricsTable>& metrics) const {
        const World& world = document.world;
        std::string message =
            fmt::format("stopped at step {}, with {} of {} steps to go. ", world.state.step, *steps_ - taken_, *steps_);
        if (!reason.empty()) message += reason + " ";
        try {
            const std::filesystem::path wanted = io::fresh_path(stopped_path(out_, ".motes"));
            io::AtomicFile file(wanted);
            io::save_world(file, world, {.view = document.view, .painting = document.painting});
            message += fmt::format("The {} is in {}", reason.empty() ? "world so far" : "last good state",
                                   io::to_utf8(file.commit_as_new(wanted)));
            if (metrics)
                message += ", and its measurements in " +
                           io::to_utf8(metrics->file().commit_as_new(stopped_path(metrics_file_, ".csv")));
        } catch (const std::exception& error) {
            message += fmt::format(" Saving failed: {}", error.what());
        }
        throw std::runtime_error(message);
    }

    SourceOptions source_;
    EngineOptions engine_;
    std::optional<std::uint64_t> steps_, every_;
    std::string out_, metrics_file_;
    std::uint64_t taken_ = 0;
};

} // namespace

std::unique_ptr<Subcommand> make_run() {
    return std::make_unique<Run>();
}

} // namespace motes::cli
