#pragma once

#include <cstddef>
#include <vector>

namespace motes::cpu {

/// Memory from operator new. A large block is put on huge pages where the system allows, so that a million particles
/// cost far fewer page faults and TLB misses.
void* allocate_pages(std::size_t bytes);

template <class Element>
struct HugePageAllocator {
    using value_type = Element;

    HugePageAllocator() = default;
    template <class Other>
    explicit HugePageAllocator(const HugePageAllocator<Other>& /*other*/) {}

    Element* allocate(std::size_t count) { return static_cast<Element*>(allocate_pages(count * sizeof(Element))); }
    void deallocate(Element* elements, std::size_t /*count*/) { ::operator delete(elements); }
    bool operator==(const HugePageAllocator&) const = default;
};

template <class Element>
using LargeVector = std::vector<Element, HugePageAllocator<Element>>;

} // namespace motes::cpu
