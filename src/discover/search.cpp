#include "motes/discover/search.hpp"

#include "trial_queue.hpp"

#include "motes/core/errors.hpp"
#include "motes/discover/breeding.hpp"

#include <fmt/format.h>

namespace motes::discover {
namespace {

/// The share of trials that start afresh rather than from a winner: all at first, and fewer as the archive fills.
float share_of_newcomers(std::uint64_t trial) {
    return 0.2F + 0.8F * 150 / (150 + static_cast<float>(trial));
}

Scene next_scene(const Plan& plan, std::uint64_t trial, const Archive& archive) {
    Random random = Random::seeded(plan.seed, trial);
    const FindPtr parent = random.unit() < share_of_newcomers(trial) ? nullptr : archive.pick_parent(random);
    const float boldness = random.between(0.3F, 1.5F);
    Scene scene;
    if (plan.origin)
        scene = offspring_of(parent ? parent->scene : *plan.origin, *plan.origin, boldness, random);
    else if (parent)
        scene = offspring_of(parent->scene, typical_scene(parent->scene.species.size()), boldness, random);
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

std::vector<FindPtr> search(const Plan& plan, const Effort& effort, const CancelFlag& cancel, const Report& report) {
    if (plan.origin)
        if (const auto obstacle = obstacle_to_breeding(*plan.origin))
            throw InputError("cannot search from this world: " + *obstacle);
    const Propose propose = [&](std::uint64_t trial, const Archive& archive) {
        return next_scene(plan, trial, archive);
    };
    return run_trials(plan.trials, propose, effort, cancel, report).winners();
}

std::vector<FindPtr> choose_among(std::span<const Scene> scenes, const Effort& effort, const CancelFlag& cancel,
                                  const Report& report) {
    const Propose propose = [&](std::uint64_t trial, const Archive&) { return scenes[trial]; };
    return run_trials(scenes.size(), propose, effort, cancel, report).winners();
}

} // namespace motes::discover
