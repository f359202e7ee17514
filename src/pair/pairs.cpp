#include "pair/pairs.hpp"

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "pair/attributes.hpp"
#include "pair/classes.hpp"
#include "pair/states.hpp"

namespace shadowgate {
namespace {

bool is_graded(const Pairs& pairs, const Policy& policy) {
  if (policy.task) return policy.task == Task::graded;
  return std::ranges::all_of(pairs.source.models, [](const Log& log) {
    if (log[Role::grade].is_named()) return !log[Role::prediction].is_named() && !log[Role::score].is_named();
    return log.has(Role::grade) && !log.has(Role::prediction) && !logs_scores(log);
  });
}

void refuse_class_settings(const Policy& policy, const std::string& task) {
  for (const char* setting : {"positive_label", "classes", "production.threshold", "shadow.threshold"}) {
    policy.refuse_if_changed(setting, "the task is " + task + ". Remove it, or set task");
  }
}

void read_grades(Pairs& pairs, const Policy& policy) {
  refuse_class_settings(policy, "graded");
  policy.refuse_if_changed("data.missing_label", "graded answers need no outcomes. Remove it");
  pairs.task = Task::graded;
  pairs.grades_are_marks = true;
  for (const size_t model : kModels) {
    const Log& log = pairs.source.models[model];
    // A wide log's column may have been named without its role.
    const Role role = log[Role::prediction].setting.ends_with(".name") ? Role::prediction : Role::grade;
    Mapping mapping = log[role];
    mapping.role = "grade";
    if (!log.has(role)) fail_no_field(*log.table, mapping.fields.empty() ? "grade" : mapping.fields[0], mapping);
    const Column grades = pairs.values.numbers(log, field_of(log, role), mapping).cells;
    pairs.grades_are_marks &= is_within_unit_range(grades) && !has_fractions(grades);
    pairs.models[model].prediction = grades;
    for_each_row(pairs.size(), [&](Row row) {
      pairs.worst_grade = std::fmin(pairs.worst_grade, grades.number(row));
      pairs.best_grade = std::fmax(pairs.best_grade, grades.number(row));
    });
  }
  pairs.actual = Column::generate(pairs.size(), [](Row) { return Cell::of_number(1); });
}

Outputs read_prediction(Pairs& pairs, const Log& log) {
  for (const Role role : {Role::prediction, Role::score}) {
    if (log[role].is_named() && !log.has(role)) fail_no_field(*log.table, log[role].fields[0], log[role]);
  }
  if (log[Role::grade].is_named()) {
    fail_setting(log[Role::grade].setting, "can have no effect beside predictions. Set task to graded, or remove it.");
  }
  Outputs outputs{.prediction = pairs.values.labels(log, Role::prediction)};
  // An export may have an empty prediction column beside the scores.
  if (outputs.prediction && !outputs.prediction.cells.has_values() && logs_scores(log)) outputs.prediction = {};
  return outputs;
}

// Fractions in [0, 1] under "prediction" are scores if the outcome has two values.
bool holds_scores(const Typed& prediction, const Column& actual, const Policy& policy, size_t model, ScoreUse use) {
  if (policy.is_plain || policy.task.value_or(Task::binary) != Task::binary) return false;
  if (!has_fractions(prediction.cells) || !is_within_unit_range(prediction.cells) || has_fractions(actual))
    return false;
  if (policy.task || policy.positive_label || policy.models[model].threshold || use == ScoreUse::required) return true;
  const size_t outcomes = actual.distinct(Column::Among::all_values, 3).size();
  return outcomes == 2 ||
         (outcomes == 1 && (is_within_unit_range(actual) || actual.any([](Cell cell) { return cell.is_text(); })));
}

void read_needed_scores(Pairs& pairs, PerModel<Outputs>& outputs, const Policy& policy, ScoreUse use) {
  const auto has_scores = [&](size_t model) { return outputs[model].score || logs_scores(pairs.source.models[model]); };
  const bool are_compared =
      use == ScoreUse::required || (use != ScoreUse::none && has_scores(kProduction) && has_scores(kShadow));
  for (const size_t model : kModels) {
    const Log& log = pairs.source.models[model];
    const bool decides = !outputs[model].prediction || policy.models[model].threshold;
    if (logs_scores(log) && (decides || are_compared || log[Role::score].is_named())) {
      outputs[model].score = {};
      read_scores(outputs[model], log, pairs.values);
    }
    if (!outputs[model].has_scores()) {
      policy.refuse_if_changed(std::string(kModelKeys[model]) + ".threshold",
                               "that model has no scores. Name them in columns.score, or remove it");
    }
  }
}

void require_answers(const Pairs& pairs, const PerModel<Outputs>& outputs, const Policy& policy) {
  if (!policy.uses.contains(Use::answers)) return;
  for (const size_t model : kModels) {
    const Log& log = pairs.source.models[model];
    if (outputs[model].prediction || outputs[model].has_scores()) continue;
    fail_no_field(*log.table, "prediction", log[Role::prediction]);
  }
}

void read_outputs(Pairs& pairs, const Policy& policy, ScoreUse score_use) {
  PerModel<Outputs> outputs{read_prediction(pairs, pairs.source.models[0]),
                            read_prediction(pairs, pairs.source.models[1])};
  const std::vector<Typed> outcomes = read_outcomes(pairs, policy);
  std::vector<const Typed*> labels;
  labels.reserve(outcomes.size() + outputs.size());
  for (const Typed& outcome : outcomes) labels.push_back(&outcome);
  for (const Outputs& model : outputs) labels.push_back(&model.prediction);
  pairs.values.check_case(labels);
  for (const Typed* typed : labels) {
    if (typed->cells.any([](Cell cell) { return std::isinf(cell.number()); })) {
      pairs.values.require_numbers(*typed, typed->field == typed->log[Role::actual].role ? "actual" : "prediction");
    }
  }

  pairs.actual = merge_versions(pairs, outcomes);
  if (policy.data.missing_label) {
    if (outcomes.empty()) fail_no_field(*pairs.source.models[0].table, "actual", pairs.source.models[0][Role::actual]);
    const Cell otherwise = pairs.values.literal(*policy.data.missing_label);
    pairs.actual =
        Column::generate(pairs.size(), [&](Row row) { return pairs.is_labelled(row) ? pairs.actual[row] : otherwise; });
  }

  bool has_amounts = has_fractions(pairs.actual);
  for (const size_t model : kModels) {
    Outputs& own = outputs[model];
    if (holds_scores(own.prediction, pairs.actual, policy, model, score_use))
      own.score = std::exchange(own.prediction, {});
    has_amounts = has_amounts || has_fractions(own.prediction.cells);
  }
  if (policy.task ? policy.task != Task::regression : policy.is_plain || !has_amounts) {
    read_needed_scores(pairs, outputs, policy, score_use);
    require_answers(pairs, outputs, policy);
    classify(pairs, outputs, policy, score_use);
    return;
  }

  pairs.task = Task::regression;
  refuse_class_settings(policy, "regression");
  require_answers(pairs, outputs, policy);
  for (const Typed& outcome : outcomes) pairs.values.require_numbers(outcome, "actual");
  if (policy.data.missing_label && !pairs.values.literal(*policy.data.missing_label).is_number()) {
    fail_setting("data.missing_label", "must be a number for regression.");
  }
  for (const size_t model : kModels) {
    const Mapping& score = pairs.source.models[model][Role::score];
    if (score.is_named()) fail_setting(score.setting, "can have no effect in regression. Remove it, or set task.");
    pairs.values.require_numbers(outputs[model].prediction, "prediction");
    pairs.models[model].prediction = outputs[model].prediction.cells;
  }
}

}  // namespace

Pairs make_pairs(const Tables& tables, const Policy& policy, ScoreUse score_use) {
  Pairs pairs(policy);
  pairs.selection = select_rows(tables, policy, pairs.values);
  pairs.source = join(pairs.selection, policy, pairs.values);
  read_pairs(pairs, policy, score_use);
  if (tables.training != nullptr) read_training_log(pairs, *tables.training, policy);
  return pairs;
}

void read_pairs(Pairs& pairs, const Policy& policy, ScoreUse score_use) {
  if (is_graded(pairs, policy)) {
    read_grades(pairs, policy);
  } else {
    read_outputs(pairs, policy, score_use);
  }
  for (const Role role : {Role::latency, Role::cost, Role::error}) require_named_fields(pairs, role);
  for (const size_t model : kModels) {
    const Log& log = pairs.source.models[model];
    find_states(pairs, model);
    if (model == kShadow || policy.uses.contains(Use::latencies))
      pairs.models[model].latency = pairs.values.amounts(log, Role::latency).cells;
    if (policy.uses.contains(Use::costs)) pairs.models[model].cost = pairs.values.amounts(log, Role::cost).cells;
  }
  // Any shadow would beat a production model that is read as never answering.
  if (std::ranges::none_of(pairs.models[kProduction].states, [](State state) { return state == State::answered; })) {
    throw Error(ErrorCode::invalid_data, pairs.source.models[kProduction].table->locate(),
                "every row counts as failed, so there is nothing to compare with. Check that the predictions are "
                "filled in, and that columns.error is empty, false or 0 for a good row.");
  }
  read_attributes(pairs);
}

}  // namespace shadowgate
