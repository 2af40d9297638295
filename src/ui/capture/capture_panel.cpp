#include "camera_keys.hpp"
#include "capture_names.hpp"
#include "film_jobs.hpp"
#include "kit/rows.hpp"
#include "kit/widgets.hpp"
#include "live_recorder.hpp"
#include "panel.hpp"
#include "screenshot.hpp"

#include "motes/io/paths.hpp"
#include "motes/io/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

namespace motes::ui {
namespace {

constexpr std::array<std::string_view, 4> multiple_names{"1×", "2×", "4×", "8×"};
// In the order of capture::FilmKind.
constexpr std::array<std::string_view, 4> film_kind_names{"MP4", "WebM", "GIF", "PNGs"};
constexpr std::array<std::string_view, 4> film_extensions{".mp4", ".webm", ".gif", ""};

/// A choice that is remembered between launches by its name.
class RememberedChoice {
public:
    RememberedChoice(Preferences& preferences, std::string key, std::span<const std::string_view> names)
        : preferences_(preferences), key_(std::move(key)), names_(names),
          index_(static_cast<std::size_t>(std::ranges::find(names, preferences.text(key_)) - names.begin()) %
                 names.size()) {}

    void draw(Row row) {
        if (choice_row(row, index_, 0, names_)) preferences_.set(key_, std::string(names_[index_]));
    }
    [[nodiscard]] std::size_t index() const { return index_; }

private:
    Preferences& preferences_;
    std::string key_;
    std::span<const std::string_view> names_;
    std::size_t index_;
};

class CapturePanel final : public Panel {
public:
    explicit CapturePanel(Studio& studio) : studio_(studio), preferences_(studio.preferences) {
        studio.shortcuts.push_back({GLFW_KEY_F12, 0, "F12", "Screenshot", [this] { take_screenshot(); }});
        studio.shortcuts.push_back(
            {GLFW_KEY_R, GLFW_MOD_CONTROL, "Ctrl+R", "Record a film, or stop", [this] { toggle_recording(); }});
    }

    [[nodiscard]] std::string_view title() const override { return "Capture"; }
    [[nodiscard]] std::string_view help() const override { return "Screenshots, films and camera moves"; }

    void draw() override {
        draw_picture_rows();
        draw_film_rows();
        keys_.draw();
        ImGui::Dummy({0, px(4)});
        note(fmt::format("Captures go to {}", io::to_utf8(studio_.capture_folder)));
    }

    void draw_overlay() override {
        keys_.steer_preview();
        const bool is_busy = recorder_ || replays_.is_busy() || endings_.is_busy() || pictures_.is_busy();
        studio_.gui.probe.report("capturing", is_busy ? "true" : "false");
        studio_.gui.probe.report("film.frames", std::to_string(recorder_ ? recorder_->film()->frames() : 0));
        if (!is_busy) return;
        begin_floating("capturing", {ImGui::GetIO().DisplaySize.x - px(12), px(62)}, {1, 0}, px(230));
        if (recorder_) draw_recording();
        if (replays_.is_busy()) draw_replay();
        if (endings_.is_busy()) paragraph("Finishing the film…");
        if (pictures_.is_busy()) paragraph("Saving the picture…");
        ImGui::End();
        if (recorder_ && !studio_.world.runner().paused()) studio_.window.wake();
    }

    void update() override {
        for (JobQueue* queue : {&pictures_, &endings_, &replays_}) queue->update();
        const std::uint64_t frames = replays_.status().done;
        if (std::exchange(frames_shown_, frames) != frames) studio_.window.wake();
        if (recorder_ && !studio_.notices.attempt([&] { recorder_->update(); })) recorder_.reset();
    }

    void quit() override {
        if (recorder_) studio_.notices.attempt([&] { toggle_recording(); });
        replays_.status().stop = true;
        for (JobQueue* queue : {&pictures_, &endings_, &replays_}) queue->wait_for_all();
    }

private:
    static constexpr std::array<std::string_view, 8> size_names{"As the window", "640 × 360",   "1280 × 720",
                                                                "1920 × 1080",   "2560 × 1440", "3840 × 2160",
                                                                "1080 × 1080",   "1080 × 1920"};
    static constexpr std::array<glm::ivec2, 8> sizes{
        {{0, 0}, {640, 360}, {1280, 720}, {1920, 1080}, {2560, 1440}, {3840, 2160}, {1080, 1080}, {1080, 1920}}};
    static constexpr double usual_fps = 30;
    static constexpr Bounds legal_fps{1, 240};

    void remembered_toggle(Row row, const std::string& key, bool& value, bool initial) {
        if (toggle_row(row, value, initial)) preferences_.set(key, value ? 1 : 0);
    }

    void draw_picture_rows() {
        heading("Picture");
        const glm::ivec2 size = screenshot_size(studio_, multiple());
        multiple_.draw({"Picture size", "A multiple of the window's size. The picture is the same, only sharper."});
        remembered_toggle({"Transparent", "Leaves the background out of pictures, and of WebM and PNG films."},
                          "capture.transparent", transparent_, false);
        remembered_toggle({"Carry the world", "Saves the world inside the picture: drop it on the window to carry on."},
                          "capture.embed", embeds_world_, true);
        if (button(fmt::format("Screenshot, {} × {}", size.x, size.y), "Saves a PNG without the panel (F12).",
                   share_of_line(1)))
            studio_.notices.attempt([&] { take_screenshot(); });
        mark("Screenshot");
    }

    void draw_film_rows() {
        heading("Film");
        ImGui::BeginDisabled(recorder_.has_value());
        kind_.draw({"Format", "MP4 plays everywhere. WebM can be transparent. Numbered PNGs need no ffmpeg."});
        film_size_.draw({"Film size", "In pixels, whatever the window's size."});
        const Row pace{"Frames/s",
                       "Each frame advances the same time, however slow the machine. A GIF has at most 50."};
        if (number_row(pace, fps_, usual_fps, {{10, 60}, legal_fps, false, true}))
            preferences_.set("capture.fps", fps_);
        ImGui::EndDisabled();
        if (button(recorder_ ? "Stop recording" : "Record", "Films the world as you play with it (Ctrl+R).",
                   share_of_line(1), recorder_.has_value()))
            studio_.notices.attempt([&] { toggle_recording(); });

        number_row({"Stretch, s", "How much of the past to film. It ends where the timeline stands: drag that back to "
                                  "choose the end."},
                   stretch_, 10, {{1, 120}, {0.01, 1e6}, true});
        const double seconds = std::min(stretch_, seconds_behind(studio_.world.snapshot().history));
        ImGui::BeginDisabled(replays_.is_busy() || seconds <= 0);
        if (button(fmt::format("Film the last {:.{}f} s", seconds, seconds < 10 ? 1 : 0),
                   "Plays that stretch again in the background, with its edits and brush strokes, in today's look.",
                   share_of_line(1)))
            studio_.notices.attempt(
                [&] { replays_.add(timeline_job(studio_, new_film(), seconds, keys_.for_film())); });
        mark("Film the timeline");
        ImGui::EndDisabled();
    }

    void draw_recording() {
        const capture::FilmWriter& film = *recorder_->film();
        const double seconds = static_cast<double>(film.frames()) / film.format().fps;
        paragraph(fmt::format("{} {}, {} frames", studio_.world.runner().paused() ? "Paused at" : "Recording",
                              io::minutes_and_seconds(seconds), with_commas(film.frames())),
                  theme::warm);
        if (button("Stop", "Ends the film and saves it (Ctrl+R).", share_of_line(1)))
            studio_.notices.attempt([&] { toggle_recording(); });
    }

    void draw_replay() {
        JobQueue::Status& status = replays_.status();
        const std::optional<double> left = replays_.seconds_left();
        paragraph(left ? fmt::format("Frame {} of {}, {} left", with_commas(status.done), with_commas(status.total),
                                     io::minutes_and_seconds(*left))
                       : "Going back to the start…");
        if (button("Stop here", "Keeps the frames so far as a shorter film.", share_of_line(1))) status.stop = true;
    }

    [[nodiscard]] int multiple() const { return 1 << multiple_.index(); }

    void take_screenshot() { pictures_.add(screenshot_job(studio_, {multiple(), transparent_, embeds_world_})); }

    std::shared_ptr<capture::FilmWriter> new_film() {
        using capture::FilmKind;
        const auto kind = static_cast<FilmKind>(kind_.index());
        const glm::ivec2 size = film_size_.index() == 0 ? studio_.viewport.shot().size : sizes[film_size_.index()];
        std::filesystem::path file = new_capture_path(studio_, film_extensions[kind_.index()]);
        if (kind == FilmKind::numbered_pngs) file /= "%05d.png";
        return std::make_shared<capture::FilmWriter>(
            capture::FilmFormat{file, capture::playable_size(kind, size),
                                kind == FilmKind::gif ? std::min(fps_, capture::max_gif_fps) : fps_,
                                transparent_ && (kind == FilmKind::webm || kind == FilmKind::numbered_pngs)});
    }

    void toggle_recording() {
        if (!recorder_) {
            recorder_.emplace(studio_, new_film(), keys_.for_film());
            return;
        }
        endings_.add(finishing_job(recorder_->film()));
        recorder_.reset();
    }

    Studio& studio_;
    Preferences& preferences_;
    RememberedChoice multiple_{preferences_, "capture.multiple", multiple_names};
    RememberedChoice kind_{preferences_, "capture.format", film_kind_names};
    RememberedChoice film_size_{preferences_, "capture.film_size", size_names};
    bool transparent_ = preferences_.flag("capture.transparent", false);
    bool embeds_world_ = preferences_.flag("capture.embed", true);
    double fps_ = preferences_.number("capture.fps", usual_fps, legal_fps.least, legal_fps.greatest);
    double stretch_ = 10; // seconds
    CameraKeys keys_{studio_};

    // Apart, so that a screenshot never waits for a film.
    JobQueue pictures_{studio_}, endings_{studio_}, replays_{studio_};
    std::uint64_t frames_shown_ = 0; // of the replay
    std::optional<LiveRecorder> recorder_;
};

} // namespace

std::unique_ptr<Panel> make_capture_panel(Studio& studio) {
    return std::make_unique<CapturePanel>(studio);
}

} // namespace motes::ui
