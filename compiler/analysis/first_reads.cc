#include "compiler/analysis/first_reads.h"

#include "compiler/analysis/block_check.h"
#include "compiler/analysis/dependence.h"
#include "compiler/arith/walk.h"

namespace tensorc {
namespace {

// Of a temporary that is filled in more pieces than this, the later ones prove nothing.
constexpr size_t kMostWrites = 32;

// Whether `nest` is loops around one reduction that starts each element before it reads it.
bool StartsItsAccumulators(const Stmt& nest, const Buffer& buffer, const Facts& facts) {
  Domain around;
  Stmt inner = nest;
  for (; inner.As<For>() != nullptr; inner = inner.As<For>()->body) {
    around.loops.push_back({inner.As<For>()->var, inner.As<For>()->min, inner.As<For>()->extent});
  }
  const auto* block = inner.As<Block>();
  if (block == nullptr || !block->init || !ReadsOf(block->init, buffer).empty()) return false;
  std::vector<Access> inits = WritesOf(nest, buffer);
  std::erase_if(inits, [](const Access& write) { return !write.in_init; });
  return CheckAxes(*block, facts).ok() && CheckInitRunsFirst(*block, around, facts).ok() &&
         Covers(WritesOf(block->init, buffer), ReadsOf(block->body, buffer), facts) &&
         Covers(inits, ReadsOf(nest, buffer), facts);
}

class FirstReads {
 public:
  BufferMap Run(const Stmt& body) {
    Visit(body);
    return std::move(marked_);
  }

 private:
  // For the temporaries of one sequence whose case is still open.
  using Writes = std::unordered_map<Buffer, std::vector<Access>>;

  void Visit(const Stmt& stmt) {
    if (!AnyStmt(stmt, [](const Stmt& inner) { return inner.As<Allocate>() != nullptr; })) return;
    Writes open;
    ForEachChild(stmt, facts_, [&](const Stmt& child) {
      if (!open.empty()) Follow(child, open);
      if (const auto* allocate = child.As<Allocate>()) open[allocate->buffer];
      Visit(child);
    });
  }

  void Follow(const Stmt& stmt, Writes& open) {
    for (const Buffer& buffer : BuffersRead(stmt)) {
      const auto found = open.find(buffer);
      if (found == open.end() || WritesBeforeReading(stmt, buffer, found->second, facts_)) continue;
      BufferNode node = *buffer;
      node.needs_zeros = true;
      marked_[buffer] = Buffer(std::move(node));
      open.erase(found);
    }
    for (const Buffer& buffer : BuffersWritten(stmt)) {
      const auto found = open.find(buffer);
      if (found == open.end()) continue;
      std::vector<Access>& writes = found->second;
      for (Access& write : WritesOf(stmt, buffer)) {
        if (writes.size() < kMostWrites) writes.push_back(std::move(write));
      }
      const Access all{.buffer = buffer, .indices = std::vector<Expr>(buffer->shape.size())};
      const bool sets_variable = buffer->shape.empty() && stmt.As<Store>() != nullptr;
      if (sets_variable || Covers(writes, {all}, facts_)) open.erase(found);
    }
  }

  Facts facts_;
  BufferMap marked_;
};

}  // namespace

bool UsesItself(const Stmt& stmt, const Buffer& buffer) {
  const auto* store = stmt.As<Store>();
  const auto* prefetch = stmt.As<Prefetch>();
  bool uses = (store != nullptr && store->buffer == buffer) ||
              (prefetch != nullptr && prefetch->buffer == buffer);
  ForEachOwnExpr(stmt, [&](const Expr& expr) {
    uses = uses || AnyExpr(expr, [&](const Expr& part) { return part->buffer == buffer; });
  });
  return uses;
}

bool WritesBeforeReading(const Stmt& body, const Buffer& buffer, std::vector<Access> writes,
                         Facts& facts) {
  if (Covers(writes, ReadsOf(body, buffer), facts)) return true;
  if (UsesItself(body, buffer)) return false;
  bool holds = true;
  ForEachChild(body, facts, [&](const Stmt& child) {
    holds = holds && WritesBeforeReading(child, buffer, writes, facts);
    if (body.As<Seq>() == nullptr) return;
    for (Access& write : WritesOf(child, buffer)) writes.push_back(std::move(write));
  });
  return holds || StartsItsAccumulators(body, buffer, facts);
}

Func MarkTemporariesThatNeedZeros(const Func& func) {
  const BufferMap marked = FirstReads().Run(func.body);
  return marked.empty() ? func : ReplaceBuffers(func, marked);
}

}  // namespace tensorc
