#include "pair/values.hpp"

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "pair/timestamps.hpp"
#include "table/spelling.hpp"

namespace shadowgate {
namespace {

constexpr auto kTexts = Column::Among::non_numbers;

bool is_word(std::string_view text) {
  return !means_missing(text) && !may_mean_missing(text) && !parse_boolean(text).has_value() && !parse_number(text) &&
         !parse_grouped_number(text, '.') && !parse_grouped_number(text, ',');
}

Typed gathered(const Log& log, const Field& field) {
  return {.cells = field.cells.gather(log.rows), .log = log, .field = field.name};
}

}  // namespace

Field field_of(const Log& log, Role role) {
  return log[role].fields.empty() ? Field() : log.table->find(log[role].fields.front());
}

double failure_in(Cell cell, const TextPool& texts) {
  if (cell.is_missing() || cell.is_nested()) return cell.is_nested() ? 1 : 0;
  if (cell.is_number()) return cell.number();
  const std::string_view text = texts[cell];
  // CSV and Parquet give an empty list or object as text.
  const bool is_nothing =
      means_missing(text) || text == "[]" || text == "{}" || may_mean_missing(text) || parse_boolean(text) == false;
  return is_nothing ? 0 : parse_number(text).value_or(1);
}

void Typed::fail(Row row, const std::string& cause_and_remedy) const {
  throw Error(ErrorCode::invalid_data, log.locate(row, field), cause_and_remedy);
}

std::string Values::quoted(Cell cell) const {
  return cell.is_text() ? quote(vocabulary_[cell]) : vocabulary_.spell(cell);
}

Cell Values::label(std::string_view text) {
  if (means_missing(text)) return {};
  if (const std::optional<bool> flag = parse_boolean(text)) return Cell::of_number(*flag ? 1 : 0);
  if (const std::optional<double> number = parse_lossless_number(text); number && std::isfinite(*number)) {
    return Cell::of_number(*number);
  }
  if (const std::string_view digits = integer_digits(text); !digits.empty()) return vocabulary_.intern(digits);
  return label_case_ == LabelCase::ignore ? vocabulary_.intern(fold_case(text)) : vocabulary_.intern(text);
}

Cell Values::literal(const Json& value) {
  return value.is_string() ? label(trim(value.get_ref<const std::string&>())) : label(to_text(value));
}

// "1,234" and "1.234" can each be read two ways. Another value of the same column must show which.
char Values::find_decimal_mark(const Typed& raw, const TextPool& texts) const {
  if (decimal_mark_) return *decimal_mark_;
  Row point = kNoRow;
  Row comma = kNoRow;
  Row doubtful = kNoRow;
  for (const auto& [cell, row] : raw.cells.distinct(kTexts)) {
    const std::optional<double> with_point = parse_grouped_number(texts[cell], '.');
    const std::optional<double> with_comma = parse_grouped_number(texts[cell], ',');
    if (with_point == with_comma) continue;
    Row& evidence = !with_comma ? point : (!with_point ? comma : doubtful);
    evidence = std::min(evidence, row);
  }
  if (comma == kNoRow && doubtful == kNoRow) return '.';
  point = std::min(point, raw.cells.find(std::mem_fn(&Cell::is_fraction)));
  if (point != kNoRow && comma != kNoRow) {
    raw.fail(std::max(point, comma), "the column has both " + quote(texts.spell(raw.cells[point])) + " and " +
                                         quote(texts.spell(raw.cells[comma])) + ". Use one decimal mark throughout.");
  }
  if (point == kNoRow && comma == kNoRow) {
    raw.fail(doubtful, "in " + quote(texts[raw.cells[doubtful]]) +
                           " the mark could set off decimals or thousands. Set data.decimal_mark to point or comma.");
  }
  return comma == kNoRow ? '.' : ',';
}

Typed Values::read(const Log& log, const Field& field, const Mapping& mapping, Reading reading) {
  Typed typed = gathered(log, field);
  const std::vector<Occurrence> texts = typed.cells.distinct(kTexts);
  bool has_words = false;
  for (const auto& [cell, row] : texts) {
    if (cell.is_nested()) {
      typed.fail(row, "a list or an object stands where one value should. Name the part that you mean, such as " +
                          quote(field.name + "[0]") + ", or use " + quote(field.name + "[*]") + " for a batch.");
    }
    has_words = has_words || is_word((*field.texts)[cell]);
  }
  if (mapping.map) reading = Reading::label;
  // Among numbers a word is the fault, and "NA" is still missing.
  const bool is_numeric = !has_words || reading != Reading::label;
  const char decimal_mark = is_numeric && !texts.empty() ? find_decimal_mark(typed, *field.texts) : '.';

  const auto meaning = [&](Occurrence value) {
    const std::string_view text = (*field.texts)[value.cell];
    if (!is_numeric || (mapping.map && mapping.map->contains(text))) return label(text);
    if (may_mean_missing(text)) return Cell();
    if (reading == Reading::number && parse_boolean(text).has_value()) return vocabulary_.intern(text);
    if (reading == Reading::label && parse_number(text) && !parse_lossless_number(text)) return label(text);
    std::optional<double> number = parse_grouped_number(text, decimal_mark);
    if (!number) number = parse_number(text);
    return number ? Cell::of_number(*number) : label(text);
  };
  if (!texts.empty()) typed.cells = typed.cells.translated(kTexts, meaning);
  if (mapping.map) apply_map(typed, mapping);
  return typed;
}

void Values::apply_map(Typed& typed, const Mapping& mapping) {
  ankerl::unordered_dense::map<uint64_t, Cell> map;
  const Json entries = mapping.map.value_or(Json::object());
  for (const auto& [from, to] : entries.items()) map[label(trim(from)).bits()] = literal(to);
  typed.cells = typed.cells.translated(Column::Among::all_values, [&](Occurrence value) {
    if (const auto found = map.find(value.cell.bits()); found != map.end()) return found->second;
    if (!mapping.rest) {
      typed.fail(value.row, quoted(value.cell) + " is not in " + mapping.setting + ".map. Add it, or give a default.");
    }
    return literal(*mapping.rest);
  });
}

Typed Values::labels(const Log& log, const Field& field, const Mapping& mapping) {
  return read(log, field, mapping, Reading::label);
}

Typed Values::labels(const Log& log, Role role) { return labels(log, field_of(log, role), log[role]); }

void Values::require_numbers(const Typed& typed, const std::string& role) const {
  const Row row = typed.cells.find([](Cell cell) { return !cell.is_missing() && !std::isfinite(cell.number()); });
  if (row == kNoRow) return;
  typed.fail(row, quoted(typed.cells[row]) + " is not a finite number, which " + role +
                      " must be. Correct it, or name another field in columns." + role + ".");
}

Typed Values::numbers(const Log& log, const Field& field, const Mapping& mapping) {
  const bool allows_booleans = mapping.role == "grade" || mapping.role == "score";
  Typed typed = read(log, field, mapping, allows_booleans ? Reading::number_or_boolean : Reading::number);
  require_numbers(typed, mapping.role);
  return typed;
}

Typed Values::numbers(const Log& log, Role role) { return numbers(log, field_of(log, role), log[role]); }

Typed Values::amounts(const Log& log, Role role) {
  // Nearly every column of amounts is sound as it stands, which one pass shows.
  const Field field = field_of(log, role);
  const auto is_odd = [](Cell cell) { return !cell.is_missing() && !(cell.number() >= 0 && cell.number() < HUGE_VAL); };
  const bool is_short = field.cells.width() == 4 && field.texts->size() == 0;
  if (!log[role].map && (is_short || !field.cells.any(is_odd))) return gathered(log, field);

  Typed typed = numbers(log, role);
  if (const Row row = typed.cells.find(is_odd); row != kNoRow) {
    typed.fail(row, quoted(typed.cells[row]) + " is negative, which " + log[role].role +
                        " cannot be. Correct it, or leave it empty if it is not known.");
  }
  return typed;
}

Typed Values::failures(const Log& log) {
  const Field field = field_of(log, Role::error);
  const bool is_mapped = log[Role::error].map.has_value();
  Typed typed = is_mapped ? labels(log, Role::error) : gathered(log, field);
  typed.cells = typed.cells.translated(Column::Among::all_values, [&](Occurrence value) {
    const double number = failure_in(value.cell, is_mapped ? vocabulary_ : *field.texts);
    if (number != 0 && number != 1) {
      typed.fail(value.row, format_exact(number) +
                                " could mean success or failure. Say which in columns.error, as in " + R"({"field": )" +
                                quote(field.name) + R"(, "map": {"200": false}, "default": true}.)");
    }
    return Cell::of_number(number);
  });
  return typed;
}

Typed Values::times(const Log& log, const Field& field, const Mapping& mapping) {
  Typed typed = mapping.map ? labels(log, field, mapping) : gathered(log, field);
  if (typed) read_timestamps(typed, mapping.map ? vocabulary_ : *field.texts);
  return typed;
}

void Values::check_case(std::span<const Typed* const> columns) const {
  if (label_case_ != LabelCase::error) return;
  ankerl::unordered_dense::map<std::string, Cell> spellings;
  for (const Typed* column : columns) {
    for (const auto& [cell, row] : column->cells.distinct(kTexts)) {
      const Cell first = spellings.emplace(fold_case(vocabulary_[cell]), cell).first->second;
      if (first == cell) continue;
      column->fail(row, quoted(cell) + " and " + quoted(first) +
                            " differ only in letter case. Set data.label_case to ignore (one label) or keep (two).");
    }
  }
}

}  // namespace shadowgate
