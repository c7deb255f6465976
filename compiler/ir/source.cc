#include "compiler/ir/source.h"

#include <algorithm>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"

namespace tensorc {
namespace {

// Generated scripts have lines of megabytes, so a message shows only this much around the place.
constexpr int kContext = 120;

absl::string_view LineOf(absl::string_view text, int line) {
  for (const absl::string_view candidate : absl::StrSplit(text, '\n')) {
    if (--line == 0) return candidate;
  }
  return {};
}

}  // namespace

std::string Location(const SourceFile* file, SourcePos pos) {
  if (file == nullptr || pos.line == 0) return {};
  const auto next =
      std::ranges::upper_bound(file->excerpts, pos.line, {}, &SourceFile::Excerpt::line);
  const SourceFile::Excerpt part = next == file->excerpts.begin()
                                       ? SourceFile::Excerpt{1, file->name, file->first_line}
                                       : *std::prev(next);
  return absl::StrCat(part.name, ":", int64_t{pos.line} - part.line + part.first_line, ":",
                      pos.column);
}

std::string Diagnostic(const SourceFile* file, SourcePos pos, absl::string_view message) {
  if (file == nullptr || pos.line == 0) return std::string(message);
  const int first = std::max(1, pos.column - kContext);
  std::string shown = first > 1 ? "..." : "";
  std::string marks(shown.size(), ' ');
  std::string underline = "^";
  int column = 0;
  for (const char byte : LineOf(file->text, pos.line)) {
    const bool starts_code_point = (byte & 0xC0) != 0x80;
    column += starts_code_point ? 1 : 0;
    if (column < first) continue;
    if (column > pos.column + kContext) {
      shown += "...";
      break;
    }
    shown += byte;
    if (!starts_code_point) continue;
    if (column < pos.column) marks += byte == '\t' ? '\t' : ' ';
    if (column > pos.column && column - pos.column < pos.length) underline += '~';
  }
  return absl::StrCat(Location(file, pos), ": error: ", message, "\n", shown, "\n", marks,
                      underline);
}

}  // namespace tensorc
