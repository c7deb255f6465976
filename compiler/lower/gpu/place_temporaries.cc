#include "compiler/lower/gpu/place_temporaries.h"

#include <algorithm>
#include <optional>
#include <unordered_map>
#include <utility>

#include "compiler/analysis/access.h"
#include "compiler/arith/linear.h"
#include "compiler/ir/ops.h"
#include "compiler/ir/traverse.h"
#include "compiler/lower/plan_memory.h"

namespace tensorc {
namespace {

// For a whole work-group, which a device that runs on a CPU keeps on one thread's stack.
constexpr int64_t kMostPrivateBytes = 1 << 19;

// A digit of a flat index, worth `weight` and below `count`, that is always a work-item's id.
struct Digit {
  int64_t weight;
  int64_t count;

  Expr RemovedFrom(const Expr& index) const {
    return FloorDiv(index, Index(weight * count)) * weight + FloorMod(index, Index(weight));
  }
};

struct Move {
  Buffer to;
  bool is_private = false;
  std::vector<Digit> removed;
  Expr offset = Index(0);

  Expr Apply(Expr index) const {
    for (const Digit& digit : removed) index = digit.RemovedFrom(index);
    return offset + index;
  }
};

Buffer Resized(const Buffer& buffer, Expr extent, Scope scope) {
  return Buffer({buffer->name, buffer->type, {std::move(extent)}, {}, scope});
}

class Placer {
 public:
  Placer(MappedKernel& mapped, const GpuLimits& limits)
      : kernel_(mapped.kernel), facts_(kernel_.facts()), shared_left_(limits.local_memory_bytes) {
    if (!mapped.temporaries.empty()) {
      for (Access& access : AccessesOf(kernel_.body))
        accesses_[access.buffer].push_back(std::move(access));
    }
    // What a schedule asked to share comes first.
    for (const bool is_shared : {true, false}) {
      for (const KernelTemporary& temporary : mapped.temporaries) {
        if ((temporary.buffer->scope == Scope::kShared) == is_shared) Place(temporary);
      }
    }
    ForEachStmt(kernel_.body, [&](const Stmt& stmt) {
      const auto* allocate = stmt.As<Allocate>();
      if (allocate != nullptr && !moves_.contains(allocate->buffer)) {
        PlacePrivate(allocate->buffer, allocate->buffer->shape[0], {});
      }
    });
  }

  std::vector<Buffer> Run() && {
    const Stmt redirected = RewriteAccesses(kernel_.body, [&](const Element& element) {
      const auto move = moves_.find(element.buffer);
      if (move == moves_.end()) return element;
      return Element{move->second.to, {move->second.Apply(element.indices[0])}};
    });
    kernel_.body = RewriteStmts(redirected, [&](const Stmt& stmt) {
      if (stmt.As<Allocate>() == nullptr) return stmt;
      const Move& move = moves_.at(stmt.As<Allocate>()->buffer);
      return move.is_private ? MakeStmt(Allocate{move.to, Placement::kStack}) : MakeSeq({});
    });
    return std::move(global_);
  }

 private:
  bool HoldsAt(const Access& access, const Expr& claim) {
    const FactScope scope(facts_);
    Enter(access.domain, facts_);
    return facts_.CanProve(claim);
  }

  // Of the indices that `move` leaves.
  std::optional<Digit> DigitOf(const std::vector<Access>& accesses, const Move& move,
                               const Var& id) {
    std::vector<Expr> indices;
    Digit digit{0, 0};
    for (const Access& access : accesses) {
      const FactScope scope(facts_);
      Enter(access.domain, facts_);
      indices.push_back(facts_.Simplify(move.Apply(access.indices[0])));
      digit.weight = std::max(digit.weight, Linearize(indices.back()).CoefficientOf(id));
      digit.count = std::max(digit.count, facts_.Bounds(id).max + 1);
    }
    if (digit.weight == 0) return std::nullopt;
    for (size_t i = 0; i < accesses.size(); ++i) {
      const Expr found = FloorMod(FloorDiv(indices[i], Index(digit.weight)), Index(digit.count));
      if (!HoldsAt(accesses[i], Eq(found, id))) return std::nullopt;
    }
    return digit;
  }

  // Whether it could.
  bool TryPrivate(const KernelTemporary& temporary) {
    const std::vector<Access>& accesses = accesses_[temporary.buffer];
    Move move;
    Expr extent = temporary.buffer->shape[0];
    for (int axis = kGridAxes - 1; axis >= 0; --axis) {
      const Var& id = kernel_.axes[axis].local_id;
      if (temporary.is_apart[axis] ||
          std::all_of(accesses.begin(), accesses.end(),
                      [&](const Access& access) { return HoldsAt(access, Eq(id, Index(0))); })) {
        continue;
      }
      const std::optional<Digit> digit =
          temporary.buffer->scope == Scope::kShared ? std::nullopt : DigitOf(accesses, move, id);
      if (!digit) return false;
      move.removed.push_back(*digit);
      extent = CeilDiv(extent, Index(digit->weight * digit->count)) * digit->weight;
    }
    PlacePrivate(temporary.buffer, extent, std::move(move));
    return true;
  }

  void PlacePrivate(const Buffer& buffer, const Expr& extent, Move move) {
    move.to = Resized(buffer, extent, Scope::kLocal);
    const int64_t bytes = IsSmallTemporary(move.to)
                              ? extent->int_value * buffer->type.bytes() * kernel_.group_size()
                              : kMostPrivateBytes + 1;
    if (bytes <= private_left_) {
      private_left_ -= bytes;
      move.is_private = true;
    } else {
      PlaceGlobal(move, WithCopies(move, extent, {true, true, true}));
    }
    moves_[buffer] = std::move(move);
  }

  // Lays out a copy for each id along the axes that are apart, and gives the extent of them all.
  Expr WithCopies(Move& move, Expr extent, const std::array<bool, kGridAxes>& is_apart) const {
    for (int axis = 0; axis < kGridAxes; ++axis) {
      if (!is_apart[axis]) continue;
      move.offset = move.offset + kernel_.axes[axis].local_id * extent;
      extent = extent * kernel_.axes[axis].group_size;
    }
    return extent;
  }

  void PlaceGlobal(Move& move, Expr extent) {
    for (const DeviceKernel::Axis& axis : kernel_.axes) {
      move.offset = move.offset + axis.group_id * extent;
      // Unfolded, so that the host sees an overflow.
      if (!IsInt(axis.groups, 1))
        extent = MakeBinary(ExprKind::kMul, extent, Max(axis.groups, Index(0)));
    }
    global_.push_back(move.to = Resized(move.to, extent, Scope::kGlobal));
  }

  void Place(const KernelTemporary& temporary) {
    if (TryPrivate(temporary)) return;
    const Buffer& buffer = temporary.buffer;
    Move move;
    const Expr extent = WithCopies(move, buffer->shape[0], temporary.is_apart);
    move.to = Resized(buffer, extent, Scope::kShared);
    // A schedule's own tile may pass the target's limit; the loader checks it against the device.
    const bool is_asked = buffer->scope == Scope::kShared && AsInt(extent) &&
                          IsInt(buffer->shape[0], extent->int_value);
    const int64_t room = (is_asked ? kMostPrivateBytes : shared_left_) / buffer->type.bytes();
    if (AsInt(extent) && extent->int_value <= room) {
      shared_left_ -= extent->int_value * buffer->type.bytes();
      kernel_.shared.push_back(move.to);
    } else {
      PlaceGlobal(move, extent);
    }
    moves_[buffer] = std::move(move);
  }

  DeviceKernel& kernel_;
  Facts facts_;
  int64_t shared_left_;
  int64_t private_left_ = kMostPrivateBytes;
  std::unordered_map<Buffer, std::vector<Access>> accesses_;
  std::unordered_map<Buffer, Move> moves_;
  std::vector<Buffer> global_;
};

}  // namespace

std::vector<Buffer> PlaceTemporaries(MappedKernel& mapped, const GpuLimits& limits) {
  return Placer(mapped, limits).Run();
}

}  // namespace tensorc
