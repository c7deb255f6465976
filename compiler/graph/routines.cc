#include "compiler/graph/routines.h"

#include "compiler/graph/arithmetic.h"
#include "compiler/graph/statements.h"
#include "compiler/graph/views.h"
#include "compiler/ir/merge_sort.h"
#include "compiler/ir/runtime_calls.h"

namespace tensorc::graph {
namespace {

Expr Exceeds(const Expr& x, const Expr& y) {
  if (!x.type().is_float()) return Lt(y, x);
  return Or(Lt(y, x), And(Math(MathFn::kIsNan, x), Not(Math(MathFn::kIsNan, y))));
}

// A device wants an algorithm with many independent steps, even if it does more work.
Stmt ByTarget(const Stmt& for_device, const Stmt& for_cpu) {
  return MakeStmt(If{MakeRuntimeCall(RuntimeCall::kIsOnDevice, kBool, {}), for_device, for_cpu});
}

Buffer Temporary(const char* name, DType type, const Shape& shape) {
  return Buffer({name, type, shape, {}, Scope::kLocal});
}

Stmt TopByMerging(const Graph& graph, const Tensor& tensor, const Tensor& result, int axis,
                  bool largest) {
  const Shape rows = Without(tensor->shape, axis);
  const Shape shape = Joined(rows, {tensor->shape[axis]});
  const Buffer keys[] = {Temporary("keys", tensor->type, shape),
                         Temporary("keys", tensor->type, shape)};
  const Buffer from[] = {Temporary("from", kIndex, shape), Temporary("from", kIndex, shape)};
  Indices row;
  for (size_t i = 0; i < rows.size(); ++i) row.push_back(IndexVar("row"));
  const auto for_each = [&](const Var& place, const Expr& count, const Stmt& body) {
    Stmt nest = MakeFor(place, count, body);
    for (size_t i = rows.size(); i-- > 0;) nest = MakeFor(row[i], rows[i], nest);
    return CloneStmt(nest);
  };
  const auto get = [&](const Buffer& list, const Expr& i) {
    return MakeLoad(list, Joined(row, {i}));
  };
  const auto set = [&](int list, const Expr& i, const Expr& key, const Expr& position) {
    return MakeSeq({MakeStore(keys[list], Joined(row, {i}), key),
                    MakeStore(from[list], Joined(row, {i}), position)});
  };
  const MergeSort sort = {
      shape.back(), result->shape[axis],
      [&](int list, const Expr& a, const Expr& b) {
        return Exceeds(get(keys[list], largest ? a : b), get(keys[list], largest ? b : a));
      },
      [&](int list, const Expr& i, const Expr& to) {
        return set(1 - list, to, get(keys[list], i), get(from[list], i));
      },
      [&](const Var& place, const Stmt& body) { return for_each(place, shape.back(), body); }};
  const Var i = IndexVar("i");
  const Indices at = Inserted(row, axis, i);
  return MakeSeq({MakeStmt(Allocate{keys[0]}), MakeStmt(Allocate{keys[1]}),
                  MakeStmt(Allocate{from[0]}), MakeStmt(Allocate{from[1]}),
                  for_each(i, shape.back(), set(0, i, graph.At(tensor, at), i)), sort.Code(),
                  for_each(i, result->shape[axis], MakeStore(result, at, get(from[0], i)))});
}

// Each result bisects the running count.
Stmt TruePositionsByCounts(const Graph& graph, const Tensor& list, const Tensor& result) {
  const Buffer counts = Temporary("counts", kIndex, list->shape);
  const Local found("found");
  const auto count = [&](const Indices& at) {
    return MakeSeq(
        {found.Set(*found + MakeCast(kIndex, graph.At(list, at))), MakeStore(counts, at, *found)});
  };
  const auto find = [&](const Indices& at) {
    const Local low("low");
    const Local high("high");
    const Expr middle = FloorDiv(*low + *high, Index(2));
    return MakeSeq({low.Declare(Index(0)), high.Declare(list->shape[0]),
                    MakeStmt(While{Lt(*low, *high), MakeIf(Lt(at[0], MakeLoad(counts, {middle})),
                                                           high.Set(middle), low.Set(middle + 1))}),
                    MakeStore(result, at, *low)});
  };
  return MakeSeq({MakeStmt(Allocate{counts}), found.Declare(Index(0)),
                  ForEachIndex(list->shape, count), ForEachIndex(result->shape, find)});
}

// A heap of positions in one row of `result`, with the worst at its root.
class Heap {
 public:
  Heap(const Graph& graph, const Tensor& values, const Tensor& result, Indices row, int axis,
       bool largest)
      : graph_(graph),
        values_(values),
        result_(result),
        row_(std::move(row)),
        axis_(axis),
        largest_(largest) {}

  Expr Get(const Expr& slot) const { return MakeLoad(result_, With(row_, axis_, slot)); }
  Stmt Set(const Expr& slot, const Expr& position) const {
    return MakeStore(result_, With(row_, axis_, slot), position);
  }

  Expr Beats(const Expr& a, const Expr& b) const {
    const Expr x = graph_.At(values_, With(row_, axis_, largest_ ? a : b));
    const Expr y = graph_.At(values_, With(row_, axis_, largest_ ? b : a));
    return Or(Exceeds(x, y), And(Not(Exceeds(y, x)), Lt(a, b)));
  }

  // Puts `position` in `start` or below, among the first `size` slots.
  Stmt Sink(const Expr& position, const Expr& start, const Expr& size) const {
    const Local held("held");
    const Local slot("slot");
    const Local child("child");
    const Stmt step = MakeSeq(
        {MakeIf(And(Lt(*child + 1, size), Beats(Get(*child), Get(*child + 1))),
                child.Set(*child + 1)),
         MakeIf(Beats(*held, Get(*child)),
                MakeSeq({Set(*slot, Get(*child)), slot.Set(*child), child.Set(*slot * 2 + 1)}),
                child.Set(size))});
    return MakeSeq({held.Declare(position), slot.Declare(start), child.Declare(start * 2 + 1),
                    MakeStmt(While{Lt(*child, size), step}), Set(*slot, *held)});
  }

 private:
  const Graph& graph_;
  const Tensor& values_;
  const Tensor& result_;
  Indices row_;
  int axis_;
  bool largest_;
};

}  // namespace

Tensor Scatter(Graph& graph, const Tensor& tensor, const Tensor& updates,
               std::optional<ExprKind> combine, absl::FunctionRef<Indices(const Indices&)> target) {
  RequireSameType({tensor, updates});
  return graph.AddRoutine(tensor->type, tensor->shape, [&](const Tensor& result) {
    const auto copy = [&](const Indices& at) {
      return MakeStore(result, at, graph.At(tensor, at));
    };
    const auto update = [&](const Indices& at) {
      const Indices to = target(at);
      const Expr value = graph.At(updates, at);
      return MakeStore(result, to,
                       combine ? MakeBinary(*combine, MakeLoad(result, to), value) : value);
    };
    return MakeSeq({ForEachIndex(tensor->shape, copy), ForEachIndex(updates->shape, update)});
  });
}

Tensor Scan(Graph& graph, ExprKind combine, const Tensor& tensor, int axis, ScanOptions options) {
  const auto apply = [&](const Expr& a, const Expr& b) { return MakeBinary(combine, a, b); };
  return Scan(graph, apply, IdentityOf(combine, tensor->type), tensor, axis, options);
}

Tensor TruePositions(Graph& graph, const Tensor& list) {
  const Tensor total = Reduce(graph, ExprKind::kAdd, Convert(graph, list, kIndex), {0});
  const Expr count = graph.AddSize(graph.At(total, {Index(0)}), false);
  return graph.AddRoutine(kIndex, {count}, [&](const Tensor& result) {
    const Local found("found");
    const auto step = [&](const Indices& at) {
      return MakeIf(graph.At(list, at),
                    MakeSeq({MakeStore(result, {*found}, at[0]), found.Set(*found + 1)}));
    };
    return ByTarget(TruePositionsByCounts(graph, list, result),
                    MakeSeq({found.Declare(Index(0)), ForEachIndex(list->shape, step)}));
  });
}

Tensor Determinants(Graph& graph, const Tensor& matrices) {
  const Shape batch = Part(matrices->shape, 0, RankOf(matrices) - 2);
  const Expr n = graph.sizes().RequireEqual(matrices->shape.back(), matrices->shape[batch.size()],
                                            "its rows and columns");
  const Tensor triangles =
      graph.AddRoutine(matrices->type, matrices->shape, [&](const Tensor& result) {
        const auto eliminate = [&](const Indices& place) {
          const Expr& k = place.back();
          const auto at = [&](const Expr& i, const Expr& j) {
            return Joined(Without(place, static_cast<int>(batch.size())), {i, j});
          };
          const auto get = [&](const Expr& i, const Expr& j) { return MakeLoad(result, at(i, j)); };
          const Local pivot("pivot");
          const Local held("held", matrices->type);
          const auto search = [&](const Indices& i) {
            return MakeIf(
                Lt(Math(MathFn::kAbs, get(*pivot, k)), Math(MathFn::kAbs, get(k + i[0], k))),
                pivot.Set(k + i[0]));
          };
          // Negating one of the two rows keeps the determinant.
          const auto swap = [&](const Indices& j) {
            return MakeSeq({held.Set(get(k, j[0])),
                            MakeStore(result, at(k, j[0]), get(*pivot, j[0])),
                            MakeStore(result, at(*pivot, j[0]), MakeUnary(ExprKind::kNeg, *held))});
          };
          const auto subtract = [&](const Indices& below) {
            const Expr i = k + 1 + below[0];
            return MakeSeq(
                {held.Set(Quotient(get(i, k), get(k, k))), ForEachIndex({n}, [&](const Indices& j) {
                   return MakeStore(result, at(i, j[0]), get(i, j[0]) - *held * get(k, j[0]));
                 })});
          };
          const Expr zero = Constant(matrices->type, 0);
          return MakeSeq({pivot.Declare(k), held.Declare(zero), ForEachIndex({n - k}, search),
                          MakeIf(Ne(*pivot, k), ForEachIndex({n}, swap)),
                          MakeIf(Ne(get(k, k), zero), ForEachIndex({n - k - 1}, subtract))});
        };
        return MakeSeq({ForEachIndex(matrices->shape,
                                     [&](const Indices& at) {
                                       return MakeStore(result, at, graph.At(matrices, at));
                                     }),
                        ForEachIndex(Joined(batch, {n}), eliminate)});
      });
  return graph.AddReduction(ExprKind::kMul, batch, {n}, [&](const Indices& at, const Indices& k) {
    return graph.At(triangles, Joined(at, {k[0], k[0]}));
  });
}

Tensor Scan(Graph& graph, absl::FunctionRef<Expr(const Expr&, const Expr&)> combine,
            const Expr& start, const Tensor& tensor, int axis, ScanOptions options) {
  const Expr& extent = tensor->shape[axis];
  return graph.AddRoutine(tensor->type, tensor->shape, [&](const Tensor& result) {
    return ForEachIndex(With(tensor->shape, axis, Index(1)), [&](const Indices& row) {
      const Local total("total", tensor->type);
      const auto step = [&](const Indices& k) {
        const Indices at = With(row, axis, options.is_reversed ? extent - 1 - k[0] : k[0]);
        const Stmt add = total.Set(combine(*total, graph.At(tensor, at)));
        const Stmt write = MakeStore(result, at, *total);
        return options.is_exclusive ? MakeSeq({write, add}) : MakeSeq({add, write});
      };
      return MakeSeq({total.Declare(start), ForEachIndex({extent}, step)});
    });
  });
}

Tensor TopPositions(Graph& graph, const Tensor& tensor, int axis, const Expr& count, bool largest) {
  return graph.AddRoutine(kIndex, With(tensor->shape, axis, count), [&](const Tensor& result) {
    const Expr& size = result->shape[axis];
    const Expr root = Index(0);
    const auto in_row = [&](const Indices& row) {
      const Heap heap(graph, tensor, result, row, axis, largest);
      const auto build = [&](const Indices& k) { return heap.Sink(k[0], size - 1 - k[0], size); };
      const auto offer = [&](const Indices& k) {
        return MakeIf(heap.Beats(size + k[0], heap.Get(root)), heap.Sink(size + k[0], root, size));
      };
      const auto sort = [&](const Indices& k) {
        const Expr last = size - 1 - k[0];
        const Local moved("moved");
        return MakeSeq({moved.Declare(heap.Get(last)), heap.Set(last, heap.Get(root)),
                        heap.Sink(*moved, root, last)});
      };
      return MakeSeq({ForEachIndex({size}, build),
                      ForEachIndex({tensor->shape[axis] - size}, offer),
                      ForEachIndex({size - 1}, sort)});
    };
    return ByTarget(
        TopByMerging(graph, tensor, result, axis, largest),
        MakeIf(Lt(root, size), ForEachIndex(With(tensor->shape, axis, Index(1)), in_row)));
  });
}

}  // namespace tensorc::graph
