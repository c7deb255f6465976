#ifndef TENSORC_COMPILER_IR_SOURCE_H_
#define TENSORC_COMPILER_IR_SOURCE_H_

#include <cstdint>
#include <string>
#include <vector>

#include "absl/strings/string_view.h"

namespace tensorc {

// A stretch of one line of source text. Line 0 means that the node came from no text.
struct SourcePos {
  int32_t line = 0;    // From 1, counted within SourceFile::text.
  int32_t column = 0;  // From 1, in code points.
  int32_t length = 0;  // In code points.
};

struct SourceFile {
  std::string name;
  std::string text;    // UTF-8 with no BOM and "\n" line ends.
  int first_line = 1;  // The number to report for the first line of `text`.

  // From `line` of the text on, it was taken from another file, at `first_line` of that.
  struct Excerpt {
    int line;
    std::string name;
    int first_line;
  };
  std::vector<Excerpt> excerpts;
};

// "conv.py:9:22", or "" where the place is unknown. `file` may be null.
std::string Location(const SourceFile* file, SourcePos pos);

// "conv.py:9:22: error: <message>", then the source line with the stretch underlined. Where the
// place is unknown, the message alone.
std::string Diagnostic(const SourceFile* file, SourcePos pos, absl::string_view message);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_IR_SOURCE_H_
