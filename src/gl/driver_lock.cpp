#include "motes/gl/driver_lock.hpp"

#include "motes/gl/api.hpp"

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <mutex>
#include <optional>
#include <utility>

namespace motes::gl {
namespace {

/// First come, first served: with a plain mutex a busy thread could keep the window's waiting.
struct TurnQueue {
    std::atomic<bool> is_needed = false;
    std::mutex mutex; // guards what follows
    std::condition_variable moved;
    std::uint64_t tickets_given = 0, served = 0;
};

TurnQueue& turn_queue() {
    static auto* const queue = new TurnQueue; // never destroyed, since static objects may own OpenGL's
    return *queue;
}

using Clock = std::chrono::steady_clock;

thread_local std::optional<Clock::duration> waited_in_hurry;
thread_local bool keeps_turn = false;

void wait_for_turn() {
    TurnQueue& queue = turn_queue();
    std::unique_lock lock(queue.mutex);
    const std::uint64_t ticket = queue.tickets_given++;
    queue.moved.wait(lock, [&] { return queue.served == ticket; });
}

void end_turn() {
    TurnQueue& queue = turn_queue();
    const std::lock_guard lock(queue.mutex);
    ++queue.served;
    queue.moved.notify_all();
}

template <auto* loaded, class Result, class... Arguments>
void wrap(Result(GLAPIENTRY* function)(Arguments...)) {
    static decltype(function) original = nullptr;
    original = function;
    if (function == nullptr) return;
    *loaded = [](Arguments... arguments) {
        const DriverLock driver_lock;
        return original(arguments...);
    };
}

template <auto*... loaded>
void wrap_all() {
    (wrap<loaded>(*loaded), ...);
}

} // namespace

DriverLock::DriverLock() {
    if (!turn_queue().is_needed || keeps_turn) return;
    const Clock::time_point asked = Clock::now();
    wait_for_turn();
    if (waited_in_hurry) keeps_turn = (*waited_in_hurry += Clock::now() - asked) > std::chrono::milliseconds(30);
    must_end_ = !keeps_turn;
}

DriverLock::~DriverLock() {
    if (must_end_) end_turn();
}

DriverPriority::DriverPriority() {
    waited_in_hurry = Clock::duration::zero();
}

DriverPriority::~DriverPriority() {
    waited_in_hurry.reset();
    if (std::exchange(keeps_turn, false)) end_turn();
}

void set_taking_turns(bool takes_turns) {
    turn_queue().is_needed = takes_turns;
    if (!takes_turns) return;
    // Every call in use that can draw, flush, or touch the content of a texture or buffer.
    wrap_all<&glDrawArrays, &glDrawArraysInstanced, &glDispatchCompute, &glClear, &glBlitFramebuffer, &glReadPixels,
             &glBindFramebuffer, &glFramebufferTexture2D, &glTexImage2D, &glTexSubImage2D, &glGenerateMipmap,
             &glBufferData, &glBufferSubData, &glClearBufferSubData, &glCopyBufferSubData, &glGetBufferSubData,
             &glFlush, &glFinish, &glMemoryBarrier, &glFenceSync, &glClientWaitSync>();
}

} // namespace motes::gl
