#pragma once

#include "support/scratch_folder.hpp"

#include <chrono>
#include <csignal>
#include <fcntl.h>
#include <optional>
#include <sys/wait.h>
#include <thread>
#include <unistd.h>
#include <vector>

namespace motes::test {

struct Finished {
    int status; // the exit status, or 128 plus the signal
    std::string output, errors;
};

/// A running program, killed if it outlives this object. "NAME=VALUE" words before it go through env(1).
class Process {
public:
    explicit Process(std::vector<std::string> words, const std::filesystem::path& folder = ".") {
        words.insert(words.begin(), "env");
        std::vector<char*> arguments(words.size() + 1);
        for (std::size_t i = 0; i < words.size(); ++i) arguments[i] = words[i].data();
        const auto output = logs_ / "output";
        const auto errors = logs_ / "errors";
        id_ = fork();
        if (id_ != 0) return;
        dup2(open(output.c_str(), O_WRONLY | O_CREAT, 0600), STDOUT_FILENO);
        dup2(open(errors.c_str(), O_WRONLY | O_CREAT, 0600), STDERR_FILENO);
        std::signal(SIGINT, SIG_DFL);
        if (chdir(folder.c_str()) == 0) execvp(arguments[0], arguments.data());
        _exit(127);
    }
    Process(const Process&) = delete;
    ~Process() {
        signal(SIGKILL);
        if (!status_) waitpid(id_, nullptr, 0);
    }

    pid_t id() const { return id_; }
    std::string output() const { return contents(logs_ / "output"); }
    std::string errors() const { return contents(logs_ / "errors"); }

    void signal(int number) {
        if (running()) kill(id_, number);
    }

    bool running() {
        if (int raw = 0; !status_ && waitpid(id_, &raw, WNOHANG) == id_)
            status_ = WIFEXITED(raw) ? WEXITSTATUS(raw) : 128 + WTERMSIG(raw);
        return !status_;
    }

    Finished wait() {
        while (running()) std::this_thread::sleep_for(std::chrono::milliseconds(2));
        return {*status_, output(), errors()};
    }

private:
    ScratchFolder logs_;
    pid_t id_;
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
