#include "motes/cpu/cpu_engine.hpp"

#include "kernels.hpp"

#include "motes/core/assert.hpp"
#include "motes/core/force_law.hpp"
#include "motes/core/geometry.hpp"
#include "motes/core/pool.hpp"

#include <fmt/format.h>

namespace motes::cpu {
namespace {

constexpr std::size_t force_grain = 128;     // particles
constexpr std::size_t stream_grain = 8192;   // particles, for loops that do little with each
constexpr std::size_t large_world = 500'000; // particles

Bounds<2> bounds_of(const Space& space) {
    return {space.size, space.boundary == Boundary::wrap, space.wall_bounce};
}

class CpuEngine final : public Engine {
public:
    explicit CpuEngine(const Options& options) : workers_(options.threads), times_(options.times) {}

    [[nodiscard]] std::string description() const override {
        const int threads = workers_.threads();
        return fmt::format("CPU, {}, {} thread{}", vector_targets().front().name, threads, threads == 1 ? "" : "s");
    }

    [[nodiscard]] bool is_reproducible() const override { return true; }

    void load(const Particles& particles) override {
        Columns<2> loaded;
        loaded.resize(particles.size());
        ids_.resize(particles.size());
        largest_radius_ = 0;
        species_used_ = 0;
        for (std::uint32_t rank = 0; const Particle& particle : particles) {
            loaded.position.set(rank, particle.position);
            loaded.velocity.set(rank, particle.velocity);
            loaded.radius[rank] = particle.radius;
            loaded.species[rank] = static_cast<std::uint8_t>(particle.species);
            loaded.rank[rank] = rank;
            ids_[rank++] = particle.id;
            largest_radius_ = std::max(largest_radius_, particle.radius);
            species_used_ = std::max<std::size_t>(species_used_, particle.species + 1);
        }
        state_ = std::move(loaded);
        next_ = {}; // the kernels read the padding's species, which must exist in the new scene
        collided_ = {};
    }

    void read(Particles& particles) override {
        if (state_.count >= large_world) { // frees the scratch space first, so that the copy raises no memory peak
            next_ = {};
            collided_ = {};
            sorter_ = {};
        }
        copy_state(particles);
    }

    std::shared_ptr<const Frame> frame() override {
        std::shared_ptr<Frame> frame = frames_.take();
        frame->count = state_.count;
        copy_state(frame->particles);
        return frame;
    }

    StepOutcome step(const Scene& scene, float dt, const CancelFlag& cancel) override {
        MOTES_ASSERT(species_used_ <= scene.species.size() && scene.species.size() <= max_species);
        Stopwatch stopwatch;
        const bool has_pair_forces = scene.forces.strength != 0;
        const bool collides = scene.collisions.enabled && largest_radius_ > 0;
        next_.resize(state_.count);
        const Strips* const strips = has_pair_forces ? &sort_for_forces(scene) : nullptr;
        stopwatch.lap(times_, &StageTimes::sort);

        for (std::size_t species = 0; species < scene.species.size(); ++species)
            kept_[species] = velocity_kept(scene, species, dt);
        const Bounds<2> bounds = bounds_of(scene.space);
        const MotionPass<2> motion{state_,      next_,        bounds, scene.space.gravity, scene.field.target,
                                   scene.field, kept_.data(), dt,     has_pair_forces,     !collides};
        const Kernels<2> kernels = flat_kernels();
        std::atomic<bool> finite = true;
        workers_.for_ranges(
            state_.count, has_pair_forces ? force_grain : stream_grain, [&](std::size_t begin, std::size_t end) {
                for (; begin < end && !cancel; begin += stream_grain) {
                    const std::size_t stop = std::min(end, begin + stream_grain);
                    if (has_pair_forces)
                        kernels.sum_forces({state_, *strips, rules_, bounds, cancel, next_.velocity}, begin, stop);
                    if (!kernels.move_particles(motion, begin, stop)) finite = false;
                }
            });
        stopwatch.lap(times_, &StageTimes::forces);

        if (collides && finite && !cancel) finite = collide(scene, cancel);
        stopwatch.lap(times_, &StageTimes::collisions);
        if (cancel) return StepOutcome::cancelled;
        if (!finite) return StepOutcome::overflowed;
        std::swap(state_, collides ? collided_ : next_);
        return StepOutcome::done;
    }

    void nudge(const Space& space, const Nudge& nudge) override {
        const float reach_squared = nudge.radius * nudge.radius;
        workers_.for_each(state_.count, stream_grain, [&](std::size_t i) {
            if (nudge.species && *nudge.species != state_.species[i]) return;
            const glm::vec2 position = state_.position.get(i);
            const glm::vec2 inward = offset(space, position, nudge.center);
            const float squared = squared_length(inward);
            if (squared >= reach_squared) return;
            const glm::vec2 push =
                squared > 0 ? inward / std::sqrt(squared) * (1 - squared / reach_squared) : glm::vec2(0);
            const glm::vec2 gained = nudge.pull * push + nudge.swirl * glm::vec2(push.y, -push.x);
            state_.velocity.set(i, state_.velocity.get(i) + gained);
            state_.position.set(i, confined(space, position + nudge.shift, state_.radius[i]));
        });
    }

private:
    void copy_state(Particles& particles) {
        particles.resize(state_.count);
        workers_.for_each(state_.count, stream_grain, [&](std::size_t i) {
            const std::uint32_t rank = state_.rank[i];
            particles[rank] = {.position = state_.position.get(i),
                               .velocity = state_.velocity.get(i),
                               .radius = state_.radius[i],
                               .species = state_.species[i],
                               .id = ids_[rank]};
        });
    }

    /// Puts the state in strip order, which changes no particle.
    const Strips& sort_for_forces(const Scene& scene) {
        rules_.set(scene.forces);
        const glm::dvec2 size = scene.space.size;
        // A whole number of strips spans the reach: as many as make a block about square, which wastes the fewest
        // lanes. Blocks count as 16 particles on every processor, since the strips decide the order of each sum.
        const double square_block = std::sqrt(16 * size.x * size.y / static_cast<double>(state_.count + 1));
        const double reach = bounds_of(scene.space).with_margin(rules_.longest_reach);
        const double height = reach / std::clamp(std::floor(reach / square_block + 0.25), 1.0, 4.0);
        const Strips& strips = sorter_.sort(state_, next_, scene.space.size,
                                            strip_count(scene.space.size.y, height, state_.count), workers_);
        std::swap(state_, next_);
        return strips;
    }

    /// Takes `next_` to `collided_`. False if a particle overflowed.
    bool collide(const Scene& scene, const CancelFlag& cancel) {
        const Bounds<2> bounds = bounds_of(scene.space);
        // Strips several discs high leave few discs near the strip above. Their count is even, so that all the even
        // strips can be done at once, and then all the odd ones.
        const float height = bounds.with_margin(6 * largest_radius_);
        const std::int32_t count = std::max(1, strip_count(scene.space.size.y, height, state_.count) / 2 * 2);
        const Strips& strips = sorter_.sort(next_, collided_, scene.space.size, count, workers_);
        workers_.for_ranges(state_.count, stream_grain, [&](std::size_t begin, std::size_t end) {
            for (std::size_t axis = 0; axis < next_.position.size(); ++axis)
                std::copy_n(&collided_.position[axis][begin], end - begin, &next_.position[axis][begin]);
        });
        const CollisionPass<2> pass{collided_,       next_.position, strips, bounds, scene.collisions.restitution,
                                    largest_radius_, cancel};
        const Kernels<2> kernels = flat_kernels();
        for (std::int32_t parity = 0; parity < 2; ++parity)
            workers_.for_each((count + 1 - parity) / 2, strips.per_task(), [&](std::size_t pair) {
                kernels.collide_strip(pass, 2 * static_cast<std::int32_t>(pair) + parity);
            });
        std::atomic<bool> finite = true;
        workers_.for_ranges(state_.count, stream_grain, [&](std::size_t begin, std::size_t end) {
            if (!kernels.confine_particles(collided_, bounds, begin, end)) finite = false;
        });
        return finite;
    }

    Workers workers_;
    StageTimes* times_;
    Columns<2> state_, next_, collided_; // a step changes no particle of the state until it has succeeded
    std::vector<std::uint32_t> ids_;     // by rank
    float largest_radius_ = 0;
    std::size_t species_used_ = 0; // the greatest species among the particles, plus one
    StripSorter sorter_;
    PairRules rules_;
    std::array<float, max_species> kept_{};
    Pool<Frame> frames_;
};

} // namespace

std::unique_ptr<Engine> make_engine(const Options& options) {
    return std::make_unique<CpuEngine>(options);
}

} // namespace motes::cpu
