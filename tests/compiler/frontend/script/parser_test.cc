#include "compiler/frontend/script/parser.h"

#include <string>

#include "absl/strings/str_replace.h"
#include "compiler/ir/ops.h"
#include "compiler/ir/printer.h"
#include "tests/support/script.h"
#include "tests/support/status.h"
#include "tests/support/trials.h"

namespace tensorc {
namespace {

constexpr char kOldSpelling[] = R"(from tvm.script import tir as T
@T.prim_func
def main(a: T.handle, b: T.handle) -> None:
    n = T.int32()
    A = T.match_buffer(a, [n, 4], dtype="float32")
    B = T.match_buffer(b, n)
    with T.block([], "root"):
        T.reads([])
        T.writes([])
        C = T.alloc_buffer([], dtype="float32")
        for i in T.serial(0, n):
            for k in range(4):
                with T.block("B"):
                    vi = T.axis.S(n, i)
                    vk = T.axis.R(4, k)
                    T.reads([A[vi, 0:4]])
                    T.block_attr({"hint": 1})
                    with T.init():
                        B[vi] = 0
                    x: T.float32 = T.exp(A[vi, vk], dtype="float32")
                    B[vi] += T.cast(vk, "float32") * x
)";

TEST(Parser, ReadsBothSpellingsAlike) {
  EXPECT_THAT(ParseOrDie(R"(from __future__ import annotations
@T.prim_func(s_tir=True, private=True)
def main(A: T.Buffer(("n", T.int64(4)), "float32"), B: T.Buffer((n,))):
    n = T.int32()
    C = T.sblock_alloc_buffer(())
    for i, k in T.grid(n, T.int64(4)):
        with T.sblock("B"):
            vi, vk = T.axis.remap("SR", [i, k])
            T.writes(B[vi])
            T.sblock_attr({"hint": True, "layout": [1, 2]})
            with T.init():
                B[vi] = T.float32(0.0)
            x: T.let[T.float32] = T.exp(A[vi, vk])
            B[vi] = T.Add(B[vi], T.Mul(T.Cast("float32", vk), x))
)"),
              IsScript(kOldSpelling));
}

TEST(Parser, ReadsFilesAsPeopleSaveThem) {
  const std::string text = kOldSpelling;
  for (const std::string& variant : {
           "\xEF\xBB\xBF" + text,
           absl::StrReplaceAll(text, {{"\n", "\r\n"}}),
           absl::StrReplaceAll(text, {{"\n", "\r"}}),
           absl::StrReplaceAll(text, {{"    ", "\t"}}),
           absl::StrReplaceAll(text, {{"\n", "  # größe\n\n# note\n"}}),
           absl::StrReplaceAll(text, {{" += ", " \\\n  += "}, {"[n, 4]", "[\nn,\n 0x4,]"}}),
           absl::StrReplaceAll(text, {{"None:\n", "None:\n    '''Two\nlines.'''\n"}, {"vk", "软"}}),
           "  " + absl::StrReplaceAll(text, {{"\n", "\n  "}}),
           text.substr(0, text.size() - 1),
       }) {
    EXPECT_THAT(ParseOrDie(variant), IsScript(text)) << variant;
  }
}

TEST(Parser, ReadsEveryWayToDeclareASize) {
  const Func plain = ParseOrDie(R"(@T.prim_func
def f(a: T.handle, b: T.handle):
    n, s = T.int64(), T.int64()
    A = T.match_buffer(a, (n * 2,))
    B = T.match_buffer(b, (n,), strides=(s,))
)");
  EXPECT_EQ(plain.sizes[0]->role, VarRole::kSize);
  EXPECT_EQ(plain.sizes[1]->role, VarRole::kStride);
  for (const char* text : {
           "@T.prim_func\ndef f[n, s](A: T.Buffer(n * 2), B: T.Buffer(n, strides=[s])): pass",
           "@T.prim_func\ndef f(A: T.Buffer[(n * 2,), 'float32'], B: T.Buffer('n', strides='s')): "
           "...",
           "n = TypeVar('n')\n@T.prim_func\n"
           "def f(A: T.Buffer(['n * T.int64(2)']), B: T.Buffer([n], strides=['s'])): pass",
       }) {
    EXPECT_THAT(plain, IsScript(text));
  }
}

TEST(Parser, AScalarParameterCanBeASize) {
  const Func func = ParseOrDie("@T.prim_func\ndef f(A: T.Buffer((n,)), n: T.int32): pass");
  EXPECT_TRUE(func.sizes.empty());
  EXPECT_EQ(func.params[1].type, kInt32);
  EXPECT_EQ(func.params[1].var, func.params[0].buffer->shape[0]);
}

TEST(Parser, ReadsModulesAndAliases) {
  ASSERT_OK_AND_ASSIGN(const Program program, ParseProgram(R"("""Two kernels."""
import tvm
from tvm.script import ir as I, tirx as X
N = 2 * 4
@I.ir_module
class Module:
    @X.prim_func
    def first(A: X.Buffer(N)):
        A[0] = 1
@tvm.script.tir.prim_func
def second() -> T.int32:
    T.evaluate(T.ret(N))
)"));
  EXPECT_EQ(ToScript(program), R"(@T.prim_func
def first(A: T.Buffer((8,), "float32")):
    A[0] = T.float32(1.0)

@T.prim_func
def second() -> T.int32:
    T.ret(8)
)");
}

TEST(Parser, SubstitutesConstants) {
  const ParseOptions options = {
      .constants = {{"shape", "(2, 3)"}, {"dtype", "'float64'"}, {"eps", "-1e-9"}, {"i", "7"}}};
  EXPECT_THAT(OrDie(ParseFunc(R"(@T.prim_func
def f(A: T.Buffer(shape, dtype)):
    for i, j in T.grid(*shape):
        A[i, A.shape[-1] - 1] = eps
)",
                              options)),
              IsScript(R"(@T.prim_func
def f(A: T.Buffer((2, 3), "float64")):
    for i, j in T.grid(2, 3):
        A[i, 2] = T.float64(-1e-9)
)"));
}

TEST(Parser, ANameThatIsAssignedAgainIsALocalVariable) {
  EXPECT_THAT(ParseOrDie(R"(@T.prim_func
def f(A: T.Buffer(3, "int32"), n: T.int32):
    a, b = 0, 1
    while n > 0:
        a, b = b, a + b
        n -= 1
    for i in range(2):
        a2 = a * 2
        A[i] = a2
    a2 = n
    A[2] = a2
)"),
              ComputesSameAs(R"(@T.prim_func
def f(A: T.Buffer(3, "int32"), n: T.int32):
    A[0] = 110
    A[1] = 110
    A[2] = 0
)",
                             {.sizes = {{"n", 10}}}));
}

TEST(Parser, LoopsTakeSteps) {
  EXPECT_THAT(ParseOrDie(R"(@T.prim_func
def f(A: T.Buffer(10, "int32")):
    for i in range(1, 8, 3):
        A[i] = i
    for i in range(9, 3, -3):
        A[i] = -i if 0 <= i - 7 < 3 else 0
    for i in range(5, 2):
        A[i] = 99
)"),
              ComputesSameAs(R"(@T.prim_func
def f(A: T.Buffer(10, "int32")):
    A[1] = 1; A[4] = 4; A[7] = 7; A[9] = -9; A[6] = 0
)"));
}

TEST(Parser, ReadsIndexMapsFromAnySyntaxTree) {
  ASSERT_OK_AND_ASSIGN(const SyntaxTree tree, ParseSyntax("f(lambda i: (i // 4, 2.5))", "trace"));
  const Syntax& lambda = (*tree.root)[0][0][1];
  EXPECT_EQ(SourceText(tree, lambda), "lambda i: (i // 4, 2.5)");
  EXPECT_EQ(ToScript(OrDie(ParseIndex(tree, lambda[0][0], {IndexVar("i")}))), "i // 4");
  EXPECT_EQ(ToScript(OrDie(ParseValue(tree, lambda[0][1], {}, kFloat16))), "T.float16(2.5)");
  EXPECT_THAT(ParseIndex(tree, lambda[0][1], {}), FailsWith(kProgramError, "trace:1:22"));
}

}  // namespace
}  // namespace tensorc
