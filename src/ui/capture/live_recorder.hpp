#pragma once

#include "studio.hpp"

#include "motes/capture/film.hpp"

namespace motes::ui {

/// Films the running world through the window's camera. For as long as it lives it sets the world's pace, a frame at a
/// time, so a slow machine slows the world and drops no frame. A pause is left out of the film.
class LiveRecorder {
public:
    /// With keys, it steers the window's camera along them.
    LiveRecorder(Studio& studio, std::shared_ptr<capture::FilmWriter> film, std::vector<CameraKey> keys);
    LiveRecorder(const LiveRecorder&) = delete;
    LiveRecorder& operator=(const LiveRecorder&) = delete;
    ~LiveRecorder();

    /// Never waits. Throws if the film has failed.
    void update();
    [[nodiscard]] const std::shared_ptr<capture::FilmWriter>& film() const { return film_; }

private:
    using Clock = std::chrono::steady_clock;

    void order_steps();
    void add_frame(float lag);

    Studio& studio_;
    std::shared_ptr<capture::FilmWriter> film_;
    std::vector<CameraKey> keys_;
    render::Renderer renderer_;

    /// The runner's thread has it from an order until the snapshot shows that order done.
    struct Pace {
        capture::FilmClock clock;
        bool has_arrived = true; // at the next frame; a task may be cut short
    };
    std::shared_ptr<Pace> pace_;
    std::uint64_t order_ = 0;
    bool owes_frame_ = true;
    Clock::time_point due_ = Clock::now();
};

} // namespace motes::ui
