#pragma once

#include "shelf.hpp"

namespace motes::ui {

/// The user's saves and the autosaves of closed windows, as pictures to open, rename and delete.
class Gallery {
public:
    using Open = std::function<void(const std::filesystem::path&)>;

    Gallery(Studio& studio, const io::AutosaveSlot& slot, Open open);

    void draw_saves();
    void draw_autosaves();
    /// The dialogs, and the offer of the last world.
    void draw_overlay();
    void update();
    void refresh() { saves_.refresh(); }

private:
    struct Question {
        enum class Kind : std::uint8_t { rename, remove };
        Kind kind;
        std::filesystem::path file;
        std::string name, complaint;
    };

    void draw_cards(Shelf& shelf);
    void draw_card(Shelf& shelf, Shelf::Item& item, float width);
    void ask_name(Question& question);
    void ask_to_remove(const Question& question);
    void draw_offer();

    Studio& studio_;
    Open open_;
    Shelf saves_, autosaves_;
    std::optional<Question> question_;
    bool offers_;
    std::filesystem::file_time_type launched_ = std::filesystem::file_time_type::clock::now();
};

} // namespace motes::ui
