#include "compiler/analysis/alias.h"

#include <algorithm>
#include <unordered_map>

#include "compiler/analysis/coarse.h"
#include "compiler/analysis/dependence.h"
#include "compiler/ir/ops.h"

namespace tensorc {
namespace {

// A function's accesses, by buffer and in order.
class Uses {
 public:
  explicit Uses(const Func& func) : all_(AccessesOf(func.body)), coarse_(Coarsened(all_)) {
    for (const Access& access : all_) by_buffer_[access.buffer].push_back(&access);
    for (const Access& access : coarse_) coarse_by_buffer_[access.buffer].push_back(&access);
  }

  const std::vector<const Access*>& Of(const Buffer& buffer) { return by_buffer_[buffer]; }

  bool IsWritten(const Buffer& buffer) {
    return std::any_of(Of(buffer).begin(), Of(buffer).end(),
                       [](const Access* access) { return access->is_write; });
  }

  // Whether it is used, and no access comes to one element twice.
  bool IsElementwise(const Buffer& buffer) {
    const auto [found, is_new] = is_elementwise_.try_emplace(buffer, !Of(buffer).empty());
    const auto is_one_to_one = [](const Access* access) {
      const bool is_whole = access->load && access->load.kind() == ExprKind::kBufferRef;
      return !access->in_while && !is_whole &&
             IsOneToOne({access->domain, access->indices}, Facts());
    };
    if (is_new && found->second) {
      found->second = std::ranges::all_of(coarse_by_buffer_[buffer], is_one_to_one) ||
                      std::ranges::all_of(Of(buffer), is_one_to_one);
    }
    return found->second;
  }

  // Loops may be parallel, so any other iteration of those that they share may be a later one.
  bool MayReadAfterWrite(const Buffer& written, const Buffer& input) {
    const auto in_other_iteration = [](const Access& read, const Access& write) {
      const size_t shared = SharedLoops(read, write);
      const auto differs = [&](const auto& x, const auto& y) { return Differs(x, y, shared); };
      return shared > 0 && MayOverlap(read, write, differs, Facts());
    };
    const auto further_down = [](const Access& read, const Access& write) {
      return &read > &write && !AreOnOppositeSides(read, write) && MayOverlap(read, write, Facts());
    };
    return AnyPair(Of(input), Of(written), further_down) ||
           (AnyPair(coarse_by_buffer_[input], coarse_by_buffer_[written], in_other_iteration) &&
            AnyPair(Of(input), Of(written), in_other_iteration));
  }

 private:
  using Accesses = std::vector<const Access*>;

  static size_t SharedLoops(const Access& a, const Access& b) {
    const auto ends =
        std::ranges::mismatch(a.domain.loops, b.domain.loops, {}, &LoopRange::var, &LoopRange::var);
    return ends.in1 - a.domain.loops.begin();
  }

  static bool AnyPair(const Accesses& reads, const Accesses& writes,
                      absl::FunctionRef<bool(const Access&, const Access&)> test) {
    return std::ranges::any_of(writes, [&](const Access* write) {
      return write->is_write &&
             std::ranges::any_of(reads, [&](const Access* read) { return test(*read, *write); });
    });
  }

  std::vector<Access> all_;
  std::vector<Access> coarse_;
  std::unordered_map<Buffer, Accesses> by_buffer_;
  std::unordered_map<Buffer, Accesses> coarse_by_buffer_;
  std::unordered_map<Buffer, bool> is_elementwise_;
};

bool MayBeSameTensor(const Buffer& a, const Buffer& b) {
  const auto may_match = [](const Expr& x, const Expr& y) {
    return !AsInt(x) || !AsInt(y) || AsInt(x) == AsInt(y);
  };
  return a && b && a != b && a->type == b->type && b->scope != Scope::kConstant &&
         std::equal(a->shape.begin(), a->shape.end(), b->shape.begin(), b->shape.end(), may_match);
}

}  // namespace

std::vector<std::pair<int, int>> InPlacePairs(const Func& source, const Func& scheduled) {
  Uses before(source);
  Uses after(scheduled);
  std::vector<std::pair<int, int>> pairs;
  const int count = static_cast<int>(source.params.size());
  for (int i = 0; i < count; ++i) {
    const Buffer& written = source.params[i].buffer;
    if (!written || !before.IsWritten(written)) continue;
    for (int j = 0; j < count; ++j) {
      const Buffer& input = source.params[j].buffer;
      const Buffer& new_written = scheduled.params[i].buffer;
      const Buffer& new_input = scheduled.params[j].buffer;
      if (MayBeSameTensor(written, input) && MayBeSameTensor(new_written, new_input) &&
          !before.IsWritten(input) && before.IsElementwise(written) &&
          before.IsElementwise(input) && !before.MayReadAfterWrite(written, input) &&
          !after.MayReadAfterWrite(new_written, new_input)) {
        pairs.emplace_back(i, j);
      }
    }
  }
  return pairs;
}

}  // namespace tensorc
