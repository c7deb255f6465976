#include <cmath>
#include <string>

#include "absl/strings/str_cat.h"
#include "compiler/interp/interpreter.h"
#include "compiler/ir/printer.h"
#include "tests/compiler/frontend/script/round_trip.h"
#include "tests/support/script.h"
#include "tests/support/status.h"

namespace tensorc {
namespace {

// `statements` follow a loop over i, among scalars named after their types.
Func InLoop(const std::string& statements) {
  const Func func = ParseOrDie(absl::StrCat(R"(@T.prim_func
def f(A: T.Buffer(9, "int32"), L: T.Buffer(9, "int64"), b: T.bool, i8: T.int8, u8: T.uint8,
      i32: T.int32, u32: T.uint32, u64: T.uint64, f16: T.float16, bf16: T.bfloat16, f64: T.float64):
    for i in range(9): )",
                                            statements));
  EXPECT_OK(RoundTrip(func));
  return func;
}

std::string Printed(const std::string& statements) {
  return ToScript(InLoop(statements).body.As<For>()->body);
}

Expr Bound(const std::string& expression) {
  return InLoop("x: T.let = " + expression).body.As<For>()->body.As<Bind>()->value;
}

std::string TypeOf(const std::string& expression) { return TypeName(Bound(expression).type()); }

double FloatOf(const std::string& expression) {
  return OrDie(interp::Interpret(Bound("T.Cast('float64', " + expression + ")"))).f;
}

TEST(Typing, Promotes) {
  EXPECT_EQ(TypeOf("i8 + 1"), "int32");
  EXPECT_EQ(TypeOf("i8 + 4294967296"), "int64");
  EXPECT_EQ(TypeOf("i8 + u8"), "int16");
  EXPECT_EQ(TypeOf("i32 + u32"), "int64");
  EXPECT_EQ(TypeOf("i8 + u64"), "float64");
  EXPECT_EQ(TypeOf("u64 >> i8"), "uint64");
  EXPECT_EQ(TypeOf("u32 * 31 + i"), "uint32");
  EXPECT_EQ(TypeOf("u32 + (i - 1)"), "int64");
  EXPECT_EQ(TypeOf("i32 + i * 1000"), "int32");
  EXPECT_EQ(TypeOf("i32 + i * 1000000000"), "int64");
  EXPECT_EQ(TypeOf("u8 + i32"), "int32");
  EXPECT_EQ(TypeOf("u64 * f16"), "float16");
  EXPECT_EQ(TypeOf("f16 * 2.0"), "float32");
  EXPECT_EQ(TypeOf("f16 + bf16"), "float32");
  EXPECT_EQ(TypeOf("b + i8"), "int8");
  EXPECT_EQ(TypeOf("T.exp(i32)"), "float32");
  EXPECT_EQ(TypeOf("T.floor(i8)"), "int8");
}

TEST(Typing, ALiteralAdaptsInAComparison) {
  EXPECT_EQ(ToScript(Bound("u8 < 200")), "u8 < T.uint8(200)");
  EXPECT_EQ(ToScript(Bound("f16 == 0.1")), "f16 == T.float16(0.1)");
  EXPECT_EQ(ToScript(Bound("u8 < 300")), R"(T.Cast("int32", u8) < 300)");
  EXPECT_EQ(ToScript(Bound("u32 > -1")), R"(-1 < T.Cast("int64", u32))");
}

TEST(Typing, ABareFloatKeepsItsDigitsForFloat64) {
  EXPECT_EQ(Bound("f64 * 0.1")[1]->float_value, 0.1);
  EXPECT_EQ(Bound("f64 * (-1.0 / 3)")[1]->float_value, -1.0 / 3);
  EXPECT_EQ(Bound("f64 * T.float32(0.1)")[1]->float_value, 0.1F);
}

TEST(Typing, LiteralsRoundOnce) {
  // Rounding either to a double first would land on a tie.
  EXPECT_EQ(FloatOf("T.float32(9007199791611905)"), 9007200328482816.0);
  EXPECT_EQ(FloatOf("T.float16(1.00048828125000001e0 + 1e-12)"), 1.0009765625);
}

TEST(Typing, FloatsDivideAsInNumPy) {
  EXPECT_EQ(FloatOf("T.float64(1) // 0.1"), 9);
  EXPECT_EQ(FloatOf("T.float32(-7) // 2"), -4);
  EXPECT_EQ(FloatOf("T.float32(-7) % 2"), 1);
  EXPECT_EQ(FloatOf("T.float32(7) % -2"), -1);
}

TEST(Typing, CallsIntoLibmHaveTheMeaningOfC) {
  EXPECT_EQ(FloatOf("T.call_extern('float32', 'roundf', 2.5)"), 3);
  EXPECT_EQ(FloatOf("T.call_extern('rint', 2.5, dtype='float64')"), 2);
  EXPECT_EQ(FloatOf("T.call_extern('float32', 'fmaxf', T.float32('nan'), -2)"), -2);
  EXPECT_EQ(FloatOf("T.call_extern('float64', 'ldexp', 5e-324, 2000)"), 0x1p926);
  EXPECT_EQ(FloatOf("T.call_pure_extern('float64', 'erf', 0.5)"), std::erf(0.5));
}

TEST(Widening, IndexArithmeticHas64BitsAndDataWraps) {
  EXPECT_EQ(Printed("A[i * 65536 // 65536] = i * 65536"),
            "A[i * 65536 // 65536] = T.Cast(\"int32\", T.int64(i) * 65536)\n");
  EXPECT_EQ(Printed("A[0] = T.int32(i) * 3"), "A[0] = T.Cast(\"int32\", i) * 3\n");
  EXPECT_EQ(Printed("L[i] = T.int64(i) * 3"), "L[i] = T.int64(i) * 3\n");
  EXPECT_EQ(Printed("A[i32 * 2 + i * 3] = 0"), "A[i32 * 2 + T.Cast(\"int32\", i * 3)] = 0\n");
}

TEST(Widening, DataIsComparedWithTheTrueValueOfAnIndex) {
  EXPECT_EQ(Printed("assert i32 < i * 1000000000, ''"),
            "assert T.Cast(\"int64\", i32) < i * 1000000000, \"\"\n");
}

TEST(Widening, ABindingHasOneValue) {
  EXPECT_EQ(Printed("x = i * 9 // 2; A[x] = x"),
            "x: T.int64 = T.int64(i) * 9 // 2\nA[x] = T.Cast(\"int32\", x)\n");
  EXPECT_EQ(Printed("x: T.int32 = i + 1; A[x] = 0"), "x: T.int64 = T.int64(i) + 1\nA[x] = 0\n");
  EXPECT_THAT(Printed("x: T.int32 = i << 30; A[x] = x"), testing::StartsWith("x: T.int32"));
  EXPECT_EQ(Printed("t = i / 3.0; A[0] = t; L[0] = t * f64").find("t: T.float64"), 0);
}

}  // namespace
}  // namespace tensorc
