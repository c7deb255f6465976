// A hash that different inputs never share in practice. It lies here because LLVM provides it.

#ifndef TENSORC_COMPILER_CODEGEN_LLVM_DIGEST_H_
#define TENSORC_COMPILER_CODEGEN_LLVM_DIGEST_H_

#include <span>
#include <string>
#include <string_view>

namespace tensorc {

// In hexadecimal. It also covers where each part ends, and LLVM's version.
std::string DigestOf(std::span<const std::string_view> parts);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_CODEGEN_LLVM_DIGEST_H_
