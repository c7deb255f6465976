#include <string>

#include "absl/strings/str_cat.h"
#include "compiler/base/large_stack.h"
#include "compiler/frontend/script/parser.h"
#include "tests/support/status.h"

namespace tensorc {
namespace {

// `body` begins at line 3, column 5.
absl::Status WithBody(const std::string& body) {
  return OnLargeStack([&] {
    return ParseFunc(
               absl::StrCat("@T.prim_func\ndef f(A: T.Buffer((4, 4)), n: T.int32):\n    ", body),
               {.file_name = "k.py"})
        .status();
  });
}

std::string Repeated(const std::string& text, int count) {
  std::string all;
  for (int i = 0; i < count; ++i) all += text;
  return all;
}

TEST(Errors, ShowThePlace) {
  const auto func =
      ParseFunc("@T.prim_func\ndef f(größe: T.Buffer((4, 4))):\n\tgröße[0, 0] = größe[1, 2, 3]",
                {.file_name = "conv.py", .first_line = 7});
  EXPECT_EQ(func.status().message(),
            "conv.py:9:16: error: 'größe' has 2 dimensions but is indexed with 3\n"
            "\tgröße[0, 0] = größe[1, 2, 3]\n"
            "\t              ^~~~~~~~~~~~~~");
}

TEST(Errors, NameTheCause) {
  const std::pair<const char*, const char*> cases[] = {
      {"A[0, 0] = (1", "3:15: error: '(' is never closed"},
      {"A[0, 0] = 1 +", "3:18: error: syntax error: expected an expression"},
      {"A[0, 0] = 012", "3:15: error: this is not a valid number"},
      {"A[0, 0] = “1”", "3:15: error: unexpected character U+201C"},
      {"A[0, 0] = 1 # \xE9", "3:19: error: the text is not valid UTF-8"},
      {"pass\n  pass", "4:3: error: the indentation matches no outer level"},
      {"pass\n      pass", "4:7: error: syntax error: expected an expression but found more"},
      {"if n:\n\t pass", "4:3: error: the indentation mixes tabs and spaces"},
      {"A[0, 0] = n / 2", "3:15: error: '/' is not defined on integers"},
      {"A[0, 0.5] = 1", "3:5: error: an index of 'A' must be an integer, but is float32"},
      {"A[0, 0:2] = 1", "3:5: error: a slice cannot be assigned to"},
      {"A[0, 0] = A", "3:5: error: expected a number"},
      {"A[0, 0] = m", "3:15: error: the name 'm' is not defined"},
      {"A[0, 0] = T.int8(128)", "3:15: error: the literal does not fit int8"},
      {"A[0, 0] = T.Ramp(0, 1, 4)", "3:15: error: 'T.Ramp' is not supported"},
      {"A[0, 0] = T.exp(1, 2)", "3:15: error: 'exp' takes 1 argument, but got 2"},
      {"A[0, 0] = T.call_extern('int32', 'puts', 1)", "'puts' with 1 argument"},
      {"B = T.alloc_buffer(4, 'float8')", "3:27: error: the type 'float8' is not supported"},
      {"B = T.alloc_buffer(4, scope='warp')", "3:33: error: the scope 'warp' is not supported"},
      {"B = T.alloc_buffer(-4)", "'B' has the negative dimension -4"},
      {"B = T.match_buffer(n, 4)", "expected a parameter of type T.handle, or a part of a buffer"},
      {"m = T.int32()\n    A[m, 0] = 1", "4:5: error: 'm' has no value here"},
      {"for i in range(4): i += 1", "3:24: error: 'i' cannot be assigned"},
      {"for i, j in T.grid(4): pass", "3:9: error: expected 1 name here, but got 2"},
      {"for i in T.thread_binding(4, 'warp.x'): pass", "there is no thread axis 'warp.x'"},
      {"if n: break", "3:11: error: 'break' is outside a loop"},
      {"if n: x = 1.0\n    A[0, 0] = x", "4:15: error: the name 'x' is not defined here"},
      {"s = T.int32(0)\n    s += A[0, 0]", "4:5: error: 's' began as int32 but is given a float"},
      {"x: T.let = 1\n    x = 2", "'x' cannot be assigned"},
      {"v = T.axis.spatial(4, n)", "3:5: error: an axis belongs directly inside a block"},
      {"with T.attr(0, 'a', 1): pass", "3:10: error: 'with T.attr' is not supported"},
      {"T.ptx_wait_group(0)", "3:5: error: 'T.ptx_wait_group' is not supported"},
      {"A[0, 0] == 1", "3:5: error: this value is not used"},
      {"if n: return 1", "2:1: error: function 'f' can reach its end without returning"},
  };
  for (const auto& [body, words] : cases)
    EXPECT_THAT(WithBody(body), FailsWith(kProgramError, words));
}

TEST(Errors, InSignaturesAndFiles) {
  const std::pair<const char*, const char*> cases[] = {
      {"", "there is no @T.prim_func function"},
      {"def f(): pass", "needs the decorator @T.prim_func"},
      {"@R.function\ndef f(): pass", "the decorator 'R.function' is not supported"},
      {"@T.prim_func\ndef f(a): pass", "2:7: error: parameter 'a' needs a type"},
      {"@T.prim_func\ndef f(a: T.handle): pass", "2:7: error: the handle 'a' is never given"},
      {"@T.prim_func\ndef f(A: T.Buffer('n * 2')): pass", "2:10: error: 'n' has no value here"},
      {"@T.prim_func\ndef f(A: T.Buffer(4, elem_offset=2)): pass",
       "'elem_offset' is not supported"},
      {"@T.prim_func\ndef f(): pass\n@T.prim_func\ndef f(): pass", "two functions named 'f'"},
  };
  for (const auto& [text, words] : cases) {
    EXPECT_THAT(ParseProgram(text), FailsWith(kProgramError, words));
  }
}

TEST(Limits, SourceText) {
  EXPECT_THAT(WithBody("#" + std::string(16 << 20, ' ')), FailsWith(kProgramError, "16 MiB"));
}

TEST(Limits, Nesting) {
  const auto brackets = [](int count) {
    return WithBody("x = " + Repeated("(", count) + "n" + Repeated(")", count));
  };
  EXPECT_OK(brackets(200));
  EXPECT_THAT(brackets(201), FailsWith(kProgramError, "nesting is 200"));
  const auto branches = [](int count) {
    std::string body;
    for (int i = 0; i < count; ++i) body += "if n:\n" + std::string(5 + i, ' ');
    return WithBody(body + "pass");
  };
  EXPECT_OK(branches(200));
  for (const int count : {201, 1000}) {
    EXPECT_THAT(branches(count), FailsWith(kProgramError, "nesting is 200"));
  }
}

TEST(Limits, DepthOfAnExpression) {
  EXPECT_OK(WithBody("x = n" + Repeated(" + n", 4999)));
  for (const std::string& deep :
       {"n" + Repeated(" + n", 5000), "n" + Repeated(" + n", 20000), Repeated("-", 20000) + "n",
        Repeated("n if n else ", 20000) + "n", "A" + Repeated("[0]", 20000)}) {
    EXPECT_THAT(WithBody("x = " + deep), FailsWith(kProgramError, "depth is 5000"));
  }
}

TEST(Limits, Rank) {
  EXPECT_OK(WithBody("B = T.alloc_buffer((" + Repeated("1, ", 32) + "))"));
  EXPECT_THAT(WithBody("B = T.alloc_buffer((" + Repeated("1, ", 33) + "))"),
              FailsWith(kProgramError, "rank 33; the limit is 32"));
}

}  // namespace
}  // namespace tensorc
