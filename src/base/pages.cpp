#include "base/pages.hpp"

#ifdef __linux__
#include <sys/mman.h>

#include <memory>

namespace hazumi {
namespace {

class PageMemory final : public std::pmr::memory_resource {
    static constexpr std::size_t largeBlock = std::size_t{64} * 1024;  // bytes

    void* do_allocate(std::size_t bytes, std::size_t alignment) override {
        if (bytes < largeBlock) return std::pmr::new_delete_resource()->allocate(bytes, alignment);
        void* pages = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        return pages != MAP_FAILED ? pages : std::pmr::null_memory_resource()->allocate(bytes);  // throws bad_alloc
    }

    void do_deallocate(void* block, std::size_t bytes, std::size_t alignment) override {
        if (bytes < largeBlock)
            std::pmr::new_delete_resource()->deallocate(block, bytes, alignment);
        else
            munmap(block, bytes);
    }

    [[nodiscard]] bool do_is_equal(const memory_resource& other) const noexcept override { return this == &other; }
};

}  // namespace

std::pmr::memory_resource* pageMemory() {
    static auto* const memory = new PageMemory;  // never destroyed: a global may own a world
    return memory;
}

void givePagesBack(void* bytes, std::size_t count) {
    constexpr std::size_t page = std::size_t{64} * 1024;  // bytes; the largest that any processor has
    if (std::align(page, page, bytes, count) != nullptr) madvise(bytes, count / page * page, MADV_DONTNEED);
}

}  // namespace hazumi
#else
std::pmr::memory_resource* hazumi::pageMemory() { return std::pmr::new_delete_resource(); }
void hazumi::givePagesBack(void* /*bytes*/, std::size_t /*count*/) {}
#endif
