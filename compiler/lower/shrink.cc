#include "compiler/lower/shrink.h"

#include <unordered_map>
#include <utility>
#include <vector>

#include "compiler/analysis/access.h"
#include "compiler/analysis/region.h"
#include "compiler/arith/walk.h"
#include "compiler/ir/ops.h"
#include "compiler/ir/traverse.h"

namespace tensorc {
namespace {

struct Window {
  Buffer buffer;
  std::vector<Expr> origin;
};

class Shrinker {
 public:
  Stmt Run(const Stmt& body) {
    Visit(body);
    if (windows_.empty()) return body;
    const Stmt moved = RewriteAccesses(body, [&](Element element) {
      const auto found = windows_.find(element.buffer);
      if (found == windows_.end()) return element;
      for (size_t i = 0; i < element.indices.size(); ++i) {
        element.indices[i] = element.indices[i] - found->second.origin[i];
      }
      return element;
    });
    BufferMap smaller;
    for (const auto& [buffer, window] : windows_) smaller[buffer] = window.buffer;
    return ReplaceBuffers(moved, smaller);
  }

 private:
  void Visit(const Stmt& stmt) {
    const auto* loop = stmt.As<For>();
    loop_depth_ += loop != nullptr ? 1 : 0;
    // Outside loops a temporary is all but always used whole.
    if (const auto* seq = stmt.As<Seq>(); seq != nullptr && loop_depth_ > 0) ShrinkIn(stmt, *seq);
    ForEachChild(stmt, facts_, [&](const Stmt& child) { Visit(child); });
    loop_depth_ -= loop != nullptr ? 1 : 0;
  }

  void ShrinkIn(const Stmt& stmt, const Seq& seq) {
    std::unordered_map<Buffer, std::vector<Access>> accesses;
    for (const Stmt& item : seq.stmts) {
      const auto* allocate = item.As<Allocate>();
      if (allocate != nullptr && !allocate->buffer->shape.empty()) accesses[allocate->buffer];
    }
    if (accesses.empty()) return;
    for (Access& access : AccessesOf(stmt)) {
      const auto found = accesses.find(access.buffer);
      if (found != accesses.end()) found->second.push_back(std::move(access));
    }
    for (const Stmt& item : seq.stmts) {
      const auto* allocate = item.As<Allocate>();
      if (allocate != nullptr) Shrink(allocate->buffer, accesses[allocate->buffer]);
    }
  }

  void Shrink(const Buffer& buffer, const std::vector<Access>& accesses) {
    if (accesses.empty()) return;
    for (const Access& access : accesses) {
      if (!access.indices[0]) return;  // A host function sees the whole shape.
    }
    BufferNode node = *buffer;
    std::vector<Expr> origin;
    const std::vector<Range> region = RegionOf(accesses, facts_);
    for (size_t i = 0; i < region.size(); ++i) {
      const Expr extent = UniformExtent(region[i].extent);
      origin.push_back(extent ? region[i].min : Index(0));
      if (extent) node.shape[i] = extent;
    }
    windows_[buffer] = {Buffer(std::move(node)), std::move(origin)};
  }

  // An upper bound that no loop changes, so that the memory can be planned; null if none is found.
  Expr UniformExtent(const Expr& extent) const {
    const bool varies = AnyExpr(extent, [](const Expr& part) {
      return part.kind() == ExprKind::kVar && part->role != VarRole::kSize;
    });
    if (!varies) return extent;
    const Interval bounds = facts_.Bounds(extent);
    // A larger bound comes from the type of some data, and not from a tile.
    constexpr int64_t kLargestTile = int64_t{1} << 24;
    return bounds.max <= kLargestTile ? Index(bounds.max) : Expr();
  }

  Facts facts_;
  int loop_depth_ = 0;
  std::unordered_map<Buffer, Window> windows_;
};

}  // namespace

Stmt ShrinkTemporaries(const Stmt& body) { return Shrinker().Run(body); }

}  // namespace tensorc
