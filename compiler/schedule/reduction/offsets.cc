#include "compiler/schedule/reduction/offsets.h"

#include <algorithm>

#include "compiler/analysis/bounds.h"
#include "compiler/analysis/reduction.h"
#include "compiler/ir/equal.h"
#include "compiler/ir/ops.h"
#include "compiler/schedule/edit/nest.h"
#include "compiler/schedule/edit/tile_nest.h"

namespace tensorc {
namespace {

using enum ExprKind;
using Loops = std::vector<const For*>;

struct Factor {
  Expr narrow;
  Expr offset = Constant(kInt32, 0);

  Expr Wide() const { return MakeCast(kInt32, narrow); }
};

bool IsField(const Expr& narrow) {
  return narrow.kind() == kBitAnd && AsInt(narrow[1]).value_or(-1) >> 7 == 0;
}

// The same value in 8 or 16 bits, or null: a widened one, or a field of a byte.
Expr Narrowed(const Expr& value, const Facts& facts) {
  const DType type = value.type();
  if (!type.is_integer()) return {};
  if (type.bits == 8 || type == kInt16) return value;
  if (value.kind() == kCast) return type.is_signed() ? Narrowed(value[0], facts) : Expr();
  if (value.kind() != kBitAnd && value.kind() != kShiftRight) return {};
  const Expr byte = Narrowed(value[0], facts);
  const Expr amount = value[1].kind() == kCast && value[1][0]->is_index ? value[1][0] : value[1];
  if (!byte || byte.type() != kUInt8 || (!amount->is_index && !AsInt(amount)) ||
      !Interval{0, 255}.Contains(facts.Bounds(amount)))
    return {};
  return MakeBinary(value.kind(), byte,
                    AsInt(amount) ? Constant(kUInt8, amount->int_value) : CastTo(kUInt8, amount));
}

std::optional<Factor> FactorOf(const Expr& value, const VarSet& reduced, const Facts& facts) {
  if (const Expr narrow = Narrowed(value, facts)) return Factor{narrow};
  if (value.kind() != kAdd && value.kind() != kSub) return {};
  const int side = value.kind() == kAdd && !UsesAnyVar(value[0], reduced) ? 1 : 0;
  std::optional<Factor> factor = FactorOf(value[side], reduced, facts);
  if (!factor || UsesAnyVar(value[1 - side], reduced)) return {};
  factor->offset = Simplify(MakeBinary(value.kind(), factor->offset, value[1 - side]));
  return factor;
}

Factor WithOtherSign(const Factor& factor) {
  const Expr& byte = factor.narrow;
  const DType other = byte.type().is_signed() ? kUInt8 : kInt8;
  if (IsField(byte)) return {MakeReinterpret(other, byte), factor.offset};
  const int64_t shift = other.is_signed() ? 128 : -128;
  return {MakeReinterpret(other, MakeBinary(kBitXor, byte, Constant(byte.type(), shift))),
          Simplify(factor.offset + Constant(kInt32, shift))};
}

// Which factor is the cheaper to shift. Any offset of one needs a sum of the other, which for a
// constant is made ahead of time.
void GiveSigns(bool same, Factor& a, Factor& b) {
  if (a.narrow.type().bits != 8 || b.narrow.type().bits != 8 ||
      (a.narrow.type() == b.narrow.type()) == same)
    return;
  const auto cost = [](const Factor& factor) {
    if (IsField(factor.narrow) || IsInt(WithOtherSign(factor).offset, 0)) return 0;
    if (!AnyExpr(factor.narrow, [](const Expr& part) {
          return part->buffer && part->buffer->scope == Scope::kConstant;
        }))
      return 2;
    return IsInt(factor.offset, 0) ? 3 : 1;
  };
  Factor& shifted = cost(a) <= cost(b) ? a : b;
  shifted = WithOtherSign(shifted);
}

// Writes the new stages, each under its own copy of the loops that it needs.
class Stages {
 public:
  Stages(const Func& func, const Site& nest, Loops loops, VarSet reduced)
      : func_(func),
        outer_(nest.Loops()),
        facts_(FactsAt(nest)),
        loops_(std::move(loops)),
        reduced_(std::move(reduced)) {}

  // Gives the element that holds the sum. With no `id`, only the loops that `term` uses index it.
  Expr Sum(const std::string& name, const Expr& term, std::optional<int64_t> id = {}) {
    Loops own = loops_;
    std::erase_if(own, [&](const For* loop) {
      return !id && !reduced_.contains(loop->var) && !UsesVar(term, loop->var);
    });
    const Element sum = ElementPerIteration(name, kInt32, Scope::kGlobal, Spatial(own));
    const Expr total = MakeLoad(sum.buffer, sum.indices);
    const auto nest_of = [&](const Expr& value) {
      Block block = *BlockOverLoops(UnusedBlockName(func_, name), outer_, own, reduced_, True(),
                                    MakeStore(sum.buffer, sum.indices, total + value))
                         .As<Block>();
      block.init = MakeStore(sum.buffer, block.body.As<Store>()->indices, Constant(kInt32, 0));
      if (!id) return InsideFreshLoops(own, MakeStmt(std::move(block)));
      block.id = *id;
      block.name = FindBlock(func_, *id)->block().name;
      return InsideLoops(own, MakeStmt(std::move(block)));
    };
    stmts_.push_back(MakeStmt(Allocate{sum.buffer}));
    // A factor's sum also runs where the other's loops are empty, which no proof has covered.
    const auto is_inside = [&](const Access& access) { return IsInsideItsBuffer(access, facts_); };
    const Stmt nest = nest_of(term);
    const bool is_safe = id || std::ranges::all_of(BuffersRead(nest), [&](const Buffer& buffer) {
                           return std::ranges::all_of(ReadsOf(nest, buffer), is_inside);
                         });
    stmts_.push_back(is_safe ? nest : nest_of(WithLoadsKeptInside(term, facts_)));
    return total;
  }

  // Gives the id of the block.
  int64_t Finish(const std::string& name, const Stmt& store) {
    const Loops own = Spatial(loops_);
    stmts_.push_back(InsideFreshLoops(
        own, BlockOverLoops(UnusedBlockName(func_, name), outer_, own, {}, True(), store)));
    return ChildBlocks({{MakeStmt(Seq{{stmts_.back()}})}}).front().block().id;
  }

  Stmt All() const { return MakeSeq(stmts_); }

 private:
  Loops Spatial(Loops loops) const {
    std::erase_if(loops, [&](const For* loop) { return reduced_.contains(loop->var); });
    return loops;
  }

  const Func& func_;
  const Loops outer_;
  const Facts facts_;
  const Loops loops_;
  const VarSet reduced_;
  std::vector<Stmt> stmts_;
};

}  // namespace

absl::StatusOr<Outcome> SeparateOffsets(const Func& func, int64_t id, const std::string& signs) {
  if (!signs.empty() && signs != "same" && signs != "opposite")
    return Refuse("signs must be \"same\" or \"opposite\"");
  TC_ASSIGN_OR_RETURN(const Site site, FindBlock(func, id));
  const Block& block = site.block();
  size_t depth = site.depth();
  while (depth > 0 && site.path[depth - 1].As<For>() != nullptr) --depth;
  TC_ASSIGN_OR_RETURN(const Reduction sum, MatchReduction(block.body));
  const Element& target = sum.targets[0];
  const auto* init = block.init ? block.init.As<Store>() : nullptr;
  if (sum.reducer != Reducer::kSum || target.buffer->type != kInt32 ||
      sum.inputs[0].kind() != kMul || sum.inputs[0]->has_effect ||
      (block.init && (init == nullptr || init->buffer != target.buffer ||
                      !Equal(init->indices, target.indices)))) {
    return Refuse("it is no int32 sum of products");
  }
  TC_RETURN_IF_ERROR(SeparateReduction(site, depth).status());
  const VarSet reduced = LoopsReaching(site, AxisKind::kReduce);
  Loops loops;
  VarSet own;
  Expr count = Index(1);
  const Facts facts = FactsAt(site);
  for (size_t i = depth; i < site.depth(); ++i) {
    const For& loop = *loops.emplace_back(site.path[i].As<For>());
    if (loop.kind != LoopKind::kSerial || !IsInt(loop.min, 0) || !loop.extent->is_index ||
        UsesAnyVar(loop.extent, own)) {
      return Refuse("its loops are not a plain box from 0");
    }
    own.insert(loop.var);
    if (reduced.contains(loop.var)) count = count * Max(loop.extent, Index(0));
  }
  if (!IsInt(block.predicate, 1) || site.ScopeDepth() > 0 ||
      std::ranges::any_of(reduced, [&](const Var& var) { return !own.contains(var); })) {
    return Refuse("its loops are not a plain box from 0");
  }
  const VarMap values = AxisValues(block);
  const Expr product = Substitute(sum.inputs[0], values);
  std::optional<Factor> a = FactorOf(product[0], reduced, facts);
  std::optional<Factor> b = FactorOf(product[1], reduced, facts);
  if (!a || !b) return Refuse("a factor is not a narrow integer plus an offset");
  if (!signs.empty()) GiveSigns(signs == "same", *a, *b);
  const Expr term = a->Wide() * b->Wide();
  if (Equal(term, product)) return Refuse("it has no offsets");
  if ((!block.init || (a->offset + b->offset)->reads_memory) &&
      !FactsAt(site.Up(depth)).CanProve(Lt(Index(0), Simplify(count)))) {
    return Refuse("its sum may be empty");
  }

  Stages stages(func, site.Up(depth), loops, reduced);
  const std::string& name = target.buffer->name;
  Expr rest =
      Substitute(init != nullptr ? init->value : MakeLoad(target.buffer, target.indices), values);
  if (!IsInt(a->offset, 0)) rest = rest + a->offset * stages.Sum(name + "_second", b->Wide());
  if (!IsInt(b->offset, 0)) rest = rest + b->offset * stages.Sum(name + "_first", a->Wide());
  if (!IsInt(a->offset, 0) && !IsInt(b->offset, 0))
    rest = rest + a->offset * b->offset * CastTo(kInt32, Simplify(count));
  const Expr products = stages.Sum(name + "_products", term, id);
  const int64_t last = stages.Finish(
      block.name + "_offsets",
      Substitute(MakeStore(target.buffer, target.indices, products + Simplify(rest)), values));
  return Outcome{Replace(func, site.Up(depth), stages.All()), {}, {last}};
}

}  // namespace tensorc
