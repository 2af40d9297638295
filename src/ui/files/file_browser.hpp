#pragma once

#include "errands.hpp"

namespace motes::ui {

/// A dialog that picks a file to read, or a name to write.
class FileBrowser {
public:
    struct Request {
        std::string title;
        std::string new_name; // proposed for writing, with the extension that it must have; empty for reading
        std::function<void(const std::filesystem::path&)> on_chosen;
    };

    explicit FileBrowser(Studio& studio) : studio_(studio), errands_(studio) {}

    /// Ignored while any dialog is open.
    void ask(Request request);
    void update() { errands_.deliver(); }
    void draw();

private:
    struct Entry {
        std::filesystem::path path;
        std::string name, sort_key;
        bool is_folder = false;
    };

    /// The folders, and the files with this extension unless it is empty.
    static std::vector<Entry> entries_of(const std::filesystem::path& folder, const std::string& extension,
                                         std::error_code& error);

    [[nodiscard]] bool is_writing() const { return !extension_.empty(); }
    void enter(const std::filesystem::path& folder);
    void draw_places();
    /// Whether the chosen file was clicked again.
    bool draw_entries();
    /// The file that the typed name stands for, or none if the dialog has more to do.
    std::optional<std::filesystem::path> settle_name();

    Studio& studio_;
    std::optional<Request> request_;
    std::filesystem::path folder_;
    std::optional<std::vector<Entry>> entries_; // none until they have been read
    std::string extension_, name_, complaint_;
    std::string name_to_replace_;   // that the user has been warned about
    bool entered_by_click_ = false; // and no click has begun since, but for the rest of a double click
    Errands errands_;
};

} // namespace motes::ui
