#pragma once

#include <span>
#include <string>

#include "pair/log.hpp"
#include "policy/policy.hpp"

namespace shadowgate {

// A field's values for a log's rows, with their types settled. It has no cells if the log lacks the field.
struct Typed {
  Column cells;
  Log log;
  std::string field;

  explicit operator bool() const { return static_cast<bool>(cells); }
  [[noreturn]] void fail(Row row, const std::string& cause_and_remedy) const;
};

// Gives the raw cells of a field their meaning, once the whole column is known. Its texts all go into one
// vocabulary, so that equal values are equal cells across logs.
class Values {
 public:
  explicit Values(const DataPolicy& data) : label_case_(data.label_case), decimal_mark_(data.decimal_mark) {}

  [[nodiscard]] const TextPool& vocabulary() const { return vocabulary_; }
  [[nodiscard]] std::string quoted(Cell cell) const;

  // A value from the policy, as it would be read from a log.
  Cell literal(const Json& value);

  // Classes, segment values and the like: numbers or words.
  Typed labels(const Log& log, const Field& field, const Mapping& mapping = {});
  Typed labels(const Log& log, Role role);
  // Finite numbers.
  Typed numbers(const Log& log, const Field& field, const Mapping& mapping);
  Typed numbers(const Log& log, Role role);
  // Finite numbers that are not negative.
  Typed amounts(const Log& log, Role role);
  // 1 for a failed row, and otherwise 0 or missing.
  Typed failures(const Log& log);
  // Seconds, if they are dates.
  Typed times(const Log& log, const Field& field, const Mapping& mapping = {});

  void require_numbers(const Typed& typed, const std::string& role) const;
  // Refuses labels that differ only in letter case, unless data.label_case allows them.
  void check_case(std::span<const Typed* const> columns) const;

 private:
  enum class Reading : uint8_t { label, number, number_or_boolean };

  Typed read(const Log& log, const Field& field, const Mapping& mapping, Reading reading);
  [[nodiscard]] char find_decimal_mark(const Typed& raw, const TextPool& texts) const;
  Cell label(std::string_view text);
  void apply_map(Typed& typed, const Mapping& mapping);

  TextPool vocabulary_;
  LabelCase label_case_;
  std::optional<char> decimal_mark_;
};

// 1 if a value of the error field marks a failure, 0 if not, and otherwise the number that could mean either.
double failure_in(Cell cell, const TextPool& texts);

// The first field of a role, if the log has it.
Field field_of(const Log& log, Role role);

}  // namespace shadowgate
