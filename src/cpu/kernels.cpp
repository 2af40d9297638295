// Highway includes this file again for each instruction set, and picks between them at run time.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels.cpp"
#include <hwy/foreach_target.h>

#include "collisions-inl.hpp"
#include "forces-inl.hpp"
#include "motion-inl.hpp"
#include "reactions-inl.hpp"

namespace motes::cpu {
namespace HWY_NAMESPACE {

Kernels<2> flat_kernels_on_target() {
    return {sum_forces<2>, move_particles<2>, confine_particles<2>, collide_strip<2>, choose_reactions<2>};
}

} // namespace HWY_NAMESPACE

#if HWY_ONCE
HWY_EXPORT(flat_kernels_on_target);

Kernels<2> flat_kernels() {
    return HWY_DYNAMIC_DISPATCH(flat_kernels_on_target)();
}
#endif

} // namespace motes::cpu
