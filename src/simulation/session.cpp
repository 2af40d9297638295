#include "motes/simulation/session.hpp"

#include <algorithm>
#include <chrono>

namespace motes {
namespace {

// A keyframe is due after this much play, or this much computing, which is what a seek has to repeat.
constexpr double keyframe_interval = 0.5;        // seconds
constexpr double device_keyframe_interval = 2.0; // seconds; each is a copy from the device

bool is_look(const Assignment& assignment) {
    return parameter_of(assignment).effect == Effect::look;
}

bool changes_only_the_look(const Command& command) {
    const auto* const edit = std::get_if<command::Edit>(&command);
    return edit != nullptr ? std::ranges::all_of(edit->assignments, is_look)
                           : std::holds_alternative<command::SetCamera>(command);
}

bool is_unasked(const Command& command) {
    const auto* const hold = std::get_if<command::Hold>(&command);
    return (hold != nullptr && !hold->brush) || std::holds_alternative<command::AimField>(command) ||
           std::holds_alternative<command::SetStepLength>(command);
}

} // namespace

Session::Session(World world, std::unique_ptr<Engine> engine) : simulation_(std::move(world), std::move(engine)) {
    add_keyframe();
}

void Session::perform(const Command& command, Gesture gesture) {
    if (in_the_past() && is_unasked(command)) return;
    if (in_the_past() && !changes_only_the_look(command)) start_new_future();
    std::optional<UndoEntry> entry = undo_.prepare(command, gesture, simulation_);
    enact(command);
    if (entry) undo_.commit(std::move(*entry));
    if (!is_unasked(command)) fit_history();
}

void Session::enact(const Command& command) {
    simulation_.apply(command);
    if (!changes_only_the_look(command)) {
        timeline_.add(StampedCommand{tick_, command});
        ++next_command_;
    }
    if (std::holds_alternative<command::Edit>(command) || std::holds_alternative<command::SetCamera>(command))
        looks_.insert_or_assign(origin_at(next_command_), simulation_.scene());
}

StepOutcome Session::step(const CancelFlag& cancel) {
    const bool reproducible = simulation_.engine().is_reproducible();
    if (in_the_past() && !(reproducible && timeline_.keyframe_for(tick_).replayable)) start_new_future();
    const auto started = std::chrono::steady_clock::now();
    const StepOutcome outcome = simulation_.step(cancel);
    if (outcome != StepOutcome::done) return outcome;
    clock_ += simulation_.step_length() / simulation_.scene().time.speed;
    if (++tick_ <= last_tick_) {
        replay_commands();
        if (!in_the_past()) enact(command::Hold{}); // a stroke that was ended while the past played
        return outcome;
    }
    last_tick_ = tick_;
    seconds_stepping_ += std::chrono::duration<double>(std::chrono::steady_clock::now() - started).count();
    const double since_keyframe = std::max(seconds_stepping_, clock_ - timeline_.keyframes().back().clock);
    if (since_keyframe >= (reproducible ? keyframe_interval : device_keyframe_interval)) {
        add_keyframe();
        fit_history();
    }
    return outcome;
}

void Session::add_keyframe() {
    timeline_.add(Keyframe{tick_, next_command_, clock_, std::make_shared<World>(simulation_.world()),
                           simulation_.hand(), simulation_.engine().is_reproducible()});
    seconds_stepping_ = 0;
}

void Session::replay_commands() {
    const World* const origin = origin_at(next_command_);
    const std::size_t first = next_command_;
    const std::span commands = timeline_.commands();
    for (; next_command_ < commands.size() && commands[next_command_].tick <= tick_; ++next_command_)
        simulation_.apply(commands[next_command_].command);
    if (next_command_ == first || origin_at(next_command_) == origin) return;
    for (const Command& edit : look_edits(simulation_.scene(), origin_at(next_command_))) simulation_.apply(edit);
}

void Session::start_new_future() {
    undo_.commit({.label = "Rewind", .checkpoint = timeline_.keyframes().back().world});
    timeline_.cut(tick_, next_command_);
    last_tick_ = tick_;
    enact(command::Hold{});
    enact(command::SetStepLength{});
    add_keyframe();
}

void Session::seek(std::uint64_t tick, bool exact, const CancelFlag& cancel) {
    if (!in_the_past()) add_keyframe(); // the present, to come back to
    const Keyframe keyframe = timeline_.keyframe_for(tick);
    const bool replays = exact && keyframe.replayable && simulation_.engine().is_reproducible();
    const std::uint64_t goal = replays ? std::clamp(tick, keyframe.tick, last_tick_) : keyframe.tick;
    if (tick_ < keyframe.tick || tick_ > goal) {
        simulation_.apply(command::Replace{keyframe.world});
        simulation_.apply(command::Hold{keyframe.hand.brush});
        simulation_.apply(command::SetStepLength{keyframe.hand.dt});
        tick_ = keyframe.tick;
        next_command_ = keyframe.next_command;
        clock_ = keyframe.clock;
        replay_commands();
        for (const Command& edit : look_edits(simulation_.scene(), origin_at(next_command_))) simulation_.apply(edit);
    }
    while (tick_ < goal && step(cancel) == StepOutcome::done) {
    }
    if (!in_the_past() && simulation_.hand().brush) enact(command::Hold{});
}

Recording Session::record(std::uint64_t from, std::uint64_t to) const {
    const Keyframe& keyframe = timeline_.keyframe_for(from);
    from = std::clamp(from, keyframe.tick, last_tick_);
    to = std::clamp(to, from, last_tick_);
    Recording recording{.start = keyframe.world, .lead_in = from - keyframe.tick, .steps = to - keyframe.tick};
    const auto add = [&](std::uint64_t tick, Command command) {
        recording.commands.push_back({tick - keyframe.tick, std::move(command)});
    };
    add(keyframe.tick, command::Hold{keyframe.hand.brush});
    add(keyframe.tick, command::SetStepLength{keyframe.hand.dt});
    for (Command& edit : look_edits(keyframe.world->scene, origin_at(keyframe.next_command)))
        add(keyframe.tick, std::move(edit));
    for (const auto& [tick, command] : timeline_.commands().subspan(keyframe.next_command)) {
        if (tick > to) break;
        add(tick, command);
        if (const auto* replace = std::get_if<command::Replace>(&command))
            for (Command& edit : look_edits(replace->world->scene, replace->world.get())) add(tick, std::move(edit));
    }
    return recording;
}

void Session::undo() {
    if (in_the_past()) return seek(last_tick_);
    for (const Command& command : undo_.undo(simulation_)) enact(command);
    fit_history();
}

void Session::redo() {
    if (in_the_past()) return seek(last_tick_);
    for (const Command& command : undo_.redo(simulation_)) enact(command);
    fit_history();
}

void Session::switch_engine(std::unique_ptr<Engine> engine) {
    simulation_.switch_engine(std::move(engine));
    if (!in_the_past()) add_keyframe();
}

void Session::set_history_bytes(std::size_t bytes) {
    history_bytes_ = bytes;
    fit_history();
}

void Session::fit_history() {
    undo_.fit(history_bytes_ / 3);
    if (in_the_past()) return;
    const std::size_t budget = history_bytes_ - std::min(history_bytes_, undo_.bytes());
    if (timeline_.bytes() > budget && timeline_.keyframes().back().next_command < next_command_) add_keyframe();
    const World* const origin = origin_at(next_command_);
    const std::size_t dropped = timeline_.fit(budget);
    next_command_ -= dropped;
    if (origin != nullptr && origin_at(next_command_) == nullptr) looks_.insert_or_assign(nullptr, simulation_.scene());
    std::erase_if(looks_, [&](const auto& look) {
        return look.first != nullptr && std::ranges::none_of(timeline_.commands(), [&](const StampedCommand& stamped) {
                   const auto* const replace = std::get_if<command::Replace>(&stamped.command);
                   return replace != nullptr && replace->world.get() == look.first;
               });
    });
}

/// The world that was last loaded before this command.
const World* Session::origin_at(std::size_t next_command) const {
    while (next_command > 0)
        if (const auto* replace = std::get_if<command::Replace>(&timeline_.commands()[--next_command].command))
            return replace->world.get();
    return nullptr;
}

/// What gives a scene from the past the look that its world has now.
std::vector<Command> Session::look_edits(const Scene& scene, const World* origin) const {
    const auto look = looks_.find(origin);
    if (look == looks_.end()) return {};
    const bool same_species = scene.species.size() == look->second.species.size();
    command::Edit edit{differences(scene, look->second)};
    std::erase_if(edit.assignments,
                  [&](const Assignment& change) { return !is_look(change) || (change.species && !same_species); });
    return {std::move(edit), command::SetCamera{look->second.camera}};
}

HistoryStatus Session::history() const {
    const std::vector<Keyframe>& keyframes = timeline_.keyframes();
    const double last_clock = std::max(clock_, keyframes.back().clock);
    HistoryStatus status{.first = keyframes.front().tick,
                         .now = tick_,
                         .last = last_tick_,
                         .seconds = last_clock - keyframes.front().clock,
                         .seconds_back = last_clock - clock_,
                         .bytes = timeline_.bytes() + undo_.bytes(),
                         .undo_label = in_the_past() ? "Rewind" : undo_.undo_label(),
                         .redo_label = undo_.redo_label()};
    status.keyframes.reserve(keyframes.size());
    for (const Keyframe& keyframe : keyframes) status.keyframes.push_back(keyframe.tick);
    return status;
}

} // namespace motes
