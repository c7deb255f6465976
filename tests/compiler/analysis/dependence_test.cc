#include "compiler/analysis/dependence.h"

#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "compiler/analysis/alias.h"
#include "compiler/analysis/block_check.h"
#include "compiler/analysis/privatize.h"
#include "compiler/analysis/reduction.h"
#include "compiler/analysis/verify.h"
#include "tests/support/script.h"
#include "tests/support/status.h"

namespace tensorc {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

Func Kernel(const std::string& body) {
  return ParseOrDie(absl::StrCat(R"(
@T.prim_func
def main(A: T.Buffer(("n", "m")), B: T.Buffer(("n", "m")), V: T.Buffer(("n",)),
         I: T.Buffer(("n",), "int32")):
    n = T.int64()
    m = T.int64())",
                                 body));
}

// Of the outermost loop and the one in it.
bool MayInterchange(const std::string& body) {
  const Stmt loop = Kernel(body).body;
  const For& outer = *loop.As<For>();
  return !FindReorderHazard(loop, {outer.body.As<For>()->var, outer.var}, {});
}

TEST(Independence, HoldsForFusedSymbolicLoopsAndPrivateTemporaries) {
  EXPECT_OK(Verify(Kernel(R"(
    for f in T.parallel((n * m + 7) // 8):
        t = T.alloc_buffer((8,))
        for j in range(8):
            if f * 8 + j < n * m:
                t[j] = A[(f * 8 + j) // m, (f * 8 + j) % m]
        for j in T.vectorized(8):
            if f * 8 + j < n * m:
                A[(f * 8 + j) // m, (f * 8 + j) % m] = t[j] + 1
)")));
}

TEST(Independence, FailsForAScanAScatterAndAReduction) {
  EXPECT_THAT(Verify(Kernel(R"(
    for i in T.vectorized(1, n):
        V[i] += V[i - 1]
)")),
              FailsWith(kScheduleError, "cannot vectorize loop 'i': one iteration may write"));
  EXPECT_THAT(Verify(Kernel(R"(
    for i in T.parallel(n):
        V[I[i]] = 1
)")),
              FailsWith(kScheduleError, "'V'"));
  EXPECT_THAT(Verify(Kernel(R"(
    for i in range(n):
        for k in T.parallel(m):
            with T.block("sum"):
                vi, vk = T.axis.remap("SR", [i, k])
                V[vi] += A[vi, vk]
)")),
              FailsWith(kScheduleError, "block 'sum' reduces over it"));
}

TEST(Independence, HoldsForOddAndEvenElements) {
  EXPECT_OK(Verify(Kernel(R"(
    for i in T.parallel(n // 2):
        V[2 * i] = V[n // 2 * 2 - 1 - 2 * i]
)")));
}

TEST(Independence, ComesFromMakingARefilledTemporaryPrivate) {
  const auto with_fill = [](const std::string& count) {
    return Kernel(absl::StrCat(R"(
    halo = T.alloc_buffer((n + 1,))
    for i in T.parallel(n):
        for j in range()",
                               count, R"():
            halo[i + j] = i + j
        V[i] = halo[i] + halo[i + 1]
)"));
  };
  EXPECT_THAT(Verify(with_fill("2")), FailsWith(kScheduleError, "'halo'"));
  EXPECT_OK(Verify(PrivatizeTemporaries(with_fill("2"))));
  EXPECT_THAT(Verify(PrivatizeTemporaries(with_fill("1"))), FailsWith(kScheduleError, "'halo'"));
}

TEST(Independence, ComesFromMakingARepeatedReductionPrivate) {
  const auto with_init_at = [](const std::string& start) {
    return Kernel(absl::StrCat(R"(
    total = T.alloc_buffer((n,))
    for i in T.parallel(n):
        for k in range(3):
            with T.block("total"):
                vi = T.axis.spatial(n, i // 2)
                vk = T.axis.reduce(()",
                               start, R"(, 3), k)
                with T.init():
                    total[vi] = 0
                total[vi] += vk
        V[i] = total[i // 2]
)"));
  };
  EXPECT_OK(Verify(PrivatizeTemporaries(with_init_at("0"))));
  for (const char* late : {"1", "-1"}) {
    EXPECT_THAT(Verify(PrivatizeTemporaries(with_init_at(late))),
                FailsWith(kScheduleError, "'total'"));
  }
}

TEST(Interchange, FollowsTheDirectionOfDependences) {
  EXPECT_TRUE(MayInterchange(R"(
    for i, j in T.grid(n - 1, m - 1):
        A[i + 1, j + 1] = A[i, j] + A[i, j + 1]
)"));
  EXPECT_FALSE(MayInterchange(R"(
    for i, j in T.grid(n - 1, m - 1):
        A[i + 1, j] = A[i, j + 1]
)"));
}

TEST(Interchange, MovesOnlyReductionsThatCommute) {
  EXPECT_TRUE(MayInterchange(R"(
    for i, j in T.grid(n, m):
        with T.block("sum"):
            vi, vj = T.axis.remap("RR", [i, j])
            with T.init():
                V[0] = 0
                V[1] = 0
            if vj > 2:
                V[0] += A[vi, vj]
)"));
  EXPECT_FALSE(MayInterchange(R"(
    for i, j in T.grid(n, m):
        V[0] = V[0] * 0.5 + A[i, j]
)"));
}

TEST(Distribution, IsRefusedWhereAValueFlowsBackwards) {
  const auto may_distribute = [](const std::string& second) {
    const Stmt stmt = Kernel(absl::StrCat(R"(
    for i in range(1, n - 1):
        A[i, 0] = V[i]
        )",
                                          second, "\n"))
                          .body;
    const For& loop = *stmt.As<For>();
    const std::vector<Stmt> parts = StmtsOf(loop.body);
    return !FindDistributionHazard({{loop.var, loop.min, loop.extent}}, parts[0], parts[1], {});
  };
  EXPECT_TRUE(may_distribute("B[i, 0] = A[i - 1, 0]"));
  EXPECT_FALSE(may_distribute("B[i, 0] = A[i + 1, 0]"));
  EXPECT_FALSE(may_distribute("V[i + 1] = 1"));
}

TEST(Coverage, JoinsSeveralWrites) {
  const auto covers = [](const std::string& last) {
    const Func func = Kernel(absl::StrCat(R"(
    for i in range((n + 1) // 2):
        V[i * 2] = 0
    for i in range()",
                                          last, R"():
        V[i * 2 + 1] = 1
    for i in range(n):
        A[i, 0] = V[i]
)"));
    const Buffer& buffer = func.params[2].buffer;
    return Covers(WritesOf(func.body, buffer), ReadsOf(func.body, buffer), {});
  };
  EXPECT_TRUE(covers("n // 2"));
  EXPECT_FALSE(covers("(n - 1) // 2"));
}

TEST(Blocks, AreCheckedNotTrusted) {
  const auto check = [](const std::string& axes) {
    const Stmt stmt = Kernel(absl::StrCat(R"(
    for i, k in T.grid(n, m):
        with T.block("sum"):
            )",
                                          axes, R"(
            with T.init():
                V[vi] = 0
            V[vi] += A[vi, vk]
)"))
                          .body;
    const Access access = AccessesOf(stmt).back();
    const Block& block = *access.block.As<Block>();
    TC_RETURN_IF_ERROR(CheckAxes(block, {}));
    TC_RETURN_IF_ERROR(CheckBindingsOneToOne(block, access.domain, {}));
    TC_RETURN_IF_ERROR(CheckBindingsInRange(block, access.domain, {}));
    return CheckInitRunsFirst(block, access.domain, {});
  };
  const auto bound_to = [&](const std::string& spatial, const std::string& reduce) {
    return check(absl::StrCat("vi = T.axis.S(", spatial, "); vk = T.axis.R(", reduce, ")"));
  };
  EXPECT_OK(bound_to("n, n - 1 - i", "m, k"));
  EXPECT_THAT(check("vi, vk = T.axis.remap('SS', [i, k])"),
              FailsWith(kScheduleError, "two points"));
  EXPECT_THAT(bound_to("n, i // 2", "m, k"), FailsWith(kScheduleError, "more than once"));
  EXPECT_THAT(bound_to("n, i + 1", "m, k"), FailsWith(kScheduleError, "outside its range"));
  EXPECT_THAT(bound_to("n, i", "m, m - 1 - k"), FailsWith(kScheduleError, "init after"));
}

absl::StatusOr<Reduction> ReductionOf(const std::string& body) {
  return MatchReduction(Kernel("\n    for k in range(m):" + body).body.As<For>()->body);
}

TEST(Reductions, FindTheAccumulatorInAChain) {
  EXPECT_EQ(OrDie(ReductionOf(" V[0] = A[0, k] + V[0] - B[0, k]")).reducer, Reducer::kSum);
  EXPECT_EQ(OrDie(ReductionOf(" V[0] = T.max(A[0, k], V[0])")).reducer, Reducer::kMax);
  EXPECT_THAT(ReductionOf(" V[0] = A[0, k] - V[0]"), FailsWith(kScheduleError, "only +"));
  EXPECT_THAT(ReductionOf(" V[0] += V[1]"), FailsWith(kScheduleError, "reads 'V'"));
}

TEST(Reductions, KnowWhoWinsATieOfArgmax) {
  const auto argmax = [](const std::string& stays) {
    return ReductionOf(absl::StrCat("\n        stays = ", stays, R"(
        at = T.Select(stays, I[0], T.Cast("int32", k))
        best = T.Select(stays, V[0], A[0, k])
        I[0] = at
        V[0] = best
)"));
  };
  const Reduction first = OrDie(argmax("not V[0] < A[0, k]"));
  EXPECT_EQ(first.reducer, Reducer::kArgMax);
  EXPECT_FALSE(first.commutes);
  const Reduction lowest = OrDie(argmax("not (A[0, k] < V[0] or V[0] == A[0, k] and k <= I[0])"));
  EXPECT_EQ(lowest.reducer, Reducer::kArgMin);
  EXPECT_TRUE(lowest.commutes);
  EXPECT_FALSE(argmax("V[0] != A[0, k]").ok());
  // This takes a NaN, and then whatever comes next.
  EXPECT_FALSE(argmax("V[0] >= A[0, k]").ok());
}

TEST(InPlace, IsForElementwiseFunctions) {
  const auto pairs = [](const std::string& read) {
    const Func func = Kernel("\n    for i, j in T.grid(n, m): B[i, j] = 2 * " + read);
    return InPlacePairs(func, func);
  };
  EXPECT_THAT(pairs("A[i, j]"), ElementsAre(std::pair(1, 0)));
  EXPECT_THAT(pairs("A[n - 1 - i, j]"), IsEmpty());
  EXPECT_THAT(pairs("A[i, 0]"), IsEmpty());
}

TEST(Verifier, RefusesAVariableOutsideItsLoopOrDefinedTwice) {
  const Func func = Kernel("\n    for i in range(n): V[i] = 0");
  EXPECT_OK(Verify(func));
  EXPECT_THAT(Verify(func.WithBody(func.body.As<For>()->body)),
              FailsWith(kProgramError, "'i' is used outside its scope"));
  EXPECT_THAT(Verify(func.WithBody(MakeSeq({func.body, func.body}))),
              FailsWith(kProgramError, "'i' is defined twice"));
  const Expr n = func.params[2].buffer->shape[0];
  EXPECT_THAT(Verify(func.WithBody(MakeStore(func.params[2].buffer, {n}, n))),
              FailsWith(kProgramError, "the stored value is int64, not float32"));
}

}  // namespace
}  // namespace tensorc
