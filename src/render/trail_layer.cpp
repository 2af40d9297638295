#include "trail_layer.hpp"

#include "motes/core/assert.hpp"

#include <algorithm>
#include <cmath>

namespace motes::render {
namespace {

/// A trail fades exponentially, to this in one trail length. Only what is above it shows, so a trail has an end.
float fade_cutoff(const Look& look) {
    return look.particles == ParticleStyle::glow ? 0.02F : 0.08F; // light looks brighter than it is
}

constexpr float least_weight = 1.0F / 16;

/// Shifts the canvas by whole periods, so that a camera that crosses the seam of a tiled world keeps its trails.
Canvas nearest_image_of(Canvas canvas, const Canvas& reference) {
    const glm::dvec2 apart = canvas.center() - reference.center();
    for (int axis = 0; axis < 2; ++axis)
        if (canvas.period[axis] > 0)
            canvas.corner[axis] -= std::round(apart[axis] / canvas.period[axis]) * canvas.period[axis];
    return canvas;
}

/// Rounds a pan to whole pixels, so that it does not blur. The error stays under half a pixel over any number of pans.
Canvas snapped_to_pixels(Canvas canvas, const Canvas& grid) {
    if (canvas.scale != grid.scale) return canvas;
    const glm::dvec2 pixels = (canvas.corner - grid.corner) * grid.scale;
    canvas.corner = grid.corner + glm::dvec2(std::round(pixels.x), std::round(pixels.y)) / grid.scale;
    return canvas;
}

} // namespace

float faded_after(double seconds, const Look& look) {
    if (look.trails != Trails::fade) return 1;
    return static_cast<float>(std::pow(fade_cutoff(look), std::min(seconds / look.trail_length, 15.0)));
}

std::optional<float> TrailLayer::advance(const Canvas& canvas, double time, const Look& look) {
    if (!state_ || time < state_->time) {
        state_ = {canvas, time, least_weight};
        layer_.select(canvas);
        clear_to(glm::vec4(0));
        return 0;
    }
    const double elapsed = time - std::exchange(state_->time, time);
    state_->weight /= faded_after(elapsed, look);
    state_->canvas = nearest_image_of(state_->canvas, canvas);
    const Canvas fitted = snapped_to_pixels(canvas, state_->canvas);
    if (fitted != state_->canvas || state_->weight > 1)
        refit(fitted, state_->weight > 1 ? least_weight : state_->weight);
    layer_.select(canvas);
    if (elapsed == 0) return std::nullopt;
    return static_cast<float>(elapsed);
}

void TrailLayer::refit(Canvas canvas, float weight) {
    spare_.select(canvas);
    programs_.resample(layer_, state_->canvas, canvas, weight / state_->weight);
    std::swap(layer_, spare_);
    state_->canvas = canvas;
    state_->weight = weight;
}

void TrailLayer::show(const Look& look) {
    MOTES_ASSERT(state_.has_value());
    const bool is_light = look.particles == ParticleStyle::glow;
    const bool fades = look.trails == Trails::fade;
    const gl::Program& program = programs_.use_filter("trails", layer_, is_light ? "#define LIGHT\n" : "");
    program.set("gain", 1 / state_->weight);
    program.set("cutoff", fades ? fade_cutoff(look) : 0.0F);
    // A fading trail is dimmer than its particle, so that the head stands out.
    program.set("strength", is_light ? (fades ? 0.55F : 0.12F) : (fades ? 0.75F : 1.0F));
    program.set("saturation", fades ? 0.04F : 0.15F);
    programs_.draw_fullscreen();
}

std::shared_ptr<const SavedTrails> TrailLayer::save() const {
    if (!state_) return nullptr;
    const glm::ivec2 size = layer_.size();
    auto saved = std::make_shared<SavedTrails>();
    saved->state = *state_;
    saved->half_floats.resize(std::size_t{4} * size.x * size.y);
    layer_.read(GL_HALF_FLOAT, saved->half_floats.data());
    return saved;
}

void TrailLayer::restore(const SavedTrails& saved) {
    const glm::ivec2 size = saved.state.canvas.size;
    MOTES_ASSERT(saved.half_floats.size() == std::size_t{4} * size.x * size.y);
    layer_.select(saved.state.canvas);
    layer_.bind_texture(0);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, size.x, size.y, GL_RGBA, GL_HALF_FLOAT, saved.half_floats.data());
    state_ = saved.state;
}

} // namespace motes::render
