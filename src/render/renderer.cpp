#include "motes/render/renderer.hpp"

#include "field_arrows.hpp"
#include "glow.hpp"
#include "mesh.hpp"
#include "trail_layer.hpp"

#include "motes/core/assert.hpp"

#include <algorithm>

namespace motes::render {
namespace {

void flip_rows(Image& image) {
    const std::ptrdiff_t row = std::ptrdiff_t{4} * image.width;
    for (int y = 0; y < image.height / 2; ++y)
        std::swap_ranges(image.rgba.begin() + y * row, image.rgba.begin() + (y + 1) * row,
                         image.rgba.end() - (y + 1) * row);
}

void unpremultiply(Image& image) {
    for (std::size_t at = 0; at < image.rgba.size(); at += 4) {
        const int alpha = image.rgba[at + 3];
        if (alpha == 0 || alpha == 255) continue;
        for (std::size_t channel = at; channel < at + 3; ++channel)
            image.rgba[channel] =
                static_cast<std::uint8_t>(std::min((image.rgba[channel] * 255 + alpha / 2) / alpha, 255));
    }
}

Canvas canvas_to_draw(const DrawRequest& request) {
    const Canvas whole = canvas_of(request);
    const Canvas fewer = without_repeats(whole);
    return request.window_margin && fewer == whole ? middle_period(whole) : fewer;
}

} // namespace

struct Renderer::Passes {
    Programs programs;
    ParticleBuffer particles;
    Palette palette;
    Sprites sprites{programs};
    Mesh mesh{programs};
    TrailLayer trails{programs};
    Glow glow{programs};
    FieldArrows arrows;
    Target picture{GL_RGBA8};    // premultiplied
    Target one_period{GL_RGBA8}; // of a tiled world that shows many times
    glm::vec4 background{0};     // of the last picture

    Placement prepare(const DrawRequest& request, const Canvas& canvas) {
        glDisable(GL_SCISSOR_TEST);
        glDisable(GL_DITHER);
        glBlendEquation(GL_FUNC_ADD);
        glActiveTexture(GL_TEXTURE0);
        particles.set_frame(request.frame, request.scene);
        palette.fill(request.scene);
        return {request.scene.space, canvas, particles, palette, request.lag};
    }

    void extend_trails(const DrawRequest& request, const Placement& placement) {
        const Look& look = request.scene.look;
        if (look.trails == Trails::off) return trails.clear();
        const std::optional<float> elapsed = trails.advance(placement.canvas, request.time, look);
        if (!elapsed) return;
        if (look.particles == ParticleStyle::hidden && look.mesh) {
            const float sixtieths = 60 * *elapsed / request.scene.time.speed;
            blend_over(trails.weight());
            return mesh.draw(placement, look, 2 * std::min(sixtieths, 4.0F), trails.weight());
        }
        // A velocity says little about where a particle was more than a few steps ago.
        const float stroke = std::min(*elapsed, 4 * request.scene.time.dt);
        const glm::vec2 weights(trails.weight(), trails.weight() * faded_after(stroke, look));
        blend_over_dual_source();
        if (look.particles == ParticleStyle::glow)
            sprites.draw(placement, {light_trail_sprite, 0.75F * look.size, stroke, weights});
        else
            sprites.draw(placement, {trail_sprite, look.size, stroke, weights});
        blend_off(); // no other shader has a second output
    }

    void draw_light(const DrawRequest& request, const Placement& placement) {
        const Look& look = request.scene.look;
        glow.select(placement.canvas);
        blend_off();
        if (look.trails == Trails::off)
            clear_to(glm::vec4(0));
        else
            trails.show(look);
        blend_by_adding();
        sprites.draw(placement, {light_sprite, look.size});
        if (look.bloom > 0 && !request.part) glow.compute_bloom(request.size);
    }

    void compose(const DrawRequest& request, const Placement& placement, Target& target) {
        const Look& look = request.scene.look;
        // Eight bits are quicker, but would round a very faint triangle away.
        target.set_format(look.mesh && look.mesh_opacity < 0.03F ? GL_RGBA16F : GL_RGBA8);
        target.select(placement.canvas);
        background = request.transparent ? glm::vec4(0) : glm::vec4(to_vector(look.background), 1);
        clear_to(background);
        blend_over();
        if (look.mesh) mesh.draw(placement, look);
        if (look.particles == ParticleStyle::glow)
            glow.tone_map(request, request.part ? request.part->overview->passes_->glow : glow);
        else if (look.trails != Trails::off)
            trails.show(look);
        if (look.particles == ParticleStyle::circles) sprites.draw(placement, {disc_sprite, look.size});
        if (look.field_arrows && request.scene.field.enabled) arrows.draw(request, placement.canvas, sprites);
    }

    void finish() {
        particles.fence_frame();
        blend_off();
        glBindVertexArray(0);
        glBindFramebuffer(GL_FRAMEBUFFER, 0);
    }
};

Renderer::Renderer() : passes_(std::make_unique<Passes>()) {}
Renderer::~Renderer() = default;

void Renderer::draw(const DrawRequest& request) {
    MOTES_ASSERT(!request.part || request.part->overview != nullptr);
    Passes& passes = *passes_;
    const Canvas whole = canvas_of(request);
    const Canvas canvas = canvas_to_draw(request);
    const Placement placement = passes.prepare(request, canvas);
    passes.extend_trails(request, placement);
    if (request.scene.look.particles == ParticleStyle::glow) passes.draw_light(request, placement);
    passes.compose(request, placement, canvas == whole ? passes.picture : passes.one_period);
    if (canvas != whole) {
        passes.picture.select(whole);
        if (canvas == without_repeats(whole))
            passes.programs.resample(passes.one_period, canvas, whole);
        else
            passes.one_period.tile(whole.size);
    }
    passes.finish();
}

void Renderer::extend_trails(const DrawRequest& request) {
    const Canvas canvas = canvas_to_draw(request);
    passes_->extend_trails(request, passes_->prepare(request, canvas));
    passes_->finish();
}

void Renderer::clear_trails() {
    passes_->trails.clear();
}

std::shared_ptr<const SavedTrails> Renderer::save_trails() const {
    return passes_->trails.save();
}

void Renderer::restore_trails(const SavedTrails& trails) {
    passes_->trails.restore(trails);
}

void Renderer::limit_mesh(std::size_t triangles) {
    passes_->mesh.limit(triangles);
}

void Renderer::force_fans(bool forced) {
    passes_->sprites.force_fans(forced);
}

void Renderer::present(unsigned framebuffer, glm::ivec2 offset) const {
    const glm::ivec2 size = passes_->picture.size();
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    if (size.x == 0) return;
    passes_->picture.bind_for_reading();
    glDisable(GL_SCISSOR_TEST);
    if (offset != glm::ivec2(0)) clear_to(passes_->background);
    const glm::ivec2 corner(offset.x, -offset.y);
    glBlitFramebuffer(0, 0, size.x, size.y, corner.x, corner.y, corner.x + size.x, corner.y + size.y,
                      GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
}

Image Renderer::read() const {
    const glm::ivec2 size = passes_->picture.size();
    Image image{size.x, size.y, std::vector<std::uint8_t>(std::size_t{4} * size.x * size.y)};
    if (image.rgba.empty()) return image;
    passes_->picture.read(GL_UNSIGNED_BYTE, image.rgba.data());
    flip_rows(image);
    if (passes_->background.w == 0) unpremultiply(image);
    return image;
}

} // namespace motes::render
