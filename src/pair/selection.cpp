#include "pair/selection.hpp"

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "pair/timestamps.hpp"

namespace shadowgate {
namespace {

template <class Keep>
Log keep_rows(const Log& log, Keep keep) {
  const RowMap kept = RowMap(log.rows.size()).filter(keep);
  return kept.in_place() ? log : log.with_rows(log.rows.pick(kept));
}

double read_bound(const Json& range, const char* key, double otherwise, const std::string& setting) {
  if (!range.contains(key)) return otherwise;
  if (range.at(key).is_number()) return range.at(key);
  const std::optional<double> time = parse_timestamp(range.at(key).get<std::string>());
  if (!time) fail_setting(setting + "." + key, "must be a number, or a time such as 2027-01-31T14:05:00Z.");
  return *time;
}

Log apply_condition(const Log& log, const Field& field, const Json& condition, Values& values) {
  if (!condition.is_object()) {
    std::vector<Cell> allowed;
    for (const Json& value : condition.is_array() ? condition : Json::array({condition})) {
      allowed.push_back(values.literal(value));
      // A column of 32-bit floats holds 0.7 as 0.699999988.
      const double number = allowed.back().number();
      if (const float stored = std::abs(number) < 1e7 ? static_cast<float>(number) : 0; stored != std::trunc(stored))
        allowed.push_back(Cell::of_number(stored));
    }
    const Typed typed = values.labels(log, field);
    const std::array columns{&typed};
    values.check_case(columns);
    return keep_rows(log, [&](Row row) { return std::ranges::contains(allowed, typed.cells[row]); });
  }
  const auto [low, high, is_time] = read_range(condition, "data.where." + field.name);
  const Column cells =
      (is_time ? values.times(log, field) : values.numbers(log, field, {.role = "a filtered field"})).cells;
  return keep_rows(log, [&](Row row) { return cells.number(row) >= low && cells.number(row) <= high; });
}

Log apply_filter(Log log, const Json& where, Values& values) {
  for (const auto& [name, condition] : where.items()) {
    const Field field = log.table->find(name);
    if (!field.cells) continue;
    log = apply_condition(log, field, condition, values);
    if (log.rows.size() > 0) continue;
    throw Error(ErrorCode::invalid_data, log.table->locate(kNoRow, "", "data.where." + name),
                "no row passes the filter on " + quote(name) + ", whose first value is " +
                    quote(field.texts->spell(field.cells[0])) + ". Check data.where.");
  }
  return log;
}

Log rows_of_model(const Log& log, const Typed& names, const Json& name, const std::string& setting, Values& values) {
  const Cell wanted = values.literal(name);
  Log own = keep_rows(log, [&](Row row) { return names.cells[row] == wanted; });
  if (own.rows.size() > 0) return own;
  std::vector<std::string> found;
  for (const Occurrence& value : names.cells.distinct(Column::Among::all_values, 50)) {
    found.push_back(values.vocabulary().spell(value.cell));
  }
  throw Error(ErrorCode::invalid_data, log.table->locate(kNoRow, names.field, setting),
              "no row is of the model " + values.quoted(wanted) + ". The models are: " + list_of(found) +
                  ". Name one of them in " + setting + ".");
}

void split_long_log(PerModel<Log>& logs, const Policy& policy, Values& values) {
  const Mapping& mapping = logs[0][Role::model];
  const Typed names = values.labels(logs[0], Role::model);
  if (!names) fail_no_field(*logs[0].table, mapping.fields.front(), mapping);
  const std::array columns{&names};
  values.check_case(columns);
  for (const size_t model : kModels) {
    const std::string setting = std::string(kModelKeys[model]) + ".name";
    logs[model] = rows_of_model(logs[model], names, policy.models[model].name.value_or(Json()), setting, values);
  }
}

Log whole(const Table* table, const Columns& columns) {
  return {.table = table, .columns = &columns, .rows = RowMap(table->rows)};
}

}  // namespace

Range read_range(const Json& condition, const std::string& setting) {
  return {.low = read_bound(condition, "min", -HUGE_VAL, setting),
          .high = read_bound(condition, "max", HUGE_VAL, setting),
          .is_time = condition.value("min", Json()).is_string() || condition.value("max", Json()).is_string()};
}

double count_requests(const Log& log) {
  const Column counts = field_of(log, Role::count).cells;
  if (!counts) return static_cast<double>(log.rows.size());
  double total = 0;
  for_each_row(log.rows.size(), [&](Row row) {
    const double count = counts.number(log.rows[row]);
    total += count >= 0 ? count : 1;
  });
  return total;
}

Selection select_rows(const Tables& tables, const Policy& policy, Values& values) {
  Selection selection;
  for (const size_t model : kModels) {
    const Table& table = *tables.models[model];
    if (table.rows == 0) {
      throw Error(ErrorCode::invalid_data, table.locate(), "there are no rows. Give one row for each request.");
    }
    selection.models[model] = whole(&table, policy.models[model].columns);
  }
  for (const auto& [name, condition] : policy.data.where.items()) {
    const auto has_field = [&](const Table* table) { return table != nullptr && table->find(name).cells; };
    if (!has_field(tables.models[0]) && !has_field(tables.models[1]) && !has_field(tables.labels)) {
      fail_no_field(*tables.models[0], name, {.setting = "data.where"});
    }
  }

  if (policy.layout == Layout::long_log) {
    const double all = count_requests(selection.models[0]);
    split_long_log(selection.models, policy, values);
    selection.excluded = std::max(0.0, all - count_requests(selection.models[0]) - count_requests(selection.models[1]));
  }
  for (const size_t model : kModels) {
    Log& log = selection.models[model];
    const double before = count_requests(log);
    log = apply_filter(log, policy.data.where, values);
    selection.filtered_out[model] = before - count_requests(log);
    if (model == kProduction || policy.layout != Layout::wide) selection.excluded += selection.filtered_out[model];
    // A row that stands for no request has no part in anything, not even in the list of classes.
    if (const Column counts = field_of(log, Role::count).cells) {
      log = keep_rows(log, [&](Row row) { return counts.number(log.rows[row]) != 0; });
    }
  }
  if (tables.labels != nullptr) {
    selection.labels = whole(tables.labels, policy.label_columns);
    if (tables.labels->rows > 0) selection.labels = apply_filter(selection.labels, policy.data.where, values);
    selection.labels_filtered_out = static_cast<double>(tables.labels->rows - selection.labels.rows.size());
  }
  return selection;
}

}  // namespace shadowgate
