#ifndef TENSORC_COMPILER_FRONTEND_TE_TE_H_
#define TENSORC_COMPILER_FRONTEND_TE_TE_H_

// Tensor expressions. Every refusal is a kProgramError.
#include <string>
#include <variant>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "compiler/frontend/te/term.h"
#include "compiler/ir/func.h"

namespace tensorc::te {

absl::StatusOr<Tensor> Placeholder(std::string name, DType type, const std::vector<Term>& shape);

absl::StatusOr<Term> SpatialAxis(std::string name, const Term& extent);
absl::StatusOr<Term> ReduceAxis(std::string name, const Term& begin, const Term& end);

// `op` is "sum", "prod", "min" or "max". The expression of `condition` may be null.
absl::StatusOr<Term> Reduce(absl::string_view op, const Term& value, const std::vector<Term>& axes,
                            const Term& condition = {});
// `reducer_origin` is that of the reducer's expressions.
absl::StatusOr<std::vector<Term>> ReduceWith(Reducer reducer, const Origin& reducer_origin,
                                             const std::vector<Term>& values,
                                             const std::vector<Term>& axes,
                                             const Term& condition = {});

// A tensor for each of `bodies`.
absl::StatusOr<std::vector<Tensor>> Compute(const std::string& name, const std::vector<Term>& axes,
                                            const std::vector<Term>& bodies);

// A block for each stage, in an order in which producers come first.
absl::StatusOr<Func> CreatePrimFunc(std::string name,
                                    const std::vector<std::variant<Tensor, Var>>& params);

}  // namespace tensorc::te

#endif  // TENSORC_COMPILER_FRONTEND_TE_TE_H_
