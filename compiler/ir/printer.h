#ifndef TENSORC_COMPILER_IR_PRINTER_H_
#define TENSORC_COMPILER_IR_PRINTER_H_

#include <cstdint>
#include <string>
#include <vector>

#include "compiler/ir/func.h"

namespace tensorc {

// The loops and blocks to underline, in a comment below their first line.
struct Marks {
  std::vector<Var> loops;
  std::vector<int64_t> blocks;
};

// Script text that parses back to an equal function. Lowered code prints too, but only for reading.
std::string ToScript(const Func& func, const Marks& marks = {});
std::string ToScript(const Program& program);
// Parts of a function, for messages. An expression prints as it would in an index.
std::string ToScript(const Stmt& stmt, const Marks& marks = {});
std::string ToScript(const Expr& expr);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_IR_PRINTER_H_
