#include "huge_pages.hpp"

#include <cstdint>
#include <new>

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace motes::cpu {

void* allocate_pages(std::size_t bytes) {
    void* const memory = ::operator new(bytes);
#ifdef __linux__
    // Only whole huge pages within the block are affected, so no memory is wasted. It is a hint, and may be refused.
    constexpr std::size_t page = 4096, huge_page = 2 << 20;
    const std::size_t lead = (page - reinterpret_cast<std::uintptr_t>(memory) % page) % page;
    if (bytes >= huge_page) madvise(static_cast<char*>(memory) + lead, bytes - lead, MADV_HUGEPAGE);
#endif
    return memory;
}

} // namespace motes::cpu
