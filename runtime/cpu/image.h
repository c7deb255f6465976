// Maps an ELF shared object with no dynamic linker, file or descriptor. It imports nothing, so
// copying its segments and adding the base address to its pointers is all there is to do.
#ifndef TENSORC_RUNTIME_CPU_IMAGE_H_
#define TENSORC_RUNTIME_CPU_IMAGE_H_

#include <elf.h>

#include <cstddef>
#include <cstdint>
#include <span>

#include "tensorc/runtime.h"

namespace tensorc::runtime {

class Image {
 public:
  Image() = default;
  ~Image();
  Image(const Image&) = delete;
  Image& operator=(const Image&) = delete;

  // Checks that `file`, which must outlive this, is an image for this machine.
  tc_error* Parse(std::span<const char> file);
  bool IsCode(uint64_t address) const { return Find(address, 1, PF_X) != nullptr; }

  // No page is ever both writable and executable.
  tc_error* Map();
  template <typename Function>
  Function At(uint64_t address) const {
    return reinterpret_cast<Function>(base_ + address);
  }

 private:
  // The segment with all of `flags` whose bytes in the file hold that range, or null.
  const Elf64_Phdr* Find(uint64_t address, uint64_t size, uint32_t flags) const;
  template <typename T>
  bool View(uint64_t address, uint64_t size, std::span<const T>* out) const;
  // These return what is wrong, or null.
  const char* ParseSegments();
  const char* ParseDynamic(const Elf64_Phdr& segment);

  std::span<const char> file_;
  std::span<const Elf64_Phdr> segments_;
  std::span<const Elf64_Rela> relocations_;
  char* base_ = nullptr;
  size_t size_ = 0;
};

}  // namespace tensorc::runtime

#endif  // TENSORC_RUNTIME_CPU_IMAGE_H_
