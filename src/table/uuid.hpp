#pragma once

#include <array>
#include <bit>
#include <optional>
#include <string>
#include <string_view>

#include "base/short_text.hpp"

namespace shadowgate {

// The commonest id, in 16 bytes and not 36. Only the usual spelling is taken, so that the text comes back the same.
class Uuid {
 public:
  [[gnu::always_inline]] static std::optional<Uuid> parse(std::string_view text) {
    const char* p = text.data();
    if (text.size() != kSize || p[8] != '-' || p[13] != '-' || p[18] != '-' || p[23] != '-') return std::nullopt;
    const auto digits_of_half = [p](size_t half) {
      const auto at = [&](size_t group) { return load<uint32_t>(p + kGroups[(4 * half) + group]); };
      return std::bit_cast<Bytes>(Words{at(0), at(1), at(2), at(3)});
    };
    const auto is_hex = [](Bytes c) { return (c - '0' <= 9) | (c - 'a' <= 5); };
    const auto value_of = [](Bytes c) { return (c + (std::bit_cast<Bytes>(c > '9') & 9)) & 15; };
    const Bytes first = digits_of_half(0);
    const Bytes second = digits_of_half(1);
    const auto valid = std::bit_cast<Halves>(is_hex(first) & is_hex(second));
    if ((valid[0] & valid[1]) != UINT64_MAX) return std::nullopt;
    return Uuid(
        std::bit_cast<Halves>(std::bit_cast<Words>(value_of(first)) | (std::bit_cast<Words>(value_of(second)) << 4U)));
  }

  [[nodiscard]] std::string text() const {
    std::string text(kSize, '-');
    const auto bytes = std::bit_cast<std::array<uint8_t, 16>>(bits_);
    for (size_t digit = 0; digit < 32; ++digit)
      text[kGroups[digit / 4] + (digit % 4)] = "0123456789abcdef"[(bytes[digit % 16] >> (digit / 16 * 4)) & 15U];
    return text;
  }

  [[nodiscard]] uint64_t hash() const { return mix(std::rotl(bits_[0] * 0x9E3779B97F4A7C15ULL, 29) ^ bits_[1]); }
  bool operator==(const Uuid& other) const { return ((bits_[0] ^ other.bits_[0]) | (bits_[1] ^ other.bits_[1])) == 0; }

 private:
  using Bytes = uint8_t __attribute__((vector_size(16)));
  using Words = uint32_t __attribute__((vector_size(16)));
  using Halves = std::array<uint64_t, 2>;

  static constexpr size_t kSize = 36;
  // Where each run of four digits starts.
  static constexpr std::array<size_t, 8> kGroups{0, 4, 9, 14, 19, 24, 28, 32};

  explicit Uuid(Halves bits) : bits_(bits) {}

  Halves bits_;
};

}  // namespace shadowgate
