// Applies random sequences of all the primitives. Each step is refused, or the function keeps its
// result, in the interpreter and compiled, with the guard bytes around every buffer untouched.
//
// The environment makes a longer or a different run:
//   TENSORC_SEEDS          how many sequences
//   TENSORC_FIRST_SEED     the first one's seed, which also picks its program
//   TENSORC_COMPILE_EVERY  compile only every so many; all are interpreted
//   TENSORC_TARGET         such as opencl

#include <cstdlib>
#include <iostream>
#include <map>
#include <random>
#include <string>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "compiler/analysis/verify.h"
#include "compiler/ir/printer.h"
#include "tests/property/programs.h"
#include "tests/property/random_steps.h"
#include "tests/support/native.h"
#include "tests/support/script.h"
#include "tests/support/status.h"

namespace tensorc {
namespace {

constexpr int kAttempts = 40;
constexpr int kMaxFailures = 20;
// A run of this length must have each primitive accepted this often.
constexpr int kLongRun = 20'000;
constexpr int kLongRunAcceptances = 100;

int Option(const char* name, int fallback) {
  const char* text = std::getenv(name);
  return text != nullptr ? std::stoi(text) : fallback;
}

class RandomSchedules : public testing::Test {
 protected:
  RandomSchedules() {
    if (const char* target = std::getenv("TENSORC_TARGET")) target_ = target;
    for (const Primitive& primitive : AllPrimitives()) {
      if (absl::StartsWith(primitive.name, "get_")) continue;
      accepted[primitive.name] = 0;
      menu_.push_back(&primitive);
    }
    // These make the nests that the others need.
    std::vector<const char*> common = {
        "split",    "split", "reorder", "fuse", "compute_at", "compute_at", "reverse_compute_at",
        "vectorize"};
    if (target_ == "opencl") common.insert(common.end(), {"bind", "bind", "bind", "cache_read"});
    for (const char* name : common) menu_.push_back(PrimitiveNamed(name));
    for (const char* name :
         {"split", "reorder", "parallel", "cache_read", "cache_write", "cache_inplace", "reindex",
          "transform_layout", "compute_at", "compute_at", "reverse_compute_at",
          "reverse_compute_at", "compute_inline", "reverse_compute_inline", "decompose_reduction",
          "merge"}) {
      movers_.push_back(PrimitiveNamed(name));
    }
  }

  // Adds the schedule after the step to `steps`, if one of `tries` draws is accepted.
  void Attempt(const Primitive& primitive, int tries, std::mt19937_64& random,
               std::vector<Schedule>& steps) {
    for (; tries > 0; --tries) {
      Schedule next = steps.back();
      const absl::Status status =
          next.Apply(primitive.name, {}, DrawArguments(primitive, next, random)).status();
      EXPECT_TRUE(status.ok() || status.code() == kScheduleError) << status;
      if (!status.ok()) continue;
      ++accepted[primitive.name];
      return steps.push_back(next);
    }
  }

  std::vector<Schedule> Draw(const SampleProgram& program, uint64_t seed) {
    std::mt19937_64 random(seed);
    std::vector<Schedule> steps = {OrDie(Schedule::Create(program.func))};
    if (random() % 4 == 0) Attempt(*PrimitiveNamed("split"), 1, random, steps);
    for (const std::string& name : program.openings) {
      if (random() % 3 != 0) Attempt(*PrimitiveNamed(name), 6, random, steps);
    }
    const size_t length = steps.size() + 2 + random() % 7;
    // Blocks get in each other's way only after several moves, which the whole menu seldom gives.
    const std::vector<const Primitive*>& menu = random() % 4 == 0 ? movers_ : menu_;
    for (int attempt = 0; attempt < kAttempts && steps.size() < length; ++attempt) {
      Attempt(*menu[random() % menu.size()], 2, random, steps);
    }
    return steps;
  }

  // The build may still refuse: only it knows the constants and the target's limits.
  absl::Status JudgeCompiled(const Trials& trials, const Func& func) {
    const absl::StatusOr<NativeFunction> native = NativeFunction::Compile(func, target_);
    bool is_refused = false;
    const absl::Status status = trials.Judge([&](interp::CallData& data) {
      const absl::Status ran = native.ok() ? native->Run(data) : native.status();
      is_refused |= ran.code() == kScheduleError;
      return ran;
    });
    ++(is_refused ? refused_by_build : compiled);
    return is_refused ? absl::OkStatus() : status;
  }

  // Tells whether the sequence kept the result.
  bool Run(uint64_t seed, bool compiles) {
    const size_t which = seed % programs_.size();
    const SampleProgram& program = programs_[which];
    const std::vector<Schedule> steps = Draw(program, seed);
    const int variant = static_cast<int>(seed / programs_.size() % 6);
    Inputs inputs{.max_size = 6, .seed = which, .min_int = 0, .max_int = 3};
    if (variant < 3) inputs.sizes = {{std::string(1, "nmp"[variant]), 0}};
    if (variant == 3) inputs.sizes = {{"n", 9}, {"m", 5}, {"p", 9}};
    const Trials& trials =
        trials_.try_emplace({which, variant}, program.func, inputs).first->second;
    const auto judge = [&](const Func& func) {
      TC_RETURN_IF_ERROR(Verify(func));
      TC_RETURN_IF_ERROR(trials.JudgeInterpreted(func));
      if (!compiles) return absl::OkStatus();
      return JudgeCompiled(trials, func);
    };
    if (judge(steps.back().func()).ok()) return true;
    for (const Schedule& step : steps) {
      const absl::Status status = judge(step.func());
      if (status.ok()) continue;
      ADD_FAILURE() << "seed " << seed << ", " << program.name << ": " << status << "\n"
                    << absl::StrJoin(step.trace().Lines(), "\n") << "\n"
                    << ToScript(step.func());
      return false;
    }
    ADD_FAILURE() << "seed " << seed << " failed once, and then passed";
    return false;
  }

  std::map<std::string, int> accepted;
  int compiled = 0;
  int refused_by_build = 0;

 private:
  std::string target_ = "cpu";
  std::vector<const Primitive*> menu_;
  std::vector<const Primitive*> movers_;
  std::vector<SampleProgram> programs_ = SamplePrograms();
  std::map<std::pair<size_t, int>, Trials> trials_;
};

TEST_F(RandomSchedules, KeepTheResult) {
  const int count = Option("TENSORC_SEEDS", 78);
  const int first = Option("TENSORC_FIRST_SEED", 0);
  const int compile_every = Option("TENSORC_COMPILE_EVERY", 1);
  int failures = 0;
  for (int seed = first; seed < first + count && failures < kMaxFailures; ++seed) {
    failures += Run(seed, seed % compile_every == 0) ? 0 : 1;
  }
  int total = 0;
  for (const auto& [name, times] : accepted) {
    std::cout << name << " " << times << "\n";
    total += times;
    if (count >= kLongRun) EXPECT_GE(times, kLongRunAcceptances) << name;
  }
  std::cout << compiled << " compiled, " << refused_by_build << " refused by the build\n";
  EXPECT_LE(refused_by_build, compiled / 2);
  EXPECT_GE(total, 2 * count) << "nearly every step was refused";
}

TEST(FoundByRandomSchedules, AnElseBranchKeepsTheMaskOfAVectorsTail) {
  EXPECT_THAT(ParseOrDie(R"(
@T.prim_func
def main(X: T.Buffer(("n",)), flag: T.int32):
    n = T.int64()
    for i in T.vectorized(n):
        if flag == 1:
            X[i] = 1
        else:
            X[i] = 2
)"),
              RunsLikeInterpreter({.sizes = {{"n", 3}, {"flag", 0}}}));
}

TEST(FoundByRandomSchedules, AGuardOnALaneDoesNotShortenAnInnerLoop) {
  EXPECT_THAT(ParseOrDie(R"(
@T.prim_func
def main(X: T.Buffer(("n",))):
    n = T.int64()
    for i in T.vectorized(4):
        for j in range(3):
            if i * 3 + j < n:
                X[i * 3 + j] += 1
)"),
              RunsLikeInterpreter());
}

}  // namespace
}  // namespace tensorc
