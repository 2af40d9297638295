#pragma once

#include "motes/app/live_world.hpp"

namespace motes::app {

/// What both a key and a button do to the open world.
class Actions {
public:
    Actions(LiveWorld& world, Notices& notices, std::uint64_t seed)
        : random(Random::seeded(seed)), world_(world), notices_(notices) {}

    void toggle_pause();
    void new_matrix();
    void respawn();
    /// With another seed.
    void respawn_elsewhere();
    /// Gives every species this one's number of particles, radius and damping.
    void make_species_like(std::size_t model);
    void toggle_trails();
    void clear_trails();
    void toggle_field();
    void undo();
    void redo();
    /// Gives a pair table the text of a square table. The species follow its size. Throws InputError.
    void paste_table(const Path& path, std::string_view text);

    Random random;             // for choices that the user leaves to chance
    std::size_t generator = 0; // the kind of matrix that new_matrix() makes

private:
    LiveWorld& world_;
    Notices& notices_;
    Trails last_trails_ = Trails::keep; // the kind that toggle_trails() turns on
};

} // namespace motes::app
