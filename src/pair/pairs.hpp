#pragma once

#include <optional>
#include <string>
#include <vector>

#include "pair/join.hpp"

namespace shadowgate {

enum class State : uint8_t { answered, failed, absent };

// Why rows are not independent, if they are not.
enum class Clustering : uint8_t { none, by_field, by_id, by_time };

inline const char* noun_for(Clustering clustering) {
  return std::array{"request", "cluster", "different id", "time block"}.at(std::to_underlying(clustering));
}

// What one model said to each request. A request that it did not answer may still hold values: check the state.
struct Answers {
  std::vector<State> states;
  Column prediction;                 // a class's index, a number for regression, or a grade
  Column score;                      // for two classes
  std::vector<Column> class_scores;  // for more, by class
  bool scores_are_probabilities = false;
  Column latency;
  Column cost;

  [[nodiscard]] bool has_scores() const { return score || !class_scores.empty(); }
};

// A field that describes the request, from whichever log has it.
struct Attribute {
  std::string name;
  Column cells;
  Column in_training;  // for a feature, if there is a training log
};

// Every request that either model logged, one a row. `source` leads back to the files.
struct Pairs {
  explicit Pairs(const Policy& policy) : values(policy.data) {}

  Values values;
  Selection selection;
  Joined source;
  Log training;  // without a table if there is none

  Task task = Task::binary;
  std::vector<Cell> classes;
  bool classes_are_ordered = false;  // numbers, or listed by the policy
  std::optional<uint32_t> positive;  // an index into classes
  bool grades_are_marks = false;     // all 0 or 1: wrong and right
  // The least and the greatest grade seen, widened to take in 0 and 1.
  double worst_grade = 0;
  double best_grade = 1;

  PerModel<Answers> models;
  Column actual;  // a class's index or a number; 1 for graded answers
  Column weight;
  Column count;
  Column cluster;  // a number that stands for the cluster's values
  Clustering clustering = Clustering::none;
  Column request;  // the same for the id, if some id has several rows
  Column time;
  std::vector<Attribute> segments;
  std::vector<Attribute> protected_fields;
  std::vector<Attribute> features;
  // The models differ in some amount that these rows do not show.
  bool differ_unseen = false;

  [[nodiscard]] size_t size() const { return source.size(); }
  [[nodiscard]] bool is_classification() const { return task == Task::binary || task == Task::multiclass; }
  // Whether an answer is plainly right or wrong.
  [[nodiscard]] bool has_marks() const {
    return (is_classification() || grades_are_marks) && models[0].prediction && models[1].prediction;
  }

  [[nodiscard]] bool is_paired(Row row) const {
    return models[0].states[row] != State::absent && models[1].states[row] != State::absent;
  }
  [[nodiscard]] bool answered(size_t model, Row row) const { return models[model].states[row] == State::answered; }
  [[nodiscard]] bool both_answered(Row row) const { return answered(0, row) && answered(1, row); }
  [[nodiscard]] bool is_labelled(Row row) const { return !actual[row].is_missing(); }
  // A failed answer is wrong, and disagrees.
  [[nodiscard]] bool is_right(size_t model, Row row) const {
    return answered(model, row) && is_labelled(row) && models[model].prediction[row] == actual[row];
  }
  [[nodiscard]] bool agree(Row row) const {
    return both_answered(row) && models[0].prediction[row] == models[1].prediction[row];
  }
  [[nodiscard]] double count_of(Row row) const { return count.number_or(row, 1); }

  [[nodiscard]] std::string class_name(size_t index) const { return values.vocabulary().spell(classes[index]); }
};

// What the checks will ask of the scores, which decides whether a default score field is read.
enum class ScoreUse : uint8_t { none, if_both_have_them, required };

Pairs make_pairs(const Tables& tables, const Policy& policy, ScoreUse score_use);
// Its second half: gives the values their meaning, once `source` is lined up.
void read_pairs(Pairs& pairs, const Policy& policy, ScoreUse score_use);

}  // namespace shadowgate
