#include "system_files.hpp"

#include <cerrno>
#include <string>

#ifdef _WIN32
#include <io.h>
#include <sys/locking.h>
#else
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>
#endif

namespace motes::io::system {

#ifdef _WIN32

std::FILE* open(const std::filesystem::path& path, const char* mode) {
    return _wfopen(path.c_str(), std::filesystem::path(std::string(mode) + "bN").c_str());
}

bool seek(std::FILE* file, std::uint64_t offset) {
    return _fseeki64(file, static_cast<__int64>(offset), SEEK_SET) == 0;
}

bool sync(std::FILE* file) {
    return std::fflush(file) == 0 && _commit(_fileno(file)) == 0;
}

void sync_folder(const std::filesystem::path&) {} // NTFS journals a rename

bool may_write(const std::filesystem::path& path) {
    return _waccess(path.c_str(), 2) == 0;
}

bool try_lock(std::FILE* file) {
    return _locking(_fileno(file), _LK_NBLCK, 1) == 0;
}

#else

std::FILE* open(const std::filesystem::path& path, const char* mode) {
    return std::fopen(path.c_str(), (std::string(mode) + "e").c_str());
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
