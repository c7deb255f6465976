#include "compiler/graph/control_code.h"

#include "compiler/graph/statements.h"
#include "compiler/ir/runtime_calls.h"

namespace tensorc::graph {
namespace {

// The rows that a stack starts with, where the number of iterations is not known.
constexpr int64_t kFirstRows = 16;

Buffer ListOf(const char* name, DType type, const Expr& length) {
  return Buffer({.name = name, .type = type, .shape = {length}});
}

// Copies `count` elements to the place `start` of a longer list.
Func PutKernel(DType type) {
  const Var start = MakeVar("start", kIndex, VarRole::kSize);
  const Var count = MakeVar("count", kIndex, VarRole::kSize);
  const Buffer to = ListOf("Y", type, start + count);
  const Buffer from = ListOf("X", type, count);
  return {.params = {{to}, {from}},
          .sizes = {start, count},
          .body = ForEachIndex({count}, [&](const Indices& at) {
            return MakeStore(to, {start + at[0]}, MakeLoad(from, at));
          })};
}

class ControlWriter {
 public:
  ControlWriter(const Graph& graph, const Node& node, EntryWriter& entry)
      : graph_(graph), node_(node), control_(*node.control), entry_(entry) {
    for (const Passage& passage : control_.passages) {
      Cell& cell = cells_.emplace_back(Cell{passage});
      for (size_t axis = 0; axis < passage.varies.size(); ++axis)
        cell.extents.emplace_back("extent");
    }
  }

  ControlCode Write() {
    std::vector<Stmt> run;
    for (const Cell& cell : cells_) {
      run.push_back(
          cell.address.Declare(cell.passage.is_stack ? AllocateBytes(Index(0)) : Index(0)));
      if (cell.passage.is_stack) run.push_back(cell.rows.Declare(Index(0)));
      for (const size_t axis : cell.VaryingAxes())
        run.push_back(cell.extents[axis].Declare(Index(0)));
    }
    run.push_back(control_.iteration ? WriteLoop() : WriteBranch());
    std::vector<Stmt> release;
    for (const Cell& cell : cells_) {
      run.push_back(Open(cell, cell.passage.result));
      release.push_back(FreeBytes(*cell.address));
    }
    return {MakeSeq(run), MakeSeq(release)};
  }

 private:
  struct Cell {
    const Passage& passage;
    Local address{"address"};
    Local rows{"rows"};  // For which a stack has room.
    std::vector<Local> extents;

    std::vector<size_t> VaryingAxes() const {
      std::vector<size_t> axes;
      for (size_t axis = 0; axis < extents.size(); ++axis) {
        if (passage.varies[axis]) axes.push_back(axis);
      }
      return axes;
    }
  };

  Expr In(int region, const Expr& size) const {
    return Simplify(graph_.SizesIn(region).Expanded(size));
  }
  Expr ExtentOf(int node, size_t axis) const {
    return In(graph_.nodes()[node].region, graph_.nodes()[node].tensor->shape[axis]);
  }

  // Defines the passed tensor `node` as what the cell holds.
  Stmt Open(const Cell& cell, int node) const {
    std::vector<Stmt> stmts;
    const Shape& shape = graph_.nodes()[node].tensor->shape;
    for (const size_t axis : cell.VaryingAxes()) {
      stmts.push_back(
          MakeStmt(Bind{shape[axis + (cell.passage.is_stack ? 1 : 0)], *cell.extents[axis]}));
    }
    stmts.push_back(PlaceAt(entry_.Declare(node), *cell.address));
    return MakeSeq(stmts);
  }

  Stmt Take(const Cell& cell, int source) const {
    std::vector<Stmt> stmts = {cell.address.Set(entry_.AddressOf(source))};
    for (const size_t axis : cell.VaryingAxes())
      stmts.push_back(cell.extents[axis].Set(ExtentOf(source, axis)));
    return MakeSeq(stmts);
  }

  Stmt WriteBranch() const {
    std::vector<Stmt> sides;
    for (const int region : control_.regions) {
      std::vector<Stmt> stmts = {entry_.WriteRegion(region)};
      for (const Cell& cell : cells_)
        stmts.push_back(Take(cell, cell.passage.sources[sides.size()]));
      sides.push_back(MakeSeq(stmts));
    }
    return MakeStmt(If{In(node_.region, control_.condition), sides[0], sides[1]});
  }

  Stmt WriteLoop() const {
    const Local done("done");
    const Local goes_on("goes_on", kBool);
    std::vector<Stmt> stmts = {done.Declare(Index(0)),
                               goes_on.Declare(In(node_.region, control_.condition))};
    std::vector<Stmt> body = {MakeStmt(Bind{control_.iteration, *done})};
    for (const Cell& cell : cells_) {
      if (cell.passage.is_stack) continue;
      stmts.push_back(Take(cell, cell.passage.sources[0]));
      body.push_back(Open(cell, cell.passage.carried));
    }
    body.push_back(entry_.WriteRegion(control_.regions[0]));
    for (const Cell& cell : cells_) {
      body.push_back(cell.passage.is_stack ? Push(cell)
                                           : MakeSeq({FreeBytes(*cell.address),
                                                      Take(cell, cell.passage.sources[1])}));
    }
    body.push_back(goes_on.Set(In(control_.regions[0], control_.goes_on)));
    body.push_back(done.Set(*done + 1));
    const Expr has_more = control_.count ? Lt(*done, In(node_.region, control_.count)) : True();
    stmts.push_back(MakeStmt(While{And(*goes_on, has_more), MakeSeq(body)}));
    if (control_.trips) stmts.push_back(MakeStmt(Bind{control_.trips, *done}));
    return MakeSeq(stmts);
  }

  Stmt Put(DType type, const Expr& to, const Expr& start, const Expr& from,
           const Expr& count) const {
    const Buffer target = ListOf("stack", type, start + count);
    const Buffer source = ListOf("items", type, count);
    return MakeSeq({PlaceAt(target, to), PlaceAt(source, from),
                    MakeStmt(CallKernel{entry_.Share(PutKernel(type)),
                                        {MakeBufferRef(target), MakeBufferRef(source)},
                                        1,
                                        {start, count},
                                        node_.label}),
                    FreeBytes(from)});
  }

  // Doubles the stack's room whenever it is full.
  Stmt Push(const Cell& cell) const {
    const int item = cell.passage.sources[0];
    const DType type = graph_.nodes()[item].tensor->type;
    const Expr& row = control_.iteration;
    std::vector<Stmt> stmts;
    for (const size_t axis : cell.VaryingAxes()) {
      const Local& first = cell.extents[axis];
      const Expr extent = ExtentOf(item, axis);
      stmts.push_back(MakeIf(Eq(row, Index(0)), first.Set(extent)));
      stmts.push_back(MakeStmt(Assert{
          Eq(*first, extent), "a loop stacks items of the lengths {} and {}", {*first, extent}}));
    }
    const Expr length = In(control_.regions[0], ProductOf(graph_.nodes()[item].tensor->shape));
    const Var larger = MakeVar("larger", kInt64, VarRole::kValue);
    const Expr rows =
        control_.trips ? Max(row * 2, Index(kFirstRows)) : In(node_.region, control_.count);
    stmts.push_back(
        MakeIf(Eq(row, *cell.rows),
               MakeSeq({MakeStmt(Bind{larger, AllocateBytes(rows * length * type.bytes())}),
                        Put(type, larger, Index(0), *cell.address, row * length),
                        cell.address.Set(larger), cell.rows.Set(rows)})));
    stmts.push_back(Put(type, *cell.address, row * length, entry_.AddressOf(item), length));
    return MakeSeq(stmts);
  }

  const Graph& graph_;
  const Node& node_;
  const Control& control_;
  EntryWriter& entry_;
  std::vector<Cell> cells_;
};

}  // namespace

ControlCode WriteControl(const Graph& graph, const Node& node, EntryWriter& entry) {
  return ControlWriter(graph, node, entry).Write();
}

}  // namespace tensorc::graph
