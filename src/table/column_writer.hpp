#pragma once

#include <array>
#include <memory>
#include <span>
#include <vector>

#include "base/rows.hpp"
#include "table/cell.hpp"

namespace shadowgate {

inline constexpr std::array<double, 16> kPowersOfTen{1e0, 1e1, 1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                                     1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};

// Gathers a column's cells in the least width that holds them all, because fresh memory costs more time than
// decoding does. One byte holds small integers and a few texts, as labels are. Four hold short decimals and any text.
// The pages never move: WebAssembly memory does not shrink, so a vector's doubling would stay paid for.
class ColumnWriter {
 public:
  using Palette = std::array<Cell, 256>;
  static const Palette kPalette;
  static constexpr Row kPage = 4096;

  [[nodiscard]] size_t size() const { return size_; }
  [[nodiscard]] size_t width() const { return width_; }

  // `palette` gives the meaning of one-byte cells.
  [[nodiscard]] Cell at(Row row, const Palette& palette = kPalette) const {
    if (width_ == 1) return palette[*place<uint8_t>(row)];
    return width_ == 4 ? decode(*place<uint32_t>(row)) : *place<Cell>(row);
  }

  // The rows must lie within one page.
  void read(Row first, Row count, const Palette& palette, Cell* cells) const;
  // Any rows. Their loads are kept apart from all else, so that many can wait for memory at once.
  void read(std::span<const Row> rows, const Palette& palette, Cell* cells) const;
  [[nodiscard]] const uint8_t* codes(Row first) const { return place<uint8_t>(first); }

  // Four-byte cells that are classes or segment values have small codes, which can index a table.
  static constexpr uint32_t kWideCodes = 1U << 16U;
  // The rows must lie within one page. A cell that has no such code gets kWideCodes.
  void read_wide_codes(Row first, Row count, Row* codes) const;

  [[gnu::always_inline]] void push(Cell cell) {
    if (width_ == 8) {
      append(cell);
    } else if (width_ == 4 && cell.is_text() && cell.text_index() <= kWordMask) {
      append((kTextTag << kTagShift) | cell.text_index());
    } else {
      push_narrow(cell);
    }
  }

  // The number digits / 10^decimals.
  [[gnu::always_inline]] void push_decimal(uint64_t digits, unsigned decimals) {
    if (width_ == 1 && decimals == 0 && digits < kFirstText) {
      append(static_cast<uint8_t>(digits));
    } else if (width_ == 4 && decimals < kTextTag && digits <= kWordMask) {
      append((decimals << kTagShift) | static_cast<uint32_t>(digits));
    } else if (width_ == 8) {
      append(decimal(digits, decimals));
    } else {
      widen();
      push_decimal_again(digits, decimals);
    }
  }

  static Cell decimal(uint64_t digits, unsigned decimals) {
    return Cell::of_number(static_cast<double>(static_cast<int64_t>(digits)) / kPowersOfTen[decimals]);
  }

  // Cuts the column, or pads it with missing cells.
  void resize(size_t rows);

  // The cells at these rows, with missing for kNoRow.
  [[nodiscard]] ColumnWriter gather(const std::vector<Row>& rows) const;
  // The cells at the wide codes of another column.
  [[nodiscard]] ColumnWriter gather(const ColumnWriter& coded) const;
  // For a parcel: a column to be filled through its buffers.
  static ColumnWriter blank(Row size, uint32_t width);
  void list_buffers(std::vector<std::span<char>>& buffers);

  // For a width of four.
  [[nodiscard]] bool has_missing_word() const;
  [[nodiscard]] bool has_same_bytes(const ColumnWriter& other) const;

 private:
  static constexpr uint32_t kFirstText = 128;
  static constexpr uint8_t kMissingCode = 255;
  // The top bits of a four-byte cell are its number of decimals, or one of these tags.
  static constexpr unsigned kTagShift = 28;
  static constexpr uint32_t kWordMask = (1U << kTagShift) - 1;
  static constexpr uint32_t kTextTag = 14;
  static constexpr uint32_t kMissingWord = UINT32_MAX;

  struct Free {
    void operator()(void* page) const { ::operator delete(page); }
  };

  static Cell decode(uint32_t word) {
    const uint32_t tag = word >> kTagShift;
    if (tag < kTextTag) return Cell::of_plain_number(static_cast<int32_t>(word & kWordMask) / kPowersOfTen[tag]);
    return tag == kTextTag ? Cell::of_text(word & kWordMask) : Cell();
  }

  template <class T>
  [[nodiscard]] const T* place(Row row) const {
    return static_cast<const T*>(pages_[row / kPage].get()) + (row % kPage);
  }

  template <class T>
  [[gnu::always_inline]] void append(T value) {
    const Row row = size_;
    if (row % kPage == 0) [[unlikely]] {
      turn_page();
    }
    size_ = row + 1;
    static_cast<T*>(tail_)[row % kPage] = value;
  }

  template <class T>
  void gather_page_as(const ColumnWriter& source, std::span<const Row> rows, T missing);
  void gather_page(const ColumnWriter& source, std::span<const Row> rows);
  void push_narrow(Cell cell);
  void push_decimal_again(uint64_t digits, unsigned decimals);
  void turn_page();
  void widen();

  void* tail_ = nullptr;
  Row size_ = 0;
  uint32_t width_ = 1;
  std::vector<std::unique_ptr<void, Free>> pages_;
};

}  // namespace shadowgate
