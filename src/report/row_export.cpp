#include "report/row_export.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace shadowgate {
namespace {

Json cell_json(Cell cell, const TextPool& texts) {
  if (cell.is_missing()) return nullptr;
  return std::isfinite(cell.number()) ? json_number(cell.number()) : Json(texts.spell(cell));
}

// A class by its label, or a number as it is.
Json answer_json(const Pairs& pairs, Cell cell) {
  const bool is_class = pairs.is_classification() && cell.is_number();
  return cell_json(is_class ? pairs.classes[static_cast<size_t>(cell.number())] : cell, pairs.values.vocabulary());
}

std::function<bool(Row)> test_for(const Pairs& pairs, const std::string& which) {
  if (which == "lost")
    return [&](Row row) {
      return pairs.models[kProduction].states[row] != State::absent && !pairs.answered(kShadow, row);
    };
  if (which == "breaks" || which == "fixes") {
    if (!pairs.has_marks())
      fail_setting("which", "breaks and fixes need answers that are right or wrong. Ask for disagreements.");
    const size_t winner = which == "fixes" ? kShadow : kProduction;
    return [&pairs, winner](Row row) {
      return pairs.is_paired(row) && pairs.is_right(winner, row) && !pairs.is_right(1 - winner, row);
    };
  }
  if (which != "disagreements" && which != "unlabelled-disagreements") {
    fail_setting("which",
                 quote(which) + " is not known. Use breaks, fixes, disagreements, unlabelled-disagreements or lost.");
  }
  if (!pairs.models[0].prediction || !pairs.models[1].prediction) {
    fail_setting("which", "disagreements need both models' decisions. For scores outside 0 to 1, set the thresholds.");
  }
  return [&pairs, any = which == "disagreements"](Row row) {
    return pairs.is_paired(row) && !pairs.agree(row) && (any || !pairs.is_labelled(row));
  };
}

}  // namespace

RowExport::RowExport(const Pairs& pairs, const std::string& which) {
  const auto is_wanted = test_for(pairs, which);
  for_each_row(pairs.size(), [&](Row row) {
    if (is_wanted(row)) rows_.push_back(row);
  });
  const Log& production = pairs.source.models[kProduction];
  for (const Field& part : pairs.source.ids[kProduction].parts()) {
    add_column(part.name == "[*]" ? "batch_index" : part.name,
               [&](Row row) { return cell_json(part.cells[production.rows[row]], *part.texts); });
  }
  if (pairs.task != Task::graded) add_column("actual", [&](Row row) { return answer_json(pairs, pairs.actual[row]); });
  for (const size_t model : kModels) add_answers(pairs, model);
  if (pairs.count) add_column("count", [&](Row row) { return json_number(pairs.count_of(row)); });
  for (const auto* attributes : {&pairs.segments, &pairs.protected_fields, &pairs.features}) {
    for (const Attribute& attribute : *attributes) {
      add_column(attribute.name, [&](Row row) { return cell_json(attribute.cells[row], pairs.values.vocabulary()); });
    }
  }
  for (const size_t model : kModels) {
    const Log& log = pairs.source.models[model];
    add_column(std::string(kModelKeys.at(model)) + "_place", [&log](Row row) {
      if (log.rows[row] == kNoRow) return Json();
      const Location place = log.locate(row);
      const std::string number = (place.line != 0 ? "line " : "row ") + std::to_string(place.line + place.row);
      return Json(place.file == log.table->name ? number : place.file + " " + number);
    });
  }
}

void RowExport::add_column(std::string name, std::function<Json(Row)> value) {
  if (std::ranges::count(names_, name) != 0) return;
  names_.push_back(std::move(name));
  values_.push_back(std::move(value));
}

void RowExport::add_answers(const Pairs& pairs, size_t model) {
  const Answers& answers = pairs.models[model];
  const std::string key = kModelKeys.at(model);
  add_column(key, [&pairs, &answers, model](Row row) {
    return answer_json(pairs, pairs.answered(model, row) ? answers.prediction[row] : Cell());
  });
  if (answers.score) add_column(key + "_score", [&answers](Row row) { return json_number(answers.score.number(row)); });
  if (std::ranges::all_of(rows_, [&](Row row) { return pairs.answered(model, row); })) return;
  add_column(key + "_state", [&answers](Row row) {
    return std::array{"answered", "failed", "absent"}.at(static_cast<size_t>(answers.states[row]));
  });
}

Json RowExport::next_rows(size_t most) {
  Json page = Json::array();
  for (; next_ < rows_.size() && page.size() < most; ++next_) {
    Json row = Json::array();
    for (const auto& value : values_) row.push_back(value(rows_[next_]));
    page.push_back(std::move(row));
  }
  return page;
}

Json export_field(const Table& table, const std::string& name, const std::string& setting) {
  const Field field = table.find(name);
  if (!field.cells) fail_no_field(table, name, {.setting = setting});
  Values values({.label_case = LabelCase::keep});
  const Column cells = values.labels({.table = &table, .rows = RowMap(table.rows)}, field).cells;
  Json all = Json::array();
  Column::scan(table.rows, [&](Row, Cell cell) { all.push_back(cell_json(cell, values.vocabulary())); }, cells);
  return all;
}

}  // namespace shadowgate
