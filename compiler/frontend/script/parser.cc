#include "compiler/frontend/script/parser.h"

#include <unordered_set>
#include <utility>

#include "absl/strings/match.h"
#include "compiler/base/error.h"
#include "compiler/frontend/script/expr_reader.h"
#include "compiler/frontend/script/func_reader.h"
#include "compiler/ir/typing.h"
#include "compiler/ir/widen.h"

namespace tensorc {
namespace {

// Reads what stands outside functions.
class ProgramReader {
 public:
  explicit ProgramReader(ExprReader& exprs) : exprs_(exprs) {}

  Program Take() { return std::move(program_); }

  absl::Status ReadSuite(const Syntax& suite) {
    // A function may call one that follows it. Defaults that are not defined yet wait for their
    // turn.
    for (const Syntax* statement : suite.children) {
      const bool is_new =
          statement->kind == SyntaxKind::kDef && exprs_.Find(statement->text) == nullptr;
      if (is_new) exprs_.DefineFunction(*statement).IgnoreError();
    }
    for (const Syntax* statement : suite.children) TC_RETURN_IF_ERROR(ReadStatement(*statement));
    return absl::OkStatus();
  }

 private:
  static bool HasDecorator(const Syntax& definition, absl::string_view name) {
    return std::ranges::any_of(definition[0].children, [&](const Syntax* decorator) {
      return (decorator->kind == SyntaxKind::kCall ? (*decorator)[0] : *decorator).text == name;
    });
  }

  // Its functions go by `Module.name` as well.
  absl::Status ReadClass(const Syntax& module) {
    if (!HasDecorator(module, "ir_module") || module[0].children.size() > 1) {
      return exprs_.Fail(module, "'", module.text,
                         "' needs the decorator @I.ir_module, and no other");
    }
    Entities names;
    Entities functions;
    for (const Syntax* def : module[1].children) {
      if (def->kind != SyntaxKind::kDef || !exprs_.DefineFunction(*def).ok()) continue;
      names.push_back({MakeString(def->text)});
      functions.push_back(exprs_.Find(def->text)->value);
    }
    exprs_.Define(module.text, Named{DictionaryOf(std::move(names), std::move(functions))});
    return ReadSuite(module[1]);
  }

  absl::Status ReadDef(const Syntax& def) {
    // A function may have the name of a constant that it uses.
    const Named* earlier = exprs_.Find(def.text);
    const bool is_kernel = HasDecorator(def, "prim_func") && !HasDecorator(def, "inline");
    const bool hides_constant = is_kernel && earlier != nullptr && !earlier->value.callable;
    const size_t mark = exprs_.Mark();
    TC_RETURN_IF_ERROR(exprs_.DefineFunction(def));
    if (hides_constant) exprs_.Leave(mark);
    if (!is_kernel) return absl::OkStatus();
    TC_ASSIGN_OR_RETURN(Func func, FuncReader::Read(exprs_, def, exprs_.state.names));
    if (!names_.insert(func.name).second) {
      return exprs_.Fail(def, "there are two functions named '", func.name, "'");
    }
    program_.funcs.push_back(std::move(func));
    return absl::OkStatus();
  }

  absl::Status Define(const Syntax& target, const Syntax& source) {
    if (target.kind == SyntaxKind::kTuple && source.kind == SyntaxKind::kTuple &&
        target.children.size() == source.children.size()) {
      std::vector<Entity> values;
      for (size_t i = 0; i < target.children.size(); ++i) {
        TC_ASSIGN_OR_RETURN(values.emplace_back(), ValueFor(target[i], source[i]));
      }
      return exprs_.DefineTarget(target, TupleOf(std::move(values)));
    }
    TC_ASSIGN_OR_RETURN(const Entity value, ValueFor(target, source));
    return exprs_.DefineTarget(target, value);
  }

  absl::StatusOr<Entity> ValueFor(const Syntax& target, const Syntax& source) {
    TC_ASSIGN_OR_RETURN(const Var size, exprs_.ReadDeclaration(source, target.text));
    TC_ASSIGN_OR_RETURN(Entity value, size ? Entity{size} : exprs_.Read(source));
    if (value.expr && value.expr->has_effect) {
      return exprs_.Fail(source, "a host function can be called only inside a function");
    }
    return value;
  }

  absl::Status ReadStatement(const Syntax& statement) {
    switch (statement.kind) {
      case SyntaxKind::kPass:
        return absl::OkStatus();
      case SyntaxKind::kDef:
        return ReadDef(statement);
      case SyntaxKind::kClass:
        return ReadClass(statement);
      case SyntaxKind::kAssign:
        for (size_t i = 3; i < statement.children.size(); ++i)
          TC_RETURN_IF_ERROR(Define(statement[i], statement[1]));
        return Define(statement[0], statement[1]);
      case SyntaxKind::kImport:
        exprs_.Import(statement);
        return absl::OkStatus();
      case SyntaxKind::kEvaluate: {
        const Syntax& value = statement[0];
        const bool is_hint = value.kind == SyntaxKind::kCall && value[0].text == "module_attrs";
        if (value.kind == SyntaxKind::kString || is_hint) return absl::OkStatus();
        break;
      }
      default:
        break;
    }
    return exprs_.Fail(statement, "only imports, constants, sizes, functions and ",
                       "@I.ir_module classes are supported outside a function");
  }

  ExprReader& exprs_;
  Program program_;
  std::unordered_set<std::string> names_;
};

absl::StatusOr<Expr> ReadOver(ExprReader& exprs, const Syntax& expression,
                              const std::vector<Var>& vars) {
  exprs.state.skips_dead_code = false;
  for (const Var& var : vars) exprs.Define(var->text, var);
  return exprs.ReadExpr(expression);
}

}  // namespace

absl::StatusOr<Program> ParseProgram(absl::string_view text, const ParseOptions& options) {
  TC_ASSIGN_OR_RETURN(const SyntaxTree tree,
                      ParseSyntax(text, options.file_name, options.first_line));
  ExprReader exprs(tree.source);
  for (const auto& [name, literal] : options.constants) {
    TC_RETURN_IF_ERROR(exprs.DefineConstant(name, literal));
  }
  ProgramReader reader(exprs);
  TC_RETURN_IF_ERROR(reader.ReadSuite(*tree.root));
  Program program = reader.Take();
  if (program.funcs.empty()) {
    return Error(
        kProgramError, options.file_name,
        ": error: there is no @T.prim_func function; a kernel needs the decorator @T.prim_func");
  }
  return program;
}

absl::StatusOr<Func> ParseFunc(absl::string_view text, const ParseOptions& options) {
  TC_ASSIGN_OR_RETURN(Program program, ParseProgram(text, options));
  if (program.funcs.size() > 1) {
    return Error(kProgramError, options.file_name, ": error: expected one function, but there are ",
                 program.funcs.size());
  }
  return std::move(program.funcs[0]);
}

absl::StatusOr<Expr> ParseIndex(const SyntaxTree& tree, const Syntax& expression,
                                const std::vector<Var>& vars) {
  ExprReader exprs(tree.source);
  TC_ASSIGN_OR_RETURN(const Expr written, ReadOver(exprs, expression, vars));
  if (const absl::Status status = ExpectInteger(written, "an index"); !status.ok()) {
    return exprs.Fail(expression, status.message());
  }
  return exprs.At(expression, WidenIndex(written, vars));
}

absl::StatusOr<Expr> ParseValue(const SyntaxTree& tree, const Syntax& expression,
                                const std::vector<Var>& vars, DType type) {
  ExprReader exprs(tree.source);
  TC_ASSIGN_OR_RETURN(const Expr written, ReadOver(exprs, expression, vars));
  TC_ASSIGN_OR_RETURN(const Expr converted, exprs.At(expression, Convert(type, written)));
  return exprs.At(expression, WidenValue(converted, vars));
}

}  // namespace tensorc
