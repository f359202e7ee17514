#include "counts/counted_pairs.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "metrics/metric.hpp"

namespace shadowgate {
namespace {

constexpr const char* kCountField = "shadowgate_requests";
constexpr const char* kFailureField = "shadowgate_failed";

std::string column_of(size_t source, const std::string& column) { return kSources.at(source) + ("_" + column); }

Field field_of_numbers(Column cells) { return {.cells = std::move(cells), .texts = std::make_shared<TextPool>()}; }

Policy with_task_named(Policy policy) {
  if (Recipe(policy).is_regression()) policy.task = Task::regression;
  return policy;
}

}  // namespace

CountedPairs::CountedPairs(const Table& table, const Policy& policy)
    : policy_(with_task_named(policy)),
      recipe_(policy_),
      counts_(table, recipe_, policy_.data),
      answer_rows_(counts_.rows_of_kind("answers")) {
  if (!counts_.has_source(kLabels))
    policy_.refuse_if_changed("label_columns", "the query was given no labels. Add --labels to it, or remove this");
  for (size_t index = 0; const auto& [field, condition] : policy_.data.where.items()) {
    const std::string filter = "filter_" + std::to_string(++index);
    if (!counts_.has(kProduction, filter) && !counts_.has(kShadow, filter) && !counts_.has(kLabels, filter))
      fail_setting("data.where", "none of the query's tables has the column " + quote(field) + ". Correct its name.");
  }
  for (size_t source = 0; source < kSources.size(); ++source) rebuild_source(source);
  line_up_sources();
  account_for_rows();
  read_pairs(pairs_, policy_, score_use(policy_));
  add_ranges();
  read_side_table(latencies_, "latency", &Answers::latency);
  read_side_table(costs_, "cost", &Answers::cost);
  pairs_.differ_unseen = counts_.total("differing", answer_rows_) > 0;
}

void CountedPairs::add_field(size_t source, const std::string& name, Field field) {
  if (logs_.at(source).find(name).cells) return;
  field.name = name;
  logs_.at(source).fields.push_back(std::move(field));
  if (name != kCountField && name != kFailureField) logs_.at(source).names_seen.push_back(name);
}

void CountedPairs::rebuild_source(size_t source) {
  const Table& table = counts_.table();
  logs_.at(source) = {.key = table.key, .name = table.name, .rows = table.rows, .places = table.places};
  Columns& columns = columns_.at(source) = recipe_.columns_of(source);
  columns[Role::time].fields.clear();
  for (const SharedField& shared : recipe_.shared_fields()) {
    if (!counts_.has(source, shared.column)) continue;
    const bool is_mean = recipe_.is_regression() && shared.column == "actual";
    add_field(source, shared.fields.at(source),
              counts_.field(is_mean ? "actual_mean" : column_of(source, shared.column)));
  }
  if (source == kLabels) return;
  columns[Role::count].fields = {kCountField};
  add_field(source, kCountField, field_of_numbers(counts_.counts("requests")));
  add_answers(source);
}

void CountedPairs::add_answers(size_t model) {
  Columns& columns = columns_.at(model);
  const auto add = [&](Role role, Field field) {
    if (counts_.has(model, columns[role].role)) add_field(model, columns[role].fields.at(0), std::move(field));
  };
  const Column means = counts_.means(model);
  Field prediction = counts_.field(column_of(model, "prediction"));
  if (!counts_.has(model, "score") && !counts_.has(model, "grade")) {
    const Column labels = prediction.cells;
    prediction.cells =
        Column::generate(means.size(), [&](Row row) { return means[row].is_missing() ? labels[row] : means[row]; });
  }
  add(Role::score, field_of_numbers(means));
  add(Role::grade, field_of_numbers(means));
  add(Role::prediction, prediction);
  // These come from rows of their own, but a named field has to be found.
  for (const Role role : {Role::latency, Role::cost})
    add(role, field_of_numbers(Column::generate(means.size(), [](Row) { return Cell(); })));

  const Field failures = field_of_numbers(counts_.is(column_of(model, "state"), "failed"));
  columns[Role::error].map.reset();
  if (!columns[Role::error].is_named()) columns[Role::error].fields = {kFailureField};
  if (!columns[Role::error].is_named()) add_field(model, columns[Role::error].fields[0], failures);
  add(Role::error, failures);
}

void CountedPairs::line_up_sources() {
  const PerModel<Column> absent{counts_.is("production_state", "absent"), counts_.is("shadow_state", "absent")};
  pair_rows_ = answer_rows_.filter([&](Row row) { return absent[0].number(row) == 0 || absent[1].number(row) == 0; });
  bool has_pair = false;
  for (const size_t model : kModels) {
    std::vector<Row> rows(pair_rows_.size());
    for_each_row(rows.size(), [&](Row pair) {
      const Row row = pair_rows_[pair];
      rows[pair] = absent[model].number(row) == 0 ? row : kNoRow;
      has_pair |= absent[0].number(row) + absent[1].number(row) == 0;
    });
    pairs_.source.models[model] = {
        .table = &logs_.at(model), .columns = &columns_.at(model), .rows = RowMap(std::move(rows))};
  }
  if (!has_pair) {
    throw Error(ErrorCode::unpaired, counts_.table().locate(),
                "the query found no request in both tables. Check columns.id and data.where. An A/B split, where each "
                "request goes to one model, cannot be paired.");
  }
  if (!counts_.has_source(kLabels)) return;
  pairs_.selection.labels = {.table = &logs_[kLabels], .columns = &columns_[kLabels], .rows = pair_rows_};
  if (counts_.total("labels", answer_rows_) > 0) pairs_.source.labels = pairs_.selection.labels;
}

void CountedPairs::account_for_rows() {
  Selection& selection = pairs_.selection;
  Joined& joined = pairs_.source;
  const bool is_wide = policy_.layout == Layout::wide;
  if (is_wide) joined.pairing = Pairing::same_row;
  for (const size_t model : kModels) {
    selection.filtered_out[model] = counts_.total(column_of(model, "excluded"), answer_rows_);
    if (model == kProduction || !is_wide) selection.excluded += selection.filtered_out[model];
    joined.duplicates[model] = counts_.total(column_of(model, "repeats"), answer_rows_);
  }
  if (!counts_.has_source(kLabels)) return;
  selection.labels_filtered_out = counts_.total("labels_excluded", answer_rows_);
  if (selection.labels_filtered_out > 0 && counts_.total("labels", answer_rows_) == 0)
    counts_.fail("no row of the query's labels passes the filter. Check data.where.");
  joined.duplicate_labels = counts_.total("labels_repeats", answer_rows_);
  const double matched = counts_.total("labels", pair_rows_);
  joined.unmatched_labels = counts_.total("labels", answer_rows_) - matched;
  if (matched > 0 || joined.unmatched_labels == 0) return;
  throw Error(ErrorCode::unpaired, counts_.table().locate(),
              "the query found no label that belongs to a request. Check label_columns.id and the period.");
}

void CountedPairs::add_ranges() {
  for (const size_t model : kModels) {
    const auto range_in = [&](const std::string& prefix) {
      return Ranges{.low = counts_.numbers(column_of(model, prefix + "low")).gather(pair_rows_),
                    .high = counts_.numbers(column_of(model, prefix + "high")).gather(pair_rows_)};
    };
    const Ranges& ranges = answers_.ranges[model] = range_in("");
    if (recipe_.is_regression()) answers_.error_ranges[model] = range_in("error_");
    for_each_row(pairs_.task == Task::graded ? pairs_.size() : 0, [&](Row row) {
      pairs_.worst_grade = std::fmin(pairs_.worst_grade, ranges.low.number(row));
      pairs_.best_grade = std::fmax(pairs_.best_grade, ranges.high.number(row));
    });
    const bool are_classes = pairs_.is_classification() && !pairs_.models[model].score;
    if (counts_.has(model, "score") || !ranges.has_width()) continue;
    if (are_classes || (pairs_.task == Task::regression && !recipe_.is_regression())) {
      counts_.fail(
          "the predictions have fractions, but are not the scores of two classes. Set task to regression, and "
          "run shadowgate sql again.");
    }
  }
}

void CountedPairs::read_side_table(RangedPairs& side, std::string_view kind, Column Answers::* amount) const {
  const RowMap rows = counts_.rows_of_kind(kind);
  side.pairs.count = counts_.counts("requests").gather(rows);
  for (const size_t model : kModels) {
    side.pairs.source.models[model].rows = rows;
    Answers& answers = side.pairs.models[model];
    answers.states.resize(rows.size());
    answers.*amount = counts_.means(model).gather(rows);
    side.ranges[model] = {.low = counts_.numbers(column_of(model, "low")).gather(rows),
                          .high = counts_.numbers(column_of(model, "high")).gather(rows)};
  }
}

}  // namespace shadowgate
