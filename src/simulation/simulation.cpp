#include "motes/simulation/simulation.hpp"

#include "reworks.hpp"

#include "motes/core/overloaded.hpp"
#include "motes/core/validation.hpp"
#include "motes/simulation/brushes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace motes {
namespace {

/// Each entry moves at the drift's rate toward a goal in [−1, 1], drawn anew in the time that it takes to move by 1.
void drift_matrix(Scene& scene, double time, float dt) {
    constexpr std::uint64_t first_stream = 1000;
    const double leg = std::min(time * scene.forces.drift, 1e18);
    Random goals = Random::seeded(scene.seed, first_stream + static_cast<std::uint64_t>(leg));
    const float stride = scene.forces.drift * dt;
    for (float& entry : scene.forces.matrix.values())
        entry += std::clamp(goals.between(-1, 1) - entry, -stride, stride);
}

} // namespace

Simulation::Simulation(World world, std::unique_ptr<Engine> engine)
    : engine_(std::move(engine)), scene_(std::move(world.scene)), state_(world.state) {
    engine_->load(world.particles);
}

World Simulation::world() const {
    World world{.scene = scene_, .state = state_};
    engine_->read(world.particles);
    return world;
}

void Simulation::set_world(const World& world) {
    engine_->load(world.particles);
    scene_ = world.scene;
    state_ = world.state;
}

void Simulation::switch_engine(std::unique_ptr<Engine> engine) {
    engine->load(world().particles);
    engine_ = std::move(engine);
}

template <class Change>
void Simulation::rework(const Change& change) {
    World changed = world();
    change(changed);
    set_world(changed);
}

void Simulation::edit(const command::Edit& edit) {
    Scene edited = scene_;
    for (const Assignment& assignment : edit.assignments) assign(edited, assignment);
    order_radii(edited.forces);
    if (find_problem(edited)) return;
    if (affects_particles(scene_, edited))
        rework([&](World& world) { change_scene(world, std::move(edited)); });
    else
        scene_ = std::move(edited);
}

void Simulation::touch(const Brush& brush, float seconds) {
    const BrushTool& tool = tool_of(brush.kind);
    if (tool.nudge != nullptr) return engine_->nudge(scene_.space, tool.nudge(brush, scene_, seconds));
    rework([&](World& world) {
        tool.rework(brush, world);
        recount(world);
    });
}

void Simulation::apply(const Command& command) {
    using namespace command;
    std::visit(
        Overloaded{
            [&](const Edit& change) { edit(change); },
            [&](const SetCamera& set) { scene_.camera = set.keys; },
            [&](const SetSpeciesCount& set) { rework([&](World& world) { set_species_count(world, set.count); }); },
            [&](const RemoveSpecies& remove) { rework([&](World& world) { remove_species(world, remove.species); }); },
            [&](const ScaleWorld& scale) { rework([&](World& world) { scale_world(world, scale.factor); }); },
            [&](const Respawn&) { set_world(spawn_world(scene_)); },
            [&](const Replace& replace) { set_world(*replace.world); },
            [&](const Dab& dab) { touch(dab.brush, scene_.time.dt); },
            [&](const Hold& hold) { hand_.brush = hold.brush; },
            [&](const Stamp& copy) { rework([&](World& world) { stamp(world, *copy.particles, copy.center); }); },
            [&](const AimField& aim) { scene_.field.target = aim.target; },
            [&](const SetStepLength& set) { hand_.dt = set.dt; },
        },
        command);
}

StepOutcome Simulation::step(const CancelFlag& cancel) {
    const float dt = step_length();
    const StepOutcome outcome = engine_->step(scene_, dt, cancel);
    if (outcome != StepOutcome::done) return outcome;
    if (hand_.brush) touch(*hand_.brush, dt);
    if (scene_.forces.drift > 0) drift_matrix(scene_, state_.time, dt);
    ++state_.step;
    state_.time += dt;
    return outcome;
}

std::string overflow_advice(const Scene& scene) {
    const Forces& forces = scene.forces;
    const float pairs =
        std::abs(forces.strength) * std::max({forces.repulsion, forces.matrix.greatest(), -forces.matrix.least()});
    const float gravity = std::max(std::abs(scene.space.gravity.x), std::abs(scene.space.gravity.y));
    const float field =
        scene.field.enabled ? std::abs(scene.field.strength) * scene.species.front().radius.greatest : 0;
    const float strongest = std::max({pairs, gravity, field});
    const char* const key = strongest == 0         ? "spawn.speed"
                            : strongest == pairs   ? "forces.strength"
                            : strongest == gravity ? "world.gravity"
                                                   : "field.strength";
    return fmt::format("speeds grew past what can be computed; lower time.dt (now {}) or {}, or raise world.damping",
                       scene.time.dt, key);
}

} // namespace motes
