#pragma once

#include <vector>

#include "pair/ids.hpp"

namespace shadowgate {

// Numbers the different ids from zero, in the order in which they first appear across the logs given to it.
class IdIndex {
 public:
  // The ids must outlive the index.
  RowMap number(const Ids& ids, const RowMap& rows);
  // The same without adding any: kNoRow for an id that is new.
  [[nodiscard]] std::vector<Row> look_up(const Ids& ids, const RowMap& rows) const;
  [[nodiscard]] size_t size() const { return size_; }

 private:
  static constexpr Row kBlock = Ids::kBlock;
  static constexpr uint32_t kEmpty = 0;

  struct Block {
    Row count = 0;
    std::array<Row, kBlock> rows;
    std::array<uint64_t, kBlock> hashes;
    std::array<Row, kBlock> numbers;  // kNoRow where it is still to be found
  };

  void start_block(Block& block, const Ids& ids, const RowMap& rows, Row first, Row count) const;
  void hash_block(Block& block, const Ids& ids) const;
  void match_first_log(Block& block, const Ids& ids) const;
  void add_rest(Block& block, const Ids& ids);
  void make_room(size_t ids);

  // The first slot of the hash's run that is empty, or whose number `is_match` accepts.
  template <class IsMatch>
  [[nodiscard]] size_t probe(uint64_t hash, IsMatch is_match) const;
  [[nodiscard]] size_t find_slot(uint64_t hash, const Ids& ids, Row row) const;
  [[nodiscard]] size_t home_of(uint64_t hash) const {
    return static_cast<size_t>((hash >> 32U) * slots_.size() >> 32U);
  }
  [[nodiscard]] uint32_t slot_for(uint64_t hash, Row number) const {
    return (static_cast<uint32_t>(hash) & ~number_mask_) | (number + 1);
  }
  [[nodiscard]] Row number_in(size_t slot) const { return (slots_[slot] & number_mask_) - 1; }
  [[nodiscard]] const Ids& owner_of(Row number) const;
  [[nodiscard]] Row first_row_of(Row number) const {
    return number < in_place_ ? number : moved_first_rows_[number - in_place_];
  }

  // A number plus one, below as many bits of its hash as fit. Four bytes keep millions of them in the cache.
  std::vector<uint32_t> slots_;
  uint32_t number_mask_ = 0;
  size_t room_ = 0;
  Row size_ = 0;
  Row in_place_ = 0;  // so many numbers are also the first rows of their ids
  Paged<Row> moved_first_rows_;
  std::vector<std::pair<Row, const Ids*>> owners_;  // each log, and the first number that it could bring
};

}  // namespace shadowgate
