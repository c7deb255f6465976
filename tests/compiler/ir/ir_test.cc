#include <cmath>
#include <limits>

#include "compiler/ir/equal.h"
#include "compiler/ir/ops.h"
#include "compiler/ir/traverse.h"
#include "gtest/gtest.h"

namespace tensorc {
namespace {

TEST(RoundToType, SendsTiesToEvenAndKeepsSubnormals) {
  EXPECT_EQ(RoundToType(2049, kFloat16), 2048);
  EXPECT_EQ(RoundToType(2051, kFloat16), 2052);
  EXPECT_EQ(RoundToType(std::ldexp(1.4, -24), kFloat16), std::ldexp(1, -24));
  EXPECT_EQ(RoundToType(65519, kFloat16), 65504);
  EXPECT_EQ(RoundToType(65520, kFloat16), std::numeric_limits<double>::infinity());
  EXPECT_EQ(RoundToType(257, kBFloat16), 256);
}

TEST(Diagnostic, UnderlinesByCodePointAndKeepsTabs) {
  const SourceFile file{"f.py", "first\n\tgröße = bad + 1\n", 10};
  EXPECT_EQ(Diagnostic(&file, {2, 10, 3}, "no"),
            "f.py:11:10: error: no\n\tgröße = bad + 1\n\t        ^~~");
}

TEST(Expr, IsReleasedWithoutRecursion) {
  const Var x = MakeVar("x", kFloat32, VarRole::kValue);
  Expr sum = x;
  for (int i = 0; i < 300'000; ++i) sum = sum + x;
  EXPECT_EQ(sum->depth, 300'001);
}

TEST(Substitute, GivesATemporaryItsNewShapeEverywhere) {
  const Var n = IndexVar("n");
  const Buffer row({"row", kInt64, {n}});
  const Stmt body = Substitute(MakeSeq({MakeStmt(Allocate{row}), MakeStore(row, {Index(0)}, n)}),
                               {{n, Index(4)}});
  const Buffer allocated = StmtsOf(body)[0].As<Allocate>()->buffer;
  EXPECT_TRUE(IsInt(allocated->shape[0], 4));
  EXPECT_EQ(StmtsOf(body)[1].As<Store>()->buffer, allocated);
}

TEST(CloneStmt, IsEqualButDefinesItsOwnVariables) {
  const Var i = IndexVar("i");
  const Buffer out({"out", kInt64, {Index(4)}});
  const Stmt loop = MakeFor(i, Index(4), MakeStore(out, {i}, i));
  const Stmt copy = CloneStmt(loop);
  EXPECT_TRUE(Equal(loop, copy));
  EXPECT_FALSE(UsesVar(copy, i));
  EXPECT_FALSE(Equal(loop, MakeFor(i, Index(4), MakeStore(out, {i}, i + 1))));
}

}  // namespace
}  // namespace tensorc
