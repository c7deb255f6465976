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

 private:
  int64_t literal_ = 0;
  std::vector<Expr> symbolic_;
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

// Only to compare sizes with each other.
double Guess(const Expr& size) {
  constexpr double kUnknown = 48;
  if (const auto literal = AsInt(size)) return static_cast<double>(*literal);
  if (!IsBinary(size.kind())) return kUnknown;
  const double a = Guess(size[0]);
  const double b = Guess(size[1]);
  // clang-format off
  switch (size.kind()) {
    case ExprKind::kAdd: return a + b;
    case ExprKind::kSub: return a - b;
    case ExprKind::kMul: return a * b;
    case ExprKind::kFloorDiv: return a / std::max(b, 1.0);
    case ExprKind::kMin: return std::min(a, b);
    case ExprKind::kMax: return std::max(a, b);
    default: return kUnknown;
  }
  // clang-format on
}

// In order of first use.
std::vector<Lifetime> LifetimesIn(const std::vector<Stmt>& stmts, Placement placement, size_t begin,
                                  size_t end) {
  std::vector<Lifetime> lifetimes;
  std::unordered_map<Buffer, size_t> position;
  for (size_t i = begin; i < stmts.size() && (i < end || !lifetimes.empty()); ++i) {
    const auto* allocate = stmts[i].As<Allocate>();
    if (i < end && allocate != nullptr && allocate->placement == placement) {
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
  std::ranges::sort(lifetimes, {},
                    [](const Lifetime& a) { return std::pair(a.first, a.allocation); });
  return lifetimes;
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
        if (allocate == nullptr || allocate->placement == Placement::kAtAddress) return stmt;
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

  static Stmt AssignInSequence(std::vector<Stmt> stmts, const Expr& base, Largest& needed) {
    Expr own = Index(0);
    for (const SharedPlace& slot : SharePlaces(stmts, Placement::kWorkspace, 0, stmts.size())) {
      for (const size_t i : slot.allocations) {
        stmts[i] =
            MakeStmt(Allocate{stmts[i].As<Allocate>()->buffer, Placement::kWorkspace, base + own},
                     stmts[i]->pos);
      }
      own = own + slot.bytes;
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

std::vector<SharedPlace> SharePlaces(const std::vector<Stmt>& stmts, Placement placement,
                                     size_t begin, size_t end) {
  std::vector<SharedPlace> places;
  std::vector<Largest> sizes;
  std::vector<double> guesses;
  for (const Lifetime& lifetime : LifetimesIn(stmts, placement, begin, end)) {
    const bool is_used = lifetime.first <= lifetime.last;
    const Expr bytes =
        is_used ? PaddedBytes(stmts[lifetime.allocation].As<Allocate>()->buffer) : Index(0);
    const double guess = Guess(bytes);
    // The idle place that taking it in would enlarge the least, and then the tightest.
    const auto mismatch = [&](size_t i) {
      return std::pair(std::max(guess - guesses[i], 0.0), guesses[i]);
    };
    size_t best = places.size();
    for (size_t i = 0; i < places.size(); ++i) {
      if (places[i].last_use >= lifetime.first) continue;
      if (best == places.size() || mismatch(i) < mismatch(best)) best = i;
    }
    if (best == places.size()) {
      places.emplace_back();
      sizes.emplace_back();
      guesses.push_back(0);
    }
    sizes[best].Add(bytes);
    guesses[best] = std::max(guesses[best], guess);
    places[best].last_use = std::max({places[best].last_use, lifetime.last, lifetime.allocation});
    places[best].allocations.push_back(lifetime.allocation);
  }
  for (size_t i = 0; i < places.size(); ++i) places[i].bytes = sizes[i].Get();
  return places;
}

LoweredFunc PlanMemory(const Func& func) {
  Largest needed;
  const Stmt body =
      Planner::AssignOffsets(Planner(func).ChoosePlacements(func.body), Index(0), needed);
  return {func.WithBody(body), needed.Get()};
}

}  // namespace tensorc
