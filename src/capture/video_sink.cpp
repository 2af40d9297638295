#include "child_process.hpp"
#include "frame_sink.hpp"

#include "motes/io/atomic_file.hpp"
#include "motes/io/paths.hpp"
#include "motes/io/text.hpp"

#include <fmt/format.h>

namespace motes::capture {
namespace {

using Words = std::vector<std::string>;

Words operator+(Words words, const Words& more) {
    words.insert(words.end(), more.begin(), more.end());
    return words;
}

/// Without the prefix, ffmpeg would take a name with a colon for a protocol.
std::string ffmpeg_name(const io::AtomicFile& file) {
    return "file:" + io::to_utf8(file.temporary_path());
}

Words raw_input(const FilmFormat& format) {
    return Words{"-f", "rawvideo", "-pixel_format", "rgba"} +
           Words{"-video_size", fmt::format("{}x{}", format.size.x, format.size.y)} +
           Words{"-framerate", fmt::format("{}", format.fps), "-i", "pipe:0"};
}

/// Left to itself ffmpeg converts by BT.601, and says nothing, while players take large films for BT.709.
Words yuv_output(const std::string& pixel_format) {
    return Words{"-vf", "scale=out_color_matrix=bt709:out_range=tv", "-pix_fmt", pixel_format} +
           Words{"-colorspace", "bt709", "-color_primaries", "bt709", "-color_trc", "iec61966-2-1"};
}

Words encoding_of(FilmKind kind, const FilmFormat& format) {
    if (kind == FilmKind::mp4)
        return yuv_output("yuv420p") + Words{"-c:v", "libx264", "-preset", "veryfast", "-crf", "17"} +
               Words{"-movflags", "+faststart", "-f", "mp4"};
    if (kind == FilmKind::webm)
        return yuv_output(format.transparent ? "yuva420p" : "yuv420p") +
               Words{"-c:v", "libvpx-vp9", "-crf", "26", "-b:v", "0"} +
               Words{"-cpu-used", "5", "-row-mt", "1", "-f", "webm"};
    // A GIF's palette is fitted to all its frames, which wait on the disk, without loss, and not in memory.
    return {"-c:v", "ffv1", "-pix_fmt", "bgr0", "-f", "nut"};
}

class VideoSink final : public FrameSink {
public:
    VideoSink(FilmKind kind, const FilmFormat& format) : target_(format.file), file_(target_) {
        if (kind == FilmKind::gif) lossless_.emplace(target_);
        start(raw_input(format) + encoding_of(kind, format), lossless_ ? *lossless_ : file_);
    }

    void add(const Image& frame) override {
        if (!ffmpeg_->write(frame.rgba)) fail(ffmpeg_->wait());
    }

    std::filesystem::path finish(FilmWriter::Naming naming) override {
        wait_for_success();
        if (lossless_) make_gif();
        if (naming == FilmWriter::Naming::keep_existing) return file_.commit_as_new(target_);
        file_.commit();
        return target_;
    }

private:
    void start(const Words& arguments, const io::AtomicFile& output) {
        try {
            ffmpeg_.emplace(Words{"ffmpeg", "-nostdin", "-loglevel", "error", "-y"} + arguments +
                            Words{ffmpeg_name(output)});
        } catch (const std::system_error& error) {
            throw std::runtime_error(fmt::format("{}: videos are made by the program ffmpeg, which did not start ({}). "
                                                 "Install it, or write numbered PNG frames, which need none.",
                                                 io::to_utf8(target_), error.what()));
        }
    }

    void make_gif() {
        const io::AtomicFile palette(target_);
        const Words frames{"-f", "nut", "-i", ffmpeg_name(*lossless_)};
        start(frames + Words{"-vf", "palettegen", "-c:v", "png", "-f", "image2pipe"}, palette);
        wait_for_success();
        // An ordered dither stays put from frame to frame, so it neither crawls nor swells the file.
        start(frames + Words{"-f", "png_pipe", "-i", ffmpeg_name(palette)} +
                  Words{"-lavfi", "paletteuse=dither=bayer:bayer_scale=5:diff_mode=rectangle", "-f", "gif"},
              file_);
        wait_for_success();
    }

    void wait_for_success() {
        const ChildProcess::Ending ending = ffmpeg_->wait();
        if (ending.status != 0) fail(ending);
    }

    [[noreturn]] void fail(const ChildProcess::Ending& ending) const {
        const std::string said(io::trimmed(io::plain_line(ending.messages)));
        throw std::runtime_error(
            fmt::format("{}: ffmpeg stopped with status {}{}{}. Numbered PNG frames need no ffmpeg.",
                        io::to_utf8(target_), ending.status, said.empty() ? "" : ": ", said));
    }

    std::filesystem::path target_;
    io::AtomicFile file_;
    std::optional<io::AtomicFile> lossless_; // never committed
    std::optional<ChildProcess> ffmpeg_;
};

} // namespace

std::unique_ptr<FrameSink> make_video_sink(FilmKind kind, const FilmFormat& format) {
    return std::make_unique<VideoSink>(kind, format);
}

} // namespace motes::capture
