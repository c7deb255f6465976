// The part of FuncBuilder that takes in what was made elsewhere: other functions, and tables.

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "compiler/base/error.h"
#include "compiler/ir/builder.h"
#include "compiler/ir/equal.h"
#include "compiler/ir/ops.h"
#include "compiler/ir/promotion.h"
#include "compiler/ir/traverse.h"
#include "compiler/ir/typing.h"
#include "compiler/ir/untyped.h"

namespace tensorc {
namespace {

// A choice among this many integers keeps them known to analysis and to unrolled loops.
constexpr size_t kLongestChoice = 9;

DType NarrowestHolding(const ValueRange& range) {
  for (const DType type : {kUInt8, kInt8, kUInt16, kInt16, kInt32, kUInt32, kInt64}) {
    if (RangeOf(type).Contains(range)) return type;
  }
  return kUInt64;
}

absl::StatusOr<Expr> ChoiceAmong(const std::vector<Expr>& values, const Expr& index) {
  Expr choice = values.back();
  for (size_t i = values.size() - 1; i-- > 0;) {
    TC_ASSIGN_OR_RETURN(const Expr is_it,
                        TypedBinary(ExprKind::kEq, index, BareInt(static_cast<int64_t>(i))));
    TC_ASSIGN_OR_RETURN(choice, TypedSelect(is_it, values[i], choice));
  }
  return choice;
}

}  // namespace

absl::StatusOr<View> FuncBuilder::AddTable(std::string name, const std::vector<int64_t>& shape,
                                           const std::vector<Expr>& values, DType float_type) {
  if (values.empty()) return Fail(absl::StrCat("the table '", name, "' is empty"));
  const bool has_floats =
      std::ranges::any_of(values, [](const Expr& v) { return v.type().is_float(); });
  const bool has_bools =
      std::ranges::all_of(values, [](const Expr& v) { return v.type().is_bool(); });
  ValueRange range = has_floats ? ValueRange{} : RangeOf(values[0]);
  for (const Expr& value : values) range = has_floats ? range : Hull(range, RangeOf(value));
  BufferNode node{.name = std::move(name), .scope = Scope::kConstant, .pos = pos_};
  node.type = has_floats ? float_type : has_bools ? kBool : NarrowestHolding(range);
  if (!has_floats && !RangeOf(node.type).Contains(range))
    return Fail("no type holds all the integers of the table");
  for (const int64_t extent : shape) node.shape.push_back(BareInt(extent));
  TC_ASSIGN_OR_RETURN(const Buffer table, Located(TypedBuffer(std::move(node))));
  const size_t start = position();
  TC_RETURN_IF_ERROR(AddAllocate(table));
  for (size_t i = 0; i < values.size(); ++i) {
    std::vector<Expr> at(shape.size());
    auto rest = static_cast<int64_t>(i);
    for (size_t axis = at.size(); axis-- > 0; rest /= shape[axis])
      at[axis] = BareInt(rest % shape[axis]);
    TC_RETURN_IF_ERROR(AddStore(table, std::move(at), values[i]));
  }
  tables_.push_back(TakeSince(start));
  View view = WholeOf(table);
  view.whole = {};
  view.element = [=](std::vector<Expr> at, SourcePos pos) -> absl::StatusOr<Expr> {
    const ValueRange places{0, std::ssize(values) - 1};
    if (!has_floats && at.size() == 1 && values.size() <= kLongestChoice && IsUntyped(at[0]) &&
        places.Contains(RangeOf(at[0]))) {
      return ChoiceAmong(values, at[0]);
    }
    TC_ASSIGN_OR_RETURN(const Expr load, TypedLoad(table, std::move(at), pos));
    if (has_floats) return With(MakeCast(kFloat32, load), {.wide = MakeCast(kFloat64, load)});
    if (has_bools || load.type() == kUInt64) return MakeCast(load.type(), load);
    // Like the literals themselves, the elements have no type of their own.
    const Expr like = MakeCounter("item", range, {BareInt(0)});
    return LoadLike(like, MakeCast(like.type(), load));
  };
  return view;
}

absl::Status FuncBuilder::Replay(const Stmt& stmt, size_t scope, const Buffer& result) {
  if (const auto* exit = stmt.As<Return>()) {
    if (result) TC_RETURN_IF_ERROR(Append(Store{result, {}, exit->value}));
    return AddBreak(scope);
  }
  const auto each = [&](const Stmt& body) {
    absl::Status status;
    for (const Stmt& inner : StmtsOf(body))
      status = status.ok() ? Replay(inner, scope, result) : status;
    return status;
  };
  if (stmt.As<Seq>() != nullptr) return each(stmt);
  const auto* branch = stmt.As<If>();
  const auto* block = stmt.As<Block>();
  Stmt body = block != nullptr ? block->body : branch != nullptr ? branch->then_body : Stmt();
  if (!body) ForEachChild(stmt, [&](const Stmt& child) { body = child; });
  if (!body) {
    const auto* store = stmt.As<Store>();
    const auto* allocate = stmt.As<Allocate>();
    const bool fills_table =
        depth() == scope && (store != nullptr || allocate != nullptr) &&
        (store != nullptr ? store->buffer : allocate->buffer)->scope == Scope::kConstant;
    TC_RETURN_IF_ERROR(Append(stmt->what));
    if (fills_table) tables_.push_back(TakeSince(position() - 1));
    return absl::OkStatus();
  }
  TC_RETURN_IF_ERROR(Open(stmt->what));
  TC_RETURN_IF_ERROR(each(body));
  if (branch != nullptr && branch->else_body) {
    TC_RETURN_IF_ERROR(BeginElse());
    TC_RETURN_IF_ERROR(each(branch->else_body));
  }
  return End();
}

absl::StatusOr<Expr> FuncBuilder::AddCall(const Func& callee, const std::vector<Argument>& args) {
  if (args.size() != callee.params.size()) {
    return Fail(absl::StrCat("'", callee.name, "' takes ", callee.params.size(),
                             " arguments, but got ", args.size()));
  }
  VarMap values;
  std::unordered_map<Buffer, const View*> views;
  BufferMap wholes;
  for (size_t i = 0; i < args.size(); ++i) {
    const Param& param = callee.params[i];
    const auto* view = std::get_if<View>(&args[i]);
    if (param.var && view == nullptr) {
      TC_ASSIGN_OR_RETURN(const Expr value, Located(Convert(param.type, std::get<Expr>(args[i]))));
      TC_ASSIGN_OR_RETURN(values[param.var],
                          AddBind(param.name(), *Convert(param.var.type(), value)));
      continue;
    }
    if (param.var || view == nullptr || view->type != param.buffer->type ||
        view->shape.size() != param.buffer->shape.size()) {
      return Fail(absl::StrCat("'", param.name(), "' of '", callee.name, "' must be ",
                               param.var
                                   ? "a number"
                                   : absl::StrCat("a buffer of ", TypeName(param.buffer->type),
                                                  " with rank ", param.buffer->shape.size())));
    }
    views[param.buffer] = view;
    if (view->whole) wholes[param.buffer] = view->whole;
    for (size_t axis = 0; axis < view->shape.size(); ++axis) {
      const Expr& size = param.buffer->shape[axis];
      if (std::ranges::count(callee.sizes, size) > 0)
        values.emplace(size, *Convert(kIndex, view->shape[axis]));
    }
  }
  for (const Param& param : callee.params) {
    for (size_t axis = 0; param.buffer && axis < param.buffer->shape.size(); ++axis) {
      const Expr wanted = Substitute(param.buffer->shape[axis], values);
      const Expr given = *Convert(kIndex, views[param.buffer]->shape[axis]);
      if (Equal(wanted, given)) continue;
      const std::string what =
          absl::StrCat("dimension ", axis, " of '", param.name(), "' of '", callee.name, "' is ");
      if (AsInt(wanted) && AsInt(given))
        return Fail(absl::StrCat(what, given->int_value, ", expected ", wanted->int_value));
      TC_RETURN_IF_ERROR(AddAssert({Eq(given, wanted), what + "{}, expected {}", {given, wanted}}));
    }
  }
  absl::Status status;
  const Stmt body = RewriteAccesses(CloneStmt(callee.body, values), [&](Element element) {
    if (!views.contains(element.buffer)) return element;
    absl::StatusOr<Expr> load = views[element.buffer]->At(element.indices, pos_);
    if (load.ok() && load->kind() != ExprKind::kLoad)
      load = Error(kProgramError, "a table is no buffer; pass it to a plain def");
    status.Update(load.status());
    return load.ok() ? Element{(*load)->buffer, (*load)->operands} : element;
  });
  TC_RETURN_IF_ERROR(Located(status));
  const Buffer result =
      callee.result.is_void() ? Buffer() : DeclareLocal(depth(), callee.name, callee.result);
  TC_RETURN_IF_ERROR(BeginScope());
  TC_RETURN_IF_ERROR(Replay(ReplaceBuffers(body, wholes), depth(), result));
  TC_RETURN_IF_ERROR(End());
  return result ? MakeLoad(result, {}, pos_) : Expr();
}

}  // namespace tensorc
