#include "motes/capture/film.hpp"

#include "motes/capture/camera_moves.hpp"
#include "motes/capture/exposure.hpp"

#include <algorithm>

namespace motes::capture {
namespace {

class FilmShoot {
public:
    FilmShoot(Simulation& simulation, const FilmPlan& plan, FilmWriter& film, const CancelFlag& cancel)
        : simulation_(simulation), plan_(plan), film_(film), cancel_(cancel),
          playback_(simulation, plan.script.commands), clock_(film.format().fps),
          framing_{film.format().size, planned_view(0), film.format().transparent} {
        // Where the camera will be is not known yet, so the lead-in lays its trails over all the world.
        if (plan.pick_creature) framing_.view = whole_world(scene().world);
        playback_.catch_up();
    }

    StepOutcome run(const std::function<void(const FilmProgress&)>& report) {
        const std::uint64_t lead_in = plan_.script.lead_in;
        while (playback_.tick() < lead_in) {
            if (lead_in - playback_.tick() <= steps_in_trails(scene(), lead_in)) lay_trail();
            if (const StepOutcome outcome = step(); outcome != StepOutcome::done) return outcome;
            report({playback_.tick(), 0, frames_in_all()});
        }
        pick_creature();
        while (!cancel_) {
            add_frame();
            report({lead_in, film_.frames(), frames_in_all()});
            if (plan_.frames && film_.frames() >= *plan_.frames) return StepOutcome::done;
            for (clock_.next_frame(scene()); clock_.needs_step(simulation_.step_length());) {
                if (!plan_.frames && playback_.tick() >= plan_.script.steps) return StepOutcome::done;
                lay_trail();
                const float length = simulation_.step_length();
                if (const StepOutcome outcome = step(); outcome != StepOutcome::done) return outcome;
                clock_.count_step(length);
            }
        }
        return StepOutcome::cancelled;
    }

private:
    [[nodiscard]] const Scene& scene() const { return simulation_.scene(); }

    [[nodiscard]] View planned_view(double seconds) const {
        return plan_.keys.empty() ? plan_.view : view_along(plan_.keys, seconds);
    }

    [[nodiscard]] std::uint64_t frames_in_all() const {
        if (plan_.frames) return *plan_.frames;
        const auto steps_left =
            static_cast<double>(plan_.script.steps - std::max(playback_.tick(), plan_.script.lead_in));
        const double frames_left = steps_left * simulation_.step_length() / scene().time.speed * film_.format().fps;
        return film_.frames() + static_cast<std::uint64_t>(std::min(frames_left, 1e15));
    }

    StepOutcome step() {
        const StepOutcome outcome = cancel_ ? StepOutcome::cancelled : playback_.step(cancel_);
        playback_.catch_up();
        return outcome;
    }

    void pick_creature() {
        if (!plan_.pick_creature) return;
        const Particles creature = plan_.pick_creature(simulation_.world());
        if (!creature.empty()) follower_.emplace(scene(), creature);
    }

    /// Centres the view on the creature, if one is followed.
    void follow(float lag) {
        if (!follower_) return;
        const double time = simulation_.progress().time - lag;
        const auto seconds = static_cast<float>(std::max(time - followed_at_.value_or(time), 0.0) / scene().time.speed);
        followed_at_ = time;
        const std::shared_ptr<const Frame> frame = simulation_.frame();
        if (frame->device_buffer == 0)
            framing_.view.center = follower_->center(scene(), frame->particles, seconds, lag);
        else
            framing_.view.center = follower_->center(scene(), simulation_.world().particles, seconds, lag);
    }

    /// Trails get every step, so that they curve the same at any frame rate.
    void lay_trail() {
        if (scene().look.trails != Trails::off)
            renderer_.trace(framing_.shot(scene(), simulation_.frame(), simulation_.progress().time));
    }

    void add_frame() {
        const float lag = clock_.lag();
        framing_.view = planned_view(static_cast<double>(film_.frames()) / film_.format().fps);
        follow(lag);
        renderer_.draw(framing_.shot(scene(), simulation_.frame(), simulation_.progress().time - lag, lag));
        film_.add(renderer_.read());
    }

    Simulation& simulation_;
    const FilmPlan& plan_;
    FilmWriter& film_;
    const CancelFlag& cancel_;
    Playback playback_;
    FilmClock clock_;
    Framing framing_;
    render::Renderer renderer_;
    std::optional<Follower> follower_;
    std::optional<double> followed_at_; // in simulated time
};

} // namespace

StepOutcome shoot_film(Simulation& simulation, const FilmPlan& plan, FilmWriter& film, const CancelFlag& cancel,
                       const std::function<void(const FilmProgress&)>& report) {
    return FilmShoot(simulation, plan, film, cancel).run(report);
}

} // namespace motes::capture
