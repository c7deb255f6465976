// Lists of words that spaces separate, as features and extensions are written.
#ifndef TENSORC_RUNTIME_BASE_WORDS_H_
#define TENSORC_RUNTIME_BASE_WORDS_H_

#include <cstring>
#include <string_view>

namespace tensorc::runtime {

// Removes the first word from `list` and returns it. Empty at the end.
inline std::string_view TakeWord(const char*& list) {
  list += std::strspn(list, " ");
  const std::string_view word(list, std::strcspn(list, " "));
  list += word.size();
  return word;
}

// The first word of `needed` that `offered` lacks, or an empty one.
inline std::string_view FirstMissingWord(const char* needed, const char* offered) {
  while (true) {
    const std::string_view word = TakeWord(needed);
    const char* rest = offered;
    std::string_view candidate = TakeWord(rest);
    while (!candidate.empty() && candidate != word) candidate = TakeWord(rest);
    if (candidate.empty()) return word;
  }
}

}  // namespace tensorc::runtime

#endif  // TENSORC_RUNTIME_BASE_WORDS_H_
