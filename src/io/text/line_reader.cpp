#include "line_reader.hpp"

#include "motes/io/limits.hpp"
#include "motes/io/text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace motes::io {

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
    if (line.ends_with('\x1a')) line.remove_suffix(1); // DOS's end of file
    if (!is_utf8(line)) line = converted_ = as_utf8(line);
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
    block_.resize(1 << 15); // whole units in every encoding
    block_.resize(stream_(block_));
    if (block_.empty()) return false;
    if (unit_bytes_ == 0) detect_encoding(block_);
    const std::size_t old_size = buffer_.size();
    if (unit_bytes_ == 1)
        buffer_ += block_;
    else
        append_wide(block_);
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

void LineReader::detect_encoding(std::string_view start) {
    using namespace std::string_view_literals;
    // Without a mark, wide text shows by the zero bytes of its ASCII characters.
    std::size_t zeros[2] = {0, 0};
    for (std::size_t i = 0; i < start.size(); ++i) zeros[i % 2] += start[i] == '\0' ? 1 : 0;
    const bool unmarked = std::max(zeros[0], zeros[1]) > start.size() / 4 + std::min(zeros[0], zeros[1]);
    if (start.starts_with("\xff\xfe\0\0"sv) || start.starts_with("\0\0\xfe\xff"sv)) {
        unit_bytes_ = 4;
        big_endian_ = start[0] == '\0';
    } else if (start.starts_with("\xff\xfe") || start.starts_with("\xfe\xff")) {
        unit_bytes_ = 2;
        big_endian_ = start[0] == '\xfe';
    } else {
        unit_bytes_ = unmarked ? 2 : 1;
        big_endian_ = zeros[0] > zeros[1];
    }
}

void LineReader::append_wide(std::string_view bytes) {
    for (; bytes.size() >= unit_bytes_; bytes.remove_prefix(unit_bytes_)) {
        char32_t code = 0;
        for (std::size_t i = 0; i < unit_bytes_; ++i)
            code = code << 8 | static_cast<unsigned char>(bytes[big_endian_ ? i : unit_bytes_ - 1 - i]);
        if (code >= 0xd800 && code < 0xdc00) {
            high_surrogate_ = code;
            continue;
        }
        if (code >= 0xdc00 && code < 0xe000 && high_surrogate_ != 0)
            code = 0x10000 + ((high_surrogate_ - 0xd800) << 10) + (code - 0xdc00);
        high_surrogate_ = 0;
        append_utf8(buffer_, code);
    }
}

} // namespace motes::io
