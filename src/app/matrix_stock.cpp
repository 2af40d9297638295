#include "motes/app/matrix_stock.hpp"

#include <algorithm>

namespace motes::app {

bool MatrixStock::follow_world() {
    Scene scene = world_.scene();
    for (std::size_t species = 0; species < scene.species.size(); ++species)
        scene.species[species].count = world_.census_of(species);
    scene.time.speed = world_.opened().scene.time.speed; // slow motion does not make a world less lively
    scene = discover::screening_scene(scene);
    if (discover::have_like_physics(scene, scene_)) {
        scene_.forces.matrix = std::move(scene.forces.matrix);
        return false;
    }
    scene_ = std::move(scene);
    stock_.clear();
    recent_.clear();
    if (job_) job_->cancelled = true;
    return true;
}

MatrixStock::Rules MatrixStock::take() {
    follow_world();
    capacity_ = 5;
    idle_until_ = {};
    const std::size_t species = world_.scene().species.size();
    if (stock_.empty()) return {discover::ungrouped(discover::untried_matrix(scene_, random_), species)};
    const discover::FindPtr find = std::move(stock_.front());
    stock_.pop_front();
    return {discover::ungrouped(find->scene.forces.matrix, species), find->traits};
}

void MatrixStock::update(Instant now) {
    constexpr std::chrono::milliseconds check_period{200};
    constexpr std::size_t enough_to_idle = 2;
    if (job_ && job_->is_over) {
        job_.reset();
        if (stock_.size() >= enough_to_idle) idle_until_ = now + (now - job_began_);
    }
    if (now < next_check_) return;
    next_check_ = now + check_period;
    if (follow_world()) return; // nothing is screened while a slider is being dragged
    const bool is_idle = stock_.size() >= capacity_ || (!stock_.empty() && now < idle_until_);
    if (job_ || is_idle || scene_.forces.strength == 0 || scene_.species.size() < 2 || population(scene_) == 0) return;
    job_began_ = now;
    screen();
}

void MatrixStock::screen() {
    constexpr std::size_t most_recent = 3;
    const bool is_quick = stock_.empty();
    const int trials = is_quick ? 6 : 16;
    auto work = [scene = scene_, recent = recent_, trials, random = Random::seeded(random_.bits())](Job& job) {
        return discover::screen_matrices(scene, recent, trials, random, job.cancelled);
    };
    job_ = executor_.submit(queue::screening, std::move(work), [this, is_quick](const discover::FindPtr& find) {
        if (job_->cancelled) return;
        stock_.insert(std::ranges::find(stock_, quick_find_), find);
        if (is_quick) quick_find_ = find;
        recent_.push_back(find);
        if (recent_.size() > most_recent) recent_.erase(recent_.begin());
    });
}

} // namespace motes::app
