#include "compiler/frontend/te/term.h"

#include <algorithm>
#include <utility>

#include "compiler/ir/untyped.h"

namespace tensorc::te {

OriginNode::~OriginNode() {
  // A destructor further down the stack takes over what this one would descend into.
  thread_local std::vector<Origin>* pending = nullptr;
  if (pending != nullptr) {
    pending->insert(pending->end(), uses.begin(), uses.end());
    return;
  }
  pending = &uses;
  while (!uses.empty()) {
    const Origin next = std::move(uses.back());
    uses.pop_back();
  }
  pending = nullptr;
}

Origin JoinOrigins(std::vector<Origin> origins) {
  std::erase(origins, nullptr);
  origins.erase(std::unique(origins.begin(), origins.end()), origins.end());
  if (origins.size() <= 1) return origins.empty() ? nullptr : origins[0];
  return std::make_shared<OriginNode>(std::monostate(), std::move(origins));
}

std::vector<Origin> OriginsOf(const std::vector<Term>& terms) {
  std::vector<Origin> origins;
  for (const Term& term : terms) origins.push_back(term.origin);
  return origins;
}

std::vector<Expr> ExprsOf(const std::vector<Term>& terms) {
  std::vector<Expr> exprs;
  for (const Term& term : terms) exprs.push_back(term.expr);
  return exprs;
}

DType ElementTypeFor(const Expr& value) {
  return IsUntypedInteger(value) && IsInt32ForUsualSizes(value) ? kInt32 : value.type();
}

}  // namespace tensorc::te
