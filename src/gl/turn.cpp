#include "motes/gl/turn.hpp"

#include "motes/gl/api.hpp"

#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <mutex>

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

template <auto* loaded, class Result, class... Arguments>
void wrap(Result(GLAPIENTRY* function)(Arguments...)) {
    static decltype(function) original = nullptr;
    original = function;
    if (function == nullptr) return;
    *loaded = [](Arguments... arguments) {
        const Turn turn;
        return original(arguments...);
    };
}

template <auto*... loaded>
void wrap_all() {
    (wrap<loaded>(*loaded), ...);
}

} // namespace

Turn::Turn() : is_taken_(turn_queue().is_needed) {
    if (!is_taken_) return;
    TurnQueue& queue = turn_queue();
    std::unique_lock lock(queue.mutex);
    const std::uint64_t ticket = queue.tickets_given++;
    queue.moved.wait(lock, [&] { return queue.served == ticket; });
}

Turn::~Turn() {
    if (!is_taken_) return;
    TurnQueue& queue = turn_queue();
    const std::lock_guard lock(queue.mutex);
    ++queue.served;
    queue.moved.notify_all();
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
