#include "run_tables.hpp"

#include "motes/core/errors.hpp"
#include "motes/io/paths.hpp"
#include "motes/measure/distributions.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>

namespace motes::cli {
namespace {

float radial_range(const std::optional<double>& given, const World& world) {
    if (!given) return measure::usual_radial_range(world.scene, world.particles.size());
    const float greatest = measure::greatest_radial_range(world.scene.space);
    if (*given > greatest) throw InputError(fmt::format("--rdf-range: in this world it may be {} at most", greatest));
    return static_cast<float>(*given);
}

std::string radial_rows(const std::string& start, const measure::Reading& reading, float range) {
    const measure::RadialDistribution found = measure::radial_distribution(reading.scene(), reading.particles(), range);
    std::string rows;
    for (std::size_t bin = 0; bin < measure::RadialDistribution::bins; ++bin)
        rows += fmt::format("{},{:.7g},{:.7g},{:.7g},{:.7g}\n", start, found.middle_of(bin), found.all[bin],
                            found.same[bin], found.different[bin]);
    return rows;
}

std::string cluster_size_rows(const std::string& start, measure::Reading& reading) {
    std::string rows;
    for (const auto& [size, count] : measure::size_distribution(reading.cluster_sizes()))
        rows += fmt::format("{},{},{}\n", start, size, count);
    return rows;
}

} // namespace

void write_to_standard_output(std::string_view bytes) {
    if (std::fwrite(bytes.data(), 1, bytes.size(), stdout) != bytes.size() || std::fflush(stdout) != 0)
        throw std::system_error(errno, std::generic_category());
}

Option columns_option(std::string& columns) {
    std::string usual, others;
    for (const measure::Measurement& each : measure::measurements())
        (each.is_default ? usual : others) += fmt::format(", {}{}", each.key, each.is_of_species ? ".NAME" : "");
    return {"--columns", "A,B", &columns,
            fmt::format("What to measure (default: {}). Others: {}", usual.substr(2), others.substr(2))};
}

void TableOptions::declare(std::vector<Option>& options) {
    options.insert(
        options.end(),
        {{"--metrics", "F.csv", &metrics, "Writes measurements of the run; - is standard output, as for any table"},
         columns_option(columns),
         {"--trajectory", "FILE", &trajectory, "Writes the particles along the run, as .xyz, .csv or .npy"},
         {"--unwrap", "", &unwrap, "Gives the trajectory's positions as if the world had no seam"},
         {"--rdf", "F.csv", &rdf, "Writes the radial distribution function, g(r), along the run"},
         {"--rdf-range", "R", &rdf_range, "The greatest distance in --rdf", false, 1e-9, 1e12},
         {"--cluster-sizes", "F.csv", &cluster_sizes, "Writes how many clusters have each size, along the run"},
         {"--every", "N", &every, "Steps between two rows or frames (default: 10)", false, 1}});
}

std::vector<std::pair<std::string_view, std::string>> TableOptions::outputs() const {
    std::vector<std::pair<std::string_view, std::string>> named{
        {"--metrics", metrics}, {"--trajectory", trajectory}, {"--rdf", rdf}, {"--cluster-sizes", cluster_sizes}};
    std::erase_if(named, [](const auto& output) { return output.second.empty(); });
    return named;
}

void TableOptions::check() const {
    if (every && outputs().empty()) throw InputError("--every: it needs --metrics F.csv or --trajectory FILE");
    if (!columns.empty() && metrics.empty()) throw InputError("--columns: it needs --metrics F.csv");
    if (unwrap && trajectory.empty()) throw InputError("--unwrap: it needs --trajectory FILE");
    if (rdf_range && rdf.empty()) throw InputError("--rdf-range: it needs --rdf F.csv");
    for (const auto& [option, name] : outputs()) {
        const std::string extension = io::extension_of(io::from_utf8(name));
        const bool is_trajectory = option == "--trajectory";
        if (name != standard_output && !(is_trajectory ? io::is_trajectory_extension(extension) : extension == ".csv"))
            throw InputError(fmt::format("{}: the name \"{}\" must end in {}", option, name,
                                         is_trajectory ? ".xyz, .csv or .npy" : ".csv"));
    }
}

RunTables::RunTables(const TableOptions& options, const World& start, bool is_on_cpu)
    : unwraps_trajectory_(options.unwrap) {
    if (!options.metrics.empty()) columns_ = study::columns_named(options.columns, start);
    for (const study::Column& column : columns_)
        if (column.measurement->reads_collisions() && start.scene.collisions.enabled && !is_on_cpu)
            throw InputError(
                fmt::format("--columns: {} needs the collisions, which only --engine cpu counts", column.heading));
    const float range = radial_range(options.rdf_range, start);

    add_table(options.metrics, "measurements", study::heading_cells(columns_),
              [this](const std::string& cells, measure::Reading& reading) {
                  return cells + study::value_cells(columns_, reading) + "\n";
              });
    add_table(
        options.rdf, "radial distributions", ",r,g,g_same,g_different",
        [range](const std::string& cells, measure::Reading& reading) { return radial_rows(cells, reading, range); });
    add_table(options.cluster_sizes, "cluster sizes", ",size,count", cluster_size_rows);
    if (options.trajectory == standard_output)
        trajectory_.emplace(io::Sink(write_to_standard_output));
    else if (!options.trajectory.empty())
        trajectory_.emplace(io::from_utf8(options.trajectory));
}

void RunTables::add_table(const std::string& name, std::string_view content, std::string_view headings, Rows rows) {
    if (name.empty()) return;
    Table& table = tables_.emplace_back();
    table.name = name;
    table.content = content;
    table.rows = std::move(rows);
    if (name != standard_output) table.file.emplace(io::from_utf8(name));
    table.write(fmt::format("step,time{}\n", headings));
}

void RunTables::Table::write(std::string_view text) {
    if (file) return file->write(text);
    write_to_standard_output(text);
}

bool RunTables::needs_unwrapping() const {
    return unwraps_trajectory_ || study::any_needs(columns_, measure::Needs::unwrapper);
}

void RunTables::add(const Simulation& simulation, study::RunHistory& history) {
    measure::Reading reading = history.reading();
    for (Table& table : tables_) table.write(table.rows(io::step_and_time(simulation.state()), reading));
    if (!trajectory_) return;
    io::TrajectoryFrame frame{simulation.scene().space, simulation.state(), history.particles()};
    if (unwraps_trajectory_)
        frame.unwrapped = [unwrapper = history.unwrapper()](std::size_t index) { return unwrapper->position(index); };
    trajectory_->add(frame);
}

void RunTables::flush() {
    for (Table& table : tables_)
        if (table.file) table.file->flush();
}

void RunTables::commit() {
    if (trajectory_ && trajectory_->file() != nullptr) trajectory_->file()->finish();
    for (Table& table : tables_)
        if (table.file) table.file->commit();
}

std::string RunTables::keep_stopped() {
    std::string places;
    if (trajectory_ && trajectory_->file() != nullptr)
        places += fmt::format(" The trajectory so far is in {}.", io::to_utf8(trajectory_->file()->path()));
    for (Table& table : tables_)
        if (table.file)
            places += fmt::format(
                " The {} so far are in {}.", table.content,
                io::to_utf8(table.file->commit_as_new(io::stopped_path(io::from_utf8(table.name), ".csv"))));
    return places;
}

} // namespace motes::cli
