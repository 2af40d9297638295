#pragma once

#include "grid.hpp"
#include "storage.hpp"

namespace motes::gpu {

class PairForces {
public:
    /// Fills the storage's force sums for its sorted particles. False if it was cancelled.
    bool run(Device& device, const Storage& storage, std::size_t count, const Grid& grid, const Scene& scene,
             const CancelFlag& cancel);

private:
    /// As in forces.comp.
    struct Rule {
        float attraction, repulsion, core, reach;
    };

    void upload_rules(const Forces& forces);

    Kernel kernel_{"forces.comp"};
    Buffer rules_{max_species * max_species * sizeof(Rule), GL_DYNAMIC_DRAW};
    std::optional<Forces> uploaded_;
};

} // namespace motes::gpu
