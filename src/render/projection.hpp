#pragma once

#include "visible_particles.hpp"

#include "motes/render/camera.hpp"
#include "motes/render/renderer.hpp"

namespace motes::render {

/// A world with depth as the camera sees it: a flat world, the picture plane, which is drawn like any other. So glow,
/// bloom, trails and tiles need know nothing of depth. Only balls use more than the plane has.
class Projection {
public:
    /// Lengths are those of the picture plane.
    struct Ball {
        glm::vec2 center;
        float radius, blur;
        float depth, depth_radius; // from 0 at the camera to 1
        float opacity, fog;
        glm::vec4 light; // as DensityGrid::light_at(), in the camera's axes
        Color color;
    };

    /// Returns the request for the picture plane, which holds until the next call. The frame stands for the request's.
    /// With `for_balls` it fills balls() too.
    DrawRequest project(const DrawRequest& request, const std::shared_ptr<const Frame>& frame, bool for_balls);

    [[nodiscard]] const std::vector<Ball>& balls() const { return balls_; }
    /// The box and the walls as strokes: those behind the view's centre, and those before it.
    [[nodiscard]] const std::array<Particles, 2>& outlines() const { return outlines_; }
    /// Whether the camera has moved so fast since the last frame that old trails would be out of place.
    [[nodiscard]] bool has_jumped() const { return has_jumped_; }

private:
    const Particles& on_host(const std::shared_ptr<const Frame>& frame);
    void set_plane(const Scene& scene, const Camera& camera);
    void project_outlines(const DrawRequest& request, const Camera& camera);
    void note_motion(const DrawRequest& request, const Camera& camera);

    Scene plane_;
    VisibleParticles visible_;
    std::vector<Ball> balls_;
    std::array<Particles, 2> outlines_;
    std::weak_ptr<const Frame> downloaded_from_;
    Particles downloaded_;
    std::optional<std::pair<View, double>> last_; // view and time
    bool has_jumped_ = false;
};

} // namespace motes::render
