#include "live_world.hpp"

#include "motes/core/fallback_engine.hpp"
#include "motes/core/validation.hpp"
#include "motes/cpu/cpu_engine.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace motes::ui {

LiveWorld::LiveWorld(World world, EngineChoice engine, int threads, Window& window, Notices& notices)
    : window_(window), notices_(notices), threads_(threads), verdict_(gpu::support_of(gl::current_device())),
      draft_(world.scene), sent_(draft_), baseline_(draft_), opened_{draft_} {
    if (engine == EngineChoice::gpu && !verdict_.possible)
        throw std::runtime_error(fmt::format("the GPU engine cannot run here: {}. Try --engine cpu.", verdict_.reason));
    Runner::Hooks hooks{.on_news = [&window] { window.wake(); },
                        .on_exit =
                            [this] {
                                if (gpu_context_) gpu_context_->release();
                            }};
    runner_ = std::make_unique<Runner>(std::move(world), cpu::make_engine({.threads = threads}), std::move(hooks));
    snapshot_ = runner_->latest();
    choose_engine(engine);
}

void LiveWorld::post(Runner::Task task) {
    awaited_ = runner_->post(std::move(task));
}

void LiveWorld::send(Command command) {
    post([command = std::move(command), gesture = gesture_](Session& session, const CancelFlag&) {
        session.perform(command, gesture);
    });
}

void LiveWorld::send_edits() {
    if (draft_ == sent_) return;
    order_radii(draft_.forces);
    if (const std::optional<Problem> problem = find_problem(draft_)) {
        notices_.warn(fmt::format("{}: {}", problem->key, problem->message));
        draft_ = sent_;
        return;
    }
    send(command::Edit{differences(sent_, draft_)});
    sent_ = draft_;
}

void LiveWorld::send_edits_if_settled() {
    if (is_settled()) send_edits(); // else a drag would queue edits faster than a large world takes them
}

void LiveWorld::end_gesture() {
    send_edits();
    ++gesture_;
}

void LiveWorld::perform(Command command) {
    send_edits();
    send(std::move(command));
}

void LiveWorld::open(World world) {
    constexpr std::size_t most_remembered = 32;
    if (opened_.size() == most_remembered) opened_.erase(opened_.begin());
    opened_.push_back(world.scene);
    end_gesture();
    send(command::Replace{std::make_shared<World>(std::move(world))});
    replaced_at_ = awaited_;
    end_gesture();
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
    engine_choice_ = choice;
    const bool on_gpu = choice == EngineChoice::gpu || (choice == EngineChoice::automatic && verdict_.preferred);
    if (on_gpu && !gpu_context_ && !notices_.attempt([&] { gpu_context_ = window_.make_shared_context(); })) return;
    const auto fall_back = [&runner = *runner_, threads = threads_](const char* refusal) {
        runner.report_error(fmt::format("Moved to the CPU engine: {}", refusal));
        return cpu::make_engine({.threads = threads});
    };
    post([context = on_gpu ? gpu_context_.get() : nullptr, threads = threads_, fall_back](Session& session,
                                                                                          const CancelFlag&) {
        if ((context == nullptr) == session.simulation().engine().is_reproducible()) return; // it is the one in use
        if (context == nullptr) return session.switch_engine(cpu::make_engine({.threads = threads}));
        context->make_current();
        session.switch_engine(with_fallback(gpu::make_engine(), fall_back));
    });
}

void LiveWorld::set_history_bytes(std::size_t bytes) {
    post([bytes](Session& session, const CancelFlag&) { session.set_history_bytes(bytes); });
}

bool LiveWorld::refresh() {
    snapshot_ = runner_->latest();
    for (std::string& error : runner_->take_errors()) notices_.warn(std::move(error));
    const Scene& scene = snapshot_->scene;
    if (replaced_at_ && snapshot_->tasks_done >= *replaced_at_) {
        replaced_at_.reset();
        draft_ = sent_ = scene;
        baseline_ = opened_.back();
        return true;
    }
    if (!is_settled() || draft_ != sent_) return false;
    draft_ = sent_ = scene;
    if (scene.name == baseline_.name) return false;
    // Undo or the timeline may have led back to a world that was opened earlier.
    const auto earlier = std::ranges::find(opened_.rbegin(), opened_.rend(), scene.name, &Scene::name);
    if (earlier != opened_.rend()) baseline_ = *earlier;
    return earlier != opened_.rend();
}

} // namespace motes::ui
