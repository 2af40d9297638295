#include "motes/app/playlist.hpp"

#include "motes/io/paths.hpp"

#include <algorithm>

namespace motes::app {

Playlist Playlist::of_presets() {
    Playlist playlist;
    for (const io::Preset& preset : io::presets())
        if (preset.scene.look.caption.empty()) playlist.sources.push_back(preset.name);
    return playlist;
}

void Playlist::add(const std::string& source) {
    std::error_code error;
    std::vector<std::string> files;
    for (const auto& entry : std::filesystem::directory_iterator(io::from_utf8(source), error))
        if (std::error_code ignored;
            entry.is_regular_file(ignored) && !io::to_utf8(entry.path().filename()).starts_with('.'))
            files.push_back(io::to_utf8(entry.path()));
    if (error) files = {source};
    std::ranges::sort(files);
    sources.insert(sources.end(), files.begin(), files.end());
}

std::optional<io::Document> Playlist::open_next(std::vector<std::string>& complaints) {
    while (!sources.empty()) {
        std::string source = std::move(sources.front());
        sources.pop_front();
        try {
            const std::filesystem::path file = io::from_utf8(source);
            io::Document document =
                std::filesystem::is_other(file) ? io::open_input(io::ordinary_file(file)) : io::open_source(source);
            Scene& scene = document.world.scene;
            if (scene.space.boundary == Boundary::wrap && scene.space.is_flat()) {
                scene.look.framing = FramingMode::fill;
                scene.look.tile = true;
            }
            document.view.reset();
            document.notes.clear();
            sources.push_back(std::move(source));
            return document;
        } catch (const std::runtime_error& error) {
            complaints.push_back(std::string("The show passes over ") + error.what());
        } catch (const std::bad_alloc&) {
            complaints.push_back("The show passes over " + source + ": it does not fit in memory");
        }
    }
    return std::nullopt;
}

} // namespace motes::app
