#include "runtime/cpu/image.h"

#include <elf.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cerrno>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>

#include "runtime/base/error.h"
#include "tensorc/runtime.h"

namespace tensorc::runtime {
namespace {

#if defined(__x86_64__)
constexpr uint16_t kMachine = EM_X86_64;
constexpr uint64_t kRelative = R_X86_64_RELATIVE;
#else
constexpr uint16_t kMachine = EM_AARCH64;
constexpr uint64_t kRelative = R_AARCH64_RELATIVE;
#endif

constexpr uint64_t kMaxImageSize = uint64_t{1} << 32;
constexpr int64_t kPackedRelocations = 36;  // DT_RELR, which older headers lack.

bool IsWithin(uint64_t offset, uint64_t size, uint64_t limit) {
  return offset <= limit && size <= limit - offset;
}

uint64_t PageDown(uint64_t address) { return address & -static_cast<uint64_t>(getpagesize()); }

uint64_t PageUp(uint64_t address) { return PageDown(address + getpagesize() - 1); }

int ProtectionOf(const Elf64_Phdr& segment) {
  return PROT_READ | ((segment.p_flags & PF_W) != 0 ? PROT_WRITE : 0) |
         ((segment.p_flags & PF_X) != 0 ? PROT_EXEC : 0);
}

}  // namespace

Image::~Image() {
  if (base_ != nullptr) munmap(base_, size_);
}

const Elf64_Phdr* Image::Find(uint64_t address, uint64_t size, uint32_t flags) const {
  for (const Elf64_Phdr& segment : segments_) {
    if (segment.p_type == PT_LOAD && (segment.p_flags & flags) == flags &&
        IsWithin(address - segment.p_vaddr, size, segment.p_filesz)) {
      return &segment;
    }
  }
  return nullptr;
}

template <typename T>
bool Image::View(uint64_t address, uint64_t size, std::span<const T>* out) const {
  const Elf64_Phdr* segment = Find(address, size, 0);
  if (segment == nullptr) return false;
  const uint64_t offset = segment->p_offset + (address - segment->p_vaddr);
  if (offset % alignof(T) != 0) return false;
  *out = {reinterpret_cast<const T*>(file_.data() + offset), size / sizeof(T)};
  return true;
}

const char* Image::ParseDynamic(const Elf64_Phdr& segment) {
  std::span<const Elf64_Dyn> entries;
  if (!View(segment.p_vaddr, segment.p_filesz, &entries)) return "has a misplaced dynamic table";
  uint64_t address = 0;
  uint64_t size = 0;
  for (const Elf64_Dyn& entry : entries) {
    switch (entry.d_tag) {
      case DT_RELA:
        address = entry.d_un.d_ptr;
        break;
      case DT_RELASZ:
        size = entry.d_un.d_val;
        break;
      case DT_NEEDED:
      case DT_JMPREL:
      case DT_REL:
      case kPackedRelocations:
      case DT_INIT:
      case DT_INIT_ARRAY:
        return "needs a dynamic linker";
    }
  }
  if (size > 0 && !View(address, size, &relocations_)) return "has misplaced relocations";
  for (const Elf64_Rela& relocation : relocations_) {
    if (relocation.r_info != kRelative) return "has a relocation that is not relative";
    if (Find(relocation.r_offset, sizeof(void*), PF_W) == nullptr)
      return "relocates read-only data";
  }
  return nullptr;
}

const char* Image::ParseSegments() {
  if (file_.size() < sizeof(Elf64_Ehdr)) return "is not ELF";
  const auto& header = *reinterpret_cast<const Elf64_Ehdr*>(file_.data());
  if (std::memcmp(header.e_ident, ELFMAG, SELFMAG) != 0 || header.e_ident[EI_CLASS] != ELFCLASS64 ||
      header.e_type != ET_DYN || header.e_machine != kMachine) {
    return "is not a shared object for this architecture";
  }
  if (header.e_phentsize != sizeof(Elf64_Phdr) || header.e_phoff % alignof(Elf64_Phdr) != 0 ||
      !IsWithin(header.e_phoff, header.e_phnum * sizeof(Elf64_Phdr), file_.size())) {
    return "has a misplaced segment table";
  }
  segments_ = {reinterpret_cast<const Elf64_Phdr*>(file_.data() + header.e_phoff), header.e_phnum};
  for (const Elf64_Phdr& segment : segments_) {
    if (segment.p_type == PT_TLS) return "has thread-local data";
    if (segment.p_type != PT_LOAD) continue;
    if (!IsWithin(segment.p_offset, segment.p_filesz, file_.size()) ||
        !IsWithin(segment.p_vaddr, segment.p_memsz, kMaxImageSize) ||
        segment.p_filesz > segment.p_memsz) {
      return "has a misplaced segment";
    }
    if (segment.p_vaddr < size_) return "has segments that share a page";
    if ((segment.p_flags & (PF_W | PF_X)) == (PF_W | PF_X)) return "has writable code";
    size_ = PageUp(segment.p_vaddr + segment.p_memsz);
  }
  for (const Elf64_Phdr& segment : segments_) {
    if (segment.p_type == PT_DYNAMIC) return ParseDynamic(segment);
  }
  return nullptr;
}

tc_error* Image::Parse(std::span<const char> file) {
  file_ = file;
  const char* fault = ParseSegments();
  return fault == nullptr ? nullptr : Error(TC_INVALID_MODULE, "the module's code %s", fault);
}

tc_error* Image::Map() {
  void* mapping = mmap(nullptr, size_, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (mapping == MAP_FAILED) return OutOfMemory();
  base_ = static_cast<char*>(mapping);
  for (const Elf64_Phdr& segment : segments_) {
    if (segment.p_type != PT_LOAD) continue;
    char* start = base_ + segment.p_vaddr;
    std::memcpy(start, file_.data() + segment.p_offset, segment.p_filesz);
    __builtin___clear_cache(start, start + segment.p_filesz);
    const uint64_t first = PageDown(segment.p_vaddr);
    const uint64_t last = PageUp(segment.p_vaddr + segment.p_memsz);
    if (mprotect(base_ + first, last - first, ProtectionOf(segment)) == 0) continue;
    if (errno == ENOMEM) return OutOfMemory();
    return Error(TC_UNSUPPORTED,
                 "cannot map code: %m; link it instead, with `tensorc build --emit object`");
  }
  for (const Elf64_Rela& relocation : relocations_) {
    const uintptr_t target = reinterpret_cast<uintptr_t>(base_) + relocation.r_addend;
    std::memcpy(base_ + relocation.r_offset, &target, sizeof(target));
  }
  return nullptr;
}

}  // namespace tensorc::runtime
