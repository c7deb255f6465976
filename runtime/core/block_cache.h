#ifndef TENSORC_RUNTIME_CORE_BLOCK_CACHE_H_
#define TENSORC_RUNTIME_CORE_BLOCK_CACHE_H_

#include <atomic>
#include <cstddef>

#include "runtime/base/memory.h"

namespace tensorc::runtime {

// Keeps workspaces between calls, so that a repeated call allocates nothing. It takes no lock, so
// it is whole after a fork.
class BlockCache {
 public:
  BlockCache(const Allocator& allocator, size_t max_bytes)
      : allocator_(allocator), max_bytes_(max_bytes) {}
  ~BlockCache();
  BlockCache(const BlockCache&) = delete;
  BlockCache& operator=(const BlockCache&) = delete;

  // Null on failure.
  void* Lease(size_t size);
  // `generation` was read before the block was leased.
  void Return(void* block, uint64_t generation);

  uint64_t generation() const { return generation_.load(std::memory_order_relaxed); }
  // Those that are leased go when they come back.
  void DropLargeBlocks();

 private:
  static constexpr size_t kCapacity = 256;

  const Allocator& allocator_;
  const size_t max_bytes_;
  std::atomic<uint64_t> generation_ = 0;
  std::atomic<size_t> bytes_ = 0;
  std::atomic<void*> blocks_[kCapacity] = {};
};

}  // namespace tensorc::runtime

#endif  // TENSORC_RUNTIME_CORE_BLOCK_CACHE_H_
