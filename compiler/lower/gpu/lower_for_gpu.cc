#include "compiler/lower/gpu/lower_for_gpu.h"

#include <string>
#include <utility>

#include "compiler/analysis/carried.h"
#include "compiler/analysis/wide_sums.h"
#include "compiler/arith/simplify.h"
#include "compiler/arith/walk.h"
#include "compiler/base/error.h"
#include "compiler/ir/ops.h"
#include "compiler/ir/runtime_calls.h"
#include "compiler/ir/traverse.h"
#include "compiler/lower/expand_math.h"
#include "compiler/lower/flatten.h"
#include "compiler/lower/gpu/barriers.h"
#include "compiler/lower/gpu/bindings.h"
#include "compiler/lower/gpu/few_arguments.h"
#include "compiler/lower/gpu/group_sums.h"
#include "compiler/lower/gpu/lean_loops.h"
#include "compiler/lower/gpu/map_threads.h"
#include "compiler/lower/gpu/narrow_indices.h"
#include "compiler/lower/gpu/place_temporaries.h"
#include "compiler/lower/gpu/scans.h"
#include "compiler/lower/gpu/scatters.h"
#include "compiler/lower/gpu/settle_bindings.h"
#include "compiler/lower/gpu/split_host.h"
#include "compiler/lower/gpu/vector_copies.h"
#include "compiler/lower/gpu/virtual_threads.h"
#include "compiler/lower/hoist_guards.h"
#include "compiler/lower/passes.h"
#include "compiler/lower/remove_blocks.h"
#include "compiler/lower/shrink.h"
#include "compiler/lower/zero_temporaries.h"
#include "runtime/format/kernel_abi.h"

namespace tensorc {
namespace {

absl::Status RefuseHostCalls(const Func& func) {
  absl::Status status;
  ForEachExpr(func.body, [&](const Expr& expr) {
    if (expr.kind() != ExprKind::kCallPacked || AsRuntimeCall(expr)) return;
    const std::string message = absl::StrCat("an OpenCL kernel cannot call the host function '",
                                             expr->text, "' (T.call_packed); build for a CPU");
    status.Update(Error(kUnsupportedError, Diagnostic(func.source.get(), expr->pos, message)));
  });
  return status;
}

Stmt WithoutPrefetches(const Stmt& body) {
  return RewriteStmts(body,
                      [](const Stmt& stmt) { return stmt.As<Prefetch>() ? MakeSeq({}) : stmt; });
}

Stmt ShareOutLoops(const Stmt& stmt, Facts& facts, const GpuLimits& limits, bool is_in_group) {
  const auto* loop = stmt.As<For>();
  if (loop != nullptr && loop->kind == LoopKind::kSerial &&
      loop->annotations.contains(kTryWorkItems)) {
    if (const Stmt scan = ShareOutScan(stmt, facts, limits, is_in_group)) return scan;
    if (const Stmt scatter = is_in_group ? Stmt() : ShareOutScatter(stmt, facts)) return scatter;
  }
  // Work-items have their own work already.
  if (loop != nullptr && loop->kind != LoopKind::kSerial && !GroupAxisOf(stmt)) return stmt;
  return MapChildren(stmt, facts, [&](const Stmt& child) {
    return ShareOutLoops(child, facts, limits, is_in_group || GroupAxisOf(stmt));
  });
}

// A private array is in registers only if its indices become literals, so short loops over one are
// unrolled, as the device's compiler would do. A guard then cannot make their extents vary.
Stmt UnrollOverPrivateArrays(const Stmt& body) {
  constexpr int64_t kLongest = 16;
  BufferSet is_private;
  ForEachStmt(body, [&](const Stmt& stmt) {
    if (const auto* allocate = stmt.As<Allocate>()) is_private.insert(allocate->buffer);
  });
  VarSet subscripts;
  RewriteAccesses(body, [&](Element element) {
    if (is_private.contains(element.buffer)) {
      for (const Var& var : VarsOf(element.indices[0])) subscripts.insert(var);
    }
    return element;
  });
  return RewriteStmts(body, [&](const Stmt& stmt) {
    const auto* loop = stmt.As<For>();
    const bool unrolls = loop != nullptr && loop->kind == LoopKind::kSerial &&
                         subscripts.contains(loop->var) &&
                         AsInt(loop->extent).value_or(kLongest + 1) <= kLongest;
    return unrolls ? MakeFor(loop->var, loop->extent, loop->body, LoopKind::kUnrolled) : stmt;
  });
}

// Buffers, then scalars, each in order of first appearance.
std::vector<Param> ParamsOf(const DeviceKernel& kernel) {
  BufferSet seen_buffers(kernel.shared.begin(), kernel.shared.end());
  VarSet seen_vars;
  for (const DeviceKernel::Axis& axis : kernel.axes)
    seen_vars.insert({axis.group_id, axis.local_id});
  ForEachStmt(kernel.body, [&](const Stmt& stmt) {
    if (const auto* allocate = stmt.As<Allocate>()) seen_buffers.insert(allocate->buffer);
    if (const auto* bind = stmt.As<Bind>()) seen_vars.insert(bind->var);
    if (const auto* loop = stmt.As<For>()) seen_vars.insert(loop->var);
  });
  std::vector<Param> params;
  for (const auto& buffers : {BuffersRead(kernel.body), BuffersWritten(kernel.body)}) {
    for (const Buffer& buffer : buffers) {
      if (seen_buffers.insert(buffer).second) params.push_back({.buffer = buffer});
    }
  }
  ForEachExpr(kernel.body, [&](const Expr& expr) {
    if (expr.kind() == ExprKind::kLet) seen_vars.insert(expr[0]);
    if (expr.kind() == ExprKind::kVar && seen_vars.insert(expr).second) {
      params.push_back({.var = expr, .type = expr.type()});
    }
  });
  return params;
}

Stmt LaunchOf(const DeviceKernel& kernel, const Expr& number) {
  std::vector<Expr> operands = {number, Index(kernel.can_fail() ? 1 : 0)};
  for (const DeviceKernel::Axis& axis : kernel.axes) operands.push_back(axis.groups);
  for (const DeviceKernel::Axis& axis : kernel.axes) operands.push_back(Index(axis.group_size));
  for (const Param& param : kernel.params) {
    operands.push_back(param.buffer ? MakeBufferRef(param.buffer) : param.var);
  }
  return MakeStmt(Evaluate{MakeRuntimeCall(RuntimeCall::kLaunch, kVoid, std::move(operands))});
}

// The kernel as a function of all that it takes from outside its body.
Func AsFunc(const DeviceKernel& kernel) {
  Func func{.name = "kernel", .params = ParamsOf(kernel), .body = kernel.body};
  for (const Buffer& buffer : kernel.shared) func.params.push_back({.buffer = buffer});
  VarSet seen;
  for (const Param& param : func.params) seen.insert(param.var);
  const auto add = [&](const Var& var) {
    if (var && seen.insert(var).second) func.sizes.push_back(var);
  };
  for (const DeviceKernel::Axis& axis : kernel.axes) {
    add(axis.group_id);
    add(axis.local_id);
  }
  for (const Param& param : func.params) {
    if (!param.buffer) continue;
    for (const Var& var : VarsOf(param.buffer->shape[0])) add(var);
  }
  return func;
}

// Makes a kernel of `work`, and gives the host code that runs it.
Stmt AddKernel(Stmt work, const std::vector<Expr>& known, const GpuLimits& limits,
               std::vector<DeviceKernel>& kernels, Passes& passes) {
  const auto launch = [&](const Stmt& helper) {
    return AddKernel(SettleBindings({.body = helper}, limits), {}, limits, kernels, passes);
  };
  Bundling host;
  BundleBuffers(work, ParamsOf({.body = work}), launch, host);
  MappedKernel mapped = MapThreads(work, limits);
  DeviceKernel& kernel = mapped.kernel;
  const auto after = [&](absl::string_view pass, Stmt body) {
    kernel.body = std::move(body);
    if (passes.is_observed()) passes.Show(pass, AsFunc(kernel));
  };
  after("map threads", kernel.body);
  for (const Buffer& buffer : PlaceTemporaries(mapped, limits)) {
    host.before.push_back(MakeStmt(Allocate{buffer, Placement::kHeap}));
  }
  after("place temporaries", kernel.body);
  kernel.known = known;
  InsertBarriers(kernel);
  after("insert barriers", Simplify(kernel.body, kernel.facts()));
  after("sum in groups", SumInGroups(kernel));
  after("unroll over private arrays", UnrollOverPrivateArrays(kernel.body));
  after("hoist guards", Simplify(HoistGuards(kernel.body), kernel.facts()));
  after("version unrolled tails", VersionUnrolledTails(kernel));
  after("copy in vectors", CopyInVectors(kernel));
  after("name group coordinates", NameGroupCoordinates(kernel));
  if (IsEmpty(kernel.body)) return MakeSeq({});
  BundleScalars(kernel.body, ParamsOf(kernel), launch, host);
  kernel.params = ParamsOf(kernel);
  const int64_t number = std::ssize(kernels);
  host.before.push_back(LaunchOf(
      kernel, Select(NarrowIndices(kernel), Index(number), Index(number + runtime::kWideKernel))));
  kernels.push_back(std::move(kernel));
  return MakeSeq({MakeSeq(host.before), MakeSeq(host.after)});
}

}  // namespace

absl::StatusOr<LoweredFunc> LowerForGpu(const Func& scheduled, const GpuLimits& limits,
                                        std::vector<DeviceKernel>& kernels,
                                        const PassObserver& observer) {
  TC_RETURN_IF_ERROR(RefuseHostCalls(scheduled));
  Passes passes(scheduled.WithBody(WithoutPrefetches(scheduled.body)), observer);
  // These go as in Lower. A device may lack float64.
  passes.After("widen narrow sums", WidenNarrowSums(passes.func()));
  passes.After("expand math", ExpandMath(passes.body(), /*may_use_float64=*/false));
  passes.After("remove blocks", RemoveBlocks(passes.body()));
  passes.After("shrink temporaries", ShrinkTemporaries(passes.body()));
  Facts facts;
  passes.After("share out scans and scatters",
               ShareOutLoops(passes.body(), facts, limits, /*is_in_group=*/false));
  passes.After("flatten buffers", Simplify(FlattenBuffers(passes.func())));
  passes.After("zero temporaries",
               ZeroTemporaries(passes.body(), LoopKind::kSerial, LoopKind::kParallel));
  passes.After("interleave virtual threads", InterleaveVirtualThreads(passes.body()));
  passes.After("settle bindings", SettleBindings(passes.func(), limits));
  passes.After("split host",
               SplitHost(passes.func(), [&](const Stmt& work, const std::vector<Expr>& known) {
                 return AddKernel(work, known, limits, kernels, passes);
               }));
  TC_RETURN_IF_ERROR(passes.status());
  return LoweredFunc{passes.func(), Index(0)};
}

}  // namespace tensorc
