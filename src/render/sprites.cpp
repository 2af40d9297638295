#include "sprites.hpp"

#include "motes/core/geometry.hpp"
#include "motes/gl/context.hpp"

#include <algorithm>
#include <array>
#include <limits>

namespace motes::render {
namespace {

constexpr float any_extent = std::numeric_limits<float>::max();
constexpr float fan_extent = 12; // half width in pixels

/// Half the width in pixels, as sprite.vert works it out.
float sprite_extent(const Stage& stage, const Pen& pen, float radius, float speed) {
    const auto scale = static_cast<float>(stage.canvas.scale.x);
    return std::max(radius * pen.size * scale, pen.nib.least_radius) * pen.nib.spread + 0.5F +
           0.5F * speed * pen.stroke * scale;
}

float greatest_extent(const Stage& stage, const Pen& pen) {
    return sprite_extent(stage, pen, stage.particles.greatest_radius(), stage.particles.greatest_speed());
}

/// The least opacity of a speck: plain to see when they are few, and no glare when many share each pixel.
float faintest(const Stage& stage) {
    const glm::dvec2 pixels = glm::dvec2(stage.world.size) * stage.canvas.scale;
    const double pixels_each = pixels.x * pixels.y / static_cast<double>(stage.particles.count());
    return static_cast<float>(std::clamp(0.15 * pixels_each, 0.02, 0.45));
}

bool shows_whole_world_once(const Stage& stage) {
    const Box box = stage.visible();
    const glm::vec2 shown = (box.greatest - box.least) / stage.world.size;
    return !stage.wraps() && std::min(shown.x, shown.y) > 0.9F;
}

/// Appends each image of the particle that lies in the box.
void add_images(const Stage& stage, const Box& box, Particle particle, Particles& list) {
    const glm::vec2 home = particle.position;
    const glm::vec2 period = stage.world.size;
    glm::vec2 first{0, 0};
    if (stage.wraps())
        for (int axis = 0; axis < 2; ++axis)
            if (home[axis] < box.least[axis] || home[axis] - period[axis] >= box.least[axis])
                first[axis] = std::ceil((box.least[axis] - home[axis]) / period[axis]);
    const int across = stage.wraps() ? most_images_across : 1;
    for (int y = 0; y < across; ++y) {
        for (int x = 0; x < across; ++x) {
            particle.position = home + (first + glm::vec2(x, y)) * period;
            if (particle.position.y > box.greatest.y) return;
            if (particle.position.x > box.greatest.x) break;
            if (particle.position.x >= box.least.x && particle.position.y >= box.least.y) list.push_back(particle);
        }
    }
}

} // namespace

Sprites::Sprites(Programs& programs) : programs_(programs), is_software_(gl::current_device().is_software) {
    std::array<GLfloat, 2> point_sizes{};
    glGetFloatv(GL_POINT_SIZE_RANGE, point_sizes.data());
    largest_point_ = std::min(point_sizes[1], 254.0F);
    std::array<GLint, 2> viewport{};
    glGetIntegerv(GL_MAX_VIEWPORT_DIMS, viewport.data());
    largest_viewport_ = std::min(viewport[0], viewport[1]);
}

void Sprites::draw(const Stage& stage, const Pen& pen) {
    const std::size_t count = stage.particles.count();
    if (count == 0) return;
    const float widest_point = fans_forced_ ? 0 : std::min(fan_extent, 0.5F * largest_point_);
    const bool has_fans = greatest_extent(stage, pen) > widest_point;
    // A hardware device rejects points faster than the host could, but not all the corners of fans.
    if (!stage.particles.on_host().empty() && (has_fans || (is_software_ && !shows_whole_world_once(stage)))) {
        sift(stage, pen, widest_point);
        for (const auto& [primitive, list] : {std::pair(Primitive::fan, &large_), {Primitive::point, &small_}}) {
            if (list->empty()) continue;
            upload(sifted_, *list);
            draw_batch(stage, pen, {primitive, sifted_.name(), list->size(), true, {0, any_extent}});
        }
        return;
    }
    const GLuint buffer = stage.particles.buffer();
    if (has_fans) draw_batch(stage, pen, {Primitive::fan, buffer, count, false, {widest_point, any_extent}});
    if (widest_point > 0)
        draw_batch(stage, pen, {Primitive::point, buffer, count, false, {0, has_fans ? widest_point : any_extent}});
}

void Sprites::sift(const Stage& stage, const Pen& pen, float widest_point) {
    small_.clear();
    large_.clear();
    const Box visible = stage.visible();
    const auto length_per_pixel = static_cast<float>(1 / stage.canvas.scale.x);
    for (const Particle& particle : stage.particles.on_host()) {
        const float speed = std::sqrt(squared_length(particle.velocity));
        const float extent = sprite_extent(stage, pen, particle.radius, speed);
        const float margin = extent * length_per_pixel + speed * (stage.lag + 0.5F * pen.stroke);
        add_images(stage, {visible.least - margin, visible.greatest + margin}, particle,
                   extent > widest_point ? large_ : small_);
    }
}

void Sprites::draw_batch(const Stage& stage, const Pen& pen, const Batch& batch) {
    const bool is_fan = batch.primitive == Primitive::fan;
    const gl::Program& program = programs_.use("sprite", pen.nib.defines + std::string(is_fan ? "#define FAN\n" : ""));
    stage.bind(program);
    // A point whose centre is outside the viewport is dropped whole, so the viewport overhangs the target.
    const glm::ivec2 size = stage.canvas.size;
    const int overhang = std::clamp((largest_viewport_ - std::max(size.x, size.y)) / 2, 0, 128);
    const glm::ivec4 viewport(-overhang, -overhang, size + 2 * overhang);
    glViewport(viewport.x, viewport.y, viewport.z, viewport.w);
    const float extent = greatest_extent(stage, pen);
    const int segments = extent > 8 * fan_extent ? 24 : 12;
    program.set("viewport", glm::vec4(viewport));
    program.set("size", pen.size);
    program.set("least_radius", pen.nib.least_radius);
    program.set("faintest", faintest(stage));
    program.set("spread", pen.nib.spread);
    program.set("stroke", pen.stroke);
    program.set("inks", pen.inks);
    program.set("extents", glm::vec2(batch.extents.least, batch.extents.greatest));
    program.set("largest_point", largest_point_);
    program.set("segments", segments);

    glEnable(GL_PROGRAM_POINT_SIZE);
    glBindVertexArray(attributes_.name());
    feed_particles(batch.buffer, is_fan);
    const auto draw_all = [&] {
        const auto count = static_cast<GLsizei>(batch.count);
        if (is_fan)
            glDrawArraysInstanced(GL_TRIANGLE_FAN, 0, segments + 2, count);
        else
            glDrawArrays(GL_POINTS, 0, count);
    };
    if (batch.is_sifted)
        draw_all();
    else
        stage.for_each_image(program, glm::vec2(2.0 * extent / stage.canvas.scale), draw_all);
    glViewport(0, 0, size.x, size.y);
}

} // namespace motes::render
