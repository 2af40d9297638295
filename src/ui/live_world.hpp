#pragma once

#include "kit/window.hpp"
#include "notices.hpp"

#include "motes/gpu/gpu_engine.hpp"
#include "motes/simulation/runner.hpp"

namespace motes::ui {

/// The running world as the window's thread sees it. No member waits for a step.
class LiveWorld {
public:
    /// Throws if the GPU engine is demanded and cannot work.
    LiveWorld(World world, EngineChoice engine, int threads, Window& window, Notices& notices);

    /// The settings. Change them freely: the differences are sent as one undoable edit. To change the number of
    /// species or the camera keys, perform() a command.
    Scene& scene() { return draft_; }
    /// The scene as it was opened, to which controls reset.
    [[nodiscard]] const Scene& baseline() const { return baseline_; }
    /// The latest state, which may not show the last edits yet. It is replaced at the start of each turn.
    [[nodiscard]] const Snapshot& snapshot() const { return *snapshot_; }
    /// For pausing, and for asking the session a question: runner().ask(...).
    Runner& runner() { return *runner_; }

    void perform(Command command);
    /// Puts another world in its place. Undo brings this one back.
    void open(World world);
    void undo();
    void redo();
    void seek(std::uint64_t tick, bool exact);
    /// Whether the snapshot shows everything that has been sent.
    [[nodiscard]] bool is_settled() const { return snapshot_->tasks_done >= awaited_; }
    /// Whatever is done from now on is another undo entry.
    void end_gesture();

    [[nodiscard]] EngineChoice engine_choice() const { return engine_choice_; }
    void choose_engine(EngineChoice choice);
    [[nodiscard]] const gpu::GpuSupport& gpu_verdict() const { return verdict_; }
    void set_history_bytes(std::size_t bytes);

    /// At the start of each turn. Returns whether another world has taken this one's place.
    bool refresh();
    /// At the end of each turn.
    void send_edits_if_settled();

private:
    void send_edits();
    void send(Command command);
    void post(Runner::Task task);

    Window& window_;
    Notices& notices_;
    int threads_;
    gpu::GpuSupport verdict_;
    EngineChoice engine_choice_ = EngineChoice::cpu;
    std::unique_ptr<gl::Context> gpu_context_; // current on the runner's thread, once the GPU engine has been used
    std::unique_ptr<Runner> runner_;
    std::shared_ptr<const Snapshot> snapshot_;
    Scene draft_, sent_, baseline_;
    std::vector<Scene> opened_; // the latest last, for the baseline after an undo
    std::uint64_t awaited_ = 0;
    std::optional<std::uint64_t> replaced_at_; // the task that opens a world
    Gesture gesture_ = 1;
};

} // namespace motes::ui
