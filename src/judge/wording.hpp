#pragma once

#include "base/text.hpp"
#include "stats/intervals.hpp"

namespace shadowgate {

// "The shadow's" or "Production's"
std::string owner(size_t model);
// A title within a sentence, where only a name or an abbreviation keeps its capital.
std::string in_sentence(const std::string& title);

// Numeric times count from 1970 in seconds or finer units, which their size tells apart. Others have no known unit.
double seconds_per_unit(double time);
// "2027-01-31 14:05:00 UTC", or the bare number.
std::string format_time(double time);

// With enough digits to tell the value from its limit.
std::string format_beside(double value, double limit);
std::string percent_beside(double share, double limit);
// " (0.1 to 0.3)", or nothing if it is unknown.
std::string format_interval(const Interval& interval);
// "+0.2 (+0.1 to +0.3)"
std::string format_change(double delta, const Interval& interval);

}  // namespace shadowgate
