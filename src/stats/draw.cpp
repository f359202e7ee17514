#include "stats/draw.hpp"

#include <cmath>

#include "stats/distributions.hpp"

namespace shadowgate {
namespace {

constexpr size_t kNormalSteps = 4096;

const std::array<double, kNormalSteps>& normal_quantiles() {
  static const auto kQuantiles = [] {
    std::array<double, kNormalSteps> z{};
    for (size_t i = 0; i < kNormalSteps / 2; ++i) {
      z[i] = normal_z((static_cast<double>(i) + 0.5) / kNormalSteps);
      z[kNormalSteps - 1 - i] = -z[i];
    }
    return z;
  }();
  return kQuantiles;
}

}  // namespace

Draw::Draw(uint64_t seed, uint32_t block, double guard_mass)
    : multipliers_{Words{} + 0x7FEB352DU, Words{} + 0x846CA68BU},
      cuts_{Bytes{} - 35, Bytes{} + 60, Bytes{} + 106, Bytes{} + 122, Bytes{} + 126},
      even_bytes_(Words{} + 0x00FF00FFU) {
  const uint64_t stream = combine(mix(seed), block);
  for (size_t word = 0; word < 4; ++word) salt_[word] = static_cast<uint32_t>(combine(stream, word));
  for (size_t lane = 0; lane < kLanes; ++lane) {
    const double uniform = (static_cast<double>(combine(stream, 4 + lane) >> 12U) + 0.5) * 0x1p-52;
    guard_[lane] = -std::log(uniform) * guard_mass;
  }
}

Lanes Draw::mass(const Unit& unit) const {
  if (unit.is_few()) {
    Words counts{};
    for (uint32_t copy = 0; copy < unit.copies; ++copy) counts += poisson(unit.key_of_copy(copy));
    return to_lanes(unpack(counts)) * unit.scale;
  }
  // The Cornish-Fisher expansion has the Poisson's mean and skew, and its variance to within a third of a percent.
  const auto& quantiles = normal_quantiles();
  Lanes z{};
  for (size_t half = 0; half < 2; ++half) {
    const uint64_t key = unit.key_of_copy(half);
    const Words words = random(static_cast<uint32_t>(key), static_cast<uint32_t>(key >> 32U));
    for (size_t i = 0; i < 8; ++i) z[(8 * half) + i] = quantiles[(words[i / 2] >> (16 * (i % 2) + 4)) % kNormalSteps];
  }
  return (unit.copies + (std::sqrt(unit.copies) * z) + (((z * z) - 1) / 6)) * unit.scale;
}

}  // namespace shadowgate
