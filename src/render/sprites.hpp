#pragma once

#include "placement.hpp"

#include <functional>

namespace motes::render {

/// A variant of sprite.frag.
struct SpriteKind {
    const char* defines;
    float spread;        // in drawn radii
    float least_radius;  // pixels; anything finer would flicker as it moves
    float margin = 0.5F; // pixels beyond the spread, for a smooth edge
    /// The least opacity of a particle finer than a pixel, for each pixel that it has to itself. It is low for light,
    /// which is wider and adds up to grey.
    float opacity_per_pixel = 0.15F;
};

constexpr SpriteKind disc_sprite{"", 1, 0.7F};
constexpr SpriteKind light_sprite{"#define LIGHT\n", 2.8F, 0.8F, 0, 0.04F};
constexpr SpriteKind line_sprite{"#define STROKE\n", 1, 0.6F};
constexpr SpriteKind trail_sprite{"#define STROKE\n#define TRAIL\n", 1, 0.7F};
constexpr SpriteKind light_trail_sprite{"#define STROKE\n#define TRAIL\n#define LIGHT_TRAIL\n", 1, 1.1F, 0, 0.04F};

/// Copies another target's pixels, wherever a trail sprite on that finer target may have changed them.
constexpr SpriteKind copy_sprite{"#define STROKE\n#define COPY\n", 1, 1.1F, 1.5F};

struct SpriteStyle {
    SpriteKind kind;
    float size = 1;                               // drawn radius for each unit of true radius
    float stroke = 0;                             // how many seconds of its path a stroke covers
    glm::vec2 weights{1, 1};                      // of a trail, at the particle and at the end of its stroke
    std::function<void(const gl::Program&)> bind; // sets any further uniforms
};

/// Draws each particle as a point if it is a few pixels wide, and otherwise as an instanced triangle fan.
class Sprites {
public:
    explicit Sprites(Programs& programs);

    void force_fans(bool forced) { fans_forced_ = forced; }
    /// Whether shapes of up to this half width, in pixels, are better drawn as points than as instanced triangles.
    [[nodiscard]] bool prefers_points(float extent) const {
        return is_software_ && !fans_forced_ && 2 * extent < largest_point_;
    }
    /// A point whose centre is outside the viewport is dropped whole, so this makes the viewport overhang a target of
    /// this size, and tells the program.
    void overhang_viewport(const gl::Program& program, glm::ivec2 size) const;
    /// Into the selected target, with the blending that is set.
    void draw(const Placement& placement, const SpriteStyle& style);

private:
    enum class Primitive : std::uint8_t { point, fan };
    struct Batch {
        Primitive primitive;
        GLuint buffer;
        std::size_t count;
        bool is_culled; // the buffer holds each visible image, and only those for this primitive
        Range extents;  // half widths in pixels
    };
    void cull(const Placement& placement, const SpriteStyle& style, float widest_point);
    void draw_batch(const Placement& placement, const SpriteStyle& style, const Batch& batch);

    Programs& programs_;
    gl::VertexArray attributes_, joined_attributes_;
    gl::Buffer culled_;
    Particles small_, large_;
    float largest_point_ = 1;
    int largest_viewport_ = 0;
    bool is_software_;
    bool fans_forced_ = false;
};

} // namespace motes::render
