#pragma once

#include "motes/discover/trial.hpp"
#include "motes/io/atomic_file.hpp"

#include <filesystem>

namespace motes::cli {

/// Where `motes discover` puts its finds: find-01.toml, find-01.png and so on, the contact sheet and the tables.
class FindsFolder {
public:
    /// Makes the folder, and throws now if it could not be written after a long search.
    explicit FindsFolder(std::filesystem::path path);

    /// Adds a row to the table of trials or of confirmations. They are hidden files until write().
    void list(const discover::Find& find);
    /// The scenes and the tables, once. What an earlier search left is first moved to a folder within.
    void write(std::span<const discover::FindPtr> finds);
    /// The thumbnails and the contact sheet, or a note if there is no OpenGL.
    void draw(std::span<const discover::FindPtr> finds) const;

private:
    void move_earlier_finds() const;

    std::filesystem::path path_;
    io::AtomicFile trials_, confirmations_;
};

/// Every scene file in these folders, each scene once, in an order that does not depend on that of the folders.
std::vector<Scene> scenes_in_folders(std::span<const std::string> folders);

} // namespace motes::cli
