#include "table/table.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace shadowgate {
namespace {

Row first_shared_row(const std::vector<const Field*>& spellings, size_t rows) {
  for (Row row = 0; row < rows; ++row) {
    const auto has_value = [row](const Field* field) { return !field->cells[row].is_missing(); };
    if (std::ranges::count_if(spellings, has_value) > 1) return row;
  }
  return kNoRow;
}

Field coalesce(const std::vector<const Field*>& spellings, size_t rows) {
  Field merged = *spellings.front();
  merged.texts = std::make_shared<TextPool>();
  merged.cells = Column::generate(rows, [&](Row row) {
    for (const Field* field : spellings) {
      const Cell cell = field->cells[row];
      if (!cell.is_missing()) return cell.is_text() ? merged.texts->intern((*field->texts)[cell]) : cell;
    }
    return Cell();
  });
  return merged;
}

}  // namespace

std::string field_key(std::string_view name) {
  std::string key = fold_case(trim(name));
  std::ranges::replace_if(key, [](char c) { return c == ' ' || c == '-'; }, '_');
  return key;
}

Places Places::blank(std::vector<std::string> files, size_t jumps) {
  Places places;
  places.files_ = std::move(files);
  places.jumps_.resize(jumps);
  return places;
}

void Places::jump(Row row, uint64_t line) {
  jumps_.push_back({.row = row, .file = static_cast<uint32_t>(files_.size() - 1), .line = line, .by_row = by_row_});
}

Location Places::of(Row row) const {
  const Jump& jump = *std::prev(std::ranges::upper_bound(jumps_, row, {}, &Jump::row));
  Location location{.file = files_[jump.file]};
  (jump.by_row ? location.row : location.line) = jump.line + (row - jump.row);
  return location;
}

Location Places::at(uint64_t line) const {
  Location location{.file = file()};
  (by_row_ ? location.row : location.line) = line;
  return location;
}

Field Table::find(const std::string& wanted) const {
  const std::string wanted_key = field_key(wanted);
  std::vector<const Field*> spellings;
  for (const Field& field : fields) {
    if (field_key(field.name) == wanted_key) spellings.push_back(&field);
  }
  if (spellings.empty()) return {};
  if (spellings.size() == 1) return *spellings.front();

  // Spellings that never meet in a row are one field, as when the parts of a log come from different writers.
  const Row shared = first_shared_row(spellings, rows);
  if (shared == kNoRow) return coalesce(spellings, rows);
  const Field* best = std::ranges::min(
      spellings, {}, [&](const Field* field) { return std::pair(field->name != wanted, field->depth); });
  if (best->name == wanted) return *best;
  throw Error(ErrorCode::invalid_data, locate(shared),
              quote(wanted) + " could be " + quote(spellings[0]->name) + " or " + quote(spellings[1]->name) +
                  ". Name one of them exactly, under columns.");
}

std::vector<Field> Table::members(const std::string& wanted) const {
  std::vector<Field> parts;
  for (const Field& field : fields) {
    if (!field.vector.empty() && field_key(field.vector) == field_key(wanted)) parts.push_back(field);
  }
  return parts;
}

Location Table::locate(Row row, const std::string& field, const std::string& setting) const {
  Location location = row == kNoRow ? Location{.file = name} : places.of(row);
  location.log = key;
  location.field = field;
  location.setting = setting;
  return location;
}

}  // namespace shadowgate
