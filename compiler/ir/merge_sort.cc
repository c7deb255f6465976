#include "compiler/ir/merge_sort.h"

#include "compiler/ir/local.h"
#include "compiler/ir/ops.h"
#include "compiler/ir/traverse.h"

namespace tensorc {
namespace {

// Merges each two runs of `width` elements.
Stmt Pass(const MergeSort& sort, int list, const Expr& width) {
  const Var place = IndexVar("place");
  const Expr rank = FloorMod(place, width * 2);
  const Expr first = place - rank;
  const Expr second = first + width;
  const auto length = [&](const Expr& start) {
    return Max(Min(Min(width, sort.kept), sort.count - start), Index(0));
  };
  // How many of the first run come before this place.
  const Local low("low");
  const Local high("high");
  const Var middle = MakeVar("middle", kIndex, VarRole::kValue);
  const Stmt halve =
      MakeSeq({MakeStmt(Bind{middle, FloorDiv(*low + *high, Index(2))}),
               MakeIf(sort.precedes(list, second + rank - middle - 1, first + middle),
                      high.Set(middle), low.Set(middle + 1))});
  const Expr a = first + *low;
  const Expr b = second + rank - *low;
  const Expr takes_second =
      Or(Le(length(first), *low), And(Lt(rank - *low, length(second)), sort.precedes(list, b, a)));
  const Var from = MakeVar("from", kIndex, VarRole::kValue);
  const Stmt find =
      MakeSeq({low.Declare(Max(rank - length(second), Index(0))),
               high.Declare(Min(rank, length(first))), MakeStmt(While{Lt(*low, *high), halve}),
               MakeStmt(Bind{from, Select(takes_second, b, a)}), sort.move(list, from, place)});
  return CloneStmt(sort.for_each(place, MakeIf(Lt(rank, sort.kept), find)));
}

}  // namespace

Stmt MergeSort::Code() const {
  const Var round = IndexVar("round");
  const Var width = MakeVar("width", kIndex, VarRole::kValue);
  const Expr bits = Index(64) - MakeMath(MathFn::kClz, {Max(count - 1, Index(0))});
  return MakeFor(
      round, CeilDiv(bits, Index(2)),
      MakeSeq({MakeStmt(Bind{width, MakeBinary(ExprKind::kShiftLeft, Index(1), round * 2)}),
               Pass(*this, 0, width), Pass(*this, 1, width * 2)}));
}

}  // namespace tensorc
