#include "motes/discover/search.hpp"

#include "motes/core/errors.hpp"
#include "motes/core/executor.hpp"
#include "motes/core/force_law.hpp"
#include "motes/cpu/cpu_engine.hpp"
#include "motes/discover/mutation.hpp"

#include <algorithm>

namespace motes::discover {
namespace {

/// The share of trials that are not mutations of an earlier find: all at first, and fewer as the archive fills.
float share_of_random_trials(std::uint64_t trial) {
    return 0.2F + 0.8F * 150 / (150 + static_cast<float>(trial));
}

Scene next_scene(const Plan& plan, std::uint64_t trial, const Archive& archive) {
    Random random = Random::seeded(plan.seed, trial);
    const FindPtr parent = random.unit() < share_of_random_trials(trial) ? nullptr : archive.pick_parent(random);
    const float mutation_size = random.between(0.3F, 1.5F);
    Scene scene;
    if (plan.origin)
        scene = mutated(parent ? parent->scene : *plan.origin, *plan.origin, mutation_size, random);
    else if (parent)
        scene =
            mutated(parent->scene, typical_scene(parent->scene.species.size(), plan.dimensions), mutation_size, random);
    else
        scene = random_scene(random, plan.dimensions);
    scene.name.clear();
    scene.description.clear();
    return scene;
}

/// Trial n is made from the archive as it was after trial n − this, so that this many can run at once and the outcome
/// does not depend on which ends first.
constexpr std::uint64_t trials_in_flight = 32;

using MakeScene = std::function<Scene(std::uint64_t trial, const Archive& archive)>;

/// Runs trials, one on each thread, adds them to an archive in order, and returns its winners. Those without a name
/// are given one.
std::vector<FindPtr> run_trials(std::uint64_t count, const MakeScene& make_scene, const SearchOptions& options,
                                const CancelFlag& cancel, const OnProgress& on_progress) {
    std::mutex mutex; // guards the variables below
    std::condition_variable changed;
    Archive archive(options.keep);
    std::map<std::uint64_t, Scene> waiting;
    std::map<std::uint64_t, Find> finished; // and not yet archived
    FindNames names;
    std::uint64_t started = 0, archived = 0;
    bool stopped = false;

    const auto prepare = [&](std::uint64_t trial) {
        if (trial < count) waiting[trial] = make_scene(trial, archive);
    };
    const auto add = [&](Find& find) {
        if (find.scene.name.empty()) find.scene.name = names.next(find.traits);
        archive.add(std::make_shared<const Find>(std::move(find)));
    };
    const auto work = [&] {
        std::unique_lock lock(mutex);
        try {
            for (; !stopped && started < count; changed.notify_all()) {
                const std::uint64_t trial = started++;
                changed.wait(lock, [&] { return stopped || waiting.contains(trial); });
                if (stopped) return;
                const Scene scene = std::move(waiting.extract(trial).mapped());
                lock.unlock();
                std::optional<Find> find = run_trial(scene, options.trial_size, cancel);
                lock.lock();
                stopped = stopped || !find;
                if (find) finished[trial] = std::move(*find);
                while (auto next = finished.extract(archived)) {
                    add(next.mapped());
                    prepare(archived++ + trials_in_flight);
                    if (on_progress) on_progress(archived, archive);
                }
            }
        } catch (...) {
            if (!lock) lock.lock();
            stopped = true;
            changed.notify_all();
            throw;
        }
    };

    for (std::uint64_t trial = 0; trial < trials_in_flight; ++trial) prepare(trial);
    const std::uint64_t wanted = options.threads > 0 ? options.threads : cpu::default_threads();
    const auto threads = static_cast<int>(std::min({wanted, count, trials_in_flight}));
    Executor others(Executor::Threads::one_per_queue);
    for (int thread = 1; thread < threads; ++thread)
        others.submit(
            thread, [&](Job&) { work(); }, [] {});
    work();
    for (int thread = 1; thread < threads; ++thread) others.finish(thread);
    for (auto& [trial, find] : finished) add(find); // those after one that was cancelled
    return archive.winners();
}

} // namespace

std::optional<std::string> problem_with_origin(const Scene& origin) {
    if (pair_reach(origin.forces) == 0 && origin.reactions.empty())
        return "forces.strength is 0, so there are no rules to vary";
    if (origin.species.size() < 2) return "it has one species, and the search looks for bodies made of several";
    if (population(origin) == 0) return "it has no particles";
    return std::nullopt;
}

std::vector<FindPtr> search(const Plan& plan, const SearchOptions& options, const CancelFlag& cancel,
                            const OnProgress& on_progress) {
    if (plan.origin)
        if (const auto problem = problem_with_origin(*plan.origin))
            throw InputError("cannot search from this world: " + *problem);
    const auto make_scene = std::bind_front(next_scene, plan);
    return run_trials(plan.trials, make_scene, options, cancel, on_progress);
}

std::vector<FindPtr> select_best(std::span<const Scene> scenes, const SearchOptions& options, const CancelFlag& cancel,
                                 const OnProgress& on_progress) {
    const MakeScene make_scene = [&](std::uint64_t trial, const Archive&) { return scenes[trial]; };
    return run_trials(scenes.size(), make_scene, options, cancel, on_progress);
}

} // namespace motes::discover
