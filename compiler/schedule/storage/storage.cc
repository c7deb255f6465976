#include "compiler/schedule/storage/storage.h"

#include <algorithm>
#include <utility>

#include "compiler/ir/ops.h"
#include "compiler/ir/traverse.h"
#include "compiler/schedule/edit/block_info.h"

namespace tensorc {
namespace {

constexpr int64_t kMaxAlignmentFactor = 1 << 20;

absl::StatusOr<Outcome> EditOutput(const Func& func, int64_t block, const Value& which,
                                   absl::FunctionRef<absl::Status(BufferNode&)> edit) {
  TC_ASSIGN_OR_RETURN(const Site site, FindBlock(func, block));
  TC_ASSIGN_OR_RETURN(const Buffer buffer, WrittenBuffer(site.stmt(), which));
  TC_ASSIGN_OR_RETURN(const Site allocation, FindAllocation(func, buffer));
  BufferNode node = *buffer;
  TC_RETURN_IF_ERROR(edit(node));
  const BufferMap renamed = {{buffer, Buffer(std::move(node))}};
  const Site scope = allocation.Up(allocation.depth() - 1);
  const Stmt edited = MapChildren(scope.stmt(), [&](const Stmt& stmt) {
    const bool is_touched = stmt == allocation.stmt() || !UsersOf({{stmt}}, buffer).empty();
    return is_touched ? ReplaceBuffers(stmt, renamed) : stmt;
  });
  return Outcome{Replace(func, scope, edited), {}, {}};
}

}  // namespace

absl::StatusOr<Outcome> SetScope(const Func& func, int64_t block, const Value& buffer,
                                 const std::string& scope) {
  return EditOutput(func, block, buffer, [&](BufferNode& node) -> absl::Status {
    TC_ASSIGN_OR_RETURN(node.scope, StorageScopeNamed(scope));
    return absl::OkStatus();
  });
}

absl::StatusOr<Outcome> StorageAlign(const Func& func, int64_t block, const Value& buffer,
                                     int64_t axis, int64_t factor, int64_t offset) {
  return EditOutput(func, block, buffer, [&](BufferNode& node) {
    const int64_t rank = std::ssize(node.shape);
    if (axis < -rank || axis >= rank) return Refuse("'", node.name, "' has no axis ", axis);
    if (factor < 1 || factor > kMaxAlignmentFactor) {
      return Refuse("the factor must be from 1 to ", kMaxAlignmentFactor, ", not ", factor);
    }
    const int dimension = static_cast<int>(FloorMod(axis, rank));
    std::erase_if(node.alignments, [&](const StrideAlignment& a) { return a.axis == dimension; });
    node.alignments.push_back({dimension, factor, FloorMod(offset, factor)});
    return absl::OkStatus();
  });
}

}  // namespace tensorc
