#pragma once

#include "kit/window.hpp"

#include "motes/discover/search.hpp"

#include <condition_variable>
#include <mutex>
#include <thread>

namespace motes::ui {

/// A search, and the drawing of its thumbnails, on threads of their own. Make and destroy it on the window's thread.
class BackgroundSearch {
public:
    struct Winner {
        discover::FindPtr find;
        std::shared_ptr<const std::string> picture; // a PNG file, which is a fraction of its pixels
    };
    struct Status {
        std::uint64_t trials_done = 0;
        std::vector<Winner> winners; // those that have their pictures, best first
        bool is_over = false;
        std::string failure; // empty if there was none
    };

    BackgroundSearch(Window& window, const discover::Plan& plan, const discover::Effort& effort);
    BackgroundSearch(const BackgroundSearch&) = delete;
    BackgroundSearch& operator=(const BackgroundSearch&) = delete;
    /// Waits for at most one step of each trial, and one picture.
    ~BackgroundSearch();

    /// Ends the trials. The winners so far still get their pictures.
    void stop() { cancel_ = true; }
    [[nodiscard]] Status status() const;

private:
    void search(const discover::Plan& plan, const discover::Effort& effort);
    void paint();
    void paint_until_over();
    /// The best winner that has no picture, or null once there will be no more.
    discover::FindPtr wait_for_unpainted();
    /// Runs `change` under the lock, and tells the painter and the window.
    template <class Change>
    void publish(const Change& change);
    void set_winners(const std::vector<discover::FindPtr>& finds);

    Window& window_;
    std::unique_ptr<gl::Context> context_; // current on the painter's thread
    CancelFlag cancel_{false};

    mutable std::mutex mutex_; // guards this group
    std::condition_variable changed_;
    Status status_; // with every winner, painted or not
    bool searching_ = true, closing_ = false;

    std::jthread searcher_, painter_;
};

} // namespace motes::ui
