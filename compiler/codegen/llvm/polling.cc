#include "compiler/codegen/llvm/polling.h"

#include <algorithm>
#include "compiler/codegen/llvm/instructions.h"
#include "compiler/ir/ops.h"

namespace tensorc::llvm_ir {
namespace {

constexpr int64_t kBudget = int64_t{1} << 22;
// A loop of no more work is paid for by the loop around it.
constexpr int64_t kBriefLoop = kBudget / 16;
// In a body of more work, counting costs under a percent.
constexpr int64_t kLightBody = 256;
constexpr int64_t kUsualExtent = 256;

bool GrowsWith(const Expr& index, const VarSet& vars) {
  constexpr ExprKind kKeepGrowth[] = {
      ExprKind::kAdd,  ExprKind::kSub,       ExprKind::kMul,
      ExprKind::kCast, ExprKind::kFloorDiv,  ExprKind::kTruncDiv,
      ExprKind::kRamp, ExprKind::kBroadcast, ExprKind::kCheckedIndex};
  if (index.kind() == ExprKind::kVar) return vars.contains(index);
  return std::ranges::count(kKeepGrowth, index.kind()) > 0 &&
         std::any_of(index->operands.begin(), index->operands.end(),
                     [&](const Expr& operand) { return GrowsWith(operand, vars); });
}

// Whether the loop walks through a buffer, whose size then bounds its extent.
bool WalksMemory(const For& loop) {
  VarSet vars = {loop.var};
  return AnyStmt(loop.body,
                 [&](const Stmt& stmt) {
                   const auto* bind = stmt.As<Bind>();
                   if (bind != nullptr && GrowsWith(bind->value, vars)) vars.insert(bind->var);
                   const auto* store = stmt.As<Store>();
                   return store != nullptr && GrowsWith(store->indices[0], vars);
                 }) ||
         AnyExpr(loop.body, [&](const Expr& expr) {
           return expr.kind() == ExprKind::kLoad && GrowsWith(expr[0], vars);
         });
}

}  // namespace

bool IsLargeTile(const Buffer& buffer, const BufferSet& tiles) {
  constexpr int64_t kLeastElements = 32;
  return tiles.contains(buffer) && buffer->shape[0]->int_value >= kLeastElements;
}

bool Poller::HoldsTile(const For& loop) const {
  BufferSet own;
  return !tiles_.empty() && AnyStmt(loop.body, [&](const Stmt& stmt) {
    if (const auto* allocate = stmt.As<Allocate>()) own.insert(allocate->buffer);
    const auto* store = stmt.As<Store>();
    return store != nullptr && IsLargeTile(store->buffer, tiles_) && !own.contains(store->buffer);
  });
}

Poller::Cost Poller::CostOf(const For& loop) const {
  const int64_t iteration = WorkOf(loop.body);
  const std::optional<int64_t> extent = AsInt(loop.extent);
  if (extent && *extent <= kBriefLoop / iteration) return {Payer::kOuterLoop, iteration};
  if (!WalksMemory(loop)) return {Payer::kEachIteration, iteration};
  if (HoldsTile(loop)) return {Payer::kOuterLoop, iteration};
  return {iteration <= kLightBody ? Payer::kCodeBefore : Payer::kEachIteration, iteration};
}

int64_t Poller::WorkOf(const Stmt& stmt) const {
  if (stmt.As<While>() != nullptr) return 1;
  int64_t work = 1;
  if (const auto* loop = stmt.As<For>()) {
    const auto [payer, iteration] = CostOf(*loop);
    const int64_t extent =
        std::clamp<int64_t>(AsInt(loop->extent).value_or(kUsualExtent), 0, kBudget);
    if (payer == Payer::kOuterLoop) work += extent * iteration;
  } else {
    ForEachOwnExpr(stmt, [&](const Expr& expr) { work += std::min<int64_t>(expr->size, kBudget); });
    ForEachChild(stmt, [&](const Stmt& child) { work += WorkOf(child); });
  }
  return std::min(work, kBudget);
}

void Poller::Around(const For& loop, Value extent, LoopEmission emit) {
  const auto [payer, iteration] = CostOf(loop);
  if (payer == Payer::kCodeBefore && budget_) Spend(AtLeast(extent, 0) * iteration);
  Nest(payer == Payer::kEachIteration ? iteration : 0, emit);
}

void Poller::Around(const While& loop, LoopEmission emit) {
  Nest(WorkOf(loop.body) + loop.condition->size, emit);
}

void Poller::Nest(int64_t each_iteration, LoopEmission emit) {
  const Value outer = budget_;
  if (!outer) {
    budget_ = builder_.Alloca(sizeof(int64_t));
    builder_.Store(builder_.Int(kIndex, kBudget), budget_);
  }
  emit([&] {
    if (each_iteration > 0) Spend(builder_.Int(kIndex, each_iteration));
  });
  budget_ = outer;
}

void Poller::Spend(Value work) {
  const Value left = builder_.Load(kIndex, budget_) - work;
  builder_.Store(left, budget_);
  builder_.Rarely(Lt(left, 0), [&] {
    runtime_.Poll();
    builder_.Store(builder_.Int(kIndex, kBudget), budget_);
  });
}

}  // namespace tensorc::llvm_ir
