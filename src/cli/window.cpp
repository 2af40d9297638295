#include "engine_options.hpp"
#include "source_options.hpp"
#include "subcommands.hpp"
#include "terminal.hpp"

#include "motes/io/paths.hpp"
#include "motes/ui/run_window.hpp"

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
        options.push_back({"--capture-dir", "DIR", &capture_folder_,
                           "Where screenshots and films go (default: Motes in your pictures)"});
        engine_.declare(options);
        return options;
    }

    int run() override {
        ui::run_window(
            {.document = source_.open(),
             .source_given = source_.has_source(),
             .capture_folder = capture_folder_.empty() ? io::pictures_folder() : io::from_utf8(capture_folder_),
             .engine = engine_.is_given() ? std::optional(engine_.choice()) : std::nullopt,
             .threads = engine_.threads()},
            catch_interrupts());
        return 0;
    }

private:
    SourceOptions source_;
    EngineOptions engine_{"as last chosen in the window, or auto"};
    std::string capture_folder_;
};

} // namespace

std::unique_ptr<Subcommand> make_window() {
    return std::make_unique<OpenWindow>();
}

} // namespace motes::cli
