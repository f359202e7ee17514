#pragma once

#include "judge/check.hpp"

namespace shadowgate {

// The questions about one rate in each group of a protected field.
struct GroupQuestions {
  // For both models it also asks how far each group's rate moves.
  GroupQuestions(const Evidence& evidence, const Plan& plan, const Grouping& groups, const Metric& metric, double tail,
                 std::optional<size_t> only_model = std::nullopt);

  const Grouping* grouping;
  const Metric* rate;
  std::vector<double> sizes;  // in requests
  std::vector<Asked> levels;
  std::vector<Asked> changes;
};

// Their answers. A group takes part in a gap if the rate rests on enough of its rows.
class GroupRates {
 public:
  static constexpr double kFewestRows = 30;

  GroupRates(const GroupQuestions& questions, const Estimates& estimates);

  [[nodiscard]] const Metric& rate() const { return *questions_->rate; }
  [[nodiscard]] const std::string& field() const { return questions_->grouping->field; }
  // Why there is no gap; empty if there is one.
  [[nodiscard]] std::string why_no_gap() const;

  // Of the groups that take part.
  [[nodiscard]] std::vector<Bounded> levels(size_t model) const;
  [[nodiscard]] Bounded gap(size_t model, Gaps gaps) const;
  // Of production's gap minus the shadow's, among the groups that hold at least this share of the requests.
  [[nodiscard]] Interval narrowing(Gaps gaps, double least_share = 0) const;
  // The groups that this leaves out.
  [[nodiscard]] std::vector<std::string> smaller_than(double least_share) const;

  // Two groups of any size whose rates moved apart, so that the one that rose is now the higher.
  struct Parting {
    std::string higher;
    std::string lower;
    double by = 0;
    double z = 0;
    double rows = 0;
  };
  // The clearest that is by more than so much.
  [[nodiscard]] Parting parting(double least, bool are_independent) const;
  // "from 0.2 for a to 0.4 for b"
  [[nodiscard]] std::string extremes(size_t model) const;

  // Every group, taking part or not: {VALUE: {rows, production, shadow}}.
  [[nodiscard]] Json to_json(std::optional<size_t> only_model = std::nullopt) const;

 private:
  [[nodiscard]] const Estimate& level(size_t group) const { return (*estimates_)[questions_->levels[group]]; }
  [[nodiscard]] const Estimate& change(size_t group) const { return (*estimates_)[questions_->changes[group]]; }
  [[nodiscard]] bool holds(size_t group, double least_share) const;
  [[nodiscard]] double slack_of_gap(size_t model) const;

  const GroupQuestions* questions_;
  const Estimates* estimates_;
  std::vector<size_t> taking_part_;
};

}  // namespace shadowgate
