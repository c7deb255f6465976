#include "compiler/ir/printer.h"

#include "compiler/ir/ops.h"
#include "tests/compiler/frontend/script/random_func.h"
#include "tests/compiler/frontend/script/round_trip.h"
#include "tests/support/script.h"
#include "tests/support/status.h"

namespace tensorc {
namespace {

using testing::HasSubstr;

constexpr char kRowSums[] = R"(@T.prim_func
def sums(var_X: T.handle, S: T.Buffer((8,), "float32"), scale: T.float32):
    n = T.int64()
    X = T.match_buffer(var_X, (8, n), "float32")
    for i, k in T.grid(8, n):
        with T.block("S"):
            vi, vk = T.axis.remap("SR", [i, k])
            with T.init():
                S[vi] = T.float32(0.0)
            S[vi] = S[vi] + X[vi, n - 1 - vk] * (scale + T.float32(0.1))
    for i in T.parallel(2, 8):
        if i % 2 == 0:
            S[i] = T.Cast("float32", i)
        elif 5 < i:
            S[i] = T.float32("-inf")
)";

TEST(Printer, GivesBackTextThatIsInItsOwnForm) {
  EXPECT_EQ(ToScript(ParseOrDie(kRowSums)), kRowSums);
}

TEST(Printer, UnderlinesLoopsAndBlocks) {
  const Func func = ParseOrDie(kRowSums);
  const For& inner = *StmtsOf(func.body)[0].As<For>()->body.As<For>();
  const std::string text = ToScript(func, {{inner.var}, {inner.body.As<Block>()->id}});
  EXPECT_THAT(text, HasSubstr(R"(
    for i in range(8):
        for k in range(n):
        # ^^^^^^^^^^^^^^^^
            with T.block("S"):
            # ^^^^^^^^^^^^^^^^
)"));
  EXPECT_THAT(func, IsScript(text));
}

TEST(Printer, KeepsFreeVariablesOfOneNameApart) {
  EXPECT_EQ(ToScript(IndexVar("i") * 4 + IndexVar("i")), "i * 4 + i_1");
}

TEST(Printer, ShowsLoweredCode) {
  const Buffer buffer({"A", kFloat32, {Index(64)}});
  const Expr lanes = MakeRamp(IndexVar("i") * 4, Index(1), 4);
  const Expr value = MakeBroadcast(MakeFloat(kFloat32, 2), 4);
  EXPECT_EQ(ToScript(MakeSeq({MakeStore(buffer, {lanes}, value), MakeStmt(Barrier{})})),
            "A[T.Ramp(i * 4, 1, 4)] = T.Broadcast(T.float32(2.0), 4)\nT.barrier()\n");
}

TEST(Printer, RandomFunctionsParseBack) {
  for (uint64_t seed = 0; seed < 800; ++seed) ASSERT_OK(RoundTrip(RandomFunc(seed))) << seed;
}

}  // namespace
}  // namespace tensorc
