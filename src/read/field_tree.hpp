#pragma once

#include <ankerl/unordered_dense.h>

#include <deque>
#include <string>
#include <vector>

#include "read/json_skeleton.hpp"
#include "table/table.hpp"

namespace shadowgate {

// What to keep of a log.
struct ReadPlan {
  enum class Kind : uint8_t {
    value,
    id,     // compared exactly, so only plain integers become numbers
    scores  // may be an array or an object of numbers
  };
  struct Wanted {
    std::string path;
    Kind kind = Kind::value;
  };

  std::vector<Wanted> fields;
  // If the first row lacks this field, fields that look like ids are kept, to check a pairing by position.
  std::string default_id;
  // A preview keeps every field, of this many rows.
  size_t preview_rows = 0;
  size_t most_rows = SIZE_MAX;
  // A log that has this field is a table of counts, of which every field and row is kept.
  std::string marker;
};

bool looks_like_id(std::string_view name);

// Where the values of one wanted field gather.
struct Sink {
  Field field;
  ColumnWriter cells;
  ReadPlan::Kind kind = ReadPlan::Kind::value;
  bool batched = false;
};

struct Node;

// The bytes that led to the next value last time, such as `, "score": `. Most rows repeat them.
struct Guess {
  BytePattern text;
  uint8_t newlines = 0;
  Node* member = nullptr;  // null if the object ended
};

// A path that the log has shown so far.
struct Node {
  Sink* sink = nullptr;        // if it is wanted
  bool descends = false;       // something inside it is wanted
  bool opens_numbers = false;  // a path leads even into a number, as a batch of one or a line of CSV
  bool wants_index = false;    // by position, as in "[0]" or "[*]"
  Guess after;                 // what follows this member
  Guess first;                 // how this object starts
  Node* each = nullptr;        // "[*]"
  Node* as_base64 = nullptr;   // "[base64]"
  Node* as_csv = nullptr;      // "[csv]"
  JsonSkeleton skeleton;       // if it is not read
  std::string path;
  size_t depth = 0;
  bool guard_only = false;  // wanted only because it looks like an id

  ankerl::unordered_dense::map<std::string, Node*, QuickHash, SameText> members;
  std::vector<Node*> elements;

  [[nodiscard]] bool is_read() const { return sink != nullptr || descends; }
};

// Matches the keys of a log against the wanted paths, once for each different key.
class FieldTree {
 public:
  explicit FieldTree(ReadPlan plan);

  Node& root() { return nodes_.front(); }
  Node& member(Node& parent, std::string_view key) {
    const auto found = parent.members.find(key);
    return found == parent.members.end() ? add_member(parent, key) : *found->second;
  }
  Node& field(std::string_view name) { return member(root(), name); }
  Node& element(Node& parent, size_t index);

  // Whether the plan asks for this top-level name, or for something inside it.
  [[nodiscard]] bool wants(std::string_view name) const;
  void drop_guards_if_id_seen();

  [[nodiscard]] bool is_preview() const { return plan_.preview_rows != 0; }
  [[nodiscard]] size_t most_rows() const { return plan_.most_rows; }
  [[nodiscard]] bool has_batches() const;
  std::deque<Sink>& sinks() { return sinks_; }
  [[nodiscard]] std::vector<std::string> names_seen() const;

 private:
  Node& add_member(Node& parent, std::string_view key);
  Node& add_node(Node& parent, const std::string& step, std::string_view member);
  void match(Node& node);
  void keep_all();
  void add_sink(Node& node, ReadPlan::Kind kind);

  ReadPlan plan_;
  std::deque<Node> nodes_;
  std::deque<Sink> sinks_;
  Node ignored_;
  bool keeps_all_ = false;
};

}  // namespace shadowgate
