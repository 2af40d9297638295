#pragma once

#include <csignal>
#include <filesystem>
#include <map>
#include <optional>
#include <vector>

#ifndef NOMINMAX
#define NOMINMAX
#endif
#define NOGDI
#define NOUSER
#define WIN32_LEAN_AND_MEAN
#include <windows.h>
#undef near
#undef far

namespace motes::test {

/// The system's side of a Process. An empty `output` stands for a pipe that nobody reads.
class Child {
public:
    Child(const std::vector<std::string>& words, const std::filesystem::path& folder,
          const std::filesystem::path& output, const std::filesystem::path& errors) {
        auto word = words.begin();
        std::wstring environment = environment_after(word);
        std::wstring line;
        for (; word != words.end(); ++word) {
            line += L'"';
            for (const wchar_t letter : wide(*word)) line += letter == L'"' ? L"\\\"" : std::wstring(1, letter);
            line += L"\" ";
        }
        STARTUPINFOW startup{.cb = sizeof startup,
                             .dwFlags = STARTF_USESTDHANDLES,
                             .hStdOutput = handle_for(output),
                             .hStdError = handle_for(errors)};
        SetConsoleCtrlHandler(nullptr, FALSE); // or the child would inherit a shell's wish to ignore Ctrl+C
        const bool has_started =
            CreateProcessW(nullptr, line.data(), nullptr, nullptr, TRUE, CREATE_UNICODE_ENVIRONMENT, environment.data(),
                           folder.c_str(), &startup, &started_);
        if (!has_started) throw std::system_error(static_cast<int>(GetLastError()), std::system_category());
        for (const HANDLE handle : {startup.hStdOutput, startup.hStdError, started_.hThread}) CloseHandle(handle);
    }
    Child(const Child&) = delete;
    ~Child() { CloseHandle(started_.hProcess); }

    DWORD id() const { return started_.dwProcessId; }

    /// Starts the thread that a console starts. GenerateConsoleCtrlEvent cannot send these events to one process.
    void signal(int number) const {
        const auto routine = reinterpret_cast<void*>(GetProcAddress(GetModuleHandleW(L"kernelbase"), "CtrlRoutine"));
        const std::uintptr_t event = number == SIGINT ? CTRL_C_EVENT : CTRL_CLOSE_EVENT;
        CloseHandle(CreateRemoteThread(started_.hProcess, nullptr, 0, reinterpret_cast<LPTHREAD_START_ROUTINE>(routine),
                                       reinterpret_cast<void*>(event), 0, nullptr));
    }

    void kill() const {
        TerminateProcess(started_.hProcess, 1);
        WaitForSingleObject(started_.hProcess, INFINITE);
    }

    std::optional<int> status() const {
        if (WaitForSingleObject(started_.hProcess, 0) != WAIT_OBJECT_0) return std::nullopt;
        DWORD code = 0;
        GetExitCodeProcess(started_.hProcess, &code);
        return static_cast<int>(code);
    }

private:
    static std::wstring wide(const std::string& text) {
        return std::filesystem::path(std::u8string(text.begin(), text.end())).native();
    }

    /// This program's environment, changed by the words before the program's name. Leaves `word` at that name.
    static std::wstring environment_after(std::vector<std::string>::const_iterator& word) {
        std::map<std::wstring, std::wstring> entries;
        const auto add = [&](const std::wstring& entry) { entries[entry.substr(0, entry.find(L'=', 1))] = entry; };
        wchar_t* const own = GetEnvironmentStringsW();
        for (const wchar_t* entry = own; *entry != 0; entry += wcslen(entry) + 1) add(entry);
        FreeEnvironmentStringsW(own);
        for (; *word == "-u" || word->find('=') != std::string::npos; ++word) {
            if (*word == "-u")
                entries.erase(wide(*++word));
            else
                add(wide(*word));
        }
        std::wstring block;
        for (const auto& [name, entry] : entries) block += entry + L'\0';
        return block;
    }

    static HANDLE handle_for(const std::filesystem::path& file) {
        SECURITY_ATTRIBUTES inherited{sizeof inherited, nullptr, TRUE};
        if (!file.empty())
            return CreateFileW(file.c_str(), GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_WRITE, &inherited,
                               CREATE_ALWAYS, 0, nullptr);
        HANDLE ends[2] = {};
        CreatePipe(&ends[0], &ends[1], &inherited, 0);
        CloseHandle(ends[0]);
        return ends[1];
    }

    PROCESS_INFORMATION started_{};
};

} // namespace motes::test
