#include "background_search.hpp"

#include "motes/capture/portrait.hpp"
#include "motes/discover/pictures.hpp"
#include "motes/io/png.hpp"

#include <algorithm>

namespace motes::ui {

template <class Change>
void BackgroundSearch::publish(const Change& change) {
    {
        const std::lock_guard lock(mutex_);
        change();
    }
    changed_.notify_all();
    window_.wake();
}

BackgroundSearch::BackgroundSearch(Window& window, const discover::Plan& plan, const discover::Effort& effort)
    : window_(window), context_(window.make_shared_context()), searcher_(&BackgroundSearch::search, this, plan, effort),
      painter_(&BackgroundSearch::paint, this) {}

BackgroundSearch::~BackgroundSearch() {
    stop();
    publish([&] { closing_ = true; });
}

BackgroundSearch::Status BackgroundSearch::status() const {
    const std::lock_guard lock(mutex_);
    Status status = status_;
    std::erase_if(status.winners, [](const Winner& winner) { return !winner.picture; });
    return status;
}

void BackgroundSearch::search(const discover::Plan& plan, const discover::Effort& effort) {
    const auto report = [&](std::uint64_t trials_done, const discover::Archive& archive) {
        const std::vector<discover::FindPtr> winners = archive.winners();
        publish([&] {
            status_.trials_done = trials_done;
            set_winners(winners);
        });
    };
    try {
        const std::vector<discover::FindPtr> winners = discover::search(plan, effort, cancel_, report);
        publish([&] { set_winners(winners); });
    } catch (const std::exception& error) {
        publish([&] { status_.failure = error.what(); });
    }
    publish([&] { searching_ = false; });
}

void BackgroundSearch::set_winners(const std::vector<discover::FindPtr>& finds) {
    std::vector<Winner> winners;
    for (const discover::FindPtr& find : finds) {
        if (find->traits.score < discover::dud_score) continue;
        const auto known = std::ranges::find(status_.winners, find, &Winner::find);
        winners.push_back(known != status_.winners.end() ? *known : Winner{find});
    }
    status_.winners = std::move(winners);
}

void BackgroundSearch::paint() {
    try {
        context_->make_current();
        paint_until_over();
    } catch (const std::exception& error) {
        stop();
        publish([&] { status_.failure = error.what(); });
    }
    context_->release();
    publish([&] { status_.is_over = true; });
}

void BackgroundSearch::paint_until_over() {
    constexpr glm::ivec2 picture_size{320, 180};
    render::Renderer renderer;
    while (const discover::FindPtr find = wait_for_unpainted()) {
        const auto picture = std::make_shared<std::string>(
            io::encode_png(capture::portrait(renderer, discover::posed(*find), picture_size)));
        publish([&] {
            const auto winner = std::ranges::find(status_.winners, find, &Winner::find);
            if (winner != status_.winners.end()) winner->picture = picture;
        });
    }
}

discover::FindPtr BackgroundSearch::wait_for_unpainted() {
    std::unique_lock lock(mutex_);
    while (!closing_) {
        for (const Winner& winner : status_.winners)
            if (!winner.picture) return winner.find;
        if (!searching_) break;
        changed_.wait(lock);
    }
    return nullptr;
}

} // namespace motes::ui
