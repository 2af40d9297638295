#pragma once

#include "errands.hpp"

#include "motes/io/save_folder.hpp"
#include "motes/io/world_formats.hpp"

namespace motes::ui {

/// Writes the running world: on request, every so often, and on quitting.
class Saver {
public:
    static constexpr double usual_autosave_seconds = 60;
    static constexpr Bounds autosave_bounds{1, 3600};

    /// `on_saved` is called on the window's thread once a file that the user asked for is written.
    Saver(Studio& studio, std::function<void()> on_saved);

    /// As a new file in the gallery.
    void save();
    void export_to(const std::filesystem::path& file, const io::WorldFormat& format);
    /// Several times a second.
    void update();
    void quit();
    /// Pauses the world and waits until everything that was asked for is written.
    void finish();

    [[nodiscard]] const io::AutosaveSlot& slot() const { return slot_; }
    [[nodiscard]] double autosave_seconds() const;
    void set_autosave_seconds(double seconds);

private:
    using Clock = std::chrono::steady_clock;
    using Write = std::function<Errands::Sequel(const World&, const io::SaveExtras&)>;

    /// Tells whether anything has happened since: every change but a step is a task of the runner.
    struct Moment {
        std::uint64_t task = 0, step = 0;
        View view;
        bool operator==(const Moment&) const = default;
    };

    /// Has the world copied between two steps, and written on the errands' thread.
    Moment write_world(Runner::Haste haste, Write write);
    void autosave(Runner::Haste haste);

    Studio& studio_;
    std::function<void()> on_saved_;
    io::AutosaveSlot slot_;
    Clock::time_point last_autosave_ = Clock::now();
    std::optional<Moment> autosaved_;
    Errands errands_;
};

} // namespace motes::ui
