#pragma once

#include "job_queue.hpp"

#include "motes/capture/film_writer.hpp"

namespace motes::ui {

/// Waits for the encoder and puts the film in place.
JobQueue::Job finishing_job(std::shared_ptr<capture::FilmWriter> film);

/// Films so many seconds of the timeline, up to where it stands, along the keys or else as the window's camera is.
/// If it is stopped, it keeps what it has.
JobQueue::Job timeline_job(Studio& studio, std::shared_ptr<capture::FilmWriter> film, double seconds,
                           std::vector<CameraKey> keys);

/// How much of the timeline lies before where it stands.
inline double seconds_behind(const HistoryStatus& history) {
    return history.seconds - history.seconds_back;
}

} // namespace motes::ui
