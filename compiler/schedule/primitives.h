#ifndef TENSORC_COMPILER_SCHEDULE_PRIMITIVES_H_
#define TENSORC_COMPILER_SCHEDULE_PRIMITIVES_H_

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "compiler/schedule/edit/site.h"
#include "compiler/schedule/edit/value.h"

// The table of queries and primitives. A row is all that calling by name, tracing and replay need.
namespace tensorc {

enum class ArgKind : uint8_t {
  kLoop,
  kBlock,  // A handle or a name; the primitive sees a handle.
  kLoopOrBlock,
  kLoops,  // Takes all positional arguments, like Python's `*loops`.
  kBlocks,
  kBool,
  kInt,
  kInts,
  kFactors,  // A list of integers and None.
  kString,
  kCode,  // A string is taken as code too.
  kAny,
};

struct Parameter {
  const char* name;
  ArgKind kind;
  std::optional<Value> default_value = std::nullopt;
};

// The arguments of a call, each of its parameter's kind. Handles are neither stale nor foreign.
struct Args {
  const Value::List& values;

  const Value& operator[](size_t i) const { return values[i]; }
  const Var& loop(size_t i) const { return values[i].As<LoopHandle>()->var; }
  int64_t block(size_t i) const { return values[i].As<BlockHandle>()->id; }
  bool flag(size_t i) const { return *values[i].As<bool>(); }
  int64_t integer(size_t i) const { return *values[i].As<int64_t>(); }
  const std::string& text(size_t i) const { return *values[i].As<std::string>(); }
  const std::string& code(size_t i) const { return values[i].As<Code>()->text; }
  std::vector<Var> loops(size_t i) const;
  std::vector<int64_t> blocks(size_t i) const;
  std::vector<int64_t> integers(size_t i) const;
  std::vector<std::optional<int64_t>> factors(size_t i) const;
};

enum class Returns : uint8_t { kNothing, kOne, kList };

// After a step that may change an access or an extent, the loops that it touched and that run out
// of order are proven independent again.
enum class Changes : uint8_t { kAccesses, kOnlyMarks };

struct Primitive {
  const char* name;
  const char* verb;  // "cannot <verb> loop 'i': <reason>"
  std::vector<Parameter> params;
  Returns returns;
  absl::StatusOr<Outcome> (*run)(const Func& func, const Args& args);
  Changes changes = Changes::kAccesses;
};

const std::vector<Primitive>& AllPrimitives();
// Null if there is none of that name.
const Primitive* PrimitiveNamed(absl::string_view name);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_SCHEDULE_PRIMITIVES_H_
