#include "kit/widgets.hpp"
#include "panel.hpp"
#include "setting_rows.hpp"
#include "studio.hpp"

namespace motes::ui {
namespace {

class PhysicsPanel final : public Panel {
public:
    explicit PhysicsPanel(LiveWorld& world) : world_(world) {}

    [[nodiscard]] std::string_view title() const override { return "Physics"; }
    [[nodiscard]] std::string_view help() const override { return "Forces, the world, collisions, the field and time"; }

    void draw() override {
        const Scene& scene = world_.scene();
        heading("Forces");
        setting_rows(world_, {"forces.strength", "forces.attraction_radius", "forces.repulsion_radius",
                              "forces.repulsion", "forces.law"});
        heading("World");
        setting_rows(world_, {"world.damping", "world.gravity", "world.size", "world.boundary"});
        if (scene.space.boundary == Boundary::bounce) setting_row(world_, "world.wall_bounce");
        setting_row(world_, "collisions.enabled");
        if (scene.collisions.enabled) setting_row(world_, "collisions.restitution");
        heading("Field");
        setting_rows(world_, {"field.enabled", "field.strength", "field.cell", "field.target", "look.field_arrows"});
        heading("Time");
        setting_rows(world_, {"time.speed", "time.dt", "time.mode"});
    }

private:
    LiveWorld& world_;
};

} // namespace

std::unique_ptr<Panel> make_physics_panel(Studio& studio) {
    return std::make_unique<PhysicsPanel>(studio.world);
}

} // namespace motes::ui
