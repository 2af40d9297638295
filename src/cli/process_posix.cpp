#ifndef _WIN32

#include "process.hpp"

#include "motes/io/console.hpp"

#include <atomic>
#include <csignal>
#include <initializer_list>

namespace motes::cli {
namespace {

std::atomic<bool (*)()> interrupt_handler;

void on_signal(int signal) {
    if (interrupt_handler.load()()) return;
    std::signal(signal, SIG_DFL);
    std::raise(signal);
}

} // namespace

void set_up_process() {
    // Unlike SIG_IGN, an empty handler is not handed down to the programs that Motes starts.
    for (const int signal : {SIGPIPE, SIGXFSZ}) std::signal(signal, [](int) {});
}

void close_own_console() {}

void show_failure(const char* message) {
    io::print_message(message);
}

void handle_interrupts(bool (*handler)()) {
    interrupt_handler = handler;
    std::signal(SIGINT, on_signal);
    std::signal(SIGTERM, on_signal);
    if (std::signal(SIGHUP, on_signal) == SIG_IGN) std::signal(SIGHUP, SIG_IGN); // under nohup
}

} // namespace motes::cli

#endif
