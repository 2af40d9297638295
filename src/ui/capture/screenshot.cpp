#include "screenshot.hpp"

#include "capture_names.hpp"

#include "motes/capture/exposure.hpp"
#include "motes/io/paths.hpp"
#include "motes/io/png.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace motes::ui {
namespace {

/// The world on the screen, or on the GPU engine the one that it has reached.
std::shared_future<World> shown_world(LiveWorld& world) {
    const Snapshot& snapshot = world.snapshot();
    if (!snapshot.particles)
        return world.runner().ask([](const Session& session) { return session.simulation().world(); });
    return std::async(std::launch::deferred,
                      [scene = snapshot.scene, particles = snapshot.particles, progress = snapshot.state] {
                          return World{scene, *particles, progress};
                      });
}

/// The steps that laid the fading trails, if they can soon be taken again. That is sharper than enlarging the window's.
std::shared_future<Recording> steps_behind_trails(LiveWorld& world) {
    const Snapshot& snapshot = world.snapshot();
    const Scene& scene = world.scene();
    if (scene.look.trails != Trails::fade || snapshot.frame->device_buffer != 0) return {};
    constexpr std::uint64_t most_steps = 1000;
    constexpr std::uint64_t realtime_steps_in_dt = 5; // at most
    std::uint64_t steps = capture::steps_in_trails(scene, most_steps);
    if (scene.time.mode == TimeMode::realtime) steps *= realtime_steps_in_dt;
    constexpr double most_seconds = 20;
    if (steps >= most_steps || static_cast<double>(steps) * snapshot.step_seconds > most_seconds) return {};
    const std::uint64_t now = snapshot.history.now;
    return world.runner().ask([=](const Session& session) { return session.record(now - std::min(steps, now), now); });
}

struct Screenshot {
    std::filesystem::path path;
    capture::Framing framing;
    Look look; // the panel's, which the world may not have yet
    bool embeds_world;
    int threads;
    std::shared_future<World> source;
    std::shared_future<Recording> trail_steps;
    std::shared_ptr<const render::SavedTrails> trails; // where there are no steps

    std::string operator()(JobQueue::Status&) const {
        World world = source.get();
        world.scene.look = look;
        const auto frame = std::make_shared<Frame>(Frame{world.particles.size(), world.particles});
        const auto paint = [&](render::Renderer& renderer, const capture::Framing& tile) {
            if (trail_steps.valid()) capture::trace_recording(renderer, tile, trail_steps.get(), world.scene, threads);
            if (trails) renderer.restore_trails(*trails);
            renderer.draw(tile.shot(world.scene, frame, world.state.time));
        };
        std::function<World()> carried;
        if (embeds_world) carried = [&] { return world; };
        io::AtomicFile file(path);
        const std::string remark = capture::write_picture(file, framing, paint, carried);
        return fmt::format("Saved {}{}{}", io::to_utf8(file.commit_as_new(path)), remark.empty() ? "" : "\n", remark);
    }
};

} // namespace

glm::ivec2 screenshot_size(const Studio& studio, int multiple) {
    const glm::ivec2 window = studio.viewport.shot().size;
    return window * std::clamp(io::max_picture_side / std::max(window.x, window.y), 1, multiple);
}

JobQueue::Job screenshot_job(Studio& studio, const ScreenshotOptions& options) {
    Screenshot job{.path = new_capture_path(studio, ".png"),
                   .framing = {screenshot_size(studio, options.multiple), studio.viewport.view(), options.transparent},
                   .look = studio.world.scene().look,
                   .embeds_world = options.embeds_world,
                   .threads = studio.threads,
                   .source = shown_world(studio.world)};
    if (options.multiple > 1) job.trail_steps = steps_behind_trails(studio.world);
    if (!job.trail_steps.valid()) job.trails = studio.viewport.renderer().save_trails();
    return job;
}

} // namespace motes::ui
