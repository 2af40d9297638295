#pragma once

#include "programs.hpp"

namespace motes::render {

/// What the pixels of a trail layer mean.
struct TrailState {
    Canvas canvas;
    double time = 0;
    /// The pixels are the trails times this. Raising it fades them all at no cost, and with no rounding that would
    /// depend on the frame rate.
    float weight = 1;
};

struct SavedTrails {
    TrailState state;
    std::vector<std::uint16_t> half_floats;
};

/// The share of a trail that is left after so many simulated seconds.
float faded_after(double seconds, const Look& look);

/// Premultiplied colour in a float target that is not cleared between frames, and stays with the world as the camera
/// moves.
class TrailLayer {
public:
    explicit TrailLayer(Programs& programs) : programs_(programs) {}

    void clear() { state_.reset(); }
    /// Fades the trails to `time`, fits them to the canvas, and selects them for drawing into. Returns the simulated
    /// seconds to draw, or none if that time is drawn already.
    std::optional<float> advance(const Canvas& canvas, double time, const Look& look);
    [[nodiscard]] float weight() const { return state_->weight; }

    /// Into the selected target, with the blending that is set.
    void show(const Look& look);

    [[nodiscard]] std::shared_ptr<const SavedTrails> save() const;
    void restore(const SavedTrails& saved);

private:
    void refit(Canvas canvas, float weight);

    Programs& programs_;
    Target layer_, spare_;
    std::optional<TrailState> state_;
};

} // namespace motes::render
