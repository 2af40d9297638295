#pragma once

#include "motes/core/image.hpp"

#include <glm/vec2.hpp>

#include <filesystem>
#include <memory>
#include <optional>

namespace motes::capture {

constexpr int max_film_side = 8192;
constexpr double max_gif_fps = 50; // browsers slow a faster GIF down

enum class FilmKind : std::uint8_t { mp4, webm, gif, numbered_pngs };

/// By the name: .mp4, .webm, .gif, or a .png with "%d" or the like of "%05d" in it.
std::optional<FilmKind> film_kind(const std::filesystem::path& file);

/// The size, rounded up to even numbers for the kinds that players need so.
glm::ivec2 playable_size(FilmKind kind, glm::ivec2 size);

struct FilmFormat {
    std::filesystem::path file;
    glm::ivec2 size; // a playable_size()
    double fps = 60;
    bool transparent = false;
};

/// Encodes frames on a thread of its own. A video that is not finished leaves nothing behind.
class FilmWriter {
public:
    enum class Naming : std::uint8_t { replace, keep_existing };

    /// Throws InputError for a format that cannot be, and otherwise if ffmpeg is needed and missing.
    explicit FilmWriter(const FilmFormat& format);
    FilmWriter(const FilmWriter&) = delete;
    FilmWriter& operator=(const FilmWriter&) = delete;
    ~FilmWriter();

    /// Whether add() would return at once.
    [[nodiscard]] bool has_room() const;
    /// Throws if the encoding of an earlier frame failed.
    void add(Image frame);
    [[nodiscard]] std::uint64_t frames() const { return frames_; }
    [[nodiscard]] const FilmFormat& format() const { return format_; }

    /// Waits for the encoder, and returns the name that the film took. Throws if it failed or has no frames.
    std::filesystem::path finish(Naming naming);

private:
    struct Encoding;
    FilmFormat format_;
    std::uint64_t frames_ = 0;
    std::unique_ptr<Encoding> encoding_;
};

} // namespace motes::capture
