#pragma once

#include "motes/simulation/session.hpp"

#include <chrono>
#include <condition_variable>
#include <functional>
#include <future>
#include <thread>

namespace motes {

/// All that another thread may know of a running world.
struct Snapshot {
    using Clock = std::chrono::steady_clock;

    Scene scene;
    State state;
    std::shared_ptr<const Frame> frame;
    std::shared_ptr<const Particles> particles; // null if they are on the device and nobody asked for them
    HistoryStatus history;
    std::string engine;
    std::uint64_t tasks_done = 0;
    double steps_per_second = 0;

    Clock::time_point published;
    float step_length = 0;   // of the step just taken, when drawing should glide through it
    double step_seconds = 1; // the real time until the next is expected

    /// How far behind the frame, in simulated seconds, to draw at this moment.
    [[nodiscard]] float lag_at(Clock::time_point now) const;
};

/// Runs a session in real time on a thread of its own. No member waits for a step.
class Runner {
public:
    using Task = std::function<void(Session&, const CancelFlag&)>;

    /// An urgent task cuts a long step short. A patient one waits for the step to end.
    enum class Haste : std::uint8_t { patient, urgent };

    /// Called on the runner's thread.
    struct Hooks {
        std::function<void()> on_news; // a snapshot or an error is waiting
        std::function<void()> on_exit; // after the session and its engine have gone
    };

    Runner(World world, std::unique_ptr<Engine> engine, Hooks hooks = {});
    Runner(const Runner&) = delete;
    Runner& operator=(const Runner&) = delete;
    /// Cancels the step, runs the tasks still waiting, and joins.
    ~Runner();

    /// Tasks run between steps, in order. Returns the `tasks_done` of the first snapshot to show this one.
    std::uint64_t post(Task task, Haste haste = Haste::urgent);

    /// The result of `question(const Session&)`, asked between steps.
    template <class Question>
    auto ask(Question question, Haste haste = Haste::urgent) {
        using Answer = std::invoke_result_t<Question, const Session&>;
        auto asking = std::make_shared<std::packaged_task<Answer(const Session&)>>(std::move(question));
        post([asking](Session& session, const CancelFlag&) { (*asking)(session); }, haste);
        return asking->get_future();
    }

    void set_paused(bool paused);
    [[nodiscard]] bool paused() const;
    /// While it is held, the clock takes no steps, paused or not: tasks set the pace.
    void set_held(bool held);
    /// For a task that sets the pace. False if it was cancelled; if it fails, it pauses the world and throws.
    bool step_or_pause(Session& session);
    /// Pauses, and takes one step.
    void step_once();
    /// Has the next snapshot carry the particles even if they must be read back from a device.
    void request_particles();

    /// Call it every frame: it also cuts short a step that keeps an urgent task waiting.
    std::shared_ptr<const Snapshot> latest();
    /// Messages from tasks that threw and from steps that overflowed, which also pause the world.
    std::vector<std::string> take_errors();
    /// Adds to those, from any thread.
    void report_error(std::string message);

private:
    using Clock = Snapshot::Clock;

    void run(std::unique_ptr<Session> session);
    bool wait_for_work(const Scene& scene, std::vector<Task>& tasks, bool& steps);
    void take_step(Session& session);
    void publish(const Session& session);
    template <class Work>
    void guarded(const Work& work);

    Hooks hooks_;
    CancelFlag cancel_{false};

    mutable std::mutex mutex_; // guards this group
    std::condition_variable wake_;
    std::vector<Task> tasks_;
    std::uint64_t tasks_posted_ = 0;
    bool paused_ = false, held_ = false;
    bool stopping_ = false, urgent_ = false, wants_particles_ = false, latest_seen_ = true;
    int single_steps_ = 0;
    Clock::time_point busy_since_;
    std::shared_ptr<const Snapshot> latest_;
    std::vector<std::string> errors_;

    // The runner's thread alone uses these.
    Clock::time_point due_, last_step_, counted_since_;
    std::uint64_t tasks_done_ = 0, steps_counted_ = 0;
    double steps_per_second_ = 0, step_seconds_ = 0;
    float gliding_length_ = 0;
    bool unpublished_ = false;

    std::thread thread_;
};

} // namespace motes
