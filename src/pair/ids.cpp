#include "pair/ids.hpp"

#include <algorithm>

#include "base/hash.hpp"
#include "base/text.hpp"

namespace shadowgate {

namespace {

// A UUID hashes alike whether or not its log has it packed.
[[gnu::always_inline]] inline uint64_t hash_of(Cell cell, const TextPool& texts) {
  if (!cell.is_text()) return mix(cell.bits());
  if (texts.is_packed()) return texts.packed(cell).hash();
  const std::optional<Uuid> uuid = Uuid::parse(texts[cell]);
  return uuid ? uuid->hash() : QuickHash()(texts[cell]);
}

[[gnu::always_inline]] inline bool same_id(Cell a, const TextPool& a_texts, Cell b, const TextPool& b_texts) {
  if (!a.is_text() || !b.is_text()) return a == b;
  if (a_texts.is_packed() && b_texts.is_packed()) return a_texts.packed(a) == b_texts.packed(b);
  return same_text(a_texts[a], b_texts[b]);
}

}  // namespace

Ids Ids::of(const Log& log) {
  const Mapping& mapping = log[Role::id];
  std::vector<Field> parts;
  bool has_id_in_batch = false;
  for (const std::string& name : mapping.fields) {
    parts.push_back(log.table->find(name));
    has_id_in_batch |= name.contains("[*]");
    if (parts.back().cells) continue;
    if (mapping.is_named()) fail_no_field(*log.table, name, mapping);
    return {};
  }
  if (!parts.empty() && log.table->batch_index && !has_id_in_batch) {
    parts.push_back({.name = "[*]", .cells = log.table->batch_index, .texts = std::make_shared<TextPool>()});
  }
  return Ids(std::move(parts));
}

[[gnu::noinline]] void Ids::hash_rows(std::span<const Row> rows, uint64_t* hashes) const {
  std::array<Cell, kBlock> cells;
  for (const Field& part : parts_) {
    const bool is_first = &part == parts_.data();
    const TextPool& texts = *part.texts;
    part.cells.read(rows, cells.data());
    for (size_t i = 0; i < rows.size(); ++i) {
      const uint64_t own = hash_of(cells[i], texts);
      hashes[i] = is_first ? own : combine(hashes[i], own);
    }
  }
}

bool Ids::equal(Row row, const Ids& other, Row other_row) const {
  for (size_t i = 0; i < parts_.size(); ++i) {
    const Field& theirs = other.parts_[i];
    if (!same_id(parts_[i].cells[row], *parts_[i].texts, theirs.cells[other_row], *theirs.texts)) return false;
  }
  return true;
}

[[gnu::noinline]] void Ids::strike_unequal(std::span<const Row> rows, const Ids& other, const Row* other_rows,
                                           Row* marks) const {
  std::array<Cell, kBlock> own;
  std::array<Cell, kBlock> theirs;
  for (size_t part = 0; part < parts_.size(); ++part) {
    const TextPool& own_texts = *parts_[part].texts;
    const TextPool& their_texts = *other.parts_[part].texts;
    parts_[part].cells.read(rows, own.data());
    other.parts_[part].cells.read({other_rows, rows.size()}, theirs.data());
    their_texts.prefetch_texts(std::span(theirs).first(rows.size()));
    for (size_t i = 0; i < rows.size(); ++i) {
      if (!same_id(own[i], own_texts, theirs[i], their_texts)) marks[i] = kNoRow;
    }
  }
}

bool Ids::same_sequence(const RowMap& rows, const Ids& other, const RowMap& other_rows) const {
  bool same = rows.size() == other_rows.size();
  const auto is_numeric = [](const Field& part) { return part.texts->size() == 0; };
  if (rows.in_place() && other_rows.in_place() && std::ranges::all_of(parts_, is_numeric)) {
    return std::ranges::equal(parts_, other.parts_, {}, &Field::cells, &Field::cells);
  }
  for_each_block(rows.size(), kBlock, [&](Row first, Row count) {
    if (!same) return;
    std::array<Row, kBlock> own{};
    std::array<Row, kBlock> theirs{};
    std::array<Row, kBlock> marks{};
    for (Row i = 0; i < count; ++i) {
      own[i] = rows[first + i];
      theirs[i] = other_rows[first + i];
    }
    strike_unequal(std::span(own).first(count), other, theirs.data(), marks.data());
    same = std::ranges::count(marks, kNoRow) == 0;
  });
  return same;
}

std::string Ids::spell(Row row) const {
  std::string text;
  for (const Field& part : parts_) text += (text.empty() ? "" : "/") + part.texts->spell(part.cells[row]);
  return text;
}

std::string Ids::describe(Row row) const {
  std::string names;
  for (const Field& part : parts_) names += (names.empty() ? "" : "/") + part.name;
  return printable(names) + " " + quote(spell(row));
}

void Ids::require_in_every_row(const Log& log) const {
  const auto is_unusable = [](Cell cell) { return cell.is_missing() || cell.is_nested(); };
  for (const Field& part : parts_) {
    if (!part.cells.has_missing() && (part.cells.width() < sizeof(Cell) || !part.cells.any(is_unusable))) continue;
    const Row row = part.cells.gather(log.rows).find(is_unusable);
    if (row == kNoRow) continue;
    throw Error(
        ErrorCode::invalid_data, log.locate(row, part.name),
        "the id is missing, or is not a single value, so the row cannot be paired. Give it an id, or remove it.");
  }
}

}  // namespace shadowgate
