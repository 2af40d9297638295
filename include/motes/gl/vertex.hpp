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

// These pack and unpack Vertex::species. An opacity is from 0 to 1.
inline std::uint32_t with_opacity(std::uint32_t species, float opacity) {
    return species | static_cast<std::uint32_t>(255.99F * (1 - opacity)) << 8;
}
inline std::uint32_t species_of(std::uint32_t packed) {
    return packed & 255U;
}
inline float opacity_of(std::uint32_t packed) {
    return 1 - static_cast<float>(packed >> 8) / 255;
}

} // namespace motes::gl
