#include "compiler/schedule/lift/lift.h"

#include <algorithm>
#include <optional>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <vector>

#include "compiler/analysis/block_check.h"
#include "compiler/analysis/dependence.h"
#include "compiler/analysis/privatize.h"
#include "compiler/arith/walk.h"
#include "compiler/ir/equal.h"
#include "compiler/ir/ops.h"
#include "compiler/schedule/lift/distribute.h"
#include "compiler/schedule/lift/extract_padding.h"
#include "compiler/schedule/lift/reduce_over_box.h"

namespace tensorc {
namespace {

using Stmts = std::vector<Stmt>;

// Blocks, and loops that are not serial, are someone's schedule.
bool IsPlainNest(const Stmt& stmt) {
  return stmt.As<For>() != nullptr && !AnyStmt(stmt, [](const Stmt& inner) {
           const auto* loop = inner.As<For>();
           return loop != nullptr ? loop->kind != LoopKind::kSerial : inner.As<Block>() != nullptr;
         });
}

bool Uses(const Stmt& stmt, const Buffer& buffer) { return !UsersOf({{stmt}}, buffer).empty(); }

// A store under a box of loops that gives each element of it a value, in terms of the axes of
// `block`, whose spatial points must write the same elements through `target`.
Stmt AsInit(const Stmt& earlier, const Block& block, const Access& target, const Facts& facts) {
  const Site site = BoxOf(earlier);
  const auto* store = site.stmt().As<Store>();
  if (store == nullptr || store->buffer != target.buffer) return {};
  VarMap axes;
  for (const For* loop : site.Loops()) {
    const auto index = std::find(store->indices.begin(), store->indices.end(), loop->var);
    if (index == store->indices.end()) return {};
    for (const Axis& axis : block.axes) {
      if (axis.var == target.indices[index - store->indices.begin()] &&
          facts.CanProveEqual(axis.min, loop->min) &&
          facts.CanProveEqual(axis.extent, loop->extent)) {
        axes[loop->var] = axis.var;
      }
    }
    if (!axes.contains(loop->var)) return {};
  }
  VarSet mapped;
  for (const auto& [var, axis] : axes) mapped.insert(axis);
  const auto is_spatial = [](const Axis& axis) { return axis.kind == AxisKind::kSpatial; };
  const size_t spatial = std::count_if(block.axes.begin(), block.axes.end(), is_spatial);
  if (mapped.size() != spatial || axes.size() != spatial) return {};
  const Stmt init = Substitute(site.stmt(), axes);
  return Equal(init.As<Store>()->indices, target.indices) ? init : Stmt();
}

class Lifter {
 public:
  Lifter(const Func& func, bool expands)
      : expands_(expands), renames_(expands && !CallsOrReturns(func.body)) {
    ForEachStmt(func.body, [&](const Stmt& stmt) {
      if (const auto* block = stmt.As<Block>()) names_.insert(block->name);
    });
  }

  Stmt Lift(const Stmt& body) {
    const Stmt distributed = MapItems(body, [&](const Stmt& stmt) {
      if (!IsPlainNest(stmt)) return stmt;
      const Stmt boxes = ReduceOverBoxes(Distribute(stmt, expands_, facts_), facts_);
      return expands_ ? ExtractPadding(boxes, facts_) : boxes;
    });
    return MakeBlocks(distributed);
  }

  const std::vector<int64_t>& blocks() const { return blocks_; }

 private:
  Stmt MapItems(const Stmt& body, StmtFn map) {
    return MakeSeq({MapChildren(MakeStmt(Seq{StmtsOf(body)}), facts_, map)});
  }

  Stmt MakeBlocks(const Stmt& body) {
    const Stmts plain = StmtsOf(body);
    Stmts lifted;  // Null where a statement became an init.
    MapItems(body, [&](const Stmt& stmt) {
      lifted.push_back(MakeBlock(stmt, plain, lifted));
      return stmt;
    });
    std::erase(lifted, Stmt());
    return MakeSeq(renames_ ? WithOneWriterEach(lifted) : lifted);
  }

  // `plain` and `lifted` are the statements before it, in both forms.
  Stmt MakeBlock(const Stmt& stmt, const Stmts& plain, Stmts& lifted) {
    if (stmt.As<Block>() != nullptr || !HoldsLoop(stmt)) return stmt;
    if (stmt.As<For>() != nullptr && !IsPlainNest(stmt)) return stmt;
    const Site site = BoxOf(stmt);
    if (site.depth() == 0) {
      return MapChildren(stmt, facts_, [&](const Stmt& child) { return Lift(child); });
    }
    // Steps in time, say: what can be scheduled is inside.
    if (HoldsLoop(site.stmt()) && site.stmt().As<For>() == nullptr &&
        FindCarriedHazard(stmt, facts_)) {
      return MapChildren(stmt, facts_, [&](const Stmt& child) { return MakeBlocks(child); });
    }
    Block block = BlockOf(site);
    if (std::any_of(block.axes.begin(), block.axes.end(),
                    [](const Axis& axis) { return axis.kind == AxisKind::kReduce; })) {
      TakeInits(block, plain, lifted);
    }
    blocks_.push_back(block.id);
    return Rebuilt(site, 0, MakeStmt(std::move(block), site.stmt()->pos));
  }

  Block BlockOf(const Site& site) {
    Block block{.id = NewBlockId(), .predicate = True()};
    VarSet indexing;
    for (const Access& access : AccessesOf(site.stmt())) {
      if (!access.is_write || access.allocated_under >= 0) continue;
      if (block.name.empty()) block.name = access.buffer->name;
      for (const Expr& index : access.indices) {
        for (const Var& var : index ? VarsOf(index) : std::vector<Var>()) indexing.insert(var);
      }
    }
    VarMap axes;
    for (const For* loop : site.Loops()) {
      const Var var = axes[loop->var] = IndexVar("v" + loop->var->text);
      const AxisKind kind = indexing.contains(loop->var) ? AxisKind::kSpatial : AxisKind::kReduce;
      block.axes.push_back({var, kind, loop->min, loop->extent, loop->var});
    }
    block.body = Substitute(site.stmt(), axes);
    if (!CheckAxes(block, facts_).ok()) {
      const FactScope scope(facts_);
      for (size_t i = 0; i < block.axes.size(); ++i) {
        Axis& axis = block.axes[i];
        axis.kind =
            FindCarriedHazard(site.path[i], facts_) ? AxisKind::kOpaque : AxisKind::kSpatial;
        facts_.AddLoop(axis.value, axis.min, axis.extent);
      }
    }
    block.name = UnusedName(block.name.empty() ? "loops" : block.name);
    return block;
  }

  std::string UnusedName(const std::string& wanted) {
    std::string name = wanted;
    for (int& suffix = suffixes_[wanted]; !names_.insert(name).second;) {
      name = absl::StrCat(wanted, "_", ++suffix);
    }
    return name;
  }

  // Moves into `block` the statements that last wrote its accumulators, if it can take them all.
  void TakeInits(Block& block, const Stmts& plain, Stmts& lifted) {
    std::vector<std::pair<size_t, Stmt>> inits;
    BufferSet seen;
    for (const Access& target : AccessesOf(block.body)) {
      if (!target.is_write || target.allocated_under >= 0 || !seen.insert(target.buffer).second) {
        continue;
      }
      size_t at = lifted.size();
      while (at > 0 && !(lifted[at - 1] && Uses(lifted[at - 1], target.buffer))) --at;
      if (at-- == 0) return;
      const Stmt init = AsInit(plain[at], block, target, facts_);
      const auto* taken = BoxOf(lifted[at]).stmt().As<Block>();
      if (!init || (taken != nullptr && taken->init)) return;
      for (size_t i = at + 1; i < lifted.size(); ++i) {
        if (lifted[i] && FindSwapHazard(lifted[at], lifted[i], facts_)) return;
      }
      inits.emplace_back(at, init);
    }
    if (inits.empty() || HasOrderedEffect(block.body)) return;
    Block merged = block;
    for (const auto& [at, init] : inits) merged.init = MakeSeq({merged.init, init});
    if (!CheckAxes(merged, facts_).ok()) return;
    for (const auto& [at, init] : inits) {
      if (const auto* taken = BoxOf(lifted[at]).stmt().As<Block>()) {
        std::erase(blocks_, taken->id);
        if (taken->name == init.As<Store>()->buffer->name && at == inits[0].first) {
          merged.name = taken->name;
        }
      }
      lifted[at] = {};
    }
    block = std::move(merged);
  }

  // The buffer that a new block gives a whole new content; otherwise null.
  Buffer DefinedBy(const Stmt& stmt) const {
    const Site site = BoxOf(stmt);
    const auto* block = site.stmt().As<Block>();
    if (block == nullptr || std::find(blocks_.begin(), blocks_.end(), block->id) == blocks_.end()) {
      return {};
    }
    const auto* store = (block->init ? block->init : block->body).As<Store>();
    if (store == nullptr || store->indices.size() > block->axes.size()) return {};
    VarSet whole;
    for (size_t i = 0; i < store->indices.size(); ++i) {
      for (const Axis& axis : block->axes) {
        if (axis.var == store->indices[i] && axis.kind == AxisKind::kSpatial &&
            IsInt(axis.min, 0) && facts_.CanProveEqual(axis.extent, store->buffer->shape[i])) {
          whole.insert(axis.var);
        }
      }
    }
    const auto is_idle = [&](const Axis& axis) {
      return !whole.contains(axis.var) && (axis.kind != AxisKind::kReduce || !block->init);
    };
    const bool fits = whole.size() == store->indices.size() &&
                      std::none_of(block->axes.begin(), block->axes.end(), is_idle);
    return fits ? store->buffer : Buffer();
  }

  // Where a buffer is filled several times, as by `Y[i] = exp(X[i])` and then `Y[i] /= s`, the
  // earlier contents get temporaries of their own, which later steps can shrink or inline.
  Stmts WithOneWriterEach(Stmts stmts) {
    std::unordered_map<Buffer, size_t> last_definer;
    Stmts allocations(stmts.size());
    for (size_t i = 0; i < stmts.size(); ++i) {
      const Buffer buffer = DefinedBy(stmts[i]);
      if (!buffer) continue;
      const auto [previous, is_first] = last_definer.try_emplace(buffer, i);
      if (is_first || !CheckAxes(BoxOf(stmts[i]).block(), facts_).ok()) continue;
      const size_t first = std::exchange(previous->second, i);
      if (!CheckAxes(BoxOf(stmts[first]).block(), facts_).ok()) continue;
      const Buffer earlier(
          {.name = buffer->name + "_0", .type = buffer->type, .shape = buffer->shape});
      allocations[first] = MakeStmt(Allocate{earlier});
      stmts[first] = WithContents(stmts[first], buffer, buffer, earlier);
      for (size_t k = first + 1; k < i; ++k)
        stmts[k] = ReplaceBuffers(stmts[k], {{buffer, earlier}});
      stmts[i] = WithContents(stmts[i], buffer, earlier, buffer);
    }
    for (size_t i = 0; i < stmts.size(); ++i) stmts[i] = MakeSeq({allocations[i], stmts[i]});
    return stmts;
  }

  // A nest that defines `buffer`, reading its old content from `before` and writing `after`.
  static Stmt WithContents(const Stmt& stmt, const Buffer& buffer, const Buffer& before,
                           const Buffer& after) {
    const Site site = BoxOf(stmt);
    Block block = site.block();
    if (block.init) block.body = ReplaceBuffers(block.body, {{buffer, after}});
    Stmt& first = block.init ? block.init : block.body;
    Store store = *ReplaceBuffers(first, {{buffer, before}}).As<Store>();
    store.buffer = after;
    first = MakeStmt(std::move(store), first->pos);
    return Rebuilt(site, 0, MakeStmt(std::move(block), site.stmt()->pos));
  }

  bool expands_;
  bool renames_;  // A return or a host call could see a buffer's earlier content.
  Facts facts_;
  std::unordered_set<std::string> names_;
  std::unordered_map<std::string, int> suffixes_;
  std::vector<int64_t> blocks_;
};

}  // namespace

absl::StatusOr<Outcome> LiftBlocks(const Func& func, bool expand_temporaries) {
  Lifter lifter(func, expand_temporaries);
  // A temporary that each iteration uses anew must be private before its loop can be cut.
  const Stmt body = lifter.Lift(SinkTemporaries(func.body, IsPlainNest));
  if (lifter.blocks().empty()) return Refuse("there is no nest of loops without a block");
  return Outcome{func.WithBody(body), {}, lifter.blocks()};
}

}  // namespace tensorc
