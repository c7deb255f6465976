#include <string>

#include "absl/strings/str_cat.h"
#include "compiler/analysis/verify.h"
#include "compiler/ir/printer.h"
#include "compiler/ir/traverse.h"
#include "compiler/lower/lower.h"
#include "tests/compiler/schedule/programs.h"

namespace tensorc {
namespace {

using testing::HasSubstr;

constexpr char kDense[] = R"(
@T.prim_func
def main(X: T.Buffer(("n", 8), "uint8"), W: T.Buffer((16, 8), "int8"), Y: T.Buffer(("n", 16), "int32")):
    n = T.int64()
    for i, j, k in T.grid(n, 16, 8):
        with T.block("Y"):
            vi, vj, vk = T.axis.remap("SSR", [i, j, k])
            with T.init():
                Y[vi, vj] = 0
            Y[vi, vj] += T.Cast("int32", W[vj, vk]) * T.Cast("int32", X[vi, vk])
)";

class Tensorize : public testing::Test {
 protected:
  // Gives the loop around a tile of `columns` by 4.
  LoopHandle Tile(int64_t columns) {
    const Schedule::Loops loops = OrDie(sch.GetLoops(OrDie(sch.GetBlock("Y"))));
    const Schedule::Loops j = OrDie(sch.Split(loops[1], {std::nullopt, columns}));
    const Schedule::Loops k = OrDie(sch.Split(loops[2], {std::nullopt, 4}));
    EXPECT_OK(sch.Reorder({k[0], j[1]}));
    return j[1];
  }

  static std::string WithImplementation(const std::string& body) {
    const std::string head = R"(
@T.prim_func
def NAME(A: T.Buffer((4,), "uint8"), B: T.Buffer((2, 4), "int8"), C: T.Buffer((2,), "int32")):
    for j in range(2):)";
    const auto named = [&](const char* name) {
      return std::string(head).replace(head.find("NAME"), 4, name);
    };
    return absl::StrCat(named("description"), R"(
        for k in range(4):
            C[j] += T.Cast("int32", A[k]) * T.Cast("int32", B[j, k]))",
                        named("implementation"), body, "\n");
  }

  Schedule sch = ScheduleOf(kDense);
};

TEST_F(Tensorize, ReachesTheDotProductInstruction) {
  ASSERT_OK(sch.Run("tensorize", {Tile(8), "dot_8x4_u8i8i32"}));
  EXPECT_OK(Verify(sch.func()));
  EXPECT_THAT(sch.func(), ComputesSameAs(kDense, {.max_size = 2}));
  EXPECT_TRUE(AnyExpr(OrDie(Lower(sch.func())).func.body,
                      [](const Expr& expr) { return expr.kind() == ExprKind::kDotAccumulate; }));
}

TEST_F(Tensorize, TakesABlockAndAUsersIntrinsic) {
  const LoopHandle tile = Tile(2);
  const BlockHandle update = OrDie(sch.GetBlock("Y"));
  ASSERT_OK(sch.DecomposeReduction(update, OrDie(sch.GetLoops(update))[1]));
  ASSERT_OK_AND_ASSIGN(const BlockHandle outer, sch.RunForBlock("blockize", {tile}));
  EXPECT_THAT(ToScript(sch.func()), HasSubstr("T.axis.remap(\"SSR\", [i, j_0, k_0])"));
  EXPECT_THAT(sch.func(), ComputesSameAs(kDense, {.max_size = 2}));
  ASSERT_OK(sch.Run("tensorize", {outer, WithImplementation(R"(
        total: T.int32 = 0
        for k in T.unroll(4):
            total += T.Cast("int32", A[3 - k]) * B[j, 3 - k]
        C[j] += total)")}));
  EXPECT_THAT(sch.func(), ComputesSameAs(kDense, {.max_size = 2}));
}

TEST_F(Tensorize, RefusesWhatDoesNotMatch) {
  const LoopHandle tile = Tile(8);
  EXPECT_THAT(sch.Run("tensorize", {tile, "dot_16x4_u8i8i32"}), IsRefused("extents (8, 4)"));
  EXPECT_THAT(sch.Run("tensorize", {tile, "dot_8x4_i8i8i32"}), IsRefused("the intrinsic computes"));
  EXPECT_THAT(sch.Run("tensorize", {tile, "dot"}), IsRefused("the built-in ones are"));
  EXPECT_THAT(sch.Run("tensorize", {tile, WithImplementation(" C[j] += A[j]")}),
              IsRefused("does not compute what the description does"));
}

TEST_F(Tensorize, RefusesAPartialTile) {
  EXPECT_THAT(sch.Run("tensorize", {Tile(3), "dot_4x4_u8i8i32"}), IsRefused("has a guard"));
}

}  // namespace
}  // namespace tensorc
