// What the emitted code looks like, on machines that need not be this one.
#include <string>
#include <vector>

#include "absl/strings/str_split.h"
#include "compiler/ir/ops.h"
#include "tests/compiler/codegen/llvm/kernel.h"
#include "tests/support/status.h"

namespace tensorc {
namespace {

using testing::HasSubstr;
using testing::Not;

// The instructions of the first loop, which is one basic block.
std::string InnerLoop(const std::vector<Buffer>& params, const Stmt& body,
                      absl::string_view target) {
  const std::string assembly = OrDie(EmitAssembly(VariantOf(params, body, target)));
  const size_t start = assembly.find("Inner Loop Header");
  return assembly.substr(start, assembly.find(".LBB", start) - start);
}

int CountLines(const std::string& text, absl::string_view first, absl::string_view second = "") {
  int count = 0;
  for (const absl::string_view line : absl::StrSplit(text, '\n')) {
    count += absl::StrContains(line, first) && absl::StrContains(line, second) ? 1 : 0;
  }
  return count;
}

// A loop that maps vectors of `type` to what `map` makes of them.
std::string LoopOf(absl::string_view target, DType type, Expr (*map)(const Expr&), int stride = 1) {
  const Buffer x = FlatBuffer("X", type.element(), 1 << 20);
  const Var i = IndexVar("i");
  const Expr value = map(MakeLoad(x, {LanesFrom(i * (type.lanes * stride), type.lanes, stride)}));
  const Buffer y = FlatBuffer("Y", value.type().element(), 1 << 20);
  const int lanes = value.type().lanes;
  return InnerLoop(
      {x, y}, MakeFor(i, Index(1000), MakeStore(y, {LanesFrom(i * lanes, lanes)}, value)), target);
}

std::string RegisterTileLoop(absl::string_view target, int rows, int vectors, int lanes) {
  const Buffer a = FlatBuffer("A", kFloat32, 1 << 20);
  const Buffer b = FlatBuffer("B", kFloat32, 1 << 20);
  const Buffer c = FlatBuffer("C", kFloat32, 1 << 20);
  const Buffer tile = FlatBuffer("Tile", kFloat32, rows * vectors * lanes);
  const Var k = IndexVar("k");
  std::vector<Stmt> stmts = {MakeStmt(Allocate{tile, Placement::kStack})};
  std::vector<Stmt> step;
  std::vector<Stmt> write_back;
  for (int piece = 0; piece < rows * vectors; ++piece) {
    const Expr at = LanesFrom(Index(piece * lanes), lanes);
    const Expr left = MakeBroadcast(MakeLoad(a, {k * rows + piece / vectors}), lanes);
    const Expr right = MakeLoad(b, {LanesFrom((k * vectors + piece % vectors) * lanes, lanes)});
    stmts.push_back(MakeStore(tile, {at}, MakeBroadcast(MakeFloat(kFloat32, 0), lanes)));
    step.push_back(MakeStore(tile, {at}, MakeLoad(tile, {at}) + left * right));
    write_back.push_back(MakeStore(c, {at}, MakeLoad(tile, {at})));
  }
  stmts.push_back(MakeFor(k, Index(256), MakeSeq(step)));
  stmts.push_back(MakeSeq(write_back));
  return InnerLoop({a, b, c}, MakeSeq(stmts), target);
}

TEST(Instructions, ARegisterTileIsFullWidthMultiplyAddsWithNoSpill) {
  const std::string avx2 = RegisterTileLoop("x86-64-v3", 6, 2, 8);
  EXPECT_EQ(CountLines(avx2, "vfmadd231ps", "ymm"), 12) << avx2;
  const std::string avx512 = RegisterTileLoop("x86-64-v4,cpu=skylake-avx512", 8, 3, 16);
  EXPECT_EQ(CountLines(avx512, "vfmadd231ps", "zmm"), 24) << avx512;
  const std::string neon = RegisterTileLoop("aarch64", 8, 2, 4);
  EXPECT_EQ(CountLines(neon, "fmla", ".4s"), 16) << neon;
  for (const std::string& loop : {avx2, avx512, neon}) {
    EXPECT_THAT(loop, Not(HasSubstr("Spill")));
    EXPECT_THAT(loop, Not(HasSubstr("Reload")));
  }
}

TEST(Instructions, ReluIsOneInstruction) {
  const auto relu = [](const Expr& x) {
    return Max(x, MakeBroadcast(MakeFloat(kFloat32, 0), x.type().lanes));
  };
  for (const char* target : {"x86-64-v3", "x86-64-v4", "aarch64"}) {
    const std::string loop = LoopOf(target, kFloat32.WithLanes(4), relu);
    EXPECT_EQ(CountLines(loop, "max"), 1) << loop;
    EXPECT_EQ(CountLines(loop, "vcmp") + CountLines(loop, "fcm"), 0) << loop;
  }
}

TEST(Instructions, AMaximumThatKeepsNanIsTwoInstructionsWithAvx512) {
  const std::string loop =
      LoopOf("x86-64-v4", kFloat32.WithLanes(16), [](const Expr& x) { return Max(x * x, x); });
  EXPECT_EQ(CountLines(loop, "vmaxps", "{%k"), 1) << loop;
  EXPECT_EQ(CountLines(loop, "%k"), 2) << loop;
}

TEST(Instructions, MathAndConversionsStayInVectors) {
  for (const char* target : {"x86-64-v2", "x86-64-v3", "x86-64-v4", "aarch64"}) {
    const std::string loop = LoopOf(target, kFloat16.WithLanes(16), [](const Expr& x) {
      Expr value = MakeCast(kFloat32.WithLanes(16), x);
      for (const MathFn fn : {MathFn::kExp, MathFn::kLog, MathFn::kErf, MathFn::kTanh}) {
        value = MakeMath(fn, {value});
      }
      return MakeCast(kInt8.WithLanes(16), value);
    });
    for (const char* scalar : {"call", "\tblr", "ss\t", "\ts0,"}) {
      EXPECT_EQ(CountLines(loop, scalar) - CountLines(loop, scalar, "broadcast"), 0) << loop;
    }
  }
}

TEST(Instructions, AShortStrideIsLoadsAndAShuffle) {
  const std::string loop =
      LoopOf("x86-64-v4", kFloat32.WithLanes(16), [](const Expr& x) { return x; }, 2);
  EXPECT_EQ(CountLines(loop, "vperm"), 1) << loop;
  EXPECT_EQ(CountLines(loop, "gather"), 0) << loop;
}

TEST(Instructions, ADotProductUsesTheBestInstruction) {
  const auto squares = [](const Expr& x) {
    return MakeDotAccumulate(x, x, MakeBroadcast(MakeInt(kInt32, 1), x.type().lanes / 4));
  };
  EXPECT_EQ(CountLines(LoopOf("x86-64-v3", kInt8.WithLanes(32), squares), "vpmaddwd", "ymm"), 2);
  EXPECT_EQ(CountLines(LoopOf("x86-64-v4,cpu=cascadelake", kInt8.WithLanes(64), squares),
                       "vpdpbusd", "zmm"),
            2);
  EXPECT_EQ(CountLines(LoopOf("x86-64-v3,cpu=alderlake", kInt8.WithLanes(32), squares), "vpdpbusd",
                       "ymm"),
            2);
  EXPECT_EQ(CountLines(LoopOf("aarch64,cpu=cortex-a76", kInt8.WithLanes(16), squares), "sdot"), 1);
  EXPECT_EQ(CountLines(LoopOf("aarch64,cpu=cortex-a76", kUInt8.WithLanes(16), squares), "udot"), 1);
}

}  // namespace
}  // namespace tensorc
