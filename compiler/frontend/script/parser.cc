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
    for (const Syntax* statement : suite.children) TC_RETURN_IF_ERROR(ReadStatement(*statement));
    return absl::OkStatus();
  }

 private:
  // The one decorator of a definition, which must be called `name`.
  absl::StatusOr<const Syntax*> Decorator(const Syntax& definition, absl::string_view name,
                                          absl::string_view usual) const {
    const Syntax* found = nullptr;
    for (const Syntax* decorator : definition[0].children) {
      found = decorator->kind == SyntaxKind::kCall ? decorator->children[0] : decorator;
      if (found->text != name || DottedName(*found).empty()) {
        return exprs_.Fail(*found, "the decorator '", DottedName(*found), "' is not supported");
      }
    }
    if (found == nullptr) {
      return exprs_.Fail(definition, "'", definition.text, "' needs the decorator ", usual);
    }
    return found;
  }

  absl::Status ReadDef(const Syntax& def) {
    TC_ASSIGN_OR_RETURN(const Syntax* const decorator, Decorator(def, "prim_func", "@T.prim_func"));
    if (decorator->kind == SyntaxKind::kAttribute) exprs_.AddNamespace(DottedName((*decorator)[0]));
    TC_ASSIGN_OR_RETURN(Func func, FuncReader::Read(exprs_, def));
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
      for (size_t i = 0; i < values.size(); ++i) exprs_.Define(target[i].text, Named{values[i]});
      return absl::OkStatus();
    }
    TC_ASSIGN_OR_RETURN(const Entity value, ValueFor(target, source));
    exprs_.Define(target.text, Named{value});
    return absl::OkStatus();
  }

  absl::StatusOr<Entity> ValueFor(const Syntax& target, const Syntax& source) {
    if (target.kind != SyntaxKind::kName) return exprs_.Fail(target, "expected a name");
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
        TC_RETURN_IF_ERROR(Decorator(statement, "ir_module", "@I.ir_module").status());
        return ReadSuite(statement[1]);
      case SyntaxKind::kAssign:
        return Define(statement[0], statement[1]);
      case SyntaxKind::kImport:
        for (const Syntax* name : statement.children) {
          for (const char* module : {".tir", ".tirx", ".T"}) {
            if (absl::EndsWith((*name)[0].text, module)) exprs_.AddNamespace(name->text);
          }
        }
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
    return exprs_.Fail(statement, "only imports, constants, sizes, @T.prim_func functions and ",
                       "@I.ir_module classes are supported outside a function");
  }

  ExprReader& exprs_;
  Program program_;
  std::unordered_set<std::string> names_;
};

ExprReader ReaderOver(const SyntaxTree& tree, const std::vector<Var>& vars) {
  ExprReader exprs(tree.source);
  for (const Var& var : vars) exprs.Define(var->text, var);
  return exprs;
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
    return Error(kProgramError, options.file_name, ": error: there is no @T.prim_func function");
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
  ExprReader exprs = ReaderOver(tree, vars);
  TC_ASSIGN_OR_RETURN(const Expr written, exprs.ReadExpr(expression));
  if (const absl::Status status = ExpectInteger(written, "an index"); !status.ok()) {
    return exprs.Fail(expression, status.message());
  }
  return exprs.At(expression, WidenIndex(written, vars));
}

absl::StatusOr<Expr> ParseValue(const SyntaxTree& tree, const Syntax& expression,
                                const std::vector<Var>& vars, DType type) {
  ExprReader exprs = ReaderOver(tree, vars);
  TC_ASSIGN_OR_RETURN(const Expr written, exprs.ReadExpr(expression));
  TC_ASSIGN_OR_RETURN(const Expr converted, exprs.At(expression, Convert(type, written)));
  return exprs.At(expression, WidenValue(converted, vars));
}

}  // namespace tensorc
