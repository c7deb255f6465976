#include "compiler/lower/plan_memory.h"

#include <algorithm>
#include <limits>
#include <unordered_map>
#include <utility>
#include <vector>

#include "compiler/ir/equal.h"
#include "compiler/ir/ops.h"
#include "compiler/ir/traverse.h"

namespace tensorc {
namespace {

constexpr int64_t kAlignment = 64;
constexpr int64_t kLargestOnStack = 4096;
// The stack holds 64 KiB in all. Top-level stages run one after another, so each has a share of
// its own beside that of the temporaries which they have in common.
constexpr int64_t kStackForStage = 48 * 1024;
constexpr int64_t kStackForFunction = 16 * 1024;

// The largest of several sizes, each written once.
class Largest {
 public:
  void Add(const Expr& size) {
    if (const auto literal = AsInt(size)) {
      literal_ = std::max(literal_, *literal);
    } else if (std::none_of(symbolic_.begin(), symbolic_.end(),
                            [&](const Expr& other) { return Equal(size, other); })) {
      symbolic_.push_back(size);
    }
  }

  Expr Get() const {
    Expr largest = literal_ > 0 || symbolic_.empty() ? Index(literal_) : Expr();
    for (const Expr& size : symbolic_) largest = largest ? Max(largest, size) : size;
    return largest;
  }

  // How much memory taking in `size` would add or leave unused; a rough guess if it is symbolic.
  double Mismatch(const Expr& size) const {
    if (const auto literal = AsInt(size)) return std::abs(static_cast<double>(literal_ - *literal));
    return symbolic_.empty() ? std::numeric_limits<double>::max() : 0;
  }

 private:
  int64_t literal_ = 0;
  std::vector<Expr> symbolic_;
};

// A stretch of the workspace that temporaries use one after another.
struct Slot {
  Largest bytes;
  size_t busy_until = 0;
  std::vector<size_t> allocations;
};

struct Lifetime {
  size_t allocation = 0;
  size_t first = std::numeric_limits<size_t>::max();
  size_t last = 0;
};

Expr PaddedBytes(const Buffer& buffer) {
  const int64_t per_line = kAlignment / buffer->type.bytes();
  // The product stays unfolded where it would wrap, so that the call can report it.
  const Expr lines = CeilDiv(buffer->shape[0], Index(per_line));
  return AsInt(lines).value_or(0) > std::numeric_limits<int64_t>::max() / 1024 / kAlignment
             ? MakeBinary(ExprKind::kMul, lines, Index(kAlignment))
             : lines * kAlignment;
}

class Planner {
 public:
  explicit Planner(const Func& func) : known_at_call_(func.sizes.begin(), func.sizes.end()) {
    for (const Param& param : func.params) {
      if (param.var) known_at_call_.insert(param.var);
    }
  }

  Stmt ChoosePlacements(const Stmt& body) const {
    int64_t function_stack = kStackForFunction;
    std::vector<Stmt> stages = StmtsOf(body);
    for (Stmt& stage : stages) {
      int64_t stage_stack = kStackForStage;
      int64_t& stack = stage.As<Allocate>() != nullptr ? function_stack : stage_stack;
      stage = RewriteStmts(stage, [&](const Stmt& stmt) {
        const auto* allocate = stmt.As<Allocate>();
        if (allocate == nullptr) return stmt;
        return MakeStmt(Allocate{allocate->buffer, Place(allocate->buffer, stack)}, stmt->pos);
      });
    }
    return MakeSeq(stages);
  }

  // Gives offsets from `base` on, and adds the bytes that `stmt` needs to `needed`.
  static Stmt AssignOffsets(const Stmt& stmt, const Expr& base, Largest& needed) {
    if (stmt.As<Seq>() != nullptr || stmt.As<Allocate>() != nullptr) {
      return AssignInSequence(StmtsOf(stmt), base, needed);
    }
    const auto assign_children = [&](const Expr& start, Largest& bytes) {
      return MapChildren(stmt,
                         [&](const Stmt& child) { return AssignOffsets(child, start, bytes); });
    };
    const auto* loop = stmt.As<For>();
    if (loop == nullptr || loop->kind != LoopKind::kParallel) return assign_children(base, needed);
    Largest per_worker;
    assign_children(base, per_worker);
    needed.Add(MakeWorkerCount() * per_worker.Get());
    return assign_children(base + MakeWorkerIndex() * per_worker.Get(), per_worker);
  }

 private:
  Placement Place(const Buffer& buffer, int64_t& stack_left) const {
    if (IsSmallTemporary(buffer) && PaddedBytes(buffer)->int_value <= stack_left) {
      // A scalar takes no cache line of its own, as it ends in a register.
      stack_left -=
          IsInt(buffer->shape[0], 1) ? buffer->type.bytes() : PaddedBytes(buffer)->int_value;
      return Placement::kStack;
    }
    const bool varies = AnyExpr(buffer->shape[0], [&](const Expr& part) {
      return part->reads_memory ||
             (part.kind() == ExprKind::kVar && !known_at_call_.contains(part));
    });
    return varies ? Placement::kHeap : Placement::kWorkspace;
  }

  // Of the workspace temporaries that `stmts` allocates itself, in order of first use.
  static std::vector<Lifetime> LifetimesIn(const std::vector<Stmt>& stmts) {
    std::vector<Lifetime> lifetimes;
    std::unordered_map<Buffer, size_t> position;
    for (size_t i = 0; i < stmts.size(); ++i) {
      const auto* allocate = stmts[i].As<Allocate>();
      if (allocate != nullptr && allocate->placement == Placement::kWorkspace) {
        position[allocate->buffer] = lifetimes.size();
        lifetimes.push_back({i});
      }
      if (lifetimes.empty()) continue;
      for (const auto& used : {BuffersRead(stmts[i]), BuffersWritten(stmts[i])}) {
        for (const Buffer& buffer : used) {
          const auto found = position.find(buffer);
          if (found == position.end()) continue;
          Lifetime& lifetime = lifetimes[found->second];
          lifetime = {lifetime.allocation, std::min(lifetime.first, i), i};
        }
      }
    }
    std::sort(lifetimes.begin(), lifetimes.end(), [](const Lifetime& a, const Lifetime& b) {
      return std::pair(a.first, a.allocation) < std::pair(b.first, b.allocation);
    });
    return lifetimes;
  }

  static std::vector<Slot> ShareSlots(const std::vector<Stmt>& stmts) {
    std::vector<Slot> slots;
    for (const Lifetime& lifetime : LifetimesIn(stmts)) {
      const bool is_used = lifetime.first <= lifetime.last;
      const Expr bytes =
          is_used ? PaddedBytes(stmts[lifetime.allocation].As<Allocate>()->buffer) : Index(0);
      Slot* best = nullptr;
      for (Slot& slot : slots) {
        if (slot.busy_until >= lifetime.first) continue;
        if (best == nullptr || slot.bytes.Mismatch(bytes) < best->bytes.Mismatch(bytes))
          best = &slot;
      }
      if (best == nullptr) best = &slots.emplace_back();
      best->bytes.Add(bytes);
      best->busy_until = lifetime.last;
      best->allocations.push_back(lifetime.allocation);
    }
    return slots;
  }

  static Stmt AssignInSequence(std::vector<Stmt> stmts, const Expr& base, Largest& needed) {
    Expr own = Index(0);
    for (const Slot& slot : ShareSlots(stmts)) {
      for (const size_t i : slot.allocations) {
        stmts[i] =
            MakeStmt(Allocate{stmts[i].As<Allocate>()->buffer, Placement::kWorkspace, base + own},
                     stmts[i]->pos);
      }
      own = own + slot.bytes.Get();
    }
    Largest inner;
    for (Stmt& stmt : stmts) {
      if (stmt.As<Allocate>() == nullptr) stmt = AssignOffsets(stmt, base + own, inner);
    }
    needed.Add(own + inner.Get());
    return MakeSeq(stmts);
  }

  VarSet known_at_call_;
};

}  // namespace

bool IsSmallTemporary(const Buffer& buffer) {
  const auto extent = AsInt(buffer->shape[0]);
  return extent && *extent >= 0 && *extent <= kLargestOnStack / buffer->type.bytes();
}

LoweredFunc PlanMemory(const Func& func) {
  Largest needed;
  const Stmt body =
      Planner::AssignOffsets(Planner(func).ChoosePlacements(func.body), Index(0), needed);
  return {func.WithBody(body), needed.Get()};
}

}  // namespace tensorc
