#include "balls.hpp"

#include <numeric>

namespace motes::render {
namespace {

constexpr float least_radius = 0.7F; // pixels; anything finer would flicker as it moves

/// The centre, the radius and the half width of the soft edge, in pixels.
glm::vec4 disc_of(const Projection::Ball& ball, const Canvas& canvas) {
    const auto scale = static_cast<float>(canvas.scale.x);
    const auto [lesser, greater] = std::minmax({ball.radius * scale, ball.blur * scale});
    return {glm::vec2((glm::dvec2(ball.center) - canvas.corner) * canvas.scale), std::max(greater, least_radius),
            std::max(lesser * (ball.blur > 0 ? 1.0F : 0), 0.5F)};
}

} // namespace

float Balls::sort(std::span<const Projection::Ball> balls, const Canvas& canvas) {
    constexpr std::uint32_t bins = 1 << 16;
    const glm::vec2 half_size = 0.5F * glm::vec2(canvas.size);
    float widest = 0;
    keys_.clear();
    bin_starts_.assign(bins + 1, 0);
    for (std::uint32_t index = 0; index < balls.size(); ++index) {
        const glm::vec4 disc = disc_of(balls[index], canvas);
        const glm::vec2 outside = glm::abs(glm::vec2(disc) - half_size) - half_size;
        if (!(std::max(outside.x, outside.y) < disc.z + disc.w)) continue;
        widest = std::max(widest, disc.z + disc.w);
        keys_.emplace_back(static_cast<std::uint32_t>((bins - 1) * std::max(1 - balls[index].depth, 0.0F)), index);
        ++bin_starts_[keys_.back().first + 1];
    }
    std::partial_sum(bin_starts_.begin(), bin_starts_.end(), bin_starts_.begin());
    order_.resize(keys_.size());
    for (const auto& [bin, index] : keys_) order_[bin_starts_[bin]++] = index;
    return widest;
}

void Balls::draw(std::span<const Projection::Ball> balls, const Canvas& canvas, Color fog_color) {
    const bool as_points = sprites_.prefers_points(sort(balls, canvas));
    if (order_.empty()) return;
    auto* vertex = static_cast<Vertex*>(map_anew(buffer_, order_.size(), sizeof(Vertex)));
    for (const std::uint32_t index : order_) {
        const Projection::Ball& ball = balls[index];
        const glm::vec4 disc = disc_of(ball, canvas);
        const float share = ball.radius * static_cast<float>(canvas.scale.x) / disc.z; // of the drawn radius
        const float roundness = ball.blur > 0 ? ball.radius / (ball.radius + ball.blur) : 1;
        *vertex++ = {disc,
                     {ball.depth, ball.depth_radius, ball.fog, roundness},
                     {to_vector(ball.color), ball.opacity * std::max(share * share, ball.blur > 0 ? 0 : 0.25F)},
                     ball.light};
    }
    glUnmapBuffer(GL_ARRAY_BUFFER);

    glBindVertexArray(attributes_.name());
    for (GLuint attribute = 0; attribute < 4; ++attribute) {
        // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes an offset as a pointer
        const auto* const offset = reinterpret_cast<const void*>(attribute * sizeof(glm::vec4));
        glVertexAttribPointer(attribute, 4, GL_FLOAT, GL_FALSE, sizeof(Vertex), offset);
        glEnableVertexAttribArray(attribute);
        glVertexAttribDivisor(attribute, as_points ? 0 : 1);
    }
    const gl::Program& program = programs_.use("ball", as_points ? "" : "#define QUAD\n");
    program.set("fog_color", to_vector(fog_color));
    sprites_.overhang_viewport(program, canvas.size);
    glClear(GL_DEPTH_BUFFER_BIT);
    glEnable(GL_DEPTH_TEST);
    blend_over();
    const auto count = static_cast<GLsizei>(order_.size());
    if (as_points)
        glDrawArrays(GL_POINTS, 0, count);
    else
        glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, count);
    glDisable(GL_DEPTH_TEST);
    glViewport(0, 0, canvas.size.x, canvas.size.y);
}

} // namespace motes::render
