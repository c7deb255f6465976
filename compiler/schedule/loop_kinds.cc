#include "compiler/schedule/loop_kinds.h"

#include <algorithm>
#include <iterator>
#include <utility>

#include "compiler/analysis/dependence.h"
#include "compiler/ir/printer.h"
#include "compiler/schedule/nest.h"
#include "compiler/schedule/primitives.h"

namespace tensorc {
namespace {

constexpr absl::string_view kThreadAxes[] = {
    "blockIdx.x",  "blockIdx.y", "blockIdx.z", "threadIdx.x", "threadIdx.y",
    "threadIdx.z", "vthread",    "vthread.x",  "vthread.y",   "vthread.z"};

absl::StatusOr<Outcome> WithKind(const Func& func, const Site& site, LoopKind kind,
                                 const std::string& thread) {
  if (kind != LoopKind::kUnrolled) {
    if (const auto hazard = FindCarriedHazard(site.stmt(), FactsAt(site))) {
      const bool suggests = hazard->reason.ends_with("reduces over it");
      return Refuse(hazard->reason, suggests ? "; use rfactor first" : "");
    }
  }
  For loop = site.loop();
  loop.kind = kind;
  loop.thread = thread;
  return Outcome{Replace(func, site, MakeStmt(std::move(loop), site.stmt()->pos)), {}, {}};
}

absl::StatusOr<Outcome> EditAnnotations(const Func& func, const Value& block_or_loop,
                                        absl::FunctionRef<absl::Status(Annotations&)> edit) {
  const auto* block = block_or_loop.As<BlockHandle>();
  if (block != nullptr && block->id == kRootBlock) {
    Func result = func;
    TC_RETURN_IF_ERROR(edit(result.annotations));
    return Outcome{std::move(result), {}, {}};
  }
  TC_ASSIGN_OR_RETURN(const Site site, FindLoopOrBlock(func, block_or_loop));
  StmtVariant what = site.stmt()->what;
  TC_RETURN_IF_ERROR(
      edit(block != nullptr ? std::get<Block>(what).annotations : std::get<For>(what).annotations));
  return Outcome{Replace(func, site, MakeStmt(std::move(what), site.stmt()->pos)), {}, {}};
}

}  // namespace

absl::StatusOr<Outcome> SetLoopKind(const Func& func, const Var& loop, LoopKind kind) {
  TC_ASSIGN_OR_RETURN(const Site site, FindLoop(func, loop));
  if (kind == LoopKind::kUnrolled && !AsInt(FactsAt(site).Simplify(site.loop().extent))) {
    return Refuse("its extent ", ToScript(site.loop().extent), " is not a constant; split it first");
  }
  return WithKind(func, site, kind, "");
}

absl::StatusOr<Outcome> BindToThread(const Func& func, const Var& loop, const std::string& thread) {
  if (std::find(std::begin(kThreadAxes), std::end(kThreadAxes), thread) == std::end(kThreadAxes)) {
    return Refuse("there is no thread axis '", thread,
                  "'; use blockIdx, threadIdx or vthread with .x, .y or .z");
  }
  TC_ASSIGN_OR_RETURN(const Site site, FindLoop(func, loop));
  return WithKind(func, site, LoopKind::kThreadBound, thread);
}

absl::StatusOr<Outcome> Annotate(const Func& func, const Value& block_or_loop,
                                 const std::string& key, const Value& value) {
  return EditAnnotations(func, block_or_loop, [&](Annotations& annotations) {
    if (const auto* flag = value.As<bool>()) {
      annotations[key] = int64_t{*flag};
    } else if (const auto* integer = value.As<int64_t>()) {
      annotations[key] = *integer;
    } else if (const auto* number = value.As<double>()) {
      annotations[key] = *number;
    } else if (const auto* text = value.As<std::string>()) {
      annotations[key] = *text;
    } else {
      return Refuse("the value must be a number or a string");
    }
    return absl::OkStatus();
  });
}

absl::StatusOr<Outcome> Unannotate(const Func& func, const Value& block_or_loop,
                                   const std::string& key) {
  return EditAnnotations(func, block_or_loop, [&](Annotations& annotations) {
    return annotations.erase(key) == 1 ? absl::OkStatus() : Refuse("it has no annotation '", key, "'");
  });
}

}  // namespace tensorc
