#include "compiler/analysis/alias.h"

#include <algorithm>
#include <unordered_map>

#include "compiler/analysis/dependence.h"
#include "compiler/ir/ops.h"

namespace tensorc {
namespace {

// A function's accesses, by buffer and in order.
class Uses {
 public:
  explicit Uses(const Func& func) : all_(AccessesOf(func.body)) {
    for (const Access& access : all_) by_buffer_[access.buffer].push_back(&access);
  }

  const std::vector<const Access*>& Of(const Buffer& buffer) { return by_buffer_[buffer]; }

  bool IsWritten(const Buffer& buffer) {
    return std::any_of(Of(buffer).begin(), Of(buffer).end(),
                       [](const Access* access) { return access->is_write; });
  }

  // Whether it is used, and no access comes to one element twice.
  bool IsElementwise(const Buffer& buffer) {
    const auto [found, is_new] = is_elementwise_.try_emplace(buffer, !Of(buffer).empty());
    for (const Access* access : Of(buffer)) {
      if (!is_new || !found->second) break;
      const bool is_whole = access->load && access->load.kind() == ExprKind::kBufferRef;
      found->second =
          !access->in_while && !is_whole && IsOneToOne({access->domain, access->indices}, Facts());
    }
    return found->second;
  }

  bool MayReadAfterWrite(const Buffer& written, const Buffer& input) {
    for (const Access* write : Of(written)) {
      if (!write->is_write) continue;
      for (const Access* read : Of(input)) {
        if (MayFollow(*read, *write)) return true;
      }
    }
    return false;
  }

 private:
  // Loops may be parallel, so any other iteration of those that they share may be a later one.
  static bool MayFollow(const Access& read, const Access& write) {
    const std::vector<LoopRange>& a = read.domain.loops;
    const std::vector<LoopRange>& b = write.domain.loops;
    size_t shared = 0;
    while (shared < std::min(a.size(), b.size()) && a[shared].var == b[shared].var) ++shared;
    const auto may_be_later = [&](const std::vector<Var>& x, const std::vector<Var>& y) {
      return &read > &write ? True() : Differs(x, y, shared);
    };
    return MayOverlap(read, write, may_be_later, Facts());
  }

  std::vector<Access> all_;
  std::unordered_map<Buffer, std::vector<const Access*>> by_buffer_;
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
