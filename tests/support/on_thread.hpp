#pragma once

#include <future>
#include <thread>

namespace motes::test {

/// Calls the function on a new thread, where no OpenGL context is current, and returns or throws what it does.
template <class Function>
auto on_another_thread(const Function& function) {
    std::packaged_task<decltype(function())()> task(function);
    auto result = task.get_future();
    std::thread(std::move(task)).join();
    return result.get();
}

} // namespace motes::test
