#include "counts/counts_table.hpp"

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "counts/faults.hpp"
#include "table/spelling.hpp"

namespace shadowgate {
namespace {

constexpr const char* kExportAgain = "Export the query's result again, whole and unchanged.";

}  // namespace

bool is_table_of_counts(const Table& table) { return bool{table.find(kCountsMarker).cells}; }

bool counts_a_wide_log(const Table& table) {
  const Field markers = table.find(kCountsMarker);
  return table.rows > 0 && markers.texts->spell(markers.cells[0]).ends_with(kWideMark);
}

CountsTable::CountsTable(const Table& table, const Recipe& recipe, const DataPolicy& data)
    : table_(&table), data_(&data) {
  if (table.rows == 0) fail("it has no rows, so neither had the query's tables. Check their names.");
  check_marker(recipe);
  if (const std::string fault = first_text("fault"); !fault.empty())
    fail_in_source(fault, first_text("fault_id"), recipe);
  const Column sizes = counts("table_rows");
  const auto size = static_cast<double>(table.rows);
  if (const Row row = sizes.find([size](Cell cell) { return cell.number() != size; }); row != kNoRow) {
    fail("the query gave " + format_count(sizes.number(row), "row") + ", but this table has " + format_count(size) +
         ". " + kExportAgain);
  }
  require_words("kind", {"answers", "latency", "cost"});
  for (size_t source = 0; source < kSources.size(); ++source) {
    const std::string name = kSources.at(source);
    if (source != kLabels) require_words(name + "_state", {"answered", "failed", "absent", "any"});
    found_.at(source) = first_text(name + "_fields");
    const bool is_expected = source != kLabels || table.find("labels").cells;
    if (is_expected && !has(source, "rows") && !has(source, "empty"))
      fail(std::string("the list of fields is lost. ") + kExportAgain, kNoRow, name + "_fields");
    if (source != kLabels && !has(source, "rows"))
      fail("the query found no rows in the " + name + " table. Check its name.");
  }
}

void CountsTable::check_marker(const Recipe& recipe) const {
  const Field markers = field(kCountsMarker);
  const std::string expected = recipe.marker();
  for (const auto& [cell, row] : markers.cells.distinct()) {
    const std::string marker = markers.texts->spell(cell);
    if (marker == expected) continue;
    if (marker.size() < 2 || marker[0] != 'v' || !is_digit(marker[1]))
      fail(std::string("the table's format must stand here. ") + kExportAgain, row, kCountsMarker);
    fail(marker.substr(0, 3) == expected.substr(0, 3)
             ? "it was counted under a policy with other fields, filters, thresholds or task. Give that policy, or "
               "run shadowgate sql again with this one."
             : "its format, " + quote(marker) + ", is not one that this version knows. Upgrade shadowgate.");
  }
}

void CountsTable::fail(const std::string& cause_and_remedy, Row row, const std::string& column) const {
  throw Error(ErrorCode::invalid_data, table_->locate(row, column), cause_and_remedy);
}

Field CountsTable::field(const std::string& column) const {
  Field found = table_->find(column);
  if (found.cells) return found;
  return {.name = column,
          .cells = Column::generate(table_->rows, [](Row) { return Cell(); }),
          .texts = std::make_shared<TextPool>()};
}

std::string CountsTable::first_text(const std::string& column) const {
  const Field texts = field(column);
  for (const Occurrence& value : texts.cells.distinct()) {
    if (std::string text = texts.texts->spell(value.cell); !means_missing(text)) return text;
  }
  return "";
}

bool CountsTable::has(size_t source, const std::string& role) const {
  return (" " + found_.at(source) + " ").contains(" " + role + " ");
}

Column CountsTable::numbers(const std::string& column) const {
  return Values(*data_).numbers({.table = table_, .rows = RowMap(table_->rows)}, field(column), {.role = column}).cells;
}

Column CountsTable::counts(const std::string& column) const {
  Column cells = numbers(column);
  const Row row =
      cells.find([](Cell cell) { return !(cell.number() >= 0 && cell.number() == std::trunc(cell.number())); });
  if (row != kNoRow) fail(std::string("a count must stand here. ") + kExportAgain, row, column);
  return cells;
}

double CountsTable::total(const std::string& column, const RowMap& rows) const {
  const Column cells = counts(column);
  double sum = 0;
  for_each_row(rows.size(), [&](Row row) { sum += cells.number(rows[row]); });
  return sum;
}

void CountsTable::require_words(const std::string& column, const std::vector<std::string>& allowed) const {
  const Field words = field(column);
  Row wrong = words.cells.find([](Cell cell) { return cell.is_missing(); });
  for (const auto& [cell, row] : words.cells.distinct()) {
    if (std::ranges::count(allowed, words.texts->spell(cell)) == 0) wrong = std::min(wrong, row);
  }
  if (wrong != kNoRow) fail("one of these must stand here: " + list_of(allowed) + ". " + kExportAgain, wrong, column);
}

Column CountsTable::is(const std::string& column, std::string_view word) const {
  const Field words = field(column);
  return words.cells.translated(Column::Among::all_values, [&](Occurrence value) {
    return Cell::of_number(words.texts->spell(value.cell) == word ? 1 : 0);
  });
}

Column CountsTable::means(size_t model) const {
  const std::string name = kSources.at(model);
  const Column low = numbers(name + "_low");
  const Column mean = numbers(name + "_mean");
  const Column high = numbers(name + "_high");
  return Column::generate(table_->rows, [&](Row row) {
    if (mean[row].is_missing() && low[row].is_missing()) return Cell();
    if (mean[row].is_missing() || !(low.number(row) <= high.number(row)))
      fail(std::string("the mean and its range do not fit. ") + kExportAgain, row, name + "_mean");
    return Cell::of_number(std::clamp(mean.number(row), low.number(row), high.number(row)));
  });
}

RowMap CountsTable::rows_of_kind(std::string_view kind) const {
  const Column matches = is("kind", kind);
  return RowMap(table_->rows).filter([&](Row row) { return matches.number(row) == 1; });
}

}  // namespace shadowgate
