#pragma once

#include <csignal>
#include <fcntl.h>
#include <filesystem>
#include <optional>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>
#include <vector>

namespace motes::test {

/// The system's side of a Process. An empty `output` stands for a pipe that nobody reads.
class Child {
public:
    Child(std::vector<std::string> words, const std::filesystem::path& folder, const std::filesystem::path& output,
          const std::filesystem::path& errors) {
        words.insert(words.begin(), "env");
        std::vector<char*> arguments(words.size() + 1);
        for (std::size_t i = 0; i < words.size(); ++i) arguments[i] = words[i].data();
        id_ = fork();
        if (id_ != 0) return;
        int ends[2] = {-1, open(output.c_str(), O_WRONLY | O_CREAT, 0600)};
        if (output.empty() && pipe(ends) == 0) close(ends[0]);
        dup2(ends[1], STDOUT_FILENO);
        dup2(open(errors.c_str(), O_WRONLY | O_CREAT, 0600), STDERR_FILENO);
        for (const int number : {SIGINT, SIGPIPE}) std::signal(number, SIG_DFL);
        if (chdir(folder.c_str()) == 0) execvp(arguments[0], arguments.data());
        _exit(127);
    }

    pid_t id() const { return id_; }
    void signal(int number) const { ::kill(id_, number); }

    void kill() const {
        signal(SIGKILL);
        waitpid(id_, nullptr, 0);
    }

    /// Gives the status once, when the program has ended.
    std::optional<int> status() {
        int raw = 0;
        if (wait4(id_, &raw, WNOHANG, &usage_) != id_) return std::nullopt;
        return WIFEXITED(raw) ? WEXITSTATUS(raw) : 128 + WTERMSIG(raw);
    }

    /// Filled in when the program has ended.
    const rusage& usage() const { return usage_; }

private:
    pid_t id_;
    rusage usage_{};
};

} // namespace motes::test
