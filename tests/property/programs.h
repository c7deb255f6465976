#ifndef TENSORC_TESTS_PROPERTY_PROGRAMS_H_
#define TENSORC_TESTS_PROPERTY_PROGRAMS_H_

#include <string>
#include <vector>

#include "compiler/ir/func.h"

namespace tensorc {

// Small programs of many kinds, each with odd, unit, zero and symbolic sizes. The symbols are n, m
// and p, and integer data stays within 0 to 3.
struct SampleProgram {
  std::string name;
  Func func;
  // Primitives that suit it and few others, in an order in which they tend to be accepted.
  std::vector<std::string> openings;
};
std::vector<SampleProgram> SamplePrograms();

}  // namespace tensorc

#endif  // TENSORC_TESTS_PROPERTY_PROGRAMS_H_
