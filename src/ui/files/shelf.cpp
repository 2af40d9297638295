#include "shelf.hpp"

#include "kit/widgets.hpp"

#include "motes/core/errors.hpp"
#include "motes/io/paths.hpp"
#include "motes/io/png.hpp"
#include "motes/io/saved_world.hpp"
#include "motes/io/text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace motes::ui {

std::string Shelf::Item::age() const {
    const auto minutes =
        std::chrono::floor<std::chrono::minutes>(std::filesystem::file_time_type::clock::now() - file.modified).count();
    constexpr int hour = 60, day = 24 * hour;
    if (minutes < 1) return "just now";
    if (minutes < hour) return fmt::format("{} min ago", minutes);
    return minutes < 2L * day ? fmt::format("{} h ago", minutes / hour) : fmt::format("{} days ago", minutes / day);
}

Shelf::Shelf(Studio& studio, Naming naming, Listing listing)
    : naming_(naming), listing_(std::move(listing)), errands_(studio) {
    refresh();
}

void Shelf::refresh() {
    listed_ = std::chrono::steady_clock::now();
    errands_.add([this] { return [this, files = listing_()] { take_listing(files); }; });
}

void Shelf::keep_fresh() {
    if (!errands_.is_busy() && std::chrono::steady_clock::now() - listed_ > std::chrono::seconds(2)) refresh();
}

void Shelf::update() {
    errands_.deliver();
    for (Item& item : items_) {
        // Against the last look at any, since an idle window looks at none.
        if (!item.picture || last_seen_ - item.seen < std::chrono::seconds(30)) continue;
        item.picture.reset();
        item.is_asked = false;
    }
}

Shelf::Item* Shelf::find(const io::SaveFile& file) {
    const auto found = std::ranges::find_if(
        items_, [&](const Item& item) { return item.file.modified == file.modified && item.file.path == file.path; });
    return found != items_.end() ? &*found : nullptr;
}

void Shelf::take_listing(const std::vector<io::SaveFile>& files) {
    std::vector<Item> items;
    for (const io::SaveFile& file : files) {
        if (Item* const known = find(file))
            items.push_back(std::move(*known));
        else
            items.push_back({file, naming_ == Naming::by_file ? io::plain_line(io::to_utf8(file.path.stem())) : ""});
    }
    items_ = std::move(items);
}

void Shelf::look_at(Item& item) {
    item.seen = last_seen_ = std::chrono::steady_clock::now();
    if (std::exchange(item.is_asked, true)) return;
    errands_.add([this, file = item.file] {
        constexpr int longest_side = 1024;
        std::optional<io::SaveSummary> summary;
        std::string facts;
        Image picture;
        try {
            summary = io::read_save_summary(io::Input(file.path));
            facts =
                fmt::format("{} particles, at step {}", with_commas(summary->particles), with_commas(summary->step));
            if (!summary->thumbnail.empty()) picture = io::decode_png({"thumbnail", summary->thumbnail}, longest_side);
        } catch (const InputError& error) {
            if (!summary) facts = error.what();
        }
        return [this, file, summary, facts, picture] {
            Item* const shown = find(file);
            if (shown == nullptr) return;
            shown->facts = facts;
            shown->is_sound = summary.has_value();
            if (!picture.rgba.empty()) shown->picture = std::make_unique<Texture>(picture);
            if (naming_ == Naming::by_scene)
                shown->name = !summary ? "Damaged" : summary->name.empty() ? "World" : io::plain_line(summary->name);
        };
    });
}

} // namespace motes::ui
