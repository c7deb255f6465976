// All that a context owns comes from its Allocator, and any allocation may fail.
#ifndef TENSORC_RUNTIME_BASE_MEMORY_H_
#define TENSORC_RUNTIME_BASE_MEMORY_H_

#include <cstddef>
#include <memory>
#include <new>
#include <utility>

namespace tensorc::runtime {

// From this size on, a block that is kept between calls goes when a module does.
inline constexpr size_t kLargeBlock = size_t{1} << 20;

// Takes what any Allocator gave, or null.
void Free(void* memory);

// The size that `memory` was allocated with.
size_t SizeOf(const void* memory);

struct Deleter {
  template <typename T>
  void operator()(T* object) const {
    object->~T();
    Free(object);
  }
};

// One object, or an array of elements that need no destructor.
template <typename T>
using Owned = std::unique_ptr<T, Deleter>;

// The host's callbacks, or by default the system's memory, with huge pages for large blocks.
struct Allocator {
  void* user_data = nullptr;
  void* (*allocate)(void* user_data, size_t size, size_t alignment) = nullptr;
  void (*deallocate)(void* user_data, void* memory, size_t size) = nullptr;

  // Aligned to kAlignment. Null on failure, here and below.
  void* Allocate(size_t size) const;
  void* AllocateZeroed(size_t size) const;

  template <typename T, typename... Args>
  Owned<T> New(Args&&... args) const {
    void* memory = Allocate(sizeof(T));
    return Owned<T>(memory == nullptr ? nullptr : new (memory) T(std::forward<Args>(args)...));
  }

  // Zero-filled.
  template <typename T>
  Owned<T> NewArray(size_t count) const {
    return Owned<T>(static_cast<T*>(AllocateZeroed(count * sizeof(T))));
  }

  Owned<char> Copy(const char* text) const;
};

}  // namespace tensorc::runtime

#endif  // TENSORC_RUNTIME_BASE_MEMORY_H_
