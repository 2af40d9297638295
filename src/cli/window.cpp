#include "source_options.hpp"
#include "subcommands.hpp"
#include "window_options.hpp"

namespace motes::cli {
namespace {

class OpenWindow final : public Subcommand {
public:
    [[nodiscard]] std::string name() const override { return ""; }
    [[nodiscard]] std::string summary() const override {
        return "Motes, a particle-life simulator. With no command, it opens its window";
    }

    std::vector<Option> options() override {
        std::vector<Option> options;
        source_.declare(options, false);
        window_.declare(options, "Where screenshots and films go");
        return options;
    }

    int run() override {
        window_.run_window({.document = source_.open(), .source_given = source_.has_source()});
        return 0;
    }

private:
    SourceOptions source_;
    WindowOptions window_;
};

} // namespace

std::unique_ptr<Subcommand> make_window() {
    return std::make_unique<OpenWindow>();
}

} // namespace motes::cli
