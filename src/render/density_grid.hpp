#pragma once

#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include <vector>

namespace motes::render {

/// How much of something there is throughout a box, smoothed over a cell, and how much light gets past it. Shading by
/// this depends on no pixels, so it is the same in every tile of a picture and at every size.
class DensityGrid {
public:
    /// Empties it, and lays about so many cells over the box.
    void reset(glm::vec3 center, glm::vec3 extent, std::size_t cells);
    [[nodiscard]] float cell_width() const { return cell_width_; }

    /// What is outside the box is left out.
    void add(glm::vec3 position, float amount);
    /// The amount in a cell there, less what one unit added at that very place would give.
    [[nodiscard]] float others_at(glm::vec3 position) const;

    /// Takes the amounts as the share of each cell's face that is blocked, and shines light in from all six sides.
    void compute_light();
    /// A surface with the normal n gets w + n·xyz of the full light.
    [[nodiscard]] glm::vec4 light_at(glm::vec3 position) const;

private:
    /// Calls `visit(index, weight)` for the eight cells around a position, if it is in the box.
    template <class Visit>
    bool for_corners(glm::vec3 position, const Visit& visit) const;

    glm::vec3 corner_{0};
    glm::ivec3 counts_{0};
    float cell_width_ = 1;
    std::vector<float> amounts_, passing_;
    std::vector<glm::vec4> light_;
};

} // namespace motes::render
