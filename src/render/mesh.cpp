#include "mesh.hpp"

#include <algorithm>
#include <cmath>

namespace motes::render {
namespace {

void scissor_to_visible(const Stage& stage) {
    const Box box = stage.visible();
    const auto pixel = [&](glm::vec2 position) {
        const glm::dvec2 exact = (glm::dvec2(position) - stage.canvas.corner) * stage.canvas.scale + 0.5;
        return glm::ivec2(std::clamp<double>(exact.x, 0, stage.canvas.size.x),
                          std::clamp<double>(exact.y, 0, stage.canvas.size.y));
    };
    const glm::ivec2 corner = pixel(box.least);
    const glm::ivec2 size = pixel(box.greatest) - corner;
    glEnable(GL_SCISSOR_TEST);
    glScissor(corner.x, corner.y, size.x, size.y);
}

} // namespace

void Mesh::draw(const Stage& stage, const Look& look, float layers, float ink) {
    if (stage.particles.count() < 3) return;
    const gl::Program& program = programs_.use("mesh");
    stage.bind(program);
    program.set("canvas_size", glm::vec2(stage.canvas.size));
    program.set("by_species", look.mesh_tint == MeshTint::species);
    program.set("mesh_color", to_vector(look.mesh_color));
    program.set("opacity", 1 - std::pow(1 - look.mesh_opacity, layers));
    program.set("ink", ink);
    glBindVertexArray(attributes_.name());
    feed_particles(stage.particles.buffer(), true, 3, 2);
    if (stage.wraps() && !look.tile) scissor_to_visible(stage);
    const auto triangles = static_cast<GLsizei>(std::min((stage.particles.count() - 1) / 2, most_triangles_));
    stage.for_each_image(program, stage.world.size, [&] { glDrawArraysInstanced(GL_TRIANGLES, 0, 3, triangles); });
    glDisable(GL_SCISSOR_TEST);
}

} // namespace motes::render
