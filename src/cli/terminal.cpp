#include "terminal.hpp"

#include "process.hpp"

#include "motes/io/text.hpp"

#include <fmt/format.h>

#include <cstdio>
#include <ctime>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace motes::cli {
namespace {

// An interrupt's handler can reach nothing but these.
CancelFlag interrupted{false};
std::atomic<std::time_t> first_interrupt{0};

/// timeout(1) and its like send a signal twice at once, which must not cut the saving short.
bool note_interrupt() {
    const std::time_t now = std::time(nullptr);
    std::time_t first = 0;
    interrupted = true;
    return first_interrupt.compare_exchange_strong(first, now) || now - first < 2;
}

} // namespace

ProgressBar::ProgressBar(std::uint64_t total, std::string unit)
    : total_(total), unit_(std::move(unit)), on_terminal_(isatty(fileno(stderr)) != 0) {}

ProgressBar::~ProgressBar() {
    if (line_length_ > 0) std::fprintf(stderr, "\r%*s\r", static_cast<int>(line_length_), "");
}

void ProgressBar::show(std::uint64_t done) {
    if (!on_terminal_ || done == 0 || Clock::now() - shown_ < std::chrono::milliseconds(100)) return;
    shown_ = Clock::now();
    constexpr std::size_t width = 30;
    const double share = static_cast<double>(done) / static_cast<double>(std::max(total_, done));
    const double left = std::chrono::duration<double>(shown_ - start_).count() * (1 / share - 1);
    const std::string line =
        fmt::format("[{:<{}}] {} of {} {}, {} left", std::string(static_cast<std::size_t>(share * width), '#'), width,
                    done, total_, unit_, io::minutes_and_seconds(left));
    // Spaces wipe the old line, since Windows' console takes no escape codes by default.
    line_length_ = std::max(line_length_, line.size());
    // Unlike fmt::print, this does not throw once the terminal is closed, when there is still the world to save.
    std::fputs(fmt::format("\r{:<{}}", line, line_length_).c_str(), stderr);
}

bool output_is_terminal() {
    return isatty(fileno(stdout)) != 0;
}

const CancelFlag& catch_interrupts() {
    handle_interrupts(note_interrupt);
    return interrupted;
}

} // namespace motes::cli
