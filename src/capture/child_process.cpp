#include "child_process.hpp"

#include "motes/io/paths.hpp"

#include <array>
#include <cerrno>
#include <system_error>

#include <fcntl.h>
#ifdef _WIN32
#ifndef NOMINMAX
#define NOMINMAX
#endif
#define WIN32_LEAN_AND_MEAN
#include <io.h>
#include <windows.h>
#else
#include <csignal>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

extern char** environ;
#endif

namespace motes::capture {

#ifdef _WIN32

/// Quoted so that the C runtime splits it into the same arguments: backslashes are special only before a quote.
static std::wstring command_line_of(const Arguments& arguments) {
    std::string line;
    for (const std::string& argument : arguments) {
        line += line.empty() ? "\"" : " \"";
        std::size_t backslashes = 0;
        for (const char letter : argument) {
            if (letter == '"') line.append(backslashes + 1, '\\');
            backslashes = letter == '\\' ? backslashes + 1 : 0;
            line += letter;
        }
        line.append(backslashes, '\\') += '"';
    }
    return io::from_utf8(line).native();
}

void ChildProcess::open_pipe(Descriptor& read_end, Descriptor& write_end) {
    int ends[2] = {};
    if (_pipe(ends, 1 << 20, _O_BINARY | _O_NOINHERIT) != 0) throw std::system_error(errno, std::generic_category());
    read_end.number = ends[0];
    write_end.number = ends[1];
}

void ChildProcess::spawn(const Arguments& arguments, int input, int output) {
    STARTUPINFOW startup{.cb = sizeof(STARTUPINFOW), .dwFlags = STARTF_USESTDHANDLES};
    startup.hStdInput = reinterpret_cast<HANDLE>(_get_osfhandle(input));
    startup.hStdOutput = startup.hStdError = reinterpret_cast<HANDLE>(_get_osfhandle(output));
    for (const HANDLE handle : {startup.hStdInput, startup.hStdOutput})
        SetHandleInformation(handle, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
    std::wstring line = command_line_of(arguments);
    PROCESS_INFORMATION started{};
    if (!CreateProcessW(nullptr, line.data(), nullptr, nullptr, TRUE, CREATE_NO_WINDOW | CREATE_NEW_PROCESS_GROUP,
                        nullptr, nullptr, &startup, &started))
        throw std::system_error(static_cast<int>(GetLastError()), std::system_category());
    CloseHandle(started.hThread);
    process_ = reinterpret_cast<std::intptr_t>(started.hProcess);
}

std::ptrdiff_t ChildProcess::write_some(std::span<const std::uint8_t> bytes) {
    return _write(input_.number, bytes.data(), static_cast<unsigned>(bytes.size()));
}

int ChildProcess::reap(bool kill_first) {
    const auto process = reinterpret_cast<HANDLE>(std::exchange(process_, 0));
    if (kill_first) TerminateProcess(process, 1);
    WaitForSingleObject(process, INFINITE);
    DWORD status = 1;
    GetExitCodeProcess(process, &status);
    CloseHandle(process);
    return static_cast<int>(status);
}

#else

// A socket, because it can be written to without the risk of SIGPIPE.
void ChildProcess::open_pipe(Descriptor& read_end, Descriptor& write_end) {
    int ends[2] = {};
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends) != 0) throw std::system_error(errno, std::generic_category());
    for (const int end : ends) fcntl(end, F_SETFD, FD_CLOEXEC);
    read_end.number = ends[0];
    write_end.number = ends[1];
}

void ChildProcess::spawn(const Arguments& arguments, int input, int output) {
    std::vector<char*> argv(arguments.size() + 1);
    for (std::size_t index = 0; index < arguments.size(); ++index)
        argv[index] = const_cast<char*>(arguments[index].c_str());
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, output, STDERR_FILENO);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    pid_t id = 0;
    const int error = posix_spawnp(&id, argv[0], &actions, &attributes, argv.data(), environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0) throw std::system_error(error, std::generic_category());
    process_ = id;
}

std::ptrdiff_t ChildProcess::write_some(std::span<const std::uint8_t> bytes) {
    return send(input_.number, bytes.data(), bytes.size(), MSG_NOSIGNAL);
}

int ChildProcess::reap(bool kill_first) {
    const auto id = static_cast<pid_t>(std::exchange(process_, 0));
    if (kill_first) kill(-id, SIGKILL); // its whole group, since it may be a script around the real program
    int status = 0;
    while (waitpid(id, &status, 0) < 0 && errno == EINTR) continue;
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

#endif

void ChildProcess::Descriptor::close() {
    if (number >= 0) ::close(std::exchange(number, -1));
}

ChildProcess::ChildProcess(const Arguments& arguments) {
    static std::mutex spawning; // two children that start at once would inherit each other's pipes
    const std::lock_guard lock(spawning);
    Descriptor child_input, child_output;
    open_pipe(child_input, input_);
    open_pipe(output_, child_output);
    spawn(arguments, child_input.number, child_output.number);
    const auto read_output = [this](Job&) {
        std::array<char, 4096> chunk{};
        for (std::ptrdiff_t count = 0; (count = ::read(output_.number, chunk.data(), chunk.size())) != 0;) {
            if (count < 0 && errno != EINTR) return;
            if (count > 0 && result_.output.size() < 1'000'000) result_.output.append(chunk.data(), count);
        }
    };
    reader_.submit(0, read_output, [] {});
}

ChildProcess::~ChildProcess() {
    if (process_ != 0) reap(true);
    input_.close();
}

bool ChildProcess::write(std::span<const std::uint8_t> bytes) {
    while (!bytes.empty()) {
        const std::ptrdiff_t count = write_some(bytes);
        if (count < 0 && errno != EINTR) return false;
        if (count > 0) bytes = bytes.subspan(count);
    }
    return true;
}

ChildProcess::Result ChildProcess::wait() {
    input_.close();
    if (process_ != 0) result_.status = reap(false);
    reader_.finish(0);
    return result_;
}

} // namespace motes::capture
