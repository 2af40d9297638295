#include "motes/capture/film.hpp"

#include "motes/capture/camera_moves.hpp"
#include "motes/capture/trail_steps.hpp"

#include <algorithm>
#include <deque>
#include <numeric>

namespace motes::capture {
namespace {

class FilmRenderer {
public:
    FilmRenderer(Simulation& simulation, const FilmPlan& plan, FilmWriter& film, const CancelFlag& cancel)
        : simulation_(simulation), plan_(plan), film_(film), cancel_(cancel),
          loop_(simulation, cancel, plan.script.commands), clock_(film.format().fps),
          framing_{film.format().size, planned_view(0), film.format().transparent} {
        if (camera_moves()) renderer_.set_painting_detail(4);
        renderer_.restore_painting(plan.painting);
    }

    StepOutcome run(const std::function<void(const FilmProgress&)>& report) {
        const std::uint64_t lead_in = plan_.script.lead_in;
        while (loop_.tick() < lead_in) {
            if (lead_in - loop_.tick() <= steps_in_trails(scene(), lead_in)) lay_trail();
            if (const StepOutcome outcome = loop_.run(1); outcome != StepOutcome::done) return outcome;
            report({loop_.tick(), 0, frames_in_all()});
        }
        pick_creature();
        while (!cancel_) {
            add_frame();
            report({lead_in, film_.frames(), frames_in_all()});
            if (plan_.frames && film_.frames() >= *plan_.frames) return StepOutcome::done;
            for (clock_.next_frame(scene()); clock_.needs_step(simulation_.step_length());) {
                if (!plan_.frames && loop_.tick() >= plan_.script.steps) return StepOutcome::done;
                lay_trail();
                const float length = simulation_.step_length();
                if (const StepOutcome outcome = loop_.run(1); outcome != StepOutcome::done) return outcome;
                clock_.count_step(length);
            }
        }
        return StepOutcome::cancelled;
    }

private:
    [[nodiscard]] const Scene& scene() const { return simulation_.scene(); }

    [[nodiscard]] bool camera_moves() const { return plan_.keys.size() > 1 || plan_.pick_creature; }

    [[nodiscard]] View planned_view(double seconds) const {
        if (!plan_.keys.empty()) return view_along(plan_.keys, seconds);
        View view = plan_.view;
        view.yaw += static_cast<float>(scene().look.spin * seconds);
        return view;
    }

    [[nodiscard]] std::uint64_t frames_in_all() const {
        if (plan_.frames) return *plan_.frames;
        const auto steps_left = static_cast<double>(plan_.script.steps - std::max(loop_.tick(), plan_.script.lead_in));
        const double frames_left = steps_left * simulation_.step_length() / scene().time.speed * film_.format().fps;
        return film_.frames() + static_cast<std::uint64_t>(std::min(frames_left, 1e15));
    }

    void pick_creature() {
        if (!plan_.pick_creature) return;
        const Particles creature = plan_.pick_creature(simulation_.world());
        if (!creature.empty()) follower_.emplace(scene(), creature);
    }

    /// Centres the view on the creature, if one is followed.
    void follow(float lag) {
        if (!follower_) return;
        const double time = simulation_.state().time - lag;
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
        const TimedFrame now{simulation_.frame(), simulation_.state().time};
        const std::size_t to_keep = frames_to_keep();
        if (to_keep == 0 && scene().look.trails != Trails::off) trace(now);
        recent_.push_back(now);
        while (recent_.size() > to_keep) recent_.pop_front();
    }

    void trace(const TimedFrame& past) {
        renderer_.extend_trails(framing_.draw_request(scene(), past.frame, past.time));
    }

    /// A renderer has fading trails only where its camera has been, and blurs them as it zooms. So for a moving camera
    /// they are laid afresh for each frame, unless that takes too much.
    [[nodiscard]] std::size_t frames_to_keep() const {
        constexpr std::size_t most_frames = 300, most_particles = 40'000'000;
        if (!camera_moves() || trails_of(scene()) != Trails::fade) return 0;
        const std::size_t frames = steps_in_trails(scene(), most_frames);
        const std::size_t particles = std::reduce(simulation_.census().begin(), simulation_.census().end());
        return frames < most_frames && frames * particles <= most_particles ? frames : 0;
    }

    void add_frame() {
        const float lag = clock_.lag();
        framing_.view = planned_view(static_cast<double>(film_.frames()) / film_.format().fps);
        follow(lag);
        if (!recent_.empty()) renderer_.clear_trails();
        for (const TimedFrame& past : recent_) trace(past);
        render::DrawRequest request =
            framing_.draw_request(scene(), simulation_.frame(), simulation_.state().time - lag, lag);
        request.is_animated = true;
        renderer_.draw(request);
        film_.add(renderer_.read());
    }

    Simulation& simulation_;
    const FilmPlan& plan_;
    FilmWriter& film_;
    const CancelFlag& cancel_;
    StepLoop loop_;
    FilmClock clock_;
    Framing framing_;
    render::Renderer renderer_;
    std::deque<TimedFrame> recent_;
    std::optional<Follower> follower_;
    std::optional<double> followed_at_; // in simulated time
};

} // namespace

StepOutcome render_film(Simulation& simulation, const FilmPlan& plan, FilmWriter& film, const CancelFlag& cancel,
                        const std::function<void(const FilmProgress&)>& report) {
    return FilmRenderer(simulation, plan, film, cancel).run(report);
}

} // namespace motes::capture
