#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>

#include "base/hash.hpp"

// In WebAssembly, memcmp goes a byte at a time and memcpy calls out to the host. These work on whole words.
namespace shadowgate {

template <class T>
[[gnu::always_inline]] inline T load(const char* p) {
  T value;
  std::memcpy(&value, p, sizeof value);
  return value;
}

// All the bytes of a text shorter than eight, some of them twice.
[[gnu::always_inline]] inline uint64_t load_few(std::string_view text) {
  const char* p = text.data();
  const size_t size = text.size();
  if (size >= 4) return load<uint32_t>(p) | (uint64_t{load<uint32_t>(p + size - 4)} << 32U);
  if (size == 0) return 0;
  return load<uint8_t>(p) | (uint64_t{load<uint8_t>(p + (size / 2))} << 8U) |
         (uint64_t{load<uint8_t>(p + size - 1)} << 16U);
}

[[gnu::always_inline]] inline bool same_text(std::string_view a, std::string_view b) {
  if (a.size() != b.size()) return false;
  const char* p = a.data();
  const char* q = b.data();
  uint64_t differences = 0;
  if (a.size() < 8) return load_few(a) == load_few(b);
  const size_t last = a.size() - 8;
  for (size_t i = 0; i < last; i += 8) differences |= load<uint64_t>(p + i) ^ load<uint64_t>(q + i);
  return (differences | (load<uint64_t>(p + last) ^ load<uint64_t>(q + last))) == 0;
}

// Clusters are resampled by it, so changing it changes their intervals.
inline uint64_t hash_text(std::string_view text) {
  const char* p = text.data();
  uint64_t hash = text.size();
  if (text.size() < 8) {
    for (const char c : text) hash = (hash << 8U) | static_cast<unsigned char>(c);
    return mix(hash);
  }
  const size_t last = text.size() - 8;
  for (size_t i = 0; i < last; i += 8) hash = combine(hash, load<uint64_t>(p + i));
  return combine(hash, load<uint64_t>(p + last));
}

// For hash tables. The usual hashes need a 128-bit product, which WebAssembly lacks.
struct QuickHash {
  using is_avalanching = void;
  using is_transparent = void;

  [[gnu::always_inline]] uint64_t operator()(uint64_t bits) const { return mix(bits); }
  [[gnu::always_inline]] uint64_t operator()(std::string_view text) const {
    if (text.size() < 8) return mix(load_few(text) + text.size());
    const size_t last = text.size() - 8;
    uint64_t hash = text.size();
    for (size_t i = 0; i < last; i += 8)
      hash = std::rotl((hash ^ load<uint64_t>(text.data() + i)) * 0x9E3779B97F4A7C15ULL, 29);
    return mix(hash ^ load<uint64_t>(text.data() + last));
  }
};

struct SameText {
  using is_transparent = void;
  [[gnu::always_inline]] bool operator()(std::string_view a, std::string_view b) const { return same_text(a, b); }
};

// std::string::resize fills a byte at a time.
inline void resize_with_zeros(std::string& text, size_t size) {
  static constexpr std::array<char, 4096> kZeros{};
  text.resize(std::min(size, text.size()));
  while (text.size() < size) text.append(kZeros.data(), std::min(kZeros.size(), size - text.size()));
}

inline void copy_text(std::string_view text, char* to) {
  if (text.size() < 8 || text.size() > 64) {
    text.copy(to, text.size());
    return;
  }
  const char* from = text.data();
  const size_t last = text.size() - 8;
#pragma GCC unroll 8
  for (size_t i = 0; i < 64; i += 8) std::memcpy(to + (i < last ? i : last), from + (i < last ? i : last), 8);
}

}  // namespace shadowgate
