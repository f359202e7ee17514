#pragma once

#include <ankerl/unordered_dense.h>

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/short_text.hpp"
#include "table/cell.hpp"
#include "table/paged.hpp"
#include "table/uuid.hpp"

namespace shadowgate {

// The texts that cells point to.
class TextPool {
 public:
  // Equal texts get equal cells.
  Cell intern(std::string_view text);
  // For ids, which seldom repeat and so are not worth a look-up.
  Cell append(std::string_view text);
  // The same, but packed for as long as all are UUIDs. Reading one as text unpacks them all.
  Cell append_id(std::string_view text);
  [[nodiscard]] bool is_packed() const { return uuids_.size() != 0; }
  [[nodiscard]] Uuid packed(Cell cell) const { return uuids_[cell.text_index()]; }

  std::string_view operator[](Cell cell) const {
    // NOLINTNEXTLINE(cppcoreguidelines-pro-type-const-cast): the texts stay the same.
    if (is_packed()) const_cast<TextPool*>(this)->unpack();
    const Place place = texts_[cell.text_index()];
    return {blocks_[place.block].bytes.get() + place.offset, static_cast<size_t>(place.size)};
  }
  [[nodiscard]] size_t size() const { return texts_.size() + uuids_.size(); }

  // Brings these cells' texts into the cache together.
  void prefetch_texts(std::span<const Cell> cells) const;

  // Any cell as a user would write it.
  [[nodiscard]] std::string spell(Cell cell) const;
  // Depends on the value alone, not on the order in which texts arrived.
  [[nodiscard]] uint64_t hash(Cell cell) const { return cell.is_text() ? hash_text((*this)[cell]) : cell.bits(); }
  // Numbers first, then texts by their bytes, then missing.
  [[nodiscard]] bool less(Cell a, Cell b) const;

  // For a parcel: a pool to be filled through its buffers, and then only read.
  static TextPool blank(size_t texts, bool is_packed, const std::vector<size_t>& block_sizes);
  [[nodiscard]] std::vector<size_t> block_sizes() const;
  void list_buffers(std::vector<std::span<char>>& buffers);

 private:
  struct Free {
    void operator()(char* block) const { ::operator delete(block); }
  };

  struct Block {
    std::unique_ptr<char, Free> bytes;
    size_t used = 0;
  };
  // No pointers, so that a pool can be copied to another instance.
  struct Place {
    uint64_t block : 15;
    uint64_t offset : 20;
    uint64_t size : 29;
  };

  Cell intern_new(std::string_view text);
  void add_block(size_t size);
  void unpack();

  std::vector<Block> blocks_;
  size_t room_ = 0;  // in the last block
  Paged<Place> texts_;
  Paged<Uuid> uuids_;
  ankerl::unordered_dense::map<std::string_view, Cell, QuickHash, SameText> interned_;
};

}  // namespace shadowgate
