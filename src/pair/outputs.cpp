#include "pair/outputs.hpp"

#include "base/limits.hpp"
#include "base/text.hpp"

namespace shadowgate {

bool has_fractions(const Column& column) { return column.any(std::mem_fn(&Cell::is_fraction)); }

bool is_within_unit_range(const Column& column) {
  return !column.any([](Cell cell) { return !cell.is_missing() && !(cell.number() >= 0 && cell.number() <= 1); });
}

bool logs_scores(const Log& log) {
  if (!log.has(Role::score)) return false;
  const std::string& name = log[Role::score].fields.front();
  return log[Role::score].is_named() || log.table->find(name).cells.has_values() || !log.table->members(name).empty();
}

void read_scores(Outputs& outputs, const Log& log, Values& values) {
  const Mapping& mapping = log[Role::score];
  if (mapping.fields.size() > 1) {
    for (const std::string& name : mapping.fields) {
      const Field field = log.table->find(name);
      if (!field.cells) fail_no_field(*log.table, name, mapping);
      outputs.vector.push_back({.scores = values.numbers(log, field, mapping), .name = name, .is_positional = true});
    }
    return;
  }
  for (const Field& member : log.table->members(mapping.fields.front())) {
    Typed scores = values.numbers(log, member, mapping);
    if (!scores.cells.has_values()) continue;
    outputs.vector.push_back({.scores = std::move(scores),
                              .name = member.member,
                              .is_positional = member.name.ends_with("[" + member.member + "]")});
  }
  if (outputs.vector.size() > kMaxClasses) {
    throw Error(ErrorCode::limit_exceeded, log.table->locate(kNoRow, mapping.fields.front()),
                "it holds more than " + format_count(kMaxClasses) +
                    " scores, which is the limit. Name another field in columns.score.");
  }
  Typed single = values.numbers(log, Role::score);
  if (outputs.vector.empty()) {
    outputs.score = std::move(single);
  } else if (const Row row = single.cells.find([](Cell cell) { return !cell.is_missing(); }); row != kNoRow) {
    single.fail(row, "this row has one score, but others have one for each class. Log the same shape in every row.");
  }
}

}  // namespace shadowgate
