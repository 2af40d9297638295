#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace motes::cli {

struct Option {
    using Target = std::variant<bool*, std::string*, std::vector<std::string>*, std::optional<std::uint64_t>*,
                                std::optional<double>*>;

    std::string name;        // "--steps", or "SOURCE" for one known by its place
    std::string placeholder; // "N"; empty for a flag
    Target target;           // a bool is a flag, and a list may be repeated
    std::string help;
    bool required = false;
    double least = 0, greatest = 9e18; // of a number
};

/// Its options point at its own members, which hold the arguments by the time run() is called.
class Subcommand {
public:
    virtual ~Subcommand() = default;

    [[nodiscard]] virtual std::string name() const = 0; // empty for the window
    [[nodiscard]] virtual std::string summary() const = 0;
    virtual std::vector<Option> options() = 0;
    /// The exit status. InputError gives 2, and any other exception 1.
    virtual int run() = 0;
};

} // namespace motes::cli
