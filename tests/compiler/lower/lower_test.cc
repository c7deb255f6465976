#include <string>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "compiler/analysis/verify.h"
#include "compiler/arith/facts.h"
#include "compiler/ir/ops.h"
#include "compiler/ir/traverse.h"
#include "compiler/lower/lower.h"
#include "compiler/lower/peel_tails.h"
#include "compiler/lower/plan_memory.h"
#include "gtest/gtest.h"
#include "tests/support/native.h"
#include "tests/support/script.h"
#include "tests/support/status.h"

namespace tensorc {
namespace {

Func Kernel(const std::string& params, const std::string& body) {
  const char* size = params.find("\"n\"") != std::string::npos ? "\n    n = T.int64()" : "";
  return ParseOrDie(absl::StrCat("@T.prim_func\ndef main(", params, "):", size,
                                 absl::StrReplaceAll(body, {{"\n", "\n    "}})));
}

LoweredFunc Lowered(const Func& func) {
  // Being watched makes it verify each step.
  return OrDie(Lower(func, [](absl::string_view, const Func&) {}));
}

int Count(const Func& func, ExprKind kind) {
  int count = 0;
  ForEachExpr(Lowered(func).func.body,
              [&](const Expr& expr) { count += expr.kind() == kind ? 1 : 0; });
  return count;
}

TEST(Vectorize, MasksOnlyTheLastVector) {
  const Func func = Kernel(R"(A: T.Buffer(("n",)), B: T.Buffer(("n",)))", R"(
for i in T.vectorized(n):
    B[i] = A[i] + 1)");
  EXPECT_EQ(Count(func, ExprKind::kLoad), 1);
  EXPECT_EQ(Count(func, ExprKind::kMaskedLoad), 1);
  for (const int64_t n : {0, 1, 16, 37})
    EXPECT_THAT(func, RunsLikeInterpreter({.sizes = {{"n", n}}}));
}

TEST(Vectorize, KeepsGuardedLoadsAndChecksGuarded) {
  EXPECT_THAT(Kernel(R"(A: T.Buffer((5,)), At: T.Buffer((8,), "int32"), B: T.Buffer((8,)))", R"(
for i in T.vectorized(8):
    if At[i] >= 0 and At[i] < 5 and A[At[i]] > 0:
        B[i] = A[At[i] * At[i] // T.max(At[i], 1)]
    else:
        B[i] = T.if_then_else(i > 2, A[i - 3], 0.0))"),
              RunsLikeInterpreter());
}

TEST(Vectorize, EvaluatesAConditionBeforeTheBodyChangesIt) {
  EXPECT_THAT(Kernel("A: T.Buffer((8,)), B: T.Buffer((8,))", R"(
for i in T.vectorized(8):
    if A[i] > 0:
        A[i] = -1
        B[i] = 1
    else:
        B[i] = 2)"),
              RunsLikeInterpreter());
}

TEST(Vectorize, GivesEachLaneItsOwnTemporaries) {
  EXPECT_THAT(Kernel("A: T.Buffer((8, 3)), B: T.Buffer((8,))", R"(
for i in T.vectorized(8):
    total: T.float32 = 0.0
    for k in range(3):
        total += A[i, k]
    B[i] = total)"),
              RunsLikeInterpreter());
}

TEST(Vectorize, MasksLanesWithPathsOfTheirOwn) {
  const Func func = Kernel("A: T.Buffer((8, 8)), B: T.Buffer((8,))", R"(
for i in T.vectorized(8):
    for k in range(i):
        B[i] += A[i, k])");
  EXPECT_GT(Count(func, ExprKind::kRamp), 0);
  EXPECT_THAT(func, RunsLikeInterpreter());
}

TEST(Vectorize, TransposesNestedLoopsInRegisters) {
  struct Tile {
    int rows;
    int columns;
    const char* type;
  };
  for (const auto& [rows, columns, type] : {Tile{4, 4, "float32"},
                                            {16, 16, "float32"},
                                            {7, 16, "float32"},
                                            {8, 3, "float64"},
                                            {16, 16, "uint8"},
                                            {32, 5, "int16"}}) {
    SCOPED_TRACE(absl::StrCat(rows, " by ", columns, " of ", type));
    const Func func =
        Kernel(absl::StrCat("A: T.Buffer((", columns, ", ", rows, "), '", type, "'), B: T.Buffer((",
                            rows, ", ", columns, "), '", type, "')"),
               absl::StrCat("\nfor i in T.vectorized(", rows, "):\n    for j in T.vectorized(",
                            columns, "):\n        B[i, j] = A[j, i]"));
    EXPECT_FALSE(AnyExpr(Lowered(func).func.body, [](const Expr& expr) {
      return expr.kind() == ExprKind::kRamp && !IsInt(expr[1], 1);
    }));
    EXPECT_THAT(func, RunsLikeInterpreter({.min_int = 0, .max_int = 100}));
  }
}

TEST(Vectorize, FindsDotProducts) {
  const Func func = Kernel(
      R"(A: T.Buffer((4,), "uint8"), B: T.Buffer((8, 4), "int8"), C: T.Buffer((8,), "int32"))", R"(
for j in T.vectorized(8):
    for k in range(4):
        C[j] += T.Cast("int32", A[k]) * T.Cast("int32", B[j, k]))");
  EXPECT_EQ(Count(func, ExprKind::kDotAccumulate), 1);
  EXPECT_THAT(func, RunsLikeInterpreter({.min_int = -128, .max_int = 127}));
}

TEST(PeelTails, DropsClampsFromTheInterior) {
  const Func func = Kernel("A: T.Buffer((64,)), B: T.Buffer((64,))", R"(
for i in range(8):
    for j in T.vectorized(8):
        B[i * 8 + j] = A[T.max(i * 8 + j - 1, 0)] + A[T.min(i * 8 + j + 1, 63)])");
  EXPECT_EQ(Count(func, ExprKind::kLoad), 4);
  EXPECT_EQ(Count(func, ExprKind::kMax), 1);
  EXPECT_THAT(func, RunsLikeInterpreter());
}

TEST(Passes, NameTheFirstThatBreaksTheFunction) {
  std::vector<std::string> seen;
  const PassObserver observer = [&](absl::string_view pass, const Func&) {
    seen.emplace_back(pass);
  };
  const Func func = Kernel("A: T.Buffer((8,))", "\nfor i in range(8):\n    A[i] = 1");
  Passes passes(func, observer);
  passes.After("keep", func.body);
  EXPECT_OK(passes.status());
  passes.After("drop the loop", func.body.As<For>()->body);
  passes.After("keep again", passes.body());
  EXPECT_THAT(passes.status(), FailsWith(kInternalError, "after the pass 'drop the loop'"));
  EXPECT_THAT(seen, testing::ElementsAre("keep", "drop the loop", "keep again"));
}

TEST(Vectorize, NamesTheMasksOfALongChainOfBranches) {
  const auto size_of = [](int branches) {
    std::string body = "\nfor i in T.vectorized(n):";
    for (int k = 0; k < branches; ++k) {
      absl::StrAppend(&body, "\n    ", k > 0 ? "elif" : "if", " i % 97 == ", k,
                      ":\n        A[i] += ", k);
    }
    const Func func = Kernel(R"(A: T.Buffer(("n",)))", body);
    EXPECT_THAT(func, RunsLikeInterpreter({.sizes = {{"n", 50}}}));
    return Count(func, ExprKind::kFloorMod);
  };
  EXPECT_LT(size_of(48), 3 * size_of(24));
}

TEST(PlanMemory, SharesTheWorkspaceByLifetime) {
  std::string body = "\nT0 = T.alloc_buffer((4096,))\nfor i in range(4096):\n    T0[i] = A[i]";
  for (int i = 1; i < 6; ++i) {
    absl::StrAppend(&body, "\nT", i, " = T.alloc_buffer((4096,))\nfor i in range(4096):\n    T", i,
                    "[i] = T", i - 1, "[4095 - i] + 1");
  }
  const Func func =
      Kernel("A: T.Buffer((4096,))", body + "\nfor i in range(4096):\n    A[i] = T5[i]");
  EXPECT_EQ(AsInt(Simplify(Lowered(func).workspace_bytes)), 2 * 4096 * 4);
  EXPECT_THAT(func, RunsLikeInterpreter());
}

TEST(PlanMemory, ShrinksATemporaryToItsTileAndGivesEachWorkerOne) {
  const Func func = Kernel("A: T.Buffer((9, 2048))", R"(
for i in T.parallel(9):
    Copy = T.alloc_buffer((9, 2048))
    for j in range(2048):
        Copy[i, j] = A[i, j]
    for j in range(2048):
        A[i, j] = Copy[i, 2047 - j])");
  const Expr for_three = RewriteExprs(Lowered(func).workspace_bytes, [](const Expr& expr) {
    return expr.kind() == ExprKind::kWorkerCount ? Index(3) : expr;
  });
  EXPECT_EQ(AsInt(Simplify(for_three)), 3 * 2048 * 4);
  EXPECT_THAT(func, RunsLikeInterpreter());
}

TEST(Unroll, NamesItsLimit) {
  EXPECT_THAT(Lower(Kernel("A: T.Buffer((1,))", R"(
for i in T.unroll(2000):
    for j in T.unroll(2000):
        A[0] += 1)")),
              FailsWith(kProgramError, "limit of 1000000 statements"));
}

}  // namespace
}  // namespace tensorc
