#include "notices.hpp"

#include "kit/widgets.hpp"

#include "motes/io/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdio>
#include <utility>

namespace motes::ui {

void Notices::add(std::string text, bool is_warning) {
    constexpr std::size_t most_shown = 3;
    if (is_warning) std::fprintf(stderr, "motes: %s\n", text.c_str());
    text = io::shortened(io::as_utf8(text), 700);
    const auto reading_time = std::chrono::milliseconds((is_warning ? 8000 : 2500) + 40 * text.size());
    std::erase_if(shown_, [&](const Notice& notice) { return notice.text == text; });
    shown_.push_back({std::move(text), is_warning, Clock::now() + reading_time});
    if (shown_.size() > most_shown) shown_.erase(shown_.begin());
    changed_ = true;
}

bool Notices::expire() {
    changed_ |= std::erase_if(shown_, [](const Notice& notice) { return notice.until < Clock::now(); }) > 0;
    return std::exchange(changed_, false);
}

void Notices::draw(glm::vec2 bottom_center, float most_width) {
    for (std::size_t index = shown_.size(); index-- > 0;) {
        Notice& notice = shown_[index];
        Gui::current().probe.report(notice.is_warning ? "warning" : "notice", notice.text);
        const float padding = 2 * ImGui::GetStyle().WindowPadding.x;
        const float width = std::min({text_size(notice.text).x + padding + px(2), most_width, px(560)});
        ImGui::PushStyleColor(ImGuiCol_Border, notice.is_warning ? theme::warm : theme::line);
        begin_floating(fmt::format("notice {}", index).c_str(), bottom_center, {0.5F, 1}, width);
        paragraph(notice.text);
        if (ImGui::IsWindowHovered()) {
            const auto lingers = std::max(notice.until, Clock::now() + std::chrono::seconds(2));
            notice.until = ImGui::IsMouseReleased(ImGuiMouseButton_Left) ? Clock::now() : lingers;
        }
        bottom_center.y -= ImGui::GetWindowHeight() + px(6);
        ImGui::End();
        ImGui::PopStyleColor();
    }
}

} // namespace motes::ui
