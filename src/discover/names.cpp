#include "motes/discover/names.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <sstream>

namespace motes::discover {
namespace {

using Words = std::array<std::string_view, 5>;

struct Habit {
    std::string_view verb;
    Words adjectives;
};
constexpr Habit resting{"hardly move", {"Resting", "Sleepy", "Quiet", "Calm", "Idle"}};
constexpr Habit creeping{"creep", {"Creeping", "Crawling", "Drifting", "Slow", "Lazy"}};
constexpr Habit swimming{"swim", {"Swimming", "Gliding", "Roaming", "Wandering", "Cruising"}};
constexpr Habit racing{"race", {"Racing", "Darting", "Rushing", "Swift", "Dashing"}};
constexpr Habit turning{"turn", {"Spinning", "Whirling", "Turning", "Twirling", "Wheeling"}};
constexpr Habit pulsing{"pulse", {"Pulsing", "Breathing", "Throbbing", "Beating", "Quivering"}};
constexpr Habit flowing{"flow", {"Flowing", "Streaming", "Winding", "Swirling", "Restless"}};
constexpr Habit changing{"keep changing colour", {"Shimmering", "Flickering", "Shifting", "Blinking", "Glinting"}};
constexpr Habit rolling{"roll slowly on", {"Rolling", "Spreading", "Advancing", "Lapping", "Steady"}};
constexpr Habit sweeping{"sweep past", {"Sweeping", "Surging", "Flashing", "Rapid", "Breaking"}};
constexpr Habit growing{"grow and die back", {"Growing", "Sprouting", "Budding", "Climbing", "Branching"}};
constexpr std::array habits{&resting, &creeping, &swimming, &racing,   &turning, &pulsing,
                            &flowing, &changing, &rolling,  &sweeping, &growing};

struct Form {
    std::string_view subject; // of a description
    Words nouns;
};
/// Round, oval and long, each small and then large.
constexpr auto body_forms = std::to_array<Form>({
    {"round bodies", {"beads", "berries", "pearls", "spores", "seeds"}},
    {"round bodies", {"cells", "globes", "urchins", "amoebas", "blooms"}},
    {"oval bodies", {"beetles", "bugs", "tadpoles", "shrimps", "mites"}},
    {"oval bodies", {"fish", "crabs", "slugs", "squid", "turtles"}},
    {"long bodies", {"worms", "grubs", "minnows", "larvae", "threads"}},
    {"long bodies", {"eels", "serpents", "ribbons", "dragons", "vines"}},
});
/// In the order of Kind, from `vesicles` on.
constexpr auto pattern_forms = std::to_array<Form>({
    {"Hollow bodies", {"bubbles", "shells", "halos", "capsules", "vesicles"}},
    {"Thin chains", {"chains", "necklaces", "strings", "garlands", "filaments"}},
    {"Webs", {"web", "net", "lace", "sponge", "foam"}},
    {"Stripes", {"stripes", "maze", "bands", "ridges", "furrows"}},
    {"Regular rows", {"lattice", "crystal", "grid", "mosaic", "tiles"}},
    {"Separate pools", {"pools", "patches", "lakes", "marble", "islands"}},
    {"Waves", {"waves", "fronts", "ripples", "tides", "surf"}},
    {"Flocks", {"flocks", "shoals", "swarms", "herds", "flights"}},
    {"Broad currents", {"currents", "storm", "eddies", "plumes", "gusts"}},
    {"Fixed branches", {"coral", "lichen", "moss", "frost", "ferns"}},
});
constexpr auto first_pattern = static_cast<std::size_t>(Kind::vesicles);
static_assert(first_pattern + pattern_forms.size() == kind_count);

constexpr double small_body = 120, large_body = 300; // particles
constexpr std::array<std::string_view, 3> size_words{"Small ", "Mid-sized ", "Large "};
constexpr std::array<std::string_view, 3> endings{".", ", among loose particles.", ", in empty space."};
constexpr std::string_view formless_name = "Haze";
constexpr std::string_view formless_description = "No distinct bodies of several species.";

const Habit& habit_of(const Traits& traits) {
    if (traits.kind == Kind::waves) return traits.turnover > 1 ? sweeping : rolling;
    if (traits.kind == Kind::branches) return growing;
    if (traits.turnover > 0.15) return changing;
    if (is_pattern(traits.kind))
        return traits.speed > 2.5 ? racing : traits.speed > 0.5 ? flowing : traits.speed > 0.1 ? creeping : resting;
    if (std::max(traits.turn, traits.pulse) > std::max(0.1, traits.travel))
        return traits.turn > traits.pulse ? turning : pulsing;
    return traits.travel > 1.5 ? racing : traits.travel > 0.5 ? swimming : traits.travel > 0.1 ? creeping : resting;
}

const Form& form_of(const Traits& traits) {
    if (is_pattern(traits.kind)) return pattern_forms[static_cast<std::size_t>(traits.kind) - first_pattern];
    const std::size_t shape = traits.kind == Kind::worms ? 2 : traits.elongation > 0.3 ? 1 : 0;
    return body_forms[2 * shape + (traits.body_size < small_body ? 0 : 1)];
}

std::string numbered(std::string_view name, std::size_t round) {
    return round == 1 ? std::string(name) : fmt::format("{} {}", name, round);
}

bool any_form(const auto& test) {
    return std::ranges::any_of(body_forms, test) || std::ranges::any_of(pattern_forms, test);
}

/// Takes the words off the front of the text, if they are there.
bool skip(std::string_view& text, std::string_view words) {
    if (!text.starts_with(words)) return false;
    text.remove_prefix(words.size());
    return true;
}

} // namespace

std::string describe(const Traits& traits) {
    if (traits.kind == Kind::haze) return std::string(formless_description);
    std::string_view size, ending = endings[0];
    long species = std::max(1L, std::lround(traits.species));
    if (!is_pattern(traits.kind)) {
        size = size_words[traits.body_size < small_body ? 0 : traits.body_size < large_body ? 1 : 2];
        ending = endings[traits.loose > 0.2 ? 1 : traits.loose < 0.03 ? 2 : 0];
        species = std::max(2L, std::lround(traits.body_species));
    }
    return fmt::format("{}{} of about {} species that {}{}", size, form_of(traits).subject, species,
                       habit_of(traits).verb, ending);
}

std::string FindNames::next(const Traits& traits) {
    const auto least_used_first = [&](Words words) {
        std::ranges::stable_sort(words, {}, [&](std::string_view word) { return words_.count(word); });
        return words;
    };
    std::vector<std::string> names;
    for (const std::string_view noun : least_used_first(form_of(traits).nouns))
        for (const std::string_view adjective : least_used_first(habit_of(traits).adjectives))
            names.push_back(fmt::format("{} {}", adjective, noun));
    if (traits.kind == Kind::haze) names = {std::string(formless_name)};
    for (std::size_t round = 1;; ++round)
        for (const std::string& name : names)
            if (reserve(numbered(name, round))) return numbered(name, round);
}

bool FindNames::reserve(const std::string& name) {
    if (!given_.insert(name).second) return false;
    std::istringstream words(name);
    for (std::string word; words >> word;) words_.insert(word);
    return true;
}

FindPtr named(const Find& find, FindNames& names) {
    Find copy = find;
    Scene& scene = copy.scene;
    const bool is_described_by_user = !scene.description.empty() && !is_find_description(scene.description);
    const bool has_changed = !is_described_by_user && scene.description != describe(find.traits);
    if (has_changed) scene.description = describe(find.traits);
    const bool is_named_by_user = !scene.name.empty() && !is_find_name(scene.name);
    if (!is_named_by_user && (scene.name.empty() || has_changed || !names.reserve(scene.name)))
        scene.name = names.next(find.traits);
    return std::make_shared<const Find>(std::move(copy));
}

bool is_find_name(std::string_view text) {
    text = text.substr(0, text.find_last_not_of("0123456789- ") + 1);
    if (text == formless_name || text == "Find") return true; // version 0.1 wrote "Find 347-146"
    const std::string_view first = text.substr(0, text.find(' '));
    const std::string_view rest = text.substr(std::min(first.size() + 1, text.size()));
    const auto has = [](const Words& words, std::string_view word) { return std::ranges::count(words, word) > 0; };
    return std::ranges::any_of(habits, [&](const Habit* habit) { return has(habit->adjectives, first); }) &&
           any_form([&](const Form& form) { return has(form.nouns, rest); });
}

bool is_find_description(std::string_view text) {
    if (text == formless_description) return true;
    for (const std::string_view size : size_words) skip(text, size);
    if (!any_form([&](const Form& form) { return skip(text, form.subject); }) || !skip(text, " of about "))
        return false;
    text.remove_prefix(std::min(text.find_first_not_of("0123456789"), text.size()));
    return skip(text, " species that ") &&
           std::ranges::any_of(habits, [&](const Habit* habit) { return skip(text, habit->verb); }) &&
           std::ranges::count(endings, text) > 0;
}

} // namespace motes::discover
