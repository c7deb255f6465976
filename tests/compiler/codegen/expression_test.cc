// Compiled code gives exactly what the interpreter gives, on random expressions and edge values.
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "compiler/interp/interpreter.h"
#include "compiler/ir/ops.h"
#include "compiler/ir/printer.h"
#include "compiler/ir/traverse.h"
#include "tests/compiler/codegen/llvm/kernel.h"
#include "tests/support/native.h"
#include "tests/support/random_expr.h"
#include "tests/support/status.h"

namespace tensorc {
namespace {

constexpr int kExprs = 40;
constexpr int kRows = 61;

// Writes each expression for each row of values, `lanes` rows at a time.
Func Tabulate(const std::vector<Var>& vars, const std::vector<Expr>& exprs, int lanes) {
  Func func{.name = "main"};
  const Var outer = IndexVar("outer");
  const Var lane = IndexVar("lane");
  const Expr row = outer * lanes + lane;
  VarMap loads;
  for (const Var& var : vars) {
    func.params.push_back({FlatBuffer(var->text, var.type(), kRows)});
    loads[var] = MakeLoad(func.params.back().buffer, {row});
  }
  std::vector<Stmt> stores;
  for (const Expr& expr : exprs) {
    func.params.push_back({FlatBuffer(absl::StrCat("out", stores.size()), expr.type(), kRows)});
    stores.push_back(MakeStore(func.params.back().buffer, {row}, Substitute(expr, loads)));
  }
  const Stmt body = MakeIf(Lt(row, Index(kRows)), MakeSeq(stores));
  return func.WithBody(MakeFor(outer, Index(CeilDiv(kRows, lanes)),
                               MakeFor(lane, Index(lanes), body, LoopKind::kVectorized)));
}

std::string Show(Scalar value, DType type) {
  return ToScript(type.is_float() ? MakeFloat(type, value.f) : MakeInt(type, value.i));
}

// --gtest_repeat with --gtest_shuffle draws other expressions each time.
void ExpectAgreement(const std::string& target, int lanes, bool runs = true) {
  const int shift = GTEST_FLAG_GET(shuffle) ? testing::UnitTest::GetInstance()->random_seed() : 0;
  RandomExprs random(shift * 1000 + lanes * 10 + target.size());
  std::vector<Expr> exprs(kExprs);
  for (int i = 0; i < kExprs; ++i) exprs[i] = random.Draw(random.DrawType(), 1 + i % 3);
  const std::vector<Var>& vars = random.vars();
  const Func func = Tabulate(vars, exprs, lanes);
  ASSERT_OK_AND_ASSIGN(const NativeFunction native, NativeFunction::Compile(func, target));
  if (!runs) return;

  interp::CallData data;
  for (const Param& param : func.params) {
    interp::Array& array =
        data.params.emplace_back(param.buffer->type, std::vector<int64_t>{kRows});
    for (int row = 0; row < kRows; ++row) array.Set(row, random.DrawValue(array.type()));
  }
  ASSERT_OK(native.Run(data));
  for (int i = 0; i < kExprs; ++i) {
    for (int row = 0; row < kRows; ++row) {
      std::vector<std::pair<Var, Scalar>> values;
      for (size_t v = 0; v < vars.size(); ++v) {
        if (UsesVar(exprs[i], vars[v])) values.emplace_back(vars[v], data.params[v].Get(row));
      }
      const DType type = exprs[i].type();
      const Scalar want = OrDie(interp::Interpret(exprs[i], values));
      const Scalar got = data.params[vars.size() + i].Get(row);
      if (IsSameValue(got, want, type)) continue;
      std::string where;
      for (const auto& [var, value] : values) {
        absl::StrAppend(&where, ", ", var->text, " = ", Show(value, var.type()));
      }
      ADD_FAILURE() << target << ", " << lanes << " lanes: " << ToScript(exprs[i]) << " is "
                    << Show(got, type) << ", not " << Show(want, type) << where;
      break;
    }
  }
}

TEST(RandomExpressions, AgreeWithTheInterpreterOnEachCpu) {
  for (const std::string& target : RunnableTargets()) {
    for (const int lanes : {1, 4, 7}) ExpectAgreement(target, lanes);
  }
  ExpectAgreement("cpu", 16);
}

TEST(RandomExpressions, AgreeWithTheInterpreterOnOpenCl) {
  for (const int lanes : {1, 4}) ExpectAgreement("opencl", lanes);
}

// An image that needed a helper of the compiler's library would fail to link.
TEST(RandomExpressions, LinkForEveryInstructionSet) {
  for (const char* target : {"x86-64-v2", "x86-64-v4,cpu=sapphirerapids", "aarch64"}) {
    for (const int lanes : {1, 5}) ExpectAgreement(target, lanes, false);
  }
}

}  // namespace
}  // namespace tensorc
