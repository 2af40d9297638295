#pragma once

#include "buffer.hpp"

#include "motes/core/disc_sizes.hpp"
#include "motes/core/scene.hpp"

#include <map>

namespace motes::gpu {

/// How much work kernels have found for later ones.
struct Demand {
    std::uint32_t unfinished_blocks, largest_cell, large_contacts;
    std::array<std::uint32_t, 8> dense_tiles; // by colour
    std::array<std::uint32_t, 8> most_tiles;  // of one quad, by colour
};

constexpr std::size_t most_large_discs = 32;

/// As in shaders/gpu/status.glsl.
struct Status {
    std::uint32_t overflowed;
    Demand demand;
    std::uint32_t resumed_blocks, large_count;
    std::array<std::uint32_t, most_large_discs> large_found, large_discs;
    std::uint32_t survivors, survivors_and_births;
    std::array<std::uint32_t, max_species> census;
    DiscSizes sizes;
};

/// Where in a step a demand arises.
enum class Stage : std::uint8_t {
    force_sort,
    forces,
    alignment,
    collision_sort,
    dense_quads,
    large_discs,
    reaction_sort,
    reactions
};

class Device;

/// Tells the host how much to dispatch. It either waits for the device and reads the demand, or, while steps are
/// queued, guesses from the last step and checks afterward. A dispatch that is too large does no harm.
class Demands {
public:
    explicit Demands(Device& device) : device_(device) {}

    /// Zeroes the status, and binds it for the kernels to come.
    void begin(bool guesses);
    /// Zeroes the demand, after noting the unfinished blocks as those to resume.
    void reset() const;
    /// What the kernels since reset() have asked for, or more. A stage's passes count from 0.
    Demand get(Stage stage, std::size_t pass = 0);
    /// Waits for the device. None if a guess was too low, so that all since begin() is void.
    std::optional<Status> finish();

    /// Whether so many more steps like the last could be checked.
    [[nodiscard]] std::size_t most_steps() const { return log_length / (last_.size() + 1); }
    /// Copies a number from a buffer to this offset in the status.
    void note(const Buffer& source, std::size_t index, std::size_t offset) const;

private:
    static constexpr std::size_t log_length = 1024;
    using Key = std::pair<Stage, std::size_t>;

    Device& device_;
    bool guesses_ = false;
    std::map<Key, Demand> last_;
    std::vector<std::pair<Key, Demand>> guessed_;
    Buffer status_{sizeof(Status)};
    Buffer log_{sizeof(Status) + log_length * sizeof(Demand)}; // the status, and the demands that were guessed
};

} // namespace motes::gpu
