#include "compiler/ir/widen.h"

#include <algorithm>
#include <optional>
#include <string>
#include <unordered_map>
#include <utility>

#include "compiler/base/error.h"
#include "compiler/ir/ops.h"
#include "compiler/ir/promotion.h"
#include "compiler/ir/scalar.h"
#include "compiler/ir/traverse.h"
#include "compiler/ir/untyped.h"

namespace tensorc {
namespace {

// Where an expression stands. Indices, extents, shapes, axes and conditions are kIndexing, where
// we look harder for index arithmetic, since analysis sees through nothing else.
enum class Context : uint8_t { kData, kIndexing };

bool FitsIndex(DType type) { return type.is_bool() || (type.is_integer() && type != kUInt64); }
DType WideType(DType type) { return type.is_bool() ? kBool : kIndex; }

bool KeepsValue(DType from, DType to) {
  return from.is_integer() && to.bits > from.bits && (to.is_signed() || from.is_unsigned());
}

// Whether the node is made only of loop variables, sizes and literals, provided that its operands
// are.
bool KeepsPure(const Expr& expr) {
  if (!FitsIndex(expr.type())) return false;
  switch (expr.kind()) {
    case ExprKind::kInt:
    case ExprKind::kNeg:
    case ExprKind::kNot:
    case ExprKind::kBitNot:
    case ExprKind::kSelect:
      return true;
    case ExprKind::kCast:
      return KeepsValue(expr[0].type(), expr.type());
    case ExprKind::kMath:
      return expr->fn == MathFn::kAbs;
    default:
      return IsBinary(expr.kind());
  }
}

// Data that is clamped as lift_blocks does it (schedule/lift/bound_size.h) is a size or a stride.
VarRole RoleOfData(const Expr& value) {
  constexpr int64_t kLargest = int64_t{1} << 48;
  if (value.type() != kIndex || value.kind() != ExprKind::kMin || !IsInt(value[1], kLargest) ||
      value[0].kind() != ExprKind::kMax) {
    return VarRole::kValue;
  }
  if (IsInt(value[0][1], 0)) return VarRole::kSize;
  return IsInt(value[0][1], -kLargest) ? VarRole::kStride : VarRole::kValue;
}

Expr As(DType type, const Expr& value) {
  if (value.type() == type) return value;
  if (value.kind() == ExprKind::kInt) return MakeInt(type, value->int_value, value->pos);
  return MakeCast(type, value, value->pos);
}

Expr Rebuilt(const Expr& expr, DType type, std::vector<Expr> operands, Buffer buffer = {}) {
  ExprNode node = *expr.get();
  node.type = type;
  node.operands = std::move(operands);
  node.buffer = std::move(buffer);
  node.written = nullptr;
  return MakeExpr(std::move(node));
}

Expr WideFormOf(const Expr& expr) {
  return expr->written != nullptr ? expr->written->wide : Expr();
}

// The variables that reach an index, an extent or a condition, directly or through bindings.
VarSet VarsThatIndex(const Stmt& body) {
  VarSet vars;
  const auto add = [&](const Expr& expr) {
    for (const Var& var : VarsOf(expr)) vars.insert(var);
  };
  std::vector<const Bind*> binds;
  ForEachStmt(body, [&](const Stmt& stmt) {
    const auto* store = stmt.As<Store>();
    const auto* bind = stmt.As<Bind>();
    if (bind != nullptr) binds.push_back(bind);
    const bool is_data =
        bind != nullptr || stmt.As<Return>() != nullptr || stmt.As<Evaluate>() != nullptr;
    ForEachOwnExpr(stmt, [&](const Expr& expr) {
      if (!is_data && (store == nullptr || expr != store->value)) return add(expr);
      ForEachExpr(expr, [&](const Expr& part) {
        if (part.kind() == ExprKind::kLoad) add(part);
        if (part.kind() == ExprKind::kSelect) add(part[0]);
      });
    });
    if (store != nullptr) std::for_each(store->indices.begin(), store->indices.end(), add);
  });
  for (auto bind = binds.rbegin(); bind != binds.rend(); ++bind) {
    if (vars.contains((*bind)->var)) add((*bind)->value);
  }
  return vars;
}

// Keeps going after an error, of which it reports the first.
class Widener {
 public:
  explicit Widener(const SourceFile* source) : source_(source) {}

  const absl::Status& status() const { return status_; }
  void Keep(const Var& var) { vars_[var] = {var}; }

  Expr DataOf(const Expr& expr) { return expr ? Written(expr, Context::kData) : expr; }
  Expr IndexOf(const Expr& expr) { return As(kIndex, Visit(expr, Context::kIndexing).expr); }

  Func Visit(const Func& written) {
    Func func = written;
    func.sizes.clear();
    indexing_ = VarsThatIndex(written.body);
    DefineSignature(func);
    func.body = Body(written.body);
    return func;
  }

 private:
  struct Definition {
    Var var;
    bool is_used = false;
  };

  // A pure value has been widened. Any other has its written type.
  struct Value {
    Expr expr;
    bool is_pure = false;
  };

  void Fail(absl::string_view message) {
    if (status_.ok()) status_ = Error(kProgramError, Diagnostic(source_, pos_, message));
  }

  Var Define(const Var& written, DType type, VarRole role) {
    Var var = MakeVar(written->text, type, role, written->pos);
    vars_[written] = {var};
    return var;
  }

  Var DefineIndex(const Var& written) { return Define(written, kIndex, VarRole::kIndex); }

  Buffer Define(const Buffer& written) {
    BufferNode node = *written;
    node.shape = IndicesOf(node.shape);
    node.strides = IndicesOf(node.strides);
    if (buffers_.contains(written)) Fail(absl::StrCat("'", node.name, "' is declared twice"));
    return buffers_[written] = Buffer(std::move(node));
  }

  Buffer Lookup(const Buffer& written) {
    if (const auto found = buffers_.find(written); found != buffers_.end()) return found->second;
    Fail(absl::StrCat("buffer '", written->name,
                      "' is neither a parameter nor allocated in an enclosing scope"));
    return written;
  }

  static Var WholeVar(const Expr& expr) {
    if (expr.kind() == ExprKind::kCast && KeepsPure(expr)) return WholeVar(expr[0]);
    return expr.kind() == ExprKind::kVar ? expr : Var();
  }

  void DefineSignature(Func& func) {
    std::unordered_map<Var, VarRole> roles;
    std::vector<Var> symbols;
    VarSet in_shapes;
    const auto note = [&](const Expr& extent, VarRole role) {
      if (extent->reads_memory) Fail("the shape of a parameter cannot read memory");
      for (const Var& var : VarsOf(extent)) in_shapes.insert(var);
      const Var var = WholeVar(extent);
      if (!var) return;
      if (roles.emplace(var, role).second) symbols.push_back(var);
      if (role == VarRole::kSize) roles[var] = role;
    };
    for (const Param& param : func.params) {
      if (!param.buffer) continue;
      pos_ = param.buffer->pos;
      for (const Expr& extent : param.buffer->shape) note(extent, VarRole::kSize);
      for (const Expr& stride : param.buffer->strides) note(stride, VarRole::kStride);
    }
    for (Param& param : func.params) {
      if (!param.var) continue;
      if (!in_shapes.contains(param.var) || !param.type.is_integer()) {
        param.var = Define(param.var, param.type, VarRole::kValue);
        continue;
      }
      // A scalar that only takes part in a derived size may be negative.
      const auto found = roles.find(param.var);
      param.var =
          Define(param.var, kIndex, found == roles.end() ? VarRole::kStride : found->second);
    }
    for (const Var& var : symbols) {
      if (!vars_.contains(var)) func.sizes.push_back(Define(var, kIndex, roles[var]));
    }
    for (Param& param : func.params) {
      if (!param.buffer) continue;
      pos_ = param.buffer->pos;
      param.buffer = Define(param.buffer);
    }
  }

  Value VisitVar(const Var& written) {
    const auto found = vars_.find(written);
    if (found == vars_.end()) {
      Fail(absl::StrCat("'", written->text,
                        "' has no value here: it is out of scope, or it is a size that is no "
                        "whole dimension, stride or scalar parameter"));
      return {written};
    }
    Definition& definition = found->second;
    definition.is_used = true;
    return {definition.var, definition.var->role != VarRole::kValue};
  }

  Expr VisitLet(const Expr& let, Context context) {
    const Expr value = Written(let[1], context);
    std::optional<Definition> outer;
    if (vars_.contains(let[0])) outer = vars_[let[0]];
    const Var var = Define(let[0], let[0].type(), VarRole::kValue);
    const Expr body = Written(let[2], context);
    vars_.erase(let[0]);
    if (outer) vars_[let[0]] = *outer;
    return MakeLet(var, value, body, let->pos);
  }

  Value VisitCast(const Expr& cast, Context context) {
    const Value operand = Visit(cast[0], context);
    const bool is_literal = cast[0].kind() == ExprKind::kInt;
    const bool is_data_literal = is_literal && context == Context::kData;
    if (operand.is_pure && KeepsPure(cast) && !is_data_literal) return operand;
    const Expr value = is_literal ? As(cast[0].type(), operand.expr) : operand.expr;
    const bool changes = value.type() != cast.type() || IsRoundedProduct(cast);
    return {changes ? MakeCast(cast.type(), value, cast->pos) : value};
  }

  Value VisitOperation(const Expr& expr, Context context) {
    std::vector<Value> values;
    bool all_pure = true;
    bool has_index = false;
    for (const Expr& operand : expr->operands) {
      const bool is_condition = expr.kind() == ExprKind::kSelect && values.empty();
      values.push_back(Visit(operand, is_condition ? Context::kIndexing : context));
      all_pure &= values.back().is_pure;
      has_index |= !is_condition && values.back().is_pure && !IsLiteral(values.back().expr);
    }
    // Literals of a narrow type that the user wrote wrap at that type.
    const DType worked = expr->operands.empty() ? kVoid : expr->operands.back().type();
    const bool is_exact = has_index || IsUntyped(expr) || worked == WideType(worked) ||
                          (IsComparison(expr.kind()) && context == Context::kIndexing);
    const bool is_pure = all_pure && is_exact && KeepsPure(expr);
    // Data is compared with the true value of an index, not with a wrapped one.
    const bool compares_index = has_index && IsComparison(expr.kind());
    std::vector<Expr> operands;
    for (size_t i = 0; i < values.size(); ++i) {
      const DType type = expr[i].type();
      operands.push_back(As(is_pure || compares_index ? WideType(type) : type, values[i].expr));
    }
    const Expr result =
        Rebuilt(expr, is_pure ? WideType(expr.type()) : expr.type(), std::move(operands));
    if (!is_pure && all_pure && KeepsPure(expr) && context == Context::kIndexing) {
      if (const Expr folded = FoldLiterals(result)) return Visit(folded, context);
    }
    return {result, is_pure};
  }

  Value Visit(const Expr& expr, Context context) {
    if (const Expr wide = expr.type().is_integer() ? WideFormOf(expr) : Expr()) {
      const bool is_wanted = expr.kind() != ExprKind::kCast || context == Context::kIndexing;
      if (is_wanted && IsPure(wide)) return Visit(wide, context);
    }
    switch (expr.kind()) {
      case ExprKind::kInt:
        if (!FitsIndex(expr.type())) return {MakeInt(expr.type(), expr->int_value, expr->pos)};
        return {MakeInt(WideType(expr.type()), expr->int_value, expr->pos), true};
      case ExprKind::kFloat:
        return {MakeFloat(expr.type(), expr->float_value, expr->pos)};
      case ExprKind::kVar:
        return VisitVar(expr);
      case ExprKind::kLoad:
      case ExprKind::kBufferRef:
        return {Rebuilt(expr, expr.type(), IndicesOf(expr->operands), Lookup(expr->buffer))};
      case ExprKind::kCheckedIndex:
        return {Rebuilt(expr, kIndex, IndicesOf(expr->operands))};
      case ExprKind::kLet:
        return {VisitLet(expr, context)};
      case ExprKind::kCast:
        return VisitCast(expr, context);
      default:
        return VisitOperation(expr, context);
    }
  }

  Expr Written(const Expr& expr, Context context) {
    return As(expr.type(), Visit(expr, context).expr);
  }
  Expr ConditionOf(const Expr& expr) { return Written(expr, Context::kIndexing); }

  std::vector<Expr> IndicesOf(const std::vector<Expr>& exprs) {
    std::vector<Expr> indices;
    indices.reserve(exprs.size());
    for (const Expr& expr : exprs) indices.push_back(IndexOf(expr));
    return indices;
  }

  bool IsPure(const Expr& expr) const {
    if (expr.kind() == ExprKind::kVar) {
      const auto found = vars_.find(expr);
      return found != vars_.end() && found->second.var->role != VarRole::kValue;
    }
    const auto is_pure = [&](const Expr& operand) { return IsPure(operand); };
    return KeepsPure(expr) && std::all_of(expr->operands.begin(), expr->operands.end(), is_pure);
  }

  // Null for an untyped float, which EndBind makes once its uses are known.
  Stmt BeginBind(const Bind& bind) {
    const DType type = bind.var.type();
    if (const Var wide = WideFormOf(bind.var)) {
      Define(bind.var, type, VarRole::kValue);
      Define(wide, kFloat64, VarRole::kValue);
      return {};
    }
    // It has one value: that of an index if it is ever used as one.
    const Value value =
        Visit(bind.value, indexing_.contains(bind.var) ? Context::kIndexing : Context::kData);
    if (value.is_pure) {
      return MakeStmt(Bind{Define(bind.var, WideType(type), VarRole::kIndex), value.expr}, pos_);
    }
    const Expr data = As(type, value.expr);
    return MakeStmt(Bind{Define(bind.var, type, RoleOfData(data)), data}, pos_);
  }

  Stmt EndBind(const Bind& bind) {
    const Definition narrow = vars_[bind.var];
    const Definition wide = vars_.extract(WideFormOf(bind.var)).mapped();
    if (!wide.is_used) return MakeStmt(Bind{narrow.var, DataOf(bind.value)}, pos_);
    return MakeSeq(
        {MakeStmt(Bind{wide.var, DataOf(Converted(kFloat64, bind.value))}, pos_),
         narrow.is_used ? MakeStmt(Bind{narrow.var, MakeCast(kFloat32, wide.var)}, pos_) : Stmt()});
  }

  Stmt Body(const Stmt& body) {
    if (!body) return body;
    const std::vector<Stmt> written = StmtsOf(body);
    std::vector<Stmt> stmts;
    for (const Stmt& stmt : written) {
      const SourcePos pos = pos_ = stmt->pos;
      if (const auto* bind = stmt.As<Bind>()) {
        stmts.push_back(BeginBind(*bind));
        continue;
      }
      StmtVariant what = stmt->what;
      std::visit([&](auto& node) { Update(node); }, what);
      stmts.push_back(MakeStmt(std::move(what), pos));
    }
    for (size_t i = written.size(); i-- > 0;) {
      pos_ = written[i]->pos;
      if (const auto* allocate = written[i].As<Allocate>()) buffers_.erase(allocate->buffer);
      if (const auto* bind = written[i].As<Bind>()) {
        if (!stmts[i]) stmts[i] = EndBind(*bind);
        vars_.erase(bind->var);
      }
    }
    return MakeSeq(stmts);
  }

  void Update(Allocate& allocate) { allocate.buffer = Define(allocate.buffer); }

  void Update(Store& store) {
    store.buffer = Lookup(store.buffer);
    store.indices = IndicesOf(store.indices);
    store.value = DataOf(store.value);
  }

  void Update(For& loop) {
    const Var written = loop.var;
    loop.min = IndexOf(loop.min);
    loop.extent = IndexOf(loop.extent);
    loop.var = DefineIndex(written);
    loop.body = Body(loop.body);
    vars_.erase(written);
  }

  void Update(While& loop) {
    loop.condition = ConditionOf(loop.condition);
    loop.body = Body(loop.body);
  }

  void Update(If& branch) {
    branch.condition = ConditionOf(branch.condition);
    branch.then_body = Body(branch.then_body);
    branch.else_body = Body(branch.else_body);
  }

  void Update(Block& block) {
    block.id = NewBlockId();
    block.predicate = ConditionOf(block.predicate);
    std::vector<Var> written;
    for (Axis& axis : block.axes) {
      written.push_back(axis.var);
      for (Expr* part : {&axis.min, &axis.extent, &axis.value}) *part = IndexOf(*part);
    }
    for (Axis& axis : block.axes) axis.var = DefineIndex(axis.var);
    block.init = Body(block.init);
    block.body = Body(block.body);
    for (const Var& var : written) vars_.erase(var);
  }

  void Update(Evaluate& evaluate) { evaluate.value = DataOf(evaluate.value); }
  void Update(Return& exit) { exit.value = DataOf(exit.value); }

  void Update(Assert& check) {
    check.condition = ConditionOf(check.condition);
    check.values = IndicesOf(check.values);
  }

  void Update(Prefetch& prefetch) {
    prefetch.buffer = Lookup(prefetch.buffer);
    prefetch.indices = IndicesOf(prefetch.indices);
  }

  // Body takes the first two apart.
  static void Update(Seq&) {}
  static void Update(Bind&) {}
  static void Update(CallKernel&) {}
  static void Update(Barrier&) {}

  const SourceFile* source_;
  SourcePos pos_;
  absl::Status status_;
  std::unordered_map<Var, Definition> vars_;
  VarSet indexing_;
  BufferMap buffers_;
};

}  // namespace

absl::StatusOr<Func> Widen(const Func& written) {
  Widener widener(written.source.get());
  Func func = widener.Visit(written);
  TC_RETURN_IF_ERROR(widener.status());
  return func;
}

absl::StatusOr<Expr> WidenIndex(const Expr& written, const std::vector<Var>& vars) {
  Widener widener(nullptr);
  for (const Var& var : vars) widener.Keep(var);
  Expr index = widener.IndexOf(written);
  TC_RETURN_IF_ERROR(widener.status());
  return index;
}

absl::StatusOr<Expr> WidenValue(const Expr& written, const std::vector<Var>& vars) {
  Widener widener(nullptr);
  for (const Var& var : vars) widener.Keep(var);
  Expr value = widener.DataOf(written);
  TC_RETURN_IF_ERROR(widener.status());
  return value;
}

}  // namespace tensorc
