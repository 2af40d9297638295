#pragma once

#include "programs.hpp"

namespace motes::render {

/// Kept trails, as premultiplied colour in a target that covers the whole world whatever the camera does. It stretches
/// with the world, as the particles' places do.
class Painting {
public:
    explicit Painting(Programs& programs) : programs_(programs) {}

    void set_detail(float detail) { detail_ = detail; }
    void clear();
    [[nodiscard]] bool exists() const { return target_.has_value(); }
    /// Lays it over the request's world. It is made if there is none, and enlarged if it is too coarse.
    void fit(const DrawRequest& request);
    [[nodiscard]] const Canvas& canvas() const { return canvas_; }
    [[nodiscard]] const Target& target() const { return *target_; }
    /// Makes it the target that is drawn into.
    void select();

    /// Null if there is none.
    std::shared_ptr<const Image> image();
    void restore(std::shared_ptr<const Image> image);

private:
    Programs& programs_;
    float detail_ = 1;
    std::optional<Target> target_;
    Canvas canvas_;
    std::shared_ptr<const Image> image_; // null once the target has been drawn into
};

} // namespace motes::render
