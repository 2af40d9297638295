#pragma once

#include "scene_draft.hpp"

#include "motes/core/world.hpp"
#include "motes/io/input.hpp"

// A format is a pair of functions declared here, and a row of the table in readers.cpp.
namespace motes::io {

/// A file that is being recognised.
struct Sample {
    const Input& input;
    std::string bytes; // its first few
    bool is_text = false;
    std::string text;               // its start, decoded
    const Scene* running = nullptr; // what a file that holds only a part of a world is applied to
};

/// What a file holds.
struct Contents {
    SceneDraft draft;
    std::optional<Particles> particles; // or else they are spawned
    std::optional<Progress> progress;
    std::optional<View> view;
    std::vector<std::string> notes;
    bool is_edit = false; // the draft is the running scene with a few changes
};

/// Recognises the file and reads it. Throws InputError.
Contents read_contents(const Input& input, const Scene* running = nullptr);

bool is_particle_table(const Sample& sample);
Contents open_particle_table(const Sample& sample);

// Shared by the readers.

constexpr float max_radius = 1e9F;

/// Whether the first line that is not a comment is a TOML key or heading.
bool starts_like_scene(const Sample& sample);
[[noreturn]] void refuse_particle_count(std::string_view name);

} // namespace motes::io
