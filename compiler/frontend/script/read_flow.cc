// The part of FuncReader that reads branches and jumps, and writes out helpers and loops over
// tuples.

#include <algorithm>

#include "compiler/frontend/script/func_reader.h"
#include "compiler/ir/limits.h"
#include "compiler/ir/typing.h"

namespace tensorc {
namespace {

bool HoldsJump(const Syntax* statement) {
  if (statement == nullptr || statement->kind < SyntaxKind::kSuite) return false;
  return statement->kind == SyntaxKind::kBreak || statement->kind == SyntaxKind::kContinue ||
         statement->kind == SyntaxKind::kReturn ||
         std::ranges::any_of(statement->children, HoldsJump);
}

// Out of the loop that it stands in.
bool Breaks(const Syntax* statement) {
  if (statement == nullptr || statement->kind == SyntaxKind::kFor ||
      statement->kind == SyntaxKind::kWhile)
    return false;
  return statement->kind == SyntaxKind::kBreak ||
         (statement->kind >= SyntaxKind::kSuite &&
          std::ranges::any_of(statement->children, Breaks));
}

bool HaveOneForm(const Entity& a, const Entity& b) {
  if (a.items && b.items) return std::ranges::equal(*a.items, *b.items, HaveOneForm);
  return (a.is_number() && b.is_number()) || AreEqual(a, b) == true;
}

// The name of a helper's result number `i`, which no script can write.
Syntax ResultName(int i, SourcePos pos) {
  return {.kind = SyntaxKind::kName, .pos = pos, .text = absl::StrCat("result ", i)};
}

}  // namespace

int FuncReader::NextExpansion(const Syntax& syntax) {
  const std::tuple key(expansion_, &syntax, expansions_seen_[{expansion_, &syntax}]++);
  return inference_.expansions.try_emplace(key, inference_.expansions.size() + 1).first->second;
}

absl::Status FuncReader::ReadStatements(const Syntax& suite) {
  const size_t depth = builder_.depth();
  has_left_ = false;
  bool has_left = false;
  for (const Syntax* statement : suite.children) {
    if (has_left && exprs_.state.skips_dead_code) break;
    builder_.set_pos(statement->pos);
    if (expansion_ != 0) TC_RETURN_IF_ERROR(exprs_.Spend(*statement));
    if (!read_ahead_.contains(statement)) TC_RETURN_IF_ERROR(ReadStatement(*statement));
    has_left |= std::exchange(has_left_, false);
  }
  // Those of T.launch_thread.
  while (builder_.depth() > depth) TC_RETURN_IF_ERROR(builder_.End());
  has_left_ = has_left;
  return absl::OkStatus();
}

absl::Status FuncReader::ReadSuite(const Syntax& suite) {
  const size_t mark = exprs_.Mark();
  TC_RETURN_IF_ERROR(ReadStatements(suite));
  exprs_.Leave(mark);
  return absl::OkStatus();
}

absl::Status FuncReader::ReadLoopBody(const Syntax& suite, size_t of_break) {
  const Targets outer = targets_;
  targets_.of_break = of_break;
  targets_.of_continue = builder_.depth();
  TC_RETURN_IF_ERROR(ReadSuite(suite));
  targets_ = outer;
  has_left_ = false;
  return absl::OkStatus();
}

absl::Status FuncReader::ReadIf(const Syntax& statement) {
  TC_ASSIGN_OR_RETURN(const Entity test, exprs_.Read(statement[0]));
  if (const std::optional<bool> truth = Truth(test)) {
    exprs_.has_met_dead_code = true;
    if (exprs_.state.skips_dead_code || !test.is_number()) {
      const Syntax* taken = statement.children[*truth ? 1 : 2];
      return taken != nullptr ? ReadStatements(*taken) : absl::OkStatus();
    }
  }
  for (auto shared = inference_.variables.lower_bound({&statement, expansion_, ""});
       shared != inference_.variables.end() && std::get<0>(*shared) == &statement &&
       std::get<1>(*shared) == expansion_;
       ++shared) {
    const Named* known = exprs_.FindOwn(std::get<2>(*shared));
    if (known == nullptr || known->kind == NameKind::kInBranches)
      exprs_.Define(std::get<2>(*shared), Named{{}, NameKind::kUnset, *shared});
  }
  TC_ASSIGN_OR_RETURN(const Expr condition, exprs_.NumberOf(test, statement[0]));
  TC_RETURN_IF_ERROR(builder_.BeginIf(condition));
  // The numbers that each side which comes to its end has named.
  std::optional<std::map<std::string, Entity>> common;
  for (const Syntax* side : {statement.children[1], statement.children[2]}) {
    const size_t mark = exprs_.Mark();
    has_left_ = false;
    if (side != nullptr && side != statement.children[1]) TC_RETURN_IF_ERROR(builder_.BeginElse());
    if (side != nullptr) TC_RETURN_IF_ERROR(ReadStatements(*side));
    std::map<std::string, Entity> set;
    for (size_t i = mark; i < exprs_.Mark(); ++i) {
      const std::string& name = exprs_.state.names->in_order[i];
      const Named& named = *exprs_.FindOwn(name);
      if (named.kind != NameKind::kFixed && named.value.is_number() &&
          (!common || common->contains(name)))
        set[name] = named.value;
    }
    if (!has_left_) common = std::move(set);
    exprs_.Leave(mark);
  }
  TC_RETURN_IF_ERROR(builder_.End());
  has_left_ = !common;
  for (const auto& [name, value] : common.value_or(std::map<std::string, Entity>())) {
    const Named* known = exprs_.FindOwn(name);
    if (known == nullptr || known->kind == NameKind::kInBranches)
      exprs_.Define(name, Named{value, NameKind::kInBranches, {&statement, expansion_, name}});
  }
  return absl::OkStatus();
}

absl::Status FuncReader::ReadWhile(const Syntax& loop) {
  const size_t start = builder_.position();
  TC_ASSIGN_OR_RETURN(const Expr condition, exprs_.ReadExpr(loop[0]));
  // The statements of a helper in the condition run before each test.
  const Stmt before = builder_.TakeSince(start);
  TC_RETURN_IF_ERROR(builder_.BeginWhile(IsEmpty(before) ? condition : MakeInt(kBool, 1)));
  if (!IsEmpty(before)) {
    builder_.PutBack(before);
    TC_ASSIGN_OR_RETURN(const Expr ends, exprs_.At(loop[0], TypedUnary(ExprKind::kNot, condition)));
    TC_RETURN_IF_ERROR(builder_.BeginIf(ends));
    TC_RETURN_IF_ERROR(builder_.AddBreak());
    TC_RETURN_IF_ERROR(builder_.End());
  }
  TC_RETURN_IF_ERROR(ReadLoopBody(loop[1], builder_.depth()));
  has_left_ = loop[0].text == "True" && !Breaks(&loop[1]);
  return builder_.End();
}

absl::Status FuncReader::ReadLoopOverItems(const Syntax& loop) {
  TC_ASSIGN_OR_RETURN(Entity iterable, exprs_.Read(loop[1]));
  const size_t mark = exprs_.Mark();
  if (!iterable.items) {
    TC_ASSIGN_OR_RETURN(const Series series, exprs_.SeriesOf(iterable, loop[1]));
    TC_ASSIGN_OR_RETURN(
        const Var place,
        builder_.BeginFor(loop[0].text + "_place", MakeInt(series.count.type(), 0), series.count));
    TC_ASSIGN_OR_RETURN(const Entity item, exprs_.At(loop[1], series.item(place)));
    TC_RETURN_IF_ERROR(Assign(loop[0], item, std::nullopt, true));
    TC_RETURN_IF_ERROR(ReadLoopBody(loop[2], builder_.depth()));
    exprs_.Leave(mark);
    return builder_.End();
  }
  TC_ASSIGN_OR_RETURN(iterable, exprs_.Kept(iterable));
  TC_ASSIGN_OR_RETURN(const Entities items, exprs_.ItemsOf(iterable, loop[1]));
  // Scopes are opened only for jumps, since tuples cannot change inside one.
  const bool jumps = HoldsJump(&loop[2]);
  const int outer = expansion_;
  const bool skipped = std::exchange(exprs_.state.skips_dead_code, true);
  if (jumps) TC_RETURN_IF_ERROR(builder_.BeginScope());
  const size_t whole = builder_.depth();
  for (const Entity& item : items) {
    expansion_ = NextExpansion(loop);
    if (jumps) TC_RETURN_IF_ERROR(builder_.BeginScope());
    TC_RETURN_IF_ERROR(Assign(loop[0], item, std::nullopt, true));
    TC_RETURN_IF_ERROR(ReadLoopBody(loop[2], whole));
    if (jumps) TC_RETURN_IF_ERROR(builder_.End());
    exprs_.Leave(mark);
    expansion_ = outer;
  }
  exprs_.state.skips_dead_code = skipped;
  return jumps ? builder_.End() : absl::OkStatus();
}

absl::Status FuncReader::ReadReturn(const Syntax& statement) {
  TC_ASSIGN_OR_RETURN(Entity value,
                      statement.children[0] != nullptr ? exprs_.Read(statement[0]) : Entity());
  if (targets_.helper == nullptr) {
    if (value.items)
      return exprs_.Fail(statement,
                         "a T.prim_func returns one number; store the others in a buffer");
    TC_ASSIGN_OR_RETURN(const Expr number,
                        value.is_none() ? Expr() : exprs_.NumberOf(value, statement[0]));
    has_left_ = true;
    return builder_.AddReturn(number);
  }
  has_left_ = true;
  // What is returned first and from no branch needs no variables.
  if (!returned_ && builder_.depth() == targets_.of_return) {
    returned_ = value;
    return absl::OkStatus();
  }
  if (returned_ && !HaveOneForm(*returned_, value)) {
    return exprs_.Fail(statement, "this returns ", Describe(value),
                       ", but an earlier 'return' gives ", Describe(*returned_),
                       "; return as many numbers from each");
  }
  int count = 0;
  TC_ASSIGN_OR_RETURN(returned_, MapNumbers(value, [&](const Expr& number) -> absl::StatusOr<Expr> {
                        const Syntax name = ResultName(count++, statement.pos);
                        std::vector<Named>& named = exprs_.state.names->by_name[name.text];
                        if (named.empty())
                          named.push_back({{},
                                           NameKind::kUnset,
                                           {targets_.helper, targets_.expansion, name.text},
                                           targets_.of_return - 1});
                        TC_RETURN_IF_ERROR(AssignName(name, {number}, std::nullopt));
                        return named.back().value.expr;
                      }));
  return builder_.AddBreak(targets_.of_return);
}

absl::StatusOr<Entity> FuncReader::Expand(const Syntax& call, const Syntax& helper,
                                          const Entities& args) {
  const bool is_lambda = helper.kind == SyntaxKind::kLambda;
  const Targets outer = std::exchange(targets_, {.helper = &helper});
  const int outer_expansion = std::exchange(expansion_, NextExpansion(call));
  targets_.expansion = expansion_;
  std::optional<Entity> result = std::exchange(returned_, std::nullopt);
  const SourcePos pos = builder_.pos();
  for (size_t i = 0; i < args.size(); ++i)
    TC_RETURN_IF_ERROR(Bind(is_lambda ? helper[i + 1] : helper[2][i], args[i], std::nullopt));
  if (is_lambda) {
    TC_ASSIGN_OR_RETURN(returned_, exprs_.Read(helper[0]));
  } else {
    TC_RETURN_IF_ERROR(builder_.BeginScope());
    targets_.of_return = builder_.depth();
    TC_RETURN_IF_ERROR(ReadStatements(helper[1]));
    if (!has_left_ && returned_ && !returned_->is_none()) {
      return exprs_.Fail(helper, "'", helper.text,
                         "' can reach its end without returning a value; end it with a 'return'");
    }
    TC_RETURN_IF_ERROR(builder_.End());
  }
  std::swap(result, returned_);
  targets_ = outer;
  expansion_ = outer_expansion;
  has_left_ = false;
  builder_.set_pos(pos);
  return result.value_or(Entity());
}

absl::StatusOr<View> FuncReader::TableOf(const Entity& tuple, const Syntax& where) {
  if (const auto known = tables_.find(tuple.items); known != tables_.end()) return known->second;
  std::vector<int64_t> shape;
  Entities level = {tuple};
  while (!level.empty() && level[0].items) {
    shape.push_back(std::ssize(*level[0].items));
    Entities next;
    for (const Entity& row : level) {
      if (row.items && std::ssize(*row.items) == shape.back())
        next.insert(next.end(), row.items->begin(), row.items->end());
    }
    if (std::ssize(next) != shape.back() * std::ssize(level)) next = {Entity()};
    level = std::move(next);
  }
  std::vector<Expr> values;
  for (const Entity& item : level) {
    if (!item.expr)
      return exprs_.Fail(where, "the rows of a table must have one length; pad the short ones");
    values.push_back(item.expr);
  }
  const std::string name = where.kind == SyntaxKind::kName ? where.text : "table";
  TC_ASSIGN_OR_RETURN(
      View table, builder_.AddTable(name, shape, values, WorksInFloat64() ? kFloat64 : kFloat32));
  return tables_[tuple.items] = std::move(table);
}

}  // namespace tensorc
