// The part of ExprReader that reads operators.

#include <algorithm>

#include "compiler/frontend/script/expr_reader.h"
#include "compiler/ir/limits.h"
#include "compiler/ir/ops.h"
#include "compiler/ir/promotion.h"
#include "compiler/ir/typing.h"
#include "compiler/ir/untyped.h"

namespace tensorc {

absl::StatusOr<Entity> ExprReader::Operate(const std::string& name, const Entities& operands,
                                           const Syntax& where) {
  const Entity& a = operands.front();
  const Entity& b = operands.back();
  if (name == "not" && !a.is_number() && Truth(a)) return Entity{*Truth(a) ? False() : True()};
  if (name == "+" && operands.size() == 2 && a.Is(ExprKind::kString) && b.Is(ExprKind::kString)) {
    TC_RETURN_IF_ERROR(Spend(where, std::ssize(a.expr->text) + std::ssize(b.expr->text)));
    return Entity{MakeString(a.expr->text + b.expr->text, PosOf(where))};
  }
  if (name == "*" && b.items && a.is_number()) return Operate(name, {b, a}, where);
  const bool joins = name == "+" && operands.size() == 2 && b.items;
  if (a.items && !a.keys && (joins || (name == "*" && b.expr && AsInt(b.expr)))) {
    Entities items = joins ? *a.items : Entities();
    const Entities& more = *(joins ? b : a).items;
    for (int64_t left = joins ? 1 : b.expr->int_value; left > 0; --left) {
      TC_RETURN_IF_ERROR(Spend(where, std::max<int64_t>(std::ssize(more), 1)));
      items.insert(items.end(), more.begin(), more.end());
    }
    return TupleOf(std::move(items));
  }
  std::vector<Expr> numbers;
  for (size_t i = 0; i < operands.size(); ++i) {
    const bool is_operator = where.kind == SyntaxKind::kUnary || where.kind == SyntaxKind::kBinary;
    TC_ASSIGN_OR_RETURN(numbers.emplace_back(),
                        NumberOf(operands[i], is_operator ? where[i] : where));
  }
  if (name == "/" && std::ranges::all_of(numbers, [](const Expr& number) {
        return IsBare(number) && number.type().is_integer();
      })) {
    if (IsInt(numbers[1], 0)) return Fail(where, "division by zero");
    numbers[0] = BareFloat(static_cast<double>(RangeOf(numbers[0]).lowest));
  }
  // Only data adds its bools as NumPy does.
  if (name == "+" && std::ranges::all_of(numbers, [](const Expr& number) {
        return number.type().is_bool() && AsInt(number);
      })) {
    for (Expr& number : numbers) number = BareInt(number->int_value);
  }
  return AsEntity(At(where, TypedIntrinsic(name, std::move(numbers), PosOf(where))));
}

absl::StatusOr<Entity> ExprReader::ReadOperation(const Syntax& operation) {
  if (operation.text == "and" || operation.text == "or") return ReadLogic(operation);
  Entities operands;
  for (const Syntax* child : operation.children) {
    TC_ASSIGN_OR_RETURN(Entity operand, ReadAfter(operands, *child));
    operands.push_back(std::move(operand));
  }
  return Operate(operation.text, operands, operation);
}

// The statements of a helper in `syntax` go under a branch, and its values into local variables.
absl::StatusOr<Entity> ExprReader::ReadOnlyIf(Expr& condition, bool holds, const Syntax& syntax) {
  if (state.statements == nullptr) return Read(syntax);
  FuncBuilder& builder = state.statements->builder();
  const size_t start = builder.position();
  TC_ASSIGN_OR_RETURN(Entity value, Read(syntax));
  if (builder.position() == start) return value;
  const Stmt added = builder.TakeSince(start);
  TC_ASSIGN_OR_RETURN(condition, At(syntax, AsCondition(condition)));
  TC_ASSIGN_OR_RETURN(condition, builder.AddBind("condition", condition));
  TC_RETURN_IF_ERROR(builder.BeginIf(holds ? condition : Not(condition)));
  builder.PutBack(added);
  TC_ASSIGN_OR_RETURN(value, MapNumbers(value, [&](const Expr& number) -> absl::StatusOr<Expr> {
                        if (IsLiteral(number)) return number;
                        const Buffer local =
                            builder.DeclareLocal(builder.depth() - 1, "result", number.type());
                        TC_RETURN_IF_ERROR(builder.AddStore(local, {}, number));
                        return LoadLike(number, MakeLoad(local, {}));
                      }));
  TC_RETURN_IF_ERROR(builder.End());
  return value;
}

absl::StatusOr<Entity> ExprReader::ReadLogic(const Syntax& operation) {
  const bool is_and = operation.text == "and";
  TC_ASSIGN_OR_RETURN(Entity left, Read(operation[0]));
  if (const std::optional<bool> truth = Truth(left)) {
    has_met_dead_code = true;
    if (state.skips_dead_code || !left.is_number())
      return *truth == is_and ? Read(operation[1]) : left;
  }
  TC_ASSIGN_OR_RETURN(Expr condition, NumberOf(left, operation[0]));
  TC_ASSIGN_OR_RETURN(const Entity right, ReadOnlyIf(condition, is_and, operation[1]));
  return Operate(operation.text, {{condition}, right}, operation);
}

absl::StatusOr<Entity> ExprReader::Choose(const Expr& condition, const Entity& a, const Entity& b,
                                          const Syntax& where) {
  if (a.is_number() && b.is_number())
    return AsEntity(At(where, TypedSelect(condition, a.expr, b.expr, PosOf(where))));
  if (!a.items || !b.items || a.keys || b.keys || a.items->size() != b.items->size()) {
    if (AreEqual(a, b) == true) return a;
    return Fail(where,
                "a choice that is made at run time needs two numbers, or two tuples of one length, "
                "but has ",
                Describe(a), " and ", Describe(b), "; use an 'if' statement");
  }
  TC_ASSIGN_OR_RETURN(const Entity test,
                      condition->has_effect ? Kept({condition}) : Entity{condition});
  Entities items;
  for (size_t i = 0; i < a.items->size(); ++i) {
    TC_ASSIGN_OR_RETURN(items.emplace_back(),
                        Choose(test.expr, (*a.items)[i], (*b.items)[i], where));
  }
  return TupleOf(std::move(items));
}

absl::StatusOr<Entity> ExprReader::ReadChoice(const Syntax& where, const Syntax& test,
                                              const Syntax& a, const Syntax& b) {
  TC_ASSIGN_OR_RETURN(const Entity value, Read(test));
  if (const std::optional<bool> truth = Truth(value)) {
    has_met_dead_code = true;
    if (state.skips_dead_code || !value.is_number()) return Read(*truth ? a : b);
  }
  TC_ASSIGN_OR_RETURN(Expr condition, NumberOf(value, test));
  TC_ASSIGN_OR_RETURN(const Entity first, ReadOnlyIf(condition, true, a));
  TC_ASSIGN_OR_RETURN(const Entity second, ReadOnlyIf(condition, false, b));
  return Choose(condition, first, second, where);
}

absl::StatusOr<Expr> ExprReader::Compare(const Syntax& link, const Entity& a, const Entity& b,
                                         const Syntax& chain) {
  const std::string& name = link.text;
  const bool negates = name == "!=" || name == "is not" || name == "not in";
  const auto answer = [&](bool holds) { return holds != negates ? True() : False(); };
  if (name.ends_with("in")) {
    if (a.Is(ExprKind::kString) && b.Is(ExprKind::kString))
      return answer(b.expr->text.find(a.expr->text) != std::string::npos);
    TC_ASSIGN_OR_RETURN(const Entities items, ItemsOf(b, link));
    TC_ASSIGN_OR_RETURN(const Entity sought, a.is_number() && a.expr->has_effect ? Kept(a) : a);
    Expr any = False();
    for (const Entity& item : items) {
      const std::optional<bool> same = AreEqual(sought, item);
      if (same == true) return answer(true);
      if (same) continue;
      if (!sought.is_number() || !item.is_number())
        return Fail(chain, "only a number can be looked for at run time; compare each part");
      TC_ASSIGN_OR_RETURN(const Expr test,
                          At(chain, TypedBinary(ExprKind::kEq, sought.expr, item.expr)));
      TC_ASSIGN_OR_RETURN(any, At(chain, WithinLimits(Or(any, test))));
    }
    return negates ? Not(any) : any;
  }
  const bool are_numbers = a.is_number() && b.is_number();
  if (name.starts_with("is") ||
      (!are_numbers && (name == "==" || name == "!=") && !a.is_array() && !b.is_array())) {
    if (are_numbers && a.expr.type().is_bool() != b.expr.type().is_bool()) return answer(false);
    const std::optional<bool> same = AreEqual(a, b);
    if (same) return answer(*same);
    return Fail(chain, "'", name,
                "' needs values that are known while parsing; compare numbers with '=='");
  }
  TC_ASSIGN_OR_RETURN(const Entity test, Operate(name, {a, b}, chain));
  return test.expr;
}

absl::StatusOr<Entity> ExprReader::ReadComparisons(const Syntax& chain) {
  TC_ASSIGN_OR_RETURN(const Entity first, Read(chain[0]));
  Entities earlier = {first, {}};
  Entity& left = earlier[0];
  Expr& all = earlier[1].expr;
  for (size_t i = 1; i < chain.children.size(); ++i) {
    if (all && left.expr && left.expr->has_effect) {
      return Fail(chain[i - 1][0], "this would be called twice; bind it to a name first");
    }
    const size_t start = state.statements != nullptr ? state.statements->builder().position() : 0;
    TC_ASSIGN_OR_RETURN(const Entity right, ReadAfter(earlier, chain[i][0]));
    if (all && state.statements != nullptr && state.statements->builder().position() != start) {
      return Fail(chain[i][0],
                  "this would run even if the first comparison fails; join the two with 'and'");
    }
    TC_ASSIGN_OR_RETURN(const Expr link, Compare(chain[i], left, right, chain));
    TC_ASSIGN_OR_RETURN(
        all, all ? At(chain, TypedBinary(ExprKind::kAnd, all, link, PosOf(chain))) : link);
    left = right;
  }
  return Entity{all};
}

}  // namespace tensorc
