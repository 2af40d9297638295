#include "background_search.hpp"

#include "errands.hpp"
#include "kit/texture.hpp"
#include "kit/widgets.hpp"
#include "panel.hpp"

#include "motes/io/paths.hpp"
#include "motes/io/png.hpp"
#include "motes/io/save_folder.hpp"
#include "motes/io/text.hpp"

#include <fmt/format.h>

#include <glm/common.hpp>

#include <algorithm>
#include <list>

namespace motes::ui {
namespace {

struct FindCard {
    BackgroundSearch::Winner winner;
    std::unique_ptr<Texture> texture; // while it is in sight
    bool is_hovered = false;
    bool was_used = false; // opened, saved or bred from
    bool is_saved = false;
};

/// What one search found.
struct FindPage {
    std::string title;
    std::vector<FindCard> cards;

    /// A new winner takes the place of a beaten one, so nothing moves. No card goes that the user has shown interest
    /// in.
    void admit(const std::vector<BackgroundSearch::Winner>& winners) {
        const auto is_spare = [&](const FindCard& card) {
            return !card.is_hovered && !card.was_used &&
                   std::ranges::count(winners, card.winner.find, &BackgroundSearch::Winner::find) == 0;
        };
        for (const BackgroundSearch::Winner& winner : winners) {
            if (std::ranges::any_of(cards, [&](const FindCard& card) { return card.winner.find == winner.find; }))
                continue;
            const auto spare = std::ranges::find_if(cards, is_spare);
            FindCard& place = spare != cards.end() ? *spare : cards.emplace_back();
            place = {winner};
        }
    }
};

class DiscoverPanel final : public Panel {
public:
    explicit DiscoverPanel(Studio& studio) : studio_(studio), errands_(studio) {}

    [[nodiscard]] std::string_view title() const override { return "Discover"; }
    [[nodiscard]] std::string_view help() const override { return "Let Motes search for lively worlds"; }

    void draw() override {
        if (search_)
            draw_progress();
        else
            draw_start_buttons();
        if (pages_.empty())
            note("Motes tries hundreds of small worlds while yours keeps running, and shows those in which creatures "
                 "form, move and last. Click one to open it; undo brings yours back.");
        std::size_t number = 0;
        for (FindPage& page : pages_) {
            heading(page.title);
            if (page.cards.empty())
                note(search_ && &page == &pages_.front() ? "Looking…" : "Nothing lively was found.");
            draw_cards(page, number);
        }
        Gui::current().probe.report("finds", std::to_string(number));
        Gui::current().probe.report("searching", search_ ? "true" : "false");
    }

    void update() override {
        errands_.deliver();
        if (search_) take_news();
        if (wanted_) start(*std::exchange(wanted_, std::nullopt));
    }

    void quit() override {
        search_.reset();
        // Errands run in order, so every star has been saved once this one has run.
        std::promise<void> written;
        errands_.add([&] {
            written.set_value();
            return Errands::Sequel([] {});
        });
        written.get_future().wait();
    }

private:
    static constexpr std::uint64_t fresh_trials = 500;
    static constexpr std::uint64_t kindred_trials = 150;
    static constexpr std::size_t most_pages = 20;

    void draw_start_buttons() {
        const float half = share_of_line(2);
        if (button("Search", "Look for lively worlds of any kind", half, true)) wanted_ = {.trials = fresh_trials};
        ImGui::SameLine();
        if (button("Vary this world", "Look for lively worlds with rules like those of the running one", half))
            ask_for_kin(studio_.world.scene());
    }

    void draw_progress() {
        const float half = share_of_line(2);
        if (button("Stop", "End the search, and keep what it has found", half)) search_->stop();
        ImGui::SameLine();
        const std::string count = fmt::format("{} of {} tried", trials_done_, trials_);
        ImGui::PushStyleColor(ImGuiCol_PlotHistogram, theme::chosen);
        const float share_done = static_cast<float>(trials_done_) / static_cast<float>(trials_);
        ImGui::ProgressBar(share_done, {half, ImGui::GetItemRectSize().y}, "");
        ImGui::PopStyleColor();
        const glm::vec2 middle = 0.5F * (glm::vec2(ImGui::GetItemRectMin()) + glm::vec2(ImGui::GetItemRectMax()));
        draw_label(glm::floor(middle - 0.5F * text_size(count)), half, count);
    }

    /// `number` counts the cards of all pages.
    void draw_cards(FindPage& page, std::size_t& number) {
        const float half = share_of_line(2);
        for (std::size_t index = 0; index < page.cards.size(); ++index) {
            if (index % 2 == 1) ImGui::SameLine();
            ImGui::PushID(static_cast<int>(++number));
            ImGui::BeginGroup();
            draw_card(page.cards[index], fmt::format("find.{}", number), half);
            ImGui::EndGroup();
            page.cards[index].is_hovered = ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem);
            ImGui::PopID();
        }
    }

    void draw_card(FindCard& card, const std::string& probe_name, float width) {
        if (!ImGui::IsRectVisible({width, width}))
            card.texture.reset();
        else if (!card.texture)
            card.texture = std::make_unique<Texture>(io::decode_png({"thumbnail", *card.winner.picture}));
        const discover::Find& find = *card.winner.find;
        const std::string help = fmt::format("{}\nScore {:.2f}. Click to open it; undo goes back.",
                                             discover::describe(find.traits), find.traits.score);
        if (picture_card(find.scene.name, help, card.texture.get(), width,
                         find.scene.name == studio_.world.scene().name)) {
            card.was_used = true;
            studio_.notices.attempt([&] { studio_.open({.world = spawn_world(find.scene)}); });
        }
        mark(probe_name);
        const float star_width = ImGui::GetFrameHeight() + ImGui::GetStyle().ItemSpacing.x;
        if (button("More like this", "Start a search that breeds from this find", width - star_width)) {
            card.was_used = true;
            ask_for_kin(find.scene);
            ImGui::SetScrollY(0);
        }
        mark(probe_name + ".more");
        ImGui::SameLine();
        const char* const star_help = card.is_saved ? "It is saved, on the Files tab" : "Save it to the Files tab";
        if (icon_button(icon::star, "Star", star_help, card.is_saved) && !card.is_saved) {
            card.was_used = true;
            save(card.winner);
        }
        mark(probe_name + ".star");
    }

    void ask_for_kin(const Scene& origin) {
        if (const auto obstacle = discover::obstacle_to_breeding(origin))
            studio_.notices.warn("This world cannot be varied: " + *obstacle + ".");
        else
            wanted_ = {.trials = kindred_trials, .origin = origin};
    }

    void start(discover::Plan plan) {
        search_.reset();
        plan.seed = 1 + studio_.dice.below(99'999);
        // The running world and the window need a core each.
        const int cores = studio_.threads > 0 ? studio_.threads : static_cast<int>(std::thread::hardware_concurrency());
        search_ = std::make_unique<BackgroundSearch>(studio_.window, plan,
                                                     discover::Effort{.threads = std::max(1, cores - 2)});
        trials_ = plan.trials;
        trials_done_ = 0;
        pages_.remove_if([](const FindPage& page) { return page.cards.empty(); });
        if (pages_.size() == most_pages) pages_.pop_back();
        pages_.push_front({page_title(plan)});
    }

    static std::string page_title(const discover::Plan& plan) {
        if (!plan.origin) return fmt::format("Search {}", plan.seed);
        const std::string name = io::plain_line(io::shortened(plan.origin->name, 30));
        return "Like " + (name.empty() ? "your world" : name);
    }

    void take_news() {
        const BackgroundSearch::Status status = search_->status();
        trials_done_ = status.trials_done;
        pages_.front().admit(status.winners);
        if (!status.is_over) return;
        search_.reset();
        if (!status.failure.empty()) studio_.notices.warn("The search failed: " + status.failure);
    }

    void save(const BackgroundSearch::Winner& winner) {
        if (std::exchange(last_starred_, winner.find) == winner.find && errands_.is_busy()) return; // a double click
        errands_.add([this, winner] {
            const std::filesystem::path file =
                io::add_save(io::saves_folder(), spawn_world(winner.find->scene), {.thumbnail = *winner.picture});
            return [this, winner, name = io::to_utf8(file.stem())] {
                studio_.notices.say(fmt::format("Saved as “{}”, on the Files tab.", name));
                for (FindPage& page : pages_)
                    for (FindCard& card : page.cards) card.is_saved |= card.winner.find == winner.find;
            };
        });
    }

    Studio& studio_;
    std::list<FindPage> pages_;            // the latest first
    std::optional<discover::Plan> wanted_; // started after the frame, whose drawing still needs every texture
    std::unique_ptr<BackgroundSearch> search_;
    std::uint64_t trials_ = 1, trials_done_ = 0;
    discover::FindPtr last_starred_;
    Errands errands_;
};

} // namespace

std::unique_ptr<Panel> make_discover_panel(Studio& studio) {
    return std::make_unique<DiscoverPanel>(studio);
}

} // namespace motes::ui
