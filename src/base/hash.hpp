#pragma once

#include <cstdint>

namespace shadowgate {

// The finaliser of SplitMix64. Resamples are built on it, so changing it changes every interval.
constexpr uint64_t mix(uint64_t x) {
  x = (x ^ (x >> 30U)) * 0xBF58476D1CE4E5B9ULL;
  x = (x ^ (x >> 27U)) * 0x94D049BB133111EBULL;
  return x ^ (x >> 31U);
}

constexpr uint64_t combine(uint64_t hash, uint64_t next) { return mix((hash + 0x9E3779B97F4A7C15ULL) ^ next); }

}  // namespace shadowgate
