#include "trail_layer.hpp"

#include <algorithm>
#include <cmath>

namespace motes::render {
namespace {

/// Paint fades exponentially, to this in one trail length. Only what is above it shows, so nothing lingers.
float fade_cutoff(const Look& look) {
    return look.particles == ParticleStyle::glow ? 0.02F : 0.08F; // light looks brighter than it is
}

constexpr float least_ink = 1.0F / 16;

/// A camera that crosses the seam of a tiled world has hardly moved.
Canvas nearest_image_of(Canvas canvas, const Canvas& near) {
    const glm::dvec2 apart = canvas.center() - near.center();
    for (int axis = 0; axis < 2; ++axis)
        if (canvas.period[axis] > 0)
            canvas.corner[axis] -= std::round(apart[axis] / canvas.period[axis]) * canvas.period[axis];
    return canvas;
}

/// A pan by whole pixels does not blur. What is left over stays in the result, so it never adds up.
Canvas on_pixels_of(Canvas canvas, const Canvas& grid) {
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
        state_ = {canvas, time, least_ink};
        paint_.select(canvas);
        clear_to(glm::vec4(0));
        return 0;
    }
    const double elapsed = time - std::exchange(state_->time, time);
    state_->ink /= faded_after(elapsed, look);
    state_->canvas = nearest_image_of(state_->canvas, canvas);
    const Canvas fitted = on_pixels_of(canvas, state_->canvas);
    if (fitted != state_->canvas || state_->ink > 1) refit(fitted, state_->ink > 1 ? least_ink : state_->ink);
    paint_.select(canvas);
    if (elapsed == 0) return std::nullopt;
    return static_cast<float>(elapsed);
}

void TrailLayer::refit(Canvas canvas, float ink) {
    spare_.select(canvas);
    programs_.resample(paint_, state_->canvas, canvas, ink / state_->ink);
    std::swap(paint_, spare_);
    state_->canvas = canvas;
    state_->ink = ink;
}

void TrailLayer::show(const Look& look) {
    const bool is_light = look.particles == ParticleStyle::glow;
    const bool fades = look.trails == Trails::fade;
    const gl::Program& program = programs_.use_filter("trails", paint_, is_light ? "#define LIGHT\n" : "");
    program.set("gain", 1 / state_->ink);
    program.set("cutoff", fades ? fade_cutoff(look) : 0.0F);
    // A fading trail is dimmer than its particle, so that the head stands out.
    program.set("strength", is_light ? (fades ? 0.55F : 0.12F) : (fades ? 0.75F : 1.0F));
    program.set("crowding", fades ? 0.04F : 0.15F);
    programs_.cover_target();
}

std::shared_ptr<const SavedTrails> TrailLayer::save() const {
    if (!state_) return nullptr;
    const glm::ivec2 size = paint_.size();
    auto saved = std::make_shared<SavedTrails>();
    saved->state = *state_;
    saved->half_floats.resize(std::size_t{4} * size.x * size.y);
    paint_.read(GL_HALF_FLOAT, saved->half_floats.data());
    return saved;
}

void TrailLayer::restore(const SavedTrails& saved) {
    const glm::ivec2 size = saved.state.canvas.size;
    paint_.select(saved.state.canvas);
    paint_.bind_texture(0);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, size.x, size.y, GL_RGBA, GL_HALF_FLOAT, saved.half_floats.data());
    state_ = saved.state;
}

} // namespace motes::render
