#include "motes/io/text.hpp"

#include "motes/core/assert.hpp"

#include <fmt/format.h>
#include <unicode/normalizer2.h>
#include <unicode/uchar.h>

#include <algorithm>
#include <numeric>

namespace motes::io {
namespace {

icu::UnicodeString from_bytes(std::string_view text) {
    return icu::UnicodeString::fromUTF8({text.data(), static_cast<std::int32_t>(text.size())});
}

std::string to_bytes(const icu::UnicodeString& text) {
    std::string bytes;
    return text.toUTF8String(bytes);
}

std::size_t edit_distance(std::string_view from, std::string_view to) {
    std::vector<std::size_t> row(to.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : from) {
        std::size_t diagonal = row[0]++;
        for (std::size_t i = 1; i < row.size(); ++i) {
            const std::size_t best = std::min({row[i] + 1, row[i - 1] + 1, diagonal + (letter == to[i - 1] ? 0 : 1)});
            diagonal = row[i];
            row[i] = best;
        }
    }
    return row.back();
}

} // namespace

std::string_view trimmed(std::string_view text) {
    constexpr std::string_view no_break = "\u00a0";
    while (!text.empty() && (text.front() == ' ' || text.front() == '\t' || text.starts_with(no_break)))
        text.remove_prefix(text.front() == no_break.front() ? no_break.size() : 1);
    while (!text.empty() && (text.back() == ' ' || text.back() == '\t' || text.ends_with(no_break)))
        text.remove_suffix(text.back() == no_break.back() ? no_break.size() : 1);
    return text;
}

std::string lower_case(std::string_view text) {
    return to_bytes(from_bytes(text).foldCase());
}

std::string composed(std::string_view text) {
    UErrorCode status = U_ZERO_ERROR;
    const icu::Normalizer2* const composer = icu::Normalizer2::getNFCInstance(status);
    MOTES_ASSERT(U_SUCCESS(status));
    return to_bytes(composer->normalize(from_bytes(text), status));
}

std::string unaccented(std::string_view text) {
    UErrorCode status = U_ZERO_ERROR;
    const icu::Normalizer2* const decomposer = icu::Normalizer2::getNFDInstance(status);
    MOTES_ASSERT(U_SUCCESS(status));
    const icu::UnicodeString parts = decomposer->normalize(from_bytes(text).foldCase(), status);
    icu::UnicodeString letters;
    for (std::int32_t i = 0; i < parts.length(); ++i)
        if (ublock_getCode(parts[i]) != UBLOCK_COMBINING_DIACRITICAL_MARKS) letters += parts[i];
    return to_bytes(letters);
}

void replace_all(std::string& text, std::string_view from, std::string_view to) {
    std::string result;
    std::size_t start = 0;
    for (std::size_t found = 0; (found = text.find(from, start)) != std::string::npos; start = found + from.size())
        result.append(text, start, found - start).append(to);
    if (start != 0) text = result.append(text, start);
}

std::vector<std::string_view> lines_of(std::string_view text) {
    std::vector<std::string_view> lines;
    while (!text.empty()) {
        lines.push_back(text.substr(0, text.find('\n')));
        text.remove_prefix(std::min(text.size(), lines.back().size() + 1));
    }
    return lines;
}

std::string as_utf8(std::string_view bytes) {
    return to_bytes(from_bytes(bytes));
}

std::string_view shortened(std::string_view text, std::size_t bytes) {
    while (bytes > 0 && bytes < text.size() && U8_IS_TRAIL(text[bytes])) --bytes;
    return text.substr(0, bytes);
}

std::string plain_line(std::string_view text) {
    icu::UnicodeString line = from_bytes(text);
    for (std::int32_t i = 0; i < line.length(); ++i)
        if (u_isISOControl(line[i]) || u_charType(line[i]) == U_LINE_SEPARATOR ||
            u_charType(line[i]) == U_PARAGRAPH_SEPARATOR || u_hasBinaryProperty(line[i], UCHAR_BIDI_CONTROL))
            line.setCharAt(i, u' ');
    return to_bytes(line);
}

std::string in_quotes(std::string_view text) {
    const std::string_view shown = shortened(text, 60);
    return "\"" + plain_line(shown) + (shown.size() < text.size() ? "...\"" : "\"");
}

std::string counted(std::size_t count, std::string_view noun) {
    return std::to_string(count).append(" ").append(noun).append(count == 1 ? "" : "s");
}

std::string minutes_and_seconds(double seconds) {
    const auto whole = static_cast<std::uint64_t>(std::clamp(seconds, 0.0, 1e9));
    return fmt::format("{}:{:02}", whole / 60, whole % 60);
}

std::string listed(const std::vector<std::string>& words) {
    constexpr std::size_t most = 24;
    std::string list;
    for (std::size_t i = 0; i < std::min(words.size(), most); ++i) list += (i == 0 ? "" : ", ") + plain_line(words[i]);
    return words.size() > most ? list + ", ..." : list;
}

std::string suggestion(std::string_view word, const std::vector<std::string>& allowed) {
    const std::string typed = lower_case(shortened(word, 60));
    std::size_t least = std::min(typed.size() / 3 + 2, typed.size());
    std::string advice = "allowed: ";
    for (const std::string& candidate : allowed) {
        const std::size_t distance = edit_distance(typed, lower_case(candidate));
        if (distance < least) advice = "did you mean " + in_quotes(candidate) + "? Allowed: ";
        least = std::min(least, distance);
    }
    return advice + listed(allowed);
}

} // namespace motes::io
