#include "read/json_document.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace shadowgate {
namespace {

// pandas keeps a frame's index apart from its columns, and drops its name.
constexpr std::string_view kIndex = "index";

struct Member {
  std::string key;
  const char* value;
};

// Steps through an array or an object.
class Items {
 public:
  Items(JsonSyntax& json, const char* p) : json_(&json), p_(p), is_object_(*p == '{') {}

  // Calls visit(key, value), which returns the end of the value. False once there are no more.
  template <class Visit>
  bool next(Visit visit) {
    std::string_view key;
    const bool is_first = std::exchange(is_first_, false);
    if (!(is_object_ ? json_->next_member(p_, is_first, key, scratch_) : json_->next_element(p_, is_first))) {
      return false;
    }
    p_ = visit(key, p_);
    return true;
  }

  template <class Visit>
  const char* each(Visit visit) && {
    while (next(visit)) {
    }
    return p_;
  }

 private:
  JsonSyntax* json_;
  const char* p_;
  bool is_object_;
  bool is_first_ = true;
  std::string scratch_;
};

bool is_row_number(std::string_view key) { return !key.empty() && std::ranges::all_of(key, is_digit); }

class Document {
 public:
  Document(TableBuilder& table, JsonValues& json, const char* p) : table_(&table), json_(&json) {
    Items(json, p).each([&](std::string_view key, const char* value) {
      members_.push_back({.key = std::string(key), .value = value});
      return json.skip_value(value);
    });
  }

  bool read() {
    if (members_.empty()) return false;
    table_->places().count_rows();
    const auto all_start_with = [&](char c) {
      return std::ranges::all_of(members_, [c](const Member& member) { return *member.value == c; });
    };
    const char* columns = array_named("columns");
    const char* data = array_named("data");
    if (columns != nullptr && data != nullptr && first_inside(data) == '[') return read_split(columns, data);
    if (is_row_number(members_.front().key) && all_start_with('{')) return read_by_index();

    const bool is_wanted = std::ranges::any_of(members_, [&](const Member& m) { return fields().wants(m.key); });
    const auto holds_rows = [&](const Member& m) { return *m.value == '[' && first_inside(m.value) == '{'; };
    if (!is_wanted && std::ranges::count_if(members_, holds_rows) == 1) {
      return read_records(std::ranges::find_if(members_, holds_rows)->value);
    }
    if (all_start_with('[')) return !fields().has_batches() && read_by_column();
    if (!all_start_with('{')) return false;
    if (is_row_number(first_key(members_.front().value)) || has_wanted_column()) return read_by_column();
    return !is_wanted && !table_->is_preview() && read_by_index();
  }

 private:
  FieldTree& fields() { return table_->fields(); }
  Node& field(std::string_view name) { return fields().field(name); }
  char first_inside(const char* p) { return *json_->skip_space(p + 1); }
  void end_row() { table_->end_row(++rows_); }

  bool has_wanted_column() {
    return std::ranges::any_of(members_, [&](const Member& m) {
      return fields().wants(m.key) && field(m.key).sink != nullptr && !field(m.key).descends;
    });
  }

  const char* array_named(std::string_view key) {
    const auto found = std::ranges::find(members_, key, &Member::key);
    return found != members_.end() && *found->value == '[' ? found->value : nullptr;
  }

  std::string first_key(const char* object) {
    std::string_view key;
    std::string scratch;
    json_->next_member(object, true, key, scratch);
    return std::string(key);
  }

  const char* read_row(const char* p) {
    if (*p != '{') json_->fail(p, "a row, which is an object in { }");
    return json_->read_object(p, fields().root());
  }

  bool read_records(const char* rows) {
    Items(*json_, rows).each([&](std::string_view, const char* row) {
      row = read_row(row);
      end_row();
      return row;
    });
    return true;
  }

  bool read_by_index() {
    for (const Member& member : members_) {
      read_row(member.value);
      put_index(member.key);
      end_row();
    }
    return true;
  }

  void put_index(std::string_view key) {
    Sink* sink = field(kIndex).sink;
    if (sink != nullptr && sink->cells.size() <= table_->rows()) table_->put_text(*sink, key);
  }

  bool read_split(const char* columns, const char* data) {
    std::vector<Node*> nodes;
    Items(*json_, columns).each([&](std::string_view, const char* p) {
      std::string scratch;
      std::string_view name(p, json_->skip_value(p));
      const char* after = p + name.size();
      if (*p == '"') json_->read_string(p, name, scratch);
      nodes.push_back(&field(name));
      return after;
    });
    const bool has_index = array_named(kIndex) != nullptr && !std::ranges::contains(nodes, &field(kIndex));
    Items index(*json_, has_index ? array_named(kIndex) : data);
    Items(*json_, data).each([&](std::string_view, const char* row) {
      if (*row != '[') json_->fail(row, "a list of values");
      size_t cells = 0;
      row = Items(*json_, row).each([&](std::string_view, const char* p) {
        return cells++ < nodes.size() ? json_->read_value(p, *nodes[cells - 1]) : json_->skip_value(p);
      });
      if (cells != nodes.size()) fail_row("does not have one value for each of \"columns\"");
      if (has_index) index.next([&](std::string_view, const char* p) { return json_->read_value(p, field(kIndex)); });
      end_row();
      return row;
    });
    return true;
  }

  bool read_by_column() {
    std::vector<std::pair<Items, Node*>> columns;
    columns.reserve(members_.size());
    for (const Member& member : members_) columns.emplace_back(Items(*json_, member.value), &field(member.key));
    for (;;) {
      size_t found = 0;
      std::string row_key;
      for (auto& [items, node] : columns) {
        items.next([&](std::string_view key, const char* p) {
          if (found++ == 0) row_key = key;
          if (key != row_key) fail_row("has another key in the column " + quote(node->path));
          return json_->read_value(p, *node);
        });
      }
      if (found == 0) return true;
      if (found != columns.size()) fail_row("is missing from some of the columns");
      put_index(row_key);
      end_row();
    }
  }

  [[noreturn]] void fail_row(const std::string& fault) const {
    table_->fail({"this row " + fault + ". Save the table as records, one object a row."},
                 table_->places().at(rows_ + 1));
  }

  TableBuilder* table_;
  JsonValues* json_;
  std::vector<Member> members_;
  uint64_t rows_ = 0;
};

}  // namespace

bool read_json_document(TableBuilder& table, JsonValues& json, const char* p) {
  return Document(table, json, p).read();
}

}  // namespace shadowgate
