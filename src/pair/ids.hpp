#pragma once

#include <span>
#include <string>
#include <vector>

#include "pair/log.hpp"

namespace shadowgate {

// The ids of a table's rows: one field or several, and the place within a batch.
class Ids {
 public:
  Ids() = default;
  explicit Ids(std::vector<Field> parts) : parts_(std::move(parts)) {}
  // Empty if the log has no id field and the policy names none.
  static Ids of(const Log& log);

  explicit operator bool() const { return !parts_.empty(); }
  [[nodiscard]] const std::vector<Field>& parts() const { return parts_; }

  [[nodiscard]] bool equal(Row row, const Ids& other, Row other_row) const;
  [[nodiscard]] bool same_sequence(const RowMap& rows, const Ids& other, const RowMap& other_rows) const;

  // These take up to kBlock rows at once, so that their waits for memory overlap.
  static constexpr Row kBlock = 256;
  void hash_rows(std::span<const Row> rows, uint64_t* hashes) const;
  // Sets the mark of each row whose id differs to kNoRow.
  void strike_unequal(std::span<const Row> rows, const Ids& other, const Row* other_rows, Row* marks) const;

  [[nodiscard]] std::string spell(Row row) const;
  // As in `input_id "r-7"`.
  [[nodiscard]] std::string describe(Row row) const;

  void require_in_every_row(const Log& log) const;

 private:
  std::vector<Field> parts_;
};

}  // namespace shadowgate
