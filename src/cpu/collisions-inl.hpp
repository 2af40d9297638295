// Collisions. Contacts are found among the positions before any is resolved, and then resolved one after another on
// the current ones. A pair that only overlaps after another contact's push is left for the next step.
#include "kernels.hpp"
#include "simd-inl.hpp"

#include "motes/core/assert.hpp"
#include "motes/core/geometry.hpp"

#include <glm/geometric.hpp>

#include <bit>
#include <span>

HWY_BEFORE_NAMESPACE();
namespace motes::cpu::HWY_NAMESPACE {
namespace {

using NarrowTag = hn::CappedTag<float, 8>; // a disc has few neighbours, and one byte holds this mask
constexpr NarrowTag narrow;
constexpr std::size_t narrow_lanes = hn::MaxLanes(narrow);

template <int D>
class StripCollider {
public:
    explicit StripCollider(const CollisionPass<D>& pass)
        : pass_(pass), radius_(pass.sorted.radius.data()), size_(pass.bounds.size), wraps_(pass.bounds.wraps()),
          margin_(pass.bounds.with_margin(2 * pass.largest_radius) - pass.largest_radius) {
        for (int axis = 0; axis < D; ++axis) start_[axis] = pass.start[axis].data();
    }

    void collide(std::int32_t strip) {
        const float* const x = start_[0];
        const float* const y = start_[1];
        const Strips& strips = pass_.strips;
        const std::size_t begin = strips.starts[strip];
        const std::size_t end = strips.starts[strip + 1];
        const bool is_top = strip + 1 == strips.count;
        const std::size_t above_begin = is_top ? 0 : end;
        const std::size_t above_end = !is_top ? strips.starts[strip + 2] : wraps_ ? strips.starts[1] : 0;
        const float above_shift = is_top ? size_.y : 0;
        const float ceiling = strips.bottom + static_cast<float>(strip + 1) / strips.per_length;
        const float width = size_.x;

        std::size_t above = above_begin;
        for (std::size_t first = begin; first < end && !pass_.cancel.load(std::memory_order_relaxed); first += batch) {
            std::array<std::uint32_t, batch> high; // those close enough to the strip above
            std::size_t high_count = 0;
            for (std::size_t i = first; i < std::min(first + batch, end); ++i) {
                const float reach = radius_[i] + margin_;
                find_contacts(i, i + 1, end, 0, 0);
                if (HWY_UNLIKELY(wraps_ && x[i] + reach > width)) find_contacts(i, begin, i, width, 0);
                high[high_count] = static_cast<std::uint32_t>(i);
                high_count += static_cast<std::size_t>(y[i] + reach >= ceiling);
            }
            for (const std::size_t i : std::span(high.data(), high_count)) {
                const float reach = pass_.largest_radius + margin_;
                if (HWY_UNLIKELY(wraps_ && x[i] < reach)) {
                    const float* const from = std::lower_bound(x + above_begin, x + above_end, x[i] - reach + width);
                    find_contacts(i, static_cast<std::size_t>(from - x), above_end, -width, above_shift);
                }
                above = skip_below(narrow, x, above, above_end, x[i] - reach);
                find_contacts(i, above, above_end, 0, above_shift);
                if (HWY_UNLIKELY(wraps_ && x[i] + reach > width))
                    find_contacts(i, above_begin, above_end, width, above_shift);
            }
        }
        resolve_found();
    }

private:
    static constexpr std::size_t batch = 128;

    /// Records which of the discs from `other` onward, shifted, overlap disc `own`.
    HWY_INLINE void find_contacts(std::size_t own, std::size_t other, std::size_t end, float shift_x, float shift_y) {
        const float shift[D]{shift_x, shift_y};
        float center[D];
        for (int axis = 0; axis < D; ++axis) center[axis] = start_[axis][own] - shift[axis];
        const float greatest_x = center[0] + radius_[own] + margin_;
        do {
            hn::Vec<NarrowTag> apart[D];
            for (int axis = 0; axis < D; ++axis) {
                apart[axis] = Sub(LoadU(narrow, start_[axis] + other), Set(narrow, center[axis]));
                if (axis >= sorted_axes && wraps_) apart[axis] = nearest_images(apart[axis], size_[axis]);
            }
            const auto touch = Add(LoadU(narrow, radius_ + other), Set(narrow, radius_[own]));
            std::array<std::uint8_t, 8> bits{};
            StoreMaskBits(narrow, Lt(sum_of_squares(apart), Mul(touch, touch)), bits.data());
            const std::uint32_t hits = bits[0] & ((1U << std::min(narrow_lanes, end - other)) - 1);
            found_[found_count_] = {static_cast<std::uint32_t>(own), static_cast<std::uint32_t>(other), hits};
            found_count_ += static_cast<std::size_t>(hits != 0);
            if (HWY_UNLIKELY(found_count_ == found_.size())) resolve_found();
            other += narrow_lanes;
        } while (other < end && start_[0][other] <= greatest_x);
    }

    HWY_NOINLINE void resolve_found() {
        for (const auto& [own, first, hits] : std::span(found_.data(), found_count_))
            for (std::uint32_t left = hits; left != 0; left &= left - 1) resolve(own, first + std::countr_zero(left));
        found_count_ = 0;
    }

    HWY_INLINE void resolve(std::size_t a, std::size_t b) {
        if (a == b) return; // its own image, in a world lower than the disc
        VectorColumns<D>& position = pass_.sorted.position;
        VectorColumns<D>& velocity = pass_.sorted.velocity;
        Vector<D> apart = position.get(b) - position.get(a);
        if (wraps_)
            for (int axis = 0; axis < D; ++axis) apart[axis] = nearest_image(apart[axis], size_[axis]);
        const float distance = std::sqrt(glm::dot(apart, apart));
        const float overlap = radius_[a] + radius_[b] - distance;
        if (overlap <= 0) return;
        float share_a = 0.5F;
        float share_b = 0.5F;
        if (HWY_UNLIKELY(pass_.species.has_masses)) {
            const float inverse_a = pass_.species.of[pass_.sorted.species[a]].inverse_mass;
            const float inverse_b = pass_.species.of[pass_.sorted.species[b]].inverse_mass;
            if (inverse_a + inverse_b == 0) return;
            share_a = inverse_a / (inverse_a + inverse_b);
            share_b = inverse_b / (inverse_a + inverse_b);
        }
        Vector<D> normal(0);
        normal[0] = 1; // for discs with one centre
        if (distance > 1e-18F) normal = apart / distance;
        const float closing = glm::dot(velocity.get(a) - velocity.get(b), normal);
        const float impulse = std::max(closing, 0.0F) * (1 + pass_.restitution);
        for (int axis = 0; axis < D; ++axis) {
            velocity[axis][a] -= share_a * impulse * normal[axis];
            velocity[axis][b] += share_b * impulse * normal[axis];
            position[axis][a] -= share_a * overlap * normal[axis];
            position[axis][b] += share_b * overlap * normal[axis];
        }
    }

    struct Contacts {
        std::uint32_t own, first;
        std::uint32_t hits; // bit k stands for the disc at first + k
    };

    const CollisionPass<D>& pass_;
    const float* start_[D];
    const float* radius_;
    Vector<D> size_;
    bool wraps_;
    float margin_; // how far beyond its own radius a disc must look
    std::array<Contacts, 256> found_;
    std::size_t found_count_ = 0;
};

template <int D>
void collide_strip(const CollisionPass<D>& pass, std::int32_t strip) {
    MOTES_ASSERT(strip < pass.strips.count && (pass.strips.count == 1 || pass.strips.count % 2 == 0));
    StripCollider<D>(pass).collide(strip);
}

} // namespace
} // namespace motes::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
