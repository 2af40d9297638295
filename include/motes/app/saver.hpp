#pragma once

#include "motes/app/viewport.hpp"
#include "motes/io/preferences.hpp"
#include "motes/io/save_folder.hpp"
#include "motes/io/world_formats.hpp"

#include <atomic>

namespace motes::app {

/// Writes worlds in the background: on request, and every so often.
class Saver {
public:
    static constexpr double usual_autosave_seconds = 60;
    static constexpr Bounds autosave_bounds{1, 3600};

    Saver(LiveWorld& world, Viewport& viewport, Executor& executor, Notices& notices, io::Preferences& preferences);

    /// The open world, as a new file among the saves.
    void save();
    /// The same for a scene that is not open. `thumbnail` is a PNG file.
    std::shared_ptr<Job> save_scene(Scene scene, std::shared_ptr<const std::string> thumbnail,
                                    std::function<void()> then);
    void export_to(const std::filesystem::path& file, const io::WorldFormat& format);
    void autosave(Runner::Priority priority);
    /// Whether the latest call of autosave() has written its file. True before the first.
    [[nodiscard]] bool is_autosave_written() const { return written_autosave_ == latest_autosave_; }
    /// At once, and without OpenGL, for when the window cannot go on. The executor must have stopped.
    void autosave_now(const io::Document& document);
    /// Autosaves if it is time to, and anything has happened.
    void update(Instant now);

    [[nodiscard]] const io::AutosaveSlot& slot() const { return slot_; }
    [[nodiscard]] double autosave_seconds() const;
    void set_autosave_seconds(double seconds);

    std::function<void()> on_saved = [] {}; // once a file that the user asked for is written

private:
    /// Tells whether anything has happened since: every change but a step is a task of the runner.
    struct Version {
        std::uint64_t task = 0, step = 0;
        View view;
        bool operator==(const Version&) const = default;
    };

    /// Has the world copied between two steps, and given to `write(world, extras)` in the background.
    template <class Write, class Then>
    void write_world(Runner::Priority priority, Write write, Then then);
    void announce(const std::filesystem::path& save);

    LiveWorld& world_;
    Viewport& viewport_;
    Executor& executor_;
    Notices& notices_;
    io::Preferences& preferences_;
    io::AutosaveSlot slot_;
    Instant last_autosave_ = std::chrono::steady_clock::now();
    std::optional<Version> autosaved_;
    // Autosaves are numbered from 1. The writing thread sets the second.
    std::uint64_t latest_autosave_ = 0;
    std::atomic<std::uint64_t> written_autosave_ = 0;
};

} // namespace motes::app
