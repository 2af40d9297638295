#pragma once

#include "errands.hpp"
#include "kit/texture.hpp"

#include "motes/io/save_folder.hpp"

namespace motes::ui {

/// A folder of saved worlds as a gallery knows it. A save is read only once it is seen.
class Shelf {
public:
    struct Item {
        io::SaveFile file;
        std::string name;  // the file's, or for an autosave the scene's
        std::string facts; // or why it cannot be read
        std::unique_ptr<Texture> picture;
        bool is_asked = false, is_sound = false;
        std::chrono::steady_clock::time_point seen;

        /// "5 min ago"
        [[nodiscard]] std::string age() const;
    };
    enum class Naming : std::uint8_t { by_file, by_scene };
    /// Called on another thread.
    using Listing = std::function<std::vector<io::SaveFile>()>;

    Shelf(Studio& studio, Naming naming, Listing listing);

    /// Newest first. They last until the next update().
    std::vector<Item>& items() { return items_; }
    /// Has its name, facts and picture read, unless they have been.
    void look_at(Item& item);
    void refresh();
    /// For every frame in which it shows, since other windows and programs change the folder too.
    void keep_fresh();
    /// Also lets go of the pictures that are long out of sight.
    void update();

private:
    void take_listing(const std::vector<io::SaveFile>& files);
    Item* find(const io::SaveFile& file);

    Naming naming_;
    Listing listing_;
    std::vector<Item> items_;
    std::chrono::steady_clock::time_point listed_, last_seen_;
    Errands errands_;
};

} // namespace motes::ui
