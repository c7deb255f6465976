#include "compiler/ir/builder.h"

#include <algorithm>
#include <utility>

#include "compiler/base/error.h"
#include "compiler/ir/equal.h"
#include "compiler/ir/limits.h"
#include "compiler/ir/ops.h"
#include "compiler/ir/traverse.h"
#include "compiler/ir/typing.h"
#include "compiler/ir/widen.h"

namespace tensorc {
namespace {

constexpr size_t kMaxAssertValues = 4;

Expr AsIndex(const Expr& integer) { return *Convert(kIndex, integer); }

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

// The written type of a variable that ranges over values of these types.
DType CounterType(DType a, DType b) {
  return PromotedType(kInt32, a) == kInt32 && PromotedType(kInt32, b) == kInt32 ? kInt32 : kInt64;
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
  for (const Axis& axis : block.axes) values[axis.var] = *Convert(axis.var.type(), axis.value);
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

template <typename T>
absl::StatusOr<T> FuncBuilder::Located(absl::StatusOr<T> result) const {
  if (result.ok()) return result;
  return Fail(result.status().message());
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

absl::StatusOr<Buffer> FuncBuilder::AddArrayParam(std::string name, DType type, int rank) {
  if (rank < 0 || rank > kMaxRank) {
    return Fail(absl::StrCat("'", name, "' has rank ", rank, "; it must be from 0 to ", kMaxRank));
  }
  BufferNode node{.name = std::move(name), .type = type, .pos = pos_};
  for (int axis = 0; axis < rank; ++axis) {
    node.shape.push_back(MakeVar(absl::StrCat(node.name, "_", axis), kIndex, VarRole::kSize, pos_));
  }
  TC_ASSIGN_OR_RETURN(Buffer buffer, Located(TypedBuffer(std::move(node))));
  TC_RETURN_IF_ERROR(AddParam(buffer));
  return buffer;
}

absl::Status FuncBuilder::SetResult(DType type) {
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

absl::Status FuncBuilder::Count(const Stmt& stmt) {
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
  return absl::OkStatus();
}

absl::Status FuncBuilder::Append(StmtVariant what) {
  Stmt stmt = MakeStmt(std::move(what), pos_);
  TC_RETURN_IF_ERROR(Count(stmt));
  frames_.back().stmts.push_back(std::move(stmt));
  return absl::OkStatus();
}

absl::Status FuncBuilder::Open(StmtVariant head, Part part) {
  if (std::ssize(frames_) > kMaxNesting) {
    return Fail(absl::StrCat("statements nest too deeply: the limit on nesting is ", kMaxNesting));
  }
  TC_RETURN_IF_ERROR(Count(MakeStmt(head)));
  frames_.push_back({std::move(head), part, pos_});
  return absl::OkStatus();
}

absl::StatusOr<Var> FuncBuilder::AddBind(std::string name, const Expr& value) {
  TC_ASSIGN_OR_RETURN(const Expr typed, Located(Convert(value ? value.type() : kVoid, value)));
  Var var = MakeVar(std::move(name), typed.type(), VarRole::kValue, pos_);
  TC_RETURN_IF_ERROR(Append(Bind{var, typed}));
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

absl::Status FuncBuilder::AddStore(const Buffer& buffer, std::vector<Expr> indices,
                                   const Expr& value) {
  TC_RETURN_IF_ERROR(Located(TypedLoad(buffer, indices).status()));
  TC_ASSIGN_OR_RETURN(Expr converted, Located(Convert(buffer->type, value)));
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
  const DType type = result_known_ ? func_.result : (value ? value.type() : kVoid);
  if (!value && !type.is_void()) {
    return Fail(absl::StrCat("the function must return a value of type ", TypeName(type)));
  }
  if (value && result_known_ && type.is_void()) {
    return Fail("the function has no result, but this returns a value");
  }
  Expr converted;
  if (value) {
    TC_ASSIGN_OR_RETURN(converted, Located(Convert(type, value)));
  }
  TC_RETURN_IF_ERROR(Append(Return{converted}));
  return SetResult(type);
}

absl::Status FuncBuilder::AddPrefetch(const Buffer& buffer, std::vector<Expr> indices) {
  TC_RETURN_IF_ERROR(Located(TypedLoad(buffer, indices).status()));
  return Append(Prefetch{buffer, std::move(indices)});
}

absl::StatusOr<Axis> FuncBuilder::Range(std::string name, const Expr& begin,
                                        const Expr& end) const {
  TC_RETURN_IF_ERROR(Located(ExpectInteger(begin, "the start of a range")));
  TC_RETURN_IF_ERROR(Located(ExpectInteger(end, "the end of a range")));
  const DType type = CounterType(begin.type(), end.type());
  return Axis{.var = MakeVar(std::move(name), type, VarRole::kIndex, pos_),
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

absl::StatusOr<Var> FuncBuilder::AddCounter(std::string name, const Expr& begin, const Expr& end,
                                            const Expr& offset) {
  TC_ASSIGN_OR_RETURN(const Axis range, Range(std::move(name), begin, end));
  TC_RETURN_IF_ERROR(Located(ExpectInteger(offset, "an offset")));
  TC_RETURN_IF_ERROR(Append(Bind{range.var, AsIndex(begin) + AsIndex(offset)}));
  return range.var;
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
  TC_RETURN_IF_ERROR(Count(MakeSeq({})));
  block->axes.push_back(std::move(axis));
  return block->axes.back().var;
}

absl::StatusOr<Var> FuncBuilder::AddAxis(std::string name, AxisKind kind, const Expr& begin,
                                         const Expr& end, const Expr& value) {
  TC_RETURN_IF_ERROR(Located(ExpectInteger(value, "the value of an axis")));
  TC_ASSIGN_OR_RETURN(const Axis range, Range(name, begin, end));
  const DType type = CounterType(range.var.type(), value.type());
  const Var var = MakeVar(std::move(name), type, VarRole::kIndex, pos_);
  return AppendAxis({var, kind, range.min, range.extent, value});
}

absl::StatusOr<Var> FuncBuilder::AddAxisOfLoop(std::string name, AxisKind kind, const Var& loop) {
  for (const Frame& frame : frames_) {
    const auto* open = std::get_if<For>(&frame.head);
    if (open == nullptr || open->var != loop) continue;
    const Var var = MakeVar(std::move(name), loop.type(), VarRole::kIndex, pos_);
    return AppendAxis({var, kind, open->min, open->extent, loop});
  }
  return Fail(absl::StrCat("axis '", name, "' must be given the variable of an enclosing loop"));
}

absl::Status FuncBuilder::AddPredicate(const Expr& condition) {
  TC_ASSIGN_OR_RETURN(Block* const block, OpenBlock("a predicate"));
  TC_ASSIGN_OR_RETURN(Expr test, Located(AsCondition(condition)));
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
  const Stmt body = MakeSeq(frame.stmts);
  if (frame.part == Part::kInit) {
    std::get<Block>(frames_.back().head).init = body;
    return absl::OkStatus();
  }
  std::visit(Overloaded{
                 [&](For& loop) { loop.body = body; },
                 [&](While& loop) { loop.body = body; },
                 [&](Block& block) { block.body = body; },
                 [&](If& branch) {
                   (frame.part == Part::kElse ? branch.else_body : branch.then_body) = body;
                 },
                 [](auto&) {},
             },
             frame.head);
  frames_.back().stmts.push_back(MakeStmt(std::move(frame.head), frame.pos));
  return absl::OkStatus();
}

absl::StatusOr<Func> FuncBuilder::Finish() const {
  if (frames_.size() > 1) {
    return Fail(absl::StrCat("function '", func_.name, "' has ", frames_.size() - 1,
                             " loops, branches or blocks that were not ended"));
  }
  const Func written = func_.WithBody(MakeSeq(frames_[0].stmts));
  if (!func_.result.is_void() && !NeverFallsThrough(written.body)) {
    return Error(kProgramError,
                 Diagnostic(func_.source.get(), func_.pos,
                            absl::StrCat("function '", func_.name,
                                         "' can reach its end without returning a value")));
  }
  return Widen(written);
}

}  // namespace tensorc
