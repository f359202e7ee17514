#pragma once

#include <array>

#include "read/bytes.hpp"

namespace shadowgate {

// A few bytes of padded text, kept to be compared with later text at once.
struct BytePattern {
  static constexpr size_t kMostBytes = 32;

  // It matches nothing.
  BytePattern() = default;
  BytePattern(const char* p, size_t count) : mask((uint64_t{1} << count) - 1), size(static_cast<uint8_t>(count)) {
    std::memcpy(bytes.data(), p, bytes.size());
  }

  [[nodiscard, gnu::always_inline]] bool matches(const char* p) const {
    const uint32_t low = bits_of(load<Bytes16>(p) == load<Bytes16>(bytes.data()));
    if (mask <= UINT16_MAX) return (mask & ~low) == 0;
    const uint32_t high = bits_of(load<Bytes16>(p + 16) == load<Bytes16>(bytes.data() + 16));
    return (mask & ~uint64_t{low | (high << 16U)}) == 0;
  }

  std::array<char, kMostBytes> bytes{};
  uint64_t mask = uint64_t{1} << kMostBytes;  // a bit for each byte to compare
  uint8_t size = 0;
};

}  // namespace shadowgate
