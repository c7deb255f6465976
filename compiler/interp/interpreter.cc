#include "compiler/interp/interpreter.h"

#include <algorithm>
#include <set>
#include <utility>

#include "compiler/analysis/wide_sums.h"
#include "compiler/base/cancellation.h"
#include "compiler/base/error.h"
#include "compiler/interp/evaluator.h"
#include "compiler/ir/ops.h"
#include "compiler/ir/traverse.h"

namespace tensorc::interp {
namespace {

// What a loop's variable reaches.
struct Reduced {
  VarSet vars;                    // Itself, and the bindings and axes that depend on it.
  std::set<const Block*> blocks;  // Those with an `init` and a reduction axis among `vars`.
};

Reduced ReducedBy(const For& loop) {
  Reduced reduced{.vars = {loop.var}};
  ForEachStmt(loop.body, [&](const Stmt& stmt) {
    if (const auto* bind = stmt.As<Bind>()) {
      if (UsesAnyVar(bind->value, reduced.vars)) reduced.vars.insert(bind->var);
    } else if (const auto* block = stmt.As<Block>()) {
      for (const Axis& axis : block->axes) {
        if (!UsesAnyVar(axis.value, reduced.vars)) continue;
        reduced.vars.insert(axis.var);
        if (axis.kind == AxisKind::kReduce && block->init) reduced.blocks.insert(block);
      }
    }
  });
  return reduced;
}

class Interpreter {
 public:
  Interpreter(Evaluator& state, bool knows_first_reads)
      : state_(state), knows_first_reads_(knows_first_reads) {}

  void Run(const Stmt& stmt) {
    constexpr uint32_t kStmtsBetweenPolls = 1024;
    if (++stmts_run_ % kStmtsBetweenPolls == 0 && IsCancelled()) {
      return state_.Fail(kCancelledError, {}, "cancelled");
    }
    std::visit([&](const auto& what) { Run(what, stmt->pos); }, stmt->what);
  }

  const Returned& result() const { return result_; }

 private:
  bool stopped() const { return returned_ || state_.failed(); }
  bool Holds(const Expr& condition) { return state_.Integer(condition) != 0 && !stopped(); }

  void Run(const Seq& seq, SourcePos) {
    for (const Stmt& stmt : seq.stmts) {
      if (!stopped()) Run(stmt);
    }
    for (const Stmt& stmt : seq.stmts) {
      if (const auto* allocate = stmt.As<Allocate>()) state_.FreeTemporary(allocate->buffer);
    }
  }

  void Run(const Bind& bind, SourcePos) { state_.Define(bind.var, state_.Evaluate(bind.value)); }
  void Run(const Allocate& allocate, SourcePos) {
    if (allocate.placement == Placement::kAtAddress) {
      return state_.DefineAt(allocate.buffer, state_.Integer(allocate.offset));
    }
    state_.DefineTemporary(allocate.buffer, !knows_first_reads_ || allocate.buffer->needs_zeros);
  }
  void Run(const Store& store, SourcePos pos) { state_.Execute(store, pos); }
  void Run(const Evaluate& evaluate, SourcePos) { state_.Evaluate(evaluate.value); }
  void Run(const Prefetch&, SourcePos) {}
  void Run(const CallKernel& call, SourcePos) { state_.Execute(call); }
  void Run(const Barrier&, SourcePos) {}

  void Run(const For& loop, SourcePos) {
    const auto [min, extent] = RangeOf(loop);
    const Expr goes_on = ConditionToGoOn(loop);
    for (int64_t step = 0; step < extent && !stopped() && (!goes_on || Holds(goes_on)); ++step) {
      SetLoopVar(loop, min, step);
      Run(loop.body);
    }
    if (extent <= 0) {
      SetLoopVar(loop, min, 0);
      RunInits(loop.body, Reach(loop));
    }
  }

  void Run(const While& loop, SourcePos) {
    while (!stopped() && Holds(loop.condition)) Run(loop.body);
  }

  void Run(const If& branch, SourcePos) {
    const Stmt& taken = Holds(branch.condition) ? branch.then_body : branch.else_body;
    if (taken) Run(taken);
  }

  void Run(const Block& block, SourcePos) {
    if (!Holds(block.predicate)) return;
    if (BindAxes(block) && block.init) Run(block.init);
    if (!stopped()) Run(block.body);
  }

  void Run(const Assert& check, SourcePos pos) {
    if (Holds(check.condition)) return;
    std::string message = check.message;
    size_t at = 0;
    for (const Expr& value : check.values) {
      at = message.find("{}", at);
      if (at != std::string::npos) message.replace(at, 2, absl::StrCat(state_.Integer(value)));
    }
    state_.Fail(check.is_bounds_check ? kBoundsError : kAssertionError, pos, message);
  }

  void Run(const Return& exit, SourcePos) {
    if (exit.value) result_ = state_.Evaluate(exit.value);
    returned_ = true;
  }

  std::pair<int64_t, int64_t> RangeOf(const For& loop) {
    return {state_.Integer(loop.min), state_.Integer(loop.extent)};
  }

  void SetLoopVar(const For& loop, int64_t min, int64_t step) {
    state_.Define(loop.var, {{.i = static_cast<int64_t>(static_cast<uint64_t>(min) + step)}});
  }

  // Gives whether every reduction axis is at its start.
  bool BindAxes(const Block& block) {
    bool at_start = true;
    for (const Axis& axis : block.axes) {
      const int64_t value = state_.Integer(axis.value);
      state_.Define(axis.var, {{.i = value}});
      if (axis.kind == AxisKind::kReduce) at_start &= value == state_.Integer(axis.min);
    }
    return at_start;
  }

  const Reduced& Reach(const For& loop) {
    if (const Reduced* known = reach_.Find(&loop)) return *known;
    return reach_[&loop] = ReducedBy(loop);
  }

  bool HoldsApartFrom(const Expr& condition, const VarSet& ignored) {
    const std::vector<Expr> terms = Conjuncts(condition);
    return std::all_of(terms.begin(), terms.end(),
                       [&](const Expr& term) { return UsesAnyVar(term, ignored) || Holds(term); });
  }

  // The one pass through the body of an empty reduction loop; see Block.
  void RunInits(const Stmt& body, const Reduced& empty) {
    const auto has_init = [&](const Stmt& stmt) {
      return AnyStmt(stmt,
                     [&](const Stmt& inner) { return empty.blocks.contains(inner.As<Block>()); });
    };
    if (!body || empty.blocks.empty() || !has_init(body)) return;
    for (const Stmt& stmt : StmtsOf(body)) {
      if (stopped()) return;
      if (const auto* bind = stmt.As<Bind>()) {
        const bool reads_a_term = bind->value->reads_memory && empty.vars.contains(bind->var);
        state_.Define(bind->var, reads_a_term ? Returned() : state_.Evaluate(bind->value));
      } else if (stmt.As<Allocate>() != nullptr) {
        Run(stmt);
      } else if (!has_init(stmt)) {
        continue;
      } else if (const auto* loop = stmt.As<For>()) {
        RunInits(*loop, empty);
      } else if (const auto* branch = stmt.As<If>()) {
        const bool taken = HoldsApartFrom(branch->condition, empty.vars);
        RunInits(taken ? branch->then_body : branch->else_body, empty);
      } else if (const auto* block = stmt.As<Block>()) {
        if (!HoldsApartFrom(block->predicate, empty.vars)) continue;
        if (BindAxes(*block) && empty.blocks.contains(block)) Run(block->init);
        RunInits(block->body, empty);
      }
    }
  }

  void RunInits(const For& loop, const Reduced& empty) {
    // For the blocks that reduce over this loop as well, it runs once. For the others it is
    // spatial.
    const Reduced& reach = Reach(loop);
    Reduced once{.vars = empty.vars};
    once.vars.insert(reach.vars.begin(), reach.vars.end());
    Reduced each{.vars = empty.vars};
    for (const Block* block : empty.blocks) {
      (reach.blocks.contains(block) ? once : each).blocks.insert(block);
    }
    const int64_t min = state_.Integer(loop.min);
    SetLoopVar(loop, min, 0);
    RunInits(loop.body, once);
    const bool has_others = AnyStmt(
        loop.body, [&](const Stmt& inner) { return each.blocks.contains(inner.As<Block>()); });
    const int64_t extent = has_others ? state_.Integer(loop.extent) : 0;
    for (int64_t step = 0; step < extent && !stopped(); ++step) {
      SetLoopVar(loop, min, step);
      RunInits(loop.body, each);
    }
  }

  Evaluator& state_;
  bool knows_first_reads_;
  PointerMap<Reduced> reach_;
  uint32_t stmts_run_ = 0;
  bool returned_ = false;
  Returned result_;
};

}  // namespace

absl::StatusOr<Returned> Interpret(const Func& func, std::span<const Argument> args,
                                   std::span<const int64_t> sizes,
                                   const InterpreterOptions& options) {
  if (args.size() != func.params.size() || sizes.size() != func.sizes.size()) {
    return Error(kInternalError, "the arguments do not fit the signature of '", func.name, "'");
  }
  Evaluator state(func.source.get(), options);
  for (size_t i = 0; i < sizes.size(); ++i) state.Define(func.sizes[i], {{.i = sizes[i]}});
  for (size_t i = 0; i < args.size(); ++i) {
    if (func.params[i].var) state.Define(func.params[i].var, {args[i].scalar});
  }
  for (size_t i = 0; i < args.size(); ++i) {
    if (func.params[i].buffer) state.DefineParameter(func.params[i].buffer, args[i]);
  }
  Interpreter interpreter(state, func.bounds_handled);
  interpreter.Run(WidenNarrowSums(func).body);
  TC_RETURN_IF_ERROR(state.status());
  return interpreter.result();
}

absl::StatusOr<Scalar> Interpret(const Expr& expr,
                                 const std::vector<std::pair<Var, Scalar>>& vars) {
  const InterpreterOptions options;
  Evaluator state(nullptr, options);
  for (const auto& [var, value] : vars) state.Define(var, {value});
  const Scalar value = state.Evaluate(expr).value;
  TC_RETURN_IF_ERROR(state.status());
  return value;
}

}  // namespace tensorc::interp
