// Collisions. Contacts are found among the positions before any is resolved, and then resolved one after another on
// the live ones. A pair that only a later push makes overlap counts as having had its turn first.
#include "kernels.hpp"

#include "motes/core/geometry.hpp"

#include <bit>
#include <span>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "collisions_kernel.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace motes::cpu::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
constexpr hn::CappedTag<float, 8> narrow; // a disc has few neighbours, and one byte holds this mask
constexpr std::size_t narrow_lanes = hn::MaxLanes(narrow);

class StripCollider {
public:
    explicit StripCollider(const CollisionPass& pass)
        : pass_(pass), x_(pass.x), y_(pass.y), radius_(pass.sorted.radius.data()), space_(pass.scene.space),
          wraps_(space_.boundary == Boundary::wrap),
          margin_(with_margin(2 * pass.largest_radius, space_) - pass.largest_radius) {}

    void collide(std::int32_t strip) {
        const Strips& strips = pass_.strips;
        const std::size_t begin = strips.starts[strip];
        const std::size_t end = strips.starts[strip + 1];
        const bool is_top = strip + 1 == strips.count;
        const std::size_t above_begin = is_top ? 0 : end;
        const std::size_t above_end = !is_top ? strips.starts[strip + 2] : wraps_ ? strips.starts[1] : 0;
        const float above_shift = is_top ? space_.size.y : 0;
        const float ceiling = static_cast<float>(strip + 1) / strips.per_length;
        const float width = space_.size.x;

        std::size_t above = above_begin;
        for (std::size_t first = begin; first < end && !pass_.cancel.load(std::memory_order_relaxed); first += batch) {
            std::array<std::uint32_t, batch> high; // those close enough to the strip above
            std::size_t high_count = 0;
            for (std::size_t i = first; i < std::min(first + batch, end); ++i) {
                const float reach = radius_[i] + margin_;
                find_contacts(i, i + 1, end, 0, 0);
                if (HWY_UNLIKELY(wraps_ && x_[i] + reach > width)) find_contacts(i, begin, i, width, 0);
                high[high_count] = static_cast<std::uint32_t>(i);
                high_count += static_cast<std::size_t>(y_[i] + reach >= ceiling);
            }
            for (const std::size_t i : std::span(high.data(), high_count)) {
                const float reach = pass_.largest_radius + margin_;
                if (HWY_UNLIKELY(wraps_ && x_[i] < reach)) {
                    const float* const from = std::lower_bound(x_ + above_begin, x_ + above_end, x_[i] - reach + width);
                    find_contacts(i, static_cast<std::size_t>(from - x_), above_end, -width, above_shift);
                }
                above = skip_below(above, above_end, x_[i] - reach);
                find_contacts(i, above, above_end, 0, above_shift);
                if (HWY_UNLIKELY(wraps_ && x_[i] + reach > width))
                    find_contacts(i, above_begin, above_end, width, above_shift);
            }
        }
        resolve_found();
    }

private:
    static constexpr std::size_t batch = 128;

    [[nodiscard]] HWY_INLINE std::size_t skip_below(std::size_t index, std::size_t end, float least_x) const {
        for (std::size_t passed = narrow_lanes; passed == narrow_lanes; index += passed)
            passed = CountTrue(narrow, And(Lt(LoadU(narrow, x_ + index), Set(narrow, least_x)),
                                           FirstN(narrow, std::min(narrow_lanes, end - index))));
        return index;
    }

    /// Notes which of the discs from `other` onward, shifted, overlap disc `own`.
    HWY_INLINE void find_contacts(std::size_t own, std::size_t other, std::size_t end, float shift_x, float shift_y) {
        const float x = x_[own] - shift_x;
        const float greatest_x = x + radius_[own] + margin_;
        do {
            const auto dx = Sub(LoadU(narrow, x_ + other), Set(narrow, x));
            const auto dy = Sub(LoadU(narrow, y_ + other), Set(narrow, y_[own] - shift_y));
            const auto touch = Add(LoadU(narrow, radius_ + other), Set(narrow, radius_[own]));
            std::array<std::uint8_t, 8> bits{};
            StoreMaskBits(narrow, Lt(MulAdd(dx, dx, Mul(dy, dy)), Mul(touch, touch)), bits.data());
            const std::uint32_t hits = bits[0] & ((1U << std::min(narrow_lanes, end - other)) - 1);
            found_[found_count_] = {static_cast<std::uint32_t>(own), static_cast<std::uint32_t>(other), hits};
            found_count_ += static_cast<std::size_t>(hits != 0);
            if (HWY_UNLIKELY(found_count_ == found_.size())) resolve_found();
            other += narrow_lanes;
        } while (other < end && x_[other] <= greatest_x);
    }

    HWY_NOINLINE void resolve_found() {
        for (const auto& [own, first, hits] : std::span(found_.data(), found_count_))
            for (std::uint32_t left = hits; left != 0; left &= left - 1) resolve(own, first + std::countr_zero(left));
        found_count_ = 0;
    }

    HWY_INLINE void resolve(std::size_t a, std::size_t b) {
        if (a == b) return; // its own image, in a world lower than the disc
        Columns& live = pass_.sorted;
        const glm::vec2 apart = offset(space_, {live.x[a], live.y[a]}, {live.x[b], live.y[b]});
        const float distance = std::sqrt(squared_length(apart));
        const float push = 0.5F * (radius_[a] + radius_[b] - distance);
        if (push <= 0) return;
        const float nx = distance > 1e-18F ? apart.x / distance : 1;
        const float ny = distance > 1e-18F ? apart.y / distance : 0;
        const float closing = (live.vx[a] - live.vx[b]) * nx + (live.vy[a] - live.vy[b]) * ny;
        const float impulse = std::max(closing, 0.0F) * 0.5F * (1 + pass_.scene.collisions.restitution);
        live.vx[a] -= impulse * nx;
        live.vy[a] -= impulse * ny;
        live.vx[b] += impulse * nx;
        live.vy[b] += impulse * ny;
        live.x[a] -= push * nx;
        live.y[a] -= push * ny;
        live.x[b] += push * nx;
        live.y[b] += push * ny;
    }

    struct Contacts {
        std::uint32_t own, first;
        std::uint32_t hits; // bit k stands for the disc at first + k
    };

    const CollisionPass& pass_;
    const float* x_;
    const float* y_;
    const float* radius_;
    Space space_;
    bool wraps_;
    float margin_; // how far beyond its own radius a disc must look
    std::array<Contacts, 256> found_;
    std::size_t found_count_ = 0;
};

} // namespace

void collide_strip_on_target(const CollisionPass& pass, std::int32_t strip) {
    StripCollider(pass).collide(strip);
}

} // namespace motes::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace motes::cpu {

HWY_EXPORT(collide_strip_on_target);

void collide_strip(const CollisionPass& pass, std::int32_t strip) {
    HWY_DYNAMIC_DISPATCH(collide_strip_on_target)(pass, strip);
}

} // namespace motes::cpu
#endif
