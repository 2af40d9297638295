#include "mesh.hpp"

#include <algorithm>
#include <cmath>

namespace motes::render {
namespace {

void scissor_to_visible(const Placement& placement) {
    const Box box = placement.visible();
    const auto pixel = [&](glm::vec2 position) {
        const glm::dvec2 exact = (glm::dvec2(position) - placement.canvas.corner) * placement.canvas.scale + 0.5;
        return glm::ivec2(std::clamp<double>(exact.x, 0, placement.canvas.size.x),
                          std::clamp<double>(exact.y, 0, placement.canvas.size.y));
    };
    const glm::ivec2 corner = pixel(box.least);
    const glm::ivec2 size = pixel(box.greatest) - corner;
    glEnable(GL_SCISSOR_TEST);
    glScissor(corner.x, corner.y, size.x, size.y);
}

} // namespace

void Mesh::draw(const Placement& placement, const Look& look, float layers, float weight) {
    if (placement.particles.count() < 3) return;
    const gl::Program& program = programs_.use("mesh");
    placement.bind(program);
    program.set("canvas_size", glm::vec2(placement.canvas.size));
    program.set("by_species", look.mesh_tint == MeshTint::species);
    program.set("mesh_color", to_vector(look.mesh_color));
    program.set("opacity", 1 - std::pow(1 - look.mesh_opacity, layers));
    program.set("weight", weight);
    glBindVertexArray(attributes_.name());
    set_particle_attributes(placement.particles.buffer(), true, 3, 2);
    if (placement.wraps() && !look.tile) scissor_to_visible(placement);
    const auto triangles = static_cast<GLsizei>(std::min((placement.particles.count() - 1) / 2, most_triangles_));
    placement.for_each_image(program, placement.world.size,
                             [&] { glDrawArraysInstanced(GL_TRIANGLES, 0, 3, triangles); });
    glDisable(GL_SCISSOR_TEST);
}

} // namespace motes::render
