// Motes is a console program, so that a shell waits for it, gets its status and can interrupt it. Its manifest makes
// arguments, variables and narrow file names UTF-8.
#ifdef _WIN32

#include "process.hpp"

#include "motes/io/console.hpp"

#include <atomic>
#include <cstdio>
#include <fcntl.h>
#include <initializer_list>
#include <io.h>
#include <windows.h>

// On a laptop with two graphics chips, NVIDIA's and AMD's drivers give the faster to a program that exports these.
extern "C" {
__declspec(dllexport) DWORD NvOptimusEnablement = 1;
__declspec(dllexport) DWORD AmdPowerXpressRequestHighPerformance = 1;
}

namespace motes::cli {
namespace {

std::atomic<bool (*)()> interrupt_handler;
bool has_no_error_stream = false;
bool shows_failure_in_box = false;

/// Runs on a thread of its own. Once the terminal is closed, Windows ends the program as soon as this returns, or else
/// after five seconds, so it waits for main() to save and return.
BOOL WINAPI on_console_event(DWORD event) {
    if (!interrupt_handler.load()()) return FALSE;
    if (event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT) Sleep(INFINITE);
    return TRUE;
}

/// Whether standard error is a console that was opened for this program alone. Explorer, unlike a shell or a terminal,
/// says how to show the window.
bool has_own_console() {
    STARTUPINFOW startup;
    GetStartupInfoW(&startup);
    DWORD unused = 0;
    return (startup.dwFlags & STARTF_USESHOWWINDOW) != 0 && GetConsoleProcessList(&unused, 1) == 1 &&
           GetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), &unused) != 0;
}

} // namespace

void set_up_process() {
    // Every timed wait, GLFW's and a condition variable's too, would otherwise last a multiple of 15.6 ms.
    timeBeginPeriod(1);
    // A pipe or a file gets the same bytes as on other systems.
    for (std::FILE* const stream : {stdout, stderr}) _setmode(_fileno(stream), _O_BINARY);
    // With no console at all, printing a note must not be a failure.
    has_no_error_stream = GetFileType(GetStdHandle(STD_ERROR_HANDLE)) == FILE_TYPE_UNKNOWN;
    if (has_no_error_stream) std::freopen("NUL", "wb", stderr);
}

// From Windows 11 24H2 on, the manifest has kept the console from opening.
void close_own_console() {
    if (!has_no_error_stream && !has_own_console()) return;
    shows_failure_in_box = true;
    // A later file could get the number of a handle that is closed with the console.
    if (_isatty(_fileno(stdout)) != 0) std::freopen("NUL", "wb", stdout);
    std::freopen("NUL", "wb", stderr);
    FreeConsole();
}

void show_failure(const char* message) {
    if (shows_failure_in_box)
        MessageBoxA(nullptr, message, "Motes", MB_ICONERROR | MB_SETFOREGROUND);
    else
        io::print_message(message);
}

void handle_interrupts(bool (*handler)()) {
    if (interrupt_handler.exchange(handler) == nullptr) SetConsoleCtrlHandler(on_console_event, TRUE);
}

} // namespace motes::cli

#endif
