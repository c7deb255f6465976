#include "compiler/lower/gpu/split_host.h"

#include <algorithm>
#include <iterator>
#include <unordered_map>
#include <utility>
#include <vector>

#include "compiler/ir/equal.h"
#include "compiler/ir/ops.h"
#include "compiler/ir/runtime_calls.h"
#include "compiler/ir/traverse.h"
#include "compiler/lower/gpu/bindings.h"
#include "compiler/lower/gpu/settle_bindings.h"

namespace tensorc {
namespace {

// The last of some statements in which each variable and each buffer appears.
class LastUses {
 public:
  explicit LastUses(const std::vector<Stmt>& stmts) {
    for (size_t i = 0; i < stmts.size(); ++i) {
      for (const Buffer& buffer : BuffersWritten(stmts[i])) last_[buffer.get()] = i;
      ForEachExpr(stmts[i], [&](const Expr& expr) {
        if (expr->buffer) last_[expr->buffer.get()] = i;
        if (expr.kind() == ExprKind::kVar) last_[expr.get()] = i;
      });
    }
  }

  // 0 if `stmt` defines nothing that is used.
  size_t OfDefinition(const Stmt& stmt) const {
    const void* defined = nullptr;
    if (const auto* bind = stmt.As<Bind>()) defined = bind->var.get();
    if (const auto* allocate = stmt.As<Allocate>()) defined = allocate->buffer.get();
    const auto found = last_.find(defined);
    return found != last_.end() ? found->second : 0;
  }

 private:
  std::unordered_map<const void*, size_t> last_;
};

// Lets a temporary take over the memory of one of the same size that is no longer used.
Stmt ReuseTemporaries(const Stmt& scope) {
  const std::vector<Stmt> stmts = StmtsOf(scope);
  const LastUses last_uses(stmts);
  std::unordered_map<Buffer, size_t> waiting;  // For its first use; where it is allocated.
  std::vector<std::pair<Buffer, size_t>> busy_until;
  BufferMap reused;
  for (size_t i = 0; i < stmts.size(); ++i) {
    if (const auto* allocate = stmts[i].As<Allocate>()) waiting[allocate->buffer] = i;
    for (const Buffer& buffer : BuffersWritten(stmts[i])) {
      const auto entry = waiting.extract(buffer);
      if (!entry || !IsBound(stmts[i])) continue;
      const size_t last = last_uses.OfDefinition(stmts[entry.mapped()]);
      const auto free = std::ranges::find_if(busy_until, [&](const auto& other) {
        return other.second < i && other.first->type == buffer->type &&
               Equal(other.first->shape, buffer->shape);
      });
      if (free == busy_until.end()) {
        busy_until.emplace_back(buffer, last);
      } else {
        reused[buffer] = free->first;
        free->second = last;
      }
    }
  }
  if (reused.empty()) return scope;
  std::vector<Stmt> kept;
  for (const Stmt& stmt : stmts) {
    if (stmt.As<Allocate>() == nullptr || !reused.contains(stmt.As<Allocate>()->buffer))
      kept.push_back(stmt);
  }
  return ReplaceBuffers(MakeSeq(kept), reused);
}

Expr OnHost(const Expr& expr) {
  return RewriteExprs(expr, [](const Expr& part) {
    if (part.kind() != ExprKind::kLoad) return part;
    return MakeRuntimeCall(RuntimeCall::kReadDevice, part.type(),
                           {MakeBufferRef(part->buffer), part[0]});
  });
}

bool IsAboutSizes(const Expr& condition) {
  const auto is_size = [](const Var& var) { return var->role == VarRole::kSize; };
  return condition->is_index && std::ranges::all_of(VarsOf(condition), is_size);
}

class Splitter {
 public:
  Splitter(const Func& func, Launcher launch) : func_(func), launch_(launch) {}

  Stmt Visit(const Stmt& scope) {
    const std::vector<Stmt> stmts = StmtsOf(ReuseTemporaries(scope));
    const std::vector<bool> on_host = ChooseHostStmts(stmts);
    std::vector<Stmt> host;
    std::vector<Stmt> work;
    const auto flush = [&] {
      if (!work.empty()) host.push_back(LaunchAlone(MakeSeq(std::exchange(work, {}))));
    };
    for (size_t i = 0; i < stmts.size(); ++i) {
      if (on_host[i] || (work.empty() && NeedsNoDevice(stmts[i]))) {
        flush();
        host.push_back(VisitHostStmt(stmts[i]));
      } else {
        work.push_back(stmts[i]);
      }
    }
    flush();
    return MakeSeq(host);
  }

 private:
  bool NeedsHost(const Stmt& stmt) const {
    return AnyStmt(stmt, [&](const Stmt& inner) {
      const auto* allocate = inner.As<Allocate>();
      const auto* evaluate = inner.As<Evaluate>();
      return IsBound(inner) || (evaluate != nullptr && AsRuntimeCall(evaluate->value)) ||
             (allocate != nullptr && HasVaryingSize(allocate->buffer, func_));
    });
  }

  static bool NeedsNoDevice(const Stmt& stmt) {
    return !AnyStmt(stmt, [](const Stmt& inner) {
      return inner.As<Store>() || inner.As<Allocate>();
    }) && !AnyExpr(stmt, [](const Expr& expr) { return expr->reads_memory; });
  }

  // A kernel's definitions end with it, and its failed check would not stop the kernels after it.
  std::vector<bool> ChooseHostStmts(const std::vector<Stmt>& stmts) const {
    const LastUses last_uses(stmts);
    std::vector<bool> on_host(stmts.size());
    size_t next_on_host = stmts.size();
    for (size_t i = stmts.size(); i-- > 0;) {
      on_host[i] = NeedsHost(stmts[i]) || last_uses.OfDefinition(stmts[i]) >= next_on_host ||
                   (stmts[i].As<Assert>() != nullptr && next_on_host < stmts.size());
      if (on_host[i]) next_on_host = i;
    }
    return on_host;
  }

  Stmt VisitHostStmt(const Stmt& stmt) {
    if (IsBound(stmt)) return launch_(stmt, known_);
    if (const auto* allocate = stmt.As<Allocate>()) {
      return MakeStmt(Allocate{allocate->buffer, Placement::kHeap});
    }
    const Stmt own = MapOwnExprs(stmt, OnHost);
    const auto* branch = own.As<If>();
    return MapChildren(own, [&](const Stmt& child) {
      const size_t outside = known_.size();
      if (branch != nullptr && child != branch->else_body) {
        std::ranges::copy_if(Conjuncts(branch->condition), std::back_inserter(known_),
                             IsAboutSizes);
      }
      Stmt result = Visit(child);
      known_.resize(outside);
      return result;
    });
  }

  // A kernel cannot return from the function, so it leaves word for the host to do that.
  Stmt LaunchAlone(const Stmt& work) {
    if (!AnyStmt(work, [](const Stmt& stmt) { return stmt.As<Return>() != nullptr; }))
      return launch_(work, known_);
    const bool has_value = !func_.result.is_void();
    const bool always_returns = StmtsOf(work).back().As<Return>() != nullptr;
    const Buffer returned({"returned", kBool, {Index(1)}});
    const Buffer result({"result", func_.result, {Index(1)}});
    const auto note = [&](const Expr& truth) {
      return always_returns ? Stmt() : MakeStore(returned, {Index(0)}, truth);
    };
    const Stmt leaving_word = RewriteStmts(work, [&](const Stmt& stmt) {
      if (stmt.As<Return>() == nullptr) return stmt;
      const Expr& value = stmt.As<Return>()->value;
      return MakeSeq({value ? MakeStore(result, {Index(0)}, value) : Stmt(), note(True()),
                      MakeStmt(Return{})});
    });
    const Stmt leave = MakeStmt(Return{has_value ? OnHost(MakeLoad(result, {Index(0)})) : Expr()});
    return MakeSeq(
        {always_returns ? Stmt() : MakeStmt(Allocate{returned, Placement::kHeap}),
         has_value ? MakeStmt(Allocate{result, Placement::kHeap}) : Stmt(),
         launch_(MakeSeq({note(False()), leaving_word}), known_),
         always_returns ? leave : MakeIf(OnHost(MakeLoad(returned, {Index(0)})), leave)});
  }

  const Func& func_;
  Launcher launch_;
  std::vector<Expr> known_;
};

// Names each size that is read from memory, so that no buffer's shape holds a load.
Stmt WithNamedSizes(const Stmt& body) {
  BufferMap named;
  const Stmt bound = RewriteStmts(body, [&](const Stmt& stmt) {
    const auto* allocate = stmt.As<Allocate>();
    if (allocate == nullptr || !allocate->buffer->shape[0]->reads_memory) return stmt;
    BufferNode node = *allocate->buffer;
    const Var size = MakeVar("size", kIndex, VarRole::kValue);
    const Stmt bind = MakeStmt(Bind{size, std::exchange(node.shape[0], size)});
    named[allocate->buffer] = Buffer(std::move(node));
    return MakeSeq({bind, stmt});
  });
  return ReplaceBuffers(bound, named);
}

}  // namespace

Stmt SplitHost(const Func& func, Launcher launch) {
  return Splitter(func, launch).Visit(WithNamedSizes(func.body));
}

}  // namespace tensorc
