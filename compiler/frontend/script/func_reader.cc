#include "compiler/frontend/script/func_reader.h"

#include <algorithm>
#include <utility>

#include "compiler/frontend/script/reassigned.h"
#include "compiler/ir/limits.h"
#include "compiler/ir/spelling.h"
#include "compiler/ir/typing.h"

namespace tensorc {
namespace {

std::optional<Scope> ScopeNamed(const std::string& name) {
  if (name.empty()) return Scope::kGlobal;
  if (name == "shared.dyn") return Scope::kShared;
  for (const Scope scope : {Scope::kGlobal, Scope::kShared, Scope::kLocal, Scope::kConstant}) {
    if (name == ScopeName(scope)) return scope;
  }
  return std::nullopt;
}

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

// Whether an option of a buffer that has no meaning here is at its default.
bool IsDefault(const Syntax* option) {
  if (option == nullptr) return true;
  if (option->kind == SyntaxKind::kList) return option->children.empty();
  if (option->kind == SyntaxKind::kString) return option->text.empty() || option->text == "default";
  return option->kind == SyntaxKind::kInt && option->text == "0";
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

absl::StatusOr<Func> FuncReader::Read(ExprReader& exprs, const Syntax& def) {
  // Each reading takes a type one step backwards through a loop.
  constexpr int kMostReadings = 32;
  Inference inference;
  while (true) {
    const size_t mark = exprs.Mark();
    inference.grown = nullptr;
    absl::StatusOr<Func> func = FuncReader(exprs, def, inference).Run();
    exprs.Leave(mark);
    if (inference.grown == nullptr) return func;
    if (++inference.readings == kMostReadings) {
      return exprs.Fail(*inference.grown, "the type of '", inference.grown->text,
                        "' depends on too many other variables; declare it");
    }
  }
}

FuncReader::FuncReader(ExprReader& exprs, const Syntax& def, Inference& inference)
    : exprs_(exprs),
      def_(def),
      inference_(inference),
      builder_(def.text, exprs.source(), def.pos),
      reassigned_(ReassignedNames(def)),
      outer_names_(exprs.Mark()) {}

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
  if (inference_.grown == nullptr) WidenUntypedFloats();
  if (inference_.grown != nullptr) return Func();
  TC_ASSIGN_OR_RETURN(Func func, builder_.Finish());
  if (auto entry = func.annotations.extract(kNameAttribute)) {
    if (const auto* name = std::get_if<std::string>(&entry.mapped())) func.name = *name;
  }
  return WithoutRoot(std::move(func));
}

// A local that is only ever given untyped floats may go on to meet float64.
void FuncReader::WidenUntypedFloats() {
  const auto is_float64 = [](const Param& param) {
    return (param.buffer ? param.buffer->type : param.type) == kFloat64;
  };
  const Syntax* result = def_.children[4];
  if (std::none_of(params_.begin(), params_.end(), is_float64) &&
      (result == nullptr || exprs_.ReadType(*result).value_or(kVoid) != kFloat64)) {
    return;
  }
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
    if (param.children[0] == nullptr) {
      return exprs_.Fail(param, "parameter '", param.text, "' needs a type, such as ",
                         "T.Buffer((4,), \"float32\"), T.handle or T.int32");
    }
    const Syntax& type = param[0];
    const bool is_applied = type.kind == SyntaxKind::kCall || type.kind == SyntaxKind::kSubscript;
    const std::string head = exprs_.Builtin(is_applied ? type[0] : type);
    if (head == "handle") {
      handles_[param.text] = i;
      exprs_.Define(param.text, Named{.kind = NameKind::kHandle});
    } else if (head == "Buffer" && is_applied) {
      buffers.push_back(i);
    } else {
      TC_ASSIGN_OR_RETURN(params_[i].type, exprs_.ReadType(type));
      params_[i].var = MakeVar(param.text, params_[i].type, VarRole::kValue, param.pos);
      exprs_.Define(param.text, params_[i].var);
    }
  }
  for (const size_t i : buffers) {
    const Syntax& type = params[i][0];
    TC_ASSIGN_OR_RETURN(
        params_[i].buffer,
        ReadBuffer(type.kind == SyntaxKind::kCall ? type : AsCall(type), params[i].text, true));
  }
  for (size_t i = 0; i < params_.size(); ++i) {
    if (params_[i].buffer) exprs_.Define(params[i].text, MakeBufferRef(params_[i].buffer));
    if (params_[i].var && reassigned_.contains(&params[i])) {
      TC_RETURN_IF_ERROR(Bind(params[i], {params_[i].var}, params_[i].type));
    }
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

absl::StatusOr<Buffer> FuncReader::ReadBuffer(const Syntax& call, const std::string& name,
                                              bool in_signature) {
  BufferNode node{.name = name, .type = kFloat32, .pos = call.pos};
  TC_RETURN_IF_ERROR(ReadBufferOptions(call, node, in_signature));
  return exprs_.At(call, TypedBuffer(std::move(node)));
}

absl::Status FuncReader::ReadBufferOptions(const Syntax& call, BufferNode& node,
                                           bool in_signature) {
  // In TVM's order. Element alignment is enough, so `align` and `offset_factor` change nothing.
  enum Option : uint8_t {
    kShape,
    kType,
    kData,
    kStrides,
    kOffset,
    kScope,
    kAlign,
    kOffsetFactor,
    kBufferType,
    kSeparators,
    kLayout,
    kAlignments
  };
  const std::initializer_list<absl::string_view> names = {
      "shape", "dtype",         "data",        "strides",         "elem_offset", "scope",
      "align", "offset_factor", "buffer_type", "axis_separators", "layout",      "alignments"};
  TC_ASSIGN_OR_RETURN(const auto args, exprs_.Arguments(call, 1, names));
  for (const Option option : {kData, kOffset, kBufferType, kSeparators, kLayout}) {
    if (IsDefault(args[option])) continue;
    return exprs_.Fail(*args[option], "a buffer's '", names.begin()[option], "' is not supported");
  }
  TC_ASSIGN_OR_RETURN(node.shape, exprs_.ReadShape(*args[kShape], in_signature));
  if (args[kType] != nullptr) {
    TC_ASSIGN_OR_RETURN(node.type, exprs_.ReadType(*args[kType]));
  }
  if (args[kStrides] != nullptr) {
    TC_ASSIGN_OR_RETURN(node.strides, exprs_.ReadShape(*args[kStrides], in_signature));
  }
  if (args[kScope] != nullptr) {
    TC_ASSIGN_OR_RETURN(const std::string name, exprs_.ReadString(*args[kScope]));
    const std::optional<Scope> scope = ScopeNamed(name);
    if (!scope) {
      return exprs_.Fail(*args[kScope], "the scope '", name,
                         "' is not supported; use \"global\", \"shared\" or \"local\"");
    }
    node.scope = *scope;
  }
  if (args[kAlignments] == nullptr) return absl::OkStatus();
  if (args[kAlignments]->kind != SyntaxKind::kList) {
    return exprs_.Fail(*args[kAlignments], "expected a list of (axis, factor, offset)");
  }
  for (const Syntax* item : args[kAlignments]->children) {
    if (item->kind != SyntaxKind::kTuple || item->children.size() != 3) {
      return exprs_.Fail(*item, "expected (axis, factor, offset)");
    }
    TC_ASSIGN_OR_RETURN(const int64_t axis, exprs_.ReadInt((*item)[0]));
    TC_ASSIGN_OR_RETURN(const int64_t factor, exprs_.ReadInt((*item)[1]));
    TC_ASSIGN_OR_RETURN(const int64_t offset, exprs_.ReadInt((*item)[2]));
    node.alignments.push_back(
        {static_cast<int>(std::clamp<int64_t>(axis, -1, kMaxRank)), factor, offset});
  }
  return absl::OkStatus();
}

absl::Status FuncReader::MatchBuffer(const Syntax& target, const Syntax& call) {
  const auto handle = call.children.size() > 1 && call[1].kind == SyntaxKind::kName
                          ? handles_.find(call[1].text)
                          : handles_.end();
  if (handle == handles_.end()) {
    return exprs_.Fail(call, "T.match_buffer is supported only on a parameter of type T.handle");
  }
  Buffer& buffer = params_[handle->second].buffer;
  if (buffer) return exprs_.Fail(call[1], "the handle '", handle->first, "' is matched twice");
  Syntax description = call;
  description.children.erase(description.children.begin() + 1);
  TC_ASSIGN_OR_RETURN(buffer, ReadBuffer(description, target.text, false));
  exprs_.Define(target.text, MakeBufferRef(buffer));
  return absl::OkStatus();
}

// Annotations are hints, so those whose values the IR cannot hold (lists, targets) are left out.
absl::StatusOr<Annotations> FuncReader::ReadAnnotations(const Syntax& dictionary) {
  if (dictionary.kind != SyntaxKind::kDict) return exprs_.Fail(dictionary, "expected a dictionary");
  Annotations annotations;
  for (size_t i = 0; i < dictionary.children.size(); i += 2) {
    TC_ASSIGN_OR_RETURN(const std::string key, exprs_.ReadString(dictionary[i]));
    const Syntax& item = dictionary[i + 1];
    const bool is_number = TypeNamed(exprs_.BuiltinCalled(item)).has_value();
    if (item.kind > SyntaxKind::kConstant && item.kind != SyntaxKind::kUnary && !is_number)
      continue;
    TC_ASSIGN_OR_RETURN(const Entity value, exprs_.Read(item));
    if (value.Is(ExprKind::kInt)) annotations[key] = value.expr->int_value;
    if (value.Is(ExprKind::kFloat)) annotations[key] = value.expr->float_value;
    if (value.Is(ExprKind::kString)) annotations[key] = value.expr->text;
  }
  return annotations;
}

}  // namespace tensorc
