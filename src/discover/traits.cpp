#include "motes/discover/traits.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace motes::discover {
namespace {

using Words = std::array<std::string_view, 5>;

struct Habit {
    std::string_view verb;
    Words adjectives;
};
constexpr auto habits = std::to_array<Habit>({
    {"hardly move", {"Resting", "Sleepy", "Quiet", "Calm", "Idle"}},
    {"creep", {"Creeping", "Crawling", "Drifting", "Slow", "Lazy"}},
    {"swim", {"Swimming", "Gliding", "Roaming", "Wandering", "Cruising"}},
    {"race", {"Racing", "Darting", "Rushing", "Swift", "Dashing"}},
    {"turn", {"Spinning", "Whirling", "Turning", "Twirling", "Wheeling"}},
    {"pulse", {"Pulsing", "Breathing", "Throbbing", "Beating", "Quivering"}},
});

struct Shape {
    std::string_view adjective;
    Words small_nouns, large_nouns;
};
constexpr auto shapes = std::to_array<Shape>({
    {"round", {"beads", "berries", "pearls", "spores", "seeds"}, {"cells", "globes", "urchins", "amoebas", "blooms"}},
    {"oval", {"beetles", "bugs", "tadpoles", "shrimps", "mites"}, {"fish", "crabs", "slugs", "squid", "turtles"}},
    {"long", {"worms", "grubs", "minnows", "larvae", "threads"}, {"eels", "serpents", "ribbons", "dragons", "vines"}},
});

constexpr double small_body = 120, large_body = 300; // particles
constexpr std::string_view formless_name = "Haze";
constexpr std::string_view formless_description = "No distinct bodies of several species.";

bool is_formless(const Traits& traits) {
    return traits.structure < 0.02;
}

const Habit& habit_of(const Traits& traits) {
    if (std::max(traits.turn, traits.pulse) > std::max(0.1, traits.travel))
        return habits[traits.turn > traits.pulse ? 4 : 5];
    return habits[traits.travel > 1.5 ? 3 : traits.travel > 0.5 ? 2 : traits.travel > 0.1 ? 1 : 0];
}

const Shape& shape_of(const Traits& traits) {
    return shapes[traits.elongation > 0.48 ? 2 : traits.elongation > 0.3 ? 1 : 0];
}

/// The names that fit, without end. Each differs from the one before in both words.
std::string name_of(const Traits& traits, std::size_t index) {
    constexpr std::size_t words = Words().size();
    const auto numbered = [](std::string name, std::size_t round) {
        return round == 0 ? name : fmt::format("{} {}", name, round + 1);
    };
    if (is_formless(traits)) return numbered(std::string(formless_name), index);
    const Words& nouns = traits.body_size < small_body ? shape_of(traits).small_nouns : shape_of(traits).large_nouns;
    return numbered(
        fmt::format("{} {}", habit_of(traits).adjectives[index % words], nouns[(index + index / words) % words]),
        index / (words * words));
}

} // namespace

std::span<const TraitColumn> trait_columns() {
    static constexpr auto columns = std::to_array<TraitColumn>({
        {"score", &Traits::score},
        {"structure", &Traits::structure},
        {"motion", &Traits::motion},
        {"persistence", &Traits::persistence},
        {"bodies", &Traits::bodies},
        {"cover", &Traits::cover},
        {"body_size", &Traits::body_size},
        {"body_species", &Traits::body_species},
        {"elongation", &Traits::elongation},
        {"travel", &Traits::travel},
        {"turn", &Traits::turn},
        {"pulse", &Traits::pulse},
        {"churn", &Traits::churn},
        {"jitter", &Traits::jitter},
        {"mixing", &Traits::mixing},
        {"loose", &Traits::loose},
    });
    static_assert(sizeof(Traits) == columns.size() * sizeof(double));
    return columns;
}

std::string describe(const Traits& traits) {
    if (is_formless(traits)) return std::string(formless_description);
    const double size = traits.body_size;
    const char* const size_word = size < small_body ? "Small" : size < large_body ? "Mid-sized" : "Large";
    return fmt::format("{} {} bodies of about {} species that {}.", size_word, shape_of(traits).adjective,
                       std::max(2L, std::lround(traits.body_species)), habit_of(traits).verb);
}

std::string FindNames::next(const Traits& traits) {
    for (std::size_t index = 0;; ++index)
        if (const auto [name, is_new] = given_.insert(name_of(traits, index)); is_new) return *name;
}

bool is_find_name(std::string_view text) {
    text = text.substr(0, text.find_last_not_of("0123456789- ") + 1);
    if (text == formless_name || text == "Find") return true; // version 0.1 wrote "Find 347-146"
    const std::string_view first = text.substr(0, text.find(' '));
    const std::string_view rest = text.substr(std::min(first.size() + 1, text.size()));
    const auto has = [](const Words& words, std::string_view word) { return std::ranges::count(words, word) > 0; };
    return std::ranges::any_of(habits, [&](const Habit& habit) { return has(habit.adjectives, first); }) &&
           std::ranges::any_of(shapes, [&](const Shape& shape) {
               return has(shape.small_nouns, rest) || has(shape.large_nouns, rest);
           });
}

bool is_find_description(std::string_view text) {
    const auto ends_with_habit = [&](const Habit& habit) {
        return text.ends_with(fmt::format(" species that {}.", habit.verb));
    };
    return text == formless_description ||
           (text.find(" bodies of about ") != std::string_view::npos && std::ranges::any_of(habits, ends_with_habit));
}

} // namespace motes::discover
