#include "frame_sink.hpp"

#include "motes/core/errors.hpp"
#include "motes/io/paths.hpp"

#include <fmt/format.h>

#include <future>

namespace motes::capture {
namespace {

std::unique_ptr<FrameSink> make_sink(const FilmFormat& format) {
    const auto refuse = [&](const std::string& why) { throw InputError(io::to_utf8(format.file) + ": " + why); };
    const std::optional<FilmKind> kind = film_kind(format.file);
    if (!kind) refuse("a film's name must end in .mp4, .webm or .gif, or be numbered like frames/%05d.png");
    if (format.transparent && (kind == FilmKind::mp4 || kind == FilmKind::gif))
        refuse("this kind of film cannot be transparent; allowed: .webm, or numbered PNGs");
    if (kind == FilmKind::gif && format.fps > max_gif_fps)
        refuse(fmt::format("a GIF cannot show {} frames a second; allowed: up to {:g}", format.fps, max_gif_fps));
    return kind == FilmKind::numbered_pngs ? make_numbered_png_sink(format.file) : make_video_sink(*kind, format);
}

} // namespace

std::optional<FilmKind> film_kind(const std::filesystem::path& file) {
    const std::string extension = io::extension_of(file);
    if (extension == ".mp4") return FilmKind::mp4;
    if (extension == ".webm") return FilmKind::webm;
    if (extension == ".gif") return FilmKind::gif;
    if (extension == ".png" && is_numbered_name(file)) return FilmKind::numbered_pngs;
    return std::nullopt;
}

glm::ivec2 playable_size(FilmKind kind, glm::ivec2 size) {
    return kind == FilmKind::mp4 || kind == FilmKind::webm ? size + size % 2 : size;
}

/// One frame is encoded while the next is drawn.
struct FilmWriter::Encoding {
    std::unique_ptr<FrameSink> sink;
    std::shared_future<void> last_frame; // shared, so that a failure is thrown at every later call

    void wait() const {
        if (last_frame.valid()) last_frame.get();
    }
};

FilmWriter::FilmWriter(const FilmFormat& format)
    : format_(format), encoding_(std::make_unique<Encoding>(Encoding{make_sink(format)})) {}

FilmWriter::~FilmWriter() = default;

bool FilmWriter::has_room() const {
    const std::shared_future<void>& last = encoding_->last_frame;
    return !last.valid() || last.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
}

void FilmWriter::add(Image frame) {
    if (glm::ivec2(frame.width, frame.height) != format_.size) throw std::logic_error("a frame has the wrong size");
    encoding_->wait();
    encoding_->last_frame =
        std::async(std::launch::async, [sink = encoding_->sink.get(), image = std::move(frame)] { sink->add(image); });
    ++frames_;
}

std::filesystem::path FilmWriter::finish(Naming naming) {
    encoding_->wait();
    if (frames_ == 0) throw std::runtime_error("stopped before the film's first frame");
    return encoding_->sink->finish(naming);
}

} // namespace motes::capture
