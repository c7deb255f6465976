#include "compiler/schedule/call.h"

#include <algorithm>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "compiler/frontend/script/syntax.h"

namespace tensorc {
namespace {

absl::Status Expect(bool holds, absl::string_view what) {
  return holds ? absl::OkStatus() : Refuse("expected ", what);
}

// Code is written into traces as it stands, so it must be one expression and nothing else.
absl::Status CheckCode(const std::string& text) {
  TC_RETURN_IF_ERROR(
      Expect(text.find_first_of("\r\n#;") == std::string::npos, "an expression on one line"));
  const absl::StatusOr<SyntaxTree> tree = ParseSyntax(text, "<argument>");
  if (!tree.ok()) return Refuse(tree.status().message());
  const Syntax& suite = *tree->root;
  return Expect(suite.children.size() == 1 && suite[0].kind == SyntaxKind::kEvaluate &&
                    (suite[0][0].kind != SyntaxKind::kTuple || text.ends_with(")")),
                "one expression");
}

absl::Status Conform(const Schedule& schedule, ArgKind kind, Value& value);

absl::Status ConformItems(const Schedule& schedule, ArgKind kind, bool allows_none, Value& value) {
  auto* items = std::get_if<Value::List>(&value.what);
  TC_RETURN_IF_ERROR(Expect(items != nullptr, "a list"));
  for (Value& item : *items) {
    if (!allows_none || !item.is_none()) TC_RETURN_IF_ERROR(Conform(schedule, kind, item));
  }
  return absl::OkStatus();
}

absl::Status ConformBlock(const Schedule& schedule, Value& value) {
  if (const auto* name = value.As<std::string>()) {
    TC_ASSIGN_OR_RETURN(value, schedule.GetBlock(*name));
    return absl::OkStatus();
  }
  const auto* block = value.As<BlockHandle>();
  TC_RETURN_IF_ERROR(Expect(block != nullptr, "a block"));
  return *block == schedule.Root() ? absl::OkStatus() : schedule.Find(*block).status();
}

absl::Status Conform(const Schedule& schedule, ArgKind kind, Value& value) {
  const auto* loop = value.As<LoopHandle>();
  switch (kind) {
    case ArgKind::kLoop:
      TC_RETURN_IF_ERROR(Expect(loop != nullptr, "a loop"));
      return schedule.Find(*loop).status();
    case ArgKind::kBlock:
      return ConformBlock(schedule, value);
    case ArgKind::kLoopOrBlock:
      return loop != nullptr ? schedule.Find(*loop).status() : ConformBlock(schedule, value);
    case ArgKind::kLoops:
      return ConformItems(schedule, ArgKind::kLoop, false, value);
    case ArgKind::kBlocks:
      return ConformItems(schedule, ArgKind::kBlock, false, value);
    case ArgKind::kBool:
      // TVM prints some flags as numbers.
      if (const auto* number = value.As<int64_t>()) value = *number != 0;
      return Expect(value.As<bool>() != nullptr, "True or False");
    case ArgKind::kInt:
      return Expect(value.As<int64_t>() != nullptr, "an integer");
    case ArgKind::kInts:
    case ArgKind::kFactors:
      return ConformItems(schedule, ArgKind::kInt, kind == ArgKind::kFactors, value);
    case ArgKind::kString:
      return Expect(value.As<std::string>() != nullptr, "a string");
    case ArgKind::kCode:
      if (const auto* text = value.As<std::string>()) value = Code{*text};
      TC_RETURN_IF_ERROR(Expect(value.As<Code>() != nullptr, "an expression"));
      return CheckCode(value.As<Code>()->text);
    case ArgKind::kAny:
      if (loop != nullptr || value.As<BlockHandle>() != nullptr) {
        return Conform(schedule, ArgKind::kLoopOrBlock, value);
      }
      if (value.As<Value::List>() != nullptr) return ConformItems(schedule, kind, true, value);
      return value.As<Code>() != nullptr ? CheckCode(value.As<Code>()->text) : absl::OkStatus();
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<Value::List> BindArguments(const Schedule& schedule, const Primitive& primitive,
                                          Value::List args, const Schedule::Keywords& keywords) {
  const std::vector<Parameter>& params = primitive.params;
  std::vector<std::optional<Value>> given(params.size());
  if (!args.empty() && !params.empty() && params.front().kind == ArgKind::kLoops &&
      args.front().As<Value::List>() == nullptr) {
    given.front() = Value(args);
  } else if (args.size() > params.size()) {
    return Refuse("it takes at most ", params.size(), " arguments, not ", args.size());
  } else {
    std::move(args.begin(), args.end(), given.begin());
  }
  for (const auto& keyword : keywords) {
    const auto param = std::find_if(params.begin(), params.end(),
                                    [&](const Parameter& p) { return keyword.first == p.name; });
    if (param == params.end()) return Refuse("it has no argument '", keyword.first, "'");
    std::optional<Value>& slot = given[param - params.begin()];
    if (slot) return Refuse("argument '", keyword.first, "' is given twice");
    slot = keyword.second;
  }
  Value::List values;
  for (size_t i = 0; i < params.size(); ++i) {
    if (params[i].default_value && (!given[i] || given[i]->is_none())) {
      values.push_back(*params[i].default_value);
      continue;
    }
    if (!given[i]) return Refuse("argument '", params[i].name, "' is missing");
    if (absl::Status status = Conform(schedule, params[i].kind, *given[i]); !status.ok()) {
      return Refuse("argument '", params[i].name, "': ", status.message());
    }
    values.push_back(*std::move(given[i]));
  }
  return values;
}

}  // namespace tensorc
