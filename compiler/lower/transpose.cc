#include "compiler/lower/transpose.h"

#include <algorithm>
#include <bit>
#include <numeric>
#include <utility>

namespace tensorc {
namespace {

// Lanes move cheaply within 16 bytes, and otherwise as whole groups of 16 bytes.
constexpr int kGroupBytes = 16;

Expr Bound(const Expr& value, std::vector<Stmt>& bindings) {
  Var var = MakeVar("shuffled", value.type(), VarRole::kValue);
  bindings.push_back(MakeStmt(Bind{var, value}));
  return var;
}

Expr Resized(const Expr& vector, int lanes) {
  if (vector.type().lanes == lanes) return vector;
  std::vector<int> order(lanes, -1);
  std::iota(order.begin(), order.begin() + std::min<int>(lanes, vector.type().lanes), 0);
  return MakeShuffle({vector}, std::move(order));
}

// Interleaves the low or the high halves of each group of two vectors.
std::vector<int> Interleaving(int lanes, int group, int half) {
  std::vector<int> order(lanes);
  for (int lane = 0; lane < lanes; ++lane) {
    order[lane] = lane % 2 * lanes + lane / group * group + half * group / 2 + lane % group / 2;
  }
  return order;
}

// The even or the odd groups of two vectors.
std::vector<int> EveryOtherGroup(int lanes, int group, int parity) {
  std::vector<int> order(lanes);
  for (int lane = 0; lane < lanes; ++lane) {
    order[lane] = (lane / group * 2 + parity) * group + lane % group;
  }
  return order;
}

}  // namespace

std::vector<Expr> TransposeVectors(const std::vector<Expr>& rows, std::vector<Stmt>& bindings) {
  const int row_count = static_cast<int>(rows.size());
  const int column_count = rows[0].type().lanes;
  const int side = static_cast<int>(std::bit_ceil<unsigned>(std::max(row_count, column_count)));
  const int group = std::min(side, kGroupBytes / rows[0].type().bytes());
  const int groups = side / group;

  // The matrix is padded to a square; the shuffles that only the padding needs are dead code.
  std::vector<Expr> now;
  now.reserve(side);
  for (const Expr& row : rows) now.push_back(Bound(Resized(row, side), bindings));
  now.resize(side, now.back());
  std::vector<Expr> next(side);

  // First each square of `group` by `group` is transposed in place.
  for (int round = 1; round < group; round *= 2) {
    for (int i = 0; i < side; ++i) {
      const int first = i / group * group + i % group / 2;
      next[i] =
          Bound(MakeShuffle({now[first], now[first + group / 2]}, Interleaving(side, group, i % 2)),
                bindings);
    }
    std::swap(now, next);
  }
  // Then the squares trade places.
  for (int round = 1; round < groups; round *= 2) {
    for (int i = 0; i < side; ++i) {
      const int square = i / group;
      const int first = square % (groups / 2) * 2 * group + i % group;
      next[i] = Bound(MakeShuffle({now[first], now[first + group]},
                                  EveryOtherGroup(side, group, square / (groups / 2))),
                      bindings);
    }
    std::swap(now, next);
  }
  now.resize(column_count);
  for (Expr& column : now) column = Resized(column, row_count);
  return now;
}

}  // namespace tensorc
