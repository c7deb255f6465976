#ifndef TENSORC_TESTS_COMPILER_ANALYSIS_INDICES_H_
#define TENSORC_TESTS_COMPILER_ANALYSIS_INDICES_H_

#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "compiler/analysis/region.h"
#include "compiler/frontend/script/parser.h"
#include "compiler/ir/ops.h"
#include "compiler/ir/printer.h"
#include "tests/support/status.h"

namespace tensorc {

// Index expressions from text, over the sizes n, m and p and the loops that a test adds.
class Indices : public testing::Test {
 protected:
  Indices() {
    for (const char* name : {"n", "m", "p"}) vars_.push_back(MakeVar(name, kIndex, VarRole::kSize));
  }

  Expr Parse(const std::string& text) const {
    const SyntaxTree tree = OrDie(ParseSyntax(text, "<test>"));
    return OrDie(ParseIndex(tree, (*tree.root)[0][0], vars_));
  }
  Expr Condition(const std::string& text) const {
    return Parse(absl::StrCat("T.Select(", text, ", 1, 0)"))[0];
  }

  LoopRange Declare(const std::string& name, const std::string& extent) {
    const Expr parsed = Parse(extent);
    vars_.push_back(IndexVar(name));
    return {vars_.back(), Index(0), parsed};
  }
  // A loop that we are inside.
  void Loop(const std::string& name, const std::string& extent) {
    Enter({{Declare(name, extent)}, {}}, facts);
  }

  Facts facts;

 private:
  std::vector<Var> vars_;
};

}  // namespace tensorc

#endif  // TENSORC_TESTS_COMPILER_ANALYSIS_INDICES_H_
