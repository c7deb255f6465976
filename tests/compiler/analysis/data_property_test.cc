// Random typed expressions on edge values: simplifying one must not change what it gives.

#include <cstdlib>
#include <string>
#include <utility>
#include <vector>

#include "compiler/arith/facts.h"
#include "compiler/interp/interpreter.h"
#include "compiler/ir/ops.h"
#include "compiler/ir/printer.h"
#include "tests/support/random_expr.h"
#include "tests/support/status.h"

namespace tensorc {
namespace {

Expr LiteralOf(Scalar value, DType type) {
  return type.is_float() ? MakeFloat(type, value.f) : MakeInt(type, value.i);
}

// TENSORC_SEEDS makes a longer run.
TEST(DataProperty, SimplifyingKeepsTheValue) {
  const char* seeds = std::getenv("TENSORC_SEEDS");
  for (int seed = seeds != nullptr ? std::stoi(seeds) : 1000; seed > 0; --seed) {
    RandomExprs random(seed);
    const DType type = random.DrawType();
    const Expr expr = random.Draw(type, 1 + seed % 4);
    const Expr guess = random.Draw(kBool, 1 + seed % 2);
    // The facts are true of the values: at first there are none, and at last every value is known.
    for (size_t known = 0; known <= 3; ++known) {
      std::vector<std::pair<Var, Scalar>> values;
      Facts facts;
      for (const Var& var : random.vars()) {
        values.emplace_back(var, random.DrawValue(var.type()));
        if (values.size() % 3 < known) facts.Bind(var, LiteralOf(values.back().second, var.type()));
      }
      if (known > 0)
        facts.Assume(OrDie(interp::Interpret(guess, values)).i != 0 ? guess : Not(guess));
      const Expr simplified = facts.Simplify(expr);
      SCOPED_TRACE(
          absl::StrCat("seed ", seed, ": ", ToScript(expr), " became ", ToScript(simplified)));
      const Scalar wanted = OrDie(interp::Interpret(expr, values));
      ASSERT_EQ(simplified.type(), type);
      ASSERT_TRUE(IsSameValue(OrDie(interp::Interpret(simplified, values)), wanted, type));
      if (!type.is_float()) ASSERT_TRUE(facts.Bounds(expr).Contains({wanted.i, wanted.i}));
    }
  }
}

}  // namespace
}  // namespace tensorc
