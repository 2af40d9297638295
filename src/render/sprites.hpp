#pragma once

#include "stage.hpp"

namespace motes::render {

/// A way to paint a particle; see sprite.frag.
struct Nib {
    const char* defines;
    float spread;       // in drawn radii
    float least_radius; // pixels; anything finer would flicker as it moves
};

constexpr Nib disc_nib{"", 1, 0.7F};
constexpr Nib light_nib{"#define LIGHT\n", 2.8F, 0.8F};
constexpr Nib line_nib{"#define STROKE\n", 1, 0.6F};
constexpr Nib trail_nib{"#define STROKE\n#define TRAIL\n", 1, 0.7F};
constexpr Nib wisp_nib{"#define STROKE\n#define TRAIL\n#define WISP\n", 1, 1.1F};

struct Pen {
    Nib nib;
    float size = 1;       // drawn radius for each unit of true radius
    float stroke = 0;     // how many seconds of its path a stroke covers
    glm::vec2 inks{1, 1}; // of a trail, at the particle and at the far end of its stroke
};

/// Draws each particle as a point if it is a few pixels wide, and otherwise as an instanced triangle fan.
class Sprites {
public:
    explicit Sprites(Programs& programs);

    void force_fans(bool forced) { fans_forced_ = forced; }
    /// Into the selected target, with the blending that is set.
    void draw(const Stage& stage, const Pen& pen);

private:
    enum class Primitive : std::uint8_t { point, fan };
    struct Batch {
        Primitive primitive;
        GLuint buffer;
        std::size_t count;
        bool is_sifted; // it holds each visible image, and only those for this primitive
        Range extents;  // half widths in pixels
    };
    void sift(const Stage& stage, const Pen& pen, float widest_point);
    void draw_batch(const Stage& stage, const Pen& pen, const Batch& batch);

    Programs& programs_;
    gl::VertexArray attributes_;
    gl::Buffer sifted_;
    Particles small_, large_;
    float largest_point_ = 1;
    int largest_viewport_ = 0;
    bool is_software_;
    bool fans_forced_ = false;
};

} // namespace motes::render
