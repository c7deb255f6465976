// What the compiler has to say about how it scheduled a function.

#ifndef TENSORC_COMPILER_BASE_REMARKS_H_
#define TENSORC_COMPILER_BASE_REMARKS_H_

#include <string>
#include <vector>

namespace tensorc {

// One for each stage of the scheduled function.
struct Remark {
  std::string stage;  // The name of the block, or else of the buffer that it writes.
  std::string rule;   // The one that scheduled it.
  std::vector<std::string> refusals;  // "<rule>: <reason>" for each that was tried before.
  std::string location;               // "conv.py:9:22"; may be empty.
  // The stage is heavy and runs in source order, which the user is told without asking.
  bool is_note = false;
};

}  // namespace tensorc

#endif  // TENSORC_COMPILER_BASE_REMARKS_H_
