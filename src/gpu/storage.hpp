#pragma once

#include "device.hpp"

#include "motes/core/engine.hpp"
#include "motes/core/pool.hpp"

#include <array>

namespace motes::gpu {

// As in shaders/gpu/compute.glsl. Neighbours need only each other's Body.
struct Body {
    glm::vec2 position;
    float radius;
    std::uint32_t species;
};

struct Motion {
    glm::vec2 velocity;
    std::uint32_t rank; // the particle's place in id order
    std::uint32_t id;
};

constexpr std::size_t widest_record = 16; // bytes that one particle takes in any one storage block
static_assert(sizeof(Body) == widest_record && sizeof(Motion) == widest_record);

constexpr std::size_t scan_run = 1024; // numbers that one group of scan.comp sums

constexpr std::size_t most_cells(std::size_t particles) {
    return 2 * particles + 16;
}

/// Particles in whatever order the last sort left.
struct ParticleBuffers {
    Buffer bodies, motions;

    explicit ParticleBuffers(std::size_t capacity)
        : bodies(capacity * sizeof(Body)), motions(capacity * sizeof(Motion)) {}
    void upload(const Particles& particles) const;
    /// In id order. It allocates nothing on the device, so it works when that is full.
    void download(Device& device, std::size_t count, Particles& particles) const;
};

struct DeviceFrame : Frame {
    std::optional<Buffer> buffer;
};

/// All the memory that grows with the world. It is taken at once, so that a world that loads can also step.
struct Storage {
    /// Throws if the device has no room.
    explicit Storage(std::size_t particles);

    std::shared_ptr<DeviceFrame> take_frame();
    [[nodiscard]] const Buffer& cell_starts() const { return scan_levels[0]; }

    std::size_t capacity;
    ParticleBuffers state, sorted, moved; // a step does not change the state until it has succeeded
    Buffer cell_slots;                    // each particle's cell, and its index within the cell
    std::vector<Buffer> scan_levels;      // each holds the totals of the runs of the one before
    Buffer force_sums, steering;          // each particle's Progress; the first also serves reactions
    std::array<Buffer, 2> block_lists;    // those being resumed, and those still unfinished
    Buffer dense_tiles;
    Pool<DeviceFrame> frames;
};

} // namespace motes::gpu
