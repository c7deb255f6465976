#include "tests/property/random_steps.h"

#include <algorithm>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "absl/strings/substitute.h"
#include "compiler/ir/traverse.h"
#include "compiler/schedule/edit/block_info.h"

namespace tensorc {
namespace {

class Drawer {
 public:
  Drawer(const Primitive& primitive, const Schedule& schedule, std::mt19937_64& random)
      : name_(primitive.name), schedule_(schedule), random_(random) {
    ForEachStmt(schedule.func().body, [&](const Stmt& stmt) {
      if (const auto* block = stmt.As<Block>()) blocks_.push_back(schedule.HandleOf(*block));
      if (const auto* loop = stmt.As<For>()) all_loops_.emplace_back(schedule.HandleOf(*loop));
    });
    own_loops_ = all_loops_;
    if (blocks_.empty()) return;
    block_ = Pick(blocks_);
    site_ = *schedule.Find(block_);
    own_loops_.clear();
    for (const For* loop : site_.Loops()) own_loops_.emplace_back(schedule.HandleOf(*loop));
  }

  // None leaves the parameter at its default.
  Value Draw(const Parameter& param) {
    const std::string name = param.name;
    if (param.default_value && name != "pad_value" && Below(3) != 0) return {};
    if (absl::StrContains(name, "buffer")) return BufferName(name);
    if (name == "index_map") return IndexMap();
    if (name == "pad_value") return buffer_ && buffer_->type.is_float() ? Value(9.5) : Value(9);
    if (name == "padding") return Padding();
    if (name == "condition") return Condition();
    if (name == "storage_scope") return Pick<Value>({"global", "local", "local", "shared"});
    if (name == "tensor_intrin") return "dot_4x4_u8i8i32";
    if (name == "dtype") return "int16";
    if (name == "thread_axis") {
      return Pick<Value>({"blockIdx.x", "blockIdx.y", "threadIdx.x", "threadIdx.x", "threadIdx.y"});
    }
    if (name == "ann_key") return Pick<Value>({"note", "reduce_in_lanes"});
    if (name == "target" && Below(2) == 0) return Value::List{AnyBlock(), AnyBlock()};
    if (name == "target") return Loop();
    return OfKind(param.kind, name);
  }

 private:
  int64_t Below(size_t count) { return static_cast<int64_t>(random_() % count); }

  template <typename T>
  T Pick(const std::vector<T>& items) {
    return items.empty() ? T() : items[Below(items.size())];
  }

  bool ReadsOnlyConstants() const {
    const std::vector<Buffer> reads = BlockReads(site_.stmt());
    return std::all_of(reads.begin(), reads.end(),
                       [](const Buffer& buffer) { return buffer->scope == Scope::kConstant; });
  }

  Value AnyBlock() { return blocks_.empty() ? Value() : Value(Pick(blocks_)); }

  Value Loop() {
    if (!absl::StrContains(name_, "compute_at") || blocks_.empty()) return Pick(own_loops_);
    const auto others = Schedule(schedule_).Apply(
        name_ == "compute_at" ? "get_consumers" : "get_producers", {block_});
    if (!others.ok() || others->empty() || Below(8) == 0) return Pick(all_loops_);
    const Schedule::Loops loops = *schedule_.GetLoops(*Pick(*others).As<BlockHandle>());
    return loops.empty() ? Value() : Value(Pick(loops));
  }

  Value Loops() {
    if (name_ == "merge") return Value::List{Pick(own_loops_), Pick(all_loops_)};
    Value::List loops = own_loops_;
    if (name_ == "fuse" && loops.size() >= 2) {
      loops.erase(loops.begin(), loops.begin() + Below(loops.size() - 1));
    } else {
      for (size_t i = 1; i < loops.size(); ++i) std::swap(loops[i], loops[Below(i + 1)]);
    }
    const size_t fewest = name_ == "fuse" || name_ == "reorder" ? 2 : 1;
    loops.resize(std::min<size_t>(loops.size(), fewest + Below(fewest + 1)));
    return loops;
  }

  Value OfKind(ArgKind kind, const std::string& name) {
    switch (kind) {
      case ArgKind::kLoop:
        return Loop();
      case ArgKind::kBlock:
        return blocks_.empty() || (name_ == "precompute" && !ReadsOnlyConstants()) ? Value()
                                                                                   : Value(block_);
      case ArgKind::kLoopOrBlock:
        return Below(4) == 0 ? AnyBlock() : Loop();
      case ArgKind::kLoops:
        return Loops();
      case ArgKind::kBlocks:
        return Value::List{AnyBlock()};
      case ArgKind::kBool:
        return Below(2) == 0;
      case ArgKind::kFactors: {
        Value::List factors(Below(4) == 0 ? 3 : 2);
        for (Value& factor : factors) factor = Pick<Value>({1, 2, 2, 3, 4, 4, 8});
        if (Below(8) != 0) factors[Below(2) == 0 ? 0 : Below(factors.size())] = {};
        return factors;
      }
      default:
        return name == "factor" || name == "ann_val" ? 1 + Below(8) : Below(3);
    }
  }

  Value BufferName(const std::string& param) {
    if (blocks_.empty()) return {};
    std::vector<Buffer> buffers;
    if (!absl::StartsWith(param, "read")) buffers = BlockWrites(site_.stmt());
    if (absl::StartsWith(param, "read") || param == "buffer") {
      for (const Buffer& buffer : BlockReads(site_.stmt())) buffers.push_back(buffer);
    }
    // A new layout of a parameter would need other arguments.
    for (const Param& each : schedule_.func().params) {
      if (name_ == "transform_layout") std::erase(buffers, each.buffer);
    }
    buffer_ = Pick(buffers);
    return buffer_ ? Value(buffer_->name) : Value();
  }

  Value IndexMap() {
    if (blocks_.empty()) return {};
    const size_t rank = buffer_ ? buffer_->shape.size() : site_.block().axes.size();
    std::vector<std::string> names;
    for (size_t i = 0; i < rank; ++i) names.push_back(absl::StrCat("x", i));
    std::vector<std::string> values = names;
    for (int64_t changes = Below(3); changes > 0 && rank > 0; --changes) {
      const auto change = Pick<std::vector<const char*>>({{"($0) // $2", "($0) % $2"},
                                                          {"($0 + 1) // $2", "($0 + 1) % $2"},
                                                          {"$0 + $1"},
                                                          {"($0) * 2 + 1"},
                                                          {"($0) % $2"},
                                                          {"($0 + $1) % 8"}});
      const int64_t at = Below(values.size());
      const std::string value = values[at];
      const std::string other = Pick(names);
      const int64_t factor = 2 + Below(3);
      values.erase(values.begin() + at);
      for (const char* part : change)
        values.push_back(absl::Substitute(part, value, other, factor));
    }
    for (size_t i = 1; i < values.size(); ++i) std::swap(values[i], values[Below(i + 1)]);
    return absl::StrCat("lambda ", absl::StrJoin(names, ", "), ": [", absl::StrJoin(values, ", "),
                        "]");
  }

  Value Padding() {
    Value::List multiples(blocks_.empty() ? 0 : site_.block().axes.size());
    for (Value& multiple : multiples) multiple = 1 + Below(4);
    return multiples;
  }

  Value Condition() {
    const Var size = Pick(schedule_.func().sizes);
    const std::string test = Pick<std::string>({" % 2 == 0", " < 4", " == 1", " >= 1"});
    return size ? Value(size->text + test) : Value();
  }

  std::string name_;
  const Schedule& schedule_;
  std::mt19937_64& random_;
  Schedule::Blocks blocks_;
  Value::List all_loops_;
  // The block that the step is about.
  BlockHandle block_;
  Site site_;
  Value::List own_loops_;
  Buffer buffer_;
};

}  // namespace

Schedule::Keywords DrawArguments(const Primitive& primitive, const Schedule& schedule,
                                 std::mt19937_64& random) {
  Drawer drawer(primitive, schedule, random);
  Schedule::Keywords arguments;
  for (const Parameter& param : primitive.params) {
    if (Value value = drawer.Draw(param); !value.is_none()) {
      arguments.emplace_back(param.name, std::move(value));
    }
  }
  return arguments;
}

}  // namespace tensorc
