#include "compiler/ir/builder.h"

#include "compiler/ir/typing.h"
#include "tests/support/script.h"
#include "tests/support/status.h"

namespace tensorc {
namespace {

TEST(Builder, BuildsAnImperativeKernel) {
  FuncBuilder builder("count");
  const Buffer a({.name = "a", .type = kInt32, .shape = {MakeVar("a_0", kIndex, VarRole::kSize)}});
  ASSERT_OK(builder.AddParam(a));
  const Var limit = MakeVar("limit", kInt8, VarRole::kValue);
  ASSERT_OK(builder.AddParam(limit));
  ASSERT_OK_AND_ASSIGN(const Buffer hits, builder.AddLocal("hits", kInt32, BareInt(0)));
  const Expr count = OrDie(TypedLoad(hits, {}));
  ASSERT_OK_AND_ASSIGN(const Var i, builder.BeginFor("i", BareInt(0), a->shape[0]));
  ASSERT_OK(builder.BeginIf(OrDie(TypedIntrinsic(">", {OrDie(TypedLoad(a, {i})), limit}))));
  ASSERT_OK(builder.AddStore(hits, {}, OrDie(TypedIntrinsic("+", {count, BareInt(1)}))));
  ASSERT_OK(builder.BeginElse());
  ASSERT_OK(builder.AddStore(a, {i}, i));
  ASSERT_OK(builder.End());
  ASSERT_OK(builder.End());
  ASSERT_OK(builder.AddReturn(count));
  EXPECT_THAT(OrDie(builder.Finish()), IsScript(R"(@T.prim_func
def count(a: T.Buffer(n, "int32"), limit: T.int8) -> T.int32:
    hits: T.int32 = 0
    for i in range(n):
        if a[i] > limit:
            hits += 1
        else:
            a[i] = i
    return hits
)"));
}

TEST(Builder, RefusesWhatIsOutOfScope) {
  FuncBuilder builder("f");
  const Buffer a({.name = "a", .type = kInt32, .shape = {MakeVar("a_0", kIndex, VarRole::kSize)}});
  ASSERT_OK(builder.AddParam(a));
  ASSERT_OK_AND_ASSIGN(const Var i, builder.BeginFor("i", BareInt(0), BareInt(4)));
  ASSERT_OK_AND_ASSIGN(const Buffer x, builder.AddLocal("x", kInt32, i));
  EXPECT_THAT(builder.Finish(), FailsWith(kProgramError, "not ended"));
  EXPECT_THAT(builder.BeginElse(), FailsWith(kProgramError, "no open 'if'"));
  ASSERT_OK(builder.End());
  EXPECT_THAT(builder.End(), FailsWith(kProgramError, "no open loop"));
  ASSERT_OK(builder.Finish());
  FuncBuilder other = builder;
  ASSERT_OK(builder.AddStore(a, {i}, BareInt(0)));
  EXPECT_THAT(builder.Finish(), FailsWith(kProgramError, "'i' has no value here"));
  ASSERT_OK(other.AddStore(x, {}, BareInt(0)));
  EXPECT_THAT(other.Finish(), FailsWith(kProgramError, "buffer 'x' is neither"));
}

TEST(Builder, RefusesAWiderValueForALocalThatBeganUntyped) {
  FuncBuilder builder("f");
  ASSERT_OK_AND_ASSIGN(const Buffer total, builder.AddLocal("total", BareInt(0)));
  EXPECT_OK(builder.AddStore(total, {}, MakeVar("x", kInt16, VarRole::kValue)));
  EXPECT_THAT(builder.AddStore(total, {}, MakeVar("x", kInt64, VarRole::kValue)),
              FailsWith(kProgramError, "'total' began as int32 but is given int64"));
}

Expr SquaredAgainAndAgain(Expr power, int times) {
  for (int i = 0; i < times; ++i) power = OrDie(TypedBinary(ExprKind::kMul, power, power));
  return power;
}

TEST(Builder, NamesThePartsOfAnExpressionThatWouldExplodeWhenWrittenOut) {
  const Expr power = SquaredAgainAndAgain(MakeVar("x", kFloat32, VarRole::kValue), 100);
  EXPECT_LT(OrDie(WithinLimits(power))->size, 1000);
}

TEST(Builder, RefusesWhatExplodesAndCannotBeNamed) {
  // Each copy of a host call is a call of its own.
  const Expr power = SquaredAgainAndAgain(OrDie(TypedCallPacked(kFloat32, "g", {})), 18);
  EXPECT_THAT(WithinLimits(SquaredAgainAndAgain(power, 1)), FailsWith(kProgramError, "too large"));
  FuncBuilder builder("f");
  absl::Status status;
  for (int i = 0; i < 40 && status.ok(); ++i) status = builder.AddBind("y", power).status();
  EXPECT_THAT(status, FailsWith(kProgramError, "function is too large"));
}

}  // namespace
}  // namespace tensorc
