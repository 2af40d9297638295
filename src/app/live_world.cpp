#include "motes/app/live_world.hpp"

#include "renaming.hpp"

#include "motes/core/assert.hpp"
#include "motes/core/validation.hpp"
#include "motes/cpu/cpu_engine.hpp"

#include <algorithm>

namespace motes::app {

LiveWorld::LiveWorld(io::Document document, int threads, const Host& host, Executor& executor, Notices& notices)
    : notices_(notices), threads_(threads), has_thread_(host.threads != Executor::Threads::none),
      gpu_support_(gpu::support_of(gl::current_device())),
      gpu_context_(gpu_support_.possible ? host.make_context() : nullptr),
      runner_(remembered(std::move(document)), make_policy(executor), runner_options(host, executor)),
      snapshot_(runner_.take_snapshot()), scene_(snapshot_->scene) {}

EnginePolicy LiveWorld::make_policy(Executor& executor) {
    const auto make_gpu = [this] {
        if (!gpu_context_) throw std::runtime_error(gpu_support_.reason);
        gpu_context_->make_current();
        return gpu::make_engine();
    };
    return EnginePolicy(
        {.make_cpu = [this] { return cpu::make_engine({.threads = threads_}); },
         .make_gpu = make_gpu,
         .tries_gpu = gpu_support_.preferred,
         .tell = [this, &executor](const std::string& news) { executor.post([this, news] { notices_.say(news); }); }});
}

Runner::Options LiveWorld::runner_options(const Host& host, Executor& executor) {
    return {.has_thread = has_thread_,
            .on_snapshot = host.wake,
            .on_failure =
                [&executor](const std::exception_ptr& failure) {
                    executor.post([failure] { std::rethrow_exception(failure); });
                },
            .on_exit =
                [this] {
                    if (gpu_context_) gpu_context_->release();
                }};
}

World LiveWorld::remembered(io::Document document) {
    constexpr std::size_t most_remembered = 500; // as many as undo can go back
    notices_.say_all(document.notes);
    document.world.id = opened_.empty() ? 1 : opened_.rbegin()->first + 1;
    opened_.emplace(document.world.id, Opened{document.world.scene, document.view, std::move(document.painting)});
    if (opened_.size() > most_remembered) opened_.erase(opened_.begin());
    return std::move(document.world);
}

const LiveWorld::Opened& LiveWorld::opened() const {
    const auto found = opened_.lower_bound(snapshot_->world_id);
    MOTES_ASSERT(found != opened_.end());
    return found->second;
}

std::shared_ptr<const Image> LiveWorld::take_opened_painting() {
    const auto found = opened_.find(snapshot_->world_id);
    return found == opened_.end() ? nullptr : std::move(found->second.painting);
}

std::uint32_t LiveWorld::census_of(std::size_t species) const {
    const bool is_shown =
        species < snapshot_->census.size() && scene_.species[species].count == snapshot_->scene.species[species].count;
    return is_shown ? snapshot_->census[species] : scene_.species[species].count;
}

void LiveWorld::edit(std::vector<Assignment> assignments) {
    Scene edited = scene_;
    assign(edited, assignments);
    if (const std::optional<Problem> problem = find_problem(edited)) return notices_.warn(problem->text());
    assign(scene_, assignments); // in place, since a panel may be looking at it
    for (Assignment& assignment : assignments) {
        std::erase_if(unsent_, [&](const Assignment& earlier) { return earlier.path == assignment.path; });
        unsent_.push_back(std::move(assignment));
    }
}

void LiveWorld::send(Command command) {
    post([command = std::move(command), gesture = gesture_](Session& session, const CancelFlag&) {
        session.perform(command, gesture);
    });
}

void LiveWorld::send_edits() {
    if (unsent_.empty()) return;
    send(command::Edit{unsent_});
    sent_.push_back({awaited_, std::exchange(unsent_, {})});
}

void LiveWorld::send_edits_if_settled() {
    if (is_settled()) send_edits();
}

void LiveWorld::end_gesture() {
    send_edits();
    ++gesture_;
}

void LiveWorld::perform(Command command) {
    send_edits();
    send(std::move(command));
}

void LiveWorld::aim_field(glm::vec3 target) {
    const HistoryStatus& history = snapshot_->history;
    if (target == scene_.field.target || snapshot_->tasks_done < aiming_ || history.now < history.last) return;
    const auto aim = [target](Session& session, const CancelFlag&) { session.perform(command::AimField{target}); };
    aiming_ = runner_.post(aim, Runner::Priority::normal);
}

void LiveWorld::open(io::Document document) {
    end_gesture();
    if (document.is_edit) {
        notices_.say_all(document.notes);
        if (document.world.scene.forces.matrix != scene_.forces.matrix) rename_for_new_rules(document.world.scene);
        edit(differences(scene_, document.world.scene));
    } else {
        send(command::Replace{std::make_shared<World>(remembered(std::move(document)))});
    }
    end_gesture();
}

void LiveWorld::clear_trails() {
    end_gesture();
    post([](Session& session, const CancelFlag&) { session.clear_trails(); });
}

void LiveWorld::undo() {
    end_gesture();
    post([](Session& session, const CancelFlag&) { session.undo(); });
}

void LiveWorld::redo() {
    end_gesture();
    post([](Session& session, const CancelFlag&) { session.redo(); });
}

void LiveWorld::seek(std::uint64_t tick, bool exact) {
    end_gesture();
    post([=](Session& session, const CancelFlag& cancel) { session.seek(tick, exact, cancel); });
}

void LiveWorld::choose_engine(EngineChoice choice) {
    post([choice](Session& session, const CancelFlag&) { session.choose_engine(choice); });
}

void LiveWorld::set_history_bytes(std::size_t bytes) {
    post([bytes](Session& session, const CancelFlag&) { session.set_history_bytes(bytes); });
}

void LiveWorld::update() {
    if (!has_thread_) runner_.run_round(std::chrono::steady_clock::now());
    runner_.cancel_overdue_step();
    if (std::exchange(snapshot_, runner_.take_snapshot()) == snapshot_) return;
    std::erase_if(sent_, [&](const SentEdit& edit) { return edit.task <= snapshot_->tasks_done; });
    scene_ = snapshot_->scene;
    if (sent_.empty() && unsent_.empty()) return;
    for (const SentEdit& edit : sent_) assign(scene_, edit.assignments);
    assign(scene_, unsent_);
    if (find_problem(scene_)) scene_ = snapshot_->scene; // the edits were for other species, and will be ignored
}

} // namespace motes::app
