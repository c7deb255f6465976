#include "compiler/schedule/trace/trace.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <map>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "compiler/ir/spelling.h"
#include "compiler/ir/stmt.h"
#include "compiler/schedule/primitives.h"

namespace tensorc {
namespace {

// The prefix of a handle's name, and what tells it from others with that prefix.
using HandleKey = std::pair<char, int64_t>;

HandleKey KeyOf(const Value& handle) {
  if (const auto* loop = handle.As<LoopHandle>()) return {'l', loop->var->int_value};
  return {'b', handle.As<BlockHandle>()->id};
}

std::string FloatText(double number) {
  if (!std::isfinite(number)) return absl::StrCat("float(\"", number, "\")");
  return FloatLiteral(number, kFloat64);
}

class TracePrinter {
 public:
  std::string Line(const Step& step) {
    const Primitive& primitive = *step.primitive;
    std::vector<std::string> args;
    for (size_t i = 0; i < step.args.size(); ++i) {
      const Parameter& param = primitive.params[i];
      if (i == 0 && param.kind == ArgKind::kLoops) {
        args.push_back(Items(*step.args[i].As<Value::List>()));
      } else if (!step.args[i].is_none() || !param.default_value) {
        args.push_back(absl::StrCat(param.name, "=", Text(step.args[i])));
      }
    }
    const std::string call =
        absl::StrCat("sch.", primitive.name, "(", absl::StrJoin(args, ", "), ")");
    if (step.results.empty()) return call;
    for (const Value& result : step.results) numbers_[KeyOf(result)] = next_number_++;
    const bool unpacks_one = primitive.returns == Returns::kList && step.results.size() == 1;
    return absl::StrCat(Items(step.results), unpacks_one ? "," : "", " = ", call);
  }

 private:
  std::string Items(const Value::List& items) const {
    return absl::StrJoin(items, ", ",
                         [&](std::string* out, const Value& item) { *out += Text(item); });
  }

  std::string Text(const Value& value) const {
    const auto name = [&] {
      const HandleKey key = KeyOf(value);
      return absl::StrCat(std::string(1, key.first), numbers_.at(key));
    };
    return std::visit(
        Overloaded{[](std::monostate) { return std::string("None"); },
                   [](bool flag) { return std::string(flag ? "True" : "False"); },
                   [](int64_t number) { return absl::StrCat(number); },
                   [](double number) { return FloatText(number); },
                   [](const std::string& text) { return Quoted(text); },
                   [](const Code& code) { return code.text; },
                   [&](const LoopHandle&) { return name(); },
                   [&](const BlockHandle&) { return name(); },
                   [&](const Value::List& items) { return absl::StrCat("[", Items(items), "]"); }},
        value.what);
  }

  std::map<HandleKey, int> numbers_;
  int next_number_ = 0;
};

}  // namespace

struct Trace::Node {
  Step step;
  mutable std::shared_ptr<const Node> previous;

  // Unlinks in a loop, since a long trace would overflow a small stack.
  ~Node() {
    std::shared_ptr<const Node> node = std::move(previous);
    while (node != nullptr && node.use_count() == 1) node = std::exchange(node->previous, nullptr);
  }
};

void Trace::Add(Step step) {
  auto node = std::make_shared<Node>();
  node->step = std::move(step);
  node->previous = std::move(last_);
  last_ = std::move(node);
}

bool Trace::Defines(const Value& handle) const {
  const HandleKey key = KeyOf(handle);
  for (const Node* node = last_.get(); node != nullptr; node = node->previous.get()) {
    for (const Value& result : node->step.results) {
      if (KeyOf(result) == key) return true;
    }
  }
  return false;
}

std::vector<const Step*> Trace::Steps() const {
  std::vector<const Step*> steps;
  for (const Node* node = last_.get(); node != nullptr; node = node->previous.get()) {
    steps.push_back(&node->step);
  }
  std::reverse(steps.begin(), steps.end());
  return steps;
}

std::vector<std::string> Trace::Lines() const {
  TracePrinter printer;
  std::vector<std::string> lines;
  for (const Step* step : Steps()) lines.push_back(printer.Line(*step));
  return lines;
}

}  // namespace tensorc
