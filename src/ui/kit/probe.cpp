#include "probe.hpp"

#include "motes/io/paths.hpp"
#include "motes/io/text.hpp"

#include <cstdlib>
#include <fstream>

namespace motes::ui {

Probe::Probe() {
    if (const char* const file = std::getenv("MOTES_PROBE")) file_ = io::from_utf8(file);
}

void Probe::report(std::string_view name, std::string_view value) {
    if (is_on()) lines_ += io::plain_line(name) + '\t' + io::plain_line(value) + '\n';
}

void Probe::write() {
    if (!is_on()) return;
    const std::filesystem::path unfinished = std::filesystem::path(file_) += ".new";
    std::ofstream(unfinished, std::ios::binary) << lines_;
    std::error_code ignored;
    std::filesystem::rename(unfinished, file_, ignored);
    lines_.clear();
}

} // namespace motes::ui
