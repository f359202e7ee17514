#include "estimate/estimate.hpp"

namespace shadowgate {

double Estimate::most_rounding() const {
  const auto& [production, shadow] = rounding;
  return std::max(shadow.value.high - production.value.low, production.value.high - shadow.value.low) +
         production.spread + shadow.spread;
}

Estimate Estimate::leaning(Lean lean, std::optional<size_t> only_model) const {
  Estimate leant = *this;
  if (most_rounding() == 0) return leant;
  leant.exact_delta.reset();
  for (const size_t model : kModels) {
    // A model that is judged alone is in the shadow's place.
    const double way = static_cast<double>(lean) * metric->sign() * (model == kShadow || only_model ? 1 : -1);
    const double move = way > 0 ? rounding[model].value.high : rounding[model].value.low;
    leant.values[model] += move;
    leant.each[model] = each[model].shifted(move + (way * rounding[model].spread));
  }
  const double spread = rounding[kProduction].spread + rounding[kShadow].spread;
  leant.interval = interval.shifted(leant.delta() - delta() + (static_cast<double>(lean) * spread));
  return leant;
}

}  // namespace shadowgate
