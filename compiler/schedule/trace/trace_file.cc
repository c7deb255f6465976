#include "compiler/schedule/trace/trace_file.h"

#include <cstdint>
#include <limits>
#include <map>
#include <optional>
#include <utility>

#include "absl/strings/numbers.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "compiler/frontend/script/syntax.h"
#include "compiler/ir/spelling.h"
#include "compiler/schedule/trace/samples.h"

namespace tensorc {
namespace {

constexpr int64_t kVersion = 1;
constexpr char kVersionName[] = "trace_version";
constexpr char kSectionName[] = "schedule";

class Replayer {
 public:
  Replayer(const SyntaxTree& tree, Schedule& schedule) : tree_(tree), schedule_(schedule) {}

  absl::Status Fail(const Syntax& at, absl::string_view message) const {
    return Refuse(Diagnostic(tree_.source.get(), at.pos, message));
  }

  absl::Status Run(const Syntax& stmt) {
    if (stmt.kind == SyntaxKind::kPass || stmt.kind == SyntaxKind::kImport) return absl::OkStatus();
    // TVM prints a trace as the function `apply_trace`.
    if (stmt.kind == SyntaxKind::kDef) return Run(stmt[1]);
    if (stmt.kind == SyntaxKind::kSuite) {
      for (const Syntax* item : stmt.children) TC_RETURN_IF_ERROR(Run(*item));
      return absl::OkStatus();
    }
    const bool assigns = stmt.kind == SyntaxKind::kAssign;
    const Syntax* call = assigns ? &stmt[1] : stmt.kind == SyntaxKind::kEvaluate ? &stmt[0] : &stmt;
    if (call->kind != SyntaxKind::kCall || !DottedName((*call)[0]).starts_with("sch.")) {
      return Fail(stmt, "expected a step such as `l1, l2 = sch.split(loop=l0, factors=[None, 4])`");
    }
    Value::List args;
    Schedule::Keywords keywords;
    TC_RETURN_IF_ERROR(ReadArguments(*call, args, keywords));
    const absl::StatusOr<Value::List> results =
        ApplyOrRecall(schedule_, DottedName((*call)[0]).substr(4), std::move(args), keywords);
    if (!results.ok()) {
      const std::pair<std::string, std::string> reason_and_place =
          absl::StrSplit(results.status().message(), absl::MaxSplits('\n', 1));
      const auto& [reason, place] = reason_and_place;
      return Refuse(Fail(*call, reason).message(), place.empty() ? "" : "\n", place);
    }
    return assigns ? Assign(stmt[0], *results) : absl::OkStatus();
  }

  absl::Status ReadArguments(const Syntax& call, Value::List& args,
                             Schedule::Keywords& keywords) const {
    for (size_t i = 1; i < call.children.size(); ++i) {
      const bool is_named = call[i].kind == SyntaxKind::kKeyword;
      TC_ASSIGN_OR_RETURN(Value value, Read(is_named ? call[i][0] : call[i]));
      if (is_named) {
        keywords.emplace_back(call[i].text, std::move(value));
      } else {
        args.push_back(std::move(value));
      }
    }
    return absl::OkStatus();
  }

 private:
  absl::Status Assign(const Syntax& target, const Value::List& results) {
    if (target.kind == SyntaxKind::kName) {
      names_[target.text] = results.size() == 1 ? results.front() : Value(results);
      return absl::OkStatus();
    }
    const bool unpacks = target.kind == SyntaxKind::kTuple || target.kind == SyntaxKind::kList;
    if (!unpacks || target.children.size() != results.size()) {
      return Fail(target,
                  absl::StrCat("expected names for the step's ", results.size(), " results"));
    }
    for (size_t i = 0; i < results.size(); ++i) TC_RETURN_IF_ERROR(Assign(target[i], {results[i]}));
    return absl::OkStatus();
  }

  absl::StatusOr<Value> ReadNumber(const Syntax& literal, bool is_negative) const {
    if (literal.kind == SyntaxKind::kFloat)
      return Value(FloatValue(literal) * (is_negative ? -1 : 1));
    const std::optional<uint64_t> magnitude = IntValue(literal);
    if (!magnitude || *magnitude > uint64_t{std::numeric_limits<int64_t>::max()} + is_negative) {
      return Fail(literal, "the integer does not fit in 64 bits");
    }
    return Value(static_cast<int64_t>(is_negative ? 0 - *magnitude : *magnitude));
  }

  absl::StatusOr<Value> Read(const Syntax& syntax) const {
    const auto is_number = [](const Syntax& s) {
      return s.kind == SyntaxKind::kInt || s.kind == SyntaxKind::kFloat;
    };
    if (is_number(syntax)) return ReadNumber(syntax, false);
    if (syntax.kind == SyntaxKind::kUnary && syntax.text == "-" && is_number(syntax[0])) {
      return ReadNumber(syntax[0], true);
    }
    if (syntax.kind == SyntaxKind::kString) return Value(syntax.text);
    if (syntax.kind == SyntaxKind::kConstant && syntax.text != "...") {
      return syntax.text == "None" ? Value() : Value(syntax.text == "True");
    }
    if (syntax.kind == SyntaxKind::kName) {
      const auto found = names_.find(syntax.text);
      if (found != names_.end()) return found->second;
      return Fail(syntax, absl::StrCat("no earlier step defines '", syntax.text, "'"));
    }
    if (syntax.kind == SyntaxKind::kList || syntax.kind == SyntaxKind::kTuple) {
      Value::List items;
      for (const Syntax* item : syntax.children) {
        TC_ASSIGN_OR_RETURN(items.emplace_back(), Read(*item));
      }
      return Value(items);
    }
    double number = 0;
    if (syntax.kind == SyntaxKind::kCall && DottedName(syntax[0]) == "float" &&
        syntax.children.size() == 2 && absl::SimpleAtod(syntax[1].text, &number)) {
      return Value(number);
    }
    return Value(
        Code{absl::StrReplaceAll(SourceText(tree_, syntax), {{"\\\n", " "}, {"\n", " "}})});
  }

  const SyntaxTree& tree_;
  Schedule& schedule_;
  std::map<std::string, Value> names_;
};

struct SectionHeading {
  std::string function;
  std::string target;
};

absl::StatusOr<SectionHeading> ReadHeading(const Replayer& replayer, const Syntax& stmt) {
  const absl::Status malformed =
      replayer.Fail(stmt, "expected `with schedule(function=\"main\", target=\"cpu\") as sch:`");
  if (stmt.kind != SyntaxKind::kWith || stmt[0].kind != SyntaxKind::kCall ||
      DottedName(stmt[0][0]) != kSectionName) {
    return malformed;
  }
  Value::List args;
  Schedule::Keywords keywords;
  TC_RETURN_IF_ERROR(replayer.ReadArguments(stmt[0], args, keywords));
  SectionHeading heading;
  for (const auto& [key, value] : keywords) {
    if (!value.As<std::string>() || (key != "function" && key != "target")) return malformed;
    (key == "function" ? heading.function : heading.target) = *value.As<std::string>();
  }
  if (!args.empty() || heading.function.empty()) return malformed;
  return heading;
}

// A section for the very target wins over one for any target.
absl::StatusOr<const Syntax*> FindSteps(const Replayer& replayer, const Syntax& file,
                                        const std::string& function, absl::string_view target) {
  const Syntax* first = file.children.empty() ? nullptr : &file[0];
  if (!first || first->kind != SyntaxKind::kAssign || DottedName((*first)[0]) != kVersionName) {
    return &file;
  }
  const Syntax& version = (*first)[1];
  if (version.kind != SyntaxKind::kInt || IntValue(version) != kVersion) {
    return replayer.Fail(version, absl::StrCat("this release reads traces of version ", kVersion));
  }
  std::map<std::pair<std::string, std::string>, const Syntax*> sections;
  std::vector<std::string> names;
  for (size_t i = 1; i < file.children.size(); ++i) {
    TC_ASSIGN_OR_RETURN(const SectionHeading heading, ReadHeading(replayer, file[i]));
    if (!sections.emplace(std::pair(heading.function, heading.target), &file[i][1]).second) {
      return replayer.Fail(file[i], "an earlier section is for the same function and target");
    }
    names.push_back(absl::StrCat("'", heading.function, "' on ",
                                 heading.target.empty() ? "any target" : heading.target));
  }
  for (const absl::string_view wanted : {target, absl::string_view()}) {
    const auto found = sections.find({function, std::string(wanted)});
    if (found != sections.end()) return found->second;
  }
  return Refuse("the trace has no section for '", function, "' on ", target, "; it has ",
                names.empty() ? "none" : absl::StrJoin(names, ", "));
}

}  // namespace

std::string WriteTraceFile(const std::vector<TraceSection>& sections) {
  std::string text = absl::StrCat(kVersionName, " = ", kVersion, "\n");
  for (const TraceSection& section : sections) {
    absl::StrAppend(&text, "\nwith ", kSectionName, "(function=", Quoted(section.function),
                    section.target.empty() ? "" : ", target=" + Quoted(section.target),
                    ") as sch:\n");
    for (const std::string& line : section.trace.Lines())
      absl::StrAppend(&text, "    ", line, "\n");
    if (section.trace.empty()) text += "    pass\n";
  }
  return text;
}

absl::Status ReplayTrace(absl::string_view text, absl::string_view target, Schedule& schedule) {
  const absl::StatusOr<SyntaxTree> tree = ParseSyntax(text, "<trace>");
  if (!tree.ok()) return Refuse(tree.status().message());
  Schedule replayed = schedule;
  replayed.set_shows_place(true);
  Replayer replayer(*tree, replayed);
  TC_ASSIGN_OR_RETURN(const Syntax* steps,
                      FindSteps(replayer, *tree->root, schedule.func().name, target));
  TC_RETURN_IF_ERROR(replayer.Run(*steps));
  replayed.set_shows_place(schedule.shows_place());
  schedule = std::move(replayed);
  return absl::OkStatus();
}

}  // namespace tensorc
