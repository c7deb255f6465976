#ifndef TENSORC_COMPILER_SCHEDULE_TRACE_TRACE_H_
#define TENSORC_COMPILER_SCHEDULE_TRACE_TRACE_H_

#include <memory>
#include <string>
#include <vector>

#include "compiler/schedule/edit/value.h"

namespace tensorc {

struct Primitive;

struct Step {
  const Primitive* primitive = nullptr;
  Value::List args;  // One for each parameter.
  Value::List results;
};

// The steps of a schedule. Copies share the steps that they have in common.
class Trace {
 public:
  void Add(Step step);
  // Whether some step has returned `handle`.
  bool Defines(const Value& handle) const;
  bool empty() const { return last_ == nullptr; }
  std::vector<const Step*> Steps() const;
  // A line for each step, as TVM prints it: `l3, l4 = sch.split(loop=l1, factors=[None, 4], ...)`.
  std::vector<std::string> Lines() const;

 private:
  struct Node;
  std::shared_ptr<const Node> last_;
};

}  // namespace tensorc

#endif  // TENSORC_COMPILER_SCHEDULE_TRACE_TRACE_H_
