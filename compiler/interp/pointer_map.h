#ifndef TENSORC_COMPILER_INTERP_POINTER_MAP_H_
#define TENSORC_COMPILER_INTERP_POINTER_MAP_H_

#include <cstddef>
#include <cstdint>
#include <deque>
#include <utility>
#include <vector>

namespace tensorc::interp {

// A map from addresses that only grows, and whose values never move. The interpreter looks up every
// variable that it meets, and general hash maps take most of its time in an unoptimised build.
template <typename T>
class PointerMap {
 public:
  // Null if `key` has no value.
  T* Find(const void* key) { return EntryFor(key).value; }

  T& operator[](const void* key) {
    if (T* found = Find(key)) return *found;
    if (values_.size() * 2 >= mask_) Grow();
    EntryFor(key) = {key, &values_.emplace_back()};
    return values_.back();
  }

 private:
  struct Entry {
    const void* key = nullptr;
    T* value = nullptr;
  };

  Entry& EntryFor(const void* key) {
    Entry* entries = entries_.data();
    size_t at = (reinterpret_cast<uint64_t>(key) * 0x9E3779B97F4A7C15 >> 32) & mask_;
    while (entries[at].key != key && entries[at].key != nullptr) at = (at + 1) & mask_;
    return entries[at];
  }

  void Grow() {
    mask_ = mask_ * 2 + 1;
    for (const Entry& entry : std::exchange(entries_, std::vector<Entry>(mask_ + 1))) {
      if (entry.key != nullptr) EntryFor(entry.key) = entry;
    }
  }

  size_t mask_ = 63;
  std::vector<Entry> entries_ = std::vector<Entry>(mask_ + 1);
  std::deque<T> values_;
};

}  // namespace tensorc::interp

#endif  // TENSORC_COMPILER_INTERP_POINTER_MAP_H_
