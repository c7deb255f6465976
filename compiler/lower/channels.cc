#include "compiler/lower/channels.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <optional>
#include <vector>

#include "compiler/analysis/access.h"
#include "compiler/arith/linear.h"
#include "compiler/ir/equal.h"
#include "compiler/ir/ops.h"
#include "compiler/ir/traverse.h"

namespace tensorc {
namespace {

constexpr int kMostChannels = 8;
constexpr size_t kLongestRun = 256;

using Stmts = std::vector<Stmt>;

// Lane l is at base + offset + l * channels.
struct Strided {
  Buffer buffer;
  LinearForm base;
  int64_t offset = 0;
  int channels = 0;
  int lanes = 0;

  bool IsBeside(const Strided& other) const {
    return buffer == other.buffer && base == other.base && channels == other.channels &&
           lanes == other.lanes;
  }
  Expr WholeGroupsFrom(int64_t start) const {
    return MakeRamp((base + start).ToExpr(), Index(1), channels * lanes);
  }
  // The integer that is as wide as a group, if shifts on it beat a shuffle.
  std::optional<DType> Word() const {
    const int bits = buffer->type.bits * channels;
    if (!buffer->type.is_integer() || (bits != 16 && bits != 32)) return std::nullopt;
    return DType{TypeKind::kUInt, static_cast<uint8_t>(bits)}.WithLanes(lanes);
  }
  Expr ShiftOf(int64_t channel) const {
    return MakeBroadcast(MakeInt(Word()->element(), channel * buffer->type.bits), lanes);
  }
};

std::optional<Strided> AsStrided(const Buffer& buffer, const Expr& index) {
  if (index.kind() != ExprKind::kRamp || index->reads_memory || index->has_effect) return {};
  const int64_t stride = AsInt(index[1]).value_or(0);
  LinearForm base = Linearize(index[0]);
  if (stride < 2 || stride > kMostChannels || base.overflowed) return {};
  const int64_t offset = std::exchange(base.constant, 0);
  return Strided{buffer, base, offset, static_cast<int>(stride), index.type().lanes};
}

Expr Interleaved(const Strided& group, std::vector<Expr> values) {
  if (const std::optional<DType> word = group.Word()) {
    const DType natural = DType{TypeKind::kUInt, group.buffer->type.bits}.WithLanes(group.lanes);
    Expr all;
    for (int i = 0; i < group.channels; ++i) {
      const Expr part = MakeBinary(ExprKind::kShiftLeft,
                                   MakeCast(*word, CastTo(natural, values[i])), group.ShiftOf(i));
      all = all ? MakeBinary(ExprKind::kBitOr, all, part) : part;
    }
    return MakeReinterpret(group.buffer->type.WithLanes(group.channels * group.lanes), all);
  }
  std::vector<int> order;
  while (values.size() > 2) {
    if (values.size() % 2 != 0) values.push_back(values.back());
    order.resize(size_t{2} * values[0].type().lanes);
    std::iota(order.begin(), order.end(), 0);
    for (size_t i = 0; i < values.size() / 2; ++i)
      values[i] = MakeShuffle({values[2 * i], values[2 * i + 1]}, order);
    values.resize(values.size() / 2);
  }
  order.clear();
  for (int i = 0; i < group.channels * group.lanes; ++i) {
    order.push_back(i % group.channels * group.lanes + i / group.channels);
  }
  return MakeShuffle(std::move(values), std::move(order));
}

// Whether `stmt` leaves alone the channels of `delayed`, whose stores are to move past it.
bool IsApartFrom(const Stmt& stmt, const std::vector<Strided>& delayed) {
  const auto meets = [&](const Buffer& buffer, const Expr& index) {
    if (buffer != delayed[0].buffer) return false;
    const std::optional<Strided> access = AsStrided(buffer, index);
    return !access || std::ranges::any_of(delayed, [&](const Strided& store) {
      return !access->IsBeside(store) || (access->offset - store.offset) % store.channels == 0;
    });
  };
  const auto* store = stmt.As<Store>();
  return (store == nullptr || !meets(store->buffer, store->indices[0])) &&
         !AnyExpr(stmt, [&](const Expr& e) { return e->buffer && meets(e->buffer, e[0]); });
}

// Joins the store at `first` with those after it that fill the other channels, if there are such.
void JoinStores(Stmts& run, size_t first) {
  const Store lead = *run[first].As<Store>();
  const std::optional<Strided> group = AsStrided(lead.buffer, lead.indices[0]);
  if (!group || (lead.mask && lead.mask->reads_memory)) return;
  std::vector<Strided> members = {*group};
  std::vector<size_t> places = {first};
  for (size_t i = first + 1; std::ssize(members) < group->channels; ++i) {
    if (i == run.size() || !IsApartFrom(run[i], members)) return;
    const auto* store = run[i].As<Store>();
    if (store == nullptr || store->buffer != lead.buffer) continue;
    if (store->mask != lead.mask && !(store->mask && lead.mask && Equal(store->mask, lead.mask)))
      return;
    members.push_back(*AsStrided(store->buffer, store->indices[0]));
    places.push_back(i);
  }
  const auto [lowest, highest] = std::ranges::minmax(members, {}, &Strided::offset);
  if (highest.offset - lowest.offset >= group->channels) return;
  std::vector<Expr> values(group->channels);
  for (size_t i = 0; i < places.size(); ++i) {
    const Expr value = run[places[i]].As<Store>()->value;
    const Var name = MakeVar("channel", value.type(), VarRole::kValue);
    values[members[i].offset - lowest.offset] = name;
    run[places[i]] = MakeStmt(Bind{name, value});
  }
  std::vector<int> spread(static_cast<size_t>(group->channels) * group->lanes);
  for (size_t i = 0; i < spread.size(); ++i) spread[i] = static_cast<int>(i) / group->channels;
  run.insert(run.begin() + static_cast<ptrdiff_t>(places.back()) + 1,
             MakeStmt(Store{lead.buffer,
                            {group->WholeGroupsFrom(lowest.offset)},
                            Interleaved(*group, values),
                            lead.mask ? MakeShuffle({lead.mask}, spread) : Expr()}));
}

void AddCertainLoads(const Expr& expr, std::vector<Strided>& loads) {
  if (!expr->reads_memory) return;
  if (expr.kind() == ExprKind::kLoad) {
    if (const auto load = AsStrided(expr->buffer, expr[0])) loads.push_back(*load);
  }
  const ExprKind kind = expr.kind();
  const bool chooses = kind == ExprKind::kSelect || kind == ExprKind::kAnd || kind == ExprKind::kOr;
  for (const Expr& operand : expr->operands) {
    AddCertainLoads(operand, loads);
    if (chooses && !expr[0].type().is_vector()) break;
  }
}

// What lies between two elements that are read is in the buffer too. LLVM shares the equal loads.
Expr FromWholeGroups(const Expr& load, const std::vector<Strided>& certain) {
  const auto own = load.kind() == ExprKind::kLoad ? AsStrided(load->buffer, load[0]) : std::nullopt;
  if (!own) return load;
  std::vector<int64_t> offsets;
  for (const Strided& other : certain) {
    if (other.IsBeside(*own)) offsets.push_back(other.offset);
  }
  if (offsets.empty()) return load;
  const auto [lowest, highest] = std::ranges::minmax(offsets);
  if (own->offset < lowest || own->offset > highest || highest - lowest + 1 < own->channels)
    return load;
  const int64_t start =
      std::min(own->offset - (own->offset - lowest) % own->channels, highest + 1 - own->channels);
  const Expr whole = MakeLoad(load->buffer, {own->WholeGroupsFrom(start)});
  if (const std::optional<DType> word = own->Word()) {
    return MakeCast(load.type(), MakeBinary(ExprKind::kShiftRight, MakeReinterpret(*word, whole),
                                            own->ShiftOf(own->offset - start)));
  }
  std::vector<int> order(own->lanes);
  for (int i = 0; i < own->lanes; ++i)
    order[i] = static_cast<int>(own->offset - start) + i * own->channels;
  return MakeShuffle({whole}, std::move(order));
}

// `run` has only definitions and stores.
Stmt Grouped(Stmts run) {
  for (size_t i = 0; i < run.size(); ++i) {
    if (run[i].As<Store>() != nullptr) JoinStores(run, i);
  }
  std::vector<Strided> certain;
  bool may_fail = false;
  for (const Stmt& stmt : run) {
    ForEachOwnExpr(stmt, [&](const Expr& expr) {
      may_fail |= expr->has_effect;
      AddCertainLoads(expr, certain);
    });
  }
  if (certain.empty() || may_fail) return MakeSeq(run);
  return RewriteExprs(MakeSeq(run),
                      [&](const Expr& expr) { return FromWholeGroups(expr, certain); });
}

// The accesses to each channel. None unless they keep to one pixel, and are sure to reach each.
std::map<int64_t, std::vector<Access>> ByChannel(const std::vector<Access>& accesses,
                                                 const Var& lane) {
  std::map<int64_t, std::vector<Access>> channels;
  const LinearForm first = Linearize(accesses[0].indices[0]);
  for (const Access& access : accesses) {
    const Expr& index = access.load ? access.load[0] : access.stmt.As<Store>()->indices[0];
    const LinearForm offset = Linearize(index) - first;
    if (!index->is_index || !offset.is_constant() || access.allocated_under >= 0 ||
        !access.domain.guards.empty() || !access.domain.loops.empty())
      return {};
    channels[offset.constant].push_back(access);
  }
  const std::optional<Expr> stride = StrideOf(accesses[0].indices[0], lane);
  const int64_t count = stride ? AsInt(*stride).value_or(0) : 0;
  const auto is_reached = [](const auto& channel) {
    return std::ranges::any_of(channel.second, &Access::is_certain);
  };
  const bool fits = count > 1 && count <= kMostChannels &&
                    channels.rbegin()->first - channels.begin()->first < count;
  if (!fits || !std::ranges::all_of(channels, is_reached)) channels.clear();
  return channels;
}

}  // namespace

Stmt WithChannelsInLocals(const Stmt& body, const Var& lane) {
  if (const auto* branch = body.As<If>(); branch != nullptr && !branch->else_body) {
    return MapChildren(body, [&](const Stmt& inner) { return WithChannelsInLocals(inner, lane); });
  }
  if (body.As<Seq>() == nullptr || HasOrderedEffect(body)) return body;
  Stmt result = body;
  for (const Buffer& buffer : BuffersWritten(body)) {
    const std::vector<Access> accesses = AccessesOf(body, buffer);
    if (std::ranges::all_of(accesses, &Access::is_write)) continue;
    for (const auto& [offset, uses] : ByChannel(accesses, lane)) {
      const Expr& index = uses[0].indices[0];
      const Buffer local({buffer->name, buffer->type, {Index(1)}, {}, Scope::kLocal});
      const LinearForm place = Linearize(index);
      const Stmt inner = RewriteAccesses(result, [&](const Element& element) {
        return element.buffer == buffer && Linearize(element.indices[0]) == place
                   ? Element{local, {Index(0)}}
                   : element;
      });
      const bool is_read = !uses[0].is_write || !uses[0].is_certain;
      const bool is_written = std::ranges::any_of(uses, &Access::is_write);
      result = MakeSeq(
          {MakeStmt(Allocate{local}),
           is_read ? MakeStore(local, {Index(0)}, MakeLoad(buffer, {index})) : Stmt(), inner,
           is_written ? MakeStore(buffer, {index}, MakeLoad(local, {Index(0)})) : Stmt()});
    }
  }
  return result;
}

Stmt GroupChannels(const Stmt& body) {
  Stmts result;
  Stmts run;
  for (const Stmt& stmt : StmtsOf(body)) {
    const bool is_plain =
        (stmt.As<Bind>() || stmt.As<Store>() || stmt.As<Allocate>()) &&
        !AnyExpr(stmt, [](const Expr& e) { return e.kind() == ExprKind::kCallPacked; });
    if (!is_plain || run.size() == kLongestRun) result.push_back(Grouped(std::exchange(run, {})));
    is_plain ? run.push_back(stmt) : result.push_back(MapChildren(stmt, GroupChannels));
  }
  result.push_back(Grouped(std::move(run)));
  return MakeSeq(result);
}

}  // namespace tensorc
