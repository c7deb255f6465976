#include "compiler/frontend/script/func_reader.h"

#include <algorithm>
#include <utility>

#include "compiler/ir/limits.h"
#include "compiler/ir/spelling.h"
#include "compiler/ir/typing.h"

namespace tensorc {
namespace {

// `T.Buffer[shape, dtype]` as `T.Buffer(shape, dtype)`.
Syntax AsCall(const Syntax& subscript) {
  Syntax call = subscript;
  call.kind = SyntaxKind::kCall;
  const Syntax& index = subscript[1];
  if (index.kind == SyntaxKind::kTuple) {
    call.children.pop_back();
    call.children.insert(call.children.end(), index.children.begin(), index.children.end());
  }
  return call;
}

// The IR has no root block: a function's body is its content.
Func WithoutRoot(Func func) {
  const auto* root = func.body.As<Block>();
  if (root == nullptr || root->name != "root" || !root->axes.empty() || root->init ||
      !IsInt(root->predicate, 1)) {
    return func;
  }
  func.annotations.insert(root->annotations.begin(), root->annotations.end());
  return func.WithBody(root->body);
}

}  // namespace

absl::StatusOr<Func> FuncReader::Read(ExprReader& exprs, const Syntax& def, const Names* outer) {
  const ExprReader::State before = exprs.state;
  const bool had_dead_code = std::exchange(exprs.has_met_dead_code, false);
  // Stored traces and records know a function with both sides of each branch, if both can be read.
  exprs.state.skips_dead_code = false;
  absl::StatusOr<Func> func = ReadUntilSettled(exprs, def, outer);
  exprs.state.skips_dead_code = true;
  if (!func.ok() && exprs.has_met_dead_code) func = ReadUntilSettled(exprs, def, outer);
  exprs.state = before;
  exprs.has_met_dead_code = had_dead_code;
  return func;
}

absl::StatusOr<Func> FuncReader::ReadUntilSettled(ExprReader& exprs, const Syntax& def,
                                                  const Names* outer) {
  // Each reading takes a type one step backwards through a loop.
  constexpr int kMostReadings = 32;
  Inference inference;
  for (int restarts = 0;;) {
    inference.grown.reset();
    inference.has_new_variable = false;
    FuncReader reader(exprs, def, inference);
    exprs.state.names = exprs.NewNames(outer);
    exprs.state.statements = &reader;
    exprs.RenewBudget();
    absl::StatusOr<Func> func = reader.Run();
    if (!inference.grown) return func;
    if (++(inference.has_new_variable ? restarts : inference.readings) == kMostReadings) {
      const auto& [where, expansion, name] = *inference.grown;
      return exprs.Fail(*where, "the type of '", name,
                        "' depends on too many other variables; declare it");
    }
    if (inference.has_new_variable) {
      inference.held.clear();
      inference.readings = 0;
    }
  }
}

FuncReader::FuncReader(ExprReader& exprs, const Syntax& def, Inference& inference)
    : exprs_(exprs),
      def_(def),
      inference_(inference),
      builder_(def.text, exprs.source(), def.pos) {}

absl::StatusOr<Func> FuncReader::Run() {
  TC_RETURN_IF_ERROR(ReadSizes());
  TC_RETURN_IF_ERROR(ReadParams());
  if (const Syntax* result = def_.children[4]) {
    DType type = kVoid;
    if (result->text != "None") {
      TC_ASSIGN_OR_RETURN(type, exprs_.ReadType(*result));
    }
    TC_RETURN_IF_ERROR(builder_.SetResult(type));
  }
  TC_RETURN_IF_ERROR(ReadSuite(def_[1]));
  TC_RETURN_IF_ERROR(AddParams());
  if (!inference_.grown) WidenUntypedFloats();
  if (inference_.grown) return Func();
  TC_ASSIGN_OR_RETURN(Func func, builder_.Finish());
  if (auto entry = func.annotations.extract(kNameAttribute)) {
    if (const auto* name = std::get_if<std::string>(&entry.mapped())) func.name = *name;
  }
  return WithoutRoot(std::move(func));
}

bool FuncReader::WorksInFloat64() {
  const auto is_float64 = [](const Param& param) {
    return (param.buffer ? param.buffer->type : param.type) == kFloat64;
  };
  const Syntax* result = def_.children[4];
  return std::any_of(params_.begin(), params_.end(), is_float64) ||
         (result != nullptr && exprs_.ReadType(*result).value_or(kVoid) == kFloat64);
}

// A local that is only ever given untyped floats may go on to meet float64.
void FuncReader::WidenUntypedFloats() {
  if (!WorksInFloat64()) return;
  for (auto& [definition, held] : inference_.held) {
    if (held.type() != kFloat32 || !IsUntyped(held)) continue;
    held = MakeFloat(kFloat64, 0);
    inference_.grown = definition;
  }
}

absl::Status FuncReader::ReadSizes() {
  for (const Syntax* size : def_[3].children) {
    DType type = kInt64;
    if (size->children[0] != nullptr && DottedName((*size)[0]) != "int") {
      TC_ASSIGN_OR_RETURN(type, exprs_.ReadType((*size)[0]));
    }
    exprs_.Define(size->text, MakeVar(size->text, type, VarRole::kSize, size->pos));
  }
  for (const Syntax* statement : def_[1].children) {
    if (statement->kind != SyntaxKind::kAssign) continue;
    // Several may share a line: `m, n = T.int64(), T.int64()`.
    const auto items = [](const Syntax& syntax) {
      return syntax.kind == SyntaxKind::kTuple ? syntax.children : std::vector{&syntax};
    };
    const std::vector<const Syntax*> names = items((*statement)[0]);
    const std::vector<const Syntax*> values = items((*statement)[1]);
    std::vector<Var> sizes;
    for (size_t i = 0; i < names.size() && names.size() == values.size(); ++i) {
      TC_ASSIGN_OR_RETURN(const Var size, exprs_.ReadDeclaration(*values[i], names[i]->text));
      if (size && names[i]->kind == SyntaxKind::kName) sizes.push_back(size);
    }
    if (sizes.size() != names.size()) continue;
    for (const Var& size : sizes) exprs_.Define(size->text, size);
    read_ahead_.insert(statement);
  }
  return absl::OkStatus();
}

absl::Status FuncReader::ReadParams() {
  const Syntax& params = def_[2];
  params_.resize(params.children.size());
  std::unordered_set<std::string> names;
  std::vector<size_t> buffers;
  // Scalars come first, because a shape may use a later parameter.
  for (size_t i = 0; i < params_.size(); ++i) {
    const Syntax& param = params[i];
    if (!names.insert(param.text).second) {
      return exprs_.Fail(param, "there are two parameters named '", param.text, "'");
    }
    if (param.children[1] != nullptr || param.text.starts_with("*")) {
      return exprs_.Fail(param,
                         "default values of parameters are not supported in a T.prim_func, nor is "
                         "'*'; give each argument in the call");
    }
    if (param.children[0] == nullptr) {
      return exprs_.Fail(param, "parameter '", param.text, "' needs a type, such as ",
                         "T.Buffer((4,), \"float32\"), T.handle or T.int32");
    }
    const Syntax& type = param[0];
    const bool is_applied = type.kind == SyntaxKind::kCall || type.kind == SyntaxKind::kSubscript;
    const std::string head = exprs_.Builtin(is_applied ? type[0] : type);
    if (head == "handle") {
      handles_[param.text] = i;
      exprs_.Define(param.text, Named{{MakeVar(param.text, kOpaque, VarRole::kValue)}});
    } else if (head == "Buffer" && is_applied) {
      buffers.push_back(i);
    } else {
      TC_ASSIGN_OR_RETURN(const Var called, exprs_.ReadDeclaration(type, param.text));
      TC_ASSIGN_OR_RETURN(params_[i].type, called ? called.type() : exprs_.ReadType(type));
      params_[i].var = MakeVar(param.text, params_[i].type, VarRole::kValue, param.pos);
      exprs_.Define(param.text, params_[i].var);
    }
  }
  Entities arrays(params_.size());
  for (const size_t i : buffers) {
    const Syntax& type = params[i][0];
    TC_ASSIGN_OR_RETURN(const Declared declared,
                        ReadParamBuffer(type.kind == SyntaxKind::kCall ? type : AsCall(type),
                                        params[i].text, true));
    params_[i].buffer = declared.buffer;
    arrays[i] = declared.entity();
  }
  for (size_t i = 0; i < params_.size(); ++i) {
    if (params_[i].buffer) exprs_.Define(params[i].text, Named{arrays[i]});
    if (!params_[i].var) continue;
    const Definition definition(&params[i], 0, params[i].text);
    exprs_.Define(params[i].text, Named{{params_[i].var}, NameKind::kBound, definition});
    if (inference_.variables.contains(definition))
      TC_RETURN_IF_ERROR(Bind(params[i], {params_[i].var}, params_[i].type));
  }
  return absl::OkStatus();
}

absl::Status FuncReader::AddParams() {
  for (size_t i = 0; i < params_.size(); ++i) {
    const Syntax& param = def_[2][i];
    builder_.set_pos(param.pos);
    if (!params_[i].buffer && !params_[i].var) {
      return exprs_.Fail(param, "the handle '", param.text, "' is never given to T.match_buffer");
    }
    TC_RETURN_IF_ERROR(params_[i].buffer ? builder_.AddParam(params_[i].buffer)
                                         : builder_.AddParam(params_[i].var));
  }
  return absl::OkStatus();
}

// Annotations are hints, so those whose values the IR cannot hold (lists, targets) are left out.
absl::StatusOr<Annotations> FuncReader::ReadAnnotations(const Syntax& dictionary) {
  Annotations annotations;
  const auto add = [&](const std::string& key, const Entity& value) {
    if (value.Is(ExprKind::kInt)) annotations[key] = value.expr->int_value;
    if (value.Is(ExprKind::kFloat)) annotations[key] = value.expr->float_value;
    if (value.Is(ExprKind::kString)) annotations[key] = value.expr->text;
  };
  if (dictionary.kind != SyntaxKind::kDict) {
    TC_ASSIGN_OR_RETURN(const Entity value, exprs_.Read(dictionary));
    if (!value.keys) return exprs_.Fail(dictionary, "expected a dictionary");
    for (size_t i = 0; i < value.keys->size(); ++i) {
      if ((*value.keys)[i].Is(ExprKind::kString))
        add((*value.keys)[i].expr->text, (*value.items)[i]);
    }
    return annotations;
  }
  for (size_t i = 0; i < dictionary.children.size(); i += 2) {
    TC_ASSIGN_OR_RETURN(const std::string key, exprs_.ReadString(dictionary[i]));
    const Syntax& item = dictionary[i + 1];
    const bool is_number = TypeNamed(exprs_.BuiltinCalled(item)).has_value();
    if (item.kind > SyntaxKind::kConstant && item.kind != SyntaxKind::kUnary && !is_number)
      continue;
    TC_ASSIGN_OR_RETURN(const Entity value, exprs_.Read(item));
    add(key, value);
  }
  return annotations;
}

}  // namespace tensorc
