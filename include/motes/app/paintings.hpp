#pragma once

#include "motes/app/live_world.hpp"
#include "motes/render/renderer.hpp"

namespace motes::app {

/// All that went into a painting, from which it can be drawn again at any size.
struct PaintingLog {
    struct Entry {
        std::shared_ptr<const Scene> scene;
        std::shared_ptr<const Frame> frame;
        double time;
        float lag;
        bool is_after_break;
    };
    std::shared_ptr<const Image> start; // null for blank paper
    std::vector<Entry> entries;
};

/// Gives the window's renderer the kept trails that go with the session's history. Those that are cleared are put
/// aside, so that undo can bring them back.
class Paintings {
public:
    Paintings(LiveWorld& world, render::Renderer& renderer) : world_(world), renderer_(renderer) {}

    /// Catches up with the latest snapshot. Returns whether the trails changed.
    bool update();
    /// Call before the renderer draws it.
    void note(const render::DrawRequest& request);

    /// The present painting, or null.
    std::shared_ptr<const Image> read();
    /// The present painting as it was last read. It needs no OpenGL.
    [[nodiscard]] std::shared_ptr<const Image> last_read() const { return present_.image; }
    /// None if there is no painting, or it has too many strokes.
    [[nodiscard]] const std::optional<PaintingLog>& log() const { return log_; }

private:
    struct Painting {
        std::shared_ptr<const Image> image;
        double seconds = 0; // how much simulated time it shows
    };

    void put_aside();

    LiveWorld& world_;
    render::Renderer& renderer_;
    PaintingId id_ = 0;
    WorldId world_id_ = 0;
    bool keeps_trails_ = false;
    std::uint64_t ticks_ahead_ = 0; // the timeline's tick minus the step; a change means a jump
    std::optional<double> time_;    // of the last picture; none after a jump
    Painting present_;
    std::map<PaintingId, Painting> cleared_;
    std::optional<PaintingLog> log_;
    std::size_t log_bytes_ = 0;
};

} // namespace motes::app
