#include "live_recorder.hpp"

#include "motes/capture/camera_moves.hpp"

#include <utility>

namespace motes::ui {

LiveRecorder::LiveRecorder(Studio& studio, std::shared_ptr<capture::FilmWriter> film, std::vector<CameraKey> keys)
    : studio_(studio), film_(std::move(film)), keys_(std::move(keys)),
      pace_(std::make_shared<Pace>(Pace{capture::FilmClock(film_->format().fps)})) {
    if (const auto trails = studio.viewport.renderer().save_trails()) renderer_.restore_trails(*trails);
    studio.world.runner().set_held(true);
    order_ = studio.world.runner().post([](Session&, const CancelFlag&) {}); // the first frame is where it came to rest
}

LiveRecorder::~LiveRecorder() {
    studio_.world.runner().set_held(false);
}

void LiveRecorder::update() {
    if (studio_.world.snapshot().tasks_done < order_ || !film_->has_room()) return;
    const bool has_frame = owes_frame_ && pace_->has_arrived;
    const float lag = pace_->clock.lag();
    if (has_frame) owes_frame_ = false;
    // Ordered first, so that the steps are taken while this frame is drawn.
    if (!studio_.world.runner().paused() && (owes_frame_ || Clock::now() >= due_)) order_steps();
    if (has_frame) add_frame(lag);
}

void LiveRecorder::order_steps() {
    if (!std::exchange(owes_frame_, true)) {
        pace_->clock.next_frame(studio_.world.snapshot().scene);
        constexpr std::chrono::milliseconds greatest_debt(50);
        const std::chrono::duration<double> period(1 / film_->format().fps);
        due_ = std::max(due_ + std::chrono::duration_cast<Clock::duration>(period), Clock::now() - greatest_debt);
    }
    pace_->has_arrived = false;
    Runner& runner = studio_.world.runner();
    const auto step_to_frame = [pace = pace_, &runner](Session& session, const CancelFlag&) {
        const Simulation& simulation = session.simulation();
        if (simulation.hand().dt) session.perform(command::SetStepLength{});
        while (pace->clock.needs_step(simulation.step_length())) {
            const float length = simulation.step_length();
            if (!runner.step_or_pause(session)) return;
            pace->clock.count_step(length);
        }
        pace->has_arrived = true;
    };
    order_ = runner.post(step_to_frame, Runner::Haste::patient);
}

void LiveRecorder::add_frame(float lag) {
    const capture::FilmFormat& format = film_->format();
    if (!keys_.empty())
        studio_.viewport.look_at(capture::view_along(keys_, static_cast<double>(film_->frames()) / format.fps), false);
    const Snapshot& snapshot = studio_.world.snapshot();
    renderer_.draw({snapshot.scene, snapshot.frame, studio_.viewport.view(), format.size, snapshot.state.time - lag,
                    lag, format.transparent});
    film_->add(renderer_.read());
    studio_.window.wake();
}

} // namespace motes::ui
