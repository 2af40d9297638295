#include "painting.hpp"

#include "motes/render/camera.hpp"

#include <glm/common.hpp>

#include <algorithm>
#include <cmath>

namespace motes::render {
namespace {

glm::ivec2 wanted_size(const DrawRequest& request, float detail) {
    constexpr double most_pixels = 10.5e6; // 84 MB
    constexpr double longest_side = 8192;  // that a save may hold
    const glm::dvec2 world = request.scene.space.size;
    const double scale =
        std::min({detail * base_scale(world, request.size, request.scene.look.framing),
                  std::sqrt(most_pixels / (world.x * world.y)), longest_side / std::max(world.x, world.y)});
    return glm::max(glm::round(world * scale), 1.0);
}

Canvas canvas_over_world(const Scene& scene, glm::ivec2 size) {
    const glm::dvec2 world = scene.space.size;
    const bool tiled = scene.space.boundary == Boundary::wrap && scene.look.tile;
    return {.size = size,
            .scale = glm::dvec2(size) / world,
            .period = tiled ? world : glm::dvec2(0),
            .repeats = glm::bvec2(tiled)};
}

} // namespace

void Painting::clear() {
    target_.reset();
    image_.reset();
}

void Painting::fit(const DrawRequest& request) {
    const Canvas wanted = canvas_over_world(request.scene, wanted_size(request, detail_));
    if (target_) {
        const Canvas present = canvas_over_world(request.scene, target_->size());
        if (std::exchange(canvas_, present) != present) target_->select(present); // for its wrap mode
        // Enlarging softens it a little, so it waits until it gains much. A part leaves it as it is.
        const glm::dvec2 gain = wanted.scale / present.scale;
        if (request.part || std::max(gain.x, gain.y) < 1.5) return;
    }
    Target larger;
    larger.select(wanted);
    clear_to(glm::vec4(0));
    if (target_) programs_.resample(*target_, canvas_, wanted);
    target_ = std::move(larger);
    canvas_ = wanted;
    image_.reset();
}

void Painting::select() {
    target_->select(canvas_);
    image_.reset();
}

std::shared_ptr<const Image> Painting::image() {
    if (!target_ || image_) return image_;
    const glm::ivec2 size = target_->size();
    Target bytes(GL_RGBA8);
    bytes.select(size, glm::bvec2(false));
    programs_.use_filter("painting", *target_, "#define TO_IMAGE\n");
    blend_off();
    programs_.draw_fullscreen();
    Image image{size.x, size.y, std::vector<std::uint8_t>(std::size_t{4} * size.x * size.y)};
    bytes.read(GL_UNSIGNED_BYTE, image.rgba.data());
    return image_ = std::make_shared<Image>(std::move(image));
}

void Painting::restore(std::shared_ptr<const Image> image) {
    clear();
    if (!image) return;
    const glm::ivec2 size(image->width, image->height);
    Target bytes(GL_RGBA8);
    bytes.select(size, glm::bvec2(false));
    bytes.write(GL_UNSIGNED_BYTE, image->rgba.data());
    Target restored;
    restored.select(size, glm::bvec2(false));
    programs_.use_filter("painting", bytes);
    blend_off();
    programs_.draw_fullscreen();
    target_ = std::move(restored);
    canvas_ = {};
    image_ = std::move(image);
}

} // namespace motes::render
