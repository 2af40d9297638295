#include "storage.hpp"

#include "motes/core/assert.hpp"
#include "motes/gl/vertex.hpp"

namespace motes::gpu {
namespace {

constexpr std::size_t word = sizeof(std::uint32_t);

/// Forces take 64 particles to a block, and a dense quad has more than 32 discs for each of its tiles.
constexpr std::size_t most_listed(std::size_t particles) {
    return particles / 32 + 1;
}

} // namespace

void ParticleBuffers::upload(const Particles& particles) const {
    std::vector<Body> host_bodies(particles.size());
    std::vector<Motion> host_motions(particles.size());
    for (std::uint32_t rank = 0; const Particle& particle : particles) {
        host_bodies[rank] = {particle.position, particle.radius, particle.species};
        host_motions[rank] = {particle.velocity, rank, particle.id};
        ++rank;
    }
    bodies.upload(std::as_bytes(std::span(host_bodies)));
    motions.upload(std::as_bytes(std::span(host_motions)));
}

void ParticleBuffers::download(Device& device, std::size_t count, Particles& particles) const {
    std::vector<Body> host_bodies(count);
    std::vector<Motion> host_motions(count);
    device.download(bodies, std::as_writable_bytes(std::span(host_bodies)));
    device.download(motions, std::as_writable_bytes(std::span(host_motions)));
    particles.resize(count);
    for (std::size_t index = 0; index < count; ++index) {
        const auto& [position, radius, species] = host_bodies[index];
        const auto& [velocity, rank, id] = host_motions[index];
        MOTES_ASSERT(rank < count);
        particles[rank] = {.position = position, .velocity = velocity, .radius = radius, .species = species, .id = id};
    }
}

Storage::Storage(std::size_t particles)
    : capacity(particles), state(capacity), sorted(capacity), moved(capacity), cell_slots(capacity * 2 * word),
      force_sums(capacity * widest_record), steering(capacity * widest_record),
      block_lists{Buffer(most_listed(capacity) * word), Buffer(most_listed(capacity) * word)},
      dense_tiles(4 * most_listed(capacity) * 2 * word) {
    for (std::size_t numbers = most_cells(capacity) + 1; numbers > 1; numbers = divide_rounding_up(numbers, scan_run))
        scan_levels.emplace_back(divide_rounding_up(numbers, scan_run) * scan_run * word);
    scan_levels.emplace_back(word);
    // One being drawn, one waiting and one being written. They go back to the pool at once.
    const std::array reserved{take_frame(), take_frame(), take_frame()};
    glFinish();
    check_device();
}

std::shared_ptr<DeviceFrame> Storage::take_frame() {
    std::shared_ptr<DeviceFrame> frame = frames.take();
    if (!frame->buffer) frame->device_buffer = frame->buffer.emplace(capacity * sizeof(gl::Vertex)).name();
    return frame;
}

} // namespace motes::gpu
