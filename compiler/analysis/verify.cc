#include "compiler/analysis/verify.h"

#include <algorithm>
#include <optional>
#include <vector>

#include "compiler/analysis/dependence.h"
#include "compiler/arith/walk.h"
#include "compiler/base/error.h"

namespace tensorc {
namespace {

bool IsNumber(DType type) { return type.is_integer() || type.is_float() || type.is_bool(); }

bool TakesType(ExprKind kind, DType type) {
  switch (kind) {
    case ExprKind::kDiv:
      return type.is_float();
    case ExprKind::kAnd:
    case ExprKind::kOr:
    case ExprKind::kNot:
      return type.is_bool();
    case ExprKind::kFloorDiv:
    case ExprKind::kFloorMod:
    case ExprKind::kTruncDiv:
    case ExprKind::kTruncMod:
    case ExprKind::kShiftLeft:
    case ExprKind::kShiftRight:
    case ExprKind::kBitAnd:
    case ExprKind::kBitOr:
    case ExprKind::kBitXor:
    case ExprKind::kBitNot:
      return type.is_integer() || type.is_bool();
    default:
      return IsNumber(type);
  }
}

bool IsWellTyped(const Expr& expr) {
  const ExprKind kind = expr.kind();
  const DType type = expr.type();
  const auto all_are = [&](DType wanted) {
    return std::all_of(expr->operands.begin(), expr->operands.end(),
                       [&](const Expr& operand) { return operand.type() == wanted; });
  };
  switch (kind) {
    case ExprKind::kInt:
      return type.is_integer() || type.is_bool();
    case ExprKind::kFloat:
      return type.is_float();
    case ExprKind::kCast:
      return IsNumber(type) && IsNumber(expr[0].type()) && type.lanes == expr[0].type().lanes;
    case ExprKind::kReinterpret:
      return type.bits * type.lanes == expr[0].type().bits * expr[0].type().lanes;
    case ExprKind::kSelect:
      return expr[1].type() == expr[2].type() &&
             (expr[0].type() == kBool || expr[0].type() == kBool.WithLanes(type.lanes));
    case ExprKind::kLet:
      return expr[0].type() == expr[1].type();
    case ExprKind::kMath:
      return static_cast<int>(expr->operands.size()) == MathArity(expr->fn) &&
             all_are(expr[0].type());
    case ExprKind::kCheckedIndex:
      return type.element() == kIndex && expr[1].type().element() == kIndex;
    case ExprKind::kRamp:
    case ExprKind::kBroadcast:
      return all_are(type.element());
    case ExprKind::kMaskedLoad:
      return expr[1].type() == kBool.WithLanes(type.lanes);
    case ExprKind::kNeg:
    case ExprKind::kNot:
    case ExprKind::kBitNot:
      return TakesType(kind, type);
    default:
      return !IsBinary(kind) || (all_are(expr[0].type()) && TakesType(kind, expr[0].type()));
  }
}

class Verifier {
 public:
  explicit Verifier(const Func& func) : func_(func), pos_(func.pos) {}

  absl::Status Run() {
    for (const Var& size : func_.sizes) Define(size);
    for (const Param& param : func_.params) {
      if (!param.buffer) Define(param.var);
    }
    for (const Param& param : func_.params) {
      if (param.buffer) Define(param.buffer);
    }
    Visit(func_.body);
    return status_;
  }

 private:
  template <typename... Parts>
  void Require(bool holds, const Parts&... parts) {
    if (holds || !status_.ok()) return;
    status_ = Error(kProgramError, Diagnostic(func_.source.get(), pos_, absl::StrCat(parts...)));
  }

  void Expect(const Expr& expr, DType type, const char* what) {
    if (expr.type() == type) return;
    Require(false, what, " is ", TypeName(expr.type()), ", not ", TypeName(type));
  }

  void Define(const Var& var) {
    Require(defined_vars_.insert(var).second, "variable '", var->text, "' is defined twice");
    vars_.insert(var);
  }

  void Define(const Buffer& buffer) {
    for (const auto* list : {&buffer->shape, &buffer->strides}) {
      for (const Expr& extent : *list) {
        Visit(extent);
        Expect(extent, kIndex, "a size");
        Require(!extent->reads_memory, "the shape of '", buffer->name,
                "' reads memory; bind the value to a name first");
      }
    }
    Require(defined_buffers_.insert(buffer).second, "buffer '", buffer->name, "' is defined twice");
    buffers_.insert(buffer);
  }

  void CheckElement(const Buffer& buffer, const std::vector<Expr>& indices) {
    Require(buffers_.contains(buffer), "buffer '", buffer->name, "' is used outside its scope");
    Require(indices.size() == buffer->shape.size(), "'", buffer->name, "' has ",
            buffer->shape.size(), " dimensions but is indexed with ", indices.size());
    for (const Expr& index : indices) {
      Expect(index, kIndex.WithLanes(index.type().lanes), "an index");
    }
  }

  void Visit(const Expr& expr) {
    const SourcePos outer = pos_;
    const ExprKind kind = expr.kind();
    if (expr->pos.line != 0 && kind != ExprKind::kVar) pos_ = expr->pos;
    if (kind == ExprKind::kLet) {
      // Copies of one expression may stand side by side, so a let is only defined once at a time.
      Visit(expr[1]);
      Require(vars_.insert(expr[0]).second, "variable '", expr[0]->text, "' is defined twice");
      Visit(expr[2]);
      vars_.erase(expr[0]);
    } else {
      for (const Expr& operand : expr->operands) Visit(operand);
    }
    if (kind == ExprKind::kVar) {
      Require(vars_.contains(expr), "variable '", expr->text, "' is used outside its scope");
    } else if (kind == ExprKind::kLoad) {
      CheckElement(expr->buffer, expr->operands);
    } else if (expr->buffer) {
      Require(buffers_.contains(expr->buffer), "buffer '", expr->buffer->name,
              "' is used outside its scope");
    }
    Require(IsWellTyped(expr), "an operation has operands of the wrong types");
    pos_ = outer;
  }

  void CheckCall(const CallKernel& call) {
    const Func& kernel = *call.kernel;
    const auto fits = [](const Expr& arg, const Param& param) {
      if (arg.kind() != ExprKind::kBufferRef) return param.buffer && arg.type() == kInt64;
      return param.buffer && arg->buffer->type == param.buffer->type &&
             arg->buffer->shape.size() == param.buffer->shape.size();
    };
    Require(std::ranges::equal(call.args, kernel.params, fits) &&
                call.num_outputs <= call.args.size() && call.sizes.size() == kernel.sizes.size(),
            "a call does not fit the parameters of '", kernel.name, "'");
  }

  // What a statement defines lasts to the end of the enclosing one.
  void VisitScope(const Stmt& body) {
    const std::vector<Stmt> stmts = StmtsOf(body);
    for (const Stmt& stmt : stmts) Visit(stmt);
    for (const Stmt& stmt : stmts) {
      if (const auto* bind = stmt.As<Bind>()) vars_.erase(bind->var);
      if (const auto* allocate = stmt.As<Allocate>()) buffers_.erase(allocate->buffer);
    }
  }

  void Visit(const Stmt& stmt) {
    if (stmt->pos.line != 0) pos_ = stmt->pos;
    ForEachOwnExpr(stmt, [&](const Expr& expr) { Visit(expr); });
    std::vector<Var> inner_vars;
    const auto check_store = [&](const Store& store) {
      CheckElement(store.buffer, store.indices);
      const int lanes = store.indices.empty() ? 1 : store.indices.back().type().lanes;
      Expect(store.value, store.buffer->type.WithLanes(lanes), "the stored value");
      if (store.mask) Expect(store.mask, kBool.WithLanes(lanes), "the mask");
    };
    std::visit(
        Overloaded{
            check_store,
            [&](const Bind& bind) {
              Expect(bind.value, bind.var.type(), "the bound value");
              Define(bind.var);
            },
            [&](const Allocate& allocate) { Define(allocate.buffer); },
            [&](const For& loop) {
              for (const Expr& e : {loop.var, loop.min, loop.extent}) Expect(e, kIndex, "a loop");
              inner_vars.push_back(loop.var);
            },
            [&](const Block& block) {
              Expect(block.predicate, kBool, "the predicate");
              for (const Axis& a : block.axes) {
                for (const Expr& e : {a.var, a.min, a.extent, a.value})
                  Expect(e, kIndex, "an axis");
                inner_vars.push_back(a.var);
              }
            },
            [&](const If& branch) { Expect(branch.condition, kBool, "the condition"); },
            [&](const While& repeat) { Expect(repeat.condition, kBool, "the condition"); },
            [&](const Assert& check) { Expect(check.condition, kBool, "the condition"); },
            [&](const Return& exit) {
              Require((exit.value ? exit.value.type() : kVoid) == func_.result,
                      "the function returns ", TypeName(func_.result));
            },
            [&](const Prefetch& prefetch) { CheckElement(prefetch.buffer, prefetch.indices); },
            [](const Seq&) {}, [](const Evaluate&) {},
            [&](const CallKernel& call) { CheckCall(call); }, [](const Barrier&) {}},
        stmt->what);
    if (stmt.As<Seq>() != nullptr) return VisitScope(stmt);
    for (const Var& var : inner_vars) Define(var);
    ForEachChild(stmt, [&](const Stmt& child) { VisitScope(child); });
    for (const Var& var : inner_vars) vars_.erase(var);
  }

  const Func& func_;
  SourcePos pos_;
  absl::Status status_;
  VarSet vars_;  // In scope.
  BufferSet buffers_;
  VarSet defined_vars_;
  BufferSet defined_buffers_;
};

// Null for a loop whose iterations run in order.
const char* VerbFor(const Stmt& stmt) {
  const auto* loop = stmt.As<For>();
  if (loop == nullptr) return nullptr;
  if (loop->kind == LoopKind::kParallel) return "parallelize";
  if (loop->kind == LoopKind::kVectorized) return "vectorize";
  return loop->kind == LoopKind::kThreadBound ? "bind" : nullptr;
}

absl::Status CheckLoops(const Func& func, const Stmt& stmt, Facts& facts) {
  if (const char* verb = VerbFor(stmt)) {
    if (const std::optional<Hazard> hazard = FindCarriedHazard(stmt, facts)) {
      const std::string message = absl::StrCat("cannot ", verb, " loop '",
                                               stmt.As<For>()->var->text, "': ", hazard->reason);
      return Error(kScheduleError, Diagnostic(func.source.get(), stmt->pos, message));
    }
  }
  absl::Status status;
  if (!AnyStmt(stmt, [](const Stmt& inner) { return VerbFor(inner) != nullptr; })) return status;
  ForEachChild(stmt, facts, [&](const Stmt& child) {
    if (status.ok()) status = CheckLoops(func, child, facts);
  });
  return status;
}

}  // namespace

absl::Status VerifyStructure(const Func& func) { return Verifier(func).Run(); }

absl::Status Verify(const Func& func) {
  TC_RETURN_IF_ERROR(VerifyStructure(func));
  Facts facts;
  return CheckLoops(func, func.body, facts);
}

}  // namespace tensorc
