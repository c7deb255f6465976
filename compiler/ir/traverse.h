#ifndef TENSORC_COMPILER_IR_TRAVERSE_H_
#define TENSORC_COMPILER_IR_TRAVERSE_H_

#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "absl/functional/function_ref.h"
#include "compiler/ir/func.h"

namespace tensorc {

// For look-up only: iterating over these would make output differ between runs.
using VarMap = std::unordered_map<Var, Expr>;
using VarSet = std::unordered_set<Var>;
using BufferMap = std::unordered_map<Buffer, Buffer>;
using BufferSet = std::unordered_set<Buffer>;

using ExprFn = absl::FunctionRef<Expr(const Expr&)>;
using StmtFn = absl::FunctionRef<Stmt(const Stmt&)>;

// One level. A statement's own expressions are those that it evaluates (an Allocate's shape too),
// not the variables that it defines. Null children are skipped.
void ForEachOwnExpr(const Stmt& stmt, absl::FunctionRef<void(const Expr&)> visit);
void ForEachChild(const Stmt& stmt, absl::FunctionRef<void(const Stmt&)> visit);
// Each of these gives back the same node if nothing changed. MapOwnExprs leaves an Allocate's
// shape alone, because a new shape is a new buffer. A child mapped to null is removed.
Expr MapOperands(const Expr& expr, ExprFn map);
Stmt MapOwnExprs(const Stmt& stmt, ExprFn map);
Stmt MapChildren(const Stmt& stmt, StmtFn map);

// Whole trees, parents first.
void ForEachExpr(const Expr& expr, absl::FunctionRef<void(const Expr&)> visit);
void ForEachExpr(const Stmt& stmt, absl::FunctionRef<void(const Expr&)> visit);
void ForEachStmt(const Stmt& stmt, absl::FunctionRef<void(const Stmt&)> visit);
bool AnyExpr(const Expr& expr, absl::FunctionRef<bool(const Expr&)> test);
bool AnyExpr(const Stmt& stmt, absl::FunctionRef<bool(const Expr&)> test);
bool AnyStmt(const Stmt& stmt, absl::FunctionRef<bool(const Stmt&)> test);

// Whole trees, children first. RewriteExprs also rewrites the shapes of temporaries.
Expr RewriteExprs(const Expr& expr, ExprFn rewrite);
Stmt RewriteExprs(const Stmt& stmt, ExprFn rewrite);
Stmt RewriteStmts(const Stmt& stmt, StmtFn rewrite);

Expr Substitute(const Expr& expr, const VarMap& values);
Stmt Substitute(const Stmt& stmt, const VarMap& values);

// An element of a buffer: what a load, a store or a prefetch names.
struct Element {
  Buffer buffer;
  std::vector<Expr> indices;
};
// Redirects every load, store and prefetch, inner ones first. Allocates are left alone.
Stmt RewriteAccesses(const Stmt& stmt, absl::FunctionRef<Element(Element)> rewrite);
// Replaces buffers everywhere, Allocates too, keeping the indices.
Stmt ReplaceBuffers(const Stmt& stmt, const BufferMap& buffers);
Func ReplaceBuffers(const Func& func, const BufferMap& buffers);

// A copy that defines new variables, temporaries and block ids, so that it can stand beside the
// original; `values` replaces free variables.
Stmt CloneStmt(const Stmt& stmt, VarMap values = {});

bool UsesVar(const Expr& expr, const Var& var);
bool UsesVar(const Stmt& stmt, const Var& var);
bool UsesAnyVar(const Expr& expr, const VarSet& vars);
// The condition of a branch that is the loop's whole body and the same for every iteration, or
// null. Once it fails nothing changes any more, so the loop may end there: this is `break`.
Expr ConditionToGoOn(const For& loop);
// These list each item once, in order of first appearance. A host call reads and writes the
// buffers that it is given.
std::vector<Var> VarsOf(const Expr& expr);
std::vector<Buffer> BuffersRead(const Stmt& stmt);
std::vector<Buffer> BuffersWritten(const Stmt& stmt);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_IR_TRAVERSE_H_
