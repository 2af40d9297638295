#pragma once

#include "subcommand.hpp"

#include "motes/io/atomic_file.hpp"
#include "motes/io/trajectory.hpp"
#include "motes/study/columns.hpp"
#include "motes/study/run_history.hpp"

#include <list>

namespace motes::cli {

/// In place of a table's file.
constexpr std::string_view standard_output = "-";

void write_to_standard_output(std::string_view bytes);

Option columns_option(std::string& columns);

/// The options for all that `motes run` writes along the way.
struct TableOptions {
    std::string metrics, columns, trajectory, rdf, cluster_sizes;
    bool unwrap = false;
    std::optional<std::uint64_t> every;
    std::optional<double> rdf_range;

    void declare(std::vector<Option>& options);
    /// Each option that names an output, with that name.
    [[nodiscard]] std::vector<std::pair<std::string_view, std::string>> outputs() const;
    /// Throws InputError for a wrong extension, or for an option that has no table to act on.
    void check() const;
};

/// The measurements and the trajectory of a run.
class RunTables {
public:
    /// Throws InputError for what cannot be measured in this world.
    RunTables(const TableOptions& options, const World& start, bool is_on_cpu);

    [[nodiscard]] bool is_empty() const { return tables_.empty() && !trajectory_; }
    [[nodiscard]] bool needs_unwrapping() const;
    void add(const Simulation& simulation, study::RunHistory& history);

    /// Waits until the disk has the tables, so that a full disk shows before any file is replaced.
    void flush();
    void commit();
    /// In place of those two, after an early stop: replaces no file. Returns sentences that say where each is.
    std::string keep_stopped();

private:
    using Rows = std::function<std::string(const std::string& step_and_time, measure::Reading& reading)>;
    struct Table {
        std::string name;
        std::string_view content; // in a sentence
        Rows rows;
        std::optional<io::AtomicFile> file; // none for standard output

        void write(std::string_view text);
    };

    void add_table(const std::string& name, std::string_view content, std::string_view headings, Rows rows);

    bool unwraps_trajectory_;
    study::Columns columns_;
    std::list<Table> tables_;
    std::optional<io::TrajectoryWriter> trajectory_;
};

} // namespace motes::cli
