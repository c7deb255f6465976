#include "runtime/core/block_cache.h"

#include <atomic>
#include <cstddef>
#include <utility>

#include "runtime/base/memory.h"

namespace tensorc::runtime {

BlockCache::~BlockCache() {
  for (std::atomic<void*>& entry : blocks_) Free(entry);
}

void* BlockCache::Lease(size_t size) {
  void* too_small = nullptr;
  for (std::atomic<void*>& entry : blocks_) {
    if (entry.load(std::memory_order_relaxed) == nullptr) continue;
    void* block = entry.exchange(nullptr, std::memory_order_acquire);
    if (block == nullptr) continue;
    const size_t held = SizeOf(block);
    bytes_.fetch_sub(held, std::memory_order_relaxed);
    // A far larger block is left for whatever needed it, which may come next.
    if (held >= size && (held < kLargeBlock || held / 4 <= size)) {
      if (too_small != nullptr) Return(too_small, generation());
      return block;
    }
    if (held < size && (too_small == nullptr || held > SizeOf(too_small)))
      std::swap(block, too_small);
    if (block != nullptr) Return(block, generation());
  }
  // Replacing small blocks leaves few more of them than were ever in use at once.
  Free(too_small);
  return allocator_.Allocate(size);
}

void BlockCache::DropLargeBlocks() {
  const uint64_t outdated = generation_.fetch_add(1, std::memory_order_relaxed);
  for (std::atomic<void*>& entry : blocks_) {
    if (entry.load(std::memory_order_relaxed) == nullptr) continue;
    void* block = entry.exchange(nullptr, std::memory_order_acquire);
    if (block == nullptr) continue;
    bytes_.fetch_sub(SizeOf(block), std::memory_order_relaxed);
    Return(block, outdated);
  }
}

void BlockCache::Return(void* block, uint64_t generation) {
  const size_t size = SizeOf(block);
  if (size >= kLargeBlock && generation != this->generation()) return Free(block);
  if (bytes_.fetch_add(size, std::memory_order_relaxed) + size <= max_bytes_) {
    for (std::atomic<void*>& entry : blocks_) {
      void* empty = nullptr;
      if (entry.compare_exchange_strong(empty, block, std::memory_order_release)) return;
    }
  }
  bytes_.fetch_sub(size, std::memory_order_relaxed);
  Free(block);
}

}  // namespace tensorc::runtime
