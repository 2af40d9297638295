#include "motes/study/sweep_worlds.hpp"

#include "digest.hpp"

#include "motes/core/errors.hpp"
#include "motes/io/path_text.hpp"
#include "motes/io/paths.hpp"
#include "motes/io/scene_file.hpp"
#include "motes/io/text.hpp"

#include <fmt/ranges.h>

#include <algorithm>

namespace motes::study {
namespace {

std::string bytes_of(const io::Input& input) {
    return input.head(input.size());
}

/// A varied setting has no effect if it is overridden, by another spelling of its path, or by a track.
void check_paths(const SweepPlan& plan, const Scene& scene, io::Notes& notes) {
    std::vector<std::vector<Path>> seen;
    for (const Axis& axis : plan.axes())
        for (const Varied& varied : axis.settings) {
            std::vector<Path> paths = io::parse_path(scene, varied.path);
            const auto is_set_again = [&](const Path& path) { return std::ranges::count(paths, path) > 0; };
            if (std::ranges::any_of(seen,
                                    [&](const auto& earlier) { return std::ranges::all_of(earlier, is_set_again); }))
                io::refuse("--vary", 0,
                           io::in_quotes(varied.path) + " would undo an earlier axis: a setting is varied twice");
            for (const Track& track : scene.tracks)
                if (std::ranges::any_of(paths, [&](const Path& path) { return paths_overlap(path, track.path); }))
                    notes.push_back(
                        fmt::format("{} has a track, which overrides its values; --set tracks=[] removes all tracks.",
                                    io::in_quotes(varied.path)));
            seen.push_back(std::move(paths));
        }
}

} // namespace

SweepWorlds::SweepWorlds(SweepRequest request) : request_(std::move(request)) {
    const std::filesystem::path path = io::from_utf8(request_.source);
    if (std::error_code ignored;
        std::filesystem::exists(path, ignored) && !std::filesystem::is_directory(path, ignored))
        file_.emplace(request_.source, bytes_of(io::Input(path)));
    if (const auto& table = request_.overrides.particles; table && std::filesystem::is_fifo(*table))
        io::refuse("--particles", 0, "every run reads it, so it must be a file and not a pipe");

    constexpr std::size_t most_tried = 50; // on an axis; a bad value between them gives a marked row
    for (std::size_t axis = 0; axis < plan().axes().size(); ++axis)
        for (const std::size_t place : spread_places(plan().axes()[axis].size(), most_tried)) try_value(axis, place);
    if (plan().axes().empty()) note_sample(open(0), 0);
    check_paths(plan(), sample_scene_, notes_);
    if (plan().seed_count() - 1 > INT64_MAX - plan().first_seed)
        io::refuse("--seeds", 0, fmt::format("the last seed would be past {}", INT64_MAX));
    if (plan().seed_count() > 1) note_sample(open(*sample_run_ + 1), *sample_run_ + 1); // a seed may have its own note
}

io::Document SweepWorlds::open(std::size_t run) const {
    io::Overrides overrides = request_.overrides;
    for (std::string& setting : plan().settings_of(run)) overrides.settings.push_back(std::move(setting));
    if (run % plan().seed_count() > 0) overrides.seed = plan().seed_of(run);
    return file_ ? io::open_input(*file_, overrides) : io::open_source(request_.source, overrides);
}

/// A value may be legal only beside some values of another axis, so it is tried with each end of the others.
void SweepWorlds::try_value(std::size_t axis, std::size_t place) {
    const std::vector<Axis>& axes = plan().axes();
    const std::size_t corners = std::size_t{1} << std::min<std::size_t>(axes.size(), 6);
    std::string first_problem;
    for (std::size_t corner = 0; corner < corners; ++corner) {
        std::vector<std::size_t> places(axes.size() + 1);
        for (std::size_t other = 0, ends = corner; other < axes.size(); ++other, ends /= 2)
            places[other] = other == axis ? place : ends % 2 * (axes[other].size() - 1);
        const std::size_t run = plan().run_at(places);
        std::optional<io::Document> document;
        try {
            document = open(run);
        } catch (const InputError& error) {
            std::string_view problem = error.what();
            constexpr std::string_view set_option = "--set: ";
            if (!problem.starts_with(set_option) && !sample_run_ && corner + 1 == corners) throw;
            if (problem.starts_with(set_option)) problem.remove_prefix(set_option.size());
            if (corner == 0)
                first_problem = fmt::format("with {}: {}", fmt::join(plan().settings_of(run), " "), problem);
            continue;
        }
        return note_sample(*document, run);
    }
    throw InputError(first_problem);
}

void SweepWorlds::note_sample(const io::Document& document, std::size_t run) {
    Columns columns = columns_named(request_.columns, document.world);
    most_particles_ = std::max(most_particles_, document.world.particles.size());
    for (const std::string& note : document.notes)
        if (std::ranges::count(notes_, note) == 0) notes_.push_back(note);
    if (sample_run_) return;
    sample_run_ = run;
    sample_scene_ = document.world.scene;
    columns_ = std::move(columns);
    request_.plan.first_seed = sample_scene_.seed;
}

RunRequest SweepWorlds::prepare(std::size_t run) const {
    World world = open(run).world;
    Columns columns = columns_named(request_.columns, world);
    if (heading_cells(columns) != heading_cells(columns_))
        throw InputError("its species are not those of the table's columns");
    return {std::move(world), request_.steps, std::move(columns)};
}

std::string SweepWorlds::description() const {
    const io::Overrides& overrides = request_.overrides;
    std::string content = file_ ? bytes_of(*file_) : io::format_scene(io::open_source(request_.source).world.scene);
    if (overrides.particles) content += bytes_of(io::Input(*overrides.particles));
    std::vector<std::string> options = overrides.settings;
    if (overrides.respawn) options.emplace_back("--respawn");
    if (overrides.palette) options.push_back("--palette " + *overrides.palette);
    return fmt::format("hash of the source: {}\nsettings: {}\nsteps: {}\ncolumns: {}{}\n", digest_of(content),
                       io::plain_line(fmt::to_string(fmt::join(options, " "))), request_.steps, plan().heading_cells(),
                       heading_cells(columns_));
}

} // namespace motes::study
