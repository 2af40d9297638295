#pragma once

#include "motes/core/engine.hpp"
#include "motes/core/image.hpp"

namespace motes::render {

/// One picture to draw.
struct Shot {
    const Scene& scene;
    std::shared_ptr<const Frame> frame;
    View view;
    glm::ivec2 size; // pixels
    double time = 0; // the simulated time shown, by which trails fade; trails are cleared if it goes back
    float lag = 0;   // draws each particle where it was this many simulated seconds before the frame
    bool transparent = false;
};

/// Draws into a target of its own, which keeps the trails. The context that it was made in must be current.
class Renderer {
public:
    Renderer();
    ~Renderer();

    void draw(const Shot& shot);
    void clear_trails();

    /// Copies the last picture to a framebuffer of the same size; 0 is the window's.
    void present(unsigned framebuffer) const;
    [[nodiscard]] Image read() const;

private:
    struct Passes;
    std::unique_ptr<Passes> passes_;
};

} // namespace motes::render
