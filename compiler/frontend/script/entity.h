// What a piece of syntax stands for, and the names that hold such things.

#ifndef TENSORC_COMPILER_FRONTEND_SCRIPT_ENTITY_H_
#define TENSORC_COMPILER_FRONTEND_SCRIPT_ENTITY_H_

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <tuple>
#include <unordered_map>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "compiler/frontend/script/syntax.h"
#include "compiler/ir/view.h"

namespace tensorc {

struct Callable;
struct Names;
struct Series;

// With no member set it is None. A string is an expression of kind kString, a buffer one of kind
// kBufferRef, and a T.handle a variable of type kOpaque.
struct Entity {
  Expr expr;
  std::shared_ptr<const std::vector<Entity>> items;  // Of a tuple, a list or a dictionary.
  int nesting = 0;                                   // Of tuples in tuples.
  int64_t leaves = 1;  // In all those tuples, where shared ones count at each use.
  std::shared_ptr<const std::vector<Entity>> keys;  // Of a dictionary.
  std::shared_ptr<const View> view;
  std::shared_ptr<const Series> series;
  std::shared_ptr<const Callable> callable;

  bool Is(ExprKind kind) const { return expr && expr.kind() == kind; }
  bool is_number() const { return expr && expr.type() != kOpaque; }
  bool is_handle() const { return Is(ExprKind::kVar) && !is_number(); }
  bool is_array() const { return view || Is(ExprKind::kBufferRef); }
  bool is_none() const { return !expr && !items && !view && !series && !callable; }
};

using Entities = std::vector<Entity>;

inline constexpr int64_t kMaxTupleItems = 500'000;

// What a loop goes through one item at a time: a range, an array, or a `zip` of such.
struct Series {
  Expr count;
  std::function<absl::StatusOr<Entity>(const Expr& place)> item;
};

// A `def` or a lambda; or else a function of Python or of T, by its name.
struct Callable {
  const Syntax* definition = nullptr;
  const Names* scope = nullptr;
  std::vector<std::optional<Entity>> defaults;  // For each parameter.
  bool is_prim_func = false;
  std::string builtin;
};

Entity TupleOf(Entities items);
Entity DictionaryOf(Entities keys, Entities values);
Entity FromView(View view);
Entity FromBuiltin(std::string name);
absl::StatusOr<Entity> AsEntity(absl::StatusOr<Expr> expr);
// For an array.
View ViewOf(const Entity& array);
// The element, as a number, or the part of the array that has these first indices.
absl::StatusOr<Entity> ElementOf(const View& view, std::vector<Expr> indices, SourcePos pos);

// "a tuple", for a message.
std::string Describe(const Entity& value);
// Whether it is true, if that is known while parsing.
std::optional<bool> Truth(const Entity& value);
// Whether the two are equal, if that is known while parsing.
std::optional<bool> AreEqual(const Entity& a, const Entity& b);
// The same with `map` applied to each number, in tuples too.
absl::StatusOr<Entity> MapNumbers(const Entity& value,
                                  absl::FunctionRef<absl::StatusOr<Expr>(const Expr&)> map);

// Tells one definition of a name from all others, also when a function is read again: its syntax,
// the expansion of a helper or of a loop over a tuple that it stands in, and the name.
using Definition = std::tuple<const Syntax*, int, std::string>;

enum class NameKind : uint8_t {
  kFixed,
  kBound,          // A number that becomes a local variable if it is assigned again.
  kInBranches,     // Set in each branch of an `if`; likewise, if it is read afterwards.
  kUnset,          // A local variable that is made by its first assignment.
  kLocal,          // A mutable scalar, whose value is its load.
  kInferredLocal,  // Likewise, with a type that follows from what is assigned to it.
  kStandIn,        // Will be a local variable in the next reading.
};

struct Named {
  Entity value;
  NameKind kind = NameKind::kFixed;
  Definition definition;
  size_t depth = 0;  // Of the builder, where it was defined.
};

// The names of one call of a function, or of the file.
struct Names {
  const Names* outer = nullptr;
  std::unordered_map<std::string, std::vector<Named>> by_name;
  std::vector<std::string> in_order;

  const Named* Find(const std::string& name) const;
};

}  // namespace tensorc

#endif  // TENSORC_COMPILER_FRONTEND_SCRIPT_ENTITY_H_
