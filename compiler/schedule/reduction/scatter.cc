#include "compiler/schedule/reduction/scatter.h"

#include <algorithm>

#include "compiler/analysis/carried.h"
#include "compiler/analysis/reduction.h"
#include "compiler/ir/ops.h"
#include "compiler/ir/traverse.h"
#include "compiler/schedule/edit/nest.h"
#include "compiler/schedule/loops/loops.h"

namespace tensorc {
namespace {

constexpr int64_t kMostParts = 1024;

absl::StatusOr<Reduction> OnlyReduction(const Stmt& loop, const Buffer& buffer) {
  std::optional<Reduction> found;
  for (const Access& access : AccessesOf(loop, buffer)) {
    const absl::StatusOr<Reduction> update = MatchReduction(access.stmt);
    if (!update.ok() || update->targets[0].buffer != buffer ||
        (found && found->reducer != update->reducer) ||
        (buffer->type.is_float() && buffer->type.bits == 16)) {
      return Refuse("its iterations meet in '", buffer->name,
                    "', which they do more than reduce into");
    }
    found = *update;
  }
  if (!found) return Refuse("it does not use '", buffer->name, "'");
  return *found;
}

Stmt OverElements(const Buffer& buffer, absl::FunctionRef<Stmt(const std::vector<Expr>&)> body) {
  std::vector<Expr> at;
  for (size_t i = 0; i < buffer->shape.size(); ++i) at.push_back(IndexVar(absl::StrCat("ax", i)));
  Stmt nest = body(at);
  for (size_t i = at.size(); i-- > 0;) {
    nest = MakeFor(at[i], buffer->shape[i], nest,
                   i + 1 == at.size() ? LoopKind::kVectorized : LoopKind::kSerial);
  }
  return nest;
}

std::vector<Expr> After(const Expr& first, std::vector<Expr> rest) {
  rest.insert(rest.begin(), first);
  return rest;
}

// The iterations of the perfect nest that starts with the loop.
Expr WorkOf(const For& loop) {
  const auto* inner = loop.body.As<For>();
  const bool is_box =
      inner != nullptr && inner->extent->is_index && !UsesVar(WorkOf(*inner), loop.var);
  return is_box ? loop.extent * WorkOf(*inner) : loop.extent;
}

}  // namespace

absl::StatusOr<Outcome> Privatize(const Func& func, const Var& var, int64_t parts) {
  if (parts < 2 || parts > kMostParts) return Refuse("the parts must number 2 to ", kMostParts);
  TC_ASSIGN_OR_RETURN(const Site site, FindLoop(func, var));
  For loop = site.loop();
  TC_RETURN_IF_ERROR(CheckReshapable(loop));
  const auto has_init = [](const Stmt& stmt) {
    return stmt.As<Block>() != nullptr && stmt.As<Block>()->init;
  };
  if (!loop.extent->is_index || !loop.min->is_index || AnyStmt(loop.body, has_init)) {
    return Refuse("its bounds are data, or a block in it has an init");
  }
  const Facts facts = FactsAt(site);
  std::vector<Reduction> reductions;
  Expr elements = Index(0);
  TC_ASSIGN_OR_RETURN(const std::vector<Buffer> carried, CarriedBuffers(site.stmt(), facts));
  for (const Buffer& buffer : carried) {
    TC_ASSIGN_OR_RETURN(reductions.emplace_back(), OnlyReduction(site.stmt(), buffer));
    elements = elements + ProductOf(buffer->shape);
  }
  if (reductions.empty()) return Refuse("its iterations are independent already");
  const Expr pays = facts.Simplify(Le(elements * (2 * parts), WorkOf(loop)));
  if (IsInt(pays, 0)) return Refuse("the copies would be larger than the work");

  const Var part = IndexVar(var->text + "_part");
  const Expr length = facts.Simplify(CeilDiv(loop.extent, Index(parts)));
  std::vector<Stmt> copies;
  std::vector<Stmt> starts;
  std::vector<Stmt> sums;
  for (const Reduction& reduction : reductions) {
    const Buffer& buffer = reduction.targets[0].buffer;
    // Threads share no cache line.
    const Buffer copy({.name = buffer->name + "_parts",
                       .type = buffer->type,
                       .shape = After(Index(parts), buffer->shape),
                       .alignments = {{0, 128 / buffer->type.bytes(), 0}}});
    copies.push_back(MakeStmt(Allocate{copy}));
    starts.push_back(OverElements(buffer, [&](const auto& at) {
      return MakeStore(copy, After(part, at), reduction.identity[0]);
    }));
    const Var each = FreshVar(part);
    sums.push_back(MakeFor(each, Index(parts), OverElements(buffer, [&](const auto& at) {
                             return MakeStore(
                                 buffer, at,
                                 MakeBinary(reduction.combined[0].kind(), MakeLoad(buffer, at),
                                            MakeLoad(copy, After(each, at))));
                           })));
    loop.body = RewriteAccesses(loop.body, [&](const Element& element) {
      return element.buffer == buffer ? Element{copy, After(part, element.indices)} : element;
    });
  }
  loop.min = facts.Simplify(loop.min + part * length);
  loop.extent = Min(length, loop.extent - part * length);
  const Stmt apart = MakeSeq(
      {MakeSeq(copies),
       MakeFor(part, Index(parts), MakeSeq({MakeSeq(starts), MakeStmt(loop, site.stmt()->pos)})),
       MakeSeq(sums)});
  const Stmt whole = IsInt(pays, 1) ? Stmt() : NamedCopy(func, site.stmt(), "_whole");
  return Outcome{Replace(func, site, MakeIf(pays, apart, whole)), {part, var}, {}};
}

}  // namespace tensorc
