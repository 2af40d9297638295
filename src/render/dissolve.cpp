#include "dissolve.hpp"

namespace motes::render {

void Dissolve::begin(const Target& last_picture, float opacity) {
    const bool is_cut = opacity > std::exchange(opacity_, opacity);
    if (opacity == 0) kept_.reset();
    if (!is_cut || last_picture.size().x == 0) return;
    glDisable(GL_SCISSOR_TEST);
    kept_.emplace(GL_RGBA8).select(last_picture.size(), glm::bvec2(false));
    last_picture.tile(last_picture.size());
}

void Dissolve::draw() {
    if (!kept_) return;
    programs_.use_filter("dissolve", *kept_);
    glEnable(GL_BLEND);
    glBlendColor(0, 0, 0, opacity_);
    glBlendFunc(GL_CONSTANT_ALPHA, GL_ONE_MINUS_CONSTANT_ALPHA);
    programs_.draw_fullscreen();
}

} // namespace motes::render
