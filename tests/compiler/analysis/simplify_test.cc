#include "compiler/arith/simplify.h"

#include <string>

#include "compiler/ir/equal.h"
#include "tests/compiler/analysis/indices.h"
#include "tests/support/script.h"
#include "tests/support/trials.h"

namespace tensorc {
namespace {

class Simplifier : public Indices {
 protected:
  std::string Simplified(const std::string& text) { return ToScript(facts.Simplify(Parse(text))); }
  bool Proves(const std::string& text) { return facts.CanProve(Condition(text)); }
};

TEST_F(Simplifier, OrdersSums) {
  Loop("i", "n");
  Loop("j", "m");
  EXPECT_EQ(Simplified("3 + j + (i + 1) * m - m - 4"), "i * m + j - 1");
  EXPECT_EQ(Simplified("(j - i) * 2 + i"), "j * 2 - i");
  EXPECT_EQ(ToScript(*StrideOf(Parse("(i + 1) * m + j + i"), Parse("i"))), "m + 1");
  EXPECT_FALSE(StrideOf(Parse("i // 2"), Parse("i")));
}

TEST_F(Simplifier, DividesTiledIndices) {
  Loop("i", "n");
  Loop("j", "8");
  Loop("k", "m");
  EXPECT_EQ(Simplified("(i * 8 + j) // 8"), "i");
  EXPECT_EQ(Simplified("(i * 8 + j) % 8"), "j");
  EXPECT_EQ(Simplified("(i * 8 + j) // 32"), "i // 4");
  EXPECT_EQ(Simplified("(i * 8 + j) % 32"), "i % 4 * 8 + j");
  EXPECT_EQ(Simplified("(i * m + k) // m"), "i");
  EXPECT_EQ(Simplified("(i * (m + 2) + k + 2) % (m + 2)"), "k + 2");
  EXPECT_EQ(Simplified("i // 4 // 3"), "i // 12");
  EXPECT_EQ(Simplified("i % 12 % 4"), "i % 4");
  EXPECT_EQ(Simplified("(i * 8 + j) // 4"), "i * 2 + j // 4");
}

TEST_F(Simplifier, UndoesFusionInAnAddress) {
  Loop("f", "105");
  EXPECT_EQ(Simplified("(f // 7 // 5 * 5 + f // 7 % 5) * 7 + f % 7"), "f");
  EXPECT_EQ(Simplified("f // 35 * 100 + f % 35 // 7 * 14 + f % 7 * 2"),
            "f // 35 * 100 + f % 35 * 2");
  Loop("g", "n * m * p");
  EXPECT_EQ(Simplified("(g // p // m * m + g // p % m) * p + g % p"), "g");
  EXPECT_TRUE(Proves("g // p // m < n"));
}

TEST_F(Simplifier, UndoesFusionUnderASplit) {
  Loop("a", "(n * m + 7) // 8");
  Loop("b", "8");
  EXPECT_EQ(Simplified("(a * 8 + b) // m * m + (a * 8 + b) % m"), "a * 8 + b");
  EXPECT_FALSE(Proves("(a * 8 + b) // m < n"));
  facts.Assume(Condition("a * 8 + b < n * m"));
  EXPECT_TRUE(Proves("(a * 8 + b) // m < n"));
}

TEST_F(Simplifier, ProvesTheGuardsOfFusedSymbolicTiles) {
  Loop("f", "(n + 95) // 96 * ((m + 63) // 64)");
  Loop("i", "96");
  Loop("j", "64");
  const std::string row = "(f // ((m + 63) // 64) * 96 + i)";
  const std::string column = "(f % ((m + 63) // 64) * 64 + j)";
  facts.Assume(Condition(row + " < n and " + column + " < m"));
  EXPECT_EQ(Simplified(row + " // 96 * ((m + 63) // 64) + " + column + " // 64"), "f");
  EXPECT_TRUE(Proves(row + " * m + " + column + " < n * m"));
}

TEST_F(Simplifier, KeepsADivisionThatMayBeByZero) {
  Loop("i", "n");
  EXPECT_NE(Simplified("i // m * m + i % m"), "i");
}

TEST_F(Simplifier, ProvesGuardsOfFullTiles) {
  Loop("a", "n // 8");
  Loop("b", "(m + 7) // 8");
  Loop("j", "8");
  EXPECT_TRUE(Proves("a * 8 + j < n"));
  EXPECT_TRUE(Proves("b * 8 < m"));
  EXPECT_FALSE(Proves("b * 8 + j < m"));
  {
    const FactScope scope(facts);
    facts.Assume(Condition("b * 8 + 8 <= m"));
    EXPECT_TRUE(Proves("b * 8 + j < m"));
    EXPECT_EQ(Simplified("T.min(8, m - b * 8)"), "8");
  }
  EXPECT_FALSE(Proves("b * 8 + j < m"));
  EXPECT_EQ(facts.Bounds(Parse("T.min(b * 8 + 8, m) - b * 8")), (Interval{1, 8}));
}

TEST_F(Simplifier, EndsWhereASelectBoundsItsOwnCondition) {
  facts.Assume(Condition("n <= T.Select(n != m, p, 1) and m <= T.Select(n != m, p, 1)"));
  EXPECT_FALSE(Proves("T.Select(n != m, p, 1) < 5"));
}

TEST_F(Simplifier, DoesNotTrustIndicesThatOverflow) {
  Loop("i", "8");
  EXPECT_FALSE(Proves("i * 4611686018427387904 >= 0"));
  EXPECT_NE(Simplified("i * 4611686018427387904 // 4611686018427387904"), "i");
}

TEST_F(Simplifier, FoldsRampsAndBroadcasts) {
  Loop("i", "n // 4");
  const Expr ramp = MakeRamp(Parse("i * 4"), Index(1), 4);
  EXPECT_TRUE(facts.CanProve(Lt(ramp, MakeBroadcast(Parse("n"), 4))));
  EXPECT_TRUE(Equal(facts.Simplify(FloorDiv(ramp, MakeBroadcast(Index(4), 4))),
                    MakeBroadcast(Parse("i"), 4)));
  EXPECT_TRUE(Equal(facts.Simplify(ramp + ramp), MakeRamp(Parse("i * 8"), Index(2), 4)));
}

TEST(SimplifyFunc, DropsWhatIsDecided) {
  EXPECT_THAT(Simplify(ParseOrDie(R"(
@T.prim_func
def main(A: T.Buffer((32,), "float32")):
    for u, i, j in T.grid(1, 4, 8):
        k = i * 8 + j + u
        if k < 32:
            A[k // 8 * 8 + k % 8] = 1
    for i in range(0):
        A[i] = 2
)")),
              IsScript(R"(
@T.prim_func
def main(A: T.Buffer((32,), "float32")):
    for i, j in T.grid(4, 8):
        A[i * 8 + j] = 1
)"));
}

TEST(SimplifyFunc, ForgetsWhatAStoreMayChange) {
  const Func func = ParseOrDie(R"(
@T.prim_func
def main(A: T.Buffer((2,), "int64")):
    if A[0] < 100:
        old = A[0]
        A[0] = 200
        A[1] = T.Select(A[0] < 100, 1, A[0] - old)
)");
  EXPECT_THAT(Simplify(func), ComputesSameAs(func));
}

TEST(SimplifyFunc, KeepsTheInitOfAnEmptyReduction) {
  const Func func = ParseOrDie(R"(
@T.prim_func
def main(X: T.Buffer(("n",), "int32"), S: T.Buffer((1,), "int32")):
    n = T.int64()
    for k in range(n):
        with T.block("S"):
            vk = T.axis.reduce(n, k)
            with T.init():
                S[0] = T.Select(n > 0, 0, 7)
            S[0] += X[vk]
)");
  EXPECT_THAT(Simplify(func), ComputesSameAs(func, {.sizes = {{"n", 0}}}));
}

}  // namespace
}  // namespace tensorc
