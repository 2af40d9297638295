#pragma once

#include "programs.hpp"
#include "projection.hpp"
#include "sprites.hpp"

namespace motes::render {

/// Draws shaded balls. They go from back to front, so that soft edges blend, and the depth buffer shows where they
/// cut into each other.
class Balls {
public:
    Balls(Programs& programs, const Sprites& sprites) : programs_(programs), sprites_(sprites) {}

    /// Over the selected target, which has a depth buffer.
    void draw(std::span<const Projection::Ball> balls, const Canvas& canvas, Color fog_color);

private:
    /// As in ball.vert. Lengths are pixels.
    struct Vertex {
        glm::vec4 disc;  // centre, radius and softness
        glm::vec4 depth; // of the centre, the radius in depth, fog, and roundness
        glm::vec4 color, light;
    };

    /// Fills `order_` with those that touch the canvas. Returns the greatest half width.
    float sort(std::span<const Projection::Ball> balls, const Canvas& canvas);

    Programs& programs_;
    const Sprites& sprites_;
    gl::VertexArray attributes_;
    gl::Buffer buffer_;
    std::vector<std::pair<std::uint32_t, std::uint32_t>> keys_; // a bin of depth, and an index
    std::vector<std::uint32_t> bin_starts_, order_;
};

} // namespace motes::render
