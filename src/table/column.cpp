#include "table/column.hpp"

#include <ankerl/unordered_dense.h>

#include "base/short_text.hpp"

namespace shadowgate {

namespace {

std::vector<Row> first_rows_of_bytes(const ColumnWriter& cells) {
  std::vector<Row> rows;
  std::array<bool, 256> seen{};
  for_each_block(cells.size(), ColumnWriter::kPage, [&](Row first, Row count) {
    const uint8_t* codes = cells.codes(first);
    const char* bytes = reinterpret_cast<const char*>(codes);
    for (Row i = 0; i < count; ++i) {
      // Sixteen zeros and ones at a time, once both have been seen.
      while (seen[0] && seen[1] && i + 16 < count &&
             ((load<uint64_t>(bytes + i) | load<uint64_t>(bytes + i + 8)) & 0xFEFEFEFEFEFEFEFE) == 0)
        i += 16;
      if (seen[codes[i]]) continue;
      seen[codes[i]] = true;
      rows.push_back(first + i);
    }
  });
  return rows;
}

std::vector<Row> first_rows_of_words(const ColumnWriter& cells) {
  std::vector<Row> rows;
  std::vector<uint8_t> seen(ColumnWriter::kWideCodes + 1);
  std::vector<Row> codes(ColumnWriter::kPage);
  for_each_block(cells.size(), ColumnWriter::kPage, [&](Row first, Row count) {
    if (seen.back() != 0) return;
    cells.read_wide_codes(first, count, codes.data());
    for (Row i = 0; i < count; ++i) {
      if (seen[codes[i]] != 0) continue;
      seen[codes[i]] = 1;
      rows.push_back(first + i);
    }
  });
  return seen.back() == 0 ? rows : std::vector<Row>();
}

}  // namespace

RowMap RowMap::pick(const RowMap& picks) const {
  if (in_place()) return picks;
  std::vector<Row> rows(picks.size());
  for_each_row(rows.size(), [&](Row row) { rows[row] = picks[row] == kNoRow ? kNoRow : (*this)[picks[row]]; });
  return RowMap(std::move(rows));
}

RowMap RowMap::padded(size_t size) const {
  if (size == size_) return *this;
  std::vector<Row> rows(size, kNoRow);
  for_each_row(size_, [&](Row row) { rows[row] = (*this)[row]; });
  return RowMap(std::move(rows));
}

std::optional<RowMap> RowMap::inverse(size_t source_rows) const {
  std::vector<Row> places(source_rows, kNoRow);
  bool is_unique = true;
  for_each_row(size_, [&](Row row) { is_unique &= std::exchange(places[(*this)[row]], row) == kNoRow; });
  if (!is_unique) return std::nullopt;
  return RowMap(std::move(places));
}

Column::Column(ColumnWriter cells)
    : store_(std::make_shared<Store>(Store{.cells = std::move(cells)})), palette_(store_, &ColumnWriter::kPalette) {}

const std::vector<Row>& Column::first_rows() const {
  std::optional<std::vector<Row>>& rows = store_->first_rows;
  if (!rows && width() == 1) rows = first_rows_of_bytes(store_->cells);
  if (!rows) rows = width() == 4 ? first_rows_of_words(store_->cells) : std::vector<Row>();
  return *rows;
}

bool Column::has_values() const {
  return size() > 0 && (!(*this)[0].is_missing() || any([](Cell cell) { return !cell.is_missing(); }));
}

bool Column::has_missing() const {
  if (width() == 4) return store_->cells.has_missing_word();
  return any([](Cell cell) { return cell.is_missing(); });
}

std::vector<Occurrence> Column::distinct(Among among, size_t most) const {
  std::vector<Occurrence> found;
  ankerl::unordered_dense::set<uint64_t, QuickHash> seen;
  for_each_value([&](Row row, Cell cell) {
    if ((among == Among::non_numbers && cell.is_number()) || cell.is_missing() || found.size() == most) return;
    if (seen.insert(cell.bits()).second) found.push_back({.cell = cell, .row = row});
  });
  return found;
}

Column Column::translated(Among among, const std::function<Cell(Occurrence)>& translate) const {
  ankerl::unordered_dense::map<uint64_t, Cell, QuickHash> changes;
  for (const Occurrence& value : distinct(among)) {
    if (const Cell changed = translate(value); changed != value.cell) changes.emplace(value.cell.bits(), changed);
  }
  if (changes.empty()) return *this;
  const auto change = [&](Cell cell) {
    const auto found = changes.find(cell.bits());
    return found == changes.end() ? cell : found->second;
  };
  if (first_rows().empty()) return generate(size(), [&](Row row) { return change((*this)[row]); });
  if (!is_coded()) {
    std::vector<Cell> by_code;
    for (const Row row : first_rows()) {
      Row code = 0;
      store_->cells.read_wide_codes(row, 1, &code);
      by_code.resize(std::max<size_t>(by_code.size(), code + 1));
      by_code[code] = change((*this)[row]);
    }
    return Column(
        generate(by_code.size(), [&](Row code) { return by_code[code]; }).store_->cells.gather(store_->cells));
  }

  ColumnWriter::Palette palette = *palette_;
  for (Cell& cell : palette) cell = change(cell);
  Column result = *this;
  result.palette_ = std::make_shared<const ColumnWriter::Palette>(palette);
  return result;
}

Column Column::gather(const RowMap& rows) const {
  if (!store_ || rows.in_place()) return *this;
  Column gathered(store_->cells.gather(rows.moved_rows()));
  if (*palette_ != ColumnWriter::kPalette) gathered.palette_ = palette_;
  return gathered;
}

bool Column::operator==(const Column& other) const {
  if (size() != other.size() || size() == 0) return size() == other.size();
  if ((*this)[0] != other[0]) return false;
  if (*palette_ == *other.palette_ && store_->cells.has_same_bytes(other.store_->cells)) return true;
  bool same = true;
  scan(size(), [&](Row, Cell a, Cell b) { same &= a == b; }, *this, other);
  return same;
}

}  // namespace shadowgate
