#pragma once

#include "checks/check.hpp"
#include "stats/gaps.hpp"

namespace shadowgate {

// One rate in each group of a protected field. A group takes part in a gap if the rate rests on enough of its rows.
class GroupRates {
 public:
  static constexpr double kFewestRows = 30;

  // For both models it also asks how far each group's rate moves.
  GroupRates(const Evidence& evidence, Jobs& jobs, const Grouping& grouping, const Metric& rate, double tail,
             std::optional<size_t> only_model = std::nullopt);

  [[nodiscard]] const Metric& rate() const { return *rate_; }
  [[nodiscard]] const std::string& field() const { return grouping_->field; }
  // Why there is no gap; empty if there is one.
  [[nodiscard]] std::string why_no_gap() const;

  // Of the groups that take part.
  [[nodiscard]] std::vector<Bounded> levels(size_t model) const;
  [[nodiscard]] std::vector<Bounded> rises() const;
  // The highest group and the lowest could each be off.
  [[nodiscard]] double rounding_of_gap(size_t model) const;
  // "from 0.2 for a to 0.4 for b"
  [[nodiscard]] std::string extremes(size_t model) const;

  // Every group, taking part or not: {VALUE: {rows, production, shadow}}.
  [[nodiscard]] Json to_json(std::optional<size_t> only_model = std::nullopt) const;

 private:
  struct Member {
    const Group* group;
    const Estimate* level;
    const Estimate* change;
  };

  [[nodiscard]] std::vector<Member> counted() const;

  const Grouping* grouping_;
  const Metric* rate_;
  std::vector<Member> members_;
};

// The rates whose gaps the data can show. Throws if protected fields need a setting that is missing.
std::vector<const Metric*> protected_rates(const Pairs& pairs, bool uses_labels, std::string& why_none);

}  // namespace shadowgate
