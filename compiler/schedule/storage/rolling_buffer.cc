#include "compiler/schedule/storage/rolling_buffer.h"

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "compiler/analysis/dependence.h"
#include "compiler/ir/ops.h"
#include "compiler/schedule/edit/block_info.h"
#include "compiler/schedule/edit/motion.h"
#include "compiler/schedule/edit/nest.h"

namespace tensorc {
namespace {

// What one iteration of a loop writes moves forward along one dimension.
struct Window {
  size_t dimension = 0;
  int64_t length = 0;
  Expr is_new;  // Whether the producer's point was not computed by the iteration before.
};

// `store` is the producer's, with the loop's body as its root.
std::optional<Window> WindowOf(const Site& site, const Access& store) {
  const For& loop = site.loop();
  if (loop.kind != LoopKind::kSerial && loop.kind != LoopKind::kUnrolled) return std::nullopt;
  Facts facts = FactsWithin(site);
  const auto box = ExactImage({store.domain, store.indices}, facts);
  if (!box || !store.is_certain) return std::nullopt;
  std::vector<size_t> moving;
  for (size_t i = 0; i < box->size(); ++i) {
    if (UsesVar((*box)[i].min, loop.var) || UsesVar((*box)[i].max, loop.var)) moving.push_back(i);
  }
  if (moving.size() != 1) return std::nullopt;
  const auto& [min, max] = (*box)[moving[0]];
  const Interval length = facts.Bounds(max - min + 1);
  const Expr last_min = Substitute(min, {{loop.var, loop.var - 1}});
  const Expr last_max = Substitute(max, {{loop.var, loop.var - 1}});
  const Expr is_new = Or(Eq(loop.var, loop.min), Lt(last_max, store.indices[moving[0]]));
  if (!length.has_max() || length.max < 1 || facts.CanProve(Lt(last_max, min)) ||
      !ProveExactly(And(Le(last_min, min), Le(last_max, max)), facts)) {
    return std::nullopt;
  }
  Enter({store.domain.loops, {}}, facts);
  return Window{moving[0], length.max, facts.Simplify(is_new)};
}

// The store that gives each point its first value, as `root` sees it.
Access FirstStore(const Stmt& root, const Buffer& buffer) { return WritesOf(root, buffer).front(); }

// Proves that the producer gives an element the same value in whichever iteration it runs.
absl::Status CheckIsRepeatable(const Site& producer, const Site& loop, size_t own_depth,
                               const Buffer& buffer) {
  const Block& block = producer.block();
  TC_RETURN_IF_ERROR(CheckHasNoEffect(producer.stmt()));
  if (BlockWrites(producer.stmt()).size() != 1) return Refuse("it writes several buffers");
  const Stmt& first = block.init ? block.init : block.body;
  if (first.As<Store>() == nullptr || !ReadsOf(first, buffer).empty()) {
    return Refuse("it must give each element its first value in one store");
  }
  // Its own buffer may be allocated inside the loop, but nothing else that it uses.
  const Stmt content =
      ReplaceBuffers(MakeSeq({block.init, block.body}), {{buffer, Buffer(*buffer)}});
  TC_RETURN_IF_ERROR(CheckMovable(content, producer, loop.depth()));
  TC_RETURN_IF_ERROR(CheckInputsUnchanged(producer.stmt(), Without(producer, loop.depth())));
  TC_ASSIGN_OR_RETURN(const Box box, InstancesOf(producer, own_depth));
  for (size_t i = 0; i < block.axes.size(); ++i) {
    if (block.axes[i].kind != AxisKind::kReduce) continue;
    const Stmt range =
        MakeStmt(Evaluate{MakeBinary(ExprKind::kSub, box.spans[i].max, box.spans[i].min)});
    if (!block.init || !CheckMovable(range, producer, loop.depth()).ok()) {
      return Refuse("one iteration does only a part of its reduction");
    }
  }
  return absl::OkStatus();
}

Func Roll(const Func& func, const Site& producer, const Site& loop, const Buffer& buffer,
          const Window& window) {
  Block block = producer.block();
  block.predicate = And(block.predicate, window.is_new);
  BufferNode node = *buffer;
  node.shape[window.dimension] = Index(window.length);
  const Buffer ring(std::move(node));
  const Stmt nest =
      Rebuilt(producer, loop.depth(), MakeStmt(std::move(block), producer.stmt()->pos));
  const Stmt rolled = RewriteAccesses(nest, [&](Element element) {
    if (element.buffer != buffer) return element;
    Expr& index = element.indices[window.dimension];
    index = FloorMod(index, Index(window.length));
    return Element{ring, std::move(element.indices)};
  });
  const Func result = Replace(func, loop, MakeSeq({MakeStmt(Allocate{ring}), rolled}));
  return Remove(result, *FindAllocation(result, buffer));
}

}  // namespace

absl::StatusOr<Outcome> RollingBuffer(const Func& func, int64_t block, const Value& which) {
  TC_ASSIGN_OR_RETURN(const Site producer, FindBlock(func, block));
  TC_ASSIGN_OR_RETURN(const Buffer buffer, WrittenBuffer(producer.stmt(), which));
  TC_ASSIGN_OR_RETURN(const std::vector<Site> readers, ReadersOfProduct(func, producer, buffer));
  if (readers.empty()) return Refuse("nothing reads '", buffer->name, "'");
  if (buffer->needs_zeros)
    return Refuse("'", buffer->name, "' may be read where it is not written");
  size_t shared = producer.depth();
  for (const Site& reader : readers) shared = std::min(shared, CommonDepth(producer, reader));
  const Stmt& both = producer.path[shared];
  if (both.As<Seq>() == nullptr || shared < producer.ScopeDepth()) {
    return Refuse("it must stand before its consumers under the same loops; use compute_at first");
  }
  std::vector<Access> reads;
  for (const Site& reader : readers) {
    if (reader.depth() == shared || PositionIn(reader, shared) <= PositionIn(producer, shared)) {
      return Refuse("'", buffer->name, "' is read before the block has finished writing it");
    }
  }
  for (const Access& read : ReadsOf(both, buffer)) {
    if (read.block != producer.stmt()) reads.push_back(read);
  }
  if (!Covers({FirstStore(both, buffer)}, reads, FactsAt(producer.Up(shared)))) {
    return Refuse("an iteration may read a part of '", buffer->name, "' that it does not write");
  }
  for (size_t depth = producer.ScopeDepth(); depth < shared; ++depth) {
    const Site loop = producer.Up(depth);
    if (loop.stmt().As<For>() == nullptr) continue;
    const std::optional<Window> window = WindowOf(loop, FirstStore(loop.loop().body, buffer));
    if (!window) continue;
    TC_RETURN_IF_ERROR(CheckIsRepeatable(producer, loop, shared + 1, buffer));
    if (!CheckMovable(MakeStmt(Allocate{buffer}), producer, depth).ok()) {
      return Refuse("the shape of '", buffer->name, "' changes with the loop");
    }
    const Func rolled = Roll(func, producer, loop, buffer, *window);
    TC_ASSIGN_OR_RETURN(const Site moved, FindLoop(rolled, loop.loop().var));
    for (const Site& inner :
         FindAll(moved, [](const Stmt& s) { return s.As<Block>() != nullptr; })) {
      TC_RETURN_IF_ERROR(RecheckLoopKinds(inner, moved.depth()));
    }
    return Outcome{rolled, {}, {}};
  }
  return Refuse("no serial loop around it moves an overlapping window along one dimension of '",
                buffer->name, "'");
}

}  // namespace tensorc
