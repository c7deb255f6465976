#include "tests/compiler/schedule/programs.h"

#include <vector>

#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "compiler/analysis/verify.h"
#include "compiler/frontend/script/parser.h"
#include "compiler/ir/equal.h"
#include "compiler/ir/printer.h"
#include "compiler/ir/traverse.h"
#include "compiler/schedule/trace/trace_file.h"

namespace tensorc {
namespace {

// Fills in $0, $1 and $2, which are quoted in the parameters where they are symbols.
std::string Sized(std::string params, std::string body,
                  const std::vector<absl::string_view>& sizes) {
  for (size_t i = 0; i < sizes.size(); ++i) {
    const std::string mark = absl::StrCat("$", i);
    const bool is_symbol = sizes[i] == "n" || sizes[i] == "m" || sizes[i] == "p";
    const char* quote = is_symbol ? "\"" : "";
    absl::StrReplaceAll({{mark, absl::StrCat(quote, sizes[i], quote)}}, &params);
    absl::StrReplaceAll({{mark, sizes[i]}}, &body);
  }
  return Function(params, body);
}

absl::Status CheckKept(absl::string_view script, const Schedule& schedule, const Inputs& inputs) {
  const Func source = ParseOrDie(script);
  const Func& func = schedule.func();
  TC_RETURN_IF_ERROR(Verify(func));
  TC_RETURN_IF_ERROR(ParseFunc(ToScript(func)).status());
  TC_RETURN_IF_ERROR(Trials(source, inputs).JudgeInterpreted(func));
  for (const Var& size : source.sizes) {
    Inputs empty = inputs;
    empty.max_size = 3;
    if (!empty.sizes.emplace(size->text, 0).second) continue;
    TC_RETURN_IF_ERROR(Trials(source, empty).JudgeInterpreted(func));
  }
  Schedule again = ScheduleOf(script);
  TC_RETURN_IF_ERROR(
      ReplayTrace(WriteTraceFile({{func.name, "cpu", schedule.trace()}}), "cpu", again));
  if (ToScript(again.func()) == ToScript(func)) return absl::OkStatus();
  return Error(kInternalError, "the trace replays to\n", ToScript(again.func()));
}

}  // namespace

std::string Function(absl::string_view params, absl::string_view body) {
  std::string text = absl::StrCat("@T.prim_func\ndef main(", params, "):\n");
  for (const char* symbol : {"n", "m", "p"}) {
    if (!absl::StrContains(params, absl::StrCat("\"", symbol, "\""))) continue;
    absl::StrAppend(&text, "    ", symbol, " = T.int32()\n");
  }
  return absl::StrCat(text, "    ", absl::StrReplaceAll(body, {{"\n", "\n    "}}), "\n");
}

std::string Matmul(absl::string_view rows, absl::string_view columns, absl::string_view depth) {
  return Sized("A: T.Buffer(($0, $2)), B: T.Buffer(($2, $1)), C: T.Buffer(($0, $1))", R"(
for i, j, k in T.grid($0, $1, $2):
    with T.block("C"):
        vi, vj, vk = T.axis.remap("SSR", [i, j, k])
        with T.init():
            C[vi, vj] = 0.0
        C[vi, vj] += A[vi, vk] * B[vk, vj])",
               {rows, columns, depth});
}

std::string Softmax(absl::string_view rows, absl::string_view columns) {
  return Sized("X: T.Buffer(($0, $1)), Y: T.Buffer(($0, $1))", R"(
M = T.alloc_buffer(($0,))
E = T.alloc_buffer(($0, $1))
S = T.alloc_buffer(($0,))
for i, j in T.grid($0, $1):
    with T.block("max"):
        vi, vj = T.axis.remap("SR", [i, j])
        with T.init():
            M[vi] = T.min_value("float32")
        M[vi] = T.max(M[vi], X[vi, vj])
for i, j in T.grid($0, $1):
    with T.block("exp"):
        vi, vj = T.axis.remap("SS", [i, j])
        E[vi, vj] = T.exp(X[vi, vj] - M[vi])
for i, j in T.grid($0, $1):
    with T.block("sum"):
        vi, vj = T.axis.remap("SR", [i, j])
        with T.init():
            S[vi] = 0.0
        S[vi] += E[vi, vj]
for i, j in T.grid($0, $1):
    with T.block("norm"):
        vi, vj = T.axis.remap("SS", [i, j])
        Y[vi, vj] = E[vi, vj] / S[vi])",
               {rows, columns});
}

std::string TwoStages(absl::string_view rows, absl::string_view columns) {
  return Sized("A: T.Buffer(($0, $1)), C: T.Buffer(($0, $1))", R"(
B = T.alloc_buffer(($0, $1))
for i, j in T.grid($0, $1):
    with T.block("B"):
        vi, vj = T.axis.remap("SS", [i, j])
        B[vi, vj] = A[vi, vj] * 2.0
for i, j in T.grid($0, $1):
    with T.block("C"):
        vi, vj = T.axis.remap("SS", [i, j])
        C[vi, vj] = B[vi, vj] + 1.0)",
               {rows, columns});
}

std::string Blur(absl::string_view rows, absl::string_view columns) {
  return Sized("A: T.Buffer(($0, $1)), Y: T.Buffer(($0, $1))", R"(
X = T.alloc_buffer(($0, $1))
for i, j in T.grid($0, $1):
    with T.block("X"):
        vi, vj = T.axis.remap("SS", [i, j])
        X[vi, vj] = (A[vi, vj - 1] if vj >= 1 else 0.0) + A[vi, vj] + (A[vi, vj + 1] if vj + 1 < $1 else 0.0)
for i, j in T.grid($0, $1):
    with T.block("Y"):
        vi, vj = T.axis.remap("SS", [i, j])
        Y[vi, vj] = (X[vi - 1, vj] if vi >= 1 else 0.0) + X[vi, vj] + (X[vi + 1, vj] if vi + 1 < $0 else 0.0))",
               {rows, columns});
}

std::string RowSum(absl::string_view rows, absl::string_view columns, absl::string_view init) {
  return Sized(R"(A: T.Buffer(($0, $1), "int32"), S: T.Buffer(($0,), "int32"))", R"(
for i, k in T.grid($0, $1):
    with T.block("S"):
        vi, vk = T.axis.remap("SR", [i, k])
        with T.init():
            S[vi] = $2
        S[vi] += A[vi, vk])",
               {rows, columns, init});
}

std::string Argmax(absl::string_view columns, absl::string_view keep) {
  return Sized(
      R"(A: T.Buffer((5, $0), "int32"), best: T.Buffer((5,), "int32"), at: T.Buffer((5,), "int32"))",
      R"(
for i, k in T.grid(5, $0):
    with T.block("arg"):
        vi, vk = T.axis.remap("SR", [i, k])
        with T.init():
            at[vi] = -1
            best[vi] = 0
        new_at: T.int32 = T.Select($1, at[vi], vk)
        new_best: T.int32 = T.Select($1, best[vi], A[vi, vk])
        at[vi] = new_at
        best[vi] = new_best)",
      {columns, keep});
}

Schedule ScheduleOf(absl::string_view script) {
  return OrDie(Schedule::Create(ParseOrDie(script)));
}

Schedule Scheduled(absl::string_view script, absl::string_view steps) {
  Schedule schedule = ScheduleOf(script);
  if (const absl::Status status = ReplayTrace(steps, "cpu", schedule); !status.ok()) Die(status);
  return schedule;
}

absl::Status Try(absl::string_view script, absl::string_view steps) {
  Schedule schedule = ScheduleOf(script);
  return ReplayTrace(steps, "cpu", schedule);
}

testing::AssertionResult Keeps(absl::string_view script, absl::string_view steps,
                               const Inputs& inputs) {
  Schedule schedule = ScheduleOf(script);
  const absl::Status applied = ReplayTrace(steps, "cpu", schedule);
  if (!applied.ok()) return testing::AssertionFailure() << applied.message();
  const absl::Status kept = CheckKept(script, schedule, inputs);
  if (kept.ok()) return testing::AssertionSuccess();
  return testing::AssertionFailure() << kept.message() << "\n" << ToScript(schedule.func());
}

std::string Extents(const Schedule& schedule, const std::string& block) {
  const Site site = OrDie(schedule.Find(OrDie(schedule.GetBlock(block))));
  std::vector<std::string> extents;
  for (const For* loop : site.Loops()) extents.push_back(ToScript(loop->extent));
  return absl::StrJoin(extents, " ");
}

std::string LoopsAround(const Schedule& schedule, absl::string_view temporary) {
  const std::vector<Site> sites = FindAll({{schedule.func().body}}, [&](const Stmt& stmt) {
    return stmt.As<Allocate>() != nullptr && stmt.As<Allocate>()->buffer->name == temporary;
  });
  if (sites.empty()) return "no such temporary";
  std::vector<std::string> names;
  for (const For* loop : sites.front().Loops()) names.push_back(loop->var->text);
  return absl::StrJoin(names, " ");
}

}  // namespace tensorc
