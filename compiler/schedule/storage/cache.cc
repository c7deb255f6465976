#include "compiler/schedule/storage/cache.h"

#include <algorithm>
#include <utility>

#include "compiler/analysis/dependence.h"
#include "compiler/arith/walk.h"
#include "compiler/ir/ops.h"
#include "compiler/schedule/edit/block_info.h"
#include "compiler/schedule/edit/motion.h"
#include "compiler/schedule/edit/nest.h"

namespace tensorc {
namespace {

absl::StatusOr<Buffer> CacheFor(const Buffer& buffer, const std::string& scope) {
  BufferNode node = {absl::StrCat(buffer->name, "_", scope),
                     buffer->type,
                     buffer->shape,
                     {},
                     Scope::kGlobal,
                     {},
                     buffer->pos};
  TC_ASSIGN_OR_RETURN(node.scope, StorageScopeNamed(scope));
  const auto is_data = [](const Expr& extent) { return extent->reads_memory; };
  if (std::any_of(node.shape.begin(), node.shape.end(), is_data)) {
    return Refuse("the shape of '", buffer->name, "' depends on data");
  }
  return Buffer(std::move(node));
}

// Its axes have no values yet.
Stmt CopyBlock(std::string name, const Buffer& from, const Buffer& to) {
  Block block;
  block.id = NewBlockId();
  block.name = std::move(name);
  block.predicate = True();
  std::vector<Expr> indices;
  for (const Expr& extent : from->shape) {
    indices.push_back(IndexVar(absl::StrCat("v", indices.size())));
    block.axes.push_back({indices.back(), AxisKind::kSpatial, Index(0), extent, Index(0)});
  }
  block.body = MakeStore(to, indices, MakeLoad(from, indices));
  return MakeStmt(std::move(block));
}

// Two boxes whose common part holds the accesses and lies within their buffer.
std::vector<Box> BoxesAround(const std::vector<Access>& accesses, const Facts& facts) {
  Box needed;
  Box whole;
  for (const Range& range : RegionOf(accesses, facts)) {
    needed.spans.push_back({range.min, range.min + range.extent - 1});
    whole.spans.push_back({Index(0), accesses.front().buffer->shape[whole.spans.size()] - 1});
  }
  return {needed, whole};
}

// Allocating counts.
bool Writes(const Stmt& stmt, const Buffer& buffer) {
  if (AnyStmt(stmt, [&](const Stmt& s) {
        return s.As<Allocate>() && s.As<Allocate>()->buffer == buffer;
      })) {
    return true;
  }
  const std::vector<Buffer> written = BuffersWritten(stmt);
  return std::count(written.begin(), written.end(), buffer) != 0;
}

// Whether the block is alone, within the statement at `depth`, in what it does to `buffer`.
bool HasToItself(const Site& block, size_t depth, const Buffer& buffer) {
  const Stmt others = Without(block, depth);
  return block.path[depth].As<Seq>() == nullptr && !Writes(others, buffer) &&
         UsersOf({{others}}, buffer).empty() && !HasOrderedEffect(others);
}

// Has the blocks `ids` within `stmt` use `cache` in place of `buffer`.
Stmt Redirect(const Stmt& stmt, const std::vector<int64_t>& ids, const Buffer& buffer,
              const Buffer& cache) {
  const auto* block = stmt.As<Block>();
  if (block != nullptr && std::count(ids.begin(), ids.end(), block->id) != 0) {
    return ReplaceBuffers(stmt, {{buffer, cache}});
  }
  return MapChildren(stmt, [&](const Stmt& child) { return Redirect(child, ids, buffer, cache); });
}

// Consecutive statements, which a copy is put before or after.
struct Stretch {
  Site first;
  Stmt stmts;
  size_t count = 1;
};

Func ReplaceStretch(const Func& func, const Stretch& stretch, const Stmt& replacement) {
  if (stretch.count == 1) return Replace(func, stretch.first, replacement);
  const size_t depth = stretch.first.depth() - 1;
  std::vector<Stmt> stmts = stretch.first.path[depth].As<Seq>()->stmts;
  const auto begin = stmts.begin() + PositionIn(stretch.first, depth);
  *begin = replacement;
  stmts.erase(begin + 1, begin + stretch.count);
  return Replace(func, stretch.first.Up(depth), MakeSeq(stmts));
}

// The outermost stretch around the readers in which `buffer` stays as it is.
absl::StatusOr<Stretch> QuietStretch(const std::vector<Site>& readers, const Buffer& buffer) {
  const Site& site = readers.front();
  size_t common = site.depth();
  for (const Site& reader : readers) {
    if (reader.path[reader.ScopeDepth()] != site.path[site.ScopeDepth()]) {
      return Refuse("the consumers are not in the same block");
    }
    common = std::min(common, CommonDepth(site, reader));
  }
  for (size_t depth = site.ScopeDepth(); depth <= common; ++depth) {
    const auto* seq = site.path[depth].As<Seq>();
    if (seq != nullptr && depth < common) continue;
    Stretch stretch = {site.Up(depth), site.path[depth]};
    if (seq != nullptr) {
      const auto [first, last] =
          std::minmax_element(readers.begin(), readers.end(), [&](const Site& a, const Site& b) {
            return PositionIn(a, depth) < PositionIn(b, depth);
          });
      const auto begin = seq->stmts.begin() + PositionIn(*first, depth);
      const auto end = seq->stmts.begin() + PositionIn(*last, depth) + 1;
      stretch = {first->Up(depth + 1), MakeSeq({begin, end}), static_cast<size_t>(end - begin)};
    }
    if (!Writes(stretch.stmts, buffer)) return stretch;
  }
  return Refuse("'", buffer->name, "' is written while it is being read");
}

// What the block writes to `buffer` in one run of the statement at `depth`, all of which it must
// write before it reads it.
absl::StatusOr<Box> WrittenBox(const Site& site, size_t depth, const Buffer& buffer) {
  const Block& block = site.block();
  const Stmt& first_part = block.init ? block.init : block.body;
  const std::vector<Access> writes = WritesOf(first_part, buffer);
  const Facts facts = FactsAt(site.Up(depth));
  const auto is_first_write = [&](const Access& access) {
    return access.is_write && access.stmt == writes.front().stmt;
  };
  const auto is_read = [](const Access& access) { return !access.is_write; };
  if (writes.empty() ||
      MayPrecede(AccessesOf(first_part, buffer), is_read, is_first_write, facts)) {
    return Refuse("it reads what '", buffer->name, "' held before it ran; use cache_inplace");
  }
  const Access& write = writes.front();
  const auto is_static = [](const Expr& index) { return index && index->is_index; };
  if (!write.is_certain || write.in_while ||
      !std::all_of(write.indices.begin(), write.indices.end(), is_static)) {
    return Refuse("which elements of '", buffer->name, "' it writes depends on data");
  }
  if (!Covers({write}, AccessesOf(MakeSeq({block.init, block.body}), buffer), facts)) {
    return Refuse("it uses several parts of '", buffer->name, "' at each point");
  }
  IndexMap map;
  if (block.init) {
    TC_ASSIGN_OR_RETURN(const ReductionNest nest, SeparateReduction(site, depth));
    map = nest.spatial;
  } else {
    TC_ASSIGN_OR_RETURN(map, BindingsOf(site, depth));
  }
  const VarMap values = AxesTo(block.axes, map.values);
  for (const LoopRange& loop : write.domain.loops) {
    map.domain.loops.push_back(
        {loop.var, Substitute(loop.min, values), Substitute(loop.extent, values)});
  }
  for (const Expr& guard : write.domain.guards)
    map.domain.guards.push_back(Substitute(guard, values));
  map.values.clear();
  for (const Expr& index : write.indices) map.values.push_back(Substitute(index, values));
  return ImageOf(std::move(map), facts);
}

absl::Status CheckOnlyReads(const Site& block, const Buffer& buffer) {
  if (!UsersOf(block, buffer).empty() && !Writes(block.stmt(), buffer)) return absl::OkStatus();
  return Refuse("block '", block.block().name, "' must read '", buffer->name, "' and not write it");
}

// Has `consumers` read the cache that the statement at `nest` fills.
absl::StatusOr<Func> FeedConsumers(const Func& func, const Site& nest, const Buffer& buffer,
                                   const Buffer& cache, const std::vector<int64_t>& consumers) {
  Func result = func;
  for (const int64_t id : consumers) {
    TC_ASSIGN_OR_RETURN(const Site consumer, FindBlock(func, id));
    TC_RETURN_IF_ERROR(CheckOnlyReads(consumer, buffer));
    TC_ASSIGN_OR_RETURN(const Siblings siblings, SiblingsOf(nest, consumer));
    const auto begin = siblings.stmts().begin();
    const Stmt later = MakeSeq({begin + siblings.early + 1, begin + siblings.late + 1});
    const std::vector<Access> reads = ReadsOf(later, buffer);
    if (siblings.item_depth() != nest.depth() || Writes(later, buffer) ||
        !Covers(WritesOf(nest.stmt(), buffer), reads, FactsAt(nest))) {
      return Refuse("block '", consumer.block().name, "' may read elements that others write");
    }
    result = result.WithBody(Redirect(result.body, {id}, buffer, cache));
  }
  return result;
}

// Has `stmt` keep the integers of its temporary `narrow` as `type`.
absl::StatusOr<Stmt> StoredWider(const Stmt& stmt, const Buffer& narrow, DType type) {
  if (type == narrow->type) return stmt;
  BufferNode node = *narrow;
  node.type = type;
  const Buffer wide(std::move(node));
  const Stmt read = RewriteExprs(stmt, [&](const Expr& expr) {
    if (expr.kind() == ExprKind::kLoad && expr->buffer == narrow)
      return MakeCast(narrow->type, MakeLoad(wide, expr->operands));
    const bool casts_again = expr.kind() == ExprKind::kCast && expr[0].kind() == ExprKind::kCast &&
                             expr[0].type() == narrow->type && expr[0][0]->buffer == wide;
    return casts_again ? CastTo(expr.type(), expr[0][0]) : expr;
  });
  if (AnyExpr(read, [&](const Expr& expr) { return expr->buffer == narrow; }))
    return Refuse("a host function takes the buffer");
  const Stmt written = RewriteStmts(read, [&](const Stmt& part) {
    const auto* store = part.As<Store>();
    if (store == nullptr || store->buffer != narrow) return part;
    return MakeStore(wide, store->indices, MakeCast(type, store->value));
  });
  return ReplaceBuffers(written, {{narrow, wide}});
}

}  // namespace

absl::StatusOr<Outcome> CacheRead(const Func& func, int64_t id, const Value& which,
                                  const std::string& scope, const std::vector<int64_t>& consumers,
                                  const std::string& dtype) {
  TC_ASSIGN_OR_RETURN(const Site site, FindBlock(func, id));
  TC_ASSIGN_OR_RETURN(const Buffer buffer, ReadBuffer(site.stmt(), which));
  TC_ASSIGN_OR_RETURN(const Buffer cache, CacheFor(buffer, scope));
  std::vector<Site> readers;
  for (const int64_t consumer : consumers) {
    TC_ASSIGN_OR_RETURN(readers.emplace_back(), FindBlock(func, consumer));
    TC_RETURN_IF_ERROR(CheckOnlyReads(readers.back(), buffer));
  }
  if (consumers.empty()) {
    TC_RETURN_IF_ERROR(CheckOnlyReads(site, buffer));
    const auto is_block = [](const Stmt& stmt) { return stmt.As<Block>() != nullptr; };
    for (Site& block : FindAll(site.Up(site.ScopeDepth()), is_block)) {
      if (CheckOnlyReads(block, buffer).ok()) readers.push_back(std::move(block));
    }
    if (!QuietStretch(readers, buffer).ok()) readers = {site};
  }
  TC_ASSIGN_OR_RETURN(const Stretch stretch, QuietStretch(readers, buffer));

  const Site around = {{stretch.first.path.begin(), stretch.first.path.end() - 1}};
  if (!around.path.empty()) TC_RETURN_IF_ERROR(CheckInitsAreFed(around, 0, buffer));

  std::vector<int64_t> ids;
  for (const Site& reader : readers) ids.push_back(reader.block().id);
  const Stmt redirected = Redirect(stretch.stmts, ids, buffer, cache);
  std::vector<Access> reads = ReadsOf(redirected, cache);
  if (reads.empty()) return Refuse("it never reads '", buffer->name, "'");
  if (cache->scope == Scope::kShared) {
    SpanWorkGroup(around, reads);
  }
  const Facts facts = FactsAt(stretch.first);
  const Stmt copy = CopyBlock(UnusedBlockName(func, cache->name), buffer, cache);
  const Stmt staged =
      MakeSeq({MakeStmt(Allocate{cache, Placement::kUndecided, {}}),
               LoopsOver(copy, BoxesAround(reads, facts), facts, true), redirected});
  TC_ASSIGN_OR_RETURN(const DType type, StoredType(buffer->type, dtype));
  TC_ASSIGN_OR_RETURN(const Stmt replacement, StoredWider(staged, cache, type));
  Outcome outcome = {ReplaceStretch(func, stretch, replacement), {}, {copy.As<Block>()->id}};
  // The box may hold elements that other iterations of an outer loop write.
  const auto rewrites = [&](const Stmt& stmt) { return stmt.As<For>() && Writes(stmt, buffer); };
  if (std::any_of(around.path.begin(), around.path.end(), rewrites)) {
    TC_RETURN_IF_ERROR(RecheckLoopKinds(*FindBlock(outcome.func, outcome.blocks.front()), 0));
  }
  return outcome;
}

absl::StatusOr<Outcome> CacheWrite(const Func& func, int64_t id, const Value& which,
                                   const std::string& scope,
                                   const std::vector<int64_t>& consumers) {
  TC_ASSIGN_OR_RETURN(const Site site, FindBlock(func, id));
  TC_ASSIGN_OR_RETURN(const Buffer buffer, WrittenBuffer(site.stmt(), which));
  TC_ASSIGN_OR_RETURN(const Buffer cache, CacheFor(buffer, scope));
  TC_RETURN_IF_ERROR(CheckHasNoEffect(site.stmt()));
  absl::Status failure;
  for (size_t depth = site.ScopeDepth(); depth <= site.depth(); ++depth) {
    if (!HasToItself(site, depth, buffer)) continue;
    const absl::StatusOr<Box> box = WrittenBox(site, depth, buffer);
    failure.Update(box.status());
    if (!box.ok()) continue;
    const Site nest = site.Up(depth);
    TC_ASSIGN_OR_RETURN(const Func fed, FeedConsumers(func, nest, buffer, cache, consumers));
    const Stmt copy = CopyBlock(UnusedBlockName(func, cache->name), cache, buffer);
    const Stmt replacement = MakeSeq({MakeStmt(Allocate{cache, Placement::kUndecided, {}}),
                                      Redirect(nest.stmt(), {id}, buffer, cache),
                                      LoopsOver(copy, {*box}, FactsAt(nest), true)});
    return Outcome{
        Replace(fed, FindBlock(fed, id)->Up(depth), replacement), {}, {copy.As<Block>()->id}};
  }
  return failure;
}

absl::StatusOr<Outcome> CacheInplace(const Func& func, int64_t id, const Value& which,
                                     const std::string& scope) {
  TC_ASSIGN_OR_RETURN(const Site site, FindBlock(func, id));
  TC_ASSIGN_OR_RETURN(const Buffer buffer, ReadBuffer(site.stmt(), which));
  TC_ASSIGN_OR_RETURN(const Buffer cache, CacheFor(buffer, scope));
  TC_RETURN_IF_ERROR(CheckHasNoEffect(site.stmt()));
  if (!Writes(site.stmt(), buffer)) {
    return Refuse("it does not write '", buffer->name, "'; use cache_read");
  }
  size_t depth = site.ScopeDepth();
  while (!HasToItself(site, depth, buffer)) ++depth;
  const Site nest = site.Up(depth);
  // An empty reduction further out would run the block's init, but not the copies.
  for (size_t outer = 0; outer < depth; ++outer) {
    const auto* loop = site.path[outer].As<For>();
    if (loop != nullptr && RunsInitWhenEmpty(*loop) &&
        !Facts().CanProve(Lt(Index(0), loop->extent))) {
      return Refuse("the reduction loop '", loop->var->text, "' is further out, and may be empty");
    }
  }
  const Facts facts = FactsAt(nest);
  const std::vector<Box> boxes = BoxesAround(AccessesOf(nest.stmt(), buffer), facts);
  const Stmt in = CopyBlock(UnusedBlockName(func, cache->name), buffer, cache);
  const Stmt out = CopyBlock(UnusedBlockName(func, cache->name + "_back"), cache, buffer);
  const Stmt replacement = MakeSeq(
      {MakeStmt(Allocate{cache, Placement::kUndecided, {}}), LoopsOver(in, boxes, facts, true),
       Redirect(nest.stmt(), {id}, buffer, cache), LoopsOver(out, boxes, facts, true)});
  Outcome outcome = {
      Replace(func, nest, replacement), {}, {in.As<Block>()->id, out.As<Block>()->id}};
  // The box may hold elements that other iterations of an outer loop use.
  TC_RETURN_IF_ERROR(RecheckLoopKinds(*FindBlock(outcome.func, outcome.blocks.back()), 0));
  return outcome;
}

}  // namespace tensorc
