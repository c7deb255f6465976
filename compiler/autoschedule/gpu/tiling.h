// How a contraction is cut into work-groups and work-items, and how long each way takes.

#ifndef TENSORC_COMPILER_AUTOSCHEDULE_GPU_TILING_H_
#define TENSORC_COMPILER_AUTOSCHEDULE_GPU_TILING_H_

#include <cstdint>
#include <string>
#include <vector>

#include "compiler/autoschedule/decisions.h"
#include "compiler/target/target.h"

namespace tensorc::gpu {

// Local memory has this many banks, of one float each.
inline constexpr int64_t kBanks = 32;

// One side of a work-group's tile. A work-item's vectors are a whole row of threads apart, so that
// neighbours read neighbouring vectors.
struct Side {
  int64_t registers = 1;
  int64_t threads = 1;

  int64_t lanes() const { return registers < 4 ? registers : 4; }
  int64_t vectors() const { return registers / lanes(); }
  int64_t size() const { return registers * threads; }
  bool operator==(const Side&) const = default;
};

struct Tiling {
  Side rows;
  Side columns;
  int64_t steps = 1;  // Of the depth, in one slice.
  int64_t parts = 1;  // Of the depth, which other work-groups take and a second kernel adds up.

  int64_t threads() const { return rows.threads * columns.threads; }
  bool operator==(const Tiling&) const = default;
};

// How slices of one input reach local memory.
struct Copying {
  bool transposes = false;
  bool has_vectors = true;
  bool tests_alignment = false;  // Of each vector, since the call gives the length of a row.
};

struct ProductSize {
  double batches = 1;
  double rows = 1;
  double columns = 1;
  double depth = 1;
  int bytes = 4;  // Of an accumulator.
  Copying left;
  Copying right;
  double depth_to_cut = 0;  // How much of it is sure to be there for parts.
};

// All that fit the device.
std::vector<Tiling> TilingsOf(const ProductSize& size, const GpuLimits& limits);
double CyclesOf(const Tiling& tiling, const ProductSize& size, const GpuLimits& limits);

// For a size that the call gives. `sizes` grow, and are divided into a few runs, each with the
// tiling that serves it best. Gives the runs.
std::vector<std::vector<ProductSize>> DivideAmongTilings(const std::vector<ProductSize>& sizes,
                                                         const GpuLimits& limits);

// The one that loses the least over `sizes`, unless a decision is forced. One fits the device.
Tiling ChooseTiling(const std::vector<ProductSize>& sizes, const GpuLimits& limits,
                    const std::string& name, Decisions& decisions);

}  // namespace tensorc::gpu

#endif  // TENSORC_COMPILER_AUTOSCHEDULE_GPU_TILING_H_
