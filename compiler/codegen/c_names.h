#ifndef TENSORC_COMPILER_CODEGEN_C_NAMES_H_
#define TENSORC_COMPILER_CODEGEN_C_NAMES_H_

// Users' names and text as C, C++ and OpenCL C can hold them.
#include <map>
#include <string>

#include "absl/strings/string_view.h"

namespace tensorc {

// `text` with an underscore for each run of characters that no identifier may hold. It starts with
// a letter.
std::string AsIdentifier(absl::string_view text);

// `text` with nothing that would end a /* */ comment or upset a compiler.
std::string AsCommentText(absl::string_view text);

// Hands out distinct identifiers, each as close to the name asked for as is safe: none is a word
// of one of those languages, or could be a macro or a function of their standard headers.
class NameSupply {
 public:
  std::string Claim(absl::string_view wanted);

 private:
  std::map<std::string, int> uses_;
};

}  // namespace tensorc

#endif  // TENSORC_COMPILER_CODEGEN_C_NAMES_H_
