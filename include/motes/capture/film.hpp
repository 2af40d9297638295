#pragma once

#include "motes/capture/film_writer.hpp"
#include "motes/simulation/step_loop.hpp"

#include <functional>

namespace motes::capture {

/// Spaces a film's frames evenly in seconds of play, whatever the length of a step.
class FilmClock {
public:
    explicit FilmClock(double fps) : fps_(fps) {}

    void next_frame() { ahead_ -= 1 / fps_; }
    /// Whether the world has yet to reach the frame. A rounding error is not worth a step.
    [[nodiscard]] bool needs_step(double step_seconds) const { return ahead_ < -1e-3 * step_seconds; }
    void count_step(double step_seconds) { ahead_ += step_seconds; }
    /// How far behind the world the frame is to be drawn, in seconds of play.
    [[nodiscard]] double lag() const { return std::max(ahead_, 0.0); }

private:
    double fps_;
    double ahead_ = 0;
};

struct FilmPlan {
    /// What is played. Its `start` is not used: the simulation is there already.
    Recording script;
    /// None to go on until the script's steps run out. With a number, the tracks' clock stands still in the lead-in and
    /// is 0 at the first frame.
    std::optional<std::uint64_t> frames;
    View view;
    std::vector<CameraKey> keys; // in place of the view, if there are any
    /// Picks, at the first frame, a creature for the camera to centre on. It may be empty, or pick none.
    std::function<Particles(const World&)> pick_creature;
    std::shared_ptr<const Image> painting; // the kept trails to start from, or null
    /// A world to morph into over a film with a number of frames, or else to cross-fade into; or null.
    std::shared_ptr<const World> morph_to;
};

struct FilmProgress {
    std::uint64_t lead_in_steps = 0; // taken so far
    std::uint64_t frames = 0;
    std::uint64_t frames_in_all = 0; // a guess, if the plan does not say
};

/// Plays the plan and adds its frames to the film, which the caller finishes, whatever the outcome. An OpenGL context
/// must be current.
StepOutcome render_film(Simulation& simulation, const FilmPlan& plan, FilmWriter& film, const CancelFlag& cancel,
                        const std::function<void(const FilmProgress&)>& report);

} // namespace motes::capture
