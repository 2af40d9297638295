#include "motes/app/notices.hpp"

#include "motes/io/console.hpp"
#include "motes/io/text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

namespace motes::app {

void Notices::add(std::string text, bool is_warning) {
    constexpr std::size_t most_shown = 3;
    if (is_warning) io::print_message(text);
    text = io::shortened(io::as_utf8(text), 2000);
    const auto reading_time = std::chrono::milliseconds((is_warning ? 8000 : 2500) + 40 * text.size());
    std::erase_if(shown_, [&](const Notice& notice) { return notice.text == text; });
    shown_.push_back({std::move(text), is_warning, Clock::now() + reading_time});
    if (shown_.size() > most_shown) shown_.erase(shown_.begin());
    changed_ = true;
}

void Notices::say_all(const std::vector<std::string>& notes) {
    if (!notes.empty()) say(fmt::format("{}", fmt::join(notes, "\n")));
}

bool Notices::expire() {
    changed_ |= std::erase_if(shown_, [](const Notice& notice) { return notice.until < Clock::now(); }) > 0;
    return std::exchange(changed_, false);
}

} // namespace motes::app
