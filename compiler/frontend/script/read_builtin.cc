// The part of ExprReader that stands in for Python's own functions, `math` and f-strings.

#include <algorithm>
#include <charconv>
#include <limits>
#include <numbers>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "compiler/frontend/script/expr_reader.h"
#include "compiler/ir/ops.h"
#include "compiler/ir/promotion.h"
#include "compiler/ir/typing.h"
#include "compiler/ir/untyped.h"

namespace tensorc {
namespace {

using enum ExprKind;

constexpr absl::string_view kOnNumbers[] = {"int", "float", "bool",  "round",
                                            "abs", "pow",   "divmod"};
constexpr absl::string_view kOnItems[] = {"len", "min",       "max",      "sum",  "math.prod",
                                          "any", "all",       "tuple",    "list", "range",
                                          "zip", "enumerate", "reversed", "str"};

template <size_t kCount>
bool IsAmong(absl::string_view name, const absl::string_view (&names)[kCount]) {
  return std::ranges::count(names, name) > 0;
}

Entity FromSeries(Series series) {
  return {.series = std::make_shared<const Series>(std::move(series))};
}

absl::StatusOr<Expr> AsInteger(const Expr& number) {
  if (IsUntypedInteger(number) || (number.type().is_integer() && number.type().bits == 64))
    return number;
  if (!number.type().is_float() && !IsLiteral(number)) {
    // It loses its type, so that arithmetic on it is as wide as it must be.
    const Expr like = MakeCounter("int", RangeOf(number.type()), {BareInt(0)});
    return LoadLike(like, MakeCast(like.type(), number));
  }
  TC_ASSIGN_OR_RETURN(const Expr wide, Convert(kInt64, number));
  return AsInt(wide) ? BareInt(wide->int_value) : wide;
}

// As Python's repr.
std::string Shortest(double value) {
  char digits[32];
  const double size = std::abs(value);
  const bool is_plain = value == 0 || (size >= 1e-4 && size < 1e16);
  std::string text(
      digits, std::to_chars(digits, std::end(digits), value,
                            is_plain ? std::chars_format::fixed : std::chars_format::scientific)
                  .ptr);
  return is_plain && !absl::StrContains(text, '.') ? text + ".0" : text;
}

}  // namespace

bool ExprReader::IsPythonBuiltin(absl::string_view name) {
  return IsAmong(name, kOnNumbers) || IsAmong(name, kOnItems);
}

absl::StatusOr<Entity> ExprReader::MemberOfMath(const std::string& name, const Syntax& where) {
  constexpr std::pair<absl::string_view, double> kConstants[] = {
      {"pi", std::numbers::pi},
      {"tau", 2 * std::numbers::pi},
      {"e", std::numbers::e},
      {"inf", std::numeric_limits<double>::infinity()},
      {"nan", std::numeric_limits<double>::quiet_NaN()}};
  for (const auto& [constant, value] : kConstants) {
    if (name == constant) return Entity{BareFloat(value, PosOf(where))};
  }
  if (TypeNamed(name)) return Entity{MakeString(name)};
  constexpr absl::string_view kOwn[] = {"floor", "ceil",    "trunc",   "log",
                                        "pow",   "degrees", "radians", "prod"};
  const bool is_numpy = where.kind == SyntaxKind::kAttribute
                            ? math_modules_.at(where[0].text) != "math"
                            : !where[0].text.starts_with("math.");
  if (IsAmong(name, kOwn) && !(is_numpy && IsIntrinsic(name))) return FromBuiltin("math." + name);
  const std::string own =
      name == "gamma"
          ? "tgamma"
          : absl::StrReplaceAll(
                name, {{"arc", "a"}, {"imum", ""}, {"absolute", "abs"}, {"where", "Select"}});
  if (IsIntrinsic(own) && own != "any" && own != "all" && name != "min" && name != "max")
    return FromBuiltin("T." + own);
  return Fail(
      where, "'", name,
      "' of that module is not supported in a kernel; compute it outside, or write it as a helper");
}

void ExprReader::Import(const Syntax& statement) {
  for (const Syntax* name : statement.children) {
    const std::string& path = (*name)[0].text;
    for (const char* module : {".tir", ".tirx", ".T"}) {
      if (absl::EndsWith(path, module)) AddNamespace(name->text);
    }
    if (path == "numpy" || path == "math") math_modules_[name->text] = path;
    if (!path.starts_with("math.") && !path.starts_with("numpy.")) continue;
    const absl::StatusOr<Entity> member = MemberOfMath(path.substr(path.find('.') + 1), *name);
    if (member.ok()) Define(name->text, Named{*member});
  }
}

absl::StatusOr<Entity> ExprReader::CallOnNumbers(const std::string& name, const Entities& args,
                                                 const Syntax& call) {
  const auto apply = [&](const std::string& op, const Entities& operands) {
    return Operate(op, operands, call);
  };
  const auto real = [&](const Entity& x) {
    return x.is_number() && !x.expr.type().is_float() ? apply("*", {x, {BareFloat(1)}}) : x;
  };
  if (name == "abs" || name == "pow") return apply(name, args);
  if (args.size() == 2 &&
      (name == "divmod" || name == "math.log" || name == "math.pow" || name == "round")) {
    if (name == "round") {
      TC_ASSIGN_OR_RETURN(const Entity scale, apply("**", {{BareFloat(10)}, args[1]}));
      TC_ASSIGN_OR_RETURN(const Entity scaled, apply("*", {args[0], scale}));
      TC_ASSIGN_OR_RETURN(const Entity whole, apply("round", {scaled}));
      return apply("/", {whole, scale});
    }
    TC_ASSIGN_OR_RETURN(const Entity kept, name == "divmod" ? Kept(TupleOf(args)) : Entity());
    TC_ASSIGN_OR_RETURN(const Entity a, name == "divmod"     ? apply("//", *kept.items)
                                        : name == "math.log" ? apply("log", {args[0]})
                                                             : real(args[0]));
    TC_ASSIGN_OR_RETURN(const Entity b, name == "divmod"     ? apply("%", *kept.items)
                                        : name == "math.log" ? apply("log", {args[1]})
                                                             : args[1]);
    return name == "divmod" ? TupleOf({a, b}) : apply(name == "math.log" ? "/" : "pow", {a, b});
  }
  if (args.size() != 1 || name == "divmod" || name == "math.pow")
    return Fail(call, "'", name, "' does not take ", args.size(), " arguments");
  Entity x = args[0];
  if (name == "bool" && Truth(x)) return Entity{*Truth(x) ? True() : False()};
  if (double number = 0; x.Is(kString) && absl::SimpleAtod(x.expr->text, &number))
    x.expr = BareFloat(number, PosOf(call));
  if (x.Is(kString)) return Fail(call, "the string is not a number");
  TC_RETURN_IF_ERROR(NumberOf(x, call).status());
  if (name == "bool") return AsEntity(At(call, AsCondition(x.expr)));
  if (name == "float") return real(x);
  if (name == "math.log") return apply("log", {x});
  if (name == "math.degrees" || name == "math.radians") {
    return apply(
        "*",
        {x, {BareFloat(name == "math.degrees" ? 180 / std::numbers::pi : std::numbers::pi / 180)}});
  }
  TC_ASSIGN_OR_RETURN(x, name == "int" || !x.expr.type().is_float()
                             ? x
                             : apply(name.substr(name.find('.') + 1), {x}));
  return AsEntity(At(call, AsInteger(x.expr)));
}

absl::StatusOr<Entity> ExprReader::MakeRange(const Entities& args, const Syntax& call) {
  if (args.size() > 3) return Fail(call, "'range' takes at most 3 arguments");
  TC_ASSIGN_OR_RETURN(const Entity kept, Kept(TupleOf(args)));
  TC_ASSIGN_OR_RETURN(std::vector<Expr> parts, ExprsOf(call, kept));
  for (const Expr& part : parts) {
    if (!part.type().is_integer()) return Fail(call, "a range needs integers");
  }
  if (parts.size() == 1) parts.insert(parts.begin(), BareInt(0));
  const Expr begin = parts[0];
  const Expr step = parts.size() == 3 ? parts[2] : BareInt(1);
  if (IsInt(step, 0)) return Fail(call, "the step must not be zero");
  if (RangeOf(step).Contains({0, 0}) && state.statements != nullptr) {
    TC_RETURN_IF_ERROR(
        state.statements->builder().AddAssert({step, "the step of a range is zero"}));
  }
  const auto wide = [](const Expr& e) { return IsUntyped(e) ? e : *Convert(kInt64, e); };
  TC_ASSIGN_OR_RETURN(Entity count, IsInt(begin, 0)
                                        ? Entity{parts[1]}
                                        : Operate("-", {{wide(parts[1])}, {wide(begin)}}, call));
  TC_ASSIGN_OR_RETURN(count,
                      IsInt(step, 1) ? count : Operate("ceildiv", {count, {wide(step)}}, call));
  if (AsInt(count.expr)) count.expr = BareInt(std::max<int64_t>(count.expr->int_value, 0));
  return FromSeries(
      {count.expr, [=](const Expr& place) -> absl::StatusOr<Entity> {
         TC_ASSIGN_OR_RETURN(const Expr offset,
                             IsInt(step, 1) ? place : TypedBinary(kMul, place, wide(step)));
         return AsEntity(IsInt(begin, 0) ? offset : TypedBinary(kAdd, wide(begin), offset));
       }});
}

absl::StatusOr<Entity> ExprReader::Zip(const Entities& args, const Syntax& call) {
  std::vector<Series> all;
  bool has_tuple = false;
  Entity count;
  for (const Entity& arg : args) {
    has_tuple |= static_cast<bool>(arg.items);
    const auto item = [items = arg.keys ? arg.keys : arg.items](const Expr& place) {
      return (*items)[place->int_value];
    };
    TC_ASSIGN_OR_RETURN(all.emplace_back(), arg.items
                                                ? Series{BareInt(std::ssize(*arg.items)), item}
                                                : SeriesOf(arg, call));
    // The counter of `enumerate` has no end.
    if (!all.back().count) continue;
    TC_ASSIGN_OR_RETURN(count, count.expr ? Operate("min", {count, {all.back().count}}, call)
                                          : Entity{all.back().count});
  }
  const Entity zipped = FromSeries({count.expr, [all](const Expr& place) -> absl::StatusOr<Entity> {
                                      Entities items;
                                      for (const Series& each : all) {
                                        TC_ASSIGN_OR_RETURN(items.emplace_back(), each.item(place));
                                      }
                                      return TupleOf(std::move(items));
                                    }});
  if (!has_tuple) return zipped;
  TC_ASSIGN_OR_RETURN(Entities items, ItemsOf(zipped, call));
  return TupleOf(std::move(items));
}

absl::StatusOr<Entity> ExprReader::CallOnItems(const std::string& name, const Entities& args,
                                               const Syntax& call) {
  if (name == "range") return MakeRange(args, call);
  if (name == "zip") return Zip(args, call);
  if ((name == "min" || name == "max") && args.size() > 1) return Operate(name, args, call);
  const Entity& first = args[0];
  if (args.size() > (name == "sum" || name == "enumerate" ? 2 : 1))
    return Fail(call, "'", name, "' does not take ", args.size(), " arguments");
  if (name == "enumerate") {
    TC_ASSIGN_OR_RETURN(const Entity kept, Kept(args.size() > 1 ? args[1] : Entity{BareInt(0)}));
    TC_ASSIGN_OR_RETURN(const Expr start, NumberOf(kept, call));
    return Zip(
        {FromSeries({{},
                     [start](const Expr& place) {
                       return AsEntity(IsInt(start, 0) ? place : TypedBinary(kAdd, start, place));
                     }}),
         first},
        call);
  }
  if (name == "str") {
    TC_ASSIGN_OR_RETURN(std::string text, TextOf(first, "", call));
    return Entity{MakeString(std::move(text))};
  }
  if ((name == "len" || name == "reversed") && (first.series || first.is_array())) {
    TC_ASSIGN_OR_RETURN(const Series series, SeriesOf(first, call));
    if (name == "len")
      return first.series ? Operate("max", {{series.count}, {BareInt(0)}}, call)
                          : Entity{series.count};
    TC_ASSIGN_OR_RETURN(const Entity last, Operate("-", {{series.count}, {BareInt(1)}}, call));
    return FromSeries({series.count, [series, last](const Expr& place) -> absl::StatusOr<Entity> {
                         TC_ASSIGN_OR_RETURN(const Expr mirrored,
                                             TypedBinary(kSub, last.expr, place));
                         return series.item(mirrored);
                       }});
  }
  if (name == "len" && first.Is(kString)) {
    return Entity{BareInt(
        std::ranges::count_if(first.expr->text, [](char byte) { return (byte & 0xC0) != 0x80; }))};
  }
  if (name == "len" && first.items) return Entity{BareInt(std::ssize(*first.items))};
  TC_ASSIGN_OR_RETURN(Entities items, ItemsOf(first, call));
  if (name == "reversed") std::ranges::reverse(items);
  if (name == "reversed" || name == "tuple" || name == "list") return TupleOf(std::move(items));
  if (args.size() > 1) items.insert(items.begin(), args[1]);
  const bool tests = name == "any" || name == "all";
  // Bools are counted, as in Python.
  if (!tests && name != "min" && name != "max" &&
      (items.empty() || !items[0].is_number() || !items[0].expr.type().is_float())) {
    items.insert(items.begin(), Entity{BareInt(name == "sum" ? 0 : 1)});
  }
  if (tests) items.push_back({name == "all" ? True() : False()});
  if (items.empty()) return Fail(call, "'", name, "' of nothing has no value");
  Entity total = items[0];
  for (size_t i = 1; i < items.size(); ++i) {
    TC_ASSIGN_OR_RETURN(total, Operate(name == "sum"         ? "+"
                                       : name == "math.prod" ? "*"
                                                             : name,
                                       {total, items[i]}, call));
    if (tests && Truth(total)) total.expr = *Truth(total) ? True() : False();
  }
  return total;
}

absl::StatusOr<Entity> ExprReader::CallBuiltin(const std::string& name, const Syntax& call) {
  if (name.starts_with("T.")) return AsEntity(ReadIntrinsic(call, name.substr(2)));
  size_t end = call.children.size();
  if (call[end - 1].kind == SyntaxKind::kKeyword) {
    if (name == "min" || name == "max" || name == "abs") return AsEntity(ReadIntrinsic(call, name));
    if (call[end - 1].text != "start")
      return Fail(call[end - 1], "'", name, "' takes its arguments by position");
    --end;
  }
  TC_ASSIGN_OR_RETURN(const Entity positional, ReadItems(call, 1, end));
  Entities args = *positional.items;
  if (end < call.children.size()) {
    TC_ASSIGN_OR_RETURN(Entity start, ReadAfter(args, call[end][0]));
    args.push_back(std::move(start));
  }
  if (args.empty()) return Fail(call, "'", name, "' needs an argument");
  return IsAmong(name, kOnItems) ? CallOnItems(name, args, call) : CallOnNumbers(name, args, call);
}

absl::StatusOr<std::string> ExprReader::TextOf(const Entity& value, absl::string_view spec,
                                               const Syntax& where) const {
  if (value.expr && (!IsLiteral(value.expr) && !value.Is(kString))) {
    return Fail(where,
                "text needs values that are known while parsing; only the message of an assert "
                "shows integers at run time");
  }
  if (!spec.empty()) {
    // What Python's formats have in common with those of C.
    constexpr size_t kLongestSpec = 6;
    std::string text;
    const bool is_real = absl::StrContains("efg", spec.back());
    const std::string format = absl::StrCat("%", spec, absl::ascii_isdigit(spec.back()) ? "d" : "");
    const double real = !value.is_number() ? 0
                        : value.Is(kFloat) ? value.expr->float_value
                                           : static_cast<double>(value.expr->int_value);
    const int64_t whole = value.Is(kInt) ? value.expr->int_value : 0;
    if (value.is_number() && spec.size() <= kLongestSpec && (is_real || value.Is(kInt)) &&
        absl::FormatUntyped(&text, absl::UntypedFormatSpec(format),
                            {is_real ? absl::FormatArg(real) : absl::FormatArg(whole)})) {
      return text;
    }
    return Fail(where, "the format '", spec,
                "' is not supported here; use one like 03d, x or .2f on a number");
  }
  if (value.is_none()) return "None";
  if (value.Is(kString)) return value.expr->text;
  if (value.Is(kFloat)) return Shortest(value.expr->float_value);
  if (value.Is(kInt) && value.expr.type().is_bool())
    return value.expr->int_value != 0 ? "True" : "False";
  if (value.Is(kInt)) return absl::StrFormat("%d", RangeOf(value.expr).lowest);
  if (!value.items || value.keys)
    return Fail(where, Describe(value), " has no text; show its parts");
  std::vector<std::string> parts;
  for (const Entity& item : *value.items) {
    TC_ASSIGN_OR_RETURN(const std::string part, TextOf(item, "", where));
    parts.push_back(item.Is(kString) ? "'" + part + "'" : part);
  }
  return absl::StrCat("(", absl::StrJoin(parts, ", "), parts.size() == 1 ? ",)" : ")");
}

absl::StatusOr<std::string> ExprReader::ReadFormat(const Syntax& format,
                                                   std::vector<Expr>* unknown) {
  const std::string& text = format.text;
  std::string result;
  for (size_t i = 0; i < text.size(); ++i) {
    const bool is_doubled = (text[i] == '{' || text[i] == '}') && text[i + 1] == text[i];
    if (is_doubled || text[i] != '{') {
      result += text[i];
      i += is_doubled ? 1 : 0;
      continue;
    }
    const size_t start = i + 1;
    size_t colon = std::string::npos;
    for (int depth = 0; ++i < text.size() && (depth > 0 || text[i] != '}');) {
      depth += absl::StrContains("([{", text[i]) ? 1 : absl::StrContains(")]}", text[i]) ? -1 : 0;
      if (depth == 0 && text[i] == ':') colon = std::min(colon, i);
    }
    if (i == text.size()) return Fail(format, "a '{' of the f-string is never closed");
    TC_ASSIGN_OR_RETURN(const Entity value,
                        ReadText(text.substr(start, std::min(colon, i) - start), PosOf(format)));
    if (unknown != nullptr && value.is_number() && !IsLiteral(value.expr)) {
      unknown->push_back(value.expr);
      result += "{}";
      continue;
    }
    TC_ASSIGN_OR_RETURN(
        const std::string field,
        TextOf(value, colon < i ? text.substr(colon + 1, i - colon - 1) : "", format));
    TC_RETURN_IF_ERROR(Spend(format, std::ssize(field)));
    result += field;
  }
  return result;
}

}  // namespace tensorc
