#include "compiler/codegen/llvm/digest.h"

#include <llvm-c/Core.h>
#include <llvm-c/blake3.h>
#include <cstdint>
#include "absl/strings/str_cat.h"

namespace tensorc {

std::string DigestOf(std::span<const std::string_view> parts) {
  llvm_blake3_hasher hasher;
  llvm_blake3_hasher_init(&hasher);
  unsigned major = 0;
  unsigned minor = 0;
  unsigned patch = 0;
  LLVMGetVersion(&major, &minor, &patch);
  const unsigned version[] = {major, minor, patch};
  llvm_blake3_hasher_update(&hasher, version, sizeof(version));
  for (const std::string_view part : parts) {
    const uint64_t size = part.size();
    llvm_blake3_hasher_update(&hasher, &size, sizeof(size));
    llvm_blake3_hasher_update(&hasher, part.data(), size);
  }
  uint8_t digest[20];
  llvm_blake3_hasher_finalize(&hasher, digest, sizeof(digest));
  std::string text;
  for (const uint8_t byte : digest) absl::StrAppend(&text, absl::Hex(byte, absl::kZeroPad2));
  return text;
}

}  // namespace tensorc
