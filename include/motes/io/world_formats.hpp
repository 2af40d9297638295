#pragma once

#include "motes/io/saved_world.hpp"

namespace motes::io {

/// A kind of file that a world, or a part of one, is written as.
struct WorldFormat {
    std::string_view extension; // ".csv"
    std::string_view label;     // on a button
    std::string_view content;   // in a sentence
    /// The caller commits.
    void (*write)(AtomicFile& file, const World& world, const SaveExtras& extras);
};

std::span<const WorldFormat> world_formats();

} // namespace motes::io
