#include "pair/classes.hpp"

#include <algorithm>
#include <ranges>

#include "base/limits.hpp"
#include "base/text.hpp"

namespace shadowgate {
namespace {

constexpr size_t kMostIntegerClasses = 20;

using Labels = std::vector<Cell>;
using LabelSet = ankerl::unordered_dense::set<uint64_t>;

Labels labels_in(const Column& column) {
  return column.distinct() | std::views::transform(&Occurrence::cell) | std::ranges::to<Labels>();
}

LabelSet set_of(const Labels& labels) { return std::ranges::to<LabelSet>(std::views::transform(labels, &Cell::bits)); }

Labels united(Labels labels, const Labels& more) {
  LabelSet seen = set_of(labels);
  std::ranges::copy_if(more, std::back_inserter(labels), [&](Cell label) { return seen.insert(label.bits()).second; });
  return labels;
}

class Classifier {
 public:
  Classifier(Pairs& pairs, PerModel<Outputs>& outputs, const Policy& policy)
      : pairs_(&pairs), outputs_(&outputs), policy_(&policy), outcomes_(labels_in(pairs.actual)) {
    for (const Json& label : policy.classes) given_ = united(given_, {pairs.values.literal(label)});
    if (given_.size() != policy.classes.size()) fail_setting("classes", "lists a class twice. Keep one.");
    for (const Outputs& model : outputs) {
      const Labels own = labels_in(model.prediction.cells);
      require_shared_label(model.prediction, own);
      predicted_ = united(predicted_, own);
    }
  }

  void run(ScoreUse score_use) {
    choose_task();
    pairs_->classes = united(outcomes_, predicted_);
    for (const size_t model : kModels) drop_unused_scores(model, score_use);
    list_classes();
    ankerl::unordered_dense::map<uint64_t, Cell> indices;
    for (const Cell label : pairs_->classes)
      indices.emplace(label.bits(), Cell::of_number(static_cast<double>(indices.size())));
    const auto to_index = [&](Occurrence value) { return indices.find(value.cell.bits())->second; };
    pairs_->actual = pairs_->actual.translated(Column::Among::all_values, to_index);
    for (const size_t model : kModels) {
      pairs_->models[model].prediction =
          (*outputs_)[model].prediction.cells.translated(Column::Among::all_values, to_index);
      take_scores(model);
      decide_from_scores(model);
    }
  }

 private:
  [[nodiscard]] std::string spell(Labels labels) const {
    sort(labels);
    std::vector<std::string> names;
    for (const Cell label : labels) names.push_back(pairs_->values.vocabulary().spell(label));
    return list_of(names, 5);
  }

  void sort(Labels& labels) const {
    std::ranges::sort(labels, [&](Cell a, Cell b) { return pairs_->values.vocabulary().less(a, b); });
  }

  [[nodiscard]] uint32_t index_of(Cell label) const {
    return static_cast<uint32_t>(std::ranges::find(pairs_->classes, label) - pairs_->classes.begin());
  }

  void require_shared_label(const Typed& prediction, const Labels& predicted) const {
    const LabelSet outcomes = set_of(outcomes_);
    const auto is_outcome = [&](Cell label) { return outcomes.contains(label.bits()); };
    if (outcomes_.size() < 2 || predicted.size() < 2 || std::ranges::any_of(predicted, is_outcome)) return;
    throw Error(ErrorCode::invalid_data, prediction.log.table->locate(kNoRow, prediction.field),
                "the predictions (" + spell(predicted) + ") and the outcomes (" + spell(outcomes_) +
                    R"() share no label. Translate one side, as in columns.prediction: {"field": ..., "map": {...}}, )"
                    "or name a score in columns.score.");
  }

  void choose_task() {
    const Labels seen = outcomes_.size() >= 2 ? outcomes_ : united(outcomes_, predicted_);
    const size_t vector_size = std::max((*outputs_)[0].vector.size(), (*outputs_)[1].vector.size());
    const bool are_numbers = std::ranges::all_of(seen, &Cell::is_number);
    if (!policy_->task && policy_->compares && seen.size() > kMostIntegerClasses && are_numbers && vector_size == 0 &&
        given_.empty()) {
      fail_setting(
          "task",
          "the log has " + format_count(static_cast<double>(seen.size())) +
              " different whole numbers, which could be classes or amounts. Set task to multiclass or regression.");
    }
    // A plain request takes fractions as labels. As multiclass, its applied policy does so too.
    const bool is_multiclass =
        std::max({seen.size(), vector_size, given_.size()}) > 2 || std::ranges::any_of(predicted_, &Cell::is_fraction);
    pairs_->task = policy_->task.value_or(is_multiclass ? Task::multiclass : Task::binary);
    if (pairs_->task == Task::binary && std::max(outcomes_.size(), vector_size) > 2) {
      fail_setting("task", "is binary, but there are more than two classes (" + spell(outcomes_) +
                               "). Remove it, or map the outcomes to two.");
    }
  }

  [[nodiscard]] bool are_zero_and_one() const {
    const Labels& labels = outcomes_.size() == 2 ? outcomes_ : pairs_->classes;
    return std::ranges::all_of(labels, [](Cell label) { return label.number() == 0 || label.number() == 1; });
  }

  // A score that only stands beside a prediction may be a confidence, or lack a positive class to be about.
  void drop_unused_scores(size_t model, ScoreUse score_use) {
    Outputs& outputs = (*outputs_)[model];
    const std::string key = kModelKeys[model];
    if (pairs_->task == Task::multiclass) {
      policy_->refuse_if_changed(key + ".threshold", "there are more than two classes. Remove it");
      if (outputs.score && (!outputs.prediction || outputs.score.log[Role::score].is_named())) {
        throw Error(
            ErrorCode::invalid_data, outputs.score.log.table->locate(kNoRow, outputs.score.field),
            "one score cannot speak for more than two classes. Give a score for each class, or only the prediction.");
      }
      outputs.score = {};
    }
    const bool is_optional = outputs.prediction && !policy_->models[model].threshold &&
                             score_use != ScoreUse::required &&
                             (policy_->comparison.metric || score_use == ScoreUse::none);
    if (pairs_->task == Task::binary && is_optional && !policy_->positive_label && !are_zero_and_one()) {
      outputs.score = {};
      outputs.vector.clear();
    }
  }

  // The class of each part of a model's score vector.
  Labels vector_classes(const Outputs& outputs) {
    if (outputs.vector.empty()) return {};
    Labels named;
    for (const Outputs::Part& part : outputs.vector) named.push_back(pairs_->values.literal(part.name));
    const Labels seen = united(outcomes_, predicted_);
    const auto covers_all = [&](const Labels& labels) { return united(labels, seen).size() == labels.size(); };
    if (outputs.vector[0].is_positional && !given_.empty()) {
      named = given_;
    } else if (outputs.vector[0].is_positional && !covers_all(named)) {
      for (size_t i = 0; i < named.size(); ++i) named[i] = Cell::of_number(static_cast<double>(i));
    }
    if (named.size() == outputs.vector.size() && covers_all(named)) return named;
    const Typed& first = outputs.vector[0].scores;
    throw Error(ErrorCode::invalid_data, first.log.table->locate(kNoRow, first.field, "classes"),
                "its " + std::to_string(outputs.vector.size()) + " scores do not match the classes (" +
                    spell(united(given_, seen)) +
                    "). Give a score for each class, and list their order in \"classes\".");
  }

  void list_classes() {
    Labels& classes = pairs_->classes;
    for (const Outputs& outputs : *outputs_) classes = united(classes, vector_classes(outputs));
    if (!given_.empty() && united(given_, classes).size() > given_.size()) {
      fail_setting("classes", "lacks some of the labels in the logs (" + spell(classes) + "). List them all.");
    }
    if (!given_.empty()) classes = given_;
    std::optional<Cell> positive;
    if (policy_->positive_label) {
      positive = pairs_->values.literal(*policy_->positive_label);
      if (classes.size() >= 2 && index_of(*positive) == classes.size()) {
        fail_setting("positive_label",
                     pairs_->values.quoted(*positive) + " is not one of the labels: " + spell(classes) + ".");
      }
      classes = united(classes, {*positive});
      const bool is_digit_one = classes.size() == 1 && positive->number() == 1;
      if (classes.size() == 1) classes.push_back(pairs_->values.literal(is_digit_one ? "0" : "not " + spell(classes)));
    } else if (pairs_->task == Task::binary && are_zero_and_one()) {
      positive = Cell::of_number(1);
      classes = united(classes, {Cell::of_number(0), *positive});
    }
    if (given_.empty()) sort(classes);
    pairs_->classes_are_ordered = !given_.empty() || std::ranges::all_of(classes, &Cell::is_number);
    if (positive) pairs_->positive = index_of(*positive);
    if ((policy_->compares || policy_->is_set("limits")) && classes.size() > kMaxClasses) {
      throw Error(ErrorCode::limit_exceeded, {.setting = "task"},
                  "there are " + format_count(static_cast<double>(classes.size())) + " classes, and the limit is " +
                      format_count(kMaxClasses) + ". For free text, mark each answer and use columns.grade.");
    }
  }

  void take_scores(size_t model) {
    const Outputs& outputs = (*outputs_)[model];
    Answers& answers = pairs_->models[model];
    if (!outputs.has_scores()) return;
    if (pairs_->task == Task::binary && !pairs_->positive) {
      fail_setting("positive_label",
                   "is needed to read the scores. Set it to the class that a higher score stands for: one of " +
                       spell(pairs_->classes) + ".");
    }
    const Labels order = vector_classes(outputs);
    if (!order.empty() && order.size() != pairs_->classes.size()) {
      fail_setting("classes",
                   "the two models score different classes (" + spell(pairs_->classes) + "). Log the same for both.");
    }
    answers.score = outputs.score.cells;
    answers.class_scores.resize(order.size());
    for (size_t i = 0; i < order.size(); ++i) answers.class_scores[index_of(order[i])] = outputs.vector[i].scores.cells;
    answers.scores_are_probabilities = order.empty() ? is_within_unit_range(answers.score) : check_vectors(outputs);
    if (pairs_->task == Task::binary && !order.empty()) {
      answers.score = std::exchange(answers.class_scores, {})[pairs_->positive.value_or(0)];
    }
  }

  // Whether they are probabilities, allowing for rounding.
  [[nodiscard]] bool check_vectors(const Outputs& outputs) const {
    constexpr double kSumTolerance = 0.05;
    bool are_probabilities = true;
    for_each_row(pairs_->size(), [&](Row row) {
      const bool is_given = !outputs.vector[0].scores.cells[row].is_missing();
      double sum = 0;
      for (const Outputs::Part& part : outputs.vector) {
        const Cell score = part.scores.cells[row];
        if (score.is_missing() == is_given)
          part.scores.fail(row, "some classes have a score and others none. Log them all.");
        are_probabilities &= !(score.number() < 0 || score.number() > 1);
        sum += score.number();
      }
      are_probabilities &= !(std::abs(sum - 1) > kSumTolerance);
    });
    return are_probabilities;
  }

  void decide_from_scores(size_t model) {
    Answers& answers = pairs_->models[model];
    const std::optional<double> threshold = policy_->models[model].threshold;
    if (!answers.has_scores() || (answers.prediction && !threshold)) return;
    if (!answers.score) {
      answers.prediction = Column::generate(pairs_->size(), [&](Row row) {
        const auto likeliest = std::ranges::max_element(answers.class_scores, {},
                                                        [row](const Column& scores) { return scores.number(row); });
        return (*likeliest)[row].is_missing()
                   ? Cell()
                   : Cell::of_number(static_cast<double>(likeliest - answers.class_scores.begin()));
      });
      return;
    }
    if (!threshold && !is_within_unit_range(answers.score)) return;
    const uint32_t positive = pairs_->positive.value_or(0);
    const Labels& candidates = outcomes_.size() == 2 ? outcomes_ : pairs_->classes;
    const uint32_t negative = index_of(candidates[index_of(candidates[0]) == positive ? 1 : 0]);
    answers.prediction = Column::generate(pairs_->size(), [&](Row row) {
      const Cell score = answers.score[row];
      return score.is_missing()
                 ? score
                 : Cell::of_number(score.number() >= threshold.value_or(kDefaultThreshold) ? positive : negative);
    });
  }

  Pairs* pairs_;
  PerModel<Outputs>* outputs_;
  const Policy* policy_;
  Labels outcomes_;
  Labels predicted_;
  Labels given_;
};

}  // namespace

void classify(Pairs& pairs, PerModel<Outputs>& outputs, const Policy& policy, ScoreUse score_use) {
  Classifier(pairs, outputs, policy).run(score_use);
}

}  // namespace shadowgate
