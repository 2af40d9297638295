#include "motes/core/resize.hpp"

#include "motes/core/validation.hpp"

namespace motes {

Scene with_size(Scene scene, glm::dvec2 size) {
    const auto legal = [](std::string_view key, glm::dvec2 pair) {
        return std::get<glm::vec2>(nearest_legal(*path_to(key).parameter, glm::vec2(pair)));
    };
    const glm::dvec2 old_size = scene.space.size;
    scene.space.size = legal("world.size", size);
    const glm::dvec2 stretch = glm::dvec2(scene.space.size) / old_size;
    scene.field.target = legal("field.target", stretch * glm::dvec2(scene.field.target));
    for (CameraKey& key : scene.camera) key.view.center = legal("camera.center", stretch * glm::dvec2(key.view.center));
    for (Wall& wall : scene.walls)
        for (glm::vec2& point : wall.points) point = legal("walls.points", stretch * glm::dvec2(point));
    return scene;
}

} // namespace motes
