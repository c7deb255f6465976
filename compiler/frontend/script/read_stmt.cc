// The part of FuncReader that reads statements.

#include <optional>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_replace.h"
#include "compiler/frontend/script/func_reader.h"
#include "compiler/frontend/script/reassigned.h"
#include "compiler/ir/ops.h"
#include "compiler/ir/promotion.h"
#include "compiler/ir/typing.h"

namespace tensorc {
namespace {

bool IsSequence(const Syntax& syntax) {
  return syntax.kind == SyntaxKind::kTuple || syntax.kind == SyntaxKind::kList;
}

// Both of TVM's spellings, as the first.
std::string Unified(const std::string& name) {
  return absl::StrReplaceAll(name, {{"sblock_alloc", "alloc"}, {"sblock", "block"}});
}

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

// How many times `range(begin, end, step)` runs.
absl::StatusOr<Expr> TripCount(const Expr& begin, const Expr& end, int64_t step) {
  TC_RETURN_IF_ERROR(ExpectInteger(begin, "the start of a range"));
  TC_RETURN_IF_ERROR(ExpectInteger(end, "the end of a range"));
  // Rounding the negated quotient down rounds the quotient up, for a step of either sign.
  return Index(0) - FloorDiv(*Convert(kIndex, begin) - *Convert(kIndex, end), Index(step));
}

}  // namespace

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

absl::Status FuncReader::ReadSuite(const Syntax& suite) {
  const size_t mark = exprs_.Mark();
  for (const Syntax* statement : suite.children) {
    builder_.set_pos(statement->pos);
    if (!read_ahead_.contains(statement)) TC_RETURN_IF_ERROR(ReadStatement(*statement));
  }
  exprs_.Leave(mark);
  return absl::OkStatus();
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
    case SyntaxKind::kReturn: {
      const Syntax* result = statement.children[0];
      if (result == nullptr || (result->kind == SyntaxKind::kConstant && result->text == "None")) {
        return builder_.AddReturn({});
      }
      TC_ASSIGN_OR_RETURN(const Expr value, exprs_.ReadExpr(*result));
      return builder_.AddReturn(value);
    }
    case SyntaxKind::kWhile:
    case SyntaxKind::kIf: {
      const bool is_loop = statement.kind == SyntaxKind::kWhile;
      TC_ASSIGN_OR_RETURN(const Expr condition, exprs_.ReadExpr(statement[0]));
      TC_RETURN_IF_ERROR(is_loop ? builder_.BeginWhile(condition) : builder_.BeginIf(condition));
      TC_RETURN_IF_ERROR(ReadSuite(statement[1]));
      if (!is_loop && statement.children[2] != nullptr) {
        TC_RETURN_IF_ERROR(builder_.BeginElse());
        TC_RETURN_IF_ERROR(ReadSuite(statement[2]));
      }
      return builder_.End();
    }
    default:
      return exprs_.Fail(statement, "'def', 'class' and 'import' are not supported in a function");
  }
}

absl::Status FuncReader::Bind(const Syntax& name, const Entity& value, std::optional<DType> type) {
  const bool is_number = value.expr && value.expr.type() != kOpaque;
  if (!is_number && type) return exprs_.Fail(name, "'", name.text, "' needs a number");
  if (is_number && reassigned_.contains(&name)) {
    // As in `total = T.float32(0)`.
    const bool shows_type =
        !IsUntyped(value.expr) && (IsLiteral(value.expr) || value.Is(ExprKind::kCast));
    Expr held;
    if (!type && !shows_type) held = inference_.held.emplace(&name, value.expr).first->second;
    const DType own = type.value_or((held ? held : value.expr).type());
    TC_ASSIGN_OR_RETURN(const Buffer local, builder_.AddLocal(name.text, own, value.expr));
    const Expr load = MakeLoad(local, {}, name.pos);
    exprs_.Define(name.text, Named{{held ? LoadLike(held, load) : load},
                                   type ? NameKind::kLocal : NameKind::kInferredLocal,
                                   held ? &name : nullptr});
    // What it starts from may have grown since the last reading.
    if (held) return MakeRoom(name, *exprs_.Find(name.text), value.expr);
  } else if (!is_number || (!type && IsBare(value.expr))) {
    exprs_.Define(name.text, Named{value});
  } else {
    TC_ASSIGN_OR_RETURN(const Expr typed,
                        type ? exprs_.At(name, DeclaredAs(*type, value.expr)) : value.expr);
    TC_ASSIGN_OR_RETURN(const Var var, builder_.AddBind(name.text, typed));
    exprs_.Define(name.text, var);
  }
  return absl::OkStatus();
}

absl::Status FuncReader::MakeRoom(const Syntax& name, const Named& local, const Expr& value) {
  const DType type = local.value.expr.type();
  if (local.definition == nullptr) {
    if (type.is_float() || !value.type().is_float()) return absl::OkStatus();
    return exprs_.Fail(name, "'", name.text, "' began as ", TypeName(type), " but is given ",
                       "a float; declare its type, as in '", name.text, ": T.float32 = 0'");
  }
  Expr& held = inference_.held.at(local.definition);
  const absl::StatusOr<Expr> wider = Holding(held, value, /*may_grow_on=*/inference_.readings > 0);
  if (!wider.ok()) {
    return exprs_.Fail(name, "'", name.text, "' is given ", wider.status().message(),
                       "; declare its type, as in '", name.text, ": T.float64 = 0'");
  }
  if (*wider == held) return absl::OkStatus();
  held = *wider;
  inference_.grown = local.definition;
  // The rest of this reading only serves to find what else has to grow.
  const Buffer stand_in({.name = name.text, .type = held.type()});
  exprs_.Redefine(name.text, LoadLike(held, MakeLoad(stand_in, {})));
  return absl::OkStatus();
}

absl::Status FuncReader::Unpack(const Syntax& targets, const Entity& value) {
  const size_t count = targets.children.size();
  if (!value.items || value.items->size() != count) {
    return exprs_.Fail(targets, "expected ", count, " values to unpack");
  }
  // As in Python, all the values are computed before any is stored.
  std::vector<Entity> items = *value.items;
  for (Entity& item : items) {
    if (!item.expr || !item.expr->reads_memory || item.expr.type() == kOpaque) continue;
    TC_ASSIGN_OR_RETURN(item.expr, builder_.AddBind("item", item.expr));
  }
  for (size_t i = 0; i < count; ++i) {
    TC_RETURN_IF_ERROR(Assign(targets[i], items[i], std::nullopt, false));
  }
  return absl::OkStatus();
}

absl::Status FuncReader::Assign(const Syntax& target, const Entity& value,
                                std::optional<DType> type, bool defines) {
  if (IsSequence(target)) return Unpack(target, value);
  if (target.kind == SyntaxKind::kName) {
    // A tuple holds expressions, not their values, which a store could change before they are used.
    if (value.items) {
      for (const Entity& item : *value.items) {
        if (!item.items && !(item.expr && item.expr->reads_memory)) continue;
        return exprs_.Fail(target, "a named tuple cannot hold loads, calls or other tuples");
      }
    }
    if (defines || !exprs_.IsDefinedSince(target.text, outer_names_))
      return Bind(target, value, type);
    const Named& named = *exprs_.Find(target.text);
    if (named.kind != NameKind::kLocal && named.kind != NameKind::kInferredLocal) {
      return exprs_.Fail(target, "'", target.text, "' cannot be assigned: it is a loop variable, ",
                         "an axis, a size, a buffer or a T.let");
    }
    const DType known = named.value.expr.type();
    if (type && type != known) {
      return exprs_.Fail(target, "'", target.text, "' already has type ", TypeName(known));
    }
    if (named.kind == NameKind::kInferredLocal && ExpectValue(value.expr).ok()) {
      TC_RETURN_IF_ERROR(MakeRoom(target, named, value.expr));
    }
  }
  if (target.kind != SyntaxKind::kName && target.kind != SyntaxKind::kSubscript) {
    return exprs_.Fail(target, "this cannot be assigned to");
  }
  TC_ASSIGN_OR_RETURN(const Expr element, exprs_.ReadExpr(target));
  if (element.kind() != ExprKind::kLoad) return exprs_.Fail(target, "this cannot be assigned to");
  return builder_.AddStore(element->buffer, element->operands, value.expr);
}

absl::Status FuncReader::ReadAssign(const Syntax& statement) {
  const Syntax& target = statement[0];
  const Syntax& source = statement[1];
  const std::string callee = Unified(exprs_.BuiltinCalled(source));
  if (absl::StartsWith(callee, "axis.")) return ReadAxes(target, source, callee.substr(5));
  if (callee == "match_buffer" || callee == "alloc_buffer") {
    TC_ASSIGN_OR_RETURN(const auto names, NamesIn(target, 1));
    if (callee == "match_buffer") return MatchBuffer(*names[0], source);
    TC_ASSIGN_OR_RETURN(const Buffer buffer, ReadBuffer(source, names[0]->text, false));
    exprs_.Define(names[0]->text, MakeBufferRef(buffer));
    return builder_.AddAllocate(buffer);
  }
  TC_ASSIGN_OR_RETURN(const Var declared, exprs_.ReadDeclaration(source, target.text));
  if (declared && target.kind == SyntaxKind::kName) {
    exprs_.Define(target.text, declared);
    return absl::OkStatus();
  }
  std::optional<DType> type;
  const Syntax* annotation = statement.children[2];
  if (annotation != nullptr && exprs_.Builtin(*annotation) != "let") {
    const bool is_let =
        annotation->kind == SyntaxKind::kSubscript && exprs_.Builtin((*annotation)[0]) == "let";
    TC_ASSIGN_OR_RETURN(type, exprs_.ReadType(is_let ? (*annotation)[1] : *annotation));
  }
  TC_ASSIGN_OR_RETURN(const Entity value, exprs_.Read(source));
  const bool is_let = annotation != nullptr && AlwaysDefines(statement);
  if (!is_let || target.kind != SyntaxKind::kName) return Assign(target, value, type, false);
  if (reassigned_.contains(&target)) {
    return exprs_.Fail(target, "'", target.text, "' is a T.let, but is assigned again");
  }
  return Assign(target, value, type, true);
}

absl::Status FuncReader::ReadAugAssign(const Syntax& statement) {
  const Syntax& target = statement[0];
  TC_ASSIGN_OR_RETURN(const Expr old, exprs_.ReadExpr(target));
  if (old->has_effect) {
    return exprs_.Fail(target, "the index would be computed twice; bind it to a name first");
  }
  TC_ASSIGN_OR_RETURN(const Expr operand, exprs_.ReadExpr(statement[1]));
  TC_ASSIGN_OR_RETURN(
      const Expr value,
      exprs_.At(statement, TypedIntrinsic(statement.text, {old, operand}, statement.pos)));
  return Assign(target, {value}, std::nullopt, false);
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
    TC_ASSIGN_OR_RETURN(end,
                        args[1] != nullptr ? exprs_.ReadExpr(*args[1]) : ReadEnd(begin, *args[4]));
  } else {
    end = std::exchange(begin, BareInt(0));
  }
  TC_ASSIGN_OR_RETURN(const int64_t step, args[2] != nullptr ? exprs_.ReadInt(*args[2]) : 1);
  if (step == 0) return exprs_.Fail(*args[2], "the step must not be zero");
  Var var;
  if (step == 1) {
    TC_ASSIGN_OR_RETURN(var, builder_.BeginFor(name.text, begin, end, kind, thread));
  } else {
    if (begin->reads_memory) {
      TC_ASSIGN_OR_RETURN(begin, builder_.AddBind("start", begin));
    }
    TC_ASSIGN_OR_RETURN(const Expr count, exprs_.At(call, TripCount(begin, end, step)));
    TC_ASSIGN_OR_RETURN(const Var trip,
                        builder_.BeginFor(name.text + "_trip", Index(0), count, kind));
    TC_ASSIGN_OR_RETURN(var, builder_.AddCounter(name.text, begin, end, trip * step));
  }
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
  size_t count = 1;
  if (callee == "grid") {
    if (call.children.back()->kind == SyntaxKind::kKeyword) {
      return exprs_.Fail(*call.children.back(), "T.grid takes only extents");
    }
    TC_ASSIGN_OR_RETURN(const std::vector<Expr> extents, exprs_.ReadPositional(call));
    count = extents.size();
    TC_ASSIGN_OR_RETURN(const auto names, NamesIn(loop[0], count));
    for (size_t i = 0; i < count; ++i) {
      TC_ASSIGN_OR_RETURN(const Var var, builder_.BeginFor(names[i]->text, BareInt(0), extents[i]));
      exprs_.Define(var->text, var);
    }
  } else if (path == "range" || LoopKindNamed(callee)) {
    TC_ASSIGN_OR_RETURN(const auto names, NamesIn(loop[0], 1));
    TC_RETURN_IF_ERROR(BeginLoop(*names[0], call));
  } else {
    return exprs_.Fail(call, "a loop over ", path.empty() ? "this" : "'" + path + "'",
                       " is not supported; use range, T.grid, T.serial, T.parallel, T.vectorized, ",
                       "T.unroll or T.thread_binding");
  }
  TC_RETURN_IF_ERROR(ReadSuite(loop[2]));
  exprs_.Leave(mark);
  for (size_t i = 0; i < count; ++i) TC_RETURN_IF_ERROR(builder_.End());
  return absl::OkStatus();
}

absl::Status FuncReader::ReadWith(const Syntax& with) {
  const Syntax& call = with[0];
  const std::string callee = Unified(exprs_.BuiltinCalled(call));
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
      TC_ASSIGN_OR_RETURN(const std::string text, exprs_.ReadString(*part));
      check.message += text;
    }
  }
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
  if (!value.expr || !value.expr->buffer) return exprs_.Fail(region, "expected part of a buffer");
  return absl::OkStatus();
}

absl::Status FuncReader::ReadEffect(const Syntax& syntax) {
  if (syntax.kind == SyntaxKind::kString || syntax.kind == SyntaxKind::kConstant) {
    return absl::OkStatus();
  }
  const std::string callee = Unified(exprs_.BuiltinCalled(syntax));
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
    if (syntax.kind == SyntaxKind::kCall && !IsIntrinsic(callee) &&
        !DottedName(syntax[0]).empty()) {
      return exprs_.Fail(syntax[0], "'", DottedName(syntax[0]),
                         "' is not supported as a statement");
    }
    TC_RETURN_IF_ERROR(exprs_.Read(syntax).status());
    return exprs_.Fail(syntax, "this value is not used; store it, or pass it to T.evaluate");
  }
  TC_ASSIGN_OR_RETURN(const auto args, exprs_.Arguments(syntax, 1, {"value", "dtype"}));
  const std::string inner = exprs_.BuiltinCalled(*args[0]);
  if (callee == "evaluate" && (inner == "ret" || inner == "call_packed" || inner == "assume")) {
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
