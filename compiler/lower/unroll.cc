#include "compiler/lower/unroll.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "compiler/base/error.h"
#include "compiler/ir/ops.h"
#include "compiler/ir/traverse.h"

namespace tensorc {
namespace {

constexpr int kMostStatements = 1'000'000;

bool WillUnroll(const For* loop) {
  return loop != nullptr && loop->kind == LoopKind::kUnrolled && AsInt(loop->extent);
}

// Notes in `culprit` the innermost loop that passes the limit.
double CountAfterUnrolling(const Stmt& stmt, Stmt& culprit) {
  double inner = 0;
  ForEachChild(stmt, [&](const Stmt& child) { inner += CountAfterUnrolling(child, culprit); });
  const auto* loop = stmt.As<For>();
  if (!WillUnroll(loop)) return inner + (stmt.As<Seq>() != nullptr ? 0 : 1);
  const double count = std::max(inner, 1.0) * static_cast<double>(loop->extent->int_value);
  if (count > kMostStatements && !culprit) culprit = stmt;
  return std::max(count, 0.0);
}

}  // namespace

absl::StatusOr<Func> UnrollLoops(const Func& func) {
  Stmt culprit;
  if (CountAfterUnrolling(func.body, culprit) > kMostStatements) {
    return Error(kProgramError,
                 Diagnostic(func.source.get(), culprit ? culprit->pos : func.pos,
                            absl::StrCat("'", func.name, "' passes the limit of ", kMostStatements,
                                         " statements after unrolling")));
  }
  return func.WithBody(RewriteStmts(func.body, [](const Stmt& stmt) {
    const auto* loop = stmt.As<For>();
    if (loop == nullptr || loop->kind != LoopKind::kUnrolled) return stmt;
    if (!WillUnroll(loop)) return MakeFor(loop->var, loop->extent, loop->body);
    std::vector<Stmt> copies;
    for (int64_t i = 0; i < loop->extent->int_value; ++i) {
      copies.push_back(CloneStmt(loop->body, {{loop->var, Index(i)}}));
    }
    return MakeSeq(copies);
  }));
}

}  // namespace tensorc
