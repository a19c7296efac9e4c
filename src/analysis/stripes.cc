#include "analysis/stripes.h"

#include <algorithm>
#include <array>
#include <bit>
#include <map>
#include <utility>

#include "graph/error.h"
#include "graph/limbs.h"
#include "graph/text.h"

namespace irlens {
namespace {

constexpr int64_t kMaxSizesInResult = int64_t{1} << 23;
// Products and their digits take quadratic time; this keeps them to about a second.
constexpr int64_t kMaxLimbSteps = int64_t{1} << 27;

// The stripes from `begin` up to, but without, `end`.
struct IndexRange {
  int64_t begin = 0;
  int64_t end = 0;

  [[nodiscard]] int64_t size() const { return end - begin; }
};

int64_t FloorDivide(int64_t number, int64_t positive) {
  return (number / positive) - (number % positive < 0 ? 1 : 0);
}

// Stripes of one width: before it is cut, stripe i starts at origin + i * stride.
struct Run {
  IndexRange indices;
  int64_t origin;
  int64_t stride;
  int64_t width;
  int64_t extent;

  // Those that start in [least, most].
  [[nodiscard]] IndexRange StartingIn(int64_t least, int64_t most) const {
    if (stride == 0) return least <= origin && origin <= most ? indices : IndexRange{};
    const int64_t nearest = stride > 0 ? least - origin : origin - most;
    const int64_t farthest = stride > 0 ? most - origin : origin - least;
    const int64_t begin = std::max(indices.begin, -FloorDivide(-nearest, std::abs(stride)));
    const int64_t end = std::min(indices.end, FloorDivide(farthest, std::abs(stride)) + 1);
    return begin < end ? IndexRange{begin, end} : IndexRange{};
  }

  [[nodiscard]] IndexRange NotEmpty() const {
    return width > 0 && extent > 0 ? StartingIn(1 - width, extent - 1) : IndexRange{};
  }

  // A part of NotEmpty() with one size: stripes that lie inside the extent, span it, or do not
  // move. The sizes of the others rise and then fall.
  [[nodiscard]] IndexRange Plateau() const {
    const IndexRange all = NotEmpty();
    if (stride == 0 || all.size() == 0) return all;
    const int64_t slack = extent - width;
    const IndexRange flat = StartingIn(std::min<int64_t>(slack, 0), std::max<int64_t>(slack, 0));
    return flat.size() > 0 ? flat : IndexRange{all.begin, all.begin};
  }

  // Requires an index in NotEmpty().
  [[nodiscard]] StripeInterval At(int64_t index) const {
    const int64_t start = origin + (index * stride);
    return {static_cast<int32_t>(index), static_cast<int32_t>(std::max<int64_t>(start, 0)),
            static_cast<int32_t>(std::min(start + width, extent))};
  }
};

// The first stripe, and the rest, of which a sliding window trims the front.
std::array<Run, 2> RunsOf(const StripeConfig& config, size_t axis, StripeMode mode) {
  const int64_t shape = config.shape[axis];
  const int64_t stripes = config.stripes[axis];
  const int64_t offset = config.offset[axis];
  const int64_t stride = WholeStride(config.strides[axis]);
  const int64_t trim = mode == StripeMode::kWhole ? 0 : std::max<int64_t>(shape - stride, 0);
  const int64_t split = std::min<int64_t>(stripes, 1);
  return {Run{{0, split}, offset, stride, shape, config.extent[axis]},
          Run{{split, stripes}, offset + trim, stride, shape - trim, config.extent[axis]}};
}

int64_t TotalOf(const std::array<Run, 2>& runs) {
  return runs[0].NotEmpty().size() + runs[1].NotEmpty().size();
}

Error TooManyShapes(int64_t limit) {
  return {errc::kLimit, Concat("the stripes have more different shapes than the limit of ", limit)};
}

// Sizes in ascending order, each with its number of stripes.
using Tally = std::vector<std::pair<int32_t, uint32_t>>;

// `rows` is the number of shapes that the earlier axes make.
Tally TallyOf(const std::array<Run, 2>& runs, int64_t rows, int64_t limit) {
  std::map<int32_t, uint32_t> counts;
  for (const Run& run : runs) {
    const auto add = [&](int64_t index, int64_t count) {
      const StripeInterval interval = run.At(index);
      counts[interval.end - interval.start] += static_cast<uint32_t>(count);
    };
    const IndexRange all = run.NotEmpty();
    const IndexRange plateau = run.Plateau();
    if (plateau.size() > 0) add(plateau.begin, plateau.size());
    for (const IndexRange slope : {IndexRange{all.begin, plateau.begin}, {plateau.end, all.end}}) {
      // At most two of these stripes share a size.
      if (slope.size() > 2 * limit / rows) throw TooManyShapes(limit);
      for (int64_t index = slope.begin; index < slope.end; ++index) add(index, 1);
    }
  }
  return {counts.begin(), counts.end()};
}

void CheckCountSizes(const std::vector<Tally>& tallies, int64_t rows) {
  int64_t factors = 0;
  int64_t bits = 0;
  for (const Tally& tally : tallies) {
    const uint32_t most = std::ranges::max(tally, {}, &Tally::value_type::second).second;
    factors += most > 1 ? 1 : 0;
    bits += std::bit_width(most - 1);
  }
  if (rows * factors * ((bits / 32) + 1) <= kMaxLimbSteps) return;
  throw Error(errc::kLimit, Concat("the stripe counts are too large to work out: ", rows,
                                   " of up to ", bits, " bits"));
}

// The last axis varies fastest, which sorts the rows.
StripeCount RowOf(const std::vector<Tally>& tallies, size_t row) {
  std::vector<int32_t> shape(tallies.size());
  Limbs product{1};
  for (size_t axis = tallies.size(); axis-- > 0;) {
    const auto [size, count] = tallies[axis][row % tallies[axis].size()];
    row /= tallies[axis].size();
    shape[axis] = size;
    if (count > 1) MultiplyAdd(product, count, 0);
  }
  return {std::move(shape), DecimalOf(std::move(product))};
}

}  // namespace

std::vector<StripeCount> CountStripes(const StripeConfig& config, StripeMode mode) {
  const size_t rank = config.shape.size();
  // One empty axis empties the result, however many sizes the others have.
  for (size_t axis = 0; axis < rank; ++axis) {
    if (TotalOf(RunsOf(config, axis, mode)) == 0) return {};
  }
  const int64_t limit = std::min(
      kMaxStripeResults, kMaxSizesInResult / std::max<int64_t>(std::ssize(config.shape), 1));
  std::vector<Tally> tallies(rank);
  int64_t rows = 1;
  for (size_t axis = 0; axis < rank; ++axis) {
    tallies[axis] = TallyOf(RunsOf(config, axis, mode), rows, limit);
    rows *= std::ssize(tallies[axis]);
    if (rows > limit) throw TooManyShapes(limit);
  }
  CheckCountSizes(tallies, rows);
  std::vector<StripeCount> result(static_cast<size_t>(rows));
  for (size_t row = 0; row < result.size(); ++row) result[row] = RowOf(tallies, row);
  return result;
}

std::vector<AxisIntervals> ListStripeIntervals(const StripeConfig& config, StripeMode mode,
                                               int64_t limit) {
  std::vector<AxisIntervals> axes(config.shape.size());
  int64_t listed = 0;
  for (size_t axis = 0; axis < axes.size(); ++axis) {
    const std::array<Run, 2> runs = RunsOf(config, axis, mode);
    auto& [intervals, total] = axes[axis];
    total = TotalOf(runs);
    listed += std::min(total, limit);
    if (listed > kMaxStripeResults) {
      throw Error(errc::kLimit, Concat("more stripe intervals were asked for than the limit of ",
                                       kMaxStripeResults));
    }
    for (const Run& run : runs) {
      const IndexRange all = run.NotEmpty();
      for (int64_t index = all.begin; index < all.end && std::ssize(intervals) < limit; ++index) {
        intervals.push_back(run.At(index));
      }
    }
  }
  return axes;
}

}  // namespace irlens
