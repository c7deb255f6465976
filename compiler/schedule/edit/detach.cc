#include "compiler/schedule/edit/detach.h"

#include <algorithm>
#include <functional>
#include <vector>

#include "compiler/analysis/dependence.h"
#include "compiler/ir/ops.h"
#include "compiler/schedule/edit/motion.h"
#include "compiler/schedule/edit/nest.h"

namespace tensorc {
namespace {

bool Uses(const Stmt& stmt, const Buffer& buffer) { return !UsersOf({{stmt}}, buffer).empty(); }

// Whether overlapping tiles only compute `buffer` again: one block writes it, from its axes and
// from inputs that the nest leaves alone, and has finished a tile when `reader` starts on it.
bool IsOnlyRecomputed(const Buffer& buffer, const Site& reader, size_t depth) {
  const Stmt& nest = reader.path[depth];
  const std::vector<Access> writes = WritesOf(nest, buffer);
  const Stmt& block = writes.front().block;
  const auto is_its = [&](const Access& write) { return write.block == block; };
  if (!block || !std::all_of(writes.begin(), writes.end(), is_its)) return false;
  const Site writer =
      FindAll(reader.Up(depth), [&](const Stmt& stmt) { return stmt == block; }).front();
  const absl::StatusOr<Siblings> siblings = SiblingsOf(writer, reader);
  if (!siblings.ok() || HasOrderedEffect(block)) return false;
  const size_t tile = siblings->item_depth();
  const absl::StatusOr<Box> points = InstancesOf(writer, tile);
  if (!points.ok()) return false;

  const Block& producer = writer.block();
  std::vector<Stmt> recipe = {producer.init, producer.body};
  for (size_t i = 0; i < producer.axes.size(); ++i) {
    if (producer.axes[i].kind != AxisKind::kReduce) continue;
    recipe.push_back(MakeStmt(Evaluate{points->spans[i].min}));
    recipe.push_back(MakeStmt(Evaluate{points->spans[i].max}));
    recipe.push_back(MakeStmt(Evaluate{producer.axes[i].min}));
  }
  const std::vector<Access> first =
      AccessesOf(producer.init ? producer.init : producer.body, buffer);
  const auto overwrites = [](const Access& access) {
    return access.is_write && access.is_certain && access.domain.guards.empty();
  };
  return !first.empty() && std::all_of(first.begin(), first.end(), overwrites) &&
         BuffersWritten(block).size() == 1 && CheckMovable(MakeSeq(recipe), writer, depth).ok() &&
         CheckInputsUnchanged(block, Without(writer, depth)).ok() &&
         Covers(WritesOf(writer.path[tile], buffer), ReadsOf(reader.path[tile], buffer),
                FactsAt(writer.Up(tile)));
}

}  // namespace

absl::StatusOr<Func> RaiseTemporaries(const Func& func, const Site& block, size_t depth) {
  std::vector<Stmt> raised;
  for (size_t inner = depth; inner < block.depth(); ++inner) {
    const auto* seq = block.path[inner].As<Seq>();
    for (size_t i = 0; seq != nullptr && seq->stmts[i] != block.path[inner + 1]; ++i) {
      const auto* allocate = seq->stmts[i].As<Allocate>();
      if (allocate == nullptr || !Uses(block.stmt(), allocate->buffer)) continue;
      TC_RETURN_IF_ERROR(CheckMovable(seq->stmts[i], block.Up(inner + 1), depth));
      TC_RETURN_IF_ERROR(CheckInputsUnchanged(seq->stmts[i], block.path[depth]));
      raised.push_back(seq->stmts[i]);
    }
  }
  if (raised.empty()) return func;
  const Stmt nest = RewriteStmts(block.path[depth], [&](const Stmt& stmt) {
    return std::count(raised.begin(), raised.end(), stmt) != 0 ? Stmt() : stmt;
  });
  Func result = Replace(func, block.Up(depth), MakeSeq({MakeSeq(raised), nest}));
  TC_RETURN_IF_ERROR(RecheckLoopKinds(*FindBlock(result, block.block().id), depth));
  return result;
}

absl::Status CheckInputsSettled(const Site& block, size_t depth) {
  const std::vector<Buffer> written = BuffersWritten(Without(block, depth));
  const auto is_ours = [&](const Access& access) { return IsMadeBy(access, block.stmt()); };
  for (const Buffer& input : BuffersRead(block.stmt())) {
    if (std::count(written.begin(), written.end(), input) == 0) continue;
    if (MayPrecede(AccessesOf(block.path[depth], input), is_ours, std::not_fn(is_ours),
                   FactsAt(block.Up(depth))) &&
        !IsOnlyRecomputed(input, block, depth)) {
      return Refuse("its input '", input->name, "' is written between the old place and the new");
    }
  }
  return absl::OkStatus();
}

absl::Status CheckMayLead(const Site& block, size_t depth) {
  const Stmt others = Without(block, depth);
  if (HasOrderedEffect(others)) {
    return Refuse("it would pass a host call, an assertion or a return");
  }
  TC_RETURN_IF_ERROR(CheckInputsUnchanged(block.stmt(), others));
  const auto is_ours = [&](const Access& access) { return IsMadeBy(access, block.stmt()); };
  for (const Buffer& output : BuffersWritten(block.stmt())) {
    if (Uses(others, output) &&
        MayPrecede(AccessesOf(block.path[depth], output), std::not_fn(is_ours), is_ours,
                   FactsAt(block.Up(depth)))) {
      return Refuse("its output '", output->name, "' is used between the old place and the new");
    }
  }
  return absl::OkStatus();
}

}  // namespace tensorc
