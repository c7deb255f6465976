// Scopes, control flow, reductions, sizes and bounds.
#include <cstdint>
#include <string>

#include "gmock/gmock.h"
#include "tests/end_to_end/on_target.h"
#include "tests/support/client.h"

namespace tensorc {
namespace {

using testing::Each;
using testing::ElementsAre;

TC_TEST_ON_EACH_TARGET(Structure);

TEST_P(Structure, ATemporaryOfRankZeroHoldsAValueBetweenStores) {
  Data<double> left({}, {2});
  Data<double> right({}, {-7});
  Build(R"(
@T.prim_func
def f(left: T.handle, right: T.handle):
    Left = T.match_buffer(left, [], dtype="float64")
    Right = T.match_buffer(right, [], dtype="float64")
    Held = T.alloc_buffer([], dtype="float64")
    Held[()] = Left[()]
    Left[()] = Right[()]
    Right[()] = Held[()]
)")(left(), right());
  EXPECT_EQ(left[0], -7);
  EXPECT_EQ(right[0], 2);
}

TEST_P(Structure, ATemporaryOfRankZeroLivesInAnExplicitRootBlock) {
  Data<int16_t> x({}, {12});
  Build(R"(
@T.prim_func
def f(X: T.Buffer((), "int16")):
    with T.block([], "root"):
        T.reads([])
        T.writes([])
        Square = T.alloc_buffer((), "int16")
        Square[()] = X[()] * X[()]
        X[()] = Square[()] - X[()]
)")(x());
  EXPECT_EQ(x[0], 132);
}

constexpr char kScaleFifth[] = R"(
@T.prim_func
def f(cells: T.handle, factor: T.int64):
    count = T.int32()
    Cells = T.match_buffer(cells, (count,), "int64")
    Cells[1] = factor
    Cells[4] = Cells[4] * Cells[1] - Cells[0]
)";

TEST_P(Structure, StatementsSeeEarlierStoresAndScalarArguments) {
  Data<int64_t> cells = {1, 0, 0, 0, 6};
  Build(kScaleFifth)(cells(), 7);
  EXPECT_THAT(cells, ElementsAre(1, 7, 0, 0, 41));
}

TEST_P(Structure, AFixedIndexIsCheckedAgainstTheSizeOfTheCall) {
  Data<int64_t> cells = {1, 2, 3, 4};
  EXPECT_TC_ERROR(Build(kScaleFifth)(cells(), 7), TC_BOUNDS_ERROR, "Cells");
}

TEST_P(Structure, DataDecidesIndicesAndLoopRanges) {
  const tc::Function dedupe = Build(R"(
@T.prim_func
def f(Sorted: T.Buffer((7,), "int32"), Distinct: T.Buffer((7,), "int32"),
      Used: T.Buffer((1,), "int32"), filler: T.int32):
    Used[0] = 0
    for i in range(7):
        if i == 0 or Sorted[i] != Sorted[i - 1]:
            Distinct[Used[0]] = Sorted[i]
            Used[0] += 1
    for i in range(Used[0], 7):
        Distinct[i] = filler
)");
  Data<int32_t> sorted = {2, 2, 3, 8, 8, 8, 9};
  auto distinct = Data<int32_t>::Filled({7}, 55);
  Data<int32_t> used = {55};
  dedupe(sorted(), distinct(), used(), -4);
  EXPECT_THAT(distinct, ElementsAre(2, 3, 8, 9, -4, -4, -4));
  EXPECT_EQ(used[0], 4);
}

TEST_P(Structure, LocalsChangeInALoopAndAScalarComesBack) {
  const tc::Function gcd = Build(R"(
@T.prim_func(s_tir=True)
def f(a: T.int64, b: T.int64) -> T.int64:
    big: T.int64 = a if a > b else b
    small: T.int64 = a + b - big
    while small != 0:
        rest: T.let[T.int64] = big % small
        big = small
        small = rest
    return big
)");
  EXPECT_EQ(gcd(1071, 462).As<int64_t>(), 21);
  EXPECT_EQ(gcd(0, int64_t{1} << 40).As<int64_t>(), int64_t{1} << 40);
}

TEST_P(Structure, AReturnLeavesEveryLoop) {
  const tc::Function find = Build(R"(
@T.prim_func
def f(X: T.Buffer((2, 3), "uint8"), wanted: T.uint8) -> T.int32:
    for i, j in T.grid(2, 3):
        if X[i, j] == wanted:
            return i * 10 + j
    return -1
)");
  Data<uint8_t> x({2, 3}, {5, 6, 7, 8, 200, 200});
  EXPECT_EQ(find(x(), 200).As<int>(), 11);
  EXPECT_EQ(find(x(), 1).As<int>(), -1);
}

TEST_P(Structure, AReducerOfTwoValuesKeepsTheFirstOfATie) {
  const tc::Function argmin = Build(R"(
@T.prim_func(s_tir=True)
def f(Cost: T.Buffer((T.int64(40), "cols"), "float32"), Row: T.Buffer((cols,), "int32")):
    T.func_attr({"tirx.noalias": True})
    cols = T.int64()
    Least = T.sblock_alloc_buffer((cols,))
    for c, r in T.grid(cols, T.int64(40)):
        with T.sblock("least"):
            vc, vr = T.axis.remap("SR", [c, r])
            with T.init():
                Row[vc] = -1
                Least[vc] = T.max_value("float32")
            row: T.let[T.int32] = T.Select(Least[vc] <= Cost[vr, vc], Row[vc], T.Cast("int32", vr))
            least: T.let[T.float32] = T.Select(Least[vc] <= Cost[vr, vc], Least[vc], Cost[vr, vc])
            Row[vc] = row
            Least[vc] = least
)");
  auto cost = Data<float>::Filled({40, 2}, 3);
  cost[2 * 13] = cost[2 * 18] = cost[2 * 39 + 1] = -1;
  Data<int32_t> row = {0, 0};
  argmin(cost(), row());
  EXPECT_THAT(row, ElementsAre(13, 39));
}

TEST_P(Structure, AReductionOverNothingGivesItsInitialValue) {
  const tc::Function product = Build(R"(
@T.prim_func
def f(x: T.handle, Product: T.Buffer((3,), "int32")):
    rows = T.int32()
    X = T.match_buffer(x, (rows, 3), "int32")
    for r, c in T.grid(rows, 3):
        with T.block("product"):
            vr, vc = T.axis.remap("RS", [r, c])
            with T.init():
                Product[vc] = 1
            Product[vc] = Product[vc] * X[vr, vc]
)");
  Data<int32_t> none({0, 3}, {});
  Data<int32_t> out = {5, 5, 5};
  product(none(), out());
  EXPECT_THAT(out, Each(1));
}

TEST_P(Structure, NamesMayBeKeywordsOfOtherLanguagesOrNotAscii) {
  Data<uint8_t> first = {250, 3};
  Data<uint8_t> second = {10, 4};
  Data<uint8_t> sum = {0, 0};
  Build(R"(
@T.prim_func
def f(constant: T.Buffer((2,), "uint8"), memcpy: T.Buffer((2,), "uint8"), 合計: T.Buffer((2,), "uint8")):
    for float4 in range(2):
        合計[float4] = constant[float4] + memcpy[float4]
)")(first(), second(), sum());
  EXPECT_THAT(sum, ElementsAre(4, 7));
}

TEST_P(Structure, ALoopThatReadsWhatItWroteStaysInOrder) {
  auto terms = Data<int64_t>::Filled({70}, 1);
  Build(R"(
@T.prim_func
def f(Terms: T.Buffer((70,), "int64")):
    for i in range(2, 70):
        Terms[i] = Terms[i - 1] + Terms[i - 2]
)")(terms());
  EXPECT_EQ(terms[69], 190392490709135);
}

TEST_P(Structure, AScatterOutsideItsBufferFailsAndTheFunctionStillWorks) {
  const tc::Function histogram = Build(R"(
@T.prim_func
def f(Keys: T.Buffer((3,), "int8"), Bins: T.Buffer((4,), "int32")):
    for i in range(3):
        Bins[Keys[i]] += 1
)");
  auto bins = Data<int32_t>::Filled({4}, 0);
  for (const int8_t stray : {-1, 4}) {
    Data<int8_t> keys = {stray, 0, 0};
    EXPECT_TC_ERROR(histogram(keys(), bins()), TC_BOUNDS_ERROR, "Bins");
  }
  bins = Data<int32_t>::Filled({4}, 0);
  Data<int8_t> keys = {3, 0, 3};
  histogram(keys(), bins());
  EXPECT_THAT(bins, ElementsAre(1, 0, 0, 2));
}

TEST_P(Structure, AnAccessThatIsCertainlyOutsideDoesNotCompile) {
  constexpr char kScript[] = R"(
@T.prim_func
def f(Signal: T.Buffer((6,), "float32"), Slope: T.Buffer((6,), "float32")):
    for i in range(6):
        Slope[i] = Signal[i + 1] - Signal[i]
)";
  EXPECT_TC_ERROR(Build(kScript), TC_PROGRAM_ERROR, ":5:20:");
  EXPECT_TC_ERROR(Build(kScript), TC_PROGRAM_ERROR, "'Signal'");
}

TEST_P(Structure, AGuardedLoadIsNotMade) {
  Data<float> x = {1, 2, 3};
  auto y = Data<float>::Filled({3}, 0);
  Build(R"(
@T.prim_func
def f(X: T.Buffer((3,), "float32"), Y: T.Buffer((3,), "float32")):
    for i in range(3):
        Y[i] = T.Select(i < 2, X[i + 1], T.float32(-1)) + T.if_then_else(i > 0 and X[i - 1] > 1, 10, 0)
)")(x(), y());
  EXPECT_THAT(y, ElementsAre(2, 3, 9));
}

TEST_P(Structure, SizesThatContradictEachOtherAreRefusedBeforeAnyWrite) {
  const tc::Function repeat = Build(R"(
@T.prim_func
def f(once: T.handle, twice: T.handle):
    n = T.int32()
    Once = T.match_buffer(once, (n,), "int32")
    Twice = T.match_buffer(twice, (n * 2,), "int32")
    for i in range(n * 2):
        Twice[i] = Once[i // 2]
)");
  Data<int32_t> once = {1, 2, 3, 4};
  auto twice = Data<int32_t>::Filled({9}, 0);
  for (const char* word : {"'Twice'", "9", "8"}) {
    EXPECT_TC_ERROR(repeat(once(), twice()), TC_ARGUMENT_ERROR, word);
  }
  EXPECT_THAT(twice, Each(0));
}

TEST_P(Structure, AShapeMayUseSelectionsAndTruncation) {
  const tc::Function fill = Build(R"(
@T.prim_func
def f(n: T.int32, out: T.handle):
    Out = T.match_buffer(out, (T.if_then_else(n <= 4, 1, T.truncdiv(n - 20, -3)),), "int32")
    for i in range(T.if_then_else(n <= 4, 1, T.truncdiv(n - 20, -3))):
        Out[i] = n
)");
  Data<int32_t> one = {0};
  Data<int32_t> three = {0, 0, 0};
  fill(4, one());
  fill(9, three());
  EXPECT_THAT(one, Each(4));
  EXPECT_THAT(three, Each(9));
  EXPECT_TC_ERROR(fill(8, three()), TC_ARGUMENT_ERROR, "'Out'");
}

TEST_P(Structure, DeclaredStridesTakeASliceWithNoCopy) {
  const tc::Function total = Build(R"(
@T.prim_func
def f(frame: T.handle) -> T.int32:
    h, w, pitch = T.int32(), T.int32(), T.int64()
    Frame = T.match_buffer(frame, (h, w), "uint8", strides=(pitch, 1))
    total: T.int32 = 0
    for y, x in T.grid(h, w):
        total += Frame[y, x] * (y + 1)
    return total
)");
  const uint8_t pixels[] = {1, 2, 99, 10, 20, 99};
  EXPECT_EQ(total(tc::View(pixels, {2, 2}, {3, 1})).As<int>(), 63);
  EXPECT_EQ(total(tc::View(pixels + 3, {2, 2}, {-3, 1})).As<int>(), 36);
}

TEST_P(Structure, OnlyAnElementwiseFunctionWorksInPlace) {
  const tc::Module module = Build(tc::Program::Parse(R"(
@T.prim_func
def negate(X: T.Buffer((3,), "int32"), Y: T.Buffer((3,), "int32")):
    for i in range(3):
        Y[i] = -X[i]

@T.prim_func
def reverse(X: T.Buffer((3,), "int32"), Y: T.Buffer((3,), "int32")):
    for i in range(3):
        Y[i] = X[2 - i]
)"));
  Data<int32_t> x = {1, 2, 3};
  module["negate"](x(), x());
  EXPECT_THAT(x, ElementsAre(-1, -2, -3));
  EXPECT_TC_ERROR(module["reverse"](x(), x()), TC_ARGUMENT_ERROR, "overlap");
}

TEST_P(Structure, AnAssertFailsTheCallWithItsMessage) {
  const tc::Function f = Build(R"(
@T.prim_func
def f(rate: T.float32):
    assert rate > 0, "the rate must be positive: 100% {}"
)");
  f(0.5);
  EXPECT_TC_ERROR(f(-0.5), TC_ASSERTION_ERROR, "the rate must be positive: 100% {}");
}

TEST_P(Structure, ATemporaryMayBeFarLargerThanAStack) {
  const tc::Function middle = Build(R"(
@T.prim_func
def f(n: T.int32, at: T.int32) -> T.int64:
    Squares = T.alloc_buffer((n,), "int64")
    for i in range(n):
        Squares[i] = T.Cast("int64", i) * i
    return Squares[at]
)");
  EXPECT_EQ(middle(100'000, 70'000).As<int64_t>(), 4'900'000'000);
}

TEST_P(Structure, ATemporaryThatNoMachineCouldHoldIsAnError) {
  const tc::Function f = Build(R"(
@T.prim_func
def f(n: T.int64, i: T.int64, j: T.int64) -> T.float32:
    Huge = T.alloc_buffer((n, n), "float32")
    Huge[i, j] = 1
    Huge[j, i] = 2
    return Huge[i, j]
)");
  EXPECT_EQ(f(3, 1, 2).As<float>(), 1);
  EXPECT_TC_ERROR(f(int64_t{1} << 40, 1, 2), TC_OUT_OF_MEMORY, "");
}

}  // namespace
}  // namespace tensorc
