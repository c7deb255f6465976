// The part of ExprReader that calls the script's own functions. A helper that only names values and
// returns one is a *formula*, and becomes an expression. Any other is written out as statements.

#include <algorithm>

#include "compiler/frontend/script/expr_reader.h"
#include "compiler/frontend/script/func_reader.h"
#include "compiler/ir/limits.h"

namespace tensorc {
namespace {

using Syntaxes = std::vector<const Syntax*>;

Syntaxes ParametersOf(const Syntax& definition) {
  if (definition.kind == SyntaxKind::kDef) return definition[2].children;
  return {definition.children.begin() + 1, definition.children.end()};
}

bool IsNames(const Syntax& target) {
  if (target.kind != SyntaxKind::kTuple && target.kind != SyntaxKind::kList)
    return target.kind == SyntaxKind::kName;
  return std::ranges::all_of(target.children, [](const Syntax* item) { return IsNames(*item); });
}

bool EndsInReturn(const Syntax& suite) {
  const Syntax& last = *suite.children.back();
  if (last.kind != SyntaxKind::kIf) return last.kind == SyntaxKind::kReturn;
  return last.children[2] != nullptr && EndsInReturn(last[1]) && EndsInReturn(last[2]);
}

bool IsFormula(const Syntax& statement) {
  switch (statement.kind) {
    case SyntaxKind::kSuite:
      return std::ranges::all_of(statement.children, [](const Syntax* s) { return IsFormula(*s); });
    case SyntaxKind::kAssign:
      return statement.children.size() == 3 && statement.children[2] == nullptr &&
             IsNames(statement[0]);
    case SyntaxKind::kAugAssign:
      return IsNames(statement[0]);
    case SyntaxKind::kIf:
      return EndsInReturn(statement[1]) && IsFormula(statement[1]) &&
             (statement.children[2] == nullptr || IsFormula(statement[2]));
    case SyntaxKind::kEvaluate:
      return statement[0].kind == SyntaxKind::kString;
    default:
      return statement.kind == SyntaxKind::kReturn || statement.kind == SyntaxKind::kDef;
  }
}

bool AnySyntax(const Syntax* syntax, absl::FunctionRef<bool(const Syntax&)> test) {
  return syntax != nullptr &&
         (test(*syntax) || std::ranges::any_of(syntax->children, [&](const Syntax* child) {
            return AnySyntax(child, test);
          }));
}

}  // namespace

absl::StatusOr<Entity> ExprReader::MakeFunction(const Syntax& definition, bool is_prim_func) {
  Callable helper{.definition = &definition, .scope = state.names, .is_prim_func = is_prim_func};
  for (const Syntax* param : ParametersOf(definition)) {
    helper.defaults.emplace_back();
    if (param->children[1] == nullptr || is_prim_func) continue;
    TC_ASSIGN_OR_RETURN(const Entity value, Read((*param)[1]));
    TC_ASSIGN_OR_RETURN(helper.defaults.back(), Kept(value));
  }
  return Entity{.callable = std::make_shared<const Callable>(std::move(helper))};
}

absl::Status ExprReader::DefineFunction(const Syntax& def) {
  bool is_prim_func = false;
  for (const Syntax* decorator : def[0].children) {
    const Syntax& head = decorator->kind == SyntaxKind::kCall ? (*decorator)[0] : *decorator;
    if (head.text != "prim_func" && head.text != "macro" && head.text != "inline" &&
        head.text != "staticmethod") {
      return Fail(head, "the decorator '", DottedName(head),
                  "' is not supported; use @T.prim_func, or none for a helper");
    }
    is_prim_func |= head.text == "prim_func";
    if (head.kind == SyntaxKind::kAttribute) AddNamespace(DottedName(head[0]));
  }
  TC_ASSIGN_OR_RETURN(const Entity function, MakeFunction(def, is_prim_func));
  Define(def.text, Named{function});
  return absl::OkStatus();
}

bool ExprReader::NeedsStatements(const Entity& value,
                                 std::unordered_set<const Syntax*>& seen) const {
  if (value.expr) return value.expr->has_effect;
  if (value.items)
    return std::ranges::any_of(*value.items,
                               [&](const Entity& item) { return NeedsStatements(item, seen); });
  const Syntax* definition = value.callable ? value.callable->definition : nullptr;
  if (definition == nullptr || !seen.insert(definition).second) return false;
  if (value.callable->is_prim_func) return true;
  return AnySyntax(definition, [&](const Syntax& part) {
    if (part.kind == SyntaxKind::kDef) return !IsFormula(part[1]);
    const std::string of_t = Builtin(part);
    if (of_t.starts_with("atomic_") || of_t.ends_with("_buffer") || of_t.starts_with("axis.") ||
        of_t == "Assert" || of_t == "call_packed")
      return true;
    const auto given = given_.find({part.begin, part.end});
    const Named* named = given != given_.end()            ? file_.Find(given->second.first)
                         : part.kind == SyntaxKind::kName ? value.callable->scope->Find(part.text)
                                                          : nullptr;
    // A long tuple is a table.
    return named != nullptr && named->value.leaves <= kMaxNesting &&
           NeedsStatements(named->value, seen);
  });
}

absl::StatusOr<Entities> ExprReader::ReadArgumentsOf(const Callable& helper, const Syntax& call) {
  size_t keywords = call.children.size();
  while (call[keywords - 1].kind == SyntaxKind::kKeyword) --keywords;
  TC_ASSIGN_OR_RETURN(const Entity positional, ReadItems(call, 1, keywords));
  Entities given = *positional.items;
  const size_t count = given.size();
  Entities keys;
  for (size_t i = keywords; i < call.children.size(); ++i) {
    TC_ASSIGN_OR_RETURN(Entity value, ReadAfter(given, call[i][0]));
    if (call[i].text != "**") value = DictionaryOf({{MakeString(call[i].text)}}, {value});
    if (!value.keys) return Fail(call[i], "'**' needs a dictionary");
    keys.insert(keys.end(), value.keys->begin(), value.keys->end());
    given.insert(given.end(), value.items->begin(), value.items->end());
  }
  const std::string name =
      helper.definition->text.empty() ? "the lambda" : "'" + helper.definition->text + "'";
  const Syntaxes params = ParametersOf(*helper.definition);
  std::vector<std::optional<Entity>> slots;
  size_t next = 0;
  for (const Syntax* param : params) {
    std::optional<Entity>& slot = slots.emplace_back();
    if (param->text.starts_with("**")) continue;
    if (param->text.starts_with("*")) {
      const size_t first = std::exchange(next, param->text == "*" ? next : count);
      slot = TupleOf({given.begin() + static_cast<ptrdiff_t>(first),
                      given.begin() + static_cast<ptrdiff_t>(next)});
    } else if (next < count) {
      slot = given[next++];
    }
  }
  if (next < count)
    return Fail(call, name, " takes ", params.size(), " arguments, but got ", count);
  const bool takes_others = !params.empty() && params.back()->text.starts_with("**");
  Entities others[2];
  for (size_t i = 0; i < keys.size(); ++i) {
    const std::string key = keys[i].expr ? keys[i].expr->text : "";
    const size_t slot = std::ranges::find(params, key, &Syntax::text) - params.begin();
    if (slot == params.size() && takes_others) {
      others[0].push_back(keys[i]);
      others[1].push_back(given[count + i]);
      continue;
    }
    if (slot == params.size()) return Fail(call, name, " has no argument '", key, "'");
    if (slots[slot]) return Fail(call, "'", key, "' is given twice");
    slots[slot] = given[count + i];
  }
  if (takes_others) slots.back() = DictionaryOf(others[0], others[1]);
  Entities args;
  for (size_t i = 0; i < params.size(); ++i) {
    if (!slots[i] && !helper.defaults[i])
      return Fail(call, name, " needs its '", params[i]->text, "'");
    args.push_back(slots[i] ? *slots[i] : *helper.defaults[i]);
  }
  return args;
}

absl::StatusOr<Entity> ExprReader::ReadFormula(Syntaxes statements, size_t first) {
  for (size_t i = first; i < statements.size(); ++i) {
    const Syntax& statement = *statements[i];
    if (statement.kind == SyntaxKind::kReturn)
      return statement.children[0] != nullptr ? Read(statement[0]) : Entity();
    if (statement.kind == SyntaxKind::kDef) TC_RETURN_IF_ERROR(DefineFunction(statement));
    if (statement.kind == SyntaxKind::kAssign || statement.kind == SyntaxKind::kAugAssign) {
      TC_ASSIGN_OR_RETURN(Entity value, Read(statement[1]));
      if (statement.kind == SyntaxKind::kAugAssign) {
        TC_ASSIGN_OR_RETURN(const Entity old, Read(statement[0]));
        TC_ASSIGN_OR_RETURN(value, Operate(statement.text, {old, value}, statement));
      }
      TC_RETURN_IF_ERROR(DefineTarget(statement[0], value));
    }
    if (statement.kind != SyntaxKind::kIf) continue;
    TC_ASSIGN_OR_RETURN(const Entity test, Read(statement[0]));
    if (Truth(test) == true) return ReadFormula(statement[1].children, 0);
    if (statement.children[2] != nullptr) {
      statements.insert(statements.begin() + static_cast<ptrdiff_t>(i) + 1,
                        statement[2].children.begin(), statement[2].children.end());
    }
    if (Truth(test) == false) continue;
    if (++calls_ > kMaxNesting)
      return Fail(statement, "branches nest too deeply: the limit on nesting is ", kMaxNesting);
    TC_ASSIGN_OR_RETURN(const Expr condition, NumberOf(test, statement[0]));
    const size_t mark = Mark();
    const size_t position =
        state.statements != nullptr ? state.statements->builder().position() : 0;
    TC_ASSIGN_OR_RETURN(const Entity taken, ReadFormula(statement[1].children, 0));
    Leave(mark);
    TC_ASSIGN_OR_RETURN(const Entity other, ReadFormula(statements, i + 1));
    if (state.statements != nullptr && state.statements->builder().position() != position)
      has_spilled_ = true;
    return Choose(condition, taken, other, statement);
  }
  return Entity();
}

absl::StatusOr<Entity> ExprReader::CallPrimFunc(const Callable& callee, const Entities& args,
                                                const Syntax& call) {
  const auto [entry, is_new] = prim_funcs_.try_emplace(callee.definition);
  std::optional<Func>& func = entry->second;
  if (is_new) {
    absl::StatusOr<Func> read = FuncReader::Read(*this, *callee.definition, callee.scope);
    if (!read.ok()) {
      prim_funcs_.erase(callee.definition);
      return read.status();
    }
    func = *std::move(read);
  }
  if (!func)
    return Fail(call, "'", callee.definition->text,
                "' calls itself; use a loop, with a buffer for a stack");
  std::vector<FuncBuilder::Argument> arguments;
  for (const Entity& arg : args) {
    if (!arg.is_array()) TC_RETURN_IF_ERROR(NumberOf(arg, call).status());
    arg.is_array() ? arguments.emplace_back(ViewOf(arg)) : arguments.emplace_back(arg.expr);
  }
  return AsEntity(state.statements->builder().AddCall(*func, arguments));
}

absl::StatusOr<Entity> ExprReader::CallHelper(const Callable& helper, const Syntax& call) {
  TC_RETURN_IF_ERROR(Spend(call));
  TC_ASSIGN_OR_RETURN(const Entities args, ReadArgumentsOf(helper, call));
  if (calls_ >= kMaxNesting) {
    return Fail(
        call, "calls nest too deeply: the limit on nesting is ", kMaxNesting,
        ". A recursion must end by values that are known while parsing; otherwise use a loop");
  }
  const Syntax& definition = *helper.definition;
  std::unordered_set<const Syntax*> seen;
  const bool is_formula =
      !NeedsStatements({.callable = std::make_shared<const Callable>(helper)}, seen) &&
      !NeedsStatements(TupleOf(args), seen);
  if (!is_formula && state.statements == nullptr) {
    return Fail(call,
                "outside a function, a helper may only name values and return one; use a "
                "comprehension for a loop");
  }
  const State outer = state;
  const int calls = calls_++;
  const bool had_spilled = std::exchange(has_spilled_, false);
  const size_t position = state.statements != nullptr ? state.statements->builder().position() : 0;
  absl::StatusOr<Entity> result;
  state.skips_dead_code = true;
  if (is_formula) {
    state.names = NewNames(helper.scope);
    const Syntaxes params = ParametersOf(definition);
    for (size_t i = 0; i < params.size(); ++i) Define(NameOfParameter(*params[i]), Named{args[i]});
    result = definition.kind == SyntaxKind::kLambda ? Read(definition[0])
                                                    : ReadFormula(definition[1].children, 0);
  }
  // Bindings under one of its branches, as for a part of a buffer, must not run for the other.
  if (!is_formula || (result.ok() && has_spilled_)) {
    state.statements->builder().TakeSince(position);
    state.names = NewNames(helper.scope);
    result = helper.is_prim_func ? CallPrimFunc(helper, args, call)
                                 : state.statements->Expand(call, definition, args);
  }
  state = outer;
  calls_ = calls;
  has_spilled_ = had_spilled;
  if (result.ok() || calls > 0) return result;
  return absl::Status(result.status().code(),
                      absl::StrCat(result.status().message(), "\n",
                                   Location(source_.get(), PosOf(call)), ": called from here"));
}

}  // namespace tensorc
