#include "table/text_pool.hpp"

#include <algorithm>
#include <ranges>

#include "base/rows.hpp"
#include "base/text.hpp"

namespace shadowgate {

[[gnu::flatten]] Cell TextPool::intern(std::string_view text) {
  const auto found = interned_.find(text);
  return found == interned_.end() ? intern_new(text) : found->second;
}

[[gnu::noinline]] Cell TextPool::intern_new(std::string_view text) {
  // In a sparse table the first place tried is nearly always right, which the processor can predict.
  constexpr size_t kMostKeptSparse = 10'000;
  if (interned_.empty()) interned_.max_load_factor(0.1F);
  if (interned_.size() == kMostKeptSparse) interned_.max_load_factor(0.8F);
  const Cell cell = append(text);
  interned_.emplace((*this)[cell], cell);
  return cell;
}

void TextPool::add_block(size_t size) {
  blocks_.push_back({.bytes = std::unique_ptr<char, Free>(static_cast<char*>(::operator new(size)))});
  room_ = size;
}

TextPool TextPool::blank(size_t texts, bool is_packed, const std::vector<size_t>& block_sizes) {
  TextPool pool;
  pool.texts_.resize_unfilled(is_packed ? 0 : texts);
  pool.uuids_.resize_unfilled(is_packed ? texts : 0);
  for (const size_t size : block_sizes) {
    pool.add_block(size);
    pool.blocks_.back().used = std::exchange(pool.room_, 0);
  }
  return pool;
}

std::vector<size_t> TextPool::block_sizes() const {
  return blocks_ | std::views::transform(&Block::used) | std::ranges::to<std::vector>();
}

void TextPool::list_buffers(std::vector<std::span<char>>& buffers) {
  texts_.list_buffers(buffers);
  uuids_.list_buffers(buffers);
  for (Block& block : blocks_) buffers.emplace_back(block.bytes.get(), block.used);
}

Cell TextPool::append(std::string_view text) {
  // Blocks grow to a megabyte, the most that an offset holds. A longer text fills one of its own.
  if (room_ <= text.size()) add_block(std::max(size_t{256} << std::min(blocks_.size(), size_t{12}), text.size()));
  Block& block = blocks_.back();
  copy_text(text, block.bytes.get() + block.used);
  texts_.push({.block = blocks_.size() - 1, .offset = block.used, .size = text.size()});
  block.used += text.size();
  room_ -= text.size();
  return Cell::of_text(static_cast<uint32_t>(texts_.size() - 1));
}

Cell TextPool::append_id(std::string_view text) {
  if (const std::optional<Uuid> uuid = texts_.size() == 0 ? Uuid::parse(text) : std::nullopt) {
    uuids_.push(*uuid);
    return Cell::of_text(static_cast<uint32_t>(uuids_.size() - 1));
  }
  if (is_packed()) unpack();
  return append(text);
}

[[gnu::noinline]] void TextPool::unpack() {
  const Paged<Uuid> uuids = std::exchange(uuids_, {});
  for_each_row(uuids.size(), [&](Row index) { append(uuids[index].text()); });
}

[[gnu::noinline]] void TextPool::prefetch_texts(std::span<const Cell> cells) const {
  if (size() == 0) return;
  const auto count = static_cast<Row>(cells.size());
  const auto index = [&](Row i) { return cells[i].is_text() ? cells[i].text_index() : 0; };
  if (is_packed()) {
    prefetch(count, [&](Row i) { return std::bit_cast<std::array<uint64_t, 2>>(uuids_[index(i)])[0]; });
    return;
  }
  prefetch(count, [&](Row i) { return texts_[index(i)].offset; });
  prefetch(count, [&](Row i) {
    const std::string_view text = (*this)[Cell::of_text(index(i))];
    return text.empty() ? 0 : text.front() + text.back();
  });
}

std::string TextPool::spell(Cell cell) const {
  if (cell.is_text()) return is_packed() ? packed(cell).text() : std::string((*this)[cell]);
  if (cell.is_number()) return format_exact(cell.number());
  return cell.is_missing() ? "(missing)" : "(a list or an object)";
}

bool TextPool::less(Cell a, Cell b) const {
  if (a.is_number() && b.is_number()) return a.number() < b.number();
  if (a.is_text() && b.is_text()) return (*this)[a] < (*this)[b];
  return a.is_number() || (a.is_text() && !b.is_number());
}

}  // namespace shadowgate
