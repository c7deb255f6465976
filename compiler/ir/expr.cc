#include "compiler/ir/expr.h"

#include <algorithm>
#include <atomic>
#include <bit>
#include <limits>

namespace tensorc {
namespace {

uint64_t Mix(uint64_t hash, uint64_t value) {
  return (std::rotl(hash, 23) ^ value) * 0x9E3779B97F4A7C15;
}

// Whether the node is an index expression, provided that its operands are.
bool KeepsIndex(const ExprNode& node) {
  if (node.type.element() != kIndex && !node.type.is_bool()) return false;
  if (node.kind == ExprKind::kVar) return node.role != VarRole::kValue;
  return IsBinary(node.kind) || node.kind == ExprKind::kInt || node.kind == ExprKind::kNeg ||
         node.kind == ExprKind::kNot || node.kind == ExprKind::kSelect ||
         node.kind == ExprKind::kRamp || node.kind == ExprKind::kBroadcast;
}

ExprNode NodeOf(ExprKind kind, DType type, std::vector<Expr> operands = {}, SourcePos pos = {}) {
  ExprNode node;
  node.kind = kind;
  node.type = type;
  node.operands = std::move(operands);
  node.pos = pos;
  return node;
}

int WidestLanes(const std::vector<Expr>& operands) {
  int lanes = 1;
  for (const Expr& operand : operands) lanes = std::max<int>(lanes, operand.type().lanes);
  return lanes;
}

}  // namespace

Buffer::Buffer(BufferNode node) : node_(std::make_shared<const BufferNode>(std::move(node))) {}

ExprNode::~ExprNode() {
  constexpr int kSafeDepth = 32;
  if (depth <= kSafeDepth) return;
  std::vector<Expr> dying = std::move(operands);
  while (!dying.empty()) {
    const Expr expr = std::move(dying.back());
    dying.pop_back();
    // Holding the operands here keeps the node's own destructor from descending into them.
    if (expr.node_.use_count() == 1) {
      dying.insert(dying.end(), expr->operands.begin(), expr->operands.end());
    }
  }
}

Expr MakeExpr(ExprNode node) {
  const bool calls = node.kind == ExprKind::kCallPacked;
  node.reads_memory = calls || static_cast<bool>(node.buffer);
  node.has_effect = calls || node.kind == ExprKind::kCheckedIndex;
  node.is_index = KeepsIndex(node);
  node.depth = 1;
  int64_t size = 1;
  uint64_t hash = Mix(static_cast<uint64_t>(node.kind) << 8 | node.type.bits, node.int_value);
  hash = Mix(hash, std::bit_cast<uint64_t>(node.float_value));
  hash = Mix(hash, reinterpret_cast<uintptr_t>(node.buffer.get()));
  for (const Expr& operand : node.operands) {
    node.reads_memory |= operand->reads_memory;
    node.has_effect |= operand->has_effect;
    node.is_index &= operand->is_index;
    node.depth = std::max(node.depth, operand->depth + 1);
    size += operand->size;
    hash = Mix(hash, operand->hash);
  }
  node.size = static_cast<int32_t>(std::min<int64_t>(size, std::numeric_limits<int32_t>::max()));
  node.hash = hash ^ (hash >> 32);
  return Expr(std::make_shared<const ExprNode>(std::move(node)));
}

Expr MakeInt(DType type, int64_t value, SourcePos pos) {
  ExprNode node = NodeOf(ExprKind::kInt, type, {}, pos);
  node.int_value = WrapToType(value, type);
  return MakeExpr(std::move(node));
}

Expr MakeFloat(DType type, double value, SourcePos pos) {
  ExprNode node = NodeOf(ExprKind::kFloat, type, {}, pos);
  node.float_value = RoundToType(value, type);
  return MakeExpr(std::move(node));
}

Var MakeVar(std::string name, DType type, VarRole role, SourcePos pos) {
  static std::atomic<int64_t> next_serial{0};
  ExprNode node = NodeOf(ExprKind::kVar, type, {}, pos);
  node.text = std::move(name);
  node.role = role;
  node.int_value = next_serial.fetch_add(1, std::memory_order_relaxed);
  return MakeExpr(std::move(node));
}

Expr MakeLoad(Buffer buffer, std::vector<Expr> indices, SourcePos pos) {
  const DType type = buffer->type.WithLanes(WidestLanes(indices));
  ExprNode node = NodeOf(ExprKind::kLoad, type, std::move(indices), pos);
  node.buffer = std::move(buffer);
  return MakeExpr(std::move(node));
}

Expr MakeCast(DType type, Expr value, SourcePos pos) {
  return MakeExpr(NodeOf(ExprKind::kCast, type, {std::move(value)}, pos));
}

Expr MakeReinterpret(DType type, Expr value, SourcePos pos) {
  return MakeExpr(NodeOf(ExprKind::kReinterpret, type, {std::move(value)}, pos));
}

Expr MakeUnary(ExprKind kind, Expr value, SourcePos pos) {
  const DType type = value.type();
  return MakeExpr(NodeOf(kind, type, {std::move(value)}, pos));
}

Expr MakeBinary(ExprKind kind, Expr a, Expr b, SourcePos pos) {
  const DType type = IsComparison(kind) ? kBool.WithLanes(a.type().lanes) : a.type();
  return MakeExpr(NodeOf(kind, type, {std::move(a), std::move(b)}, pos));
}

Expr MakeSelect(Expr condition, Expr a, Expr b, SourcePos pos) {
  const DType type = a.type();
  return MakeExpr(
      NodeOf(ExprKind::kSelect, type, {std::move(condition), std::move(a), std::move(b)}, pos));
}

Expr MakeLet(Var var, Expr value, Expr body, SourcePos pos) {
  const DType type = body.type();
  return MakeExpr(
      NodeOf(ExprKind::kLet, type, {std::move(var), std::move(value), std::move(body)}, pos));
}

Expr MakeMath(MathFn fn, std::vector<Expr> args, SourcePos pos) {
  const DType type = MathGivesBool(fn) ? kBool.WithLanes(args[0].type().lanes) : args[0].type();
  ExprNode node = NodeOf(ExprKind::kMath, type, std::move(args), pos);
  node.fn = fn;
  return MakeExpr(std::move(node));
}

Expr MakeCheckedIndex(Expr index, Expr extent, std::string what, SourcePos pos) {
  const DType type = index.type();
  ExprNode node = NodeOf(ExprKind::kCheckedIndex, type, {std::move(index), std::move(extent)}, pos);
  node.text = std::move(what);
  return MakeExpr(std::move(node));
}

Expr MakeCallPacked(DType type, std::string name, std::vector<Expr> args, SourcePos pos) {
  ExprNode node = NodeOf(ExprKind::kCallPacked, type, std::move(args), pos);
  node.text = std::move(name);
  return MakeExpr(std::move(node));
}

Expr MakeString(std::string text, SourcePos pos) {
  ExprNode node = NodeOf(ExprKind::kString, kOpaque, {}, pos);
  node.text = std::move(text);
  return MakeExpr(std::move(node));
}

Expr MakeBufferRef(Buffer buffer, SourcePos pos) {
  ExprNode node = NodeOf(ExprKind::kBufferRef, kOpaque, {}, pos);
  node.buffer = std::move(buffer);
  return MakeExpr(std::move(node));
}

Expr MakeRamp(Expr base, Expr stride, int lanes) {
  const DType type = base.type().WithLanes(lanes);
  return MakeExpr(NodeOf(ExprKind::kRamp, type, {std::move(base), std::move(stride)}));
}

Expr MakeBroadcast(Expr value, int lanes) {
  const DType type = value.type().WithLanes(lanes);
  return MakeExpr(NodeOf(ExprKind::kBroadcast, type, {std::move(value)}));
}

Expr MakeShuffle(std::vector<Expr> vectors, std::vector<int> lane_order) {
  const DType type = vectors[0].type().WithLanes(static_cast<int>(lane_order.size()));
  ExprNode node = NodeOf(ExprKind::kShuffle, type, std::move(vectors));
  node.lane_order = std::move(lane_order);
  return MakeExpr(std::move(node));
}

Expr MakeMaskedLoad(Buffer buffer, Expr index, Expr mask) {
  const DType type = buffer->type.WithLanes(index.type().lanes);
  ExprNode node = NodeOf(ExprKind::kMaskedLoad, type, {std::move(index), std::move(mask)});
  node.buffer = std::move(buffer);
  return MakeExpr(std::move(node));
}

Expr MakeDotAccumulate(Expr a, Expr b, Expr accumulator) {
  const DType type = accumulator.type();
  return MakeExpr(
      NodeOf(ExprKind::kDotAccumulate, type, {std::move(a), std::move(b), std::move(accumulator)}));
}

Expr MakeAnyLane(Expr mask) {
  if (!mask.type().is_vector()) return mask;
  return MakeExpr(NodeOf(ExprKind::kAnyLane, kBool, {std::move(mask)}));
}

Expr MakeLaneBits(Expr mask) {
  return MakeExpr(NodeOf(ExprKind::kLaneBits, kUInt64, {std::move(mask)}));
}

Expr MakeWorkerIndex() { return MakeExpr(NodeOf(ExprKind::kWorkerIndex, kIndex)); }
Expr MakeWorkerCount() { return MakeExpr(NodeOf(ExprKind::kWorkerCount, kIndex)); }

Expr WithOperands(const Expr& expr, std::vector<Expr> operands) {
  if (operands == expr->operands) return expr;
  ExprNode node = NodeOf(expr.kind(), expr.type(), std::move(operands), expr->pos);
  node.fn = expr->fn;
  node.buffer = expr->buffer;
  node.text = expr->text;
  node.lane_order = expr->lane_order;
  const bool sets_own_lanes = node.kind == ExprKind::kRamp || node.kind == ExprKind::kBroadcast ||
                              node.kind == ExprKind::kShuffle ||
                              node.kind == ExprKind::kDotAccumulate ||
                              node.kind == ExprKind::kAnyLane || node.kind == ExprKind::kLaneBits;
  if (node.kind == ExprKind::kLet) {
    node.type = node.operands[2].type();
  } else if (node.kind == ExprKind::kReinterpret) {
    const DType from = node.operands[0].type();
    node.type = node.type.WithLanes(from.lanes * from.bits / node.type.bits);
  } else if (!sets_own_lanes) {
    node.type = node.type.WithLanes(WidestLanes(node.operands));
  }
  return MakeExpr(std::move(node));
}

Var FreshVar(const Var& var) { return MakeVar(var->text, var.type(), var->role, var->pos); }

bool IsBinary(ExprKind kind) { return kind >= ExprKind::kAdd && kind <= ExprKind::kOr; }
bool IsComparison(ExprKind kind) { return kind >= ExprKind::kEq && kind <= ExprKind::kLe; }

bool IsLiteral(const Expr& expr) {
  return expr.kind() == ExprKind::kInt || expr.kind() == ExprKind::kFloat;
}

bool IsRoundedProduct(const Expr& expr) {
  return expr.kind() == ExprKind::kCast && expr.type().is_float() &&
         expr[0].kind() == ExprKind::kMul && expr[0].type() == expr.type();
}

std::optional<int64_t> AsInt(const Expr& expr) {
  if (expr.kind() != ExprKind::kInt) return std::nullopt;
  return expr->int_value;
}

bool IsInt(const Expr& expr, int64_t value) { return AsInt(expr) == value; }

}  // namespace tensorc
