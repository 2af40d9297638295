#include "file_browser.hpp"
#include "gallery.hpp"
#include "panel.hpp"
#include "saver.hpp"
#include "setting_rows.hpp"

#include "kit/widgets.hpp"

#include "motes/io/paths.hpp"
#include "motes/io/text.hpp"

#include <fmt/format.h>

namespace motes::ui {
namespace {

class FilesPanel final : public Panel {
public:
    explicit FilesPanel(Studio& studio)
        : studio_(studio), saver_(studio, [this] { gallery_.refresh(); }),
          gallery_(studio, saver_.slot(), [this](const std::filesystem::path& file) { open(file); }), browser_(studio),
          opener_(studio) {
        studio.shortcuts.push_back({GLFW_KEY_S, GLFW_MOD_CONTROL, "Ctrl+S", "Save", [this] { saver_.save(); }});
        studio.shortcuts.push_back({GLFW_KEY_O, GLFW_MOD_CONTROL, "Ctrl+O", "Open a file", [this] { browse(); }});
    }
    FilesPanel(const FilesPanel&) = delete;
    FilesPanel& operator=(const FilesPanel&) = delete;
    ~FilesPanel() override { saver_.finish(); }

    [[nodiscard]] std::string_view title() const override { return "Files"; }
    [[nodiscard]] std::string_view help() const override { return "Save, open and export worlds"; }

    void draw() override {
        setting_rows(studio_.world, {"name", "description"});
        const float half = share_of_line(2);
        if (button("Save", "Keep the whole world in the gallery below (Ctrl+S)", half, true))
            studio_.notices.attempt([this] { saver_.save(); });
        ImGui::SameLine();
        if (button("Open…",
                   "A world, scene, screenshot, particle table, matrix or palette, or another program's save (Ctrl+O). "
                   "You can also drop a file on the window.",
                   half))
            browse();
        draw_exports();
        heading("Your saves");
        gallery_.draw_saves();
        heading("Autosaves");
        if (double seconds = saver_.autosave_seconds();
            number_row({"Seconds apart", "The time between autosaves. The world is also autosaved on quitting."},
                       seconds, Saver::usual_autosave_seconds, {{10, 600}, Saver::autosave_bounds, true, true}))
            saver_.set_autosave_seconds(seconds);
        gallery_.draw_autosaves();
    }

    void draw_overlay() override {
        gallery_.draw_overlay();
        browser_.draw();
    }

    void update() override {
        opener_.deliver();
        // A palette or a table applies to the world that the file before it has left.
        if (!to_open_.empty() && !opener_.is_busy() && studio_.world.is_settled()) open_next();
        gallery_.update();
        browser_.update();
        saver_.update();
    }

    void drop(std::span<const std::filesystem::path> files) override {
        for (const std::filesystem::path& file : files) open(file);
    }

    void quit() override { saver_.quit(); }

private:
    void draw_exports() {
        heading("Export");
        const float width = share_of_line(static_cast<int>(io::world_formats().size()));
        for (const io::WorldFormat& format : io::world_formats()) {
            if (&format != io::world_formats().data()) ImGui::SameLine();
            const std::string help = fmt::format("Write {} to a {} file", format.content, format.extension);
            if (!button(fmt::format("{}…", format.label), help, width)) continue;
            browser_.ask({fmt::format("Export {}", format.content),
                          io::safe_file_name(studio_.world.scene().name).append(format.extension),
                          [this, &format](const std::filesystem::path& file) { saver_.export_to(file, format); }});
        }
    }

    void browse() {
        browser_.ask({"Open a file", "", [this](const std::filesystem::path& file) { open(file); }});
    }

    void open(const std::filesystem::path& file) {
        to_open_.push_back(file);
        studio_.window.wake();
    }

    void open_next() {
        const std::filesystem::path file = std::move(to_open_.front());
        to_open_.pop_front();
        constexpr std::uintmax_t slow_bytes = 20'000'000;
        std::error_code error;
        if (std::filesystem::file_size(file, error) > slow_bytes && !error)
            studio_.notices.say("Opening " + io::plain_line(io::to_utf8(file.filename())) + "…");
        opener_.add([this, file, running = studio_.world.scene()] {
            std::error_code ignored;
            // Reading a pipe may never end, and quitting would wait for it.
            if (std::filesystem::is_other(file, ignored))
                io::refuse(io::to_utf8(file), 0, "this is a device or a pipe");
            return [this, document = io::open_input(io::Input(file), {}, &running)]() mutable {
                studio_.open(std::move(document));
            };
        });
    }

    Studio& studio_;
    Saver saver_;
    Gallery gallery_;
    FileBrowser browser_;
    std::deque<std::filesystem::path> to_open_;
    Errands opener_;
};

} // namespace

std::unique_ptr<Panel> make_files_panel(Studio& studio) {
    return std::make_unique<FilesPanel>(studio);
}

} // namespace motes::ui
