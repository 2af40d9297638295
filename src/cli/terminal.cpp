#include "terminal.hpp"

#include "motes/io/text.hpp"

#include <fmt/format.h>

#include <csignal>
#include <cstdio>
#include <ctime>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace motes::cli {
namespace {

// A signal handler can reach nothing but these.
CancelFlag interrupted{false};
std::atomic<std::time_t> first_interrupt{0};

/// timeout(1) and its like send a signal twice at once, which must not cut the saving short.
void on_interrupt(int signal) {
    const std::time_t now = std::time(nullptr);
    std::time_t first = 0;
    const bool insists = !first_interrupt.compare_exchange_strong(first, now) && now - first >= 2;
    interrupted = true;
    std::signal(signal, insists ? SIG_DFL : on_interrupt);
    if (insists) std::raise(signal);
}

} // namespace

ProgressBar::ProgressBar(std::uint64_t total, std::string unit)
    : total_(total), unit_(std::move(unit)), on_terminal_(isatty(fileno(stderr)) != 0) {}

ProgressBar::~ProgressBar() {
    if (shown_ != start_) std::fputs("\r\033[K", stderr);
}

void ProgressBar::show(std::uint64_t done) {
    if (!on_terminal_ || done == 0 || Clock::now() - shown_ < std::chrono::milliseconds(100)) return;
    shown_ = Clock::now();
    constexpr std::size_t width = 30;
    const double share = static_cast<double>(done) / static_cast<double>(std::max(total_, done));
    const double left = std::chrono::duration<double>(shown_ - start_).count() * (1 / share - 1);
    fmt::print(stderr, "\r[{:<{}}] {} of {} {}, {} left\033[K",
               std::string(static_cast<std::size_t>(share * width), '#'), width, done, total_, unit_,
               io::minutes_and_seconds(left));
}

bool output_is_terminal() {
    return isatty(fileno(stdout)) != 0;
}

const CancelFlag& catch_interrupts() {
    std::signal(SIGINT, on_interrupt);
    std::signal(SIGTERM, on_interrupt);
#ifndef _WIN32
    if (std::signal(SIGHUP, on_interrupt) == SIG_IGN) std::signal(SIGHUP, SIG_IGN); // under nohup
    std::signal(SIGXFSZ, SIG_IGN); // past `ulimit -f`, a write then fails as on a full disk
#endif
    return interrupted;
}

} // namespace motes::cli
