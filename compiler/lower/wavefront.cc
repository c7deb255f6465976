#include "compiler/lower/wavefront.h"

#include <algorithm>
#include <cstdlib>

#include "compiler/analysis/access.h"
#include "compiler/arith/linear.h"
#include "compiler/ir/ops.h"
#include "compiler/lower/carries.h"
#include "compiler/lower/sweep.h"

namespace tensorc {
namespace {

constexpr int64_t kRows = 4;
constexpr int64_t kLag = 4;
constexpr int64_t kLeastSteps = 2 * kRows * kLag;
constexpr int kMostNodes = 400;

// A statement of a row, and its accesses to what the rows share.
struct Item {
  Stmt stmt;
  Expr steps;
  std::vector<Touch> touches;
};

std::optional<std::vector<Item>> ItemsOf(const For& rows, const Facts& facts) {
  std::vector<Stmt> stmts;
  for (const Stmt& stmt : StmtsOf(rows.body)) {
    if (stmt.As<For>() != nullptr) {
      For loop = *stmt.As<For>();
      if (!loop.extent->is_index || UsesVar(loop.extent, rows.var) || ConditionToGoOn(loop))
        return std::nullopt;
      const Stmt starts = KeepStoredValues(Sweep(loop, facts), loop.body);
      stmts.push_back(MakeSeq({starts, MakeStmt(std::move(loop))}));
    } else {
      stmts.push_back(stmt);
    }
  }
  const Stmt body = MakeSeq(stmts);
  BufferSet own;
  std::vector<Item> items;
  for (const Stmt& stmt : StmtsOf(body)) {
    if (const auto* allocate = stmt.As<Allocate>()) own.insert(allocate->buffer);
    const auto* loop = stmt.As<For>();
    const Sweep sweep(For{loop != nullptr ? loop->var : IndexVar("once"), Index(0), Index(1), body},
                      facts);
    Item item{stmt, loop != nullptr ? loop->extent : Index(1),
              sweep.TouchesOf(loop != nullptr ? loop->body : stmt)};
    std::erase_if(item.touches, [&](const Touch& touch) { return own.contains(touch.buffer); });
    if (!sweep.IsFixed(item.steps)) return std::nullopt;
    items.push_back(std::move(item));
  }
  return items;
}

// That `late`, of a row `distance` further on, may run as early as it will.
Expr MayOvertake(const Item& a, const Touch& early, const Item& b, const Touch& late,
                 const Var& row, int64_t distance) {
  const Line& x = *early.line;
  const Line y{Substitute(late.line->start, {{row, row + distance}}), late.line->step};
  if (&a == &b && x.step == y.step && x.step != 0) {
    const int64_t step = std::abs(x.step);
    const Expr ahead = (Linearize(y.start - x.start) * (x.step / step)).ToExpr();
    return Or(Le(ahead, Index(kLag * distance * step)), Le(a.steps * step, ahead));
  }
  const auto end = [](const Line& line, const Item& item, bool is_high) {
    return line.At((line.step > 0) == is_high ? item.steps - 1 : Index(0));
  };
  return Or(Lt(end(x, a, true), end(y, b, false)), Lt(end(y, b, true), end(x, a, false)));
}

Expr TestOf(const std::vector<Item>& items, const Var& row, const Facts& facts) {
  std::vector<Expr> tests;
  for (auto a = items.begin(); a != items.end(); ++a) {
    const bool is_loop = a->stmt.As<For>() != nullptr;
    if (is_loop) tests.push_back(Le(Index(kLeastSteps), a->steps));
    for (auto b = items.begin(); b != a + (is_loop ? 1 : 0); ++b) {
      for (const Touch& early : a->touches) {
        for (const Touch& late : b->touches) {
          if (early.buffer != late.buffer || (!early.is_write && !late.is_write)) continue;
          if (!early.line || !late.line) return False();
          // Where both move alike from row to row, the first of a group speaks for the others.
          const auto pitch = StrideOf(late.line->start - early.line->start, row);
          if (!StrideOf(early.line->start, row) || !pitch) return False();
          for (int64_t first = 0; first < (IsInt(*pitch, 0) ? 1 : kRows - 1); ++first) {
            for (int64_t distance = 1; first + distance < kRows; ++distance) {
              tests.push_back(Substitute(MayOvertake(*a, early, *b, late, row, distance),
                                         {{row, row + first}}));
            }
          }
        }
      }
    }
  }
  return Together(tests, facts);
}

Stmt Interleaved(const std::vector<Item>& items, const Var& row) {
  std::vector<Stmt> one;
  for (const Item& item : items) one.push_back(item.stmt);
  std::vector<std::vector<Stmt>> copies;
  for (int64_t r = 0; r < kRows; ++r)
    copies.push_back(StmtsOf(CloneStmt(MakeSeq(one), {{row, row + r}})));
  std::vector<Stmt> result;
  for (size_t i = 0; i < items.size(); ++i) {
    if (one[i].As<For>() == nullptr) {
      for (const std::vector<Stmt>& copy : copies) result.push_back(copy[i]);
      continue;
    }
    const Var step = IndexVar("step");
    const Expr shared = items[i].steps - (kRows - 1) * kLag;
    std::vector<Stmt> together;
    std::vector<Stmt> ends;
    for (int64_t r = 0; r < kRows; ++r) {
      const For& loop = *copies[r][i].As<For>();
      const auto stretch = [&](const Expr& first, int64_t count) {
        const Var var = FreshVar(loop.var);
        return count == 0
                   ? Stmt()
                   : MakeFor(var, Index(count), CloneStmt(loop.body, {{loop.var, first + var}}));
      };
      const int64_t lead = (kRows - 1 - r) * kLag;
      result.push_back(stretch(Index(0), lead));
      together.push_back(CloneStmt(loop.body, {{loop.var, step + lead}}));
      ends.push_back(stretch(shared + lead, r * kLag));
    }
    result.push_back(MakeSeq({MakeFor(step, shared, MakeSeq(together)), MakeSeq(ends)}));
  }
  return MakeSeq(result);
}

}  // namespace

Stmt RunRowsTogether(const For& rows, const Stmt& general, const Facts& facts) {
  int nodes = 0;
  const auto is_too_much = [&](const Expr& expr) {
    return expr->has_effect || ++nodes > kMostNodes;
  };
  if (!rows.extent->is_index || HasOrderedEffect(rows.body) || AnyExpr(rows.body, is_too_much))
    return {};
  const std::optional<std::vector<Item>> items = ItemsOf(rows, facts);
  const Expr test = items ? TestOf(*items, rows.var, facts) : False();
  if (IsInt(test, 0)) return {};
  const Var group = IndexVar(rows.var->text + "_group");
  const Var row = FreshVar(rows.var);
  const Expr first = group * kRows;
  const Expr left = rows.extent - first;
  const Stmt together = Substitute(Interleaved(*items, rows.var), {{rows.var, first}});
  const Stmt apart =
      MakeFor(row, Min(left, Index(kRows)), Substitute(general, {{rows.var, first + row}}));
  return MakeFor(
      group, CeilDiv(rows.extent, Index(kRows)),
      MakeIf(And(Le(Index(kRows), left), Substitute(test, {{rows.var, first}})), together, apart),
      rows.kind);
}

}  // namespace tensorc
