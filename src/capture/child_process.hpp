#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace motes::capture {

/// Another program, started with a list of arguments and no shell, and fed through its standard input. Ctrl+C in the
/// terminal does not reach it.
class ChildProcess {
public:
    struct Ending {
        int status;           // 0 for success; 128 plus the signal that ended it
        std::string messages; // the start of what it printed
    };

    /// The first word is looked up in PATH. All are UTF-8. Throws std::system_error if it cannot be started.
    explicit ChildProcess(const std::vector<std::string>& words);
    ChildProcess(const ChildProcess&) = delete;
    ChildProcess& operator=(const ChildProcess&) = delete;
    /// Kills it unless it was waited for.
    ~ChildProcess();

    /// False if it has stopped reading.
    bool write(std::span<const std::uint8_t> bytes);
    /// Ends its input first.
    Ending wait();

private:
    struct Handles;
    std::unique_ptr<Handles> handles_;
};

} // namespace motes::capture
