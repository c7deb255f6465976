#include "compiler/lower/gpu/virtual_threads.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "compiler/ir/ops.h"
#include "compiler/ir/traverse.h"
#include "compiler/lower/gpu/bindings.h"
#include "compiler/lower/gpu/variation.h"

namespace tensorc {
namespace {

// Past this, a copy of each temporary for each would not fit in registers.
constexpr int64_t kMostVirtualThreads = 64;

// The loop goes around such a statement, and no further in.
bool IsOpaque(const Stmt& stmt) { return stmt.As<While>() != nullptr; }

// A variable has one value, but a temporary can have one for each virtual thread.
Stmt WithBindingsInMemory(const Stmt& body, const Variation& variation) {
  VarMap loads;
  const Stmt stored = RewriteStmts(body, [&](const Stmt& stmt) {
    const auto* bind = stmt.As<Bind>();
    if (bind == nullptr || !variation.Varies(stmt)) return stmt;
    const Buffer cell({bind->var->text, bind->var.type(), {Index(1)}, {}, Scope::kLocal});
    loads[bind->var] = MakeLoad(cell, {Index(0)});
    return MakeSeq({MakeStmt(Allocate{cell}), MakeStore(cell, {Index(0)}, bind->value)});
  });
  return Substitute(stored, loads);
}

class Interleaver {
 public:
  explicit Interleaver(const For& loop) : loop_(loop), variation_(loop, IsOpaque) {}

  // Null if a temporary would need a size of its own in each iteration.
  Stmt Run() {
    const Stmt moved = Sink(loop_.body);
    return is_possible_ ? ReplaceBuffers(moved, widened_) : Stmt();
  }

 private:
  Stmt Sink(const Stmt& stmt) {
    if (const auto* allocate = stmt.As<Allocate>()) {
      if (variation_.Varies(allocate->buffer)) Widen(allocate->buffer);
      return stmt;
    }
    if (!variation_.Varies(stmt)) return stmt;
    const auto* inner = stmt.As<For>();
    // A vectorized loop stays innermost.
    const bool is_vector =
        inner != nullptr && inner->kind == LoopKind::kVectorized && !WritesCommon(stmt);
    const bool has_children =
        inner != nullptr || stmt.As<Seq>() != nullptr || stmt.As<If>() != nullptr;
    if (!has_children || is_vector || variation_.HeadVaries(stmt)) return Repeated(stmt);
    return MapChildren(stmt, [&](const Stmt& child) { return Sink(child); });
  }

  bool WritesCommon(const Stmt& stmt) const {
    const std::vector<Buffer> written = BuffersWritten(stmt);
    return std::any_of(written.begin(), written.end(),
                       [&](const Buffer& buffer) { return !variation_.Varies(buffer); });
  }

  void Widen(const Buffer& buffer) {
    is_possible_ = is_possible_ && !variation_.Varies(buffer->shape[0]);
    BufferNode node = *buffer;
    node.shape[0] = node.shape[0] * loop_.extent;
    widened_[buffer] = Buffer(std::move(node));
  }

  Stmt Repeated(const Stmt& stmt) const {
    const Var copy = FreshVar(loop_.var);
    const Stmt body = RewriteAccesses(Substitute(stmt, {{loop_.var, copy}}), [&](Element element) {
      if (widened_.contains(element.buffer)) {
        element.indices[0] = copy * element.buffer->shape[0] + element.indices[0];
      }
      return element;
    });
    return MakeFor(copy, loop_.extent, body, LoopKind::kUnrolled);
  }

  const For& loop_;
  Variation variation_;
  BufferMap widened_;
  bool is_possible_ = true;
};

}  // namespace

Stmt InterleaveVirtualThreads(const Stmt& body) {
  return RewriteStmts(body, [](const Stmt& stmt) {
    if (!IsBound(stmt) || GroupAxisOf(stmt) || ItemAxisOf(stmt)) return stmt;
    For loop = *stmt.As<For>();
    const int64_t count = AsInt(loop.extent).value_or(0);
    if (count < 1 || count > kMostVirtualThreads) return AsSerial(stmt);
    loop.body = WithBindingsInMemory(loop.body, Variation(loop, IsOpaque));
    const Stmt interleaved = Interleaver(loop).Run();
    return interleaved ? interleaved : AsSerial(stmt);
  });
}

}  // namespace tensorc
