#pragma once

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <string_view>

namespace motes::io {

/// A file that replaces its target whole, on commit(), or not at all. Every member throws with a message that names the
/// target: InputError if the path is at fault, and std::runtime_error for a full disk and the like.
class AtomicFile {
public:
    /// Makes an empty hidden file beside the target, with the same extension.
    explicit AtomicFile(std::filesystem::path target);
    AtomicFile(const AtomicFile&) = delete;
    AtomicFile& operator=(const AtomicFile&) = delete;
    /// Removes the temporary file unless it was committed.
    ~AtomicFile();

    void write(std::string_view bytes);
    void seek(std::uint64_t offset);

    /// For a library or another program to fill, in place of write(). It exists already, and may be overwritten.
    [[nodiscard]] const std::filesystem::path& temporary_path() const { return temporary_; }

    /// Ends the writing, and waits until the disk has it all.
    void flush();
    /// Flushes the file and renames it into place.
    void commit();
    /// The same, but never over another file: it takes `wanted`, or a fresh_path() from it. Returns the name taken.
    std::filesystem::path commit_as_new(const std::filesystem::path& wanted);

private:
    std::FILE* stream();
    [[noreturn]] void fail(int error) const;

    std::filesystem::path target_, destination_, temporary_; // the destination is the target with links followed
    std::FILE* stream_ = nullptr;
};

void write_file(const std::filesystem::path& target, std::string_view bytes);

/// Throws now if the file could not be written after a long run.
void require_writable(const std::filesystem::path& target);

} // namespace motes::io
