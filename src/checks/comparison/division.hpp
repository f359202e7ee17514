#pragma once

#include "estimate/shifts.hpp"
#include "judge/evidence.hpp"

namespace shadowgate {

// One way to divide the requests: by a field, by class, or by time.
struct Division {
  struct Window {
    size_t first;
    size_t parts;
  };
  struct Measured {
    Shift overall;
    std::vector<Shift> shifts;
    std::vector<double> z;
  };

  const Pairs* pairs;
  size_t parts = 0;
  std::vector<Row> part_of_row = std::vector<Row>(pairs->size(), kNoRow);
  std::vector<std::string> names;  // of the parts
  bool are_classes = false;
  // For time, the places are runs of parts, of every length and wherever they fall.
  std::vector<Interval> times;
  std::vector<Window> windows;

  void add_part(std::initializer_list<std::span<const Row>> rows);

  [[nodiscard]] size_t size() const { return windows.empty() ? parts : windows.size(); }
  [[nodiscard]] std::string name(size_t place) const;
  [[nodiscard]] Measured measure(const std::function<double(size_t model, Row row)>& term, Shifts::Rules rules) const;
};

std::vector<Division> list_divisions(const Evidence& evidence);

}  // namespace shadowgate
