#pragma once

#include "motes/core/executor.hpp"

#include <span>
#include <string>
#include <vector>

namespace motes::capture {

using Arguments = std::vector<std::string>;

/// Another program, started with no shell and no console window. Ctrl+C in the terminal does not reach it.
class ChildProcess {
public:
    struct Result {
        int status = 0;     // the exit status, or 128 plus the signal that ended it
        std::string output; // standard output and standard error together, up to a megabyte
    };

    /// The first argument is looked up in PATH. All are UTF-8. Throws std::system_error if it cannot be started.
    explicit ChildProcess(const Arguments& arguments);
    /// Kills it unless it was waited for.
    ~ChildProcess();

    /// Writes to its standard input. False if it has stopped reading.
    bool write(std::span<const std::uint8_t> bytes);
    /// Closes its standard input and waits for it to end.
    Result wait();

private:
    struct Descriptor {
        int number = -1;
        void close();
        ~Descriptor() { close(); }
    };

    // What each system does in its own way.
    static void open_pipe(Descriptor& read_end, Descriptor& write_end);
    void spawn(const Arguments& arguments, int input, int output);
    std::ptrdiff_t write_some(std::span<const std::uint8_t> bytes);
    /// Returns the exit status.
    int reap(bool kill_first);

    std::intptr_t process_ = 0; // its id or handle, until it is reaped
    Descriptor input_, output_;
    Result result_;
    Executor reader_{Executor::Threads::one_per_queue}; // empties the output pipe, which would otherwise block it
};

} // namespace motes::capture
