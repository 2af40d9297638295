#pragma once

#include "support/scratch_folder.hpp"

#include <chrono>
#include <csignal>
#include <optional>
#include <thread>
#include <vector>

#ifdef _WIN32
#include "support/child_windows.hpp"
#else
#include "support/child_posix.hpp"
#endif

namespace motes::test {

struct Finished {
    int status; // the exit status, or 128 plus the signal
    std::string output, errors;
};

enum class Output { kept, closed_pipe };

/// A running program, killed if it outlives this object. Words before it are as for env(1): "NAME=VALUE" or "-u NAME".
class Process {
public:
    explicit Process(std::vector<std::string> words, const std::filesystem::path& folder = ".",
                     Output output = Output::kept)
        : child_(std::move(words), folder, output == Output::kept ? logs_ / "output" : "", logs_ / "errors") {}
    Process(const Process&) = delete;
    ~Process() {
        if (running()) child_.kill();
    }

    const Child& child() const { return child_; }
    auto id() const { return child_.id(); }
    std::string output() const { return contents(logs_ / "output"); }
    std::string errors() const { return contents(logs_ / "errors"); }

    /// On Windows, SIGINT is Ctrl+C and any other closes the terminal.
    void signal(int number) {
        if (running()) child_.signal(number);
    }

    bool running() {
        if (!status_) status_ = child_.status();
        return !status_;
    }

    Finished wait() {
        while (running()) std::this_thread::sleep_for(std::chrono::milliseconds(2));
        return {*status_, output(), errors()};
    }

private:
    ScratchFolder logs_;
    Child child_;
    std::optional<int> status_;
};

inline Finished run(std::vector<std::string> words, const std::filesystem::path& folder = ".") {
    return Process(std::move(words), folder).wait();
}

#ifdef __SANITIZE_THREAD__
constexpr std::chrono::seconds usual_patience(900);
#else
constexpr std::chrono::seconds usual_patience(90);
#endif

/// Polls until the condition holds. The patience is only there to end a failing test, and measures nothing.
template <class Condition>
bool eventually(const Condition& holds, std::chrono::seconds patience = usual_patience) {
    const auto deadline = std::chrono::steady_clock::now() + patience;
    while (!holds()) {
        if (std::chrono::steady_clock::now() > deadline) return false;
        std::this_thread::sleep_for(std::chrono::milliseconds(20));
    }
    return true;
}

} // namespace motes::test
