#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "compiler/autoschedule/auto_schedule.h"
#include "compiler/ir/printer.h"
#include "compiler/ir/traverse.h"
#include "tests/support/native.h"
#include "tests/support/script.h"
#include "tests/support/status.h"

namespace tensorc {
namespace {

using testing::HasSubstr;

struct Case {
  std::string name;
  std::string script;
  int kernels = 1;
  std::string shows;  // In the scheduled script.
  std::string target = "opencl";
  std::vector<std::pair<std::string, int64_t>> forced;
};

void PrintTo(const Case& test, std::ostream* out) { *out << test.name; }

std::string Function(const std::string& params, const std::vector<std::string>& parts) {
  std::string script = absl::StrCat("@T.prim_func\ndef main(", params, "):\n");
  for (const std::string& part : parts) {
    for (const absl::string_view line : absl::StrSplit(part, '\n')) {
      absl::StrAppend(&script, "    ", line, "\n");
    }
  }
  return script;
}

// A block named after its `element`, over one-letter axes, with "@" for the value so far. Axes that
// the element lacks reduce.
std::string Stage(const std::string& axes, const std::string& extents, const std::string& element,
                  const std::string& value, const std::string& init = "0") {
  std::string names;
  std::string kinds;
  for (const char axis : axes) {
    absl::StrAppend(&names, std::string(1, axis), ", ");
    kinds += element.find(axis, element.find('[')) == std::string::npos ? 'R' : 'S';
  }
  const bool reduces = kinds.find('R') != std::string::npos;
  return absl::StrCat("for ", names, " in T.grid(", extents, "):\n with T.block('",
                      element.substr(0, element.find('[')), "'):\n  ", names, " = T.axis.remap('",
                      kinds, "', [", names, "])\n",
                      reduces ? absl::StrCat("  with T.init(): ", element, " = ", init, "\n") : "",
                      "  ", element, " = ", absl::StrReplaceAll(value, {{"@", element}}));
}

std::string WithSizes(const std::string& text, const std::string& m, const std::string& n,
                      const std::string& k = "") {
  return absl::StrReplaceAll(text, {{"$m", m}, {"$n", n}, {"$k", k}});
}

std::string Matmul(const std::string& m, const std::string& n, const std::string& k) {
  return WithSizes(Function("A: T.Buffer(($m, $k)), B: T.Buffer(($k, $n)), C: T.Buffer(($m, $n))",
                            {Stage("ijk", "$m, $n, $k", "C[i, j]", "@ + A[i, k] * B[k, j]")}),
                   m, n, k);
}

std::string Softmax(const std::string& m, const std::string& n) {
  return WithSizes(
      Function("X: T.Buffer(($m, $n)), Y: T.Buffer(($m, $n))",
               {"M = T.alloc_buffer($m); E = T.alloc_buffer(($m, $n)); S = T.alloc_buffer($m)",
                Stage("ij", "$m, $n", "M[i]", "T.max(@, X[i, j])", "T.min_value('float32')"),
                Stage("ij", "$m, $n", "E[i, j]", "T.exp(X[i, j] - M[i])"),
                Stage("ij", "$m, $n", "S[i]", "@ + E[i, j]"),
                Stage("ij", "$m, $n", "Y[i, j]", "E[i, j] / S[i]")}),
      m, n);
}

std::string Transpose(const std::string& m, const std::string& n) {
  return WithSizes(Function("X: T.Buffer(($n, $m)), Z: T.Buffer(($m, $n)), Y: T.Buffer(($m, $n))",
                            {Stage("ij", "$m, $n", "Y[i, j]", "X[j, i] + Z[i, j]")}),
                   m, n);
}

std::string Convolution(const std::string& weights, const std::string& axes,
                        const std::string& window, const std::string& product) {
  return Function(
      "X: T.Buffer((2, 9, 5, 4)), W: T.Buffer((" + weights + ")), Y: T.Buffer((2, 9, 5, 4))",
      {"P = T.alloc_buffer((2, 9, 7, 6)); V = T.alloc_buffer((2, 9, 5, 4))",
       Stage("bcyx", "2, 9, 7, 6", "P[b, c, y, x]",
             "X[b, c, y - 1, x - 1] if 1 <= y < 6 and 1 <= x < 5 else 0.0"),
       Stage("bfyx" + axes, "2, 9, 5, 4, " + window, "V[b, f, y, x]", "@ + " + product),
       Stage("bfyx", "2, 9, 5, 4", "Y[b, f, y, x]", "T.max(V[b, f, y, x], 0)")});
}

std::vector<Case> Cases() {
  const std::string shared = "scope=\"shared\"";
  const std::string threads = "threadIdx.x";
  return {
      {"Matmul", Matmul("16", "32", "32"), 1, "A_packed_ahead", "opencl", {{"C.steps", 8}}},
      {"PartsOfTheDepth",
       Matmul("9", "12", "150"),
       2,
       "C_rf",
       "opencl",
       {{"C.tile", 4'04'4'08}, {"C.steps", 8}, {"C.parts", 4}}},
      {"OddMatmul", Matmul("13", "19", "21"), 1, "B_packed"},
      {"SymbolicMatmul", Matmul("m", "n", "k"), 5, "< m * n", "opencl,max_work_group=4"},
      {"WideTile", Matmul("9", "70", "9"), 1, "B_packed", "opencl", {{"C.tile", 8'04'8'08}}},
      {"LittleLocalMemory", Matmul("16", "16", "16"), 1, "B_packed", "opencl,local_memory=1200"},
      {"DenseInt8",
       Function("X: T.Buffer((9, 20), 'int8'), W: T.Buffer((12, 20), 'int8'), "
                "B: T.Buffer(12, 'int32'), Y: T.Buffer((9, 12), 'int32')",
                {"P = T.alloc_buffer((9, 12), 'int32')",
                 Stage("ijk", "9, 12, 20", "P[i, j]", "@ + T.int32(X[i, k]) * T.int32(W[j, k])"),
                 Stage("ij", "9, 12", "Y[i, j]", "P[i, j] + B[j]")}),
       1, "W_packed"},
      {"Convolution",
       Convolution("9, 3, 3, 3", "crs", "3, 3, 3", "P[b, c, y + r, x + s] * W[f, c, r, s]"), 2,
       "P_packed"},
      {"Depthwise", Convolution("9, 3, 3", "rs", "3, 3", "P[b, f, y + r, x + s] * W[f, r, s]"), 1,
       threads},
      {"Softmax", Softmax("3", "520"), 1, shared},
      {"OddSoftmax", Softmax("3", "77"), 1, shared},
      {"ShortRows", Softmax("m", "36"), 1, "threadIdx.y"},
      {"TinyRows", Softmax("m", "3"), 1, "scope=\"local\""},
      {"SymbolicSoftmax", Softmax("m", "n"), 1, shared},
      {"SoftmaxInSmallGroups", Softmax("2", "77"), 1, shared, "opencl,max_work_group=6"},
      {"LayerNorm",
       Function(
           "X: T.Buffer((2, 3, 40)), G: T.Buffer(40), Y: T.Buffer((2, 3, 40))",
           {"S = T.alloc_buffer((2, 3)); Q = T.alloc_buffer((2, 3)); R = T.alloc_buffer((2, 3))",
            Stage("bij", "2, 3, 40", "S[b, i]", "@ + X[b, i, j]"),
            Stage("bij", "2, 3, 40", "Q[b, i]", "@ + T.pow(X[b, i, j] - S[b, i] / 40.0, 2)"),
            Stage("bi", "2, 3", "R[b, i]", "T.rsqrt(Q[b, i] / 40.0 + 0.1)"),
            Stage("bij", "2, 3, 40", "Y[b, i, j]",
                  "(X[b, i, j] - S[b, i] / 40.0) * R[b, i] * G[j]")}),
       1, shared},
      {"SumOfAll",
       Function("X: T.Buffer((m, n)), Y: T.Buffer(())",
                {Stage("ij", "m, n", "Y[()]", "@ + X[i, j]")}),
       2, shared},
      {"ColumnSums",
       Function("X: T.Buffer((131, 37)), Y: T.Buffer(37)",
                {Stage("ji", "37, 131", "Y[j]", "@ + X[i, j]")}),
       1, shared},
      {"DeepColumns",
       Function("X: T.Buffer((2100, 7)), Y: T.Buffer(7)",
                {Stage("ji", "7, 2100", "Y[j]", "@ + X[i, j]")}),
       2, "Y_rf_tile"},
      {"VectorTimesMatrix",
       Function("X: T.Buffer(77), W: T.Buffer((77, 24)), Y: T.Buffer(24)",
                {"P = T.alloc_buffer(24)", Stage("jk", "24, 77", "P[j]", "@ + X[k] * W[k, j]"),
                 Stage("j", "24", "Y[j]", "T.tanh(P[j])")}),
       1, shared},
      {"BlockTransform",
       Function("X: T.Buffer((3, 4, 4, 9)), C: T.Buffer((4, 4)), Y: T.Buffer((3, 4, 4, 9))",
                {"P = T.alloc_buffer((3, 4, 4, 9))",
                 Stage("buxcy", "3, 4, 4, 9, 4", "P[b, u, x, c]", "@ + C[u, y] * X[b, y, x, c]"),
                 Stage("buvcx", "3, 4, 4, 9, 4", "Y[b, u, v, c]", "@ + C[v, x] * P[b, u, x, c]")}),
       1, "scope=\"local\""},
      {"AttentionOfFewRows",
       Function("Q: T.Buffer((3, 8)), K: T.Buffer((19, 8)), Y: T.Buffer((3, 8))",
                {"S = T.alloc_buffer((3, 19)); N = T.alloc_buffer(3); P = T.alloc_buffer((3, 19))",
                 Stage("ijd", "3, 19, 8", "S[i, j]", "@ + Q[i, d] * K[j, d]"),
                 Stage("ij", "3, 19", "N[i]", "@ + T.abs(S[i, j])"),
                 Stage("ij", "3, 19", "P[i, j]", "T.exp(S[i, j] / N[i])"),
                 Stage("idj", "3, 8, 19", "Y[i, d]", "@ + P[i, j] * K[j, d]")}),
       1, shared},
      {"Argmax",
       Function("X: T.Buffer((2, 700), 'int8'), V: T.Buffer(2, 'int8'), I: T.Buffer(2, 'int32')",
                {"for i in range(2):\n V[i] = -128\n I[i] = 0\n for j in range(700):\n"
                 "  if X[i, j] > V[i]: V[i], I[i] = X[i, j], j"}),
       2, "I_rf"},
      {"LongRowWithATail",
       Function("X: T.Buffer(32771, 'int32'), Y: T.Buffer(1, 'int32')",
                {Stage("ij", "1, 32771", "Y[i]", "@ + X[j]")}),
       2, shared},
      {"VectorsWithATail",
       Function("X: T.Buffer(n), Y: T.Buffer(n)", {Stage("i", "n", "Y[i]", "X[i] * 2")}), 1,
       "T.vectorized(4)"},
      {"Transpose", Transpose("37", "70"), 1, "X_packed"},
      {"SymbolicTranspose", Transpose("m", "n"), 1, "X_packed"},
      {"Broadcast",
       Function("X: T.Buffer((7, 44)), B: T.Buffer(44), Y: T.Buffer((7, 44))",
                {"U = T.alloc_buffer((7, 44))", Stage("ij", "7, 44", "U[i, j]", "X[i, j] + B[j]"),
                 Stage("ij", "7, 44", "Y[i, j]", "T.erf(U[i, j])")}),
       1, "T.vectorized(4)"},
      {"ScansOfRows",
       Function("X: T.Buffer((m, n), 'int32')",
                {"for i in range(m):\n for j in range(1, n):\n  X[i, j] += X[i, j - 1]"}),
       1, "try_work_items"},
      {"LongScans",
       Function("X: T.Buffer((4, 520), 'int32')",
                {"for i in range(4):\n for j in range(1, 520):\n  X[i, j] += X[i, j - 1]"}),
       1, "try_work_items"},
      {"RecurrencesOfRows",
       Function("X: T.Buffer((m, n), 'int32')",
                {"for i in range(m):\n for j in range(1, n):\n  X[i, j] += X[i, j - 1] // 2"}),
       1, threads},
      {"StepsInTime",
       Function("X: T.Buffer(150), Y: T.Buffer(150)",
                {"for t in range(3):\n for i in range(1, 149): Y[i] = X[i - 1] + X[i + 1]\n for i "
                 "in range(1, 149): X[i] = Y[i] / 2"}),
       2, threads},
      {"ProductInTime",
       Function("A: T.Buffer((16, 16)), X: T.Buffer((16, 16)), H: T.Buffer((16, 16))",
                {"for t in range(2):\n for i, j in T.grid(16, 16):\n"
                 "  H[i, j] = 0.0\n  for k in range(16): H[i, j] += A[i, k] * X[k, j]\n"
                 " for i, j in T.grid(16, 16): X[i, j] = H[i, j] / 4"}),
       2, "A_packed"},
      {"SumUnderABranch",
       Function("X: T.Buffer((m, n)), Y: T.Buffer(1)",
                {"if Y[0] > -0.9:\n Y[0] = 0.0\n for i, j in T.grid(m, n): Y[0] += X[i, j]"}),
       2, shared},
      {"Histogram",
       Function("I: T.Buffer(50, 'int32'), H: T.Buffer(8, 'int32')",
                {"for i in range(50): H[I[i] % 8] += 1"}),
       0, "try_work_items"},
      {"Scatter",
       Function("I: T.Buffer(300, 'uint8'), X: T.Buffer(300), Y: T.Buffer(256)",
                {"for i in range(300): Y[I[i]] += X[i]"}),
       0, "try_work_items"},
  };
}

Func Scheduled(const Case& test) {
  Schedule schedule = OrDie(Schedule::Create(ParseOrDie(test.script)));
  Decisions decisions;
  for (const auto& [name, value] : test.forced) decisions.Force(name, value);
  EXPECT_OK(AutoSchedule(schedule, OrDie(ParseTarget(test.target)), decisions));
  return schedule.func();
}

class GpuRules : public testing::TestWithParam<Case> {};

TEST_P(GpuRules, MakeTheExpectedKernels) {
  const Func func = Scheduled(GetParam());
  int kernels = 0;
  ForEachStmt(func.body, [&](const Stmt& stmt) {
    kernels += stmt.As<For>() != nullptr && stmt.As<For>()->thread == "blockIdx.x" ? 1 : 0;
  });
  const std::string script = ToScript(func);
  EXPECT_EQ(kernels, GetParam().kernels) << script;
  EXPECT_THAT(script, HasSubstr(GetParam().shows));
  EXPECT_THAT(func, IsScript(script));
}

TEST_P(GpuRules, RunsOnTheDeviceAsTheSourceIsInterpreted) {
  const Case& test = GetParam();
  EXPECT_THAT(Scheduled(test), RunsNativelyLike(test.script, {.max_size = 23}, test.target));
}

INSTANTIATE_TEST_SUITE_P(, GpuRules, testing::ValuesIn(Cases()), testing::PrintToStringParamName());

TEST(ContractionRule, WritesTheInitialValueOfAnEmptyReduction) {
  const Case test = {.script = Matmul("m", "n", "k"), .target = "opencl,max_work_group=4"};
  EXPECT_THAT(Scheduled(test), ComputesSameAs(test.script, {.sizes = {{"k", 0}}}));
}

}  // namespace
}  // namespace tensorc
