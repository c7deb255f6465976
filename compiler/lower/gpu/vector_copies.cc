#include "compiler/lower/gpu/vector_copies.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "compiler/analysis/access.h"
#include "compiler/arith/inequality.h"
#include "compiler/arith/walk.h"
#include "compiler/ir/equal.h"
#include "compiler/ir/ops.h"

namespace tensorc {
namespace {

constexpr int kVectorBytes = 16;
constexpr int64_t kMostLanes = 32;

// The elements at one contiguous index, and the private array that stands in for them.
struct Staged {
  Element element;
  Buffer lanes;
  Expr is_read = False();
  Expr is_written = False();
  int accesses = 0;
  Expr padding;  // What stands for the lanes that are not read, if anything does.
};

Expr Either(const Expr& a, const Expr& b) { return Equal(a, b) ? a : Or(a, b); }

class Stager {
 public:
  Stager(const For& loop, const BufferSet& is_private, const Facts& facts)
      : loop_(loop), count_(loop.extent->int_value), facts_(facts) {
    const std::vector<Access> accesses = AccessesOf(loop.body);
    for (const Access& access : accesses) {
      if (is_private.contains(access.buffer) || !CanStage(access)) continue;
      // Where a buffer is written, the array must stand in for all of its accesses.
      const auto disturbs = [&](const Access& other) {
        return other.buffer == access.buffer &&
               (!CanStage(other) || !Equal(other.indices, access.indices));
      };
      const auto writes = [&](const Access& other) {
        return other.buffer == access.buffer && other.is_write;
      };
      if (std::ranges::any_of(accesses, writes) && std::ranges::any_of(accesses, disturbs))
        continue;
      Add(access);
    }
  }

  Stmt Run() {
    const Stmt body = WithoutPadding(RewriteAccesses(loop_.body, [&](const Element& element) {
      const Staged* staged = Find(element.buffer, element.indices);
      return staged != nullptr ? Element{staged->lanes, {loop_.var}} : element;
    }));
    std::vector<Stmt> stmts;
    for (const Staged& staged : staged_) {
      stmts.push_back(MakeStmt(Allocate{staged.lanes, Placement::kStack}));
      if (staged.padding) {
        stmts.push_back(CloneStmt(MakeFor(loop_.var, loop_.extent,
                                          MakeStore(staged.lanes, {loop_.var}, staged.padding),
                                          LoopKind::kUnrolled)));
      }
      stmts.push_back(Copy(staged, staged.is_read, false));
    }
    stmts.push_back(MakeFor(loop_.var, loop_.extent, body, LoopKind::kUnrolled));
    for (const Staged& staged : staged_) stmts.push_back(Copy(staged, staged.is_written, true));
    return MakeSeq(stmts);
  }

 private:
  // A choice just after a load would make the work-item wait for it, so the padding goes in first.
  Stmt WithoutPadding(const Stmt& body) {
    return RewriteExprs(body, [&](const Expr& expr) {
      if (expr.kind() != ExprKind::kSelect || !expr[0]->is_index || !IsLiteral(expr[2]))
        return expr;
      const auto staged = std::ranges::find(staged_, expr[1]->buffer, &Staged::lanes);
      if (staged == staged_.end() || staged->accesses > 1 ||
          (staged->padding && !Equal(staged->padding, expr[2]))) {
        return expr;
      }
      staged->padding = expr[2];
      return expr[1];
    });
  }

  int WidthOf(const Buffer& buffer) const {
    return static_cast<int>(
        std::min<int64_t>(count_ & -count_, kVectorBytes / buffer->type.bytes()));
  }

  Expr AtLane(const Expr& expr, const Expr& lane) const {
    return facts_.Simplify(Substitute(expr, {{loop_.var, lane}}));
  }

  Expr IsAligned(const Buffer& buffer, const Expr& index) const {
    return AtLane(Eq(FloorMod(index, Index(WidthOf(buffer))), Index(0)), Index(0));
  }

  bool CanStage(const Access& access) const {
    const Expr& index = access.indices[0];
    const auto stride = StrideOf(index, loop_.var);
    return access.is_certain && access.domain.loops.empty() && !access.in_while &&
           !index->reads_memory && !AllOf(access.domain.guards)->reads_memory && stride &&
           IsInt(*stride, 1) && !IsInt(IsAligned(access.buffer, index), 0);
  }

  Staged* Find(const Buffer& buffer, const std::vector<Expr>& indices) {
    const auto found = std::ranges::find_if(staged_, [&](const Staged& staged) {
      return staged.element.buffer == buffer && Equal(staged.element.indices, indices);
    });
    return found != staged_.end() ? &*found : nullptr;
  }

  void Add(const Access& access) {
    const Buffer& buffer = access.buffer;
    Staged* staged = Find(buffer, access.indices);
    if (staged == nullptr) {
      const Buffer lanes(
          {buffer->name + "_lanes", buffer->type, {loop_.extent}, {}, Scope::kLocal});
      staged = &staged_.emplace_back(Staged{{buffer, access.indices}, lanes});
    }
    ++staged->accesses;
    Expr& guard = access.is_write ? staged->is_written : staged->is_read;
    guard = Either(guard, AllOf(access.domain.guards));
  }

  Expr InEveryLane(const Expr& guard) const {
    Expr all = True();
    for (const Expr& term : Conjuncts(guard)) {
      const auto excess = ExcessOf(term);
      const auto slope = excess ? StrideOf(excess->ToExpr(), loop_.var) : std::nullopt;
      if (slope && AsInt(*slope)) {
        all = And(all, AtLane(term, Index((*slope)->int_value > 0 ? count_ - 1 : 0)));
        continue;
      }
      const int64_t distinct = UsesVar(term, loop_.var) ? count_ : 1;
      for (int64_t lane = 0; lane < distinct; ++lane) all = And(all, AtLane(term, Index(lane)));
    }
    return all;
  }

  // As the guard of a tail is, if the extent is a multiple of the lanes.
  bool IsAlikeInLanes(const Expr& guard) const {
    return std::ranges::all_of(Conjuncts(guard), [&](const Expr& term) {
      if (!UsesVar(term, loop_.var)) return true;
      const auto excess = ExcessOf(term);
      if (!excess) return false;
      const Expr past = excess->ToExpr();
      return IsInt(StrideOf(past, loop_.var).value_or(Index(0)), 1) &&
             IsInt(AtLane(FloorMod(past - 1, Index(count_)), Index(0)), 0);
    });
  }

  Stmt Copy(const Staged& staged, const Expr& guard, bool is_out) const {
    if (IsInt(guard, 0)) return {};
    const auto& [buffer, indices] = staged.element;
    const auto move = [&](const Expr& there, const Expr& here) {
      return is_out ? MakeStore(buffer, {there}, MakeLoad(staged.lanes, {here}))
                    : MakeStore(staged.lanes, {here}, MakeLoad(buffer, {there}));
    };
    const int width = WidthOf(buffer);
    std::vector<Stmt> vectors;
    for (int first = 0; first < count_; first += width) {
      vectors.push_back(move(MakeRamp(AtLane(indices[0], Index(first)), Index(1), width),
                             MakeRamp(Index(first), Index(1), width)));
    }
    const Stmt by_lane = CloneStmt(MakeFor(
        loop_.var, loop_.extent, MakeIf(guard, move(indices[0], loop_.var)), LoopKind::kUnrolled));
    const Expr is_aligned = IsAligned(buffer, indices[0]);
    const Expr in_all = InEveryLane(guard);
    if (IsInt(is_aligned, 1) && IsAlikeInLanes(guard)) return MakeIf(in_all, MakeSeq(vectors));
    return MakeIf(And(in_all, is_aligned), MakeSeq(vectors), by_lane);
  }

  const For& loop_;
  int64_t count_;
  const Facts& facts_;
  std::vector<Staged> staged_;
};

// Not if a check must come first, or an index may hide behind a name, or an inner loop has done so.
bool CanCopyAhead(const Stmt& body) {
  const auto may_be_index = [](const Expr& value) {
    return !value.type().is_float() && !value->reads_memory;
  };
  const auto stmt_hinders = [&](const Stmt& stmt) {
    const auto* bind = stmt.As<Bind>();
    return stmt.As<Assert>() || stmt.As<Return>() || (bind != nullptr && may_be_index(bind->value));
  };
  const auto expr_hinders = [&](const Expr& expr) {
    return expr->has_effect || expr.type().is_vector() ||
           (expr.kind() == ExprKind::kLet && may_be_index(expr[1]));
  };
  return !AnyStmt(body, stmt_hinders) && !AnyExpr(body, expr_hinders);
}

Stmt Visit(const Stmt& stmt, const BufferSet& is_private, Facts& facts) {
  Stmt result =
      MapChildren(stmt, facts, [&](const Stmt& child) { return Visit(child, is_private, facts); });
  const auto* loop = result.As<For>();
  if (loop == nullptr || loop->kind != LoopKind::kVectorized) return result;
  const int64_t count = AsInt(loop->extent).value_or(kMostLanes + 1);
  if (count > kMostLanes) return MakeFor(loop->var, loop->extent, loop->body);
  if (!CanCopyAhead(loop->body) || count <= 0 || count % 2 != 0) {
    return MakeFor(loop->var, loop->extent, loop->body, LoopKind::kUnrolled);
  }
  return Stager(*loop, is_private, facts).Run();
}

}  // namespace

Stmt CopyInVectors(const DeviceKernel& kernel) {
  BufferSet is_private;
  ForEachStmt(kernel.body, [&](const Stmt& stmt) {
    if (const auto* allocate = stmt.As<Allocate>()) is_private.insert(allocate->buffer);
  });
  Facts facts = kernel.facts();
  return Visit(kernel.body, is_private, facts);
}

}  // namespace tensorc
