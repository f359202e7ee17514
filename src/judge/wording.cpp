#include "judge/wording.hpp"

#include <chrono>

#include "policy/policy.hpp"

namespace shadowgate {
namespace {

std::string beside(double value, double limit, int digits, std::string (*format)(double, int)) {
  while (digits < 17 && value != limit && format(value, digits) == format(limit, digits)) ++digits;
  return format(value, digits);
}

}  // namespace

std::string owner(size_t model) { return model == kShadow ? "The shadow's" : "Production's"; }

std::string in_sentence(const std::string& title) {
  const bool keeps_capital = title.size() < 4 || (title[1] >= 'A' && title[1] <= 'Z');
  const bool is_name = title.starts_with("Brier") || title.starts_with("Poisson") || title.starts_with("Lorenz");
  return keeps_capital || is_name ? title : fold_case(title.substr(0, 1)) + title.substr(1);
}

double seconds_per_unit(double time) {
  for (const double scale : {1.0, 1e3, 1e6, 1e9}) {
    if (time / scale > 3e8 && time / scale < 1e10) return 1 / scale;
  }
  return kUnknown;
}

std::string format_time(double time) {
  using namespace std::chrono;
  if (std::isnan(seconds_per_unit(time))) return format_exact(time);
  const sys_seconds moment(seconds(static_cast<int64_t>(time * seconds_per_unit(time))));
  const year_month_day date(floor<days>(moment));
  const hh_mm_ss clock(moment - floor<days>(moment));
  const auto two = [](int64_t part) { return std::to_string(100 + part).substr(1); };
  return std::to_string(int{date.year()}) + "-" + two(unsigned{date.month()}) + "-" + two(unsigned{date.day()}) + " " +
         two(clock.hours().count()) + ":" + two(clock.minutes().count()) + ":" + two(clock.seconds().count()) + " UTC";
}

std::string format_beside(double value, double limit) { return beside(value, limit, 4, format_number); }
std::string percent_beside(double share, double limit) { return beside(share, limit, 3, format_percent); }

std::string format_interval(const Interval& interval) {
  if (!interval.is_known()) return "";
  return " (" + format_number(interval.low, 3) + " to " + format_number(interval.high, 3) + ")";
}

std::string format_change(double delta, const Interval& interval) {
  if (!interval.is_known() || interval.high == interval.low) return format_signed(delta);
  // All three are rounded to the same place, which the interval's width sets.
  const double step = std::pow(10.0, std::floor(std::log10(interval.high - interval.low)) - 2);
  const auto format = [step](double value) { return format_signed(std::round(value / step) * step, 10); };
  return format(delta) + " (" + format(interval.low) + " to " + format(interval.high) + ")";
}

}  // namespace shadowgate
