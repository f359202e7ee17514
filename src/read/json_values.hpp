#pragma once

#include "read/json_syntax.hpp"
#include "read/table_builder.hpp"

namespace shadowgate {

// Walks JSON values, puts the wanted ones into the table, and checks the syntax of the rest.
class JsonValues : public JsonSyntax {
 public:
  JsonValues(TableBuilder& table, const char* end, uint64_t line = 1) : JsonSyntax(end, line), table_(&table) {}

  const char* read_object(const char* p, Node& node, size_t depth = 0);
  const char* read_value(const char* p, Node& node, size_t depth = 1);

 private:
  // Reads up to the next member the slow way, and keeps those bytes as the new guess.
  Node* learn(const char*& position, Node& object, Guess& guess);
  // read_value, with the commonest cases inline.
  const char* read_usual(const char* p, Node& node, size_t depth);
  const char* read_array(const char* p, Node& node, size_t depth);
  void mark_nested(const char* p, const Node& node);

  TableBuilder* table_;
  std::string scratch_;
};

// Puts a text, from any format, into the table. If a path leads into it, it is read as JSON, base64 or CSV.
void read_any_text(TableBuilder& table, Node& node, std::string_view text, size_t depth);

// The same, with the commonest case inline: a text that is neither blank nor a list, and that no path leads into.
[[gnu::always_inline]] inline void read_text(TableBuilder& table, Node& node, std::string_view text, size_t depth = 1) {
  if (node.descends || text.empty() || text[0] == '[' || static_cast<signed char>(text[0]) <= ' ') {
    read_any_text(table, node, text, depth);
  } else if (node.sink != nullptr) {
    table.put_text(*node.sink, text);
  }
}

}  // namespace shadowgate
