#include "frame_sink.hpp"

#include "motes/io/atomic_file.hpp"
#include "motes/io/paths.hpp"
#include "motes/io/png.hpp"

#include <fmt/format.h>

namespace motes::capture {
namespace {

struct NumberedName {
    std::string before, after;
    int digits = 1;
};

std::optional<NumberedName> parse_numbered_name(const std::filesystem::path& file) {
    const std::string name = io::to_utf8(file.filename());
    for (std::size_t at = name.find('%'); at != std::string::npos; at = name.find('%', at + 1)) {
        const std::size_t end = name.find_first_not_of("0123456789", at + 1);
        if (end == std::string::npos || name[end] != 'd' || end - at > 3) continue;
        return NumberedName{name.substr(0, at), name.substr(end + 1),
                            end == at + 1 ? 1 : std::stoi(name.substr(at + 1, end - at - 1))};
    }
    return std::nullopt;
}

class NumberedPngs final : public FrameSink {
public:
    explicit NumberedPngs(const std::filesystem::path& pattern)
        : pattern_(pattern), name_(*parse_numbered_name(pattern)) {
        if (pattern.has_parent_path()) io::make_folder(pattern.parent_path());
        io::require_writable(path_of(0));
    }

    void add(const Image& frame) override { io::write_file(path_of(next_++), io::encode_png(frame)); }
    std::filesystem::path finish(FilmWriter::Naming) override { return pattern_; }

private:
    [[nodiscard]] std::filesystem::path path_of(std::uint64_t number) const {
        const std::string name = fmt::format("{}{:0{}}{}", name_.before, number, name_.digits, name_.after);
        return pattern_.parent_path() / io::from_utf8(name);
    }

    std::filesystem::path pattern_;
    NumberedName name_;
    std::uint64_t next_ = 0;
};

} // namespace

bool is_numbered_name(const std::filesystem::path& file) {
    return parse_numbered_name(file).has_value();
}

std::unique_ptr<FrameSink> make_numbered_png_sink(const std::filesystem::path& pattern) {
    return std::make_unique<NumberedPngs>(pattern);
}

} // namespace motes::capture
