#include "compiler/tune/structure.h"

#include <algorithm>
#include <map>
#include <set>
#include <unordered_map>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "compiler/analysis/bounds.h"
#include "compiler/arith/facts.h"
#include "compiler/ir/printer.h"
#include "compiler/ir/traverse.h"
#include "runtime/format/module_format.h"

namespace tensorc::tune {
namespace {

bool IsInWord(char c) { return absl::ascii_isalnum(c) || c == '_' || (c & 0x80) != 0; }

// `script` with no spaces, and with each of its own names replaced by a number.
std::string Anonymous(absl::string_view script) {
  const std::set<absl::string_view> keywords = {"and",   "assert", "def",  "elif",  "else",
                                                "False", "for",    "if",   "in",    "not",
                                                "or",    "return", "True", "while", "with"};
  std::map<absl::string_view, size_t> numbers;
  std::string text;
  bool in_string = false;
  bool in_indent = true;
  for (size_t at = 0; at < script.size();) {
    const char c = script[at];
    const size_t end =
        std::find_if_not(script.begin() + at, script.end(), IsInWord) - script.begin();
    const absl::string_view word = script.substr(at, end - at);
    in_indent = c == '\n' || (in_indent && c == ' ');
    if (word.empty()) {
      if (c == '"') in_string = !in_string;
      if (c != ' ' || in_indent) text += c;
      at += in_string && c == '\\' ? 2 : 1;
      continue;
    }
    if (in_string || absl::ascii_isdigit(c) || absl::EndsWith(text, ".") ||
        keywords.contains(word)) {
      absl::StrAppend(&text, word, " ");
    } else {
      absl::StrAppend(&text, "$", numbers.emplace(word, numbers.size()).first->second, " ");
    }
    at = end;
  }
  return text;
}

}  // namespace

// The checks' messages hold names and places.
std::string RecordedScript(const Func& func) { return ToScript(DropBoundsChecks(func)); }

std::string StructureOf(const Func& func) {
  const std::string text = Anonymous(RecordedScript(func));
  return absl::StrFormat("%016x", runtime::Checksum(text.data(), text.size(), 0));
}

std::string OutlineOf(const Func& func) {
  std::string text;
  std::unordered_map<Buffer, size_t> numbers;
  const auto add_extent = [&](const Expr& extent) {
    absl::StrAppend(&text, AsInt(Simplify(extent)).value_or(-1), ",");
  };
  const auto add_buffer = [&](const char* use, const Buffer& buffer) {
    // Local variables are where the types changed.
    if (buffer->shape.empty()) return;
    const auto [number, is_new] = numbers.emplace(buffer, numbers.size());
    absl::StrAppend(&text, use, number->second, TypeName(buffer->type));
    if (is_new) std::for_each(buffer->shape.begin(), buffer->shape.end(), add_extent);
  };
  for (const Param& param : func.params) {
    if (param.buffer) add_buffer("param", param.buffer);
  }
  const auto visit = [&](const auto& self, const Stmt& stmt) -> void {
    if (const auto* loop = stmt.As<For>()) add_extent(loop->extent);
    if (const auto* block = stmt.As<Block>()) text += block->name;
    if (const auto* store = stmt.As<Store>()) add_buffer("write", store->buffer);
    BufferSet read;
    ForEachOwnExpr(stmt, [&](const Expr& own) {
      ForEachExpr(own, [&](const Expr& expr) {
        if (expr->buffer && read.insert(expr->buffer).second) add_buffer("read", expr->buffer);
      });
    });
    const bool nests = stmt.As<Seq>() == nullptr;
    ForEachChild(stmt, [&](const Stmt& child) {
      if (nests) text += '(';
      self(self, child);
      if (nests) text += ')';
    });
  };
  visit(visit, DropBoundsChecks(func).body);
  return absl::StrFormat("%016x", runtime::Checksum(text.data(), text.size(), 0));
}

}  // namespace tensorc::tune
