#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include "runtime/format/module_format.h"

namespace tensorc::runtime {
namespace {

// One-to-one in each argument, so a changed word cannot be cancelled by unchanged ones.
uint64_t Mix(uint64_t state, uint64_t word) {
  return std::rotl((state ^ word) * 0x9e3779b97f4a7c15U, 29);
}

}  // namespace

uint64_t Checksum(const void* bytes, size_t size, uint64_t seed) {
  // Independent lanes keep the multiplier busy.
  using Block = std::array<uint64_t, 4>;
  Block lanes = {1, 2, 3, 4};
  const auto absorb = [&](size_t offset, size_t count) {
    Block words = {};
    std::memcpy(words.data(), static_cast<const char*>(bytes) + offset, count);
    for (size_t i = 0; i < lanes.size(); ++i) lanes[i] = Mix(lanes[i], words[i]);
  };
  size_t offset = 0;
  for (; size - offset >= sizeof(Block); offset += sizeof(Block)) absorb(offset, sizeof(Block));
  if (offset < size) absorb(offset, size - offset);
  uint64_t sum = Mix(seed, size);
  for (const uint64_t lane : lanes) sum = Mix(sum, lane);
  return sum;
}

}  // namespace tensorc::runtime
