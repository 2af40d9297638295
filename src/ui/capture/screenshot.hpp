#pragma once

#include "job_queue.hpp"

namespace motes::ui {

struct ScreenshotOptions {
    int multiple = 1; // of the window's size
    bool transparent = false;
    bool embeds_world = true;
};

/// With the multiple lowered if the picture would be too large.
glm::ivec2 screenshot_size(const Studio& studio, int multiple);

/// Takes what the window shows now, for a job that draws it again without the panel and saves it.
JobQueue::Job screenshot_job(Studio& studio, const ScreenshotOptions& options);

} // namespace motes::ui
