#include "compiler/ir/barriers.h"

#include <algorithm>

#include "compiler/base/error.h"
#include "compiler/ir/ops.h"
#include "compiler/ir/traverse.h"

namespace tensorc {
namespace {

bool HoldsBarrier(const Stmt& stmt) {
  return AnyStmt(stmt, [](const Stmt& inner) { return inner.As<Barrier>() != nullptr; });
}

bool IsOn(const Stmt& stmt, const std::string& axis) {
  return stmt.As<For>() != nullptr && stmt.As<For>()->thread.starts_with(axis);
}

bool Uses(const Stmt& stmt, const Buffer& buffer) {
  return std::ranges::count(BuffersRead(stmt), buffer) +
             std::ranges::count(BuffersWritten(stmt), buffer) >
         0;
}

// `stmt` with the allocation inside the innermost bound loop that holds all its uses; or null.
Stmt Sunk(const Stmt& stmt, const Stmt& allocation) {
  const Buffer& buffer = allocation.As<Allocate>()->buffer;
  int users = stmt.As<Store>() != nullptr ? 2 : 0;
  ForEachOwnExpr(
      stmt, [&](const Expr& expr) { users += Uses(MakeStmt(Evaluate{expr}), buffer) ? 2 : 0; });
  ForEachChild(stmt, [&](const Stmt& child) { users += Uses(child, buffer) ? 1 : 0; });
  if (users != 1) return {};
  const Stmt result = MapChildren(stmt, [&](const Stmt& child) {
    if (!Uses(child, buffer)) return child;
    if (Stmt deeper = Sunk(child, allocation)) return deeper;
    return IsOn(stmt, "threadIdx") || IsOn(stmt, "blockIdx") ? MakeSeq({allocation, child}) : child;
  });
  return result == stmt ? Stmt() : result;
}

// Each work-item has its own of a local temporary that only work-items use, wherever it is
// declared.
Stmt WithLocalsInItems(const Stmt& scope) {
  if (scope.As<Seq>() == nullptr) return scope;
  std::vector<Stmt> stmts = StmtsOf(scope);
  for (size_t i = stmts.size(); i-- > 0;) {
    const auto* allocate = stmts[i].As<Allocate>();
    if (allocate == nullptr || allocate->buffer->scope != Scope::kLocal) continue;
    const auto at = stmts.begin() + static_cast<ptrdiff_t>(i);
    if (const Stmt rest = Sunk(MakeSeq({at + 1, stmts.end()}), *at))
      stmts = StmtsOf(MakeSeq({MakeSeq({stmts.begin(), at}), rest}));
  }
  return MakeSeq(stmts);
}

class Cutter {
 public:
  explicit Cutter(const For& items) : items_(items) {}

  Stmt Cut(const Stmt& body, VarMap inlined = {}) {
    std::vector<Stmt> stmts = StmtsOf(body);
    std::vector<Stmt> result;
    std::vector<Stmt> piece;
    const auto end_piece = [&] {
      For loop = items_;
      loop.body = MakeSeq(std::exchange(piece, {}));
      if (!IsEmpty(loop.body)) result.push_back(CloneStmt(MakeStmt(std::move(loop), body->pos)));
    };
    for (size_t i = 0; i < stmts.size(); ++i) {
      const Stmt stmt = Localised(Substitute(stmts[i], inlined));
      const auto* bind = stmt.As<Bind>();
      const auto* allocate = stmt.As<Allocate>();
      if (IsJoint(stmt)) {
        end_piece();
        result.push_back(Around(stmt));
      } else if ((bind == nullptr && allocate == nullptr) || !OutlivesPiece(stmts, i)) {
        piece.push_back(stmt);
      } else if (allocate != nullptr) {
        const bool is_shared = allocate->buffer->scope == Scope::kShared;
        result.push_back(is_shared ? stmt : ForEachItem(allocate->buffer));
      } else if (!bind->value->reads_memory && !bind->value->has_effect &&
                 bind->value->size <= kLargestInlined) {
        inlined[bind->var] = bind->value;
      } else {
        const Buffer cell(
            {.name = bind->var->text, .type = bind->var.type(), .scope = Scope::kLocal});
        result.push_back(ForEachItem(cell));
        piece.push_back(Localised(MakeStore(cell, {}, bind->value, stmt->pos)));
        inlined[bind->var] = MakeLoad(cell, {});
      }
    }
    end_piece();
    return MakeSeq(result);
  }

  // Set to a statement around a barrier that the work-items may not agree on.
  Stmt divergent;

 private:
  static constexpr int kLargestInlined = 256;

  // A barrier, or an inner loop on the same axis, whose iterations the work-items share out.
  bool IsJoint(const Stmt& stmt) const {
    return HoldsBarrier(stmt) ||
           AnyStmt(stmt, [&](const Stmt& inner) { return IsOn(inner, items_.thread); });
  }

  bool OutlivesPiece(const std::vector<Stmt>& stmts, size_t at) const {
    const auto is_joint = [&](const Stmt& stmt) { return IsJoint(stmt); };
    const Stmt later =
        MakeSeq({std::find_if(stmts.begin() + static_cast<ptrdiff_t>(at), stmts.end(), is_joint),
                 stmts.end()});
    if (const auto* bind = stmts[at].As<Bind>())
      return !IsEmpty(later) && (UsesVar(later, bind->var) || !bind->value->reads_memory);
    return Uses(later, stmts[at].As<Allocate>()->buffer);
  }

  Stmt ForEachItem(const Buffer& buffer) {
    BufferNode node = *buffer;
    node.shape.insert(node.shape.begin(), items_.extent);
    for (StrideAlignment& alignment : node.alignments) ++alignment.axis;
    return MakeStmt(Allocate{copies_[buffer] = Buffer(std::move(node))});
  }

  Stmt Localised(const Stmt& stmt) const {
    return RewriteAccesses(stmt, [&](Element element) {
      if (!copies_.contains(element.buffer)) return element;
      element.indices.insert(element.indices.begin(), items_.var - items_.min);
      return Element{copies_.at(element.buffer), element.indices};
    });
  }

  // All work-items must reach a barrier together, so the first one's data decides for all.
  Stmt Around(const Stmt& stmt) {
    if (IsOn(stmt, items_.thread)) return Substitute(stmt, {{items_.var, stmt.As<For>()->var}});
    if (const auto* block = stmt.As<Block>()) {
      VarMap axes;
      for (const Axis& axis : block->axes) axes[axis.var] = axis.value;
      if (block->init) divergent = stmt;
      return Cut(MakeIf(block->predicate, Substitute(block->body, axes)));
    }
    const Stmt shared = MapOwnExprs(stmt, [&](const Expr& expr) {
      const Expr without_loads =
          RewriteExprs(expr, [](const Expr& e) { return e->buffer ? MakeLoad(e->buffer, {}) : e; });
      if (UsesVar(without_loads, items_.var)) divergent = stmt;
      return Substitute(expr, {{items_.var, items_.min}});
    });
    return MapChildren(shared, [&](const Stmt& child) { return Cut(child); });
  }

  const For& items_;
  BufferMap copies_;
};

}  // namespace

absl::StatusOr<Func> SplitAtBarriers(const Func& func) {
  if (!HoldsBarrier(func.body)) return func;
  Stmt divergent;
  const Stmt cut = RewriteStmts(RewriteStmts(func.body, WithLocalsInItems), [&](const Stmt& stmt) {
    const auto* loop = stmt.As<For>();
    if (!IsOn(stmt, "threadIdx") || !HoldsBarrier(stmt)) return stmt;
    Cutter cutter(*loop);
    Stmt result = cutter.Cut(loop->body);
    if (cutter.divergent) divergent = cutter.divergent;
    return result;
  });
  if (divergent) {
    return Error(
        kProgramError,
        Diagnostic(
            func.source.get(), divergent->pos,
            "not all work-items may reach the T.tvm_storage_sync in this statement; move it out"));
  }
  return func.WithBody(RewriteStmts(
      cut, [](const Stmt& stmt) { return stmt.As<Barrier>() != nullptr ? MakeSeq({}) : stmt; }));
}

}  // namespace tensorc
