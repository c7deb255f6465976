#include "runtime/base/memory.h"

#include <sys/mman.h>

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <cstring>

#include "runtime/format/kernel_abi.h"

namespace tensorc::runtime {
namespace {

constexpr size_t kHugePage = size_t{2} << 20;
constexpr size_t kLargestPage = size_t{64} << 10;
// From this size on, fewer TLB misses and cache conflicts repay the rest of a huge page.
constexpr size_t kWorthAHugePage = size_t{512} << 10;

// Precedes each block, so that freeing needs nothing else.
struct alignas(kAlignment) Header {
  size_t size;
  void* user_data;
  void (*deallocate)(void* user_data, void* memory, size_t size);
};

size_t MappedSize(size_t size) {
  const size_t unit = size % kHugePage >= kWorthAHugePage ? kHugePage : kLargestPage;
  return (size + unit - 1) & ~(unit - 1);
}

void* SystemAllocate(size_t size) {
  if (size < kWorthAHugePage) {
    void* memory = nullptr;
    return posix_memalign(&memory, kAlignment, size) == 0 ? memory : nullptr;
  }
  const size_t length = MappedSize(size);
  void* mapping =
      mmap(nullptr, length + kHugePage, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (mapping == MAP_FAILED) return nullptr;
  const size_t lead = -reinterpret_cast<uintptr_t>(mapping) % kHugePage;
  char* start = static_cast<char*>(mapping) + lead;
  if (lead > 0) munmap(mapping, lead);
  munmap(start + length, kHugePage - lead);
  madvise(start, length, MADV_HUGEPAGE);
  return start;
}

void SystemDeallocate(void* /*user_data*/, void* memory, size_t size) {
  if (size < kWorthAHugePage) {
    std::free(memory);
  } else {
    munmap(memory, MappedSize(size));
  }
}

}  // namespace

void Free(void* memory) {
  if (memory == nullptr) return;
  Header* header = static_cast<Header*>(memory) - 1;
  header->deallocate(header->user_data, header, header->size + sizeof(Header));
}

size_t SizeOf(const void* memory) { return (static_cast<const Header*>(memory) - 1)->size; }

void* Allocator::Allocate(size_t size) const {
  if (size > PTRDIFF_MAX - kHugePage) return nullptr;
  const size_t total = size + sizeof(Header);
  const bool is_hosts = allocate != nullptr;
  void* memory = is_hosts ? allocate(user_data, total, kAlignment) : SystemAllocate(total);
  if (memory == nullptr) return nullptr;
  return new (memory) Header{size, user_data, is_hosts ? deallocate : SystemDeallocate} + 1;
}

void* Allocator::AllocateZeroed(size_t size) const {
  void* memory = Allocate(size);
  const bool is_fresh_mapping = allocate == nullptr && size >= kWorthAHugePage;
  if (memory != nullptr && !is_fresh_mapping) std::memset(memory, 0, size);
  return memory;
}

Owned<char> Allocator::Copy(const char* text) const {
  const size_t size = std::strlen(text) + 1;
  Owned<char> copy = NewArray<char>(size);
  if (copy != nullptr) std::memcpy(copy.get(), text, size);
  return copy;
}

}  // namespace tensorc::runtime
