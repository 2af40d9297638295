#include "subcommands.hpp"
#include "terminal.hpp"

#include "motes/io/source.hpp"

#include <fmt/format.h>

namespace motes::cli {
namespace {

class Presets final : public Subcommand {
public:
    [[nodiscard]] std::string name() const override { return "presets"; }
    [[nodiscard]] std::string summary() const override { return "Lists the built-in worlds"; }
    std::vector<Option> options() override { return {}; }

    int run() override {
        for (std::string_view group; const io::Preset& preset : io::presets()) {
            if (!output_is_terminal()) {
                fmt::print("{}\n", preset.name);
                continue;
            }
            if (preset.group != group) fmt::print("{}{}\n", group.empty() ? "" : "\n", preset.group);
            group = preset.group;
            fmt::print("  {:<12}{}\n", preset.name, preset.scene.description);
        }
        return 0;
    }
};

} // namespace

std::unique_ptr<Subcommand> make_presets() {
    return std::make_unique<Presets>();
}

} // namespace motes::cli
