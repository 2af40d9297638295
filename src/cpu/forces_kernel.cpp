// Pair forces. The lanes hold a block of consecutive particles, and their neighbours are broadcast one at a time.
// A neighbour out of a particle's reach adds exactly zero, and all come in one order (strip, image, index), so a
// particle's sum does not depend on which block it is in, and so not on the vector width or the number of threads.
#include "kernels.hpp"

#include <bit>
#include <cmath>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "forces_kernel.cpp"
#include <hwy/foreach_target.h>

#include "pair_curves-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace motes::cpu::HWY_NAMESPACE {
namespace {

constexpr std::size_t pipeline_depth = 4;

constexpr std::size_t list_length = 512; // neighbours gathered before they are summed
constexpr std::size_t cursor_count = 16; // more than the strips within reach of one strip

template <std::size_t slot>
using Slot = std::integral_constant<std::size_t, slot>;

/// An axis is folded when the reach is so long that two images of a neighbour could be within it.
struct Axis {
    float extent;
    bool folded;
    bool has_images; // wraps, and is not folded
};

HWY_INLINE Axis describe_axis(const Space& space, float extent, float search) {
    const bool wraps = space.boundary == Boundary::wrap;
    const bool folded = wraps && 2 * search >= extent;
    return {extent, folded, wraps && !folded};
}

/// Moves the lanes that a mask selects to the front of a vector.
#if HWY_TARGET == HWY_AVX3 || HWY_TARGET == HWY_SCALAR
struct Packer {
    hn::Mask<Tag> mask;
    HWY_INLINE explicit Packer(hn::Mask<Tag> selected) : mask(selected) {}
    HWY_INLINE Floats operator()(Floats values) const { return Compress(values, mask); }
};
#else
// Highway 1.0's Compress copies its whole table to the stack on each call where there is no instruction for it.
constexpr auto packing_orders = [] {
    std::array<std::array<std::int32_t, lanes>, 1 << lanes> orders{};
    for (std::size_t mask = 0; mask < orders.size(); ++mask)
        for (std::size_t lane = 0, packed = 0; lane < lanes; ++lane)
            if ((mask >> lane & 1) != 0) orders[mask][packed++] = static_cast<std::int32_t>(lane);
    return orders;
}();

struct Packer {
    std::array<std::uint8_t, 8> bits{};
    HWY_INLINE explicit Packer(hn::Mask<Tag> selected) { StoreMaskBits(tag, selected, bits.data()); }
    HWY_INLINE Floats operator()(Floats values) const {
        return TableLookupLanes(values, SetTableIndices(tag, packing_orders[bits[0]].data()));
    }
};
#endif

template <Curve curve>
class BlockSummer {
public:
    BlockSummer(const ForcePass& pass, float search, Axis across, Axis up)
        : pass_(pass), x_(pass.sorted.x.data()), y_(pass.sorted.y.data()), search_(search), across_(across), up_(up) {}

    void sum_range(std::size_t begin, std::size_t end) {
        for (std::int32_t strip = pass_.strips.holding(begin); begin < end; ++strip) {
            const std::size_t strip_end = std::min<std::size_t>(end, pass_.strips.starts[strip + 1]);
            cursors_.fill({no_strip, 0});
            for (; begin < strip_end && !cancelled(); begin += lanes)
                sum_block(begin, std::min(lanes, strip_end - begin));
            if (cancelled()) return;
            begin = strip_end;
        }
    }

private:
    static constexpr std::size_t entry_stride = tables_used(curve) * lanes;
    static constexpr std::int32_t no_strip = -1;

    [[nodiscard]] bool cancelled() const { return pass_.cancel.load(std::memory_order_relaxed); }

    void sum_block(std::size_t begin, std::size_t count) {
        const auto present = FirstN(tag, count);
        const Floats x = IfThenElse(present, LoadU(tag, x_ + begin), Set(tag, x_[begin]));
        const Floats y = IfThenElse(present, LoadU(tag, y_ + begin), Set(tag, y_[begin]));
        Store(x, tag, block_x_);
        Store(y, tag, block_y_);
        Store(Zero(tag), tag, sum_x_);
        Store(Zero(tag), tag, sum_y_);
        left_ = x_[begin];
        right_ = x_[begin + count - 1];
        bottom_ = GetLane(MinOfLanes(tag, y));
        top_ = GetLane(MaxOfLanes(tag, y));
        lay_out_entries<tables_used(curve)>(pass_.rules, &pass_.sorted.species[begin], entries_);

        const Strips& strips = pass_.strips;
        const float low = bottom_ - search_;
        const float high = top_ + search_;
        if (up_.has_images && low < 0) list_strips(strips.at(low + up_.extent), strips.count - 1, -up_.extent);
        list_strips(up_.folded ? 0 : strips.at(low), up_.folded ? strips.count - 1 : strips.at(high), 0);
        if (up_.has_images && high > up_.extent) list_strips(0, strips.at(high - up_.extent), up_.extent);
        sum_list();

        const Floats scale = Set(tag, pass_.rules.scale);
        store_first(Mul(scale, Load(tag, sum_x_)), count, pass_.ax + begin);
        store_first(Mul(scale, Load(tag, sum_y_)), count, pass_.ay + begin);
    }

    static HWY_INLINE void store_first(Floats values, std::size_t count, float* to) {
        if (count == lanes) return StoreU(values, tag, to);
        HWY_ALIGN float all[lanes];
        Store(values, tag, all);
        std::copy_n(all, count, to);
    }

    HWY_NOINLINE void list_strips(std::int32_t first, std::int32_t last, float shift_y) {
        const float low = left_ - search_;
        const float high = right_ + search_;
        for (std::int32_t strip = first; strip <= last; ++strip) {
            const std::size_t begin = pass_.strips.starts[strip];
            const std::size_t end = pass_.strips.starts[strip + 1];
            if (across_.folded) {
                list_run(begin, end, HUGE_VALF, 0, shift_y);
                continue;
            }
            if (HWY_UNLIKELY(across_.has_images && low < 0))
                list_run(first_from(begin, end, low + across_.extent), end, HUGE_VALF, -across_.extent, shift_y);
            list_run(advance_cursor(strip, begin, end, low), end, high, 0, shift_y);
            if (HWY_UNLIKELY(across_.has_images && high > across_.extent))
                list_run(begin, end, high - across_.extent, across_.extent, shift_y);
        }
    }

    [[nodiscard]] std::size_t first_from(std::size_t begin, std::size_t end, float least_x) const {
        return static_cast<std::size_t>(std::lower_bound(x_ + begin, x_ + end, least_x) - x_);
    }

    /// As first_from(), starting where the block to the left found it.
    HWY_INLINE std::size_t advance_cursor(std::int32_t strip, std::size_t begin, std::size_t end, float least_x) {
        auto& [cursor_strip, index] = cursors_[static_cast<std::size_t>(strip) % cursor_count];
        if (HWY_UNLIKELY(cursor_strip != strip)) {
            cursor_strip = strip;
            return index = first_from(begin, end, least_x);
        }
        const auto passed = [&]() HWY_ATTR {
            const auto behind = Lt(LoadU(tag, x_ + index), Set(tag, least_x));
            return CountTrue(tag, HWY_UNLIKELY(end - index < lanes) ? And(behind, FirstN(tag, end - index)) : behind);
        };
        index += passed(); // a block moves on by about one vector, so two looks nearly always settle it
        for (std::size_t more = lanes; more == lanes; index += more) more = passed();
        return index;
    }

    /// Lists the particles from `index` up to `greatest_x` that are within reach of the block's bounding box.
    void list_run(std::size_t index, std::size_t end, float greatest_x, float shift_x, float shift_y) {
        for (;;) {
            index = list_until_full(index, end, greatest_x, shift_x, shift_y);
            if (HWY_LIKELY(listed_ < list_length)) return;
            sum_list();
            if (cancelled()) return;
        }
    }

    HWY_INLINE std::size_t list_until_full(std::size_t index, std::size_t end, float greatest_x, float shift_x,
                                           float shift_y) {
        const hn::RebindToUnsigned<Tag> words;
        const hn::Rebind<std::uint8_t, Tag> bytes;
        // Copies, since the compiler must assume that a vector store changes any member.
        const float* const all_x = x_;
        const float* const all_y = y_;
        const std::uint8_t* const species = pass_.sorted.species.data();
        const Floats center_x = Set(tag, 0.5F * (left_ + right_));
        const Floats center_y = Set(tag, 0.5F * (bottom_ + top_));
        const Floats half_width = Set(tag, across_.folded ? HUGE_VALF : 0.5F * (right_ - left_));
        const Floats half_height = Set(tag, up_.folded ? HUGE_VALF : 0.5F * (top_ - bottom_));
        const Floats search_squared = Set(tag, search_ * search_);
        std::size_t listed = listed_;
        for (; index < end && all_x[index] <= greatest_x && listed < list_length; index += lanes) {
            const Floats x = Add(LoadU(tag, all_x + index), Set(tag, shift_x));
            const Floats y = Add(LoadU(tag, all_y + index), Set(tag, shift_y));
            const Floats gap_x = Max(Zero(tag), Sub(AbsDiff(x, center_x), half_width));
            const Floats gap_y = Max(Zero(tag), Sub(AbsDiff(y, center_y), half_height));
            auto near = Le(MulAdd(gap_x, gap_x, Mul(gap_y, gap_y)), search_squared);
            if (HWY_UNLIKELY(end - index < lanes)) near = And(near, FirstN(tag, end - index));
            const auto entry =
                hn::ShiftLeft<std::countr_zero(entry_stride)>(PromoteTo(words, LoadU(bytes, species + index)));
            const Packer pack(near);
            StoreU(pack(x), tag, list_x_ + listed);
            StoreU(pack(y), tag, list_y_ + listed);
            StoreU(BitCast(words, pack(BitCast(tag, entry))), words, list_entry_ + listed);
            listed += CountTrue(tag, near);
        }
        listed_ = listed;
        return index;
    }

    template <bool folds>
    static HWY_INLINE Floats difference(float source, Floats own, const Axis& axis) {
        const Floats direct = Sub(Set(tag, source), own);
        if (!folds || !axis.folded) return direct;
        const Floats extent = Set(tag, axis.extent);
        return Sub(direct,
                   IfThenElseZero(Gt(Abs(direct), Set(tag, 0.5F * axis.extent)), CopySignToAbs(extent, direct)));
    }

    /// Adds the forces from the listed neighbours, and empties the list.
    void sum_list() { across_.folded || up_.folded ? sum_list<true>() : sum_list<false>(); }

    template <bool folds>
    HWY_NOINLINE HWY_FLATTEN void sum_list() {
        const Floats x = Load(tag, block_x_);
        const Floats y = Load(tag, block_y_);
        const Floats core = Set(tag, pass_.rules.tables[PairRules::core][0]);
        const Floats reach = Set(tag, pass_.rules.longest_reach);
        Floats sum_x = Load(tag, sum_x_);
        Floats sum_y = Load(tag, sum_y_);
        // A software pipeline: each stage works on the neighbour after the one in the next stage, so that no
        // instruction waits long for its operands. The stages run on into the padding, whose results go unused.
        std::fill_n(list_x_ + listed_, pipeline_depth, left_);
        std::fill_n(list_y_ + listed_, pipeline_depth, bottom_);
        std::fill_n(list_entry_ + listed_, pipeline_depth, 0);
        Floats dx[pipeline_depth];
        Floats dy[pipeline_depth];
        const auto measure = [&](std::size_t index, std::size_t slot) HWY_ATTR {
            dx[slot] = difference<folds>(list_x_[index], x, across_);
            dy[slot] = difference<folds>(list_y_[index], y, up_);
            return MulAdd(dx[slot], dx[slot], Mul(dy[slot], dy[slot]));
        };
        const auto force_of = [&](std::size_t index, std::size_t slot, Floats inverse) HWY_ATTR {
            const Floats squared = MulAdd(dx[slot], dx[slot], Mul(dy[slot], dy[slot])); // the triangle law drops it
            return force_over_distance<curve>(squared, inverse, entries_ + list_entry_[index], core, reach,
                                              pass_.rules.cubic);
        };
        Floats force = force_of(0, 0, refine(estimate_inverse_root(measure(0, 0))));
        Floats inverse = refine(estimate_inverse_root(measure(1, 1)));
        RootEstimate estimate = estimate_inverse_root(measure(2, 2));
        Floats squared = measure(3, 3);
        std::size_t index = 0;
        const auto advance = [&](auto slot) HWY_ATTR {
            if (index == listed_) return false;
            sum_x = MulAdd(force, dx[slot], sum_x);
            sum_y = MulAdd(force, dy[slot], sum_y);
            force = force_of(index + 1, (slot + 1) % pipeline_depth, inverse);
            inverse = refine(estimate);
            estimate = estimate_inverse_root(squared);
            squared = measure(index + pipeline_depth, slot);
            ++index;
            return true;
        };
        while (advance(Slot<0>()) && advance(Slot<1>()) && advance(Slot<2>()) && advance(Slot<3>())) {
        }
        Store(sum_x, tag, sum_x_);
        Store(sum_y, tag, sum_y_);
        listed_ = 0;
    }

    HWY_ALIGN float entries_[max_species * entry_stride];
    HWY_ALIGN float block_x_[lanes], block_y_[lanes], sum_x_[lanes], sum_y_[lanes];
    float list_x_[list_length + lanes + pipeline_depth], list_y_[list_length + lanes + pipeline_depth];
    std::uint32_t list_entry_[list_length + lanes + pipeline_depth];
    std::size_t listed_ = 0;

    const ForcePass& pass_;
    const float* x_;
    const float* y_;
    float search_;
    Axis across_, up_;
    float left_ = 0, right_ = 0, bottom_ = 0, top_ = 0; // the block's bounding box
    std::array<std::pair<std::int32_t, std::size_t>, cursor_count> cursors_;
};

template <Curve curve>
void sum_curve(const ForcePass& pass, std::size_t begin, std::size_t end) {
    const float search = with_margin(pass.rules.longest_reach, pass.space);
    const Axis across = describe_axis(pass.space, pass.space.size.x, search);
    const Axis up = describe_axis(pass.space, pass.space.size.y, search);
    BlockSummer<curve>(pass, search, across, up).sum_range(begin, end);
}

} // namespace

void sum_forces_on_target(const ForcePass& pass, std::size_t begin, std::size_t end) {
    switch (pass.rules.curve) {
    case Curve::triangle_one_radius: return sum_curve<Curve::triangle_one_radius>(pass, begin, end);
    case Curve::triangle: return sum_curve<Curve::triangle>(pass, begin, end);
    case Curve::flat: return sum_curve<Curve::flat>(pass, begin, end);
    case Curve::cubic: return sum_curve<Curve::cubic>(pass, begin, end);
    }
}

} // namespace motes::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace motes::cpu {

HWY_EXPORT(sum_forces_on_target);

void sum_forces(const ForcePass& pass, std::size_t begin, std::size_t end) {
    HWY_DYNAMIC_DISPATCH(sum_forces_on_target)(pass, begin, end);
}

} // namespace motes::cpu
#endif
