#pragma once

#include <memory>
#include <mutex>
#include <vector>

namespace motes {

/// Lends out objects that come back, as they are, when their last pointer goes, on whatever thread that happens.
template <class T>
class Pool {
public:
    std::shared_ptr<T> take() {
        std::unique_ptr<T> object;
        {
            const std::lock_guard lock(shelf_->mutex);
            if (!shelf_->spare.empty()) {
                object = std::move(shelf_->spare.back());
                shelf_->spare.pop_back();
            }
        }
        if (!object) object = std::make_unique<T>();
        return {object.release(), [shelf = shelf_](T* returned) {
                    const std::lock_guard lock(shelf->mutex);
                    shelf->spare.emplace_back(returned);
                }};
    }

private:
    struct Shelf {
        std::mutex mutex;
        std::vector<std::unique_ptr<T>> spare;
    };
    std::shared_ptr<Shelf> shelf_ = std::make_shared<Shelf>();
};

} // namespace motes
