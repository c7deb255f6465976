#include "compiler/ir/sharing.h"

#include <unordered_map>
#include <unordered_set>

#include "absl/functional/function_ref.h"
#include "compiler/ir/limits.h"
#include "compiler/ir/traverse.h"

namespace tensorc {
namespace {

constexpr int kSmallTree = 256;
constexpr int kSmallPart = 8;

using Parts = std::unordered_set<Expr>;

// How many of the first operands are computed whenever the node is, in the scope of the node.
size_t EagerOperands(const Expr& expr) {
  const ExprKind kind = expr.kind();
  if (kind == ExprKind::kSelect || kind == ExprKind::kAnd || kind == ExprKind::kOr) return 1;
  return kind == ExprKind::kLet ? 2 : expr->operands.size();
}

class Namer {
 public:
  explicit Namer(const Expr& root) { Count(root); }

  int64_t graph_size() const { return std::ssize(uses_); }

  // `expr` inside bindings of the shared parts that it always computes.
  Expr InScope(const Expr& expr) {
    Parts seen;
    std::vector<Expr> parts;
    CollectCertain(expr, seen, parts);
    std::erase_if(parts, [&](const Expr& part) {
      return part == expr || uses_[part] < 2 || part->has_effect || part.type() == kOpaque;
    });
    std::vector<Expr> values;
    for (const Expr& part : parts) {
      values.push_back(Rebuilt(part));
      names_[part] = MakeVar("shared", part.type(), VarRole::kValue);
    }
    Expr result = Rebuilt(expr);
    for (size_t i = parts.size(); i-- > 0;) {
      result = MakeLet(names_.extract(parts[i]).mapped(), values[i], result);
    }
    return result;
  }

 private:
  void Count(const Expr& expr) {
    if (++uses_[expr] > 1) return;
    for (const Expr& operand : expr->operands) Count(operand);
  }

  // Operands before their users.
  void CollectCertain(const Expr& expr, Parts& seen, std::vector<Expr>& parts) {
    if (expr->size <= kSmallPart || names_.contains(expr) || !seen.insert(expr).second) return;
    for (size_t i = 0; i < EagerOperands(expr); ++i) CollectCertain(expr[i], seen, parts);
    if (expr.kind() == ExprKind::kSelect) {
      for (const Expr& part : OnBothSides(expr)) CollectCertain(part, seen, parts);
    }
    parts.push_back(expr);
  }

  // The outermost parts that each side of a selection computes before it makes a choice of its own.
  std::vector<Expr> OnBothSides(const Expr& select) const {
    const auto walk = [&](const Expr& side, absl::FunctionRef<bool(const Expr&)> stops) {
      Parts seen;
      for (std::vector<Expr> pending = {side}; !pending.empty();) {
        const Expr part = pending.back();
        pending.pop_back();
        if (part->size <= kSmallPart || !seen.insert(part).second || stops(part)) continue;
        pending.insert(pending.end(), part->operands.begin(),
                       part->operands.begin() + static_cast<ptrdiff_t>(EagerOperands(part)));
      }
      return seen;
    };
    const Parts first = walk(select[1], [&](const Expr& part) { return names_.contains(part); });
    std::vector<Expr> common;
    walk(select[2], [&](const Expr& part) {
      if (first.contains(part)) common.push_back(part);
      return first.contains(part);
    });
    return common;
  }

  Expr Rebuilt(const Expr& expr) {
    if (const auto found = names_.find(expr); found != names_.end()) return found->second;
    // What cannot be named is left to the limit on size.
    if (expr->size <= kSmallPart || ++steps_ > kMaxExprSize) return expr;
    size_t position = 0;
    return MapOperands(expr, [&](const Expr& operand) {
      const bool is_eager = position++ < EagerOperands(expr);
      return is_eager || names_.contains(operand) ? Rebuilt(operand) : InScope(operand);
    });
  }

  std::unordered_map<Expr, int> uses_;
  std::unordered_map<Expr, Var> names_;
  int64_t steps_ = 0;
};

}  // namespace

Expr NameSharedParts(const Expr& expr) {
  if (!expr || expr->size <= kSmallTree) return expr;
  Namer namer(expr);
  return expr->size <= kSmallTree + 8 * namer.graph_size() ? expr : namer.InScope(expr);
}

}  // namespace tensorc
