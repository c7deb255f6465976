// The part of FuncReader that declares buffers, and views of them.

#include <algorithm>

#include "compiler/frontend/script/func_reader.h"
#include "compiler/ir/limits.h"
#include "compiler/ir/spelling.h"
#include "compiler/ir/typing.h"

namespace tensorc {
namespace {

// A tag, as in "shared.dyn", changes nothing.
std::optional<Scope> ScopeNamed(const std::string& name) {
  if (name.empty()) return Scope::kGlobal;
  for (const Scope scope : {Scope::kGlobal, Scope::kShared, Scope::kLocal, Scope::kConstant}) {
    if (name.substr(0, name.find('.')) == ScopeName(scope)) return scope;
  }
  return std::nullopt;
}

// Whether an option of a buffer that has no meaning here is at its default.
bool IsDefault(const Syntax* option) {
  if (option == nullptr) return true;
  if (option->kind == SyntaxKind::kList) return option->children.empty();
  if (option->kind == SyntaxKind::kString) return option->text.empty() || option->text == "default";
  return option->kind == SyntaxKind::kInt && option->text == "0";
}

}  // namespace

Entity FuncReader::Declared::entity() const {
  if (code == nullptr) return {MakeBufferRef(buffer)};
  View view = WholeOf(buffer);
  view.code = code;
  return FromView(std::move(view));
}

absl::StatusOr<FuncReader::Declared> FuncReader::ReadBuffer(const Syntax& call,
                                                            const std::string& name,
                                                            bool in_signature) {
  BufferNode node{.name = name, .type = kFloat32, .pos = call.pos};
  Declared declared;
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
  for (const Option option : {kBufferType, kSeparators, kLayout}) {
    if (IsDefault(args[option])) continue;
    return exprs_.Fail(*args[option], "a buffer's '", names.begin()[option],
                       "' is not supported; leave it out");
  }
  TC_ASSIGN_OR_RETURN(node.shape, exprs_.ReadShape(*args[kShape], in_signature));
  if (args[kType] != nullptr) {
    TC_ASSIGN_OR_RETURN(const std::string type, exprs_.ReadString(*args[kType]));
    declared.code = Float8Named(type);
    TC_ASSIGN_OR_RETURN(node.type,
                        declared.code != nullptr ? kUInt8 : exprs_.ReadType(*args[kType]));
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
  if (args[kAlignments] != nullptr && args[kAlignments]->kind != SyntaxKind::kList) {
    return exprs_.Fail(*args[kAlignments], "expected a list of (axis, factor, offset)");
  }
  for (const Syntax* item :
       args[kAlignments] != nullptr ? args[kAlignments]->children : std::vector<const Syntax*>()) {
    if (item->kind != SyntaxKind::kTuple || item->children.size() != 3) {
      return exprs_.Fail(*item, "expected (axis, factor, offset)");
    }
    TC_ASSIGN_OR_RETURN(const int64_t axis, exprs_.ReadInt((*item)[0]));
    TC_ASSIGN_OR_RETURN(const int64_t factor, exprs_.ReadInt((*item)[1]));
    TC_ASSIGN_OR_RETURN(const int64_t offset, exprs_.ReadInt((*item)[2]));
    node.alignments.push_back(
        {static_cast<int>(std::clamp<int64_t>(axis, -1, kMaxRank)), factor, offset});
  }
  declared.data = args[kData];
  declared.offset = IsDefault(args[kOffset]) ? nullptr : args[kOffset];
  TC_ASSIGN_OR_RETURN(declared.buffer, exprs_.At(call, TypedBuffer(std::move(node))));
  return declared;
}

absl::StatusOr<FuncReader::Declared> FuncReader::ReadParamBuffer(const Syntax& call,
                                                                 const std::string& name,
                                                                 bool in_signature) {
  TC_ASSIGN_OR_RETURN(const Declared declared, ReadBuffer(call, name, in_signature));
  if (declared.data != nullptr)
    return exprs_.Fail(*declared.data,
                       "a buffer's 'data' is not supported for a parameter; use T.decl_buffer");
  // A size stands for whatever offset the argument has, and that counts anyway.
  if (declared.offset == nullptr) return declared;
  TC_ASSIGN_OR_RETURN(const Expr offset, exprs_.ReadExpr(*declared.offset));
  if (offset.kind() == ExprKind::kVar && offset->role == VarRole::kSize) return declared;
  return exprs_.Fail(
      *declared.offset,
      "a buffer's 'elem_offset' is not supported for a parameter; pass a slice of the array");
}

absl::StatusOr<Entity> FuncReader::ViewFor(const Entity& value, const Syntax& source,
                                           const Declared& declared) {
  if (!value.is_array() && !value.Is(ExprKind::kLoad)) {
    return exprs_.Fail(source, "expected a parameter of type T.handle, or a part of a buffer");
  }
  std::vector<Cut> point;
  for (const Expr& index : value.is_array() ? std::vector<Expr>() : value.expr->operands) {
    TC_ASSIGN_OR_RETURN(const Entity kept, exprs_.Kept({index}));
    point.push_back({kept.expr});
  }
  const View base = value.is_array() ? ViewOf(value) : PartOf(WholeOf(value.expr->buffer), point);
  const BufferNode& wanted = *declared.buffer;
  if (base.type != wanted.type) {
    return exprs_.Fail(source, "'", base.name, "' holds ", TypeName(base.type), ", not ",
                       TypeName(wanted.type),
                       "; give that type, and use T.reinterpret on the elements");
  }
  const auto is_size = [](const Expr& stride) { return stride.kind() == ExprKind::kVar; };
  if (declared.data != nullptr && !std::ranges::all_of(wanted.strides, is_size)) {
    return exprs_.Fail(
        source, "a view cannot declare strides; take a slice such as A[::2], or compute the index");
  }
  Entity offset;
  if (declared.data != nullptr && declared.offset != nullptr) {
    TC_ASSIGN_OR_RETURN(offset, exprs_.Read(*declared.offset));
    TC_ASSIGN_OR_RETURN(offset, exprs_.Kept(offset));
  }
  View view = Reshaped(base, wanted.shape, offset.expr);
  view.name = wanted.name;
  view.code = declared.code;
  return FromView(std::move(view));
}

absl::StatusOr<Entity> FuncReader::Declare(const Syntax& call, const std::string& name) {
  if (CalleeOf(exprs_, call) == "match_buffer") return MatchBuffer(call, name);
  TC_ASSIGN_OR_RETURN(const Declared declared,
                      ReadBuffer(call, name.empty() ? "temporary" : name, false));
  if (declared.data != nullptr) {
    TC_ASSIGN_OR_RETURN(const Entity data, exprs_.Read(*declared.data));
    return ViewFor(data, *declared.data, declared);
  }
  if (declared.offset != nullptr)
    return exprs_.Fail(*declared.offset,
                       "a buffer's 'elem_offset' is not supported without its 'data'");
  TC_RETURN_IF_ERROR(builder_.AddAllocate(declared.buffer));
  return declared.entity();
}

absl::StatusOr<Entity> FuncReader::MatchBuffer(const Syntax& call, const std::string& name) {
  if (call.children.size() < 2)
    return exprs_.Fail(call, "T.match_buffer needs a handle, or a part of a buffer");
  Syntax description = call;
  description.children.erase(description.children.begin() + 1);
  TC_ASSIGN_OR_RETURN(const Entity source, exprs_.Read(call[1]));
  if (!source.is_handle()) {
    TC_ASSIGN_OR_RETURN(const Declared declared,
                        ReadBuffer(description, name.empty() ? "part" : name, false));
    return ViewFor(source, call[1], declared);
  }
  const std::string& handle = source.expr->text;
  Buffer& buffer = params_[handles_.at(handle)].buffer;
  if (buffer) return exprs_.Fail(call[1], "the handle '", handle, "' is matched twice");
  TC_ASSIGN_OR_RETURN(const Declared declared,
                      ReadParamBuffer(description, name.empty() ? handle : name, false));
  buffer = declared.buffer;
  return declared.entity();
}

}  // namespace tensorc
