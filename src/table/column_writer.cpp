#include "table/column_writer.hpp"

#include <algorithm>
#include <utility>

#include "base/short_text.hpp"

namespace shadowgate {

// NOLINTNEXTLINE(bugprone-throwing-static-initialization): the lambda is noexcept.
const ColumnWriter::Palette ColumnWriter::kPalette = []() noexcept {
  Palette palette;
  for (uint32_t code = 0; code < kMissingCode; ++code) {
    palette[code] = code < kFirstText ? Cell::of_number(code) : Cell::of_text(code - kFirstText);
  }
  return palette;
}();

[[gnu::noinline]] void ColumnWriter::turn_page() {
  if (size_ / kPage == pages_.size()) pages_.emplace_back(::operator new(size_t{kPage} * width_));
  tail_ = pages_[size_ / kPage].get();
}

[[gnu::noinline]] void ColumnWriter::widen() {
  const ColumnWriter narrow = std::exchange(*this, {});
  width_ = narrow.width_ == 1 ? 4 : 8;
  for_each_row(narrow.size_, [&](Row row) { push(narrow.at(row)); });
}

[[gnu::noinline]] void ColumnWriter::push_decimal_again(uint64_t digits, unsigned decimals) {
  push_decimal(digits, decimals);
}

[[gnu::noinline]] void ColumnWriter::push_narrow(Cell cell) {
  const double number = cell.number();
  const int32_t whole = number >= 0 && number <= kWordMask ? static_cast<int32_t>(number) : -1;
  if (whole >= 0 && whole == number) {
    push_decimal(static_cast<uint32_t>(whole), 0);
  } else if (width_ == 1 && (cell.is_missing() || (cell.is_text() && cell.text_index() < kMissingCode - kFirstText))) {
    append(cell.is_text() ? static_cast<uint8_t>(kFirstText + cell.text_index()) : kMissingCode);
  } else if (width_ == 4 && cell.is_missing()) {
    append(kMissingWord);
  } else {
    widen();
    push(cell);
  }
}

void ColumnWriter::resize(size_t rows) {
  if (size_ < rows) for_each_row(rows - size_, [&](Row) { push(Cell()); });
  size_ = static_cast<Row>(rows);
  if (size_ % kPage != 0) turn_page();
}

[[gnu::noinline]] void ColumnWriter::read(Row first, Row count, const Palette& palette, Cell* cells) const {
  if (width_ == 1) {
    std::transform(place<uint8_t>(first), place<uint8_t>(first) + count, cells,
                   [&](uint8_t code) { return palette[code]; });
  } else if (width_ == 4) {
    std::transform(place<uint32_t>(first), place<uint32_t>(first) + count, cells, decode);
  } else {
    std::copy_n(place<Cell>(first), count, cells);
  }
}

[[gnu::noinline]] void ColumnWriter::read(std::span<const Row> rows, const Palette& palette, Cell* cells) const {
  if (width_ == 1) {
    std::ranges::transform(rows, cells, [&](Row row) { return palette[*place<uint8_t>(row)]; });
  } else if (width_ == 4) {
    prefetch(static_cast<Row>(rows.size()), [&](Row i) { return *place<uint32_t>(rows[i]); });
    std::ranges::transform(rows, cells, [&](Row row) { return decode(*place<uint32_t>(row)); });
  } else {
    std::ranges::transform(rows, cells, [&](Row row) { return *place<Cell>(row); });
  }
}

[[gnu::noinline]] void ColumnWriter::read_wide_codes(Row first, Row count, Row* codes) const {
  std::transform(place<uint32_t>(first), place<uint32_t>(first) + count, codes, [](uint32_t word) {
    const uint32_t tag = word >> kTagShift;
    const uint32_t code = (2 * (word & kWordMask)) + (tag == 0 ? 1 : 2);
    if (tag == 0 || tag == kTextTag) return std::min(code, kWideCodes);
    return word == kMissingWord ? 0 : kWideCodes;
  });
}

template <class T>
void ColumnWriter::gather_page_as(const ColumnWriter& source, std::span<const Row> rows, T missing) {
  std::ranges::transform(rows, static_cast<T*>(tail_),
                         [&source, missing](Row row) { return row == kNoRow ? missing : *source.place<T>(row); });
}

[[gnu::noinline]] void ColumnWriter::gather_page(const ColumnWriter& source, std::span<const Row> rows) {
  width_ = source.width_;
  turn_page();
  if (width_ == 1) gather_page_as(source, rows, kMissingCode);
  if (width_ == 4) gather_page_as(source, rows, kMissingWord);
  if (width_ == 8) gather_page_as(source, rows, Cell());
  size_ += static_cast<Row>(rows.size());
}

ColumnWriter ColumnWriter::gather(const std::vector<Row>& rows) const {
  ColumnWriter gathered;
  for_each_block(rows.size(), kPage,
                 [&](Row first, Row count) { gathered.gather_page(*this, std::span(rows).subspan(first, count)); });
  return gathered;
}

ColumnWriter ColumnWriter::gather(const ColumnWriter& coded) const {
  ColumnWriter gathered;
  std::vector<Row> codes(kPage);
  for_each_block(coded.size_, kPage, [&](Row first, Row count) {
    coded.read_wide_codes(first, count, codes.data());
    gathered.gather_page(*this, std::span(codes).first(count));
  });
  return gathered;
}

ColumnWriter ColumnWriter::blank(Row size, uint32_t width) {
  ColumnWriter column;
  column.width_ = width;
  for (; column.size_ < size; column.size_ += kPage) column.turn_page();
  column.size_ = size;
  return column;
}

void ColumnWriter::list_buffers(std::vector<std::span<char>>& buffers) {
  for (Row first = 0; first < size_; first += kPage) {
    buffers.emplace_back(static_cast<char*>(pages_[first / kPage].get()),
                         size_t{std::min(kPage, size_ - first)} * width_);
  }
}

bool ColumnWriter::has_missing_word() const {
  std::ptrdiff_t found = 0;
  for_each_block(size_, kPage, [&](Row first, Row count) {
    found += std::count(place<uint32_t>(first), place<uint32_t>(first) + count, kMissingWord);
  });
  return found != 0;
}

bool ColumnWriter::has_same_bytes(const ColumnWriter& other) const {
  bool same = size_ == other.size_ && width_ == other.width_;
  for (Row first = 0; same && first < size_; first += kPage) {
    const size_t bytes = size_t{std::min(kPage, size_ - first)} * width_;
    same = same_text({place<char>(first), bytes}, {other.place<char>(first), bytes});
  }
  return same;
}

}  // namespace shadowgate
