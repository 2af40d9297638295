#include "line_reader.hpp"

#include "motes/core/assert.hpp"
#include "motes/io/limits.hpp"

#include <fmt/format.h>
#include <unicode/ucnv.h>
#include <unicode/ucsdet.h>
#include <unicode/unistr.h>

#include <algorithm>

namespace motes::io {
namespace {

/// ICU ranks single-byte encodings by the words of a language, and so takes English UTF-8 for Latin-1, and a table in
/// Windows-1252 for Latin-2. Only its verdict on Unicode is used: Motes reads just one other encoding.
std::shared_ptr<UConverter> converter_for(std::string bytes) {
    constexpr std::int32_t least_confidence = 15; // ICU's for ASCII as UTF-8
    UErrorCode status = U_ZERO_ERROR;
    const icu::LocalUCharsetDetectorPointer detector(ucsdet_open(&status));
    bytes += '\n'; // or ICU would overlook an accent in the last byte
    ucsdet_setText(detector.getAlias(), bytes.data(), static_cast<std::int32_t>(bytes.size()), &status);
    std::int32_t count = 0;
    const UCharsetMatch** const matches = ucsdet_detectAll(detector.getAlias(), &count, &status);
    const auto* const unicode = std::find_if(matches, matches + count, [&](const UCharsetMatch* match) {
        return std::string_view(ucsdet_getName(match, &status)).starts_with("UTF") &&
               ucsdet_getConfidence(match, &status) >= least_confidence;
    });
    const char* const name = unicode != matches + count ? ucsdet_getName(*unicode, &status) : "windows-1252";
    status = U_ZERO_ERROR; // no match at all counts as an error
    std::shared_ptr<UConverter> converter(ucnv_open(name, &status), ucnv_close);
    ucnv_setToUCallBack(converter.get(), UCNV_TO_U_CALLBACK_STOP, nullptr, nullptr, nullptr, &status);
    MOTES_ASSERT(U_SUCCESS(status));
    return converter;
}

/// Appends UTF-8. False if it stopped at bytes that are no character. No bytes mean the end of the text.
bool convert(UConverter* converter, std::string_view bytes, std::string& text) {
    std::u16string units(bytes.size() + 2, u'\0');
    char16_t* to = units.data();
    const char* from = bytes.data();
    UErrorCode status = U_ZERO_ERROR;
    ucnv_toUnicode(converter, &to, to + units.size(), &from, from + bytes.size(), nullptr,
                   static_cast<UBool>(bytes.empty()), &status);
    icu::UnicodeString(false, units.data(), static_cast<std::int32_t>(to - units.data())).toUTF8String(text);
    return U_SUCCESS(status);
}

} // namespace

ByteStream stream_of(const Input& input) {
    return [&input, offset = std::uint64_t{0}](std::span<char> into) mutable {
        const std::size_t count = input.read(offset, into);
        offset += count;
        return count;
    };
}

bool LineReader::next(std::string_view& line) {
    std::size_t end = buffer_.find('\n', start_);
    while (end == std::string::npos) {
        buffer_.erase(0, start_);
        start_ = 0;
        const std::size_t searched = buffer_.size();
        if (searched > max_text_bytes)
            refuse(name_, line_number_ + 1, fmt::format("the line is too long; allowed: {} MiB", max_text_bytes >> 20));
        if (!fill()) {
            if (buffer_.empty()) return false;
            buffer_ += '\n';
        }
        end = buffer_.find('\n', searched);
    }
    line = std::string_view(buffer_).substr(start_, end - start_);
    start_ = end + 1;
    ++line_number_;
    constexpr std::string_view byte_order_mark = "\ufeff"; // on any line, where files were joined
    while (line.starts_with(byte_order_mark)) line.remove_prefix(byte_order_mark.size());
    if (line.ends_with('\x1a')) line.remove_suffix(1);           // DOS's end of file
    if (line_number_ == 1) is_fenced_ = line.starts_with("```"); // as copied from Markdown
    if (is_fenced_ && line.starts_with("```")) line = {};
    return true;
}

std::string LineReader::rest() {
    std::string text;
    for (std::string_view line; next(line);) {
        if (text.size() + line.size() > max_text_bytes || line_number_ > max_values)
            refuse(name_, 0,
                   fmt::format("the text is too long; allowed: {} MiB and {} lines", max_text_bytes >> 20, max_values));
        text.append(line) += '\n';
    }
    return text;
}

bool LineReader::fill() {
    if (is_damaged_)
        refuse(
            name_, line_number_ + 1,
            fmt::format("the text is damaged or mixes encodings, or it is not UTF-8 and its first accent comes after "
                        "{} MiB; save it again as UTF-8",
                        max_text_bytes >> 20));
    const std::size_t wanted = converter_ ? 1 : max_text_bytes; // ICU judges the encoding by the first bytes
    std::string bytes, block(1 << 15, '\0');
    for (std::size_t count = 1; count > 0 && bytes.size() < wanted; bytes.append(block, 0, count))
        count = stream_(block);
    if (!converter_) converter_ = converter_for(bytes);
    const std::size_t old_size = buffer_.size();
    is_damaged_ = !convert(converter_.get(), bytes, buffer_);
    if (bytes.empty()) return is_damaged_;
    if (!after_return_ && buffer_.find('\r', old_size) == std::string::npos) return true;
    std::size_t kept = old_size;
    for (std::size_t i = old_size; i < buffer_.size(); ++i) {
        const char letter = buffer_[i];
        if (letter != '\n' || !after_return_) buffer_[kept++] = letter == '\r' ? '\n' : letter;
        after_return_ = letter == '\r';
    }
    buffer_.resize(kept);
    return true;
}

} // namespace motes::io
