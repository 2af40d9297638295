#include "motes/app/actions.hpp"

#include "motes/core/generators.hpp"
#include "motes/core/validation.hpp"
#include "motes/io/matrix_text.hpp"

namespace motes::app {

void Actions::toggle_pause() {
    world_.runner().set_paused(!world_.runner().paused());
}

void Actions::new_matrix() {
    world_.set(path_to("forces.matrix"), matrix_generators()[generator].make(world_.scene().species.size(), random));
}

void Actions::respawn() {
    world_.perform(command::Respawn{});
}

void Actions::respawn_elsewhere() {
    world_.set(path_to("seed"), std::uint64_t{random.below(10'000)});
    respawn();
}

void Actions::make_species_like(std::size_t model) {
    std::vector<Assignment> assignments;
    for (std::size_t species = 0; species < world_.scene().species.size(); ++species) {
        for (const char* const key : {"species.radius", "species.damping"})
            assignments.push_back({path_to(key, species), value_at(world_.scene(), path_to(key, model))});
        assignments.push_back({path_to("species.count", species), std::uint64_t{world_.census_of(model)}});
    }
    world_.edit(std::move(assignments));
}

void Actions::toggle_trails() {
    const Trails present = world_.scene().look.trails;
    if (present != Trails::off) last_trails_ = present;
    world_.change([&](Scene& scene) { scene.look.trails = present == Trails::off ? last_trails_ : Trails::off; });
}

void Actions::clear_trails() {
    if (world_.scene().look.trails != Trails::off) world_.clear_trails();
}

void Actions::toggle_field() {
    world_.set(path_to("field.enabled"), !world_.scene().field.enabled);
    notices_.say(world_.scene().field.enabled ? "Mouse field on" : "Mouse field off");
}

void Actions::undo() {
    const std::string& label = world_.snapshot().history.undo_label;
    if (world_.is_settled()) notices_.say(label.empty() ? "Nothing to undo" : "Undone: " + label);
    world_.undo();
}

void Actions::redo() {
    const std::string& label = world_.snapshot().history.redo_label;
    if (world_.is_settled()) notices_.say(label.empty() ? "Nothing to redo" : "Redone: " + label);
    world_.redo();
}

void Actions::paste_table(const Path& path, std::string_view text) {
    io::Notes notes;
    const PairTable pasted = io::parse_matrix(text, "the clipboard", &notes);
    if (const std::optional<std::string> problem = find_problem(*path.parameter, pasted))
        throw InputError("the clipboard: " + Problem{path, *problem}.text());
    world_.change([&](Scene& scene) {
        if (pasted.side() != scene.species.size()) scene = with_species_count(std::move(scene), pasted.side(), random);
        set_value(scene, path, pasted);
    });
    notices_.say_all(notes);
}

} // namespace motes::app
