#pragma once

#include <bit>
#include <cmath>
#include <cstdint>

namespace shadowgate {

// One value in eight bytes: a double, or a NaN whose payload says what else it is.
class Cell {
 public:
  constexpr Cell() = default;

  // NaN is missing, and -0 is 0, so that equal values have equal bits.
  static Cell of_number(double value) { return value == value ? Cell(std::bit_cast<uint64_t>(value + 0.0)) : Cell(); }
  // For a number that is known to be neither.
  static Cell of_plain_number(double value) { return Cell(std::bit_cast<uint64_t>(value)); }
  // The index is into the TextPool that goes with the column.
  static constexpr Cell of_text(uint32_t index) { return Cell((uint64_t{kTextTag} << 32U) | index); }
  // An array or object where one value was expected.
  static constexpr Cell nested() { return Cell(uint64_t{kNestedTag} << 32U); }

  [[nodiscard]] constexpr bool is_missing() const { return tag() == kMissingTag; }
  [[nodiscard]] constexpr bool is_text() const { return tag() == kTextTag; }
  [[nodiscard]] constexpr bool is_nested() const { return tag() == kNestedTag; }
  [[nodiscard]] constexpr bool is_number() const { return tag() < kMissingTag || tag() > kNestedTag; }
  [[nodiscard]] bool is_fraction() const { return is_number() && number() != std::trunc(number()); }

  // NaN unless it is a number.
  [[nodiscard]] constexpr double number() const { return std::bit_cast<double>(bits_); }
  [[nodiscard]] constexpr uint32_t text_index() const { return static_cast<uint32_t>(bits_); }
  [[nodiscard]] constexpr uint64_t bits() const { return bits_; }

  constexpr bool operator==(const Cell&) const = default;

 private:
  static constexpr uint32_t kMissingTag = 0x7FF80000;
  static constexpr uint32_t kTextTag = 0x7FF90000;
  static constexpr uint32_t kNestedTag = 0x7FFA0000;

  constexpr explicit Cell(uint64_t bits) : bits_(bits) {}
  [[nodiscard]] constexpr uint32_t tag() const { return static_cast<uint32_t>(bits_ >> 32U); }

  uint64_t bits_ = uint64_t{kMissingTag} << 32U;
};

}  // namespace shadowgate
