#include "compiler/lower/version_loops.h"

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <ranges>

#include "compiler/analysis/access.h"
#include "compiler/arith/simplify.h"
#include "compiler/arith/walk.h"
#include "compiler/ir/equal.h"
#include "compiler/ir/ops.h"
#include "compiler/lower/ahead.h"
#include "compiler/lower/carries.h"
#include "compiler/lower/lanes.h"
#include "compiler/lower/sweep.h"
#include "compiler/lower/wavefront.h"

namespace tensorc {
namespace {

constexpr int64_t kMostLanes = 64;
constexpr int64_t kLeastIterations = 4;
constexpr size_t kMostTouches = 160;
constexpr int kLargestTrigger = 400;
// Up to here, neighbouring accesses are made whole and shuffled.
constexpr int64_t kWidestStep = 8;

bool IsDense(const Touch& touch) { return touch.line && std::abs(touch.line->step) <= kWidestStep; }

// Where the statement is branches around all that it does, their condition; otherwise null.
Expr TriggerOf(const Stmt& body) {
  VarMap values;
  const std::vector<Stmt> stmts = StmtsOf(body);
  for (size_t i = 0; i + 1 < stmts.size(); ++i) {
    const auto* bind = stmts[i].As<Bind>();
    if (bind == nullptr || bind->value->has_effect) return {};
    values[bind->var] = Substitute(bind->value, values);
    if (values[bind->var]->size > kLargestTrigger) return {};
  }
  const auto* branch = stmts.empty() ? nullptr : stmts.back().As<If>();
  if (branch == nullptr || branch->else_body || branch->condition->has_effect) return {};
  const Expr inner = TriggerOf(branch->then_body);
  return Substitute(inner ? And(branch->condition, inner) : branch->condition, values);
}

class Versioner {
 public:
  Versioner(const For& loop, int lanes, Facts& facts) : loop_(loop), lanes_(lanes), facts_(facts) {}

  Stmt Run() {
    const For original = loop_;
    Stmt count;
    if (!loop_.extent->is_index) {
      const Expr data = std::exchange(loop_.extent, MakeVar("count", kIndex, VarRole::kValue));
      count = MakeStmt(Bind{loop_.extent, data});
    }
    const Stmt checked = MakeStmt(loop_);
    std::vector<Expr> inside;
    loop_.body = Sweep(loop_, facts_).WithoutChecks(loop_.extent, inside);
    loop_.body = Simplify(loop_.body, facts_);
    Stmt fast = InLanes();
    if (!fast) fast = SkippingIdleIterations();
    if (!fast) fast = InOrder();
    if (!fast && inside.empty()) return MakeStmt(original);
    if (!fast) fast = CloneStmt(MakeStmt(loop_));
    if (inside.empty()) return MakeSeq({count, fast});
    const Stmt slow = MakeFor(loop_.var, loop_.extent, checked.As<For>()->body);
    return MakeSeq({count, MakeIf(Together(inside), fast, slow)});
  }

  bool MustGoInOrder() { return !InLanes() && !TriggerOf(loop_.body); }

 private:
  Expr Together(const std::vector<Expr>& tests) const { return tensorc::Together(tests, facts_); }

  // Iterations `first` and on of `body`.
  Stmt Stretch(const Stmt& body, const Expr& first, const Expr& count) const {
    const Var var = FreshVar(loop_.var);
    return MakeFor(var, count, CloneStmt(body, {{loop_.var, first + var}}));
  }

  // Runs `whole` from the start of each full run of `lanes` iterations, and `rest` on the others.
  Stmt InRuns(int64_t lanes, absl::FunctionRef<Stmt(const Expr& first)> whole,
              absl::FunctionRef<Stmt(const Expr& first, const Expr& count)> rest) {
    const Var run = IndexVar(loop_.var->text + "_run");
    const Expr runs = facts_.Simplify(FloorDiv(loop_.extent, Index(lanes)));
    const Expr left = facts_.Simplify(FloorMod(loop_.extent, Index(lanes)));
    const Stmt tail =
        IsInt(left, 0) ? Stmt() : MakeIf(Lt(Index(0), left), rest(runs * lanes, left));
    const FactScope scope(facts_);
    facts_.AddLoop(run, Index(0), runs);
    return MakeSeq({MakeFor(run, runs, whole(run * lanes)), tail});
  }

  Stmt IfLong(int64_t least, std::vector<Expr> tests, const Stmt& fast) const {
    tests.insert(tests.begin(), Le(Index(least), loop_.extent));
    const Expr test = Together(tests);
    return IsInt(test, 0) ? Stmt()
                          : MakeIf(test, fast, Stretch(loop_.body, Index(0), loop_.extent));
  }

  bool IsPlain() const {
    return !HasOrderedEffect(loop_.body) && !AnyStmt(loop_.body, [](const Stmt& stmt) {
      const auto* allocate = stmt.As<Allocate>();
      return allocate != nullptr && !AsInt(allocate->buffer->shape[0]);
    });
  }

  // Adds what must hold of the whole loop, and the pairs that each run has to test.
  bool FindTests(const std::vector<Touch>& touches, const std::vector<Carry>& carries, bool scans,
                 std::vector<Expr>& tests, std::vector<std::pair<Line, Line>>& pairs) const {
    const Expr width = Min(loop_.extent, Index(lanes_));
    for (size_t i = 0; i < touches.size(); ++i) {
      const Touch& a = touches[i];
      if (a.is_write && !IsDense(a)) return false;
      for (size_t j = i + 1; j < touches.size(); ++j) {
        const Touch& b = touches[j];
        if (a.buffer != b.buffer || (!a.is_write && !b.is_write)) continue;
        if (!a.line || !b.line) return false;
        if (a.line->step != b.line->step) {
          pairs.emplace_back(*a.line, *b.line);
          continue;
        }
        if (IsInt(facts_.Simplify(KeepOrder(*a.line, *b.line, Index(lanes_))), 0)) return false;
        tests.push_back(KeepOrder(*a.line, *b.line, width));
        if (scans) tests.push_back(KeepOrder(*b.line, *a.line, width));
      }
    }
    std::vector<Touch> others = touches;
    for (const Carry& carry : carries) {
      const Line target{carry.target.indices[0]};
      for (const Touch& other : others) {
        if (other.buffer != carry.target.buffer) continue;
        if (!other.line) return false;
        tests.push_back(StayApart(target, *other.line, Index(0), loop_.extent - 1));
      }
      others.push_back({carry.target.buffer, target.start, target, true});
    }
    return true;
  }

  Stmt InLanes() {
    if (!IsPlain()) return {};
    For carried = loop_;
    const Stmt locals = CarryInLocals(Sweep(loop_, facts_), carried.body);
    const Sweep sweep(carried, facts_);
    Stmt body = carried.body;
    const std::optional<std::vector<Carry>> carries = TakeCarries(sweep, lanes_, body);
    if (!carries) return {};
    std::vector<Touch> touches = sweep.TouchesOf(body);
    std::erase_if(touches, [&](const Touch& touch) {
      return std::ranges::count(*carries, touch.buffer, &Carry::cells) > 0;
    });
    const bool scans = std::ranges::any_of(*carries, &Carry::is_scan);
    const auto moves = [](const Touch& touch) { return IsDense(touch) && touch.line->step != 0; };
    std::vector<Expr> tests;
    std::vector<std::pair<Line, Line>> pairs;
    if (touches.size() > kMostTouches ||
        std::ranges::count_if(touches, std::not_fn(IsDense)) >
            std::ranges::count_if(touches, moves) ||
        (scans && AnyStmt(body, [](const Stmt& stmt) { return stmt.As<Allocate>() != nullptr; })) ||
        !FindTests(touches, *carries, scans, tests, pairs) || IsInt(Together(tests), 0)) {
      return {};
    }
    const auto run = [&](const Expr& first, const Expr& count) {
      const Stmt serial = Stretch(carried.body, first, count);
      For lanes = *Stretch(body, first, Index(AsInt(count).value_or(lanes_))).As<For>();
      lanes.kind = LoopKind::kVectorized;
      lanes.body = RewriteAccesses(lanes.body, [&](const Element& element) {
        const auto carry = std::ranges::find(*carries, element.buffer, &Carry::cells);
        return carry == carries->end() || carry->is_scan ? element
                                                         : Element{carry->cells, {lanes.var}};
      });
      if (!AsInt(count)) lanes.body = MakeIf(Lt(lanes.var, count), lanes.body);
      std::vector<Expr> apart;
      for (const auto& [a, b] : pairs) apart.push_back(StayApart(a, b, first, first + count - 1));
      return MakeIf(Together(apart), scans ? ScanInLanes(lanes, *carries, facts_) : MakeStmt(lanes),
                    serial);
    };
    // A load waits long for a masked store to the same line, so updates end in narrower vectors.
    const bool updates = std::ranges::any_of(touches, [&](const Touch& touch) {
      return touch.is_write && std::ranges::count(touches, touch.buffer, &Touch::buffer) > 1;
    });
    const auto rest = [&](const Expr& first, const Expr& count) {
      if (!updates && !scans && !AsInt(count)) return run(first, count);
      std::vector<Stmt> pieces;
      int64_t width = lanes_;
      for (; width > kLeastIterations; width /= 2) {
        const Expr start = facts_.Simplify(first + count - FloorMod(count, Index(width)));
        pieces.push_back(MakeIf(Le(Index(width / 2), FloorMod(count, Index(width))),
                                run(start, Index(width / 2))));
      }
      const Expr left = FloorMod(count, Index(width));
      return MakeSeq({MakeSeq(pieces), Stretch(carried.body, first + count - left, left)});
    };
    std::vector<Stmt> stmts = {
        InRuns(lanes_, [&](const Expr& first) { return run(first, Index(lanes_)); }, rest)};
    for (const Carry& carry : *carries) {
      if (!carry.is_scan) stmts = {StartCells(carry), MakeSeq(stmts), CombineCells(carry)};
    }
    return IfLong(kLeastIterations, tests, MakeSeq({locals, MakeSeq(stmts)}));
  }

  Stmt InLanesThatAreOn(const Expr& mask, const Expr& first) const {
    const Buffer left({"left", kUInt64, {Index(1)}, {}, Scope::kLocal});
    const Expr bits = MakeLoad(left, {Index(0)});
    const Expr below = MakeBinary(ExprKind::kBitAnd, MakeUnary(ExprKind::kBitNot, bits), bits - 1);
    const Var lane = MakeVar("lane", kIndex, VarRole::kValue);
    const Stmt step =
        MakeSeq({MakeStmt(Bind{lane, MakeCast(kIndex, MakeMath(MathFn::kPopcount, {below}))}),
                 MakeStore(left, {Index(0)}, MakeBinary(ExprKind::kBitAnd, bits, bits - 1)),
                 CloneStmt(loop_.body, {{loop_.var, first + lane}})});
    return MakeSeq({MakeStmt(Allocate{left}), MakeStore(left, {Index(0)}, MakeLaneBits(mask)),
                    MakeStmt(While{Ne(bits, Constant(kUInt64, 0)), step})});
  }

  // While no iteration does anything, memory stays as it is, so later ones can be tested early.
  Stmt SkippingIdleIterations() {
    const Expr trigger = TriggerOf(loop_.body);
    if (!trigger || trigger->size > kLargestTrigger || !UsesVar(trigger, loop_.var)) return {};
    std::vector<Expr> tests;
    const std::vector<Buffer> written = BuffersWritten(loop_.body);
    std::vector<Expr> lasting = Conjuncts(trigger);
    std::erase_if(lasting, [&](const Expr& term) {
      return AnyExpr(
          term, [&](const Expr& part) { return std::ranges::count(written, part->buffer) > 0; });
    });
    for (const Touch& touch : Sweep(loop_, facts_).TouchesOf(MakeStmt(Evaluate{trigger}))) {
      if (!IsDense(touch)) return {};
      tests.push_back(StaysInside(*touch.line, loop_.extent, touch.buffer->shape[0]));
    }
    const int lanes = static_cast<int>(std::min<int64_t>(4 * int64_t{lanes_}, kMostLanes));
    const Expr goes_on = ConditionToGoOn(loop_);
    const auto serial = [&](const Expr& first, const Expr& count) {
      return Stretch(loop_.body, first, count);
    };
    const auto whole = [&](const Expr& first) {
      const Var lane = IndexVar("lane");
      BufferSet in_registers;
      // If nothing that the loop does changes the test, only the iterations that pass it run.
      const bool lasts = UsesVar(AllOf(lasting), loop_.var);
      const Expr each = Substitute(lasts ? AllOf(lasting) : trigger, {{loop_.var, first + lane}});
      const Expr mask = Widener(lane, lanes, facts_, in_registers).WidenFully(each);
      return MakeIf(goes_on ? goes_on : True(),
                    lasts ? InLanesThatAreOn(mask, first)
                          : MakeIf(MakeAnyLane(mask), serial(first, Index(lanes))));
    };
    return IfLong(lanes, tests, InRuns(lanes, whole, serial));
  }

  Stmt InOrder() {
    if (!IsPlain()) return {};
    const Stmt starts = KeepStoredValues(Sweep(loop_, facts_), loop_.body);
    const Stmt ahead = WithValuesAhead();
    if (IsEmpty(starts)) return ahead;
    return MakeIf(Lt(Index(0), loop_.extent),
                  MakeSeq({starts, ahead ? ahead : CloneStmt(MakeStmt(loop_))}));
  }

  Stmt WithValuesAhead() {
    const std::optional<Ahead> ahead = ComputeAhead(loop_, Sweep(loop_, facts_), lanes_);
    if (!ahead) return {};
    const auto whole = [&](const Expr& first) {
      return CloneStmt(ahead->run, {{ahead->first, first}});
    };
    const auto serial = [&](const Expr& first, const Expr& count) {
      return Stretch(loop_.body, first, count);
    };
    return IfLong(ahead->length, {}, InRuns(ahead->length, whole, serial));
  }

  For loop_;
  int lanes_;
  Facts& facts_;
};

// 0 unless it is an innermost loop with the hint.
int LanesToTry(const Stmt& stmt) {
  const auto* loop = stmt.As<For>();
  if (loop == nullptr || loop->kind != LoopKind::kSerial || !loop->annotations.contains(kTryLanes))
    return 0;
  const auto* lanes = std::get_if<int64_t>(&loop->annotations.at(kTryLanes));
  const auto is_loop = [](const Stmt& s) {
    return s.As<For>() || s.As<While>() || s.As<Prefetch>();
  };
  const auto calls = [](const Expr& expr) { return expr.kind() == ExprKind::kCallPacked; };
  if (lanes == nullptr || *lanes < 2 || AnyStmt(loop->body, is_loop) || AnyExpr(loop->body, calls))
    return 0;
  return static_cast<int>(std::bit_floor<uint64_t>(std::min(*lanes, kMostLanes)));
}

// Around groups whose length is known only at run time, as in the passes of a transform. Where they
// are too short for lanes, the loop over the groups gives those.
Stmt WithShortGroups(const For& outer, Stmt general, Facts& facts) {
  std::vector<Stmt> stmts = StmtsOf(outer.body);
  if (stmts.empty() || LanesToTry(stmts.back()) == 0) return general;
  const For inner = *stmts.back().As<For>();
  stmts.pop_back();
  Expr length = inner.extent;
  for (const Stmt& stmt : stmts | std::views::reverse) {
    if (stmt.As<Bind>() == nullptr) return general;
    length = Substitute(length, {{stmt.As<Bind>()->var, stmt.As<Bind>()->value}});
  }
  if (AsInt(length) || !Sweep(outer, facts).IsFixed(length)) return general;
  for (const int64_t count : {1, 2, 4}) {
    std::vector<Stmt> group = stmts;
    for (int64_t i = 0; i < count; ++i)
      group.push_back(CloneStmt(inner.body, {{inner.var, Index(i)}}));
    For flat = outer;
    flat.kind = LoopKind::kSerial;
    flat.annotations = inner.annotations;
    flat.body =
        Simplify(RewriteExprs(MakeSeq(group),
                              [&](const Expr& e) { return Equal(e, length) ? Index(count) : e; }),
                 facts);
    const Stmt copy = CloneStmt(MakeStmt(flat));
    if (count == 1) {
      std::vector<Expr> unused;
      const Sweep sweep(flat, facts);
      const auto has_gaps = [](const Touch& touch) { return touch.line && touch.line->step > 1; };
      const std::vector<Touch> touches = sweep.TouchesOf(sweep.WithoutChecks(flat.extent, unused));
      if (!std::ranges::all_of(touches, IsDense) || std::ranges::none_of(touches, has_gaps))
        return general;
    }
    general = MakeIf(Eq(length, Index(count)),
                     Versioner(*copy.As<For>(), LanesToTry(copy), facts).Run(), general);
  }
  return general;
}

// Whether its body has loops, and they are all innermost ones that no test would let run in lanes.
bool HoldsRecurrences(const For& outer, Facts& facts) {
  const FactScope scope(facts);
  facts.AddLoop(outer.var, outer.min, outer.extent);
  bool has_any = false;
  for (const Stmt& stmt : StmtsOf(outer.body)) {
    if (stmt.As<Bind>() || stmt.As<Store>() || stmt.As<Allocate>()) continue;
    const int lanes = LanesToTry(stmt);
    if (lanes == 0 || !Versioner(*stmt.As<For>(), lanes, facts).MustGoInOrder()) return false;
    has_any = true;
  }
  return has_any;
}

Stmt Visit(const Stmt& stmt, Facts& facts) {
  const auto* loop = stmt.As<For>();
  if (loop != nullptr && loop->kind == LoopKind::kVectorized) return stmt;
  if (const int lanes = LanesToTry(stmt)) return Versioner(*loop, lanes, facts).Run();
  const Stmt general =
      MapChildren(stmt, facts, [&](const Stmt& child) { return Visit(child, facts); });
  if (loop == nullptr) return general;
  const Stmt together = HoldsRecurrences(*loop, facts)
                            ? RunRowsTogether(*loop, general.As<For>()->body, facts)
                            : Stmt();
  return together ? together : WithShortGroups(*loop, general, facts);
}

}  // namespace

Stmt VersionLoops(const Stmt& body) {
  const auto has_hint = [](const Stmt& stmt) {
    return stmt.As<For>() != nullptr && stmt.As<For>()->annotations.contains(kTryLanes);
  };
  Facts facts;
  return AnyStmt(body, has_hint) ? Visit(body, facts) : body;
}

}  // namespace tensorc
