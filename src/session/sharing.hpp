#pragma once

#include "session/session.hpp"
#include "table/parcel.hpp"

namespace shadowgate {

// Moves work between two instances of one request. One offers something and the other expects it; the bytes are then
// copied from the `next_bytes` of the first to those of the second.
class Sharing {
 public:
  struct Offer {
    std::string shape;
    size_t bytes = 0;
  };

  explicit Sharing(Session& session) : session_(&session) {}

  Offer offer_table(const std::string& key) {
    Table& table = session_->table_to_copy(key);
    return {to_text(describe_shape(table)), queue(buffers_of(table))};
  }
  void expect_table(const std::string& shape) {
    queue(buffers_of(session_->add_table(blank_table(Json::parse(shape)))));
  }

  // Empty after the last.
  std::span<char> next_bytes(size_t most) {
    while (!uncopied_.empty() && uncopied_.back().empty()) uncopied_.pop_back();
    if (uncopied_.empty()) return {};
    const size_t taken = std::min(most, uncopied_.back().size());
    return std::exchange(uncopied_.back(), uncopied_.back().subspan(taken)).first(taken);
  }

  // Rows that differ only in their labels fall into a few cells.
  bool has_much_to_resample() {
    const Pairs& pairs = session_->pairs();
    return pairs.models[kShadow].has_scores() || !pairs.is_classification() || pairs.weight || pairs.cluster ||
           pairs.classes.size() > 30;
  }
  void resample_as(bool is_partner) { session_->jobs().set_share(is_partner ? Share::partner : Share::leader); }
  size_t offer_resamples() { return queue_resamples(session_->jobs().give_resamples()); }
  void expect_resamples(size_t bytes) { queue_resamples(std::vector<double>(bytes / sizeof(double))); }
  void merge_resamples() { session_->jobs().take_resamples(std::exchange(resamples_, {})); }

 private:
  size_t queue(const std::vector<std::span<char>>& buffers) {
    uncopied_.assign(buffers.rbegin(), buffers.rend());
    size_t bytes = 0;
    for (const std::span<char> buffer : buffers) bytes += buffer.size();
    return bytes;
  }
  size_t queue_resamples(std::vector<double> resamples) {
    resamples_ = std::move(resamples);
    return queue({{reinterpret_cast<char*>(resamples_.data()), resamples_.size() * sizeof(double)}});
  }

  Session* session_;
  std::vector<std::span<char>> uncopied_;  // the next is last
  std::vector<double> resamples_;
};

}  // namespace shadowgate
