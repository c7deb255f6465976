#include "compiler/schedule/lift/bind_sizes.h"

#include <algorithm>

#include "compiler/analysis/bounds.h"
#include "compiler/arith/linear.h"
#include "compiler/arith/walk.h"
#include "compiler/ir/equal.h"
#include "compiler/ir/ops.h"
#include "compiler/schedule/lift/bound_size.h"
#include "compiler/schedule/lift/nests.h"
#include "compiler/schedule/lift/start_at_zero.h"

namespace tensorc {
namespace {

constexpr int32_t kLargestBoundExpr = 64;

bool UsesLoopVar(const Expr& expr) {
  return AnyExpr(expr, [](const Expr& part) {
    return part.kind() == ExprKind::kVar && part->role == VarRole::kIndex;
  });
}

bool Reads(const Expr& expr, const Buffer& buffer) {
  return AnyExpr(expr, [&](const Expr& part) { return part->buffer == buffer; });
}

bool Changes(const Stmt& stmt, const Expr& expr) {
  return expr->reads_memory &&
         std::ranges::any_of(BuffersWritten(stmt), [&](const Buffer& b) { return Reads(expr, b); });
}

// Whether the loop walks through a buffer, and so fails a check long before it outruns a size.
bool WalksThroughMemory(const Stmt& stmt) {
  const auto steps = [&](const Expr& index) {
    const auto stride = index ? StrideOf(index, stmt.As<For>()->var) : std::nullopt;
    return stride && !IsInt(*stride, 0);
  };
  return !CallsOrReturns(stmt) && std::ranges::any_of(AccessesOf(stmt), [&](const Access& access) {
    return std::ranges::any_of(access.indices, steps);
  });
}

// Sizes that change with an outer loop cut the nest there. That repays only one with work for a
// stage at each step, and not the rows of a sparse matrix.
bool PaysToCutAbove(const Stmt& nest) {
  const auto is_deep = [](const Stmt& stmt) {
    return stmt.As<For>() != nullptr && HoldsLoop(stmt.As<For>()->body);
  };
  return AnyStmt(nest, is_deep) && HoldsDotProduct(nest);
}

// In a loop that runs, its extent equals its size. Only so can `i * n + j` be proven one-to-one.
Stmt WithRowLength(const Stmt& body, const Expr& extent, const Var& size) {
  const auto in_product = [&](const Expr& expr) {
    if (expr.kind() != ExprKind::kMul) return expr;
    return MapOperands(expr,
                       [&](const Expr& factor) { return Equal(factor, extent) ? size : factor; });
  };
  return RewriteAccesses(body, [&](Element element) {
    for (Expr& index : element.indices) index = RewriteExprs(index, in_product);
    return element;
  });
}

// `narrow` in 64 bits, but for the parts that no loop moves. Null unless it is linear in the loops.
Expr Widened(const Expr& narrow) {
  if (!UsesLoopVar(narrow)) return Simplify(CastTo(kIndex, narrow));
  const ExprKind kind = narrow.kind();
  if (kind == ExprKind::kCast) return narrow[0].kind() == ExprKind::kVar ? narrow[0] : Expr();
  const bool scales = kind == ExprKind::kMul && UsesLoopVar(narrow[0]) != UsesLoopVar(narrow[1]);
  if (kind != ExprKind::kAdd && kind != ExprKind::kSub && !scales) return {};
  const Expr a = Widened(narrow[0]);
  const Expr b = Widened(narrow[1]);
  return a && b ? MakeBinary(kind, a, b) : Expr();
}

// An `int32` index that moves by one step at a time turns negative before it wraps into its buffer
// again. So where no step is skipped, it fails its check just when its exact value passes 2^31.
Stmt WithWideIndices(const Stmt& stmt) {
  const auto skips = [](const Stmt& inner) {
    const auto* loop = inner.As<For>();
    return loop != nullptr ? !IsInt(loop->min, 0) || UsesLoopVar(loop->extent)
                           : !inner.As<Seq>() && !inner.As<Store>() && !inner.As<Allocate>();
  };
  if (stmt.As<For>() == nullptr || !IsAllSerial(stmt) || AnyStmt(stmt, skips)) {
    return MapChildren(stmt, WithWideIndices);
  }
  VarSet own;
  ForEachStmt(stmt, [&](const Stmt& inner) {
    if (const auto* loop = inner.As<For>()) own.insert(loop->var);
  });
  const auto is_outer = [&](const Expr& part) {
    return part.kind() == ExprKind::kVar && part->role == VarRole::kIndex && !own.contains(part);
  };
  const auto is_lazy = [](const Expr& part) {
    const ExprKind kind = part.kind();
    return part->has_effect &&
           (kind == ExprKind::kSelect || kind == ExprKind::kAnd || kind == ExprKind::kOr);
  };
  if (AnyExpr(stmt, is_lazy)) return stmt;
  return RewriteExprs(stmt, [&](const Expr& check) {
    if (check.kind() != ExprKind::kCheckedIndex || check[0].kind() != ExprKind::kCast ||
        check[0][0].type() != kInt32 || !UsesLoopVar(check[0]) || AnyExpr(check[0], is_outer) ||
        check[0]->has_effect || Changes(stmt, check[0])) {
      return check;
    }
    const Expr wide = Widened(check[0][0]);
    return wide ? WithOperands(check, {wide, Min(check[1], Index(int64_t{1} << 31))}) : check;
  });
}

std::string NameFor(const Expr& data, VarRole role) {
  std::string name;
  AnyExpr(data, [&](const Expr& part) {
    name = part->buffer ? part->buffer->name : part.kind() == ExprKind::kVar ? part->text : "";
    return !name.empty();
  });
  return name + (role == VarRole::kSize ? "_size" : "_offset");
}

class Binder {
 public:
  enum class Pass : uint8_t { kExtents, kOffsets };

  explicit Binder(Pass pass) : pass_(pass) {}

  Stmt Run(const Stmt& body) { return ReplaceBuffers(VisitBody({}, body), resized_); }

 private:
  struct Binding {
    size_t before = 0;  // The position of the statement that it precedes.
    Expr data;
    Var var;
  };

  // A body that the walk is in.
  struct Frame {
    Stmt owner;  // Null for the function's.
    bool is_scope = true;
    std::vector<Stmt> stmts;
    size_t current = 0;
    std::vector<Binding> bindings;
  };

  Stmt VisitBody(const Stmt& owner, const Stmt& body) {
    const std::vector<Stmt> stmts = StmtsOf(body);
    bool is_scope = frames_.empty() || frames_.back().is_scope;
    if (owner && owner.As<Block>() != nullptr) is_scope = false;
    if (owner && owner.As<For>() != nullptr) {
      is_scope = AnyStmt(body, BindsSize) || IsTimeLoop(owner);
    }
    frames_.push_back({owner, is_scope, stmts});
    std::vector<Stmt> visited;
    for (const Stmt& stmt : stmts) {
      visited.push_back(IsAllSerial(stmt) ? Visit(stmt) : stmt);
      ++frames_.back().current;
    }
    std::vector<Stmt> definitions(stmts.size());
    for (const Binding& binding : frames_.back().bindings) {
      const Expr value = ClampedFor(binding.var->role, WithLoadsKeptInside(binding.data, facts_));
      Stmt& place = definitions[binding.before];
      place = MakeSeq({place, MakeStmt(Bind{binding.var, value})});
    }
    frames_.pop_back();
    for (size_t i = 0; i < stmts.size(); ++i) {
      if (definitions[i]) visited[i] = MakeSeq({definitions[i], visited[i]});
    }
    return visited == stmts ? body : MakeSeq(visited);
  }

  Stmt Visit(const Stmt& original) {
    const Stmt stmt = pass_ == Pass::kExtents ? WithSizes(original) : WithOffsets(original);
    NoteLargeVars(stmt);
    return MapChildren(stmt, facts_, [&](const Stmt& child) { return VisitBody(stmt, child); });
  }

  // A clamp changes nothing only beside positions that are far smaller than it is.
  bool MayBeLarge(const Expr& expr) const {
    constexpr int64_t kLargestLiteral = int64_t{1} << 31;
    return AnyExpr(expr, [&](const Expr& part) {
      const int64_t literal = AsInt(part).value_or(0);
      return large_.contains(part) || literal > kLargestLiteral || literal < -kLargestLiteral ||
             (part.kind() == ExprKind::kShiftLeft && part->is_index);
    });
  }

  void NoteLargeVars(const Stmt& stmt) {
    const auto note = [&](const Var& var, const Expr& start) {
      if (var->role == VarRole::kIndex && (!start->is_index || MayBeLarge(start)))
        large_.insert(var);
    };
    if (const auto* loop = stmt.As<For>()) note(loop->var, loop->min);
    if (const auto* bind = stmt.As<Bind>()) note(bind->var, bind->value);
    if (const auto* block = stmt.As<Block>()) {
      for (const Axis& axis : block->axes) note(axis.var, axis.value);
    }
  }

  Stmt WithSizes(const Stmt& stmt) {
    if (const auto* allocate = stmt.As<Allocate>()) {
      BufferNode node = *allocate->buffer;
      for (Expr& extent : node.shape) extent = AsIndex(extent, VarRole::kSize);
      if (node.shape != allocate->buffer->shape) resized_[allocate->buffer] = Buffer(node);
    } else if (const auto* block = stmt.As<Block>()) {
      const auto is_data = [](const Axis& axis) { return !(axis.min + axis.extent)->is_index; };
      if (std::ranges::none_of(block->axes, is_data)) return stmt;
      Block copy = *AxesFromZero(stmt).As<Block>();
      for (Axis& axis : copy.axes) axis.extent = AsIndex(axis.extent, VarRole::kSize);
      return MakeStmt(std::move(copy), stmt->pos);
    } else if (const auto* loop = stmt.As<For>()) {
      if ((loop->min + loop->extent)->is_index || Changes(stmt, loop->min) ||
          !WalksThroughMemory(stmt)) {
        return stmt;
      }
      const Expr extent = AsIndex(Simplify(loop->extent), VarRole::kSize);
      if (!extent->is_index) return stmt;
      For copy = loop->min->is_index ? *loop : *LoopFromZero(stmt).As<For>();
      copy.extent = extent;
      if (extent.kind() == ExprKind::kVar && IsPlainNest(stmt) && !Changes(stmt, loop->extent)) {
        copy.body = WithRowLength(copy.body, loop->extent, extent);
      }
      return MakeStmt(std::move(copy), stmt->pos);
    }
    return stmt;
  }

  Stmt WithOffsets(const Stmt& stmt) {
    if (frames_.back().is_scope || stmt.As<Allocate>() != nullptr || stmt.As<While>() != nullptr) {
      return stmt;
    }
    const Stmt own = MapOwnExprs(stmt, [&](const Expr& expr) {
      return RewriteExprs(expr, [&](const Expr& part) { return WithOffsets(part); });
    });
    const auto* store = own.As<Store>();
    if (store == nullptr) return own;
    std::vector<Expr> indices = store->indices;
    for (Expr& index : indices) index = AsOffsetIndex(index);
    return indices == store->indices ? own
                                     : MakeStore(store->buffer, indices, store->value, own->pos);
  }

  Expr WithOffsets(const Expr& expr) {
    if (expr.kind() == ExprKind::kLoad) {
      return MapOperands(expr, [&](const Expr& index) { return AsOffsetIndex(index); });
    }
    if (!IsComparison(expr.kind()) || expr->is_index || expr[0].type() != kIndex) return expr;
    const int side = expr[0]->is_index ? 0 : 1;
    const Expr& position = expr[side];
    if (!position->is_index || !UsesLoopVar(position) || MayBeLarge(position)) return expr;
    // No position is below a negative limit, nor below 0.
    const bool counts =
        expr.kind() == ExprKind::kLt && side == 0 && facts_.CanProve(Le(Index(0), position));
    std::vector<Expr> operands = expr->operands;
    operands[1 - side] = AsIndex(expr[1 - side], counts ? VarRole::kSize : VarRole::kStride);
    return WithOperands(expr, std::move(operands));
  }

  // An offset beyond the clamp leaves the index outside every buffer, as it was.
  Expr AsOffsetIndex(const Expr& index) {
    if (index->is_index) return index;
    if (index.kind() == ExprKind::kCheckedIndex) {
      return WithOperands(index, {AsOffsetIndex(index[0]), index[1]});
    }
    if (index->has_effect || index->size > kLargestBoundExpr || MayBeLarge(index)) return index;
    const auto as_pitch = [&](const Expr& part) {
      if (part.kind() != ExprKind::kMul || part.type() != kIndex || part->is_index) return part;
      const int moving = part[0]->is_index ? 0 : 1;
      const bool is_pitch = part[moving]->is_index && UsesLoopVar(part[moving]);
      const Var pitch = is_pitch ? VarFor(part[1 - moving], VarRole::kStride) : Var();
      return pitch ? part[moving] * pitch : part;
    };
    const LinearForm form = Linearize(Simplify(RewriteExprs(index, as_pitch)));
    LinearForm data;
    for (const Term& term : form.terms) {
      if (!term.atom->is_index) data.terms.push_back(term);
    }
    if (data.is_constant()) return form.ToExpr();
    const Var offset = VarFor(data.ToExpr(), VarRole::kStride);
    return offset ? (form - data).ToExpr() + offset : index;
  }

  // What moves with loops, plus a variable for all the rest; or else `expr` itself. With kSize, any
  // value that is not positive may stand for another such.
  Expr AsIndex(const Expr& expr, VarRole role) {
    if (expr->is_index || expr->has_effect || expr->size > kLargestBoundExpr || MayBeLarge(expr)) {
      return expr;
    }
    const auto moves = [](const Expr& part) { return part->is_index && UsesLoopVar(part); };
    if ((expr.kind() == ExprKind::kMin || expr.kind() == ExprKind::kMax) &&
        (moves(expr[0]) || moves(expr[1]))) {
      return MapOperands(expr, [&](const Expr& side) { return AsIndex(side, role); });
    }
    const LinearForm form = Linearize(expr);
    LinearForm moving;
    for (const Term& term : form.terms) {
      if (moves(term.atom)) moving.terms.push_back(term);
    }
    const Expr rest = (form - moving).ToExpr();
    if (rest->is_index) return form.ToExpr();
    if (!facts_.CanProve(Le(moving.ToExpr(), Index(0)))) role = VarRole::kStride;
    const Var var = VarFor(rest, role);
    return var ? var + moving.ToExpr() : expr;
  }

  // Takes `data` back over `stmt`, if it has the same value there.
  static bool MoveBefore(const Stmt& stmt, Expr& data) {
    if (const auto* bind = stmt.As<Bind>(); bind != nullptr && UsesVar(data, bind->var)) {
      const Expr earlier = Substitute(data, {{bind->var, bind->value}});
      if (BindsSize(stmt) || earlier->has_effect || earlier->size > kLargestBoundExpr) return false;
      data = earlier;
    }
    const auto* allocate = stmt.As<Allocate>();
    return !Changes(stmt, data) && (allocate == nullptr || !Reads(data, allocate->buffer));
  }

  static bool MayLeave(const Stmt& owner, const Expr& data) {
    if (owner.As<If>() != nullptr) return true;
    if (const auto* loop = owner.As<For>(); loop && UsesVar(data, loop->var)) return false;
    const auto is_used = [&](const Axis& axis) { return UsesVar(data, axis.var); };
    const auto* block = owner.As<Block>();
    return (block == nullptr || std::ranges::none_of(block->axes, is_used)) &&
           !Changes(owner, data);
  }

  // Null if the value changes within the nest.
  Var VarFor(Expr data, VarRole role) {
    // A let's variable has no binding in any frame, and this pass's own have no statement yet.
    for (const Var& var : VarsOf(data)) {
      if (own_.contains(var) || IsLetVariable(var)) return {};
    }
    auto frame = frames_.rbegin();
    size_t before = 0;
    for (;; ++frame) {
      before = frame->current;
      while (before > 0 && MoveBefore(frame->stmts[before - 1], data)) --before;
      if (before > 0 || !frame->owner || !MayLeave(frame->owner, data)) break;
    }
    const bool may_cut = pass_ == Pass::kExtents && std::none_of(frame, frames_.rend(), IsBlocks) &&
                         PaysToCutAbove(frame->stmts[frame->current]);
    if (!frame->is_scope && !may_cut) return {};
    for (const Binding& binding : frame->bindings) {
      if (binding.before == before && binding.var->role == role && Equal(binding.data, data)) {
        return binding.var;
      }
    }
    // Conditions in a trace go by name.
    std::string name = NameFor(data, role);
    if (const int earlier = uses_of_name_[name]++) absl::StrAppend(&name, "_", earlier);
    frame->bindings.push_back({before, data, MakeVar(name, kIndex, role)});
    return *own_.insert(frame->bindings.back().var).first;
  }

  static bool IsBlocks(const Frame& frame) { return frame.owner && frame.owner.As<Block>(); }

  bool IsLetVariable(const Var& var) const {
    return AnyExpr(frames_.back().stmts[frames_.back().current], [&](const Expr& expr) {
      return expr.kind() == ExprKind::kLet && expr[0] == var;
    });
  }

  Pass pass_;
  Facts facts_;
  std::vector<Frame> frames_;
  VarSet own_;
  VarSet large_;
  std::unordered_map<std::string, int> uses_of_name_;
  BufferMap resized_;
};

}  // namespace

Stmt BindSizes(const Stmt& body) {
  // The extents decide which loops hold stages, and so where offsets may be bound.
  const Stmt sized = Binder(Binder::Pass::kExtents).Run(WithWideIndices(body));
  return Binder(Binder::Pass::kOffsets).Run(sized);
}

}  // namespace tensorc
