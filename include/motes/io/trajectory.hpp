#pragma once

#include "motes/core/world.hpp"
#include "motes/io/growing_file.hpp"
#include "motes/io/sink.hpp"

// The .xyz, .csv and .npy files of docs/studies.md.
namespace motes::io {

struct TrajectoryFrame {
    const Space& space;
    const State& state;
    std::span<const Particle> particles;
    /// The position to write for the particle with this index. It is empty in every frame of a file, or in none.
    std::function<glm::dvec3(std::size_t)> unwrapped;
};

struct TrajectoryFormat;

bool is_trajectory_extension(std::string_view extension);

/// Writes frames as they come, in constant memory. They have one number of dimensions.
class TrajectoryWriter {
public:
    /// The extension, which must be a trajectory's, gives the format.
    explicit TrajectoryWriter(const std::filesystem::path& file);
    /// As CSV.
    explicit TrajectoryWriter(Sink sink);
    TrajectoryWriter(const TrajectoryWriter&) = delete;
    TrajectoryWriter& operator=(const TrajectoryWriter&) = delete;

    /// Once it returns, a reader of the file finds the frame.
    void add(const TrajectoryFrame& frame);
    /// Null if it writes to a sink.
    GrowingFile* file() { return file_ ? &*file_ : nullptr; }

private:
    const TrajectoryFormat* format_;
    std::optional<GrowingFile> file_;
    Sink sink_;
    bool has_begun_ = false;
    std::uint64_t rows_ = 0;
};

/// The cells under `step,time` in any table.
std::string step_and_time(const State& state);

} // namespace motes::io
