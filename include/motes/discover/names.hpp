#pragma once

#include "motes/discover/trial.hpp"

#include <set>

namespace motes::discover {

/// A sentence for people: "Large long bodies of about 4 species that race."
std::string describe(const Traits& traits);

/// Names finds by what they look like, such as "Racing worms". It never gives one name twice, nor one word while
/// another fits.
class FindNames {
public:
    std::string next(const Traits& traits);
    /// Keeps a name from being given. False if it was taken already.
    bool reserve(const std::string& name);

private:
    std::set<std::string> given_;
    std::multiset<std::string, std::less<>> words_;
};

/// The find with a name and a description. It keeps any that a user gave it, and a name from an earlier search while
/// that is true and free.
FindPtr named(const Find& find, FindNames& names);

/// Whether FindNames or describe() could have written this.
bool is_find_name(std::string_view text);
bool is_find_description(std::string_view text);

} // namespace motes::discover
