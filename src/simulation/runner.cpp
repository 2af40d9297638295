#include "motes/simulation/runner.hpp"

#include <algorithm>
#include <utility>

namespace motes {
namespace {

using Seconds = std::chrono::duration<double>;

constexpr Seconds patience{0.2};           // before a step is cut short; any less, and a drag would stop a slow world
constexpr Seconds greatest_debt{0.05};     // beyond which the world slows down in place of catching up
constexpr Seconds shortest_step{0.004};    // in real-time mode
constexpr float longest_realtime_step = 3; // times dt

double step_period(const Scene& scene, float dt) {
    return std::min(static_cast<double>(dt) / scene.time.speed, 1e6);
}

Snapshot::Clock::time_point after(Snapshot::Clock::time_point start, Seconds wait) {
    return start + std::chrono::duration_cast<Snapshot::Clock::duration>(wait);
}

} // namespace

float Snapshot::lag_at(Clock::time_point now) const {
    return step_length * static_cast<float>(std::clamp(1 - Seconds(now - published).count() / step_seconds, 0.0, 1.0));
}

Runner::Runner(World world, std::unique_ptr<Engine> engine, Hooks hooks) : hooks_(std::move(hooks)) {
    auto session = std::make_unique<Session>(std::move(world), std::move(engine));
    due_ = last_step_ = counted_since_ = Clock::now();
    publish(*session);
    thread_ = std::thread(&Runner::run, this, std::move(session));
}

Runner::~Runner() {
    {
        const std::lock_guard lock(mutex_);
        stopping_ = cancel_ = true;
    }
    wake_.notify_one();
    thread_.join();
}

std::uint64_t Runner::post(Task task, Haste haste) {
    const std::lock_guard lock(mutex_);
    tasks_.push_back(std::move(task));
    urgent_ = urgent_ || haste == Haste::urgent;
    wake_.notify_one();
    return ++tasks_posted_;
}

void Runner::set_paused(bool paused) {
    {
        const std::lock_guard lock(mutex_);
        paused_ = paused;
        single_steps_ = 0;
    }
    post(
        [this](Session&, const CancelFlag&) {
            last_step_ = due_ = counted_since_ = Clock::now();
            steps_counted_ = 0;
        },
        paused ? Haste::urgent : Haste::patient);
}

void Runner::set_held(bool held) {
    {
        const std::lock_guard lock(mutex_);
        held_ = held;
    }
    post([this](Session&, const CancelFlag&) {
        last_step_ = due_ = Clock::now();
        gliding_length_ = 0;
    });
}

bool Runner::paused() const {
    const std::lock_guard lock(mutex_);
    return paused_;
}

void Runner::step_once() {
    const std::lock_guard lock(mutex_);
    paused_ = true;
    ++single_steps_;
    wake_.notify_one();
}

void Runner::request_particles() {
    const std::lock_guard lock(mutex_);
    wants_particles_ = latest_->frame->device_buffer != 0 && !(paused_ && latest_->particles);
    if (wants_particles_) wake_.notify_one();
}

std::shared_ptr<const Snapshot> Runner::latest() {
    const std::lock_guard lock(mutex_);
    if (urgent_ && Clock::now() - busy_since_ > patience) cancel_ = true;
    if (!std::exchange(latest_seen_, true)) wake_.notify_one();
    return latest_;
}

std::vector<std::string> Runner::take_errors() {
    const std::lock_guard lock(mutex_);
    return std::exchange(errors_, {});
}

void Runner::report_error(std::string message) {
    const std::lock_guard lock(mutex_);
    errors_.push_back(std::move(message));
    if (hooks_.on_news) hooks_.on_news();
}

template <class Work>
void Runner::guarded(const Work& work) {
    try {
        work();
    } catch (const std::bad_alloc&) {
        report_error("out of memory; try fewer particles or a shorter timeline");
    } catch (const std::exception& error) {
        report_error(error.what());
    }
}

void Runner::run(std::unique_ptr<Session> session) {
    std::vector<Task> tasks;
    for (bool steps = false; wait_for_work(session->simulation().scene(), tasks, steps); tasks.clear()) {
        for (const Task& task : tasks) guarded([&] { task(*session, cancel_); });
        tasks_done_ += tasks.size();
        if (!tasks.empty()) { // they may have raised the speed
            const Scene& scene = session->simulation().scene();
            due_ = std::min(due_, after(Clock::now(), Seconds(step_period(scene, scene.time.dt))));
            if (paused()) gliding_length_ = 0;
        }
        // What the tasks did is shown first: they may have made the next step take minutes.
        if (!tasks.empty()) guarded([&] { publish(*session); });
        if (steps) {
            guarded([&] { take_step(*session); });
            unpublished_ = true;
        }
        std::unique_lock lock(mutex_);
        // A frame costs a copy of the particles, so none is made that nobody would see.
        const bool wanted =
            wants_particles_ || (unpublished_ && (latest_seen_ || paused_ || held_ || due_ > Clock::now()));
        lock.unlock();
        if (wanted) guarded([&] { publish(*session); });
    }
    session.reset();
    if (hooks_.on_exit) hooks_.on_exit();
}

/// False when it is time to stop.
bool Runner::wait_for_work(const Scene& scene, std::vector<Task>& tasks, bool& steps) {
    std::unique_lock lock(mutex_);
    const bool follows_frames = scene.time.mode == TimeMode::realtime;
    for (;;) {
        const auto due = follows_frames && latest_seen_ ? std::min(due_, after(last_step_, shortest_step)) : due_;
        steps = !stopping_ && (paused_ ? single_steps_ > 0 : !held_ && Clock::now() >= due);
        const bool rests = paused_ || held_;
        if (steps || !tasks_.empty() || (rests && (unpublished_ || wants_particles_))) break;
        if (stopping_) return false;
        if (rests)
            wake_.wait(lock);
        else
            wake_.wait_until(lock, due);
    }
    if (steps && paused_) --single_steps_;
    tasks.swap(tasks_);
    urgent_ = false;
    cancel_ = stopping_;
    busy_since_ = Clock::now();
    return true;
}

bool Runner::step_or_pause(Session& session) {
    try {
        const StepOutcome outcome = cancel_ ? StepOutcome::cancelled : session.step(cancel_);
        if (outcome != StepOutcome::overflowed) return outcome == StepOutcome::done;
        throw std::runtime_error("Paused on the last good state: " + overflow_advice(session.simulation().scene()));
    } catch (...) {
        set_paused(true);
        throw;
    }
}

void Runner::take_step(Session& session) {
    const Simulation& simulation = session.simulation();
    const Time time = simulation.scene().time;
    const auto started = Clock::now();
    const bool running = !paused();
    std::optional<float> dt;
    if (time.mode == TimeMode::realtime && running)
        dt = static_cast<float>(
            std::min<double>(Seconds(started - last_step_).count() * time.speed, longest_realtime_step * time.dt));
    if (dt != simulation.hand().dt) session.perform(command::SetStepLength{dt});
    const float length = simulation.step_length();

    const bool stepped = step_or_pause(session);

    const auto ended = Clock::now();
    const double period = step_period(simulation.scene(), length);
    step_seconds_ = std::max(period, Seconds(ended - started).count());
    if (!stepped) return;

    last_step_ = started;
    due_ = dt ? after(started, Seconds(step_period(simulation.scene(), time.dt)))
              : std::max(after(due_, Seconds(period)), after(ended, -greatest_debt));
    gliding_length_ = running && !dt ? length : 0;
    ++steps_counted_;
    if (const Seconds counted = ended - counted_since_; counted > Seconds(0.5)) {
        steps_per_second_ = static_cast<double>(std::exchange(steps_counted_, 0)) / counted.count();
        counted_since_ = ended;
    }
}

void Runner::publish(const Session& session) {
    const Simulation& simulation = session.simulation();
    unpublished_ = false;
    std::unique_lock lock(mutex_);
    const bool reads_back = std::exchange(wants_particles_, false);
    const std::shared_ptr<const Snapshot> previous = latest_;
    lock.unlock();

    auto snapshot = std::make_shared<Snapshot>(Snapshot{.scene = simulation.scene(),
                                                        .state = simulation.state(),
                                                        .frame = simulation.frame(),
                                                        .history = session.history(),
                                                        .engine = simulation.engine().description(),
                                                        .tasks_done = tasks_done_,
                                                        .steps_per_second = steps_per_second_,
                                                        .step_length = gliding_length_,
                                                        .step_seconds = std::max(step_seconds_, 1e-6)});
    if (snapshot->frame->device_buffer == 0)
        snapshot->particles = {snapshot->frame, &snapshot->frame->particles};
    else if (reads_back)
        snapshot->particles = std::make_shared<Particles>(simulation.world().particles);
    // An edit between two steps must not start the glide again.
    snapshot->published =
        previous && previous->history.now == snapshot->history.now ? previous->published : Clock::now();

    lock.lock();
    latest_ = std::move(snapshot);
    latest_seen_ = false;
    if (hooks_.on_news) hooks_.on_news();
}

} // namespace motes
