#include "compiler/schedule/storage/layout.h"

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "compiler/analysis/dependence.h"
#include "compiler/frontend/script/parser.h"
#include "compiler/ir/ops.h"
#include "compiler/schedule/edit/block_info.h"
#include "compiler/schedule/edit/index_map.h"
#include "compiler/schedule/edit/nest.h"
#include "compiler/schedule/edit/new_stage.h"

namespace tensorc {
namespace {

// A value for each point of the new shape.
struct PadValue {
  std::vector<Var> indices;  // None for a constant.
  Expr value;
};

absl::Status WrongType(absl::string_view given, DType type) {
  return Refuse("pad_value is ", given, ", but the buffer holds ", TypeName(type));
}

absl::StatusOr<Expr> BareInteger(int64_t number, DType type) {
  if (!type.is_integer()) return WrongType("an integer", type);
  if (WrapToType(number, type) == number && (number >= 0 || type.is_signed())) {
    return MakeInt(type, number);
  }
  return Refuse("pad_value ", number, " does not fit in ", TypeName(type));
}

absl::StatusOr<Expr> ReadPadExpr(const SyntaxTree& tree, const Syntax& syntax,
                                 const std::vector<Var>& names, DType type) {
  const bool is_signed = syntax.kind == SyntaxKind::kUnary && syntax.text != "not";
  const Syntax& number = is_signed ? syntax[0] : syntax;
  const bool is_float = number.kind == SyntaxKind::kFloat ||
                        (number.kind == SyntaxKind::kCall && DottedName(number[0]) == "float");
  if (is_float && !type.is_float()) return WrongType("a float", type);
  if (is_float) return ParseValue(tree, syntax, names, type);
  if (number.kind == SyntaxKind::kInt) {
    if (type == kUInt64 && !is_signed) return ParseValue(tree, syntax, names, type);
    TC_ASSIGN_OR_RETURN(const Expr index, ParseIndex(tree, syntax, names));
    return BareInteger(Simplify(index)->int_value, type);
  }
  // A literal would take the buffer's type unnoticed; a selection of it shows the conversion.
  const absl::string_view text = SourceText(tree, syntax);
  TC_RETURN_IF_ERROR(ParseValue(tree, syntax, names, type).status());
  TC_ASSIGN_OR_RETURN(
      const SyntaxTree wrapped,
      ParseSyntax(absl::StrCat("(", text, ") if True else (", text, ")"), "<pad_value>"));
  TC_ASSIGN_OR_RETURN(const Expr value, ParseValue(wrapped, (*wrapped.root)[0][0], names, type));
  if (value->reads_memory) return Refuse("pad_value calls the host");
  // Widening takes the conversion of an integer literal into the literal.
  if (number.kind == SyntaxKind::kCall && VarsOf(value).empty()) {
    const std::string callee(DottedName(number[0]));
    const std::optional<DType> written = TypeNamed(callee.substr(callee.find('.') + 1));
    if (written && *written != type) return WrongType(TypeName(*written), type);
  }
  // Indices have no width of their own.
  if (value.kind() == ExprKind::kCast &&
      !(type.is_integer() && value[0]->is_index && !VarsOf(value).empty())) {
    return WrongType(TypeName(value[0].type()), type);
  }
  return Simplify(value);
}

absl::StatusOr<PadValue> ReadPadValue(const Func& func, const Value& given, DType type,
                                      size_t rank) {
  PadValue pad;
  if (const auto* integer = given.As<int64_t>()) {
    TC_ASSIGN_OR_RETURN(pad.value, BareInteger(*integer, type));
  } else if (const auto* number = given.As<double>()) {
    if (!type.is_float()) return WrongType("a float", type);
    pad.value = MakeFloat(type, *number);
  } else if (const auto* truth = given.As<bool>()) {
    if (!type.is_bool()) return WrongType("a bool", type);
    pad.value = *truth ? True() : False();
  } else if (const auto* code = given.As<Code>()) {
    TC_ASSIGN_OR_RETURN(const SyntaxTree tree, ParseSyntax(code->text, "<pad_value>"));
    const Syntax* syntax = &(*tree.root)[0][0];
    std::vector<Var> names = SizesOf(func);
    if (syntax->kind == SyntaxKind::kLambda) {
      if (syntax->children.size() - 1 != rank) {
        return Refuse("pad_value takes ", syntax->children.size() - 1, " indices, not ", rank);
      }
      for (size_t i = 1; i <= rank; ++i) pad.indices.push_back(IndexVar((*syntax)[i].text));
      names.insert(names.end(), pad.indices.begin(), pad.indices.end());
      syntax = &(*syntax)[0];
    }
    TC_ASSIGN_OR_RETURN(pad.value, ReadPadExpr(tree, *syntax, names, type));
  } else if (!given.is_none()) {
    return Refuse("pad_value must be a number, an expression or a lambda");
  }
  return pad;
}

// The stages that write `pad` wherever the map puts no element.
Stmt FillPadding(const Func& func, const Buffer& buffer, const IndexMap& map, const PadValue& pad,
                 const Facts& facts) {
  const std::vector<Range> box = BoxOfShape(buffer->shape);
  const auto store = [&](const std::vector<Expr>& at) {
    VarMap values;
    for (size_t i = 0; i < pad.indices.size(); ++i) values[pad.indices[i]] = at[i];
    return MakeStore(buffer, at, Substitute(pad.value, values));
  };
  bool is_inverted = false;
  const NewStage fill = MakeStage(func, buffer->name + "_pad", box, store, [&](const auto& at) {
    Facts inside = facts;
    for (size_t i = 0; i < at.size(); ++i) inside.AddLoop(at[i], Index(0), box[i].extent);
    const std::optional<Inverse> inverse = Invert(map, at, inside);
    is_inverted = inverse.has_value();
    return inverse ? inside.Simplify(Not(inverse->exists)) : True();
  });
  if (is_inverted) return fill.nest;

  // With no formula for the padding, we mark the elements and fill the rest.
  const Buffer taken({.name = buffer->name + "_taken", .type = kBool, .shape = buffer->shape});
  std::vector<Range> elements;
  for (const LoopRange& loop : map.domain.loops) elements.push_back({loop.min, loop.extent});
  const auto clear = [&](const auto& at) { return MakeStore(taken, at, False()); };
  const auto mark = [&](const auto& at) { return MakeStore(taken, ApplyMap(map, at), True()); };
  const auto rest = [&](const auto& at) { return MakeIf(Not(MakeLoad(taken, at)), store(at)); };
  return MakeSeq({MakeStmt(Allocate{taken}),
                  MakeStage(func, taken->name + "_clear", box, clear).nest,
                  MakeStage(func, taken->name, elements, mark).nest,
                  MakeStage(func, buffer->name + "_pad", box, rest).nest});
}

// Each size must still be readable from some argument.
absl::Status CheckSizesAreGiven(const Func& func) {
  for (const Var& size : func.sizes) {
    const auto gives = [&](const Param& param) {
      if (!param.buffer) return false;
      const BufferNode& buffer = *param.buffer;
      return std::count(buffer.shape.begin(), buffer.shape.end(), size) > 0 ||
             std::count(buffer.strides.begin(), buffer.strides.end(), size) > 0;
    };
    if (std::none_of(func.params.begin(), func.params.end(), gives)) {
      return Refuse("no argument would give the size '", size->text,
                    "' any more; make it a scalar parameter");
    }
  }
  return absl::OkStatus();
}

absl::StatusOr<std::vector<Expr>> ShapeUnder(const IndexMap& map, const Facts& facts) {
  TC_ASSIGN_OR_RETURN(const std::vector<Range> box, BoxAround(map, facts));
  Facts inside = facts;
  Enter(map.domain, inside);
  std::vector<Expr> shape;
  for (size_t i = 0; i < box.size(); ++i) {
    if (!ProveExactly(Le(Index(0), map.values[i]), inside)) {
      return Refuse("new index ", i, " may be negative");
    }
    // With no element, a size such as 2 * n - 1 would fall below zero.
    shape.push_back(facts.Simplify(Max(box[i].min + box[i].extent, Index(0))));
  }
  return shape;
}

// Whether the map takes the points of the reduction axes in their old order.
bool KeepsReductionOrder(const Block& block, const IndexMap& map,
                         const std::vector<AxisKind>& kinds, Facts facts) {
  std::vector<Var> before[2];
  std::vector<Expr> after[2];
  for (const int side : {0, 1}) {
    std::vector<Expr> point;
    for (const Axis& axis : block.axes) {
      point.push_back(FreshVar(axis.var));
      facts.AddLoop(point.back(), axis.min, axis.extent);
      if (axis.kind == AxisKind::kReduce) before[side].push_back(point.back());
    }
    const std::vector<Expr> image = ApplyMap(map, point);
    for (size_t i = 0; i < image.size(); ++i) {
      if (kinds[i] == AxisKind::kReduce) after[side].push_back(image[i]);
    }
  }
  return ProveExactly(Or(Not(IsEarlier(before[0], before[1], before[0].size())),
                         IsEarlier(after[0], after[1], after[0].size())),
                      facts);
}

absl::StatusOr<std::vector<AxisKind>> KindsUnder(const Block& block, const IndexMap& map) {
  std::vector<AxisKind> kinds;
  for (const Expr& value : map.values) {
    std::optional<AxisKind> kind;
    for (size_t i = 0; i < block.axes.size(); ++i) {
      if (!UsesVar(value, map.domain.loops[i].var)) continue;
      if (kind.value_or(block.axes[i].kind) != block.axes[i].kind) {
        return Refuse("new axis ", kinds.size(), " mixes spatial and reduction axes");
      }
      kind = block.axes[i].kind;
    }
    kinds.push_back(kind.value_or(AxisKind::kSpatial));
  }
  return kinds;
}

// The init must still run: at the first point of the new reduction axes, and where the old ones
// were empty.
absl::Status CheckInitSurvives(const Block& old, const Block& block, const std::vector<Range>& box,
                               const Facts& facts) {
  VarMap first;
  Expr is_empty = False();
  for (const Axis& axis : block.axes) {
    if (axis.kind != AxisKind::kReduce) continue;
    first[axis.value] = axis.min;
    is_empty = Or(is_empty, Le(axis.extent, Index(0)));
  }
  Facts running = facts;
  for (size_t i = 0; i < box.size(); ++i) {
    if (old.axes[i].kind != AxisKind::kReduce) continue;
    running.Assume(Lt(Index(0), box[i].extent));
    Facts empty = facts;
    empty.Assume(Le(box[i].extent, Index(0)));
    if (!facts.CanProve(Lt(Index(0), box[i].extent)) && !ProveExactly(is_empty, empty)) {
      return Refuse("an empty reduction would lose its initial value");
    }
  }
  for (const Expr& term : Conjuncts(block.predicate)) {
    const Expr at_first = Substitute(term, first);
    if (at_first != term && !ProveExactly(at_first, running)) {
      return Refuse("the first point of the new reduction axes would be padding");
    }
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<Outcome> TransformLayout(const Func& func, int64_t block, const Value& buffer,
                                        const std::string& index_map, const Value& pad_value) {
  TC_ASSIGN_OR_RETURN(const Site site, FindBlock(func, block));
  TC_ASSIGN_OR_RETURN(const Buffer old, AccessedBuffer(site.stmt(), buffer));
  if (!old->strides.empty()) return Refuse("'", old->name, "' declares its strides");
  if (AnyExpr(func.body, [&](const Expr& e) {
        return e.kind() == ExprKind::kBufferRef && e->buffer == old;
      })) {
    return Refuse("'", old->name, "' is passed to a host function");
  }
  const Facts facts;
  TC_ASSIGN_OR_RETURN(const IndexMap map,
                      ReadIndexMap(func, index_map, BoxOfShape(old->shape), facts));
  BufferNode node = *old;
  node.alignments.clear();
  TC_ASSIGN_OR_RETURN(node.shape, ShapeUnder(map, facts));
  const Buffer moved(std::move(node));
  TC_ASSIGN_OR_RETURN(const PadValue pad,
                      ReadPadValue(func, pad_value, old->type, map.values.size()));
  const Access elements{.indices = map.values, .is_write = true, .domain = map.domain};
  const Access all{.buffer = moved, .indices = std::vector<Expr>(map.values.size())};
  const bool has_padding = !facts.CanProveEqual(ProductOf(old->shape), ProductOf(moved->shape)) &&
                           !Covers({elements}, {all}, facts);
  if (has_padding && !pad.value) {
    return Refuse("the new layout of '", old->name, "' has padding; give a pad_value");
  }

  const Stmt body = RewriteAccesses(func.body, [&](Element element) {
    if (element.buffer != old) return element;
    std::vector<Expr> indices = ApplyMap(map, element.indices);
    for (Expr& index : indices) index = Simplify(index);
    return Element{moved, std::move(indices)};
  });
  Func result = ReplaceBuffers(func.WithBody(body), {{old, moved}});
  TC_RETURN_IF_ERROR(CheckSizesAreGiven(result));
  const std::vector<Buffer> written = BuffersWritten(func.body);
  if (!has_padding || std::find(written.begin(), written.end(), old) == written.end()) {
    return Outcome{result, {}, {}};
  }
  // Nothing else touches the padding, so it is written as soon as the buffer exists.
  const Stmt fill = FillPadding(result, moved, map, pad, facts);
  const absl::StatusOr<Site> allocation = FindAllocation(result, moved);
  if (!allocation.ok()) return Outcome{result.WithBody(MakeSeq({fill, result.body})), {}, {}};
  return Outcome{Replace(result, *allocation, MakeSeq({allocation->stmt(), fill})), {}, {}};
}

absl::StatusOr<Outcome> TransformBlockLayout(const Func& func, int64_t id,
                                             const std::string& index_map) {
  TC_ASSIGN_OR_RETURN(const Site site, FindBlock(func, id));
  const Block& old = site.block();
  size_t depth = site.depth();
  while (depth > 0 && site.path[depth - 1].As<For>() != nullptr) --depth;
  if (HasOrderedEffect(site.stmt())) return Refuse("it holds a host call, an assert or a return");
  const Facts facts = FactsAt(site.Up(depth));
  TC_ASSIGN_OR_RETURN(const Box instances, InstancesOf(site, depth));
  std::vector<Range> box;
  for (const auto& [min, max] : instances.spans)
    box.push_back({min, facts.Simplify(max - min + 1)});
  for (size_t i = 0; i < box.size(); ++i) {
    if (!facts.CanProveEqual(box[i].min, old.axes[i].min) ||
        !facts.CanProveEqual(box[i].extent, old.axes[i].extent)) {
      return Refuse("its own loops run only a part of axis '", old.axes[i].var->text, "'");
    }
  }
  const bool has_inner_init =
      AnyStmt(old.body, [](const Stmt& s) { return s.As<Block>() && s.As<Block>()->init; });
  for (const Axis& axis : old.axes) {
    if (has_inner_init && axis.kind == AxisKind::kReduce &&
        !Facts().CanProve(Lt(Index(0), axis.extent))) {
      return Refuse("a block within has an init, and the reduction may be empty");
    }
    // Every guard on an empty range simplifies to false, which would skip the init too.
    if (old.init && axis.kind == AxisKind::kReduce && facts.CanProve(Le(axis.extent, Index(0)))) {
      return Refuse("its reduction is empty; use decompose_reduction first");
    }
  }
  TC_ASSIGN_OR_RETURN(const IndexMap map, ReadIndexMap(func, index_map, box, facts));
  TC_ASSIGN_OR_RETURN(const std::vector<AxisKind> kinds, KindsUnder(old, map));
  TC_ASSIGN_OR_RETURN(const std::vector<Range> new_box, BoxAround(map, facts));
  const auto reduces = [](const Axis& axis) { return axis.kind == AxisKind::kReduce; };
  if (std::any_of(old.axes.begin(), old.axes.end(), reduces) && !Commutes(old) &&
      !KeepsReductionOrder(old, map, kinds, facts)) {
    return Refuse("the order of its reduction matters, and the map would change it");
  }

  Block block = old;
  block.axes.clear();
  std::vector<Expr> loops;
  VarMap to_axes;
  for (size_t i = 0; i < new_box.size(); ++i) {
    loops.push_back(IndexVar(absl::StrCat("ax", i)));
    to_axes[loops[i]] = IndexVar(absl::StrCat("v", i));
    block.axes.push_back(
        {to_axes[loops[i]], kinds[i], new_box[i].min, new_box[i].extent, loops[i]});
  }
  const std::optional<Inverse> inverse = Invert(map, loops, facts);
  if (!inverse) return Refuse("no formula was found for the inverse of the index map");
  // Each term knows only the loops that it uses, because an init outlives empty reduction loops.
  const auto simplified = [&](const Expr& expr) {
    Facts inside = facts;
    for (const Axis& axis : block.axes) {
      if (UsesVar(expr, axis.value)) inside.AddLoop(axis.value, axis.min, axis.extent);
    }
    return inside.Simplify(expr);
  };
  block.predicate = AllOf(instances.conditions);
  for (const Expr& term : Conjuncts(inverse->exists)) {
    block.predicate = And(block.predicate, simplified(term));
  }
  VarMap old_axes;
  for (size_t i = 0; i < old.axes.size(); ++i) {
    old_axes[old.axes[i].var] = Substitute(simplified(inverse->point[i]), to_axes);
  }
  block.body = Substitute(old.body, old_axes);
  if (old.init) {
    TC_RETURN_IF_ERROR(CheckInitSurvives(old, block, box, facts));
    block.init = Substitute(old.init, old_axes);
  }
  Stmt nest = MakeStmt(std::move(block), site.stmt()->pos);
  for (size_t i = loops.size(); i-- > 0;) {
    nest = MakeStmt(For{loops[i], new_box[i].min, new_box[i].extent, nest});
  }
  return Outcome{Replace(func, site.Up(depth), nest), {}, {}};
}

}  // namespace tensorc
