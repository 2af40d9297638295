#include "film_jobs.hpp"

#include "motes/capture/camera_moves.hpp"
#include "motes/capture/exposure.hpp"
#include "motes/capture/film.hpp"
#include "motes/cpu/cpu_engine.hpp"
#include "motes/io/paths.hpp"

#include <fmt/format.h>

#include <cmath>

namespace motes::ui {
namespace {

std::string finish_film(capture::FilmWriter& film) {
    if (film.frames() == 0) return "Stopped before the film's first frame.";
    const std::filesystem::path path = film.finish(capture::FilmWriter::Naming::keep_existing);
    return fmt::format("Saved {} ({} frames)", io::to_utf8(path), film.frames());
}

/// With a lead-in that is long enough to lay fading trails for the first frame.
std::shared_future<Recording> stretch_of_timeline(LiveWorld& world, double seconds) {
    const HistoryStatus& history = world.snapshot().history;
    const double share = std::min(seconds / seconds_behind(history), 1.0);
    const std::uint64_t to = history.now;
    const std::uint64_t from = to - std::llround(share * static_cast<double>(to - history.first));
    const std::uint64_t lead_in =
        world.scene().look.trails == Trails::fade ? capture::steps_in_trails(world.scene(), from - history.first) : 0;
    return world.runner().ask([=](const Session& session) {
        Recording recording = session.record(from - lead_in, to);
        recording.lead_in = std::min(recording.lead_in + lead_in, recording.steps);
        return recording;
    });
}

/// Finds, at another moment, the creature that the window follows now.
std::function<Particles(const World&)> followed_creature(Studio& studio) {
    const Snapshot& snapshot = studio.world.snapshot();
    if (!studio.viewport.is_following() || !snapshot.particles) return {};
    return [scene = snapshot.scene, particles = snapshot.particles,
            center = studio.viewport.goal().center](const World& earlier) {
        return capture::creature_like(earlier, capture::creature_to_follow({scene, *particles}, center));
    };
}

} // namespace

JobQueue::Job finishing_job(std::shared_ptr<capture::FilmWriter> film) {
    return [film = std::move(film)](JobQueue::Status&) { return finish_film(*film); };
}

JobQueue::Job timeline_job(Studio& studio, std::shared_ptr<capture::FilmWriter> film, double seconds,
                           std::vector<CameraKey> keys) {
    capture::FilmPlan plan{
        .view = studio.viewport.view(), .keys = std::move(keys), .pick_creature = followed_creature(studio)};
    const bool on_gpu = studio.world.snapshot().frame->device_buffer != 0;
    return [film = std::move(film), plan = std::move(plan), stretch = stretch_of_timeline(studio.world, seconds),
            on_gpu, threads = studio.threads](JobQueue::Status& status) mutable {
        plan.script = stretch.get();
        Simulation simulation(*plan.script.start, on_gpu ? gpu::make_engine() : cpu::make_engine({.threads = threads}));
        capture::shoot_film(simulation, plan, *film, status.stop, [&](const capture::FilmProgress& progress) {
            status.done = progress.frames;
            status.total = progress.frames_in_all;
        });
        return finish_film(*film);
    };
}

} // namespace motes::ui
