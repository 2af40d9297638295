#pragma once

#include "text/line_reader.hpp"

#include <optional>

struct zip;

namespace motes::io {

struct ZipSource;

/// A zip file to read. Entries are found by their last name in any letter case, so a re-zipped folder reads too.
/// Every member throws InputError.
class Archive {
public:
    explicit Archive(const Input& input);

    /// Of the files, without their folders.
    [[nodiscard]] std::vector<std::string> names() const;
    /// Unpacked. None if there is no such entry.
    [[nodiscard]] std::optional<std::uint64_t> size_of(const char* entry) const;
    [[nodiscard]] bool has(const char* entry) const { return size_of(entry).has_value(); }
    /// The checksum is tested when the end is reached.
    [[nodiscard]] ByteStream stream(const char* entry) const;
    [[nodiscard]] std::string bytes(const char* entry, std::size_t limit) const;
    [[nodiscard]] LineReader lines(const char* entry) const { return {name_of(entry), stream(entry)}; }
    /// For messages: "save.zip/matrix.tsv".
    [[nodiscard]] std::string name_of(const char* entry) const { return name_ + "/" + entry; }

private:
    std::string name_;
    std::shared_ptr<ZipSource> source_;
    std::shared_ptr<zip> zip_;
};

struct ArchiveEntry {
    const char* name;
    std::string_view bytes;
    bool compress = false;
};

using WriteAt = std::function<void(std::uint64_t offset, std::string_view bytes)>;

/// The same entries always give the same bytes. What `write` throws is passed on.
void write_archive(std::span<const ArchiveEntry> entries, WriteAt write);

} // namespace motes::io
