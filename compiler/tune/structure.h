#ifndef TENSORC_COMPILER_TUNE_STRUCTURE_H_
#define TENSORC_COMPILER_TUNE_STRUCTURE_H_

// What tells one function from another in tuning records. The hash may change between releases, so
// records also hold a script, from which each release works out its own.
#include <string>

#include "compiler/ir/func.h"

namespace tensorc::tune {

std::string RecordedScript(const Func& func);

// The names of variables and buffers and the layout of the text do not count.
std::string StructureOf(const Func& func);

// The same of its parameters, loops and accesses alone, which no change of the typing rules moves.
std::string OutlineOf(const Func& func);

}  // namespace tensorc::tune

#endif  // TENSORC_COMPILER_TUNE_STRUCTURE_H_
