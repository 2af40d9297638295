#include "engine_options.hpp"
#include "finds_folder.hpp"
#include "subcommands.hpp"
#include "terminal.hpp"

#include "motes/core/errors.hpp"
#include "motes/discover/search.hpp"
#include "motes/io/paths.hpp"
#include "motes/io/source.hpp"

#include <fmt/format.h>

namespace motes::cli {
namespace {

using discover::FindPtr;

class Discover final : public Subcommand {
public:
    [[nodiscard]] std::string name() const override { return "discover"; }
    [[nodiscard]] std::string summary() const override { return "Searches for rules that make lively worlds"; }

    std::vector<Option> options() override {
        return {
            {"SOURCE", "", &sources_, "A preset or file to breed from; with --merge, the folders to join"},
            {"--out", "DIR", &out_, "Gets the scenes, their thumbnails, a contact sheet and a table", true},
            {"--trials", "N", &trials_, "How many worlds to try (default: 500)", false, 1},
            {"--keep", "K", &keep_, "How many of them to keep (default: 12)", false, 1, 999},
            {"--seed", "N", &seed_, "Decides which worlds are tried (default: 1)"},
            {"--set", "PATH=VALUE", &settings_, "Changes a setting of SOURCE, such as forces.strength (repeatable)"},
            {"--3d", "", &has_depth_, "With no SOURCE, tries three-dimensional worlds"},
            {"--merge", "", &merge_, "Picks the best from the folders of earlier searches: --merge DIR..."},
            {"--trial-size", "N", &trial_size_,
             fmt::format("Particles in a trial, and twice as many in 3D (default: {})", discover::default_trial_size),
             false, 100, 1e6},
            {"--no-pictures", "", &no_pictures_, "Writes no thumbnails or contact sheet, so needs no OpenGL"},
            threads_option(threads_),
        };
    }

    int run() override {
        check_options();
        const std::vector<Scene> candidates = merge_ ? scenes_in_folders(sources_) : std::vector<Scene>();
        const discover::Plan plan = make_plan();
        const FindsFolder folder(io::from_utf8(out_));
        const CancelFlag& interrupted = catch_interrupts();
        const std::uint64_t total = merge_ ? candidates.size() : plan.trials;
        std::uint64_t done = 0;
        std::vector<FindPtr> finds;
        {
            ProgressBar bar(total, "trials");
            const auto report = [&](std::uint64_t trials, const discover::Archive&) { bar.show(done = trials); };
            finds = merge_ ? discover::select_best(candidates, search_options(), interrupted, report)
                           : discover::search(plan, search_options(), interrupted, report);
        }
        if (finds.empty()) throw std::runtime_error("stopped before any trial had ended, so nothing was written");
        folder.write(finds);
        if (!no_pictures_) folder.draw(finds);
        const std::string result = fmt::format("the best {} of {} trials are in {}", finds.size(),
                                               std::max<std::uint64_t>(done, finds.size()), out_);
        if (done < total) throw std::runtime_error("stopped early; " + result);
        fmt::print(stderr, "motes: {}\n", result);
        return 0;
    }

private:
    void check_options() const {
        if (out_.empty()) throw InputError("--out: it needs the name of a folder");
        if (merge_ && sources_.empty()) throw InputError("--merge: it needs the folders to join: --merge DIR...");
        if (merge_ && (trials_ || seed_ || !settings_.empty()))
            throw InputError("--merge: it tries no new worlds, so it takes no --trials, --seed or --set");
        if (!merge_ && sources_.size() > 1)
            throw InputError("there may be one SOURCE at most; to join earlier searches, add --merge");
        if (has_depth_ && !sources_.empty())
            throw InputError("--3d: a SOURCE has its own dimensions; give its world.size three numbers, with --set");
        if (sources_.empty() && !settings_.empty()) throw InputError("--set: it needs a SOURCE to change");
    }

    [[nodiscard]] discover::Plan make_plan() const {
        discover::Plan plan;
        plan.seed = seed_.value_or(plan.seed);
        plan.trials = trials_.value_or(plan.trials);
        plan.dimensions = has_depth_ ? 3 : 2;
        if (merge_ || sources_.empty()) return plan;
        const io::Document document = io::open_source(sources_.front(), {.settings = settings_});
        for (const std::string& note : document.notes) fmt::print(stderr, "motes: {}\n", note);
        if (const auto problem = discover::problem_with_origin(document.world.scene))
            io::refuse(sources_.front(), 0, "cannot search from this world: " + *problem);
        plan.origin = document.world.scene;
        return plan;
    }

    [[nodiscard]] discover::SearchOptions search_options() const {
        discover::SearchOptions chosen;
        chosen.keep = keep_.value_or(chosen.keep);
        chosen.trial_size = trial_size_.value_or(chosen.trial_size);
        chosen.threads = static_cast<int>(threads_.value_or(0));
        return chosen;
    }

    std::vector<std::string> sources_, settings_;
    std::string out_;
    std::optional<std::uint64_t> trials_, keep_, seed_, trial_size_, threads_;
    bool merge_ = false, has_depth_ = false;
    bool no_pictures_ = false;
};

} // namespace

std::unique_ptr<Subcommand> make_discover() {
    return std::make_unique<Discover>();
}

} // namespace motes::cli
