// The part of FuncReader that reads statements.

#include <optional>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_replace.h"
#include "compiler/frontend/script/func_reader.h"
#include "compiler/ir/ops.h"
#include "compiler/ir/promotion.h"
#include "compiler/ir/typing.h"

namespace tensorc {
namespace {

std::optional<AxisKind> AxisKindNamed(absl::string_view name) {
  if (name == "S" || name == "spatial") return AxisKind::kSpatial;
  if (name == "R" || name == "reduce") return AxisKind::kReduce;
  if (name == "opaque" || name == "scan") return AxisKind::kOpaque;
  return std::nullopt;
}

std::optional<LoopKind> LoopKindNamed(absl::string_view name) {
  if (name == "serial") return LoopKind::kSerial;
  if (name == "parallel") return LoopKind::kParallel;
  if (name == "vectorized") return LoopKind::kVectorized;
  if (name == "unroll") return LoopKind::kUnrolled;
  if (name == "thread_binding") return LoopKind::kThreadBound;
  return std::nullopt;
}

}  // namespace

bool IsSequence(const Syntax& syntax) {
  return syntax.kind == SyntaxKind::kTuple || syntax.kind == SyntaxKind::kList;
}

std::string CalleeOf(const ExprReader& exprs, const Syntax& syntax) {
  return absl::StrReplaceAll(exprs.BuiltinCalled(syntax),
                             {{"sblock_alloc", "alloc"}, {"sblock", "block"}});
}

absl::StatusOr<std::vector<const Syntax*>> FuncReader::NamesIn(const Syntax& target,
                                                               size_t count) const {
  const std::vector<const Syntax*> names =
      IsSequence(target) ? target.children : std::vector{&target};
  for (const Syntax* name : names) {
    if (name->kind != SyntaxKind::kName) return exprs_.Fail(*name, "expected a name");
  }
  if (names.size() != count) {
    return exprs_.Fail(target, "expected ", count, count == 1 ? " name" : " names",
                       " here, but got ", names.size());
  }
  return names;
}

absl::Status FuncReader::ReadStatement(const Syntax& statement) {
  switch (statement.kind) {
    case SyntaxKind::kPass:
      return absl::OkStatus();
    case SyntaxKind::kEvaluate:
      return ReadEffect(statement[0]);
    case SyntaxKind::kAssign:
      return ReadAssign(statement);
    case SyntaxKind::kAugAssign:
      return ReadAugAssign(statement);
    case SyntaxKind::kFor:
      return ReadFor(statement);
    case SyntaxKind::kWith:
      return ReadWith(statement);
    case SyntaxKind::kAssert:
      return ReadAssert(statement);
    case SyntaxKind::kReturn:
      return ReadReturn(statement);
    case SyntaxKind::kWhile:
      return ReadWhile(statement);
    case SyntaxKind::kIf:
      return ReadIf(statement);
    case SyntaxKind::kBreak:
    case SyntaxKind::kContinue:
      has_left_ = true;
      return statement.kind == SyntaxKind::kBreak ? builder_.AddBreak(targets_.of_break)
                                                  : builder_.AddContinue(targets_.of_continue);
    case SyntaxKind::kDef:
      return exprs_.DefineFunction(statement);
    case SyntaxKind::kImport:
      exprs_.Import(statement);
      return absl::OkStatus();
    default:
      return exprs_.Fail(statement,
                         "'class' is not supported in a function; use a tuple or a dictionary");
  }
}

absl::Status FuncReader::LaunchThread(const Syntax& name, const Syntax& call) {
  TC_ASSIGN_OR_RETURN(const auto args, exprs_.Arguments(call, 2, {"thread", "extent"}));
  TC_ASSIGN_OR_RETURN(const std::string thread, exprs_.ReadString(*args[0]));
  TC_ASSIGN_OR_RETURN(const Expr extent, exprs_.ReadExpr(*args[1]));
  TC_ASSIGN_OR_RETURN(const Var var, builder_.BeginFor(name.text, BareInt(0), extent,
                                                       LoopKind::kThreadBound, thread));
  exprs_.Define(name.text, var);
  return absl::OkStatus();
}

absl::StatusOr<Expr> FuncReader::ReadEnd(const Expr& begin, const Syntax& extent) {
  TC_ASSIGN_OR_RETURN(const Expr count, exprs_.ReadExpr(extent));
  if (!begin.type().is_integer() || !count.type().is_integer())
    return exprs_.Fail(extent, "a range needs integers");
  return MakeBinary(ExprKind::kAdd, *Convert(kIndex, begin), *Convert(kIndex, count));
}

absl::Status FuncReader::ReadAxes(const Syntax& target, const Syntax& call,
                                  const std::string& callee) {
  if (callee == "remap") {
    TC_ASSIGN_OR_RETURN(const auto args, exprs_.Arguments(call, 2, {"kinds", "bindings", "dtype"}));
    TC_ASSIGN_OR_RETURN(const std::string kinds, exprs_.ReadString(*args[0]));
    TC_ASSIGN_OR_RETURN(const std::vector<Expr> loops, exprs_.ReadExprs(*args[1]));
    if (kinds.size() != loops.size() || kinds.find_first_not_of("SR") != std::string::npos) {
      return exprs_.Fail(*args[0], "expected an S or an R for each of the ", loops.size(),
                         " loops");
    }
    TC_ASSIGN_OR_RETURN(const auto names, NamesIn(target, loops.size()));
    for (size_t i = 0; i < loops.size(); ++i) {
      TC_ASSIGN_OR_RETURN(
          const Var axis,
          builder_.AddAxisOfLoop(names[i]->text, *AxisKindNamed(kinds.substr(i, 1)), loops[i]));
      exprs_.Define(axis->text, axis);
    }
    return absl::OkStatus();
  }
  const std::optional<AxisKind> kind = AxisKindNamed(callee);
  if (!kind) return exprs_.Fail(call[0], "'", DottedName(call[0]), "' is not supported");
  TC_ASSIGN_OR_RETURN(const auto names, NamesIn(target, 1));
  TC_ASSIGN_OR_RETURN(const auto args,
                      exprs_.Arguments(call, 2, {"dom", "binding", "dtype", "extent"}));
  TC_ASSIGN_OR_RETURN(std::vector<Expr> range, exprs_.ReadExprs(*args[0]));
  if (range.size() == 1 && args[3] != nullptr) {
    TC_ASSIGN_OR_RETURN(const Expr end, ReadEnd(range[0], *args[3]));
    range.push_back(end);
  }
  if (range.size() == 1) range.insert(range.begin(), BareInt(0));
  if (range.size() != 2) return exprs_.Fail(*args[0], "expected an extent or (begin, end)");
  TC_ASSIGN_OR_RETURN(const Expr value, exprs_.ReadExpr(*args[1]));
  TC_ASSIGN_OR_RETURN(const Var axis,
                      builder_.AddAxis(names[0]->text, *kind, range[0], range[1], value));
  exprs_.Define(axis->text, axis);
  return absl::OkStatus();
}

absl::Status FuncReader::BeginLoop(const Syntax& name, const Syntax& call) {
  const bool is_range = DottedName(call[0]) == "range";
  const LoopKind kind = is_range ? LoopKind::kSerial : *LoopKindNamed(exprs_.Builtin(call[0]));
  const bool is_bound = kind == LoopKind::kThreadBound;
  TC_ASSIGN_OR_RETURN(auto args, exprs_.Arguments(call, 1,
                                                  {"start", "stop", is_bound ? "thread" : "step",
                                                   "annotations", "extent"}));
  std::string thread;
  if (is_bound) {
    // The thread may stand in the place of the end: T.thread_binding(8, "threadIdx.x").
    const Syntax* tag = std::exchange(args[args[2] != nullptr ? 2 : 1], nullptr);
    if (tag == nullptr) return exprs_.Fail(call, "T.thread_binding needs its 'thread'");
    TC_ASSIGN_OR_RETURN(thread, exprs_.ReadString(*tag));
  }
  TC_ASSIGN_OR_RETURN(Expr begin, exprs_.ReadExpr(*args[0]));
  Expr end;
  if (args[1] != nullptr && args[4] != nullptr)
    return exprs_.Fail(call, "give an end or an extent, not both");
  if (args[1] != nullptr || args[4] != nullptr) {
    Entities start = {{begin}};
    TC_ASSIGN_OR_RETURN(const Entity stop, args[1] != nullptr ? exprs_.ReadAfter(start, *args[1])
                                                              : AsEntity(ReadEnd(begin, *args[4])));
    TC_ASSIGN_OR_RETURN(end, exprs_.NumberOf(stop, call));
    begin = start[0].expr;
  } else {
    end = std::exchange(begin, BareInt(0));
  }
  Entities bounds = {{begin}, {end}};
  TC_ASSIGN_OR_RETURN(const Entity step,
                      args[2] != nullptr ? exprs_.ReadAfter(bounds, *args[2]) : Entity());
  TC_ASSIGN_OR_RETURN(const Var var, args[2] != nullptr
                                         ? builder_.BeginSteps(name.text, bounds[0].expr,
                                                               bounds[1].expr, step.expr, kind)
                                         : builder_.BeginFor(name.text, begin, end, kind, thread));
  exprs_.Define(name.text, var);
  if (args[3] == nullptr) return absl::OkStatus();
  TC_ASSIGN_OR_RETURN(const Annotations annotations, ReadAnnotations(*args[3]));
  for (const auto& [key, value] : annotations) builder_.Annotate(key, value);
  return absl::OkStatus();
}

absl::Status FuncReader::ReadFor(const Syntax& loop) {
  const Syntax& call = loop[1];
  const std::string callee = exprs_.BuiltinCalled(call);
  const std::string path = call.kind == SyntaxKind::kCall ? DottedName(call[0]) : "";
  const size_t mark = exprs_.Mark();
  const size_t outermost = builder_.depth() + 1;
  size_t count = 1;
  if (callee == "grid") {
    if (call.children.back()->kind == SyntaxKind::kKeyword) {
      return exprs_.Fail(*call.children.back(), "T.grid takes only extents");
    }
    TC_ASSIGN_OR_RETURN(const std::vector<Expr> extents, exprs_.ReadPositional(call));
    count = extents.size();
    // One name takes all the indices as a tuple.
    const bool is_tuple = count != 1 && loop[0].kind == SyntaxKind::kName;
    TC_ASSIGN_OR_RETURN(const auto names,
                        is_tuple ? std::vector(count, &loop[0]) : NamesIn(loop[0], count));
    Entities indices;
    for (size_t i = 0; i < count; ++i) {
      TC_ASSIGN_OR_RETURN(const Var var, builder_.BeginFor(names[i]->text, BareInt(0), extents[i]));
      exprs_.Define(var->text, var);
      indices.push_back({var});
    }
    if (is_tuple) exprs_.Define(loop[0].text, Named{TupleOf(std::move(indices))});
  } else if (path == "range" || LoopKindNamed(callee)) {
    TC_ASSIGN_OR_RETURN(const auto names, NamesIn(loop[0], 1));
    TC_RETURN_IF_ERROR(BeginLoop(*names[0], call));
  } else {
    return ReadLoopOverItems(loop);
  }
  TC_RETURN_IF_ERROR(ReadLoopBody(loop[2], outermost));
  exprs_.Leave(mark);
  for (size_t i = 0; i < count; ++i) TC_RETURN_IF_ERROR(builder_.End());
  return absl::OkStatus();
}

absl::Status FuncReader::ReadWith(const Syntax& with) {
  const Syntax& call = with[0];
  const std::string callee = CalleeOf(exprs_, call);
  if (callee == "launch_thread" && with.children[2] != nullptr) {
    const size_t mark = exprs_.Mark();
    TC_RETURN_IF_ERROR(LaunchThread(with[2], call));
    TC_RETURN_IF_ERROR(ReadSuite(with[1]));
    exprs_.Leave(mark);
    return builder_.End();
  }
  if (callee != "block" && callee != "init") {
    return exprs_.Fail(call, "'with ", DottedName(call.kind == SyntaxKind::kCall ? call[0] : call),
                       "' is not supported; use T.block or T.init");
  }
  const bool lists_axes = call.children.size() > 1 && IsSequence(call[1]);
  const Syntax* target = with.children[2];
  if ((lists_axes && !call[1].children.empty()) ||
      (target != nullptr && !(IsSequence(*target) && target->children.empty()))) {
    return exprs_.Fail(call, "axes in the head of T.block are not supported; use T.axis inside it");
  }
  if (callee == "init") {
    TC_RETURN_IF_ERROR(exprs_.Arguments(call, 0, {}).status());
    TC_RETURN_IF_ERROR(builder_.BeginInit());
  } else {
    TC_ASSIGN_OR_RETURN(const auto args, lists_axes ? exprs_.Arguments(call, 0, {"axes", "name"})
                                                    : exprs_.Arguments(call, 0, {"name"}));
    TC_ASSIGN_OR_RETURN(std::string name,
                        args.back() != nullptr ? exprs_.ReadString(*args.back()) : std::string());
    TC_RETURN_IF_ERROR(builder_.BeginBlock(std::move(name)));
  }
  TC_RETURN_IF_ERROR(ReadSuite(with[1]));
  has_left_ = false;
  return builder_.End();
}

absl::Status FuncReader::ReadAssert(const Syntax& statement) {
  Assert check{.message = "assertion failed"};
  TC_ASSIGN_OR_RETURN(check.condition, exprs_.ReadExpr(statement[0]));
  if (const Syntax* message = statement.children[1]) {
    if (message->kind == SyntaxKind::kCall && (*message)[0].kind == SyntaxKind::kAttribute &&
        (*message)[0].text == "format") {
      TC_ASSIGN_OR_RETURN(check.values, exprs_.ReadPositional(*message));
      message = (*message)[0].children[0];
    }
    // Newer versions of TVM print ("RuntimeError", ["part", ...]).
    const bool has_parts = message->kind == SyntaxKind::kTuple && message->children.size() == 2 &&
                           (*message)[1].kind == SyntaxKind::kList;
    check.message.clear();
    for (const Syntax* part : has_parts ? (*message)[1].children : std::vector{message}) {
      TC_ASSIGN_OR_RETURN(const std::string text, part->kind == SyntaxKind::kFormat
                                                      ? exprs_.ReadFormat(*part, &check.values)
                                                      : exprs_.ReadString(*part));
      check.message += text;
    }
  }
  has_left_ = statement[0].text == "False";
  return builder_.AddAssert(std::move(check));
}

absl::Status FuncReader::ReadCheck(const Syntax& call) {
  TC_ASSIGN_OR_RETURN(const std::vector<Expr> args, exprs_.ReadPositional(call));
  if (args.size() < 2 || args[1].kind() != ExprKind::kString) {
    return exprs_.Fail(call, "T.check_bounds takes a condition, a message and its values");
  }
  return builder_.AddAssert({args[0], args[1]->text, {args.begin() + 2, args.end()}, true});
}

// What a block reads and writes is computed, so what it declares only has to name buffers.
absl::Status FuncReader::CheckRegion(const Syntax& region) {
  if (IsSequence(region)) {
    for (const Syntax* item : region.children) TC_RETURN_IF_ERROR(CheckRegion(*item));
    return absl::OkStatus();
  }
  TC_ASSIGN_OR_RETURN(const Entity value,
                      exprs_.Read(region.kind == SyntaxKind::kSubscript ? region[0] : region));
  if (!value.view && (!value.expr || !value.expr->buffer))
    return exprs_.Fail(region, "expected part of a buffer");
  return absl::OkStatus();
}

absl::Status FuncReader::ReadEffect(const Syntax& syntax) {
  if (syntax.kind == SyntaxKind::kString || syntax.kind == SyntaxKind::kConstant) {
    return absl::OkStatus();
  }
  const std::string callee = CalleeOf(exprs_, syntax);
  if (callee == "Assert" && syntax.children.size() == 3) {
    return ReadAssert({.kind = SyntaxKind::kAssert,
                       .pos = syntax.pos,
                       .children = {syntax.children[1], syntax.children[2]}});
  }
  if (callee == "tvm_storage_sync") return builder_.AddBarrier();
  if (callee.starts_with("atomic_"))
    return exprs_.ReadAtomic(syntax, callee.substr(callee.find('_') + 1), false).status();
  if (callee == "reads" || callee == "writes") {
    for (size_t i = 1; i < syntax.children.size(); ++i) TC_RETURN_IF_ERROR(CheckRegion(syntax[i]));
    return absl::OkStatus();
  }
  if (callee == "check_bounds") return ReadCheck(syntax);
  if (callee == "call_packed") {
    TC_ASSIGN_OR_RETURN(const Expr call, exprs_.ReadHostCall(syntax, kVoid));
    return builder_.AddEvaluate(call);
  }
  if (callee == "func_attr" || callee == "block_attr") {
    TC_ASSIGN_OR_RETURN(const auto args, exprs_.Arguments(syntax, 1, {"attrs"}));
    TC_ASSIGN_OR_RETURN(const Annotations annotations, ReadAnnotations(*args[0]));
    for (const auto& [key, value] : annotations) {
      callee == "func_attr" ? builder_.AnnotateFunc(key, value) : builder_.Annotate(key, value);
    }
    return absl::OkStatus();
  }
  if (callee != "evaluate" && callee != "ret" && callee != "where" && callee != "assume" &&
      callee != "prefetch") {
    const bool is_call = syntax.kind == SyntaxKind::kCall;
    if (is_call && !IsIntrinsic(callee) && (!callee.empty() || syntax[0].text == "print")) {
      return exprs_.Fail(syntax[0], "'", DottedName(syntax[0]), "' is not supported as a statement",
                         callee.empty() ? "; call the host with T.call_packed" : "");
    }
    const size_t start = builder_.position();
    TC_ASSIGN_OR_RETURN(const Entity value, exprs_.Read(syntax));
    if (value.is_none() || builder_.position() != start) {
      return MapNumbers(value,
                        [&](const Expr& number) -> absl::StatusOr<Expr> {
                          TC_RETURN_IF_ERROR(builder_.AddEvaluate(number));
                          return number;
                        })
          .status();
    }
    return exprs_.Fail(syntax, "this value is not used; store it, or pass it to T.evaluate");
  }
  TC_ASSIGN_OR_RETURN(const auto args, exprs_.Arguments(syntax, 1, {"value", "dtype"}));
  const std::string inner = exprs_.BuiltinCalled(*args[0]);
  if (callee == "evaluate" && (inner == "ret" || inner == "call_packed" || inner == "assume" ||
                               inner == "tvm_storage_sync" || inner.starts_with("atomic_"))) {
    return ReadEffect(*args[0]);
  }
  TC_ASSIGN_OR_RETURN(const Expr value, exprs_.ReadExpr(*args[0]));
  if (callee == "ret") return builder_.AddReturn(value);
  if (callee == "where") return builder_.AddPredicate(value);
  // An assumption is never relied on, because a false one would make a result wrong.
  if (callee != "prefetch") return builder_.AddEvaluate(value);
  if (value.kind() != ExprKind::kLoad) return exprs_.Fail(*args[0], "expected an element");
  return builder_.AddPrefetch(value->buffer, value->operands);
}

}  // namespace tensorc
