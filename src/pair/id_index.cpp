#include "pair/id_index.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

namespace shadowgate {

template <class IsMatch>
[[gnu::always_inline]] inline size_t IdIndex::probe(uint64_t hash, IsMatch is_match) const {
  for (size_t slot = home_of(hash);; slot = slot + 1 == slots_.size() ? 0 : slot + 1) {
    if (slots_[slot] == kEmpty) return slot;
    if ((slots_[slot] ^ static_cast<uint32_t>(hash)) <= number_mask_ && is_match(number_in(slot))) return slot;
  }
}

const Ids& IdIndex::owner_of(Row number) const {
  auto owner = owners_.rbegin();
  while (owner->first > number) ++owner;
  return *owner->second;
}

[[gnu::always_inline]] inline size_t IdIndex::find_slot(uint64_t hash, const Ids& ids, Row row) const {
  return probe(hash, [&](Row number) { return ids.equal(row, owner_of(number), first_row_of(number)); });
}

[[gnu::noinline]] void IdIndex::make_room(size_t ids) {
  room_ = ids + (ids / 4) + kBlock;
  number_mask_ = static_cast<uint32_t>(std::bit_ceil(room_ + 1) - 1);
  slots_ = std::vector<uint32_t>();
  slots_.resize(room_ + (room_ / 2));
  Block block{};
  for (Row first = 0; first < size_; first += block.count) {
    const Ids& owner = owner_of(first);
    for (block.count = 0; block.count < std::min(kBlock, size_ - first) && &owner_of(first + block.count) == &owner;
         ++block.count)
      block.rows[block.count] = first_row_of(first + block.count);
    hash_block(block, owner);
    for (Row i = 0; i < block.count; ++i)
      slots_[probe(block.hashes[i], [](Row) { return false; })] = slot_for(block.hashes[i], first + i);
  }
}

[[gnu::noinline]] void IdIndex::hash_block(Block& block, const Ids& ids) const {
  ids.hash_rows(std::span(block.rows).first(block.count), block.hashes.data());
  prefetch(block.count, [&](Row i) { return slots_[home_of(block.hashes[i])]; });
}

[[gnu::noinline]] void IdIndex::start_block(Block& block, const Ids& ids, const RowMap& rows, Row first,
                                            Row count) const {
  block.count = count;
  for (Row i = 0; i < count; ++i) block.rows[i] = rows[first + i];
  hash_block(block, ids);
  block.numbers.fill(kNoRow);
}

// Nearly every match is the first slot with the same bits of hash, and these are confirmed together.
[[gnu::noinline]] void IdIndex::match_first_log(Block& block, const Ids& ids) const {
  const Row numbers_of_first_log = owners_.size() > 1 ? owners_[1].first : size_;
  if (numbers_of_first_log == 0) return;
  std::array<Row, kBlock> first_rows{};
  for (Row i = 0; i < block.count; ++i) block.numbers[i] = number_in(probe(block.hashes[i], [](Row) { return true; }));
  for (Row i = 0; i < block.count; ++i) {
    if (block.numbers[i] >= numbers_of_first_log) block.numbers[i] = 0;
    first_rows[i] = first_row_of(block.numbers[i]);
  }
  ids.strike_unequal(std::span(block.rows).first(block.count), *owners_[0].second, first_rows.data(),
                     block.numbers.data());
}

[[gnu::noinline]] void IdIndex::add_rest(Block& block, const Ids& ids) {
  for (Row i = 0; i < block.count; ++i) {
    if (block.numbers[i] != kNoRow) continue;
    const size_t slot = find_slot(block.hashes[i], ids, block.rows[i]);
    if (slots_[slot] == kEmpty) {
      slots_[slot] = slot_for(block.hashes[i], size_);
      if (in_place_ == size_ && block.rows[i] == size_) {
        ++in_place_;
      } else {
        moved_first_rows_.push(block.rows[i]);
      }
      ++size_;
    }
    block.numbers[i] = number_in(slot);
  }
}

RowMap IdIndex::number(const Ids& ids, const RowMap& rows) {
  owners_.emplace_back(size_, &ids);
  std::vector<Row> numbers;  // empty while each is its row's own
  Block block{};
  for_each_block(rows.size(), kBlock, [&](Row first, Row count) {
    if (size_ + count > room_) make_room(size_ + rows.size() - first);
    start_block(block, ids, rows, first, count);
    if (owners_.size() > 1) match_first_log(block, ids);
    add_rest(block, ids);
    if (numbers.empty()) {
      if (owners_.size() == 1 && size_ == first + count) return;
      numbers.resize(rows.size());
      std::iota(numbers.data(), numbers.data() + first, 0);
    }
    std::copy_n(block.numbers.begin(), count, numbers.data() + first);
  });
  return numbers.empty() ? RowMap(rows.size()) : RowMap(std::move(numbers));
}

std::vector<Row> IdIndex::look_up(const Ids& ids, const RowMap& rows) const {
  std::vector<Row> numbers(rows.size(), kNoRow);
  Block block{};
  for_each_block(size_ == 0 ? 0 : rows.size(), kBlock, [&](Row first, Row count) {
    start_block(block, ids, rows, first, count);
    match_first_log(block, ids);
    for (Row i = 0; i < count; ++i) {
      const Row found = block.numbers[i];
      numbers[first + i] = found != kNoRow ? found : number_in(find_slot(block.hashes[i], ids, block.rows[i]));
    }
  });
  return numbers;
}

}  // namespace shadowgate
