#include "compiler/ir/builder.h"

#include <algorithm>
#include <utility>

#include "compiler/base/error.h"
#include "compiler/ir/barriers.h"
#include "compiler/ir/equal.h"
#include "compiler/ir/limits.h"
#include "compiler/ir/ops.h"
#include "compiler/ir/promotion.h"
#include "compiler/ir/traverse.h"
#include "compiler/ir/typing.h"
#include "compiler/ir/widen.h"

namespace tensorc {
namespace {

constexpr size_t kMaxAssertValues = 4;

Expr AsIndex(const Expr& integer) {
  return IsLiteral(integer) ? *Convert(kIndex, integer) : Converted(kIndex, integer);
}

// Whether `end` is `begin + extent`. Two host calls are two values, however alike they look.
bool StartsFrom(const Expr& end, const Expr& begin) {
  if (end.kind() != ExprKind::kAdd) return false;
  const bool is_same = end[0] == begin || (end[0].kind() == ExprKind::kCast && end[0][0] == begin);
  return (is_same || !begin->has_effect) && Equal(AsIndex(end[0]), AsIndex(begin));
}

// Undoes the sum in `range(begin, begin + extent)`.
Expr ExtentOf(const Expr& begin, const Expr& end) {
  if (IsInt(begin, 0)) return end;
  if (AsInt(begin) && AsInt(end)) {
    return begin->int_value < end->int_value ? AsIndex(end) - AsIndex(begin) : Index(0);
  }
  if (StartsFrom(end, begin)) return end[1];
  return MakeBinary(ExprKind::kSub, AsIndex(end), AsIndex(begin), end->pos);
}

bool IsThreadName(const std::string& name) {
  for (const char* family : {"blockIdx.", "threadIdx.", "vthread."}) {
    for (const char* dimension : {"x", "y", "z"}) {
      if (name == absl::StrCat(family, dimension)) return true;
    }
  }
  return name == "vthread";
}

bool NeverFallsThrough(const Stmt& stmt) {
  if (!stmt) return false;
  if (const auto* seq = stmt.As<Seq>()) {
    return std::any_of(seq->stmts.begin(), seq->stmts.end(), NeverFallsThrough);
  }
  if (const auto* branch = stmt.As<If>()) {
    return NeverFallsThrough(branch->then_body) && NeverFallsThrough(branch->else_body);
  }
  if (const auto* block = stmt.As<Block>()) {
    return IsInt(block->predicate, 1) && NeverFallsThrough(block->body);
  }
  if (const auto* loop = stmt.As<While>()) return IsInt(loop->condition, 1);
  if (const auto* check = stmt.As<Assert>()) return IsInt(check->condition, 0);
  return stmt.As<Return>() != nullptr;
}

// The parts of a block's head are computed before any of its axes is bound.
Expr WithoutAxes(const Expr& expr, const Block& block) {
  VarMap values;
  for (const Axis& axis : block.axes) values[axis.var] = Converted(axis.var.type(), axis.value);
  return Substitute(expr, values);
}

}  // namespace

FuncBuilder::FuncBuilder(std::string name, std::shared_ptr<const SourceFile> source, SourcePos pos)
    : pos_(pos), frames_(1) {
  func_.name = std::move(name);
  func_.source = std::move(source);
  func_.pos = pos;
}

absl::Status FuncBuilder::Fail(absl::string_view message) const {
  return Error(kProgramError, Diagnostic(func_.source.get(), pos_, message));
}

absl::Status FuncBuilder::Located(const absl::Status& status) const {
  return status.ok() ? status : Fail(status.message());
}

absl::Status FuncBuilder::AppendParam(Param param) {
  if (!param_names_.insert(param.name()).second) {
    return Fail(absl::StrCat("there are two parameters named '", param.name(), "'"));
  }
  func_.params.push_back(std::move(param));
  return absl::OkStatus();
}

absl::Status FuncBuilder::AddParam(const Buffer& buffer) {
  if (buffer->scope != Scope::kGlobal && buffer->scope != Scope::kConstant) {
    // Any target can keep a parameter in global memory, and none can take it elsewhere.
    return Fail(absl::StrCat("parameter '", buffer->name, "' must have the scope \"global\""));
  }
  if (!buffer->alignments.empty()) return Fail("only a temporary can have alignments");
  return AppendParam({.buffer = buffer});
}

absl::Status FuncBuilder::AddParam(const Var& scalar) {
  if (scalar.kind() != ExprKind::kVar) return Fail("a scalar parameter must be a variable");
  TC_RETURN_IF_ERROR(Located(Convert(scalar.type(), scalar).status()));
  return AppendParam({.var = scalar, .type = scalar.type()});
}

absl::Status FuncBuilder::SetResult(DType type) {
  if (returned_ && type.is_void()) return Fail("the function already returns a value");
  if (result_known_ && type != func_.result) {
    return Fail(absl::StrCat("the function already returns ", TypeName(func_.result)));
  }
  if (!type.is_void()) TC_RETURN_IF_ERROR(Located(Convert(type, BareInt(0)).status()));
  func_.result = type;
  result_known_ = true;
  return absl::OkStatus();
}

void FuncBuilder::Annotate(const std::string& key, Annotation value) {
  Annotations* annotations = &func_.annotations;
  for (Frame& frame : frames_) {
    if (auto* loop = std::get_if<For>(&frame.head)) annotations = &loop->annotations;
    if (auto* block = std::get_if<Block>(&frame.head)) annotations = &block->annotations;
  }
  (*annotations)[key] = std::move(value);
}

void FuncBuilder::AnnotateFunc(const std::string& key, Annotation value) {
  func_.annotations[key] = std::move(value);
}

absl::StatusOr<Stmt> FuncBuilder::Counted(const Stmt& written) {
  absl::Status status;
  const Stmt stmt = MapOwnExprs(written, [&](const Expr& expr) {
    const absl::StatusOr<Expr> limited = WithinLimits(expr);
    status.Update(limited.status());
    return limited.value_or(expr);
  });
  TC_RETURN_IF_ERROR(Located(status));
  int64_t nodes = nodes_;
  ForEachOwnExpr(stmt, [&](const Expr& expr) { nodes += expr->size; });
  if (nodes > kMaxFuncSize) {
    return Fail(absl::StrCat("the function is too large: the limit is ", kMaxFuncSize,
                             " operations, counting a shared expression at each use"));
  }
  if (statements_ == kMaxStatements) {
    return Fail(absl::StrCat("too many statements: the limit is ", kMaxStatements));
  }
  nodes_ = nodes;
  ++statements_;
  return stmt;
}

absl::Status FuncBuilder::Append(StmtVariant what) {
  TC_ASSIGN_OR_RETURN(Stmt stmt, Counted(MakeStmt(std::move(what), pos_)));
  frames_.back().stmts.push_back(std::move(stmt));
  return absl::OkStatus();
}

absl::Status FuncBuilder::Open(StmtVariant head, Part part) {
  if (std::ssize(frames_) > kMaxNesting) {
    return Fail(absl::StrCat("statements nest too deeply: the limit on nesting is ", kMaxNesting));
  }
  TC_ASSIGN_OR_RETURN(const Stmt counted, Counted(MakeStmt(std::move(head))));
  frames_.push_back({counted->what, part, pos_});
  return absl::OkStatus();
}

absl::StatusOr<Var> FuncBuilder::AddBind(std::string name, const Expr& value) {
  TC_RETURN_IF_ERROR(Located(ExpectValue(value)));
  Var var = MakeVar(name, value.type(), VarRole::kValue, pos_);
  if (IsUntyped(value) && value.type().is_float()) {
    var = With(var, {.has_wide_data = value->written->has_wide_data,
                     .wide = MakeVar(std::move(name), kFloat64, VarRole::kValue, pos_)});
  } else if (IsUntyped(value)) {
    var = With(var, {.range = RangeOf(value), .leaves = LeavesOf(value)});
  }
  TC_RETURN_IF_ERROR(Append(Bind{var, value}));
  return var;
}

absl::Status FuncBuilder::AddAllocate(const Buffer& buffer) {
  if (!buffer->strides.empty()) {
    return Fail(absl::StrCat("the temporary '", buffer->name, "' cannot declare strides"));
  }
  return Append(Allocate{buffer});
}

absl::StatusOr<Buffer> FuncBuilder::AddLocal(std::string name, DType type, const Expr& initial) {
  TC_RETURN_IF_ERROR(Located(Convert(type, initial).status()));
  Buffer local({.name = std::move(name), .type = type, .scope = Scope::kLocal, .pos = pos_});
  TC_RETURN_IF_ERROR(AddAllocate(local));
  TC_RETURN_IF_ERROR(AddStore(local, {}, initial));
  return local;
}

absl::StatusOr<Buffer> FuncBuilder::AddLocal(std::string name, const Expr& initial) {
  TC_RETURN_IF_ERROR(Located(ExpectValue(initial)));
  TC_ASSIGN_OR_RETURN(Buffer local, AddLocal(std::move(name), initial.type(), initial));
  if (IsUntyped(initial)) untyped_locals_.insert(local);
  return local;
}

absl::Status FuncBuilder::AddStore(const Buffer& buffer, std::vector<Expr> indices,
                                   const Expr& value) {
  TC_RETURN_IF_ERROR(Located(TypedLoad(buffer, indices).status()));
  TC_ASSIGN_OR_RETURN(Expr converted, Located(Convert(buffer->type, value)));
  const DType type = buffer->type;
  if (untyped_locals_.contains(buffer) && PromotedType(type, value.type()) != type &&
      !(IsUntypedInteger(value) && IsInt32ForUsualSizes(value))) {
    return Fail(absl::StrCat("'", buffer->name, "' began as ", TypeName(type), " but is given ",
                             TypeName(value.type()), "; start it with a value of that type"));
  }
  return Append(Store{buffer, std::move(indices), std::move(converted)});
}

absl::Status FuncBuilder::AddEvaluate(const Expr& value) {
  if (!value) return Fail("a value is missing");
  return value->has_effect ? Append(Evaluate{value}) : absl::OkStatus();
}

absl::Status FuncBuilder::AddAssert(Assert check) {
  TC_ASSIGN_OR_RETURN(check.condition, Located(AsCondition(check.condition)));
  if (check.values.size() > kMaxAssertValues) {
    return Fail(absl::StrCat("a message can show at most ", kMaxAssertValues, " values"));
  }
  for (const Expr& value : check.values) {
    TC_RETURN_IF_ERROR(Located(ExpectInteger(value, "a value in a message")));
  }
  return Append(std::move(check));
}

absl::Status FuncBuilder::AddReturn(const Expr& value) {
  const DType type = returned_ && !result_known_ ? returned_.type() : func_.result;
  if (!value) {
    if (!type.is_void()) {
      return Fail(absl::StrCat("the function must return a value of type ", TypeName(type)));
    }
    TC_RETURN_IF_ERROR(Append(Return{}));
    return SetResult(kVoid);
  }
  if (result_known_ && type.is_void()) {
    return Fail("the function has no result, but this returns a value");
  }
  TC_RETURN_IF_ERROR(Located(Convert(result_known_ ? type : value.type(), value).status()));
  absl::StatusOr<Expr> held = value;
  if (returned_ && !result_known_) held = Holding(returned_, value, /*may_grow_on=*/false);
  if (!held.ok()) {
    return Fail(absl::StrCat("the function returns ", held.status().message(),
                             "; declare its result, as in '-> T.float64'"));
  }
  TC_RETURN_IF_ERROR(Append(Return{value}));
  returned_ = *held;
  return absl::OkStatus();
}

absl::Status FuncBuilder::AddPrefetch(const Buffer& buffer, std::vector<Expr> indices) {
  TC_RETURN_IF_ERROR(Located(TypedLoad(buffer, indices).status()));
  return Append(Prefetch{buffer, std::move(indices)});
}

absl::StatusOr<Axis> FuncBuilder::Range(std::string name, const Expr& begin,
                                        const Expr& end) const {
  TC_RETURN_IF_ERROR(Located(ExpectInteger(begin, "the start of a range")));
  TC_RETURN_IF_ERROR(Located(ExpectInteger(end, "the end of a range")));
  return Axis{.var = MakeCounter(std::move(name), begin, end, pos_),
              .min = begin,
              .extent = ExtentOf(begin, end)};
}

absl::StatusOr<Var> FuncBuilder::BeginFor(std::string name, const Expr& begin, const Expr& end,
                                          LoopKind kind, std::string thread) {
  if (kind == LoopKind::kThreadBound && !IsThreadName(thread)) {
    return Fail(absl::StrCat("there is no thread axis '", thread,
                             "'; use blockIdx, threadIdx or vthread with .x, .y or .z"));
  }
  if (kind != LoopKind::kThreadBound) thread.clear();
  // An extent repeats the start, which must still be computed only once.
  if (begin && end && begin->has_effect && begin.type().is_integer() && !StartsFrom(end, begin)) {
    TC_RETURN_IF_ERROR(Range(name, begin, end).status());
    TC_ASSIGN_OR_RETURN(const Var start, AddBind("start", begin));
    return BeginFor(std::move(name), start, end, kind, std::move(thread));
  }
  TC_ASSIGN_OR_RETURN(const Axis range, Range(std::move(name), begin, end));
  TC_RETURN_IF_ERROR(Open(For{range.var, range.min, range.extent, {}, kind, std::move(thread)}));
  return range.var;
}

absl::StatusOr<Var> FuncBuilder::BeginSteps(const std::string& name, Expr begin, const Expr& end,
                                            Expr step, LoopKind kind) {
  TC_RETURN_IF_ERROR(Located(ExpectInteger(step, "the step of a range")));
  if (IsInt(step, 1)) return BeginFor(name, begin, end, kind);
  if (IsInt(step, 0)) return Fail("the step must not be zero");
  TC_RETURN_IF_ERROR(Range(name, begin, end).status());
  if (begin->reads_memory) {
    TC_ASSIGN_OR_RETURN(begin, AddBind("start", begin));
  }
  if (step->reads_memory) {
    TC_ASSIGN_OR_RETURN(step, AddBind("step", step));
  }
  if (RangeOf(step).Contains({0, 0})) {
    TC_RETURN_IF_ERROR(AddAssert({step, "the step of a range is zero"}));
  }
  // Rounding the negated quotient down rounds the quotient up, for a step of either sign.
  const Expr count =
      Index(0) - FloorDiv(*Convert(kIndex, begin) - *Convert(kIndex, end), AsIndex(step));
  TC_ASSIGN_OR_RETURN(const Var trip, BeginFor(name + "_trip", Index(0), count, kind));
  const Var var = MakeCounter(name, Hull(RangeOf(begin), RangeOf(end)), {begin, end}, pos_);
  const Expr offset = AsInt(step) ? AsIndex(trip * step->int_value) : AsIndex(trip) * AsIndex(step);
  TC_RETURN_IF_ERROR(Append(Bind{var, AsIndex(begin) + offset}));
  return var;
}

absl::StatusOr<Expr> FuncBuilder::AddAtomic(absl::string_view op, const Expr& element,
                                            std::vector<Expr> values, bool is_wanted) {
  static constexpr std::pair<absl::string_view, absl::string_view> kOperators[] = {
      {"add", "+"}, {"sub", "-"}, {"min", "min"},   {"max", "max"}, {"and", "&"},
      {"or", "|"},  {"xor", "^"}, {"exchange", ""}, {"cas", ""}};
  const auto* found =
      std::ranges::find(kOperators, op, [](const auto& entry) { return entry.first; });
  if (found == std::end(kOperators)) {
    return Fail(absl::StrCat("there is no atomic '", op,
                             "'; use add, sub, min, max, and, or, xor, exchange or cas"));
  }
  if (!element || element.kind() != ExprKind::kLoad || values.size() != (op == "cas" ? 2 : 1)) {
    return Fail(absl::StrCat("an atomic '", op, "' takes an element and ",
                             op == "cas" ? "two values" : "a value"));
  }
  std::vector<Expr> indices = element->operands;
  for (std::vector<Expr>* list : {&indices, &values}) {
    for (Expr& part : *list) {
      if (!part || !part->has_effect) continue;
      TC_ASSIGN_OR_RETURN(part, AddBind("operand", part));
    }
  }
  const Expr old = MakeLoad(element->buffer, indices, element->pos);
  absl::StatusOr<Expr> value = values.back();
  if (!found->second.empty()) value = TypedIntrinsic(found->second, {old, values[0]}, pos_);
  if (op == "cas") value = TypedBinary(ExprKind::kEq, old, values[0], pos_);
  if (op == "cas" && value.ok()) value = TypedSelect(*value, values[1], old, pos_);
  TC_RETURN_IF_ERROR(Located(value.status()));
  TC_ASSIGN_OR_RETURN(Expr before, is_wanted ? AddBind("old", old) : Expr());
  TC_RETURN_IF_ERROR(AddStore(element->buffer, indices, *value));
  for (Frame& frame : frames_) {
    auto* loop = std::get_if<For>(&frame.head);
    if (loop != nullptr && loop->kind != LoopKind::kSerial) loop->annotations[kHoldsAtomics] = 1;
  }
  return before;
}

Buffer FuncBuilder::DeclareLocal(size_t outer, std::string name, DType type) {
  Buffer local({.name = std::move(name), .type = type, .scope = Scope::kLocal, .pos = pos_});
  frames_[outer].stmts.push_back(MakeStmt(Allocate{local}, pos_));
  return local;
}

Stmt FuncBuilder::TakeSince(size_t position) {
  std::vector<Stmt>& stmts = frames_.back().stmts;
  Stmt taken = MakeSeq({stmts.begin() + static_cast<ptrdiff_t>(position), stmts.end()});
  stmts.resize(position);
  return taken;
}

absl::Status FuncBuilder::BeginWhile(const Expr& condition) {
  TC_ASSIGN_OR_RETURN(Expr test, Located(AsCondition(condition)));
  return Open(While{std::move(test)});
}

absl::Status FuncBuilder::BeginIf(const Expr& condition) {
  TC_ASSIGN_OR_RETURN(Expr test, Located(AsCondition(condition)));
  return Open(If{std::move(test)});
}

absl::Status FuncBuilder::BeginElse() {
  Frame& frame = frames_.back();
  auto* branch = std::get_if<If>(&frame.head);
  if (branch == nullptr || frame.part == Part::kElse) return Fail("'else' has no open 'if'");
  branch->then_body = MakeSeq(std::exchange(frame.stmts, {}));
  frame.part = Part::kElse;
  return absl::OkStatus();
}

absl::Status FuncBuilder::BeginBlock(std::string name) {
  return Open(Block{.name = std::move(name), .predicate = True()});
}

absl::StatusOr<Block*> FuncBuilder::OpenBlock(absl::string_view what) {
  if (auto* block = std::get_if<Block>(&frames_.back().head)) return block;
  return Fail(absl::StrCat(what, " belongs directly inside a block"));
}

absl::StatusOr<Var> FuncBuilder::AppendAxis(Axis axis) {
  TC_ASSIGN_OR_RETURN(Block* const block, OpenBlock("an axis"));
  if (std::ssize(block->axes) == kMaxNesting) {
    return Fail(absl::StrCat("a block has too many axes: the limit is ", kMaxNesting));
  }
  for (Expr* part : {&axis.min, &axis.extent, &axis.value}) {
    TC_ASSIGN_OR_RETURN(*part, Located(WithinLimits(WithoutAxes(*part, *block))));
    nodes_ += (*part)->size;
  }
  TC_RETURN_IF_ERROR(Counted(MakeSeq({})).status());
  block->axes.push_back(std::move(axis));
  return block->axes.back().var;
}

absl::StatusOr<Var> FuncBuilder::AddAxis(std::string name, AxisKind kind, const Expr& begin,
                                         const Expr& end, const Expr& value) {
  TC_RETURN_IF_ERROR(Located(ExpectInteger(value, "the value of an axis")));
  TC_ASSIGN_OR_RETURN(const Axis range, Range(name, begin, end));
  const Var var = MakeCounter(std::move(name), RangeOf(value), {range.var, value}, pos_);
  return AppendAxis({var, kind, range.min, range.extent, value});
}

absl::StatusOr<Var> FuncBuilder::AddAxisOfLoop(std::string name, AxisKind kind, const Var& loop) {
  for (const Frame& frame : frames_) {
    const auto* open = std::get_if<For>(&frame.head);
    if (open == nullptr || open->var != loop) continue;
    const Var var = MakeCounter(std::move(name), RangeOf(loop), {loop}, pos_);
    return AppendAxis({var, kind, open->min, open->extent, loop});
  }
  return Fail(absl::StrCat("axis '", name, "' must be given the variable of an enclosing loop"));
}

absl::Status FuncBuilder::AddPredicate(const Expr& condition) {
  TC_ASSIGN_OR_RETURN(Block* const block, OpenBlock("a predicate"));
  TC_ASSIGN_OR_RETURN(Expr test, Located(AsCondition(condition)));
  TC_ASSIGN_OR_RETURN(test, Located(WithinLimits(test)));
  test = WithoutAxes(test, *block);
  if (!IsInt(block->predicate, 1)) test = MakeBinary(ExprKind::kAnd, block->predicate, test);
  TC_ASSIGN_OR_RETURN(block->predicate, Located(WithinLimits(test)));
  nodes_ += test->size;
  return absl::OkStatus();
}

absl::Status FuncBuilder::BeginInit() {
  TC_ASSIGN_OR_RETURN(const Block* const block, OpenBlock("an init"));
  if (block->init) return Fail(absl::StrCat("block '", block->name, "' already has an init"));
  return Open(Seq{}, Part::kInit);
}

absl::Status FuncBuilder::End() {
  if (frames_.size() == 1) return Fail("there is no open loop, branch or block to end");
  Frame frame = std::move(frames_.back());
  frames_.pop_back();
  if (frame.part == Part::kInit) {
    std::get<Block>(frames_.back().head).init = MakeSeq(frame.stmts);
    return absl::OkStatus();
  }
  TC_ASSIGN_OR_RETURN(frames_.back().stmts.emplace_back(), Closed(std::move(frame)));
  return absl::OkStatus();
}

absl::StatusOr<Func> FuncBuilder::Finish() const {
  if (frames_.size() > 1) {
    return Fail(absl::StrCat("function '", func_.name, "' has ", frames_.size() - 1,
                             " loops, branches or blocks that were not ended"));
  }
  Func written = func_.WithBody(MakeSeq({MakeSeq(tables_), MakeSeq(frames_[0].stmts)}));
  if (returned_) {
    if (!result_known_) written.result = returned_.type();
    written.body = RewriteStmts(written.body, [&](const Stmt& stmt) {
      const auto* exit = stmt.As<Return>();
      if (exit == nullptr) return stmt;
      return MakeStmt(Return{Converted(written.result, exit->value)}, stmt->pos);
    });
  }
  if (!written.result.is_void() && !NeverFallsThrough(written.body)) {
    return Error(kProgramError,
                 Diagnostic(func_.source.get(), func_.pos,
                            absl::StrCat("function '", func_.name,
                                         "' can reach its end without returning a value")));
  }
  TC_ASSIGN_OR_RETURN(const Func func, Widen(written));
  return SplitAtBarriers(func);
}

}  // namespace tensorc
