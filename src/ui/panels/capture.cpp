#include "kit/rows.hpp"
#include "kit/widgets.hpp"
#include "tabs.hpp"

#include "motes/io/paths.hpp"

namespace motes::ui {
namespace {

using app::CaptureSettings;

void draw_picture_rows(app::Captures& captures, app::Notices& notices) {
    CaptureSettings& settings = captures.settings;
    heading("Picture");
    choice_row({"Picture size", "A multiple of the window's size. The picture is the same, only sharper."},
               settings.multiple, 0, CaptureSettings::multiple_names);
    toggle_row({"Transparent", "Leaves the background out of pictures, and of WebM and PNG films."},
               settings.transparent, false);
    toggle_row({"Carry the world", "Saves the world inside the picture: drop it on the window to carry on."},
               settings.embeds_world, true);
    const glm::ivec2 size = captures.screenshot_size();
    if (button(fmt::format("Screenshot, {} × {}", size.x, size.y), "Saves a PNG without the panel (F12).",
               share_of_line(1)))
        notices.attempt([&] { captures.take_screenshot(); });
    mark("Screenshot");
}

void draw_film_rows(app::Captures& captures, app::Notices& notices, double& wanted_seconds) {
    CaptureSettings& settings = captures.settings;
    const bool records = captures.recording() != nullptr;
    heading("Film");
    ImGui::BeginDisabled(records);
    choice_row({"Format", "MP4 plays everywhere. WebM can be transparent. Numbered PNGs need no ffmpeg."},
               settings.film_kind, 0, CaptureSettings::film_kind_names);
    choice_row({"Film size", "In pixels, whatever the window's size."}, settings.film_size, 0,
               CaptureSettings::film_size_names);
    number_row({"Frames/s", "Each frame advances the same time, however slow the machine. A GIF has at most 50."},
               settings.fps, CaptureSettings().fps, {{10, 60}, CaptureSettings::legal_fps, false, true});
    ImGui::EndDisabled();
    if (button(records ? "Stop recording" : "Record", "Films the world as you play with it (Ctrl+R).", share_of_line(1),
               records))
        notices.attempt([&] { captures.toggle_recording(); });

    number_row({"Stretch, s", "How much of the past to film. It ends where the timeline stands: drag that back to "
                              "choose the end."},
               wanted_seconds, 10, {{1, 120}, {0.01, 1e6}, true});
    const double seconds = std::min(wanted_seconds, captures.seconds_behind());
    ImGui::BeginDisabled(captures.replay() != nullptr || seconds <= 0);
    if (button(fmt::format("Film the last {:.{}f} s", seconds, seconds < 10 ? 1 : 0),
               "Plays that stretch again in the background, with its edits and brush strokes, in today's look.",
               share_of_line(1)))
        notices.attempt([&] { captures.film_timeline(seconds); });
    mark("Film the timeline");
    ImGui::EndDisabled();
}

void draw_camera_key(app::CameraPath& path, std::size_t index) {
    CameraKey key = path.keys()[index];
    const float earliest = index == 0 ? 0 : path.keys()[index - 1].time + app::CameraPath::least_gap;
    ImGui::PushID(static_cast<int>(index));
    if (number_row({fmt::format("Key {}, s", index + 1), "When the camera gets here. Later keys move with it."},
                   key.time, key.time, {{earliest, earliest + 20}, {earliest, 1e5}}))
        path.set_time(index, key.time);
    const float third = share_of_line(3);
    if (button("Go there", fmt::format("Shows this key's view, at zoom {}.", number_text(key.view.zoom)), third))
        path.go_to(index);
    ImGui::SameLine();
    if (button("Set here", "Gives this key what the window shows now.", third)) path.set_view(index);
    ImGui::SameLine();
    if (button("Remove", "Removes this key.", third)) path.remove_key(index);
    ImGui::PopID();
}

void draw_camera_rows(app::CameraPath& path) {
    heading("Camera moves");
    const float half = share_of_line(2);
    if (button("Add a key", "Adds what the window shows now as the camera's next stop.", half)) path.add_key();
    ImGui::SameLine();
    ImGui::BeginDisabled(path.keys().size() < 2);
    if (button("Preview", "Flies the window's camera through the keys.", half, path.is_previewing()))
        path.toggle_preview();
    ImGui::EndDisabled();
    if (path.keys().empty())
        note("A film eases from key to key. With none, it sees what the window sees, and follows what it follows.");
    else
        toggle_row({"Use in films", "Films follow the keys in place of the window's camera."}, path.films_use_it, true);
    for (std::size_t index = 0; index < path.keys().size(); ++index) draw_camera_key(path, index);
}

} // namespace

std::function<void()> make_capture_panel(app::Captures& captures, app::Notices& notices) {
    return [&captures, &notices, replay_seconds = 10.0]() mutable {
        draw_picture_rows(captures, notices);
        draw_film_rows(captures, notices, replay_seconds);
        draw_camera_rows(captures.camera_path);
        ImGui::Dummy({0, px(4)});
        note(fmt::format("Captures go to {}", io::to_utf8(captures.folder())));
    };
}

} // namespace motes::ui
