#include "motes/discover/search.hpp"

#include "trial_queue.hpp"

#include "motes/core/errors.hpp"
#include "motes/discover/mutation.hpp"

#include <fmt/format.h>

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
        scene = mutated(parent->scene, typical_scene(parent->scene.species.size()), mutation_size, random);
    else
        scene = random_scene(random);
    scene.name = fmt::format("Find {}-{}", plan.seed, trial + 1);
    scene.description.clear();
    return scene;
}

} // namespace

std::optional<std::string> obstacle_to_breeding(const Scene& origin) {
    if (origin.forces.strength == 0) return "forces.strength is 0, so there are no rules to vary";
    if (origin.species.size() < 2) return "it has one species, and the search looks for bodies made of several";
    if (population(origin) == 0) return "it has no particles";
    return std::nullopt;
}

std::vector<FindPtr> search(const Plan& plan, const Effort& effort, const CancelFlag& cancel,
                            const OnProgress& on_progress) {
    if (plan.origin)
        if (const auto obstacle = obstacle_to_breeding(*plan.origin))
            throw InputError("cannot search from this world: " + *obstacle);
    const MakeScene make_scene = [&](std::uint64_t trial, const Archive& archive) {
        return next_scene(plan, trial, archive);
    };
    return run_trials(plan.trials, make_scene, effort, cancel, on_progress).winners();
}

std::vector<FindPtr> select_best(std::span<const Scene> scenes, const Effort& effort, const CancelFlag& cancel,
                                 const OnProgress& on_progress) {
    const MakeScene make_scene = [&](std::uint64_t trial, const Archive&) { return scenes[trial]; };
    return run_trials(scenes.size(), make_scene, effort, cancel, on_progress).winners();
}

} // namespace motes::discover
