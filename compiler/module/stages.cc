#include "compiler/module/stages.h"

#include <algorithm>
#include <map>
#include <optional>
#include <string>

#include "absl/strings/str_join.h"
#include "compiler/ir/kernels.h"
#include "compiler/ir/ops.h"
#include "compiler/ir/runtime_calls.h"
#include "compiler/ir/traverse.h"
#include "compiler/module/size_program.h"

namespace tensorc {
namespace {

using runtime::SizeOp;
using runtime::SizeProgram;

// A sum of products of sizes, or unknown.
class Count {
 public:
  explicit Count(const std::vector<Var>& symbols) : symbols_(symbols) {}

  // A null factor is unknown. The runtime multiplies, as the product may not fit an integer.
  void Add(int64_t scale, const std::vector<Expr>& factors) {
    if (!is_known_) return;
    program_.push_back({SizeOp::kConstant, scale});
    for (const Expr& factor : factors) {
      const std::optional<SizeProgram> part =
          factor ? ToSizeProgram(Max(factor, Index(0)), symbols_) : std::nullopt;
      is_known_ = part.has_value();
      if (!is_known_) return;
      program_.insert(program_.end(), part->begin(), part->end());
      program_.push_back({SizeOp::kMul});
    }
    program_.push_back({SizeOp::kAdd});
  }

  SizeProgram program() const { return is_known_ ? program_ : SizeProgram(); }

 private:
  const std::vector<Var>& symbols_;
  SizeProgram program_ = {{SizeOp::kConstant, 0}};
  bool is_known_ = true;
};

// A math function counts as one, and a selection as its costlier side.
int64_t FlopsOf(const Expr& e) {
  if (e.kind() == ExprKind::kSelect) return FlopsOf(e[0]) + std::max(FlopsOf(e[1]), FlopsOf(e[2]));
  int64_t flops = 0;
  for (const Expr& operand : e->operands) flops += FlopsOf(operand);
  if (!e.type().is_float()) return flops;
  if (e.kind() == ExprKind::kMath) return flops + (e->fn == MathFn::kFma ? 2 : 1);
  return flops + (IsBinary(e.kind()) ? 1 : 0);
}

// A statement of the source that computes, and how often it runs.
struct Operations {
  int64_t flops = 0;
  std::vector<Expr> repeats;
  std::optional<int64_t> block;
  Buffer written;
};

class OperationFinder {
 public:
  std::vector<Operations> Find(const Stmt& body) && {
    Visit(body, std::nullopt);
    return std::move(found_);
  }

 private:
  void Visit(const Stmt& stmt, std::optional<int64_t> block) {
    int64_t flops = 0;
    ForEachOwnExpr(stmt, [&](const Expr& e) { flops += FlopsOf(e); });
    const auto* store = stmt.As<Store>();
    if (flops > 0) found_.push_back({flops, repeats_, block, store ? store->buffer : Buffer()});

    const size_t depth = repeats_.size();
    if (const auto* loop = stmt.As<For>()) {
      repeats_.push_back(Substitute(loop->extent, bound_));
    } else if (stmt.As<While>() != nullptr) {
      repeats_.emplace_back();
    } else if (const auto* inner = stmt.As<Block>()) {
      block = inner->id;
    } else if (const auto* bind = stmt.As<Bind>(); bind != nullptr && bind->value->is_index) {
      constexpr int kLargestSize = 64;
      const Expr value = Substitute(bind->value, bound_);
      if (value->size <= kLargestSize) bound_[bind->var] = value;
    }
    if (const auto* call = stmt.As<CallKernel>()) {
      for (size_t i = 0; i < call->sizes.size(); ++i)
        bound_[call->kernel->sizes[i]] = call->sizes[i];
      Visit(call->kernel->body, block);
    }
    ForEachChild(stmt, [&](const Stmt& child) { Visit(child, block); });
    repeats_.resize(depth);
  }

  std::vector<Operations> found_;
  std::vector<Expr> repeats_;
  VarMap bound_;
};

// Of `candidates`, each that `stmt` reads or writes.
SizeProgram BytesOf(const Stmt& stmt, const BufferSet& candidates,
                    const std::vector<Var>& symbols) {
  Count bytes(symbols);
  BufferSet counted;
  for (const std::vector<Buffer>& used : {BuffersRead(stmt), BuffersWritten(stmt)}) {
    for (const Buffer& buffer : used) {
      if (!candidates.contains(buffer) || !counted.insert(buffer).second) continue;
      bytes.Add(buffer->type.bytes(), buffer->shape);
    }
  }
  return bytes.program();
}

BufferSet ParameterBuffers(const Func& func) {
  BufferSet buffers;
  for (const Param& param : func.params) {
    if (!param.is_shaped_by_data) buffers.insert(param.buffer);
  }
  return buffers;
}

bool DoesWork(const Stmt& stmt) {
  return stmt.As<Allocate>() == nullptr && stmt.As<Bind>() == nullptr &&
         stmt.As<Assert>() == nullptr;
}

// The names of the blocks in it, or else of the buffers that it writes.
std::string StageName(const Stmt& stmt) {
  std::vector<std::string> names;
  ForEachStmt(stmt, [&](const Stmt& inner) {
    const auto* block = inner.As<Block>();
    if (block == nullptr || std::count(names.begin(), names.end(), block->name) > 0) return;
    names.push_back(block->name);
  });
  if (names.empty()) {
    for (const Buffer& buffer : BuffersWritten(stmt)) names.push_back(buffer->name);
  }
  constexpr size_t kMostNames = 4;
  if (names.size() > kMostNames) {
    names.erase(names.begin() + kMostNames - 2, names.end() - 1);
    names.insert(names.end() - 1, "...");
  }
  return names.empty() ? "other" : absl::StrJoin(names, ", ");
}

// The calls of the two entry functions match one for one.
ProfiledFunc MarkCalls(const Func& source, const Func& scheduled, const std::vector<Var>& symbols) {
  ProfiledFunc profiled;
  ForEachStmt(source.body, [&](const Stmt& stmt) {
    const auto* call = stmt.As<CallKernel>();
    if (call == nullptr) return;
    const std::vector<Buffer> passed = BuffersRead(stmt);
    profiled.stages.push_back({call->label, WholeWork(source.WithBody(stmt), symbols).flops,
                               BytesOf(stmt, {passed.begin(), passed.end()}, symbols)});
  });
  int64_t stage = 0;
  profiled.func = RewriteCalls(scheduled, [&](CallKernel call, size_t) {
    return MakeSeq({MakeStageMark(stage++), MakeStmt(std::move(call))});
  });
  return profiled;
}

}  // namespace

runtime::StageSpec WholeWork(const Func& source, const std::vector<Var>& symbols) {
  Count flops(symbols);
  for (const Operations& ops : OperationFinder().Find(source.body)) {
    flops.Add(ops.flops, ops.repeats);
  }
  return {source.name, flops.program(), BytesOf(source.body, ParameterBuffers(source), symbols)};
}

ProfiledFunc MarkStages(const Func& source, const Func& scheduled,
                        const std::vector<Var>& symbols) {
  if (!KernelsOf(source).empty()) return MarkCalls(source, scheduled, symbols);
  ProfiledFunc profiled;
  std::vector<Stmt> marked;
  BufferSet in_memory = ParameterBuffers(scheduled);
  std::map<int64_t, size_t> stage_of_block;
  std::map<std::string, size_t> stage_that_writes;
  for (const Stmt& stmt : StmtsOf(scheduled.body)) {
    if (const auto* allocate = stmt.As<Allocate>()) in_memory.insert(allocate->buffer);
    if (DoesWork(stmt)) {
      const size_t stage = profiled.stages.size();
      marked.push_back(MakeStageMark(static_cast<int64_t>(stage)));
      profiled.stages.push_back({StageName(stmt), {}, BytesOf(stmt, in_memory, symbols)});
      ForEachStmt(stmt, [&](const Stmt& inner) {
        if (const auto* block = inner.As<Block>()) {
          stage_of_block[block->id] = profiled.stage_of_name[block->name] = stage;
        }
        if (const auto* store = inner.As<Store>()) stage_that_writes[store->buffer->name] = stage;
      });
    }
    marked.push_back(stmt);
  }
  if (profiled.stages.empty()) return {scheduled, {WholeWork(source, symbols)}};
  profiled.func = scheduled.WithBody(MakeSeq(marked));
  profiled.stage_of_name.insert(stage_that_writes.begin(), stage_that_writes.end());

  // Backwards, so that what was inlined counts for the stage of what follows it.
  std::vector<Count> flops(profiled.stages.size(), Count(symbols));
  const std::vector<Operations> all = OperationFinder().Find(source.body);
  size_t stage = flops.size() - 1;
  for (auto ops = all.rbegin(); ops != all.rend(); ++ops) {
    if (ops->block && stage_of_block.contains(*ops->block)) {
      stage = stage_of_block[*ops->block];
    } else if (ops->written && stage_that_writes.contains(ops->written->name)) {
      stage = stage_that_writes[ops->written->name];
    }
    flops[stage].Add(ops->flops, ops->repeats);
  }
  for (size_t i = 0; i < flops.size(); ++i) profiled.stages[i].flops = flops[i].program();
  return profiled;
}

}  // namespace tensorc
