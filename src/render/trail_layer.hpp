#pragma once

#include "painting.hpp"

namespace motes::render {

/// What the pixels of a trail layer mean.
struct TrailState {
    Canvas canvas;
    Trails kind = Trails::off;
    /// The pixels are the trails times this. Raising it fades them all at no cost, and with no rounding that would
    /// depend on the frame rate.
    float weight = 1;
    bool is_stale = false; // the painting has strokes that the pixels lack
};

struct SavedTrails {
    std::optional<TrailState> state;
    std::optional<double> time;
    std::vector<std::uint16_t> half_floats;
    std::shared_ptr<const Image> painting;
};

/// The share of a trail that is left after so many simulated seconds.
float faded_after(double seconds, const Look& look);

/// The trails that the camera sees, as premultiplied colour in a float target that is not cleared between frames.
/// Kept trails are drawn in a painting too. Where that is the finer of the two, the layer is only a copy of it, so that
/// a view always looks the same however the camera got there.
class TrailLayer {
public:
    explicit TrailLayer(Programs& programs) : painting(programs), programs_(programs) {}

    void clear();
    void skip_time() { time_.reset(); }
    /// Fades the trails to the request's time and fits them to the canvas. Returns the simulated seconds to draw, or
    /// none if that time is drawn already.
    std::optional<float> advance(const DrawRequest& request, const Canvas& canvas);
    [[nodiscard]] float weight() const { return state_->weight; }
    [[nodiscard]] bool copies_painting() const { return copies_painting_; }
    /// For drawing into.
    void select() { layer_.select(state_->canvas); }

    void mark_stale() { state_->is_stale = true; }
    [[nodiscard]] bool is_stale() const { return state_->is_stale; }
    /// Copies the whole painting if the layer is stale. Call it before show(), since it selects the layer.
    void refresh();
    /// Into the selected target, with the blending that is set.
    void show(const Look& look);

    [[nodiscard]] std::shared_ptr<const SavedTrails> save();
    void restore(const SavedTrails& saved);

    Painting painting;

private:
    void refit(Canvas canvas, float weight);

    Programs& programs_;
    Target layer_, spare_;
    std::optional<TrailState> state_;
    std::optional<double> time_; // up to which the trails are drawn
    bool copies_painting_ = false;
    bool was_restored_ = false;
};

} // namespace motes::render
