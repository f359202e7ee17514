#pragma once

#include "pair/values.hpp"

namespace shadowgate {

// The rows that take part, before pairing. Counts sum columns.count.
struct Selection {
  PerModel<Log> models;
  Log labels;                       // without a table if there are none
  PerModel<double> filtered_out{};  // by data.where
  double excluded = 0;              // those, and the rows of other models
  double labels_filtered_out = 0;
};

// The tables of a request. With one log, both models point to it.
struct Tables {
  PerModel<const Table*> models{};
  const Table* labels = nullptr;
  const Table* training = nullptr;
};

// Splits a long log by model, and applies data.where.
Selection select_rows(const Tables& tables, const Policy& policy, Values& values);

// A condition of data.where that has `min` or `max`. Times are in seconds.
struct Range {
  double low;
  double high;
  bool is_time;
};
Range read_range(const Json& condition, const std::string& setting);

// How many requests the log's rows stand for. It is lenient, because these may be rows that were set aside.
double count_requests(const Log& log);

}  // namespace shadowgate
