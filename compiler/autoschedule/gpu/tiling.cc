#include "compiler/autoschedule/gpu/tiling.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>

#include "absl/functional/function_ref.h"

namespace tensorc::gpu {
namespace {

// Of accumulators in one work-item.
constexpr int64_t kMostTileBytes = 256;

double Real(int64_t number) { return static_cast<double>(number); }

int64_t LocalBytes(const Tiling& tiling, int bytes) {
  const auto padded = [](int64_t size) { return (size - 4 + kBanks - 1) / kBanks * kBanks + 4; };
  return (padded(tiling.rows.size()) + padded(tiling.columns.size())) * tiling.steps * bytes;
}

// The logarithm of each tiling's time, for each size.
std::vector<std::vector<double>> LossesOf(const std::vector<Tiling>& tilings,
                                          const std::vector<ProductSize>& sizes,
                                          const GpuLimits& limits) {
  std::vector<std::vector<double>> losses;
  for (const ProductSize& size : sizes) {
    std::vector<double>& row = losses.emplace_back();
    for (const Tiling& tiling : tilings) row.push_back(std::log(CyclesOf(tiling, size, limits)));
  }
  return losses;
}

}  // namespace

std::vector<Tiling> TilingsOf(const ProductSize& size, const GpuLimits& limits) {
  std::vector<Side> sides;
  for (const int64_t registers : {8, 4, 2}) {
    for (const int64_t threads : {32, 16, 8, 4, 2}) {
      if (registers * threads <= 128) sides.push_back({registers, threads});
    }
  }
  std::vector<Tiling> tilings;
  for (const Side& columns : sides) {
    for (const Side& rows : sides) {
      for (const int64_t steps : {64, 32, 16, 8, 4}) {
        Tiling tiling{rows, columns, steps};
        const int64_t accumulators = rows.registers * columns.registers;
        if (tiling.threads() > limits.max_work_group ||
            tiling.threads() < std::min<int64_t>(32, limits.max_work_group / 2) ||
            accumulators * size.bytes > kMostTileBytes || accumulators * steps > 1024 ||
            (rows.size() + columns.size()) * steps > 32 * tiling.threads() ||
            LocalBytes(tiling, size.bytes) > limits.local_memory_bytes) {
          continue;
        }
        tilings.push_back(tiling);
        for (const int64_t parts : {2, 3, 4, 6, 8, 12, 16, 32, 64, 128, 256, 512}) {
          if (Real(parts * std::max<int64_t>(steps, 32)) > size.depth_to_cut) break;
          tilings.emplace_back(tiling).parts = parts;
        }
      }
    }
  }
  return tilings;
}

// The weights were fitted to 1,600 tilings of 30 products on an NVIDIA H200.
double CyclesOf(const Tiling& tiling, const ProductSize& size, const GpuLimits& limits) {
  if (tiling.parts > 1 && size.depth_to_cut == 0) return std::numeric_limits<float>::max();
  const double units = Real(limits.compute_units);
  const double threads = Real(tiling.threads());
  const double steps = Real(tiling.steps);
  const double accumulators = Real(tiling.rows.registers * tiling.columns.registers);
  const double groups = size.batches * std::ceil(size.rows / Real(tiling.rows.size())) *
                        std::ceil(size.columns / Real(tiling.columns.size())) * Real(tiling.parts);
  const double slices = std::ceil(size.depth / Real(tiling.parts) / steps);

  // What one work-item does for a slice, in the time of multiply-adds.
  double work =
      steps * (accumulators + 3.3 * Real(tiling.rows.registers + tiling.columns.registers));
  double registers = 1.25 * accumulators + steps + 20;
  for (const auto& [side, copying] :
       {std::pair(tiling.rows, size.left), std::pair(tiling.columns, size.right)}) {
    const double copied =
        std::max(Real(side.size()) * steps / threads, copying.has_vectors ? 4.0 : 1);
    work += copied * (6.9 + (copying.has_vectors ? 0 : 4.2) + (copying.tests_alignment ? 14 : 0) +
                      (copying.transposes ? 5.3 + 0.42 * steps : 0));
    registers += (copying.has_vectors ? 1.5 : 2.75) * copied + (copying.tests_alignment ? 2 : 0);
  }
  // Wide groups read whole lines.
  const double shape = (tiling.columns.threads > tiling.rows.threads ? 0.93 : 1) +
                       (tiling.columns.threads < 8 ? 0.07 : 0);
  // A compute unit holds a few groups at once, and runs 128 of their work-items at a time.
  const auto cycles_of = [&](double at_once) {
    constexpr double kOverlap = 1.7;
    const double turns = at_once * threads / 128;
    const double busy =
        (0.57 * turns + 0.43 * std::ceil(turns)) * (slices * work + 30 * accumulators);
    const double waiting = slices * (880 + 0.43 * work);
    const double reading = 0.021 * at_once * slices * steps * size.bytes *
                           Real(tiling.rows.size() + tiling.columns.size());
    return 0.57 * std::pow(std::pow(busy * shape, kOverlap) + std::pow(waiting, kOverlap) +
                               std::pow(reading, kOverlap),
                           1 / kOverlap);
  };
  const double each = std::ceil(groups / units);
  const double room =
      std::max(std::floor(std::min(std::floor(512 / registers), 16.0) * 128 / threads), 1.0);
  const double rest = std::fmod(each, room);
  const double partial_bytes =
      size.batches * size.rows * size.columns * Real(tiling.parts + 1) * size.bytes;
  // With sizes that are not known, groups that share a compute unit leave much of a last round
  // empty.
  const bool is_ragged = size.left.tests_alignment && each > room && room > 1;
  const double rounds =
      std::floor(each / room) * cycles_of(room) + (rest > 0 ? cycles_of(rest) : 0);
  return 9800 + rounds * (is_ragged ? 1.35 : 1) +
         (tiling.parts > 1 ? 5100 + 0.049 * partial_bytes / units : 0);
}

std::vector<std::vector<ProductSize>> DivideAmongTilings(const std::vector<ProductSize>& sizes,
                                                         const GpuLimits& limits) {
  // A version costs the driver a kernel to build, so it must save this much at an average size.
  constexpr double kLeastGain = 0.03;
  const std::vector<Tiling> tilings = TilingsOf(sizes.front(), limits);
  const std::vector<std::vector<double>> losses = LossesOf(tilings, sizes, limits);
  // For the first so many sizes: the least loss, and where its last run begins.
  std::vector<std::pair<double, size_t>> best(sizes.size() + 1,
                                              {std::numeric_limits<double>::max(), 0});
  best[0].first = 0;
  for (size_t begin = 0; begin < sizes.size(); ++begin) {
    std::vector<double> sums(tilings.size());
    for (size_t end = begin + 1; end <= sizes.size(); ++end) {
      for (size_t i = 0; i < sums.size(); ++i) sums[i] += losses[end - 1][i];
      const double loss = std::ranges::min(sums) + kLeastGain * static_cast<double>(sizes.size());
      best[end] = std::min(best[end], {best[begin].first + loss, begin});
    }
  }
  std::vector<std::vector<ProductSize>> runs;
  for (size_t end = sizes.size(); end > 0; end = best[end].second) {
    runs.emplace(runs.begin(), &sizes[best[end].second], sizes.data() + end);
  }
  return runs;
}

Tiling ChooseTiling(const std::vector<ProductSize>& sizes, const GpuLimits& limits,
                    const std::string& name, Decisions& decisions) {
  const std::vector<Tiling> tilings = TilingsOf(sizes.front(), limits);
  const std::vector<std::vector<double>> losses = LossesOf(tilings, sizes, limits);
  std::vector<std::pair<Tiling, double>> left;
  for (size_t i = 0; i < tilings.size(); ++i) {
    double sum = 0;
    for (const std::vector<double>& row : losses) sum += row[i];
    left.emplace_back(tilings[i], std::exp(sum / static_cast<double>(sizes.size())));
  }
  const auto decide = [&](const char* what, absl::FunctionRef<int64_t(const Tiling&)> code) {
    std::map<int64_t, double> cheapest;
    for (const auto& [tiling, cycles] : left) {
      double& known = cheapest.emplace(code(tiling), cycles).first->second;
      known = std::min(known, cycles);
    }
    std::vector<Decisions::Option> options;
    for (const auto& [value, cycles] : cheapest) options.push_back({value, cycles});
    const int64_t taken = decisions.Choose(name + what, options);
    std::erase_if(left, [&](const auto& each) { return code(each.first) != taken; });
  };
  // It reads as 8'16'8'16.
  decide(".tile", [](const Tiling& t) {
    return ((t.rows.registers * 100 + t.rows.threads) * 10 + t.columns.registers) * 100 +
           t.columns.threads;
  });
  decide(".steps", [](const Tiling& t) { return t.steps; });
  decide(".parts", [](const Tiling& t) { return t.parts; });
  return left[0].first;
}

}  // namespace tensorc::gpu
