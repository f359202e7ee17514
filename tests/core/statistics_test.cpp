#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_floating_point.hpp>
#include <random>

#include "judge/compared.hpp"
#include "stats/distributions.hpp"
#include "stats/gaps.hpp"

using namespace shadowgate;
using Catch::Matchers::WithinAbs;
using Catch::Matchers::WithinRel;

TEST_CASE("with no disagreement, Tango's interval is z²/(n + z²) each way") {
  const double z2 = 1.959963984540054 * 1.959963984540054;
  const Interval interval = tango_interval(0, 0, 100, 0.025);
  CHECK_THAT(interval.high, WithinAbs(z2 / (100 + z2), 1e-12));
  CHECK(interval.low == -interval.high);
}

TEST_CASE("McNemar's p-value is the two-sided binomial tail") {
  CHECK_THAT(mcnemar_p_value(1, 9), WithinRel(2 * 11.0 / 1024, 1e-12));
  CHECK_THAT(mcnemar_p_value(5, 0), WithinRel(2.0 / 32, 1e-12));
  CHECK(mcnemar_p_value(0, 0) == 1);
}

TEST_CASE("weights have a Poisson's mean and variance, and lanes and keys are uncorrelated") {
  for (const double copies : {1.0, 3.0, 17.0, 1e6}) {
    double sum = 0;
    double squares = 0;
    double across_lanes = 0;
    double across_keys = 0;
    constexpr int kBlocks = 4000;
    for (uint32_t block = 0; block < kBlocks; ++block) {
      const Draw draw(42, block, 1);
      const Lanes own = (draw.mass({.key = mix(1), .copies = copies}) - copies) / std::sqrt(copies);
      const Lanes other = (draw.mass({.key = mix(2), .copies = copies}) - copies) / std::sqrt(copies);
      for (size_t lane = 0; lane < kLanes; ++lane) {
        sum += own[lane];
        squares += own[lane] * own[lane];
        across_lanes += own[lane] * own[(lane + 4) % kLanes];
        across_keys += own[lane] * other[lane];
      }
    }
    CAPTURE(copies);
    constexpr double kDraws = kBlocks * double{kLanes};
    for (const double zero : {sum, across_lanes, across_keys}) CHECK_THAT(zero / kDraws, WithinAbs(0, 0.016));
    CHECK_THAT(squares / kDraws, WithinAbs(1, 0.03));
  }
}

TEST_CASE("a far tail is read from many resamples, and cautiously") {
  std::vector<double> exponential;
  std::vector<double> normal;
  for (int i = 1; i <= 1000; ++i) {
    exponential.push_back(-std::log(i / 1001.0));
    normal.push_back(normal_z(i / 1001.0));
  }
  CHECK_THAT(upper_bound_of(exponential, 1e-4), WithinRel(-std::log(1e-4), 0.04));
  CHECK(upper_bound_of(normal, 1e-4) > 3.719);
  CHECK_THAT(lower_bound_of(normal, 0.025), WithinAbs(-1.96, 0.001));
}

TEST_CASE("undefined resamples count against a bound") {
  std::vector<double> resamples(1000, 0.5);
  std::fill_n(resamples.begin(), 30, kUnknown);
  CHECK_FALSE(std::isfinite(lower_bound_of(resamples, 0.025)));
  CHECK_FALSE(std::isfinite(upper_bound_of(resamples, 0.025)));
}

TEST_CASE("percentiles are those of the sorted, repeated values") {
  for (unsigned seed = 0; seed < 20; ++seed) {
    std::mt19937 random(seed);
    const size_t rows = 1 + (random() % 300);
    const Column values = Column::generate(rows, [&](Row row) {
      return row % 7 == 6 ? Cell() : Cell::of_number((static_cast<double>(random() % 2000) - 300) / 8);
    });
    const Column counts = seed % 2 == 0 ? Column() : Column::generate(rows, [&](Row) {
      return Cell::of_number(static_cast<double>(1 + (random() % 5)));
    });
    std::vector<double> sorted;
    for (Row row = 0; row < rows; ++row) {
      if (values[row].is_number())
        sorted.insert(sorted.end(), static_cast<size_t>(counts.number_or(row, 1)), values.number(row));
    }
    std::ranges::sort(sorted);
    for (const unsigned percent : {20U, 95U}) {
      const auto rank = static_cast<size_t>(std::ceil(static_cast<double>(sorted.size() * percent) / 100));
      CHECK(Quantiles(values, counts).percentile(percent) == sorted[rank - 1]);
    }
  }
}

TEST_CASE("a gap's bounds come from the pairs of groups") {
  const std::vector<Bounded> groups{{0.5, {0.47, 0.53}}, {0.2, {0.16, 0.24}}, {0.3, {0.29, 0.31}}};
  const Bounded gap = Gaps(true).gap(groups);
  CHECK_THAT(gap.value, WithinAbs(0.3, 1e-12));
  CHECK_THAT(gap.interval.low, WithinAbs(0.25, 1e-12));
  CHECK_THAT(Gaps(false).gap(groups).interval.high, WithinAbs(0.37, 1e-12));
}

TEST_CASE("the decision rule never passes on an edge or without an interval") {
  CHECK(decide({-0.3, -0.11}, 0.1) == Outcome::worse);
  CHECK(decide({0.01, 0.2}, 0.1) == Outcome::improved);
  CHECK(decide({0.01, 0.2}, 0.1, 0.05) == Outcome::non_inferior);
  CHECK(decide({-0.1, 0.2}, 0.1) == Outcome::uncertain);
  CHECK(decide({}, 0.1) == Outcome::uncertain);
}
