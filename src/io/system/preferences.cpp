#include "motes/io/preferences.hpp"

#include "motes/io/number_text.hpp"

#include "motes/io/atomic_file.hpp"
#include "motes/io/input.hpp"
#include "motes/io/paths.hpp"
#include "motes/io/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace motes::io {

Preferences::Preferences(const std::filesystem::path& folder) : file_(folder / "preferences.conf") {
    std::error_code error;
    if (!std::filesystem::exists(file_, error) || read()) return;
    values_.clear();
    const std::filesystem::path aside = fresh_path(std::filesystem::path(file_).replace_extension(".damaged"));
    std::filesystem::rename(file_, aside, error);
    notice_ = "The preferences could not be read, so Motes started with its defaults.";
    if (!error) *notice_ += fmt::format(" The file is kept as {}", to_utf8(aside));
}

bool Preferences::read() {
    constexpr std::size_t most_bytes = 100'000;
    std::string content;
    try {
        content = Input(file_).head(most_bytes);
    } catch (const std::runtime_error&) {
        return false;
    }
    if (content.size() == most_bytes || !is_utf8(content)) return false;
    if (content.starts_with("\xEF\xBB\xBF")) content.erase(0, 3);
    for (const std::string_view whole_line : lines_of(content)) {
        const std::string_view line = trimmed(whole_line);
        if (line.empty() || line.starts_with('#')) continue;
        const std::size_t equals = line.find('=');
        const std::string key = lower_case(trimmed(line.substr(0, equals)));
        const auto in_key = [](char letter) { return is_letter(letter) || letter == '.' || letter == '_'; };
        if (equals == std::string_view::npos || key.empty() || !std::ranges::all_of(key, in_key)) return false;
        values_[key] = trimmed(line.substr(equals + 1));
    }
    return true;
}

std::string Preferences::text(const std::string& key, const std::string& fallback) const {
    const auto found = values_.find(key);
    return found != values_.end() ? found->second : fallback;
}

double Preferences::number(const std::string& key, double fallback, double least, double greatest) const {
    const std::optional<double> value = read_typed_number(text(key), false);
    return value && *value >= least && *value <= greatest ? *value : fallback;
}

void Preferences::set(const std::string& key, const std::string& value) {
    const std::string line = plain_line(value);
    changed_ |= std::exchange(values_[key], line) != line;
}

void Preferences::set(const std::string& key, double value) {
    set(key, fmt::format("{:.9g}", value));
}

void Preferences::save() {
    if (!std::exchange(changed_, false)) return;
    std::string content;
    for (const auto& [key, value] : values_) content += fmt::format("{} = {}\n", key, value);
    make_folder(file_.parent_path());
    write_file(file_, content);
}

} // namespace motes::io
