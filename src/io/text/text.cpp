#include "motes/io/text.hpp"

#include <algorithm>
#include <numeric>

namespace motes::io {
namespace {

bool is_continuation(char byte) {
    return (static_cast<unsigned char>(byte) & 0xc0) == 0x80;
}

/// Takes one character from the front. False if it is not UTF-8.
bool take_character(std::string_view& text, char32_t& code) {
    const auto lead = static_cast<unsigned char>(text.front());
    const std::size_t size = lead < 0x80   ? 1
                             : lead < 0xc2 ? 0
                             : lead < 0xe0 ? 2
                             : lead < 0xf0 ? 3
                             : lead < 0xf5 ? 4
                                           : 0;
    if (size == 0 || size > text.size()) return false;
    code = size == 1 ? lead : lead & (0x7fU >> size);
    for (std::size_t i = 1; i < size; ++i) {
        if (!is_continuation(text[i])) return false;
        code = code << 6 | (static_cast<unsigned char>(text[i]) & 0x3fU);
    }
    text.remove_prefix(size);
    const bool overlong = (size == 3 && code < 0x800) || (size == 4 && code < 0x10000);
    return !overlong && code <= 0x10ffff && (code < 0xd800 || code > 0xdfff);
}

template <class Map>
std::string map_characters(std::string_view bytes, Map map) {
    const std::string text = as_utf8(bytes);
    std::string result;
    char32_t code = 0;
    for (std::string_view rest = text; !rest.empty() && take_character(rest, code);) append_utf8(result, map(code));
    return result;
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
    return map_characters(text, [](char32_t code) -> char32_t {
        const auto within = [code](char32_t first, char32_t last) { return code >= first && code <= last; };
        if (within(U'Ѐ', U'Џ')) return code + 80;
        const bool capital = within(U'A', U'Z') || within(U'À', U'Þ') || within(U'Α', U'Ω') || within(U'А', U'Я');
        return capital && code != U'×' ? code + 32 : code;
    });
}

std::string unaccented(std::string_view text) {
    constexpr char32_t first_accented = U'À';
    constexpr std::string_view plain_letters = "aaaaaa_ceeeeiiii_nooooo__uuuuy__aaaaaa_ceeeeiiii_nooooo__uuuuy_y"
                                               "aaaaaaccccccccdd__eeeeeeeeeegggggggghh__iiiiiiiii___jjkk_llllll_"
                                               "___nnnnnn___oooooo__rrrrrrsssssssstttt__uuuuuuuuuuuuwwyyyzzzzzz_";
    const std::string lowered = lower_case(text);
    std::string result;
    char32_t code = 0;
    for (std::string_view rest = lowered; !rest.empty() && take_character(rest, code);) {
        const std::size_t place = code - first_accented;
        const bool is_accented = place < plain_letters.size() && plain_letters[place] != '_';
        const bool is_mark = code >= 0x300 && code <= 0x36f;
        if (!is_mark) append_utf8(result, is_accented ? static_cast<char32_t>(plain_letters[place]) : code);
    }
    return result;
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

void append_utf8(std::string& text, char32_t code) {
    if (code > 0x10ffff || (code >= 0xd800 && code <= 0xdfff)) code = 0xfffd;
    const int following = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
    text += static_cast<char>(following == 0 ? code : (0xff80U >> following) | (code >> (6 * following)));
    for (int i = following - 1; i >= 0; --i) text += static_cast<char>(0x80 | ((code >> (6 * i)) & 0x3f));
}

bool is_utf8(std::string_view bytes) {
    unsigned char all_bits = 0;
    for (const char byte : bytes) all_bits |= static_cast<unsigned char>(byte);
    if (all_bits < 0x80) return true;
    for (char32_t code = 0; !bytes.empty();)
        if (!take_character(bytes, code)) return false;
    return true;
}

std::string as_utf8(std::string_view bytes) {
    if (is_utf8(bytes)) return std::string(bytes);
    constexpr std::u32string_view from_0x80 = U"€?‚ƒ„…†‡ˆ‰Š‹Œ?Ž??‘’“”•–—˜™š›œ?žŸ";
    std::string text;
    for (const char letter : bytes) {
        const auto byte = static_cast<unsigned char>(letter);
        append_utf8(text, byte >= 0x80 && byte < 0xa0 ? from_0x80[byte - 0x80] : byte);
    }
    return text;
}

std::string_view shortened(std::string_view text, std::size_t bytes) {
    while (bytes > 0 && bytes < text.size() && is_continuation(text[bytes])) --bytes;
    return text.substr(0, bytes);
}

std::string plain_line(std::string_view text) {
    return map_characters(text, [](char32_t code) {
        const bool reorders = (code >= 0x2028 && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069);
        return code < 0x20 || (code >= 0x7f && code < 0xa0) || reorders ? U' ' : code;
    });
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

std::string suggestion(std::string_view word, const std::vector<std::string>& allowed) {
    constexpr std::size_t most_listed = 24;
    const std::string typed = lower_case(shortened(word, 60));
    std::size_t least = typed.size() / 3 + 2;
    std::string nearest, list;
    for (std::size_t i = 0; i < allowed.size(); ++i) {
        if (i <= most_listed) list += (i == 0 ? "" : ", ") + (i == most_listed ? "..." : plain_line(allowed[i]));
        const std::size_t distance = edit_distance(typed, lower_case(allowed[i]));
        if (distance >= least || distance >= typed.size()) continue;
        least = distance;
        nearest = allowed[i];
    }
    return nearest.empty() ? "allowed: " + list : "did you mean " + in_quotes(nearest) + "? Allowed: " + list;
}

} // namespace motes::io
