#include "compiler/schedule/loops/loop_kinds.h"

#include <utility>

#include "compiler/analysis/dependence.h"
#include "compiler/ir/printer.h"
#include "compiler/schedule/edit/nest.h"

namespace tensorc {
namespace {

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

absl::StatusOr<Outcome> SetLoopKind(const Func& func, const Var& var, LoopKind kind,
                                    const std::string& thread) {
  TC_ASSIGN_OR_RETURN(const Site site, FindLoop(func, var));
  const Facts facts = FactsAt(site);
  For loop = site.loop();
  if (kind == LoopKind::kUnrolled) {
    if (!AsInt(facts.Simplify(loop.extent))) {
      return Refuse("its extent ", ToScript(loop.extent), " is not a constant; split it first");
    }
  } else if (const auto hazard = FindCarriedHazard(site.stmt(), facts)) {
    const bool reduces = hazard->reason.ends_with("reduces over it");
    return Refuse(hazard->reason, reduces ? "; use rfactor first" : "");
  }
  loop.kind = kind;
  loop.thread = thread;
  return Outcome{Replace(func, site, MakeStmt(std::move(loop), site.stmt()->pos)), {}, {}};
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
    return annotations.erase(key) == 1 ? absl::OkStatus()
                                       : Refuse("it has no annotation '", key, "'");
  });
}

}  // namespace tensorc
