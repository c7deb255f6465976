#include "compiler/frontend/script/reassigned.h"

#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "absl/strings/match.h"

namespace tensorc {
namespace {

class Finder {
 public:
  std::unordered_set<const Syntax*> Run(const Syntax& def) {
    for (const Syntax* param : def[2].children) Define(*param);
    Visit(def[1]);
    return std::move(found_);
  }

 private:
  void Define(const Syntax& name) {
    definitions_[name.text].push_back(&name);
    defined_.push_back(&name);
  }

  void Assign(const Syntax& target, bool defines) {
    if (target.kind == SyntaxKind::kTuple || target.kind == SyntaxKind::kList) {
      for (const Syntax* item : target.children) Assign(*item, defines);
    }
    if (target.kind != SyntaxKind::kName) return;
    const std::vector<const Syntax*>& known = definitions_[target.text];
    if (defines || known.empty()) return Define(target);
    found_.insert(known.back());
  }

  void Visit(const Syntax& statement) {
    if (statement.kind == SyntaxKind::kAssign)
      return Assign(statement[0], AlwaysDefines(statement));
    if (statement.kind == SyntaxKind::kAugAssign) return Assign(statement[0], false);
    const size_t mark = defined_.size();
    if (statement.kind == SyntaxKind::kFor) Assign(statement[0], true);
    for (const Syntax* child : statement.children) {
      if (child != nullptr && child->kind >= SyntaxKind::kSuite) Visit(*child);
    }
    for (; defined_.size() > mark; defined_.pop_back()) {
      definitions_[defined_.back()->text].pop_back();
    }
  }

  std::unordered_map<std::string, std::vector<const Syntax*>> definitions_;
  std::vector<const Syntax*> defined_;
  std::unordered_set<const Syntax*> found_;
};

}  // namespace

std::unordered_set<const Syntax*> ReassignedNames(const Syntax& def) { return Finder().Run(def); }

bool AlwaysDefines(const Syntax& assignment) {
  if (const Syntax* annotation = assignment.children[2]) {
    const Syntax& head =
        annotation->kind == SyntaxKind::kSubscript ? (*annotation)[0] : *annotation;
    if (head.kind == SyntaxKind::kAttribute && head.text == "let") return true;
  }
  const Syntax& value = assignment[1];
  if (value.kind != SyntaxKind::kCall) return false;
  const std::string callee = DottedName(value[0]);
  return value.children.size() == 1 || absl::StrContains(callee, ".axis.") ||
         absl::EndsWith(callee, "_buffer");
}

}  // namespace tensorc
