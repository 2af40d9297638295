#pragma once

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <string_view>

namespace motes::io {

/// A file that can be read while it is written, and after any stop, up to its last checkpoint. If the target exists,
/// the file grows as "name.stopped.ext" and replaces it in finish(). Members throw as AtomicFile's do.
class GrowingFile {
public:
    explicit GrowingFile(std::filesystem::path target);
    GrowingFile(const GrowingFile&) = delete;
    GrowingFile& operator=(const GrowingFile&) = delete;
    /// Cuts the file back to its last checkpoint, or removes it if there was none.
    ~GrowingFile();

    void append(std::string_view bytes);
    /// Hands all that was appended to the system, and then writes `header` over the first bytes.
    void checkpoint(std::string_view header = {});
    void finish();

    /// Where it is until finish().
    [[nodiscard]] const std::filesystem::path& path() const { return path_; }

private:
    [[noreturn]] void fail() const;

    std::filesystem::path target_, path_;
    std::FILE* stream_ = nullptr;
    std::uint64_t size_ = 0, whole_size_ = 0;
};

/// "out.csv" gives "out.stopped" and the extension.
std::filesystem::path stopped_path(std::filesystem::path file, std::string_view extension);

} // namespace motes::io
