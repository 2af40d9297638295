// The only part of capturing that differs between systems.
#include "child_process.hpp"

#include <cerrno>
#include <cstdio>
#include <system_error>
#include <utility>

#ifdef _WIN32
#include "motes/io/paths.hpp"

#ifndef NOMINMAX
#define NOMINMAX
#endif
#define WIN32_LEAN_AND_MEAN
#include <io.h>
#include <windows.h>
#else
#include <csignal>
#include <fcntl.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

extern char** environ;
#endif

namespace motes::capture {

/// A nameless file for what the program prints. Unlike a pipe, it never fills up and blocks it.
class MessageFile {
public:
    MessageFile() : file_(std::tmpfile()) {
        if (file_ == nullptr) throw std::system_error(errno, std::generic_category(), "no temporary file");
    }
    MessageFile(const MessageFile&) = delete;
    MessageFile& operator=(const MessageFile&) = delete;
    ~MessageFile() { std::fclose(file_); }

    [[nodiscard]] int descriptor() const { return fileno(file_); }

    std::string start() {
        std::string text(600, '\0');
        std::rewind(file_);
        text.resize(std::fread(text.data(), 1, text.size(), file_));
        return text;
    }

private:
    std::FILE* file_;
};

#ifdef _WIN32

namespace {

/// Quoted so that the C runtime splits it into the same words: backslashes are special only before a quote.
std::wstring command_line_of(const std::vector<std::string>& words) {
    std::string line;
    for (const std::string& word : words) {
        line += line.empty() ? "\"" : " \"";
        std::size_t backslashes = 0;
        for (const char letter : word) {
            if (letter == '"') line.append(backslashes + 1, '\\');
            backslashes = letter == '\\' ? backslashes + 1 : 0;
            line += letter;
        }
        line.append(backslashes, '\\') += '"';
    }
    return io::from_utf8(line).native();
}

} // namespace

struct ChildProcess::Handles {
    MessageFile messages;
    HANDLE process = nullptr, input = nullptr;

    ~Handles() {
        if (input != nullptr) CloseHandle(input);
        if (process == nullptr) return;
        TerminateProcess(process, 1); // fails, harmlessly, if it has ended
        WaitForSingleObject(process, INFINITE);
        CloseHandle(process);
    }
};

ChildProcess::ChildProcess(const std::vector<std::string>& words) : handles_(std::make_unique<Handles>()) {
    std::wstring line = command_line_of(words);
    STARTUPINFOW startup{.cb = sizeof(STARTUPINFOW), .dwFlags = STARTF_USESTDHANDLES};
    if (!CreatePipe(&startup.hStdInput, &handles_->input, nullptr, 1 << 20))
        throw std::system_error(static_cast<int>(GetLastError()), std::system_category());
    startup.hStdOutput = startup.hStdError = reinterpret_cast<HANDLE>(_get_osfhandle(handles_->messages.descriptor()));
    for (const HANDLE handle : {startup.hStdInput, startup.hStdError})
        SetHandleInformation(handle, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
    PROCESS_INFORMATION started{};
    const bool has_started =
        CreateProcessW(nullptr, line.data(), nullptr, nullptr, TRUE, CREATE_NO_WINDOW | CREATE_NEW_PROCESS_GROUP,
                       nullptr, nullptr, &startup, &started);
    const auto error = static_cast<int>(GetLastError());
    CloseHandle(startup.hStdInput);
    if (!has_started) throw std::system_error(error, std::system_category());
    CloseHandle(started.hThread);
    handles_->process = started.hProcess;
}

bool ChildProcess::write(std::span<const std::uint8_t> bytes) {
    for (DWORD written = 0; !bytes.empty(); bytes = bytes.subspan(written))
        if (!WriteFile(handles_->input, bytes.data(), static_cast<DWORD>(bytes.size()), &written, nullptr))
            return false;
    return true;
}

ChildProcess::Ending ChildProcess::wait() {
    if (handles_->input != nullptr) CloseHandle(std::exchange(handles_->input, nullptr));
    WaitForSingleObject(handles_->process, INFINITE);
    DWORD status = 1;
    GetExitCodeProcess(handles_->process, &status);
    return {static_cast<int>(status), handles_->messages.start()};
}

#else

struct ChildProcess::Handles {
    MessageFile messages;
    pid_t id = 0;
    int input = -1;
    int status = 1;

    void reap() {
        if (input >= 0) close(std::exchange(input, -1));
        if (id == 0) return;
        int raw = 0;
        while (waitpid(id, &raw, 0) < 0 && errno == EINTR) {
        }
        id = 0;
        status = WIFEXITED(raw) ? WEXITSTATUS(raw) : 128 + WTERMSIG(raw);
    }

    ~Handles() {
        if (id != 0) kill(id, SIGKILL);
        reap();
    }
};

ChildProcess::ChildProcess(const std::vector<std::string>& words) : handles_(std::make_unique<Handles>()) {
    std::vector<char*> arguments(words.size() + 1);
    for (std::size_t index = 0; index < words.size(); ++index)
        arguments[index] = const_cast<char*>(words[index].c_str());

    // A socket in place of a pipe, since only a socket can be written to without the risk of SIGPIPE.
    int ends[2] = {};
#ifdef __APPLE__
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends) != 0) throw std::system_error(errno, std::generic_category());
    for (const int end : ends) fcntl(end, F_SETFD, FD_CLOEXEC);
#else
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        throw std::system_error(errno, std::generic_category());
#endif
    handles_->input = ends[0];

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDIN_FILENO);
    for (const int stream : {STDOUT_FILENO, STDERR_FILENO})
        posix_spawn_file_actions_adddup2(&actions, handles_->messages.descriptor(), stream);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    pid_t id = 0;
    const int error = posix_spawnp(&id, arguments[0], &actions, &attributes, arguments.data(), environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    if (error != 0) throw std::system_error(error, std::generic_category());
    handles_->id = id;
}

bool ChildProcess::write(std::span<const std::uint8_t> bytes) {
    while (!bytes.empty()) {
        const ssize_t written = send(handles_->input, bytes.data(), bytes.size(), MSG_NOSIGNAL);
        if (written < 0 && errno != EINTR) return false;
        if (written > 0) bytes = bytes.subspan(written);
    }
    return true;
}

ChildProcess::Ending ChildProcess::wait() {
    handles_->reap();
    return {handles_->status, handles_->messages.start()};
}

#endif

ChildProcess::~ChildProcess() = default;

} // namespace motes::capture
