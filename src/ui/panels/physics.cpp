#include "kit/widgets.hpp"
#include "setting_rows.hpp"
#include "tabs.hpp"

namespace motes::ui {

void draw_physics_panel(app::LiveWorld& world) {
    const Scene& scene = world.scene();
    heading("Forces");
    setting_rows(world, {"forces.strength", "forces.attraction_radius", "forces.repulsion_radius", "forces.repulsion",
                         "forces.law"});
    heading("World");
    setting_rows(world, {"world.damping", "world.gravity", "world.size", "world.boundary"});
    if (scene.space.boundary == Boundary::bounce) setting_row(world, "world.wall_bounce");
    setting_row(world, "collisions.enabled");
    if (scene.collisions.enabled) setting_row(world, "collisions.restitution");
    heading("Field");
    setting_rows(world, {"field.enabled", "field.strength", "field.cell", "field.target", "look.field_arrows"});
    heading("Time");
    setting_rows(world, {"time.speed", "time.dt", "time.mode"});
}

} // namespace motes::ui
