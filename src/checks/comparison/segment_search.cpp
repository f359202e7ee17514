#include "checks/comparison/segment_search.hpp"

#include <algorithm>

#include "judge/personal_data.hpp"

namespace shadowgate {
namespace {

constexpr size_t kMostValues = 100;
constexpr size_t kMostPairedFeatures = 24;
constexpr size_t kMostCandidates = 3;
constexpr size_t kMostConsidered = 200;
constexpr double kLeastSuspicion = 2.5;  // in standard errors

// How much better the shadow did on one row: the metric's own term if it has one, and otherwise a stand-in.
class RowGain {
 public:
  RowGain(const Pairs& pairs, const Metric& metric)
      : pairs_(&pairs),
        metric_(&metric),
        ranks_(metric.reads.input == Input::scores && metric.as_mean == nullptr &&
               metric.needs != Needs::probabilities) {
    for (const size_t model : kModels) {
      outputs_[model] = pairs.task == Task::regression ? pairs.models[model].prediction : pairs.models[model].score;
      const Quantiles quantiles(ranks_ ? outputs_[model] : Column(), pairs.count);
      centres_[model] = quantiles.percentile(50);
      spreads_[model] = std::max(quantiles.percentile(99) - quantiles.percentile(1), 1e-300);
    }
  }

  double operator()(Row row) const { return merit(kShadow, row) - merit(kProduction, row); }

 private:
  [[nodiscard]] double merit(size_t model, Row row) const {
    const Answers& answers = pairs_->models[model];
    if (metric_->reads.input == Input::marked && pairs_->has_marks()) return pairs_->is_right(model, row) ? 1 : 0;
    if (!pairs_->answered(model, row)) return kUnknown;
    const double actual = pairs_->actual.number(row);
    if (pairs_->task == Task::graded) return answers.prediction.number(row);
    if (pairs_->task == Task::regression) return -std::abs(outputs_[model].number(row) - actual);
    if (metric_->reads.input != Input::scores) return pairs_->is_right(model, row) ? 1 : 0;
    if (!answers.score) return answers.class_scores[static_cast<size_t>(actual)].number(row);
    const bool is_positive = actual == pairs_->positive;
    const double score = answers.score.number(row);
    if (ranks_) return (is_positive ? 1 : -1) * (score - centres_[model]) / spreads_[model];
    return -(score - (is_positive ? 1 : 0)) * (score - (is_positive ? 1 : 0));
  }

  const Pairs* pairs_;
  const Metric* metric_;
  bool ranks_;
  PerModel<Column> outputs_;
  PerModel<double> centres_{};
  PerModel<double> spreads_{};
};

struct Sums {
  double rows = 0;
  double gain = 0;
  double squares = 0;
};

// The labelled pairs, each with its gain as a small whole number, so that the sums are exact in any order.
struct Gains {
  Gains(const Pairs& pairs, const Metric& metric) {
    const RowGain gain_of(pairs, metric);
    const Column gains = Column::generate(pairs.size(), [&](Row row) {
      return pairs.is_paired(row) && pairs.is_labelled(row) ? Cell::of_number(gain_of(row)) : Cell();
    });
    const Column sizes = Column::generate(pairs.size(), [&](Row row) {
      return gains.number(row) == 0 ? Cell() : Cell::of_number(std::abs(gains.number(row)));
    });
    const double large = Quantiles(sizes, pairs.count).percentile(99);
    for_each_row(std::isfinite(large) ? pairs.size() : 0, [&](Row row) {
      if (gains[row].is_missing()) return;
      const double gain = std::round(std::clamp(gains.number(row) / large, -1.0, 1.0) * 1024);
      rows.push_back(row);
      terms.push_back({.rows = pairs.count_of(row),
                       .gain = gain * pairs.count_of(row),
                       .squares = gain * gain * pairs.count_of(row)});
    });
  }

  std::vector<Row> rows;
  std::vector<Sums> terms;
};

struct Feature {
  std::string name;
  std::vector<std::string> values;
  std::vector<uint8_t> codes;  // for each of Gains::rows
  double suspicion = 0;        // of its worst value
};

// A single feature is paired with itself.
struct Candidate {
  double suspicion;
  std::array<const Feature*, 2> features;
  std::array<size_t, 2> values;

  [[nodiscard]] bool holds(size_t i) const {
    return features[0]->codes[i] == values[0] && features[1]->codes[i] == values[1];
  }
  [[nodiscard]] std::string name() const {
    const auto part = [&](size_t i) { return features[i]->name + "=" + features[i]->values[values[i]]; };
    return features[0] == features[1] ? part(0) : part(0) + " & " + part(1);
  }
};

// Returns the greatest suspicion.
double add_candidates(const Gains& gains, const Feature& a, const Feature& b, double least_rows,
                      std::vector<Candidate>& candidates) {
  const size_t width = b.values.size();
  std::vector<Sums> table(a.values.size() * width);
  for_each_row(gains.rows.size(), [&](Row i) {
    Sums& sums = table[(a.codes[i] * width) + b.codes[i]];
    sums = {.rows = sums.rows + gains.terms[i].rows,
            .gain = sums.gain + gains.terms[i].gain,
            .squares = sums.squares + gains.terms[i].squares};
  });
  double greatest = 0;
  for (size_t cell = 0; cell < table.size(); ++cell) {
    const double suspicion = -table[cell].gain / std::sqrt(table[cell].squares);
    if (table[cell].rows < least_rows || !(suspicion > 0)) continue;
    greatest = std::max(greatest, suspicion);
    if (suspicion > kLeastSuspicion)
      candidates.push_back({.suspicion = suspicion, .features = {&a, &b}, .values = {cell / width, cell % width}});
  }
  return greatest;
}

std::vector<Feature> bin_features(const Pairs& pairs, const Gains& gains, SegmentSearch& search) {
  std::vector<Feature> features;
  double earlier_values = 0;
  for (const Attribute& attribute : pairs.features) {
    const Binned binned = bin_attribute(pairs, attribute.cells, kMostValues);
    if (!binned.codes) {
      search.skipped_features.push_back(attribute.name);
      continue;
    }
    Feature& feature = features.emplace_back(
        Feature{.name = attribute.name, .values = binned.names, .codes = std::vector<uint8_t>(gains.rows.size())});
    for_each_row(gains.rows.size(),
                 [&](Row i) { feature.codes[i] = static_cast<uint8_t>(binned.codes.number(gains.rows[i])); });
    for (size_t i = 0; i < feature.values.size(); ++i) {
      if (find_personal_data(feature.values[i]) != nullptr)
        feature.values[i] = "(personal value " + std::to_string(i + 1) + ")";
    }
    const auto values = static_cast<double>(binned.codes.distinct().size());
    search.searched += values * (1 + earlier_values);
    earlier_values += values;
  }
  return features;
}

std::vector<Group> pick_distinct(const Gains& gains, std::vector<Candidate> candidates) {
  std::ranges::stable_sort(candidates, std::greater(), &Candidate::suspicion);
  candidates.resize(std::min(candidates.size(), kMostConsidered));
  std::vector<Group> picked;
  std::vector<bool> is_taken(gains.rows.size());
  for (const Candidate& candidate : candidates) {
    // It must look bad even without the rows of the candidates before it.
    Sums rest;
    for_each_row(gains.rows.size(), [&](Row i) {
      if (!candidate.holds(i) || is_taken[i]) return;
      rest.gain += gains.terms[i].gain;
      rest.squares += gains.terms[i].squares;
    });
    if (!(-rest.gain / std::sqrt(rest.squares) > kLeastSuspicion)) continue;
    std::vector<Row> rows;
    for_each_row(gains.rows.size(), [&](Row i) {
      if (!candidate.holds(i)) return;
      is_taken[i] = true;
      rows.push_back(gains.rows[i]);
    });
    picked.push_back({.value = candidate.name(), .rows = as_subset(std::move(rows))});
    if (picked.size() == kMostCandidates) break;
  }
  return picked;
}

}  // namespace

SegmentSearch search_segments(const Pairs& pairs, const Metric& metric, double least_rows) {
  SegmentSearch search;
  const Gains gains(pairs, metric);
  std::vector<Feature> features = bin_features(pairs, gains, search);
  std::vector<Candidate> candidates;
  std::vector<double> suspicions;
  for (Feature& feature : features) {
    feature.suspicion = add_candidates(gains, feature, feature, least_rows, candidates);
    suspicions.push_back(feature.suspicion);
  }
  // The pairs grow with the square of the features, so only the likeliest of many are paired.
  std::ranges::sort(suspicions, std::greater());
  const double least = suspicions.size() > kMostPairedFeatures ? suspicions[kMostPairedFeatures] : -1;
  for (size_t i = 0; i < features.size(); ++i) {
    for (size_t j = i + 1; j < features.size(); ++j) {
      if (features[i].suspicion > least && features[j].suspicion > least)
        add_candidates(gains, features[i], features[j], least_rows, candidates);
    }
  }
  search.candidates = pick_distinct(gains, std::move(candidates));
  return search;
}

}  // namespace shadowgate
