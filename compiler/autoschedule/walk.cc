#include "compiler/autoschedule/walk.h"

#include <algorithm>
#include <map>

#include "compiler/autoschedule/loops.h"
#include "compiler/autoschedule/nominal.h"
#include "compiler/autoschedule/versions.h"
#include "compiler/base/cancellation.h"
#include "compiler/base/error.h"
#include "compiler/ir/source.h"
#include "compiler/ir/traverse.h"

namespace tensorc {
namespace {

// From here on, the user is told of a statement that runs in source order.
constexpr double kHeavyCycles = 100'000;

bool HasLoops(const Stmt& stmt) {
  return AnyStmt(stmt, [](const Stmt& part) {
    return part.As<For>() != nullptr || part.As<While>() != nullptr;
  });
}

std::string NameOf(const Stmt& stmt) {
  std::string name;
  ForEachStmt(stmt, [&](const Stmt& part) {
    if (name.empty() && part.As<Block>() != nullptr) name = part.As<Block>()->name;
  });
  if (!name.empty()) return name;
  const std::vector<Buffer> written = BuffersWritten(stmt);
  return written.empty() ? "loops" : written[0]->name;
}

SourcePos PlaceOf(const Stmt& stmt) {
  SourcePos place;
  ForEachStmt(stmt, [&](const Stmt& part) {
    if (place.line == 0) place = part->pos;
  });
  return place;
}

class Walk {
 public:
  // Gives the nodes that a plan takes.
  using Take = absl::FunctionRef<std::vector<int>(const Rule&, const Plan&)>;

  Walk(const Schedule& schedule, const RuleSet& rules, Attempts& attempts)
      : schedule_(schedule),
        rules_(rules),
        attempts_(attempts),
        flow_(schedule, rules.descent),
        taken_(flow_.size()) {}

  const Dataflow& flow() const { return flow_; }

  void KeepTo(const Schedule::Blocks& blocks) {
    for (int node = 0; node < flow_.size(); ++node) {
      taken_[node] = flow_.stage(node) == nullptr ||
                     std::count(blocks.begin(), blocks.end(), flow_.stage(node)->block) == 0;
    }
  }

  // From the last node back, since consumers decide where their producers run.
  WalkReport Run(Take take) {
    for (int node = flow_.size() - 1; node >= 0 && !IsCancelled(); --node) {
      if (!taken_[node]) Visit(node, take);
    }
    for (auto& [node, remark] : remarks_) report_.remarks.push_back(std::move(remark));
    return std::move(report_);
  }

 private:
  void Visit(int node, Take take) {
    const NodeKind kind = flow_.kind(node);
    if (kind == NodeKind::kControl || (kind != NodeKind::kStage && !HasLoops(flow_.stmt(node))))
      return;
    if (flow_.IsPrecomputed(node)) {
      Settle(node, "precompute");
      return;
    }
    if (kind == NodeKind::kOther) attempts_.Record("all rules", flow_.why_no_stage(node));
    for (const Rule& rule : rules_.rules) {
      if (rule.subject != kind && (rule.subject != NodeKind::kOther || kind != NodeKind::kStage))
        continue;
      const absl::StatusOr<Plan> plan = rule.plan({schedule_, flow_, taken_, node});
      attempts_.Record(rule.name, plan.status());
      if (!plan.ok()) continue;
      for (const int member : take(rule, *plan)) Settle(member, rule.name);
      if (taken_[node]) return;
    }
    Settle(node, kSourceOrder);
  }

  void Settle(int node, const std::string& rule) {
    taken_[node] = true;
    const Stmt& stmt = flow_.stmt(node);
    Remark& remark = remarks_[node];
    remark = {NameOf(stmt), rule, attempts_.TakeRefusals(),
              Location(schedule_.func().source.get(), PlaceOf(stmt))};
    // The stages within have remarks of their own.
    if (flow_.kind(node) == NodeKind::kIndependentLoop) {
      remark.stage = "loop " + stmt.As<For>()->var->text;
      return;
    }
    const double cycles = CyclesAsWritten(stmt) * flow_.repeats(node);
    report_.cycles += cycles;
    if (rule != kSourceOrder || HasSchedule(stmt)) return;
    report_.cycles_in_source_order += cycles;
    remark.is_note = cycles >= kHeavyCycles;
  }

  const Schedule& schedule_;
  const RuleSet& rules_;
  Attempts& attempts_;
  const Dataflow flow_;
  std::vector<bool> taken_;
  std::map<int, Remark> remarks_;
  WalkReport report_;
};

}  // namespace

WalkReport ApplyRules(Schedule& schedule, const RuleSet& rules, Attempts& attempts) {
  Schedule::Blocks copies;
  Walk walk(schedule, rules, attempts);
  bool makes_versions = true;
  const auto apply = [&](const Rule& rule, const Plan& plan) {
    Applied applied;
    attempts.Attempt(schedule, rule.name, [&](Schedule& trial) -> absl::Status {
      Schedule::Blocks more;
      if (makes_versions) more = MakeVersions(trial, walk.flow(), plan, attempts);
      TC_ASSIGN_OR_RETURN(applied, plan.apply(trial));
      copies.insert(copies.end(), more.begin(), more.end());
      return absl::OkStatus();
    });
    return applied.nodes;
  };
  WalkReport report = walk.Run(apply);
  if (copies.empty()) return report;
  makes_versions = false;
  Walk versions(schedule, rules, attempts);
  versions.KeepTo(copies);
  const std::vector<Remark> more = versions.Run(apply).remarks;
  report.remarks.insert(report.remarks.end(), more.begin(), more.end());
  return report;
}

std::vector<GroupCost> PlanRules(const Schedule& schedule, const RuleSet& rules,
                                 Attempts& attempts) {
  std::vector<GroupCost> groups;
  Walk walk(schedule, rules, attempts);
  walk.Run([&](const Rule& rule, const Plan& plan) {
    const Dataflow& flow = walk.flow();
    if (rule.subject == NodeKind::kIndependentLoop) return plan.nodes;
    GroupCost& group = groups.emplace_back();
    group = {rule.name, {}, plan.cycles * flow.repeats(plan.nodes[0])};
    std::vector<int> in_order = plan.nodes;
    std::sort(in_order.begin(), in_order.end());
    for (const int node : in_order) group.stages.push_back(NameOf(flow.stmt(node)));
    return plan.nodes;
  });
  std::reverse(groups.begin(), groups.end());
  return groups;
}

}  // namespace tensorc
