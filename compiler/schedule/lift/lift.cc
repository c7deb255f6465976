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
#include "compiler/schedule/edit/nest.h"
#include "compiler/schedule/lift/accumulate_apart.h"
#include "compiler/schedule/lift/bind_sizes.h"
#include "compiler/schedule/lift/distribute.h"
#include "compiler/schedule/lift/extract_operands.h"
#include "compiler/schedule/lift/extract_padding.h"
#include "compiler/schedule/lift/guards.h"
#include "compiler/schedule/lift/hoist_checks.h"
#include "compiler/schedule/lift/inits.h"
#include "compiler/schedule/lift/nests.h"
#include "compiler/schedule/lift/own_temporaries.h"
#include "compiler/schedule/lift/reduce_over_box.h"
#include "compiler/schedule/lift/start_at_zero.h"
#include "compiler/schedule/lift/write_out.h"

namespace tensorc {
namespace {

using Stmts = std::vector<Stmt>;

bool Uses(const Stmt& stmt, const Buffer& buffer) { return !UsersOf({{stmt}}, buffer).empty(); }

class Lifter {
 public:
  Lifter(const Func& func, LiftOptions options)
      : options_(options), renames_(options.expands && !CallsOrReturns(func.body)) {
    ForEachStmt(func.body, [&](const Stmt& stmt) {
      if (const auto* block = stmt.As<Block>()) names_.insert(block->name);
    });
  }

  Stmt Run(const Stmt& body) {
    // A temporary that each iteration uses anew must be private before its loop can be cut.
    if (options_.version == 1) return Lift(SinkTemporaries(body, IsPlainNest));
    const Stmt bounded = MoveGuardsOut(BindSizes(WriteOutWindows(WithOwnTemporaries(body))));
    return StartAtZero(MakeBlocks(MakeBoxes(HoistChecks(MoveGuardsOut(Cut(bounded))))));
  }

  const std::vector<int64_t>& blocks() const { return blocks_; }

 private:
  Stmt MapItems(const Stmt& body, StmtFn map) {
    return MakeSeq({MapChildren(MakeStmt(Seq{StmtsOf(body)}), facts_, map)});
  }

  // Maps the outermost plain nests, wherever no block or schedule holds them.
  Stmt MapPlainNests(const Stmt& stmt, StmtFn map) {
    if (IsPlainNest(stmt)) return map(stmt);
    if (stmt.As<Block>() != nullptr || (stmt.As<For>() && !IsAllSerial(stmt))) return stmt;
    return MapChildren(stmt, facts_, [&](const Stmt& child) { return MapPlainNests(child, map); });
  }

  Stmt Cut(const Stmt& body) {
    return MapPlainNests(body,
                         [&](const Stmt& nest) { return Distribute(nest, options_, facts_); });
  }

  Stmt MakeBoxes(const Stmt& body) {
    return MapPlainNests(body, [&](const Stmt& nest) {
      if (!options_.expands) return AsBoxes(nest);
      return ExtractOperands(AsBoxes(AccumulateApart(nest, facts_)), facts_);
    });
  }

  Stmt AsBoxes(const Stmt& nests) {
    const Stmt boxes = ReduceOverBoxes(nests, options_.version, facts_);
    return options_.expands ? ExtractPadding(boxes, facts_) : boxes;
  }

  // Version 1 takes one scope at a time through all steps.
  Stmt Lift(const Stmt& body) {
    return MakeBlocks(MapItems(body, [&](const Stmt& stmt) {
      return IsPlainNest(stmt) ? AsBoxes(Distribute(stmt, options_, facts_)) : stmt;
    }));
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
    if (options_.version > 1 && (stmt.As<For>() == nullptr || HoldsStages(stmt, facts_))) {
      return MapChildren(stmt, facts_, [&](const Stmt& child) { return MakeBlocks(child); });
    }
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
    const auto [condition, body] = TakeOffGuard(site.stmt(), options_.version);
    Block block{.id = NewBlockId(), .predicate = condition};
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
    block.body = Substitute(body, axes);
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
      const Stmt init = AsInit(plain[at], block, target, options_.version, facts_);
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

  // The buffer that a new block gives a new content, all of it unless `in_part`; otherwise null.
  Buffer DefinedBy(const Stmt& stmt, bool in_part) const {
    const Site site = BoxOf(stmt);
    const auto* block = site.stmt().As<Block>();
    if (block == nullptr || std::find(blocks_.begin(), blocks_.end(), block->id) == blocks_.end()) {
      return {};
    }
    const auto* store = (block->init ? block->init : block->body).As<Store>();
    if (store == nullptr || store->indices.size() > block->axes.size() ||
        !(in_part || IsInt(block->predicate, 1))) {
      return {};
    }
    VarSet whole;
    for (size_t i = 0; i < store->indices.size(); ++i) {
      const std::optional<ShiftedAxis> index = AsShiftedAxis(store->indices[i], block->axes);
      if (!index) return {};
      const Axis& axis = block->axes[index->axis];
      const bool spans_all = axis.var == store->indices[i] && IsInt(axis.min, 0) &&
                             facts_.CanProveEqual(axis.extent, store->buffer->shape[i]);
      if (axis.kind == AxisKind::kSpatial && (in_part || spans_all)) whole.insert(axis.var);
    }
    const auto is_idle = [&](const Axis& axis) {
      return !whole.contains(axis.var) && (axis.kind != AxisKind::kReduce || !block->init);
    };
    const bool fits = whole.size() == store->indices.size() &&
                      std::none_of(block->axes.begin(), block->axes.end(), is_idle);
    return fits ? store->buffer : Buffer();
  }

  // Whether the nests from `first` to `last` use no part of the buffer but what both of those fill.
  bool FillSamePart(const Stmts& stmts, size_t first, size_t last, const Buffer& buffer) const {
    if (DefinedBy(stmts[first], false) && DefinedBy(stmts[last], false)) return true;
    const std::vector<Access> uses =
        AccessesOf(MakeSeq({stmts.begin() + first, stmts.begin() + last + 1}), buffer);
    return Covers(WritesOf(stmts[first], buffer), uses, facts_) &&
           Covers(WritesOf(stmts[last], buffer), uses, facts_);
  }

  // Where a buffer is filled several times, as by `Y[i] = exp(X[i])` and then `Y[i] /= s`, the
  // earlier contents get temporaries of their own, which later steps can shrink or inline.
  Stmts WithOneWriterEach(Stmts stmts) {
    std::unordered_map<Buffer, size_t> last_definer;
    Stmts allocations(stmts.size());
    for (size_t i = 0; i < stmts.size(); ++i) {
      const Buffer buffer = DefinedBy(stmts[i], options_.version > 1);
      if (!buffer) continue;
      const auto [previous, is_first] = last_definer.try_emplace(buffer, i);
      if (is_first || !CheckAxes(BoxOf(stmts[i]).block(), facts_).ok()) continue;
      const size_t first = std::exchange(previous->second, i);
      if (!CheckAxes(BoxOf(stmts[first]).block(), facts_).ok() ||
          !FillSamePart(stmts, first, i, buffer)) {
        continue;
      }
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

  LiftOptions options_;
  bool renames_;  // A return or a host call could see a buffer's earlier content.
  Facts facts_;
  std::unordered_set<std::string> names_;
  std::unordered_map<std::string, int> suffixes_;
  std::vector<int64_t> blocks_;
};

}  // namespace

absl::StatusOr<Outcome> LiftBlocks(const Func& func, bool expand_temporaries, int64_t version) {
  if (version < 1 || version > kLatestLiftVersion) {
    return Refuse("this release has the versions 1 to ", kLatestLiftVersion, ", and not ", version);
  }
  Lifter lifter(func, {static_cast<int>(version), expand_temporaries});
  const Stmt body = lifter.Run(func.body);
  if (lifter.blocks().empty() && (version == 1 || Equal(body, func.body))) {
    return Refuse("there is no nest of loops without a block");
  }
  return Outcome{func.WithBody(body), {}, lifter.blocks()};
}

}  // namespace tensorc
