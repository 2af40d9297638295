#include "motes/gpu/gpu_engine.hpp"

#include "cell_sort.hpp"
#include "collisions.hpp"
#include "pair_forces.hpp"

#include "motes/core/assert.hpp"
#include "motes/core/force_law.hpp"
#include "motes/gl/vertex.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>

namespace motes::gpu {
namespace {

constexpr std::size_t least_capacity = 1024;

/// The number of the field's last cell along an axis, or -1 if each particle is its own node.
float last_field_cell(float cell, float extent) {
    return cell < 1e-9F * extent || cell > extent ? -1 : std::floor(extent / cell) - 1;
}

class GpuEngine final : public Engine {
public:
    explicit GpuEngine(const Options& options) : device_(options), times_(options.times) {}

    [[nodiscard]] std::string description() const override { return description_; }
    [[nodiscard]] bool is_reproducible() const override { return false; }

    void load(const Particles& particles) override {
        const std::size_t count = particles.size();
        const std::size_t most = device_.block_bytes() / widest_record;
        if (count > most)
            throw std::runtime_error("the graphics device holds at most " + std::to_string(most) +
                                     " particles, and this world has " + std::to_string(count) +
                                     "; use the CPU engine");
        // With room to grow, since a brush loads a few more particles each time.
        const std::size_t capacity = std::max(least_capacity, std::min(most, count + count / 8));
        std::unique_ptr<Storage> resized;
        if (count > storage_->capacity || capacity < storage_->capacity / 4)
            resized = std::make_unique<Storage>(capacity);
        Storage& target = resized ? *resized : *storage_;
        target.moved.upload(particles);

        std::swap(target.state, target.moved);
        if (resized) storage_ = std::move(resized);
        count_ = count;
        largest_radius_ = 0;
        species_used_ = 0;
        for (const Particle& particle : particles) {
            largest_radius_ = std::max(largest_radius_, particle.radius);
            species_used_ = std::max<std::size_t>(species_used_, particle.species + 1);
        }
    }

    void read(Particles& particles) override { storage_->state.download(device_, count_, particles); }

    std::shared_ptr<const Frame> frame() override {
        const std::shared_ptr<DeviceFrame> frame = storage_->take_frame();
        frame->count = count_;
        write_vertices(frame->device_buffer);
        glMemoryBarrier(GL_ALL_BARRIER_BITS); // the holder may read the frame in any way
        glFinish();                           // another context may see only what is complete
        check_device();
        return frame;
    }

    StepOutcome step(const Scene& scene, float dt, const CancelFlag& cancel) override {
        MOTES_ASSERT(species_used_ <= scene.species.size() && scene.species.size() <= max_species);
        if (cancel) return StepOutcome::cancelled;
        if (count_ == 0) return StepOutcome::done;
        Stopwatch stopwatch;
        Storage& storage = *storage_;
        const bool has_pair_forces = scene.forces.strength != 0;
        const bool collides = scene.collisions.enabled && largest_radius_ > 0;
        if (has_pair_forces) {
            const Grid grid = force_grid(scene.space, scene.forces.attraction_radius.greatest(), count_);
            sort_.run(device_, storage, storage.state, count_, grid);
            lap(stopwatch, &StageTimes::sort);
            if (!pair_forces_.run(device_, storage, count_, grid, scene, cancel)) return StepOutcome::cancelled;
        }
        device_.reset_status();
        move(has_pair_forces ? storage.sorted : storage.state, scene, dt, !collides);
        lap(stopwatch, &StageTimes::forces);
        if (collides) {
            const Grid grid = collision_grid(scene.space, largest_radius_, count_);
            sort_.run(device_, storage, storage.moved, count_, grid);
            collisions_.run(device_, storage, count_, grid, scene, cancel);
            lap(stopwatch, &StageTimes::collisions);
        }
        if (cancel) return StepOutcome::cancelled;
        if (device_.read_status().overflowed != 0) return StepOutcome::overflowed;
        std::swap(storage.state, collides ? storage.sorted : storage.moved);
        return StepOutcome::done;
    }

    void nudge(const Space& space, const Nudge& nudge) override {
        nudge_.bind({storage_->state.bodies, storage_->state.motions});
        nudge_.set_space(space);
        nudge_.set("center", nudge.center);
        nudge_.set("radius", nudge.radius);
        nudge_.set("pull", nudge.pull);
        nudge_.set("swirl", nudge.swirl);
        nudge_.set("shift", nudge.shift);
        nudge_.set("species", nudge.species ? static_cast<int>(*nudge.species) : -1);
        device_.run(nudge_, count_);
        check_device();
    }

private:
    /// In id order, and in parts, since all the vertices may not fit in one storage block.
    void write_vertices(GLuint buffer) {
        write_vertices_.bind({storage_->state.bodies, storage_->state.motions});
        constexpr std::size_t alignment = 256; // the coarsest that OpenGL may ask of a block's offset
        const std::size_t part = device_.block_bytes() / sizeof(gl::Vertex) / alignment * alignment;
        for (std::size_t first = 0; first < count_; first += part) {
            const std::size_t end = std::min(count_, first + part);
            glBindBufferRange(GL_SHADER_STORAGE_BUFFER, 2, buffer, static_cast<GLintptr>(first * sizeof(gl::Vertex)),
                              static_cast<GLsizeiptr>((end - first) * sizeof(gl::Vertex)));
            write_vertices_.set("first_rank", static_cast<unsigned>(first));
            write_vertices_.set("end_rank", static_cast<unsigned>(end));
            device_.run(write_vertices_, count_);
        }
    }

    void move(const ParticleBuffers& from, const Scene& scene, float dt, bool bounces) {
        std::array<float, max_species> kept{};
        for (std::size_t species = 0; species < scene.species.size(); ++species)
            kept[species] = velocity_kept(scene, species, dt);
        kept_.upload(std::as_bytes(std::span(kept)));

        const Field& field = scene.field;
        const glm::vec2 size = scene.space.size;
        const ParticleBuffers& to = storage_->moved;
        move_.bind({from.bodies, from.motions, to.bodies, to.motions, storage_->force_sums, kept_});
        move_.set_space(scene.space);
        move_.set("dt", dt);
        move_.set("pair_strength", scene.forces.strength);
        move_.set("gravity", scene.space.gravity);
        move_.set("bounces", bounces);
        move_.set("field_strength", field.enabled ? field.strength : 0);
        move_.set("field_target", field.target);
        move_.set("field_cell", std::max(field.cell, 1e-18F));
        move_.set("field_last_cell",
                  glm::vec2(last_field_cell(field.cell, size.x), last_field_cell(field.cell, size.y)));
        device_.run(move_, count_);
    }

    void lap(Stopwatch& stopwatch, double StageTimes::*stage) const {
        if (times_ != nullptr) glFinish();
        stopwatch.lap(times_, stage);
    }

    Device device_;
    StageTimes* times_;
    std::string description_ = "GPU, " + gl::current_device().name;
    CellSort sort_;
    PairForces pair_forces_;
    CollisionSolver collisions_;
    Kernel move_{"move.comp"}, nudge_{"nudge.comp"}, write_vertices_{"write_vertices.comp"};
    Buffer kept_{max_species * sizeof(float), GL_DYNAMIC_DRAW};
    std::unique_ptr<Storage> storage_ = std::make_unique<Storage>(least_capacity);
    std::size_t count_ = 0;
    float largest_radius_ = 0;
    std::size_t species_used_ = 0; // the greatest species among the particles, plus one
};

} // namespace

std::unique_ptr<Engine> make_engine(const Options& options) {
    if (const GpuSupport support = support_of(gl::current_device()); !support.possible)
        throw std::runtime_error("the GPU engine cannot run: " + support.reason + "; use the CPU engine");
    return std::make_unique<GpuEngine>(options);
}

} // namespace motes::gpu
