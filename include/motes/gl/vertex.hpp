#pragma once

#include <glm/vec2.hpp>

#include <cstdint>

namespace motes::gl {

/// A particle in a vertex buffer. shaders/gpu/write_vertices.comp writes it too, and the renderer reads the position
/// and the velocity as one attribute.
struct Vertex {
    glm::vec2 position, velocity;
    float radius;
    std::uint32_t species; // in the low byte; the next is its transparency, from 0 to 255
    float z, z_velocity;
};
static_assert(sizeof(Vertex) == 32);

} // namespace motes::gl
