#include "compiler/ir/expr_printer.h"

#include <cmath>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "compiler/ir/spelling.h"

namespace tensorc {
namespace {

// Python's, from the loosest.
enum Precedence : int {
  kAnywhere,
  kDisjunction,
  kConjunction,
  kNegation,
  kComparison,
  kBitOr,
  kBitXor,
  kBitAnd,
  kShift,
  kSum,
  kProduct,
  kPrefix,
  kCall,
};

struct Spelling {
  const char* text;
  Precedence precedence = kCall;
};

Spelling SpellingOf(ExprKind kind) {
  // clang-format off
  switch (kind) {
    case ExprKind::kNeg: return {"-", kPrefix};
    case ExprKind::kNot: return {"not ", kNegation};
    case ExprKind::kBitNot: return {"~", kPrefix};
    case ExprKind::kAdd: return {" + ", kSum};
    case ExprKind::kSub: return {" - ", kSum};
    case ExprKind::kMul: return {" * ", kProduct};
    case ExprKind::kDiv: return {" / ", kProduct};
    case ExprKind::kFloorDiv: return {" // ", kProduct};
    case ExprKind::kFloorMod: return {" % ", kProduct};
    case ExprKind::kBitAnd: return {" & ", kBitAnd};
    case ExprKind::kBitOr: return {" | ", kBitOr};
    case ExprKind::kBitXor: return {" ^ ", kBitXor};
    case ExprKind::kShiftLeft: return {" << ", kShift};
    case ExprKind::kShiftRight: return {" >> ", kShift};
    case ExprKind::kEq: return {" == ", kComparison};
    case ExprKind::kNe: return {" != ", kComparison};
    case ExprKind::kLt: return {" < ", kComparison};
    case ExprKind::kLe: return {" <= ", kComparison};
    case ExprKind::kAnd: return {" and ", kConjunction};
    case ExprKind::kOr: return {" or ", kDisjunction};
    case ExprKind::kTruncDiv: return {"truncdiv"};
    case ExprKind::kTruncMod: return {"truncmod"};
    case ExprKind::kMin: return {"min"};
    case ExprKind::kMax: return {"max"};
    case ExprKind::kSelect: return {"if_then_else"};
    case ExprKind::kReinterpret: return {"reinterpret"};
    case ExprKind::kCheckedIndex: return {"checked_index"};
    case ExprKind::kCallPacked: return {"call_packed"};
    case ExprKind::kRamp: return {"Ramp"};
    case ExprKind::kBroadcast: return {"Broadcast"};
    case ExprKind::kShuffle: return {"Shuffle"};
    case ExprKind::kMaskedLoad: return {"masked_load"};
    case ExprKind::kDotAccumulate: return {"dot_accumulate"};
    case ExprKind::kAnyLane: return {"any_lane"};
    case ExprKind::kLaneBits: return {"lane_bits"};
    case ExprKind::kWorkerIndex: return {"worker_index"};
    case ExprKind::kWorkerCount: return {"worker_count"};
    case ExprKind::kInt: case ExprKind::kFloat: case ExprKind::kVar: case ExprKind::kLoad:
    case ExprKind::kCast: case ExprKind::kLet: case ExprKind::kMath: case ExprKind::kString:
    case ExprKind::kBufferRef: break;
  }
  // clang-format on
  return {""};
}

bool IsIntLiteral(const Expr& expr) { return expr.kind() == ExprKind::kInt; }
bool IsNarrow(DType type) { return type.is_integer() && type.bits < 64; }

// The operand that shares its type with operand `i`, if there is one.
Expr PartnerOf(const Expr& parent, size_t i) {
  if (IsBinary(parent.kind())) return parent[1 - i];
  return parent.kind() == ExprKind::kSelect && i > 0 ? parent[3 - i] : Expr();
}

// Whether an index would compute the node in 64 bits if its operands were literals.
bool Widens(const Expr& expr) {
  if (expr.kind() == ExprKind::kCast) return expr.type().is_integer();
  if (expr.kind() == ExprKind::kSelect) return !expr[0]->reads_memory;
  if (expr.kind() == ExprKind::kMath) return expr->fn == MathFn::kAbs;
  return IsBinary(expr.kind()) || expr.kind() == ExprKind::kNeg || expr.kind() == ExprKind::kBitNot;
}

std::string QuotedType(DType type) { return Quoted(TypeName(type)); }

}  // namespace

std::string NameTable::Unused(const std::string& wanted) {
  const std::string stem = AsName(wanted);
  int& suffix = last_suffix_[stem];
  Taken taken{stem, stem, suffix};
  while (!in_use_.insert(taken.name).second) taken.name = absl::StrCat(stem, "_", ++suffix);
  taken_.push_back(std::move(taken));
  return taken_.back().name;
}

const std::string& NameTable::Define(const void* identity, const std::string& wanted) {
  return names_[identity] = Unused(wanted);
}

const std::string& NameTable::Of(const void* identity, const std::string& wanted) {
  if (const auto found = names_.find(identity); found != names_.end()) return found->second;
  Define(identity, wanted);
  taken_.pop_back();  // It belongs to no scope, so its name stays in use.
  return names_[identity];
}

void NameTable::Leave(size_t mark) {
  for (; taken_.size() > mark; taken_.pop_back()) {
    in_use_.erase(taken_.back().name);
    last_suffix_[taken_.back().stem] = taken_.back().earlier_suffix;
  }
}

std::string ExprPrinter::Text(const Expr& expr, Place place) {
  Print(expr, place);
  return std::exchange(out_, {});
}

std::string ExprPrinter::Data(const Expr& expr) { return Text(expr, {}); }

std::string ExprPrinter::Indexing(const Expr& expr) {
  PrintIndex(expr);
  return std::exchange(out_, {});
}

std::string ExprPrinter::Sum(const Expr& a, const Expr& b) {
  return Text(MakeBinary(ExprKind::kAdd, a, b), {.is_indexing = true, .is_converted = true});
}

std::string ExprPrinter::Access(const Buffer& buffer, const std::vector<Expr>& indices) {
  PrintIndices(buffer, indices);
  return std::exchange(out_, {});
}

void ExprPrinter::PrintIndex(const Expr& expr) {
  const bool is_implicit = expr.kind() == ExprKind::kCast && expr.type() == kIndex &&
                           expr[0].type().is_integer() && !IsIntLiteral(expr[0]);
  Print(is_implicit ? expr[0] : expr, {.is_indexing = true, .is_converted = true});
}

void ExprPrinter::PrintIndices(const Buffer& buffer, const std::vector<Expr>& indices) {
  absl::StrAppend(&out_, Name(buffer), indices.empty() ? "[()" : "[");
  for (size_t i = 0; i < indices.size(); ++i) {
    if (i > 0) out_ += ", ";
    PrintIndex(indices[i]);
  }
  out_ += ']';
}

void ExprPrinter::PrintLiteral(const Expr& literal, bool is_bare) {
  const DType type = literal.type();
  std::string text;
  if (type.is_bool()) {
    text = literal->int_value != 0 ? "True" : "False";
  } else if (type == kUInt64) {
    text = absl::StrCat(static_cast<uint64_t>(literal->int_value));
  } else if (type.is_integer()) {
    text = absl::StrCat(literal->int_value);
  } else if (std::isfinite(literal->float_value)) {
    text = FloatLiteral(literal->float_value, type);
  } else {
    const double value = literal->float_value;
    text = Quoted(std::isnan(value) ? "nan" : (value < 0 ? "-inf" : "inf"));
  }
  out_ += is_bare ? text : absl::StrCat("T.", TypeName(type), "(", text, ")");
}

void ExprPrinter::PrintOperand(const Expr& parent, size_t i, Place place) {
  const Expr& operand = parent[i];
  const Expr partner = PartnerOf(parent, i);
  // Of two literals the first shows its type, so that the parser does not fold them.
  const bool leads_literals =
      IsIntLiteral(operand) && (!partner || (i == 0 && IsIntLiteral(partner)));
  const bool has_data_partner = partner && !IsIntLiteral(partner);
  // Data may reach an index too, through a binding.
  const bool may_index = place.is_indexing || parent.kind() != ExprKind::kSelect;
  if (may_index && IsIntLiteral(operand) && IsNarrow(operand.type()) && Widens(parent) &&
      !has_data_partner) {
    // A cast keeps narrow literals from being widened.
    absl::StrAppend(&out_, "T.Cast(", QuotedType(operand.type()), ", ");
    PrintLiteral(operand, operand.type() == kInt32);
    out_ += ')';
    return;
  }
  // Likewise of two sides of a selection, which would otherwise be untyped.
  const bool leads_sides = parent.kind() == ExprKind::kSelect && i == 1 && IsIntLiteral(operand) &&
                           operand.type() == kInt32 && IsIntLiteral(partner);
  if (leads_literals || leads_sides) return PrintLiteral(operand, false);
  if (place.is_indexing) {
    place.is_converted = parent->is_index || (partner && !partner->is_index);
  } else {
    place.is_converted = IsIntLiteral(operand) && has_data_partner;
  }
  Print(operand, place);
}

void ExprPrinter::PrintOperator(const Expr& expr, Place place) {
  const auto [text, precedence] = SpellingOf(expr.kind());
  const bool is_enclosed = precedence < place.precedence;
  if (is_enclosed) out_ += '(';
  if (expr->operands.size() == 1) {
    out_ += text;
    PrintOperand(expr, 0, {.is_indexing = place.is_indexing, .precedence = precedence});
  } else {
    const int left = precedence == kComparison ? precedence + 1 : precedence;
    PrintOperand(expr, 0, {.is_indexing = place.is_indexing, .precedence = left});
    out_ += text;
    PrintOperand(expr, 1, {.is_indexing = place.is_indexing, .precedence = precedence + 1});
  }
  if (is_enclosed) out_ += ')';
}

void ExprPrinter::PrintCall(const Expr& expr, Place place) {
  const ExprKind kind = expr.kind();
  const absl::string_view name =
      kind == ExprKind::kMath ? MathName(expr->fn) : SpellingOf(kind).text;
  absl::StrAppend(&out_, "T.", name, "(");
  const char* separator = "";
  const auto next = [&](absl::string_view text) {
    absl::StrAppend(&out_, std::exchange(separator, ", "), text);
  };
  if (kind == ExprKind::kReinterpret) next(QuotedType(expr.type()));
  if (kind == ExprKind::kCallPacked) next(Quoted(expr->text));
  if (kind == ExprKind::kMaskedLoad) next(Name(expr->buffer));
  for (size_t i = 0; i < expr->operands.size(); ++i) {
    next("");
    const bool is_index = kind == ExprKind::kCheckedIndex || kind == ExprKind::kMaskedLoad ||
                          (kind == ExprKind::kSelect && i == 0) || kind == ExprKind::kRamp;
    if (is_index) {
      PrintIndex(expr[i]);
    } else {
      PrintOperand(expr, i, {.is_indexing = place.is_indexing});
    }
  }
  if (kind == ExprKind::kCheckedIndex) next(Quoted(expr->text));
  if (kind == ExprKind::kRamp || kind == ExprKind::kBroadcast)
    next(absl::StrCat(expr.type().lanes));
  if (kind == ExprKind::kShuffle)
    next(absl::StrCat("[", absl::StrJoin(expr->lane_order, ", "), "]"));
  if (kind == ExprKind::kCallPacked && !expr.type().is_void()) {
    next(absl::StrCat("dtype=", QuotedType(expr.type())));
  }
  out_ += ')';
}

void ExprPrinter::PrintCast(const Expr& cast, Place place) {
  absl::StrAppend(&out_, "T.Cast(", QuotedType(cast.type()), ", ");
  // A cast starts from the 64-bit value of an index, whatever its written type.
  const bool is_wide =
      cast[0].kind() == ExprKind::kVar || (place.is_indexing && !IsIntLiteral(cast[0]));
  if (is_wide) {
    Print(cast[0], {.is_indexing = place.is_indexing, .is_converted = true});
  } else {
    PrintOperand(cast, 0, {.is_indexing = place.is_indexing});
  }
  out_ += ')';
}

void ExprPrinter::PrintLet(const Expr& let, Place place) {
  const size_t mark = names_.Mark();
  const std::string name = names_.Define(let[0].get(), let[0]->text);
  DeclareExact(let[0]);
  out_ += "T.Let(";
  Print(let[2], {.is_indexing = place.is_indexing});
  absl::StrAppend(&out_, ", where={", name, ": ");
  Print(let[1], {.is_indexing = place.is_indexing});
  out_ += "})";
  names_.Leave(mark);
}

void ExprPrinter::Print(const Expr& expr, Place place) {
  const ExprKind kind = expr.kind();
  if (kind == ExprKind::kInt || kind == ExprKind::kFloat) {
    const DType type = expr.type();
    return PrintLiteral(expr,
                        type == kInt32 || type.is_bool() || (type == kIndex && place.is_converted));
  }
  const bool may_be_narrow = kind == ExprKind::kVar ? !exact_.contains(expr) : place.is_indexing;
  if (may_be_narrow && expr->is_index && expr.type() == kIndex && !place.is_converted) {
    out_ += "T.int64(";
    Print(expr, {.is_indexing = place.is_indexing, .is_converted = true});
    out_ += ')';
  } else if (kind == ExprKind::kVar) {
    out_ += Name(expr);
  } else if (kind == ExprKind::kLoad) {
    PrintIndices(expr->buffer, expr->operands);
  } else if (kind == ExprKind::kString) {
    out_ += Quoted(expr->text);
  } else if (kind == ExprKind::kBufferRef) {
    out_ += Name(expr->buffer);
  } else if (kind == ExprKind::kCast) {
    PrintCast(expr, place);
  } else if (kind == ExprKind::kLet) {
    PrintLet(expr, place);
  } else if (SpellingOf(kind).precedence == kCall) {
    PrintCall(expr, place);
  } else {
    PrintOperator(expr, place);
  }
}

}  // namespace tensorc
