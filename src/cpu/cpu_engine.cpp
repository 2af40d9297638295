#include "motes/cpu/cpu_engine.hpp"

#include "kernels.hpp"

#include "motes/core/force_law.hpp"
#include "motes/core/geometry.hpp"
#include "motes/core/pool.hpp"

#include <fmt/format.h>

namespace motes::cpu {
namespace {

constexpr std::size_t force_grain = 128;     // particles
constexpr std::size_t stream_grain = 8192;   // particles, for loops that do little with each
constexpr std::size_t large_world = 500'000; // particles

class CpuEngine final : public Engine {
public:
    explicit CpuEngine(const Options& options) : workers_(options.threads), times_(options.times) {}

    [[nodiscard]] std::string description() const override {
        const int threads = workers_.threads();
        return fmt::format("CPU, {}, {} thread{}", vector_targets().front().name, threads, threads == 1 ? "" : "s");
    }

    [[nodiscard]] bool is_reproducible() const override { return true; }

    void load(const Particles& particles) override {
        Columns loaded;
        loaded.resize(particles.size());
        ids_.resize(particles.size());
        largest_radius_ = 0;
        for (std::uint32_t rank = 0; const Particle& particle : particles) {
            loaded.x[rank] = particle.position.x;
            loaded.y[rank] = particle.position.y;
            loaded.vx[rank] = particle.velocity.x;
            loaded.vy[rank] = particle.velocity.y;
            loaded.radius[rank] = particle.radius;
            loaded.species[rank] = static_cast<std::uint8_t>(particle.species);
            loaded.rank[rank] = rank;
            ids_[rank++] = particle.id;
            largest_radius_ = std::max(largest_radius_, particle.radius);
        }
        state_ = std::move(loaded);
        next_ = {}; // the kernels read the padding's species, which must exist in the new scene
        collided_ = {};
    }

    void read(Particles& particles) override {
        if (state_.count >= large_world) { // the copy takes the place of the scratch, so that the peak is no higher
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
        Stopwatch stopwatch;
        const bool has_pair_forces = scene.forces.strength != 0;
        const bool collides = scene.collisions.enabled && largest_radius_ > 0;
        next_.resize(state_.count);
        const Strips* const strips = has_pair_forces ? &sort_for_forces(scene) : nullptr;
        stopwatch.lap(times_, &StageTimes::sort);

        for (std::size_t species = 0; species < scene.species.size(); ++species)
            kept_[species] = velocity_kept(scene, species, dt);
        const MotionPass motion{state_, next_, scene, kept_.data(), dt, has_pair_forces, !collides};
        std::atomic<bool> finite = true;
        workers_.for_ranges(
            state_.count, has_pair_forces ? force_grain : stream_grain, [&](std::size_t begin, std::size_t end) {
                for (; begin < end && !cancel; begin += stream_grain) {
                    const std::size_t stop = std::min(end, begin + stream_grain);
                    if (has_pair_forces)
                        sum_forces({state_, *strips, rules_, scene.space, cancel, next_.vx.data(), next_.vy.data()},
                                   begin, stop);
                    if (!move_particles(motion, begin, stop)) finite = false;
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
            const glm::vec2 position{state_.x[i], state_.y[i]};
            const glm::vec2 inward = offset(space, position, nudge.center);
            const float squared = squared_length(inward);
            if (squared >= reach_squared) return;
            const glm::vec2 push =
                squared > 0 ? inward / std::sqrt(squared) * (1 - squared / reach_squared) : glm::vec2(0);
            const glm::vec2 moved = confined(space, position + nudge.shift, state_.radius[i]);
            state_.vx[i] += nudge.pull * push.x + nudge.swirl * push.y;
            state_.vy[i] += nudge.pull * push.y - nudge.swirl * push.x;
            state_.x[i] = moved.x;
            state_.y[i] = moved.y;
        });
    }

private:
    void copy_state(Particles& particles) {
        particles.resize(state_.count);
        workers_.for_each(state_.count, stream_grain, [&](std::size_t i) {
            const std::uint32_t rank = state_.rank[i];
            particles[rank] = {{state_.x[i], state_.y[i]},
                               {state_.vx[i], state_.vy[i]},
                               state_.radius[i],
                               state_.species[i],
                               ids_[rank]};
        });
    }

    /// Reorders the state, which is still the same state.
    const Strips& sort_for_forces(const Scene& scene) {
        rules_.set(scene.forces);
        const glm::dvec2 size = scene.space.size;
        // A whole number of strips spans the reach, and as many as make a block about square, when it wastes fewest
        // lanes. The 16 is the widest vector, on every processor: the strips decide the order of each sum.
        const double square_block = std::sqrt(16 * size.x * size.y / static_cast<double>(state_.count + 1));
        const double reach = with_margin(rules_.longest_reach, scene.space);
        const double height = reach / std::clamp(std::floor(reach / square_block + 0.25), 1.0, 4.0);
        const Strips& strips = sorter_.sort(state_, next_, scene.space.size,
                                            strip_count(scene.space.size.y, height, state_.count), workers_);
        std::swap(state_, next_);
        return strips;
    }

    /// Takes `next_` to `collided_`. False if a particle overflowed.
    bool collide(const Scene& scene, const CancelFlag& cancel) {
        // Strips several discs high leave few discs near the strip above. An even count lets odd and even take turns.
        const float height = with_margin(6 * largest_radius_, scene.space);
        const std::int32_t count = std::max(1, strip_count(scene.space.size.y, height, state_.count) / 2 * 2);
        const Strips& strips = sorter_.sort(next_, collided_, scene.space.size, count, workers_);
        workers_.for_ranges(state_.count, stream_grain, [&](std::size_t begin, std::size_t end) {
            std::copy(&collided_.x[begin], &collided_.x[end], &next_.x[begin]);
            std::copy(&collided_.y[begin], &collided_.y[end], &next_.y[begin]);
        });
        const CollisionPass pass{collided_, next_.x.data(), next_.y.data(), strips, scene, largest_radius_, cancel};
        const std::size_t strips_per_task = 1 + 1024 * static_cast<std::size_t>(count) / (state_.count + 1);
        for (std::int32_t parity = 0; parity < 2; ++parity)
            workers_.for_each((count + 1 - parity) / 2, strips_per_task, [&](std::size_t pair) {
                collide_strip(pass, 2 * static_cast<std::int32_t>(pair) + parity);
            });
        std::atomic<bool> finite = true;
        workers_.for_ranges(state_.count, stream_grain, [&](std::size_t begin, std::size_t end) {
            if (!confine_particles(collided_, scene.space, begin, end)) finite = false;
        });
        return finite;
    }

    Workers workers_;
    StageTimes* times_;
    Columns state_, next_, collided_; // a step leaves the state's values alone until it has succeeded
    std::vector<std::uint32_t> ids_;  // by rank
    float largest_radius_ = 0;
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
