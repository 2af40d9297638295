#include "system_files.hpp"

#include <cerrno>
#include <string>

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#include <sys/locking.h>
#include <sys/stat.h>
#include <thread>
#else
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>
#endif

namespace motes::io::system {

#ifdef _WIN32

// The fopen of msvcrt.dll has no "x".
std::FILE* open(const std::filesystem::path& path, const char* mode) {
    const bool reads = mode[0] == 'r';
    const bool updates = mode[1] == '+';
    const int access = updates ? _O_RDWR : (reads ? _O_RDONLY : _O_WRONLY);
    const int creation = reads ? 0 : _O_CREAT | (mode[1] == 'x' ? _O_EXCL : _O_TRUNC);
    const int descriptor = _wopen(path.c_str(), access | creation | _O_BINARY | _O_NOINHERIT, _S_IREAD | _S_IWRITE);
    return descriptor < 0 ? nullptr : _fdopen(descriptor, updates ? "r+b" : (reads ? "rb" : "wb"));
}

// A virus scanner or an indexer often has a new file open for a moment, and an open file cannot be renamed.
bool rename(const std::filesystem::path& from, const std::filesystem::path& to) {
    std::error_code error;
    for (std::chrono::milliseconds pause(1); pause < std::chrono::seconds(2); pause *= 2) {
        std::filesystem::rename(from, to, error);
        if (!error) return true;
        std::this_thread::sleep_for(pause);
    }
    errno = error.default_error_condition().value();
    return false;
}

bool seek(std::FILE* file, std::uint64_t offset) {
    return _fseeki64(file, static_cast<__int64>(offset), SEEK_SET) == 0;
}

bool sync(std::FILE* file) {
    return std::fflush(file) == 0 && _commit(_fileno(file)) == 0;
}

void sync_folder(const std::filesystem::path&) {} // NTFS journals a rename

// Only opening it shows that a spreadsheet has it locked.
bool may_write(const std::filesystem::path& path) {
    std::FILE* const file = open(path, "r+");
    return file != nullptr && std::fclose(file) == 0;
}

bool try_lock(std::FILE* file) {
    return _locking(_fileno(file), _LK_NBLCK, 1) == 0;
}

#else

std::FILE* open(const std::filesystem::path& path, const char* mode) {
    return std::fopen(path.c_str(), (std::string(mode) + "e").c_str());
}

bool rename(const std::filesystem::path& from, const std::filesystem::path& to) {
    return std::rename(from.c_str(), to.c_str()) == 0;
}

bool seek(std::FILE* file, std::uint64_t offset) {
    return fseeko(file, static_cast<off_t>(offset), SEEK_SET) == 0;
}

bool sync(std::FILE* file) {
    if (std::fflush(file) != 0) return false;
#ifdef __APPLE__
    if (fcntl(fileno(file), F_FULLFSYNC) == 0) return true; // there, fsync stops at the drive's cache
#endif
    return fsync(fileno(file)) == 0 || errno == EINVAL;     // some file systems have no such call
}

void sync_folder(const std::filesystem::path& folder) {
    const int descriptor = ::open(folder.empty() ? "." : folder.c_str(), O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) return;
    fsync(descriptor);
    close(descriptor);
}

bool may_write(const std::filesystem::path& path) {
    return access(path.c_str(), W_OK) == 0;
}

bool try_lock(std::FILE* file) {
    return flock(fileno(file), LOCK_EX | LOCK_NB) == 0;
}

#endif

} // namespace motes::io::system
