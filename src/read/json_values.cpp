#include "read/json_values.hpp"

#include <boost/beast/core/detail/base64.hpp>

#include "base/json.hpp"
#include "base/text.hpp"
#include "read/csv_syntax.hpp"

namespace shadowgate {
namespace {

std::string padded(std::string_view text) { return std::string(text).append("\n").append(kPadding, '\0'); }

bool has_one_element(JsonSyntax syntax, const char* p, size_t depth) {
  if (!syntax.next_element(p, true)) return false;
  p = syntax.skip_value(p, depth + 1);
  return !syntax.next_element(p, false);
}

// "[1]" is the value 1, but "[18, 25]" and "[MASK]" are labels.
bool is_wrapped_value(std::string_view text) {
  if (!text.starts_with('[') || !text.ends_with(']') || text.contains(',')) return false;
  return Json::accept(text) && text.size() > 2;
}

void read_embedded_json(TableBuilder& table, Node& node, std::string_view text, size_t depth) {
  const std::string copy = padded(text);
  JsonValues values(table, copy.data() + text.size() + 1);
  const std::string where = "in the JSON that " + quote(node.path) + " holds, ";
  try {
    const char* after = values.skip_space(values.read_value(copy.data(), node, depth + 1));
    if (after != values.end()) values.fail(after, "the end of the text");
  } catch (const OutOfInput&) {
    throw SyntaxFault{where + "the text is cut off. Restore or remove that row."};
  } catch (SyntaxFault& fault) {
    fault.cause_and_remedy.insert(0, where);
    throw;
  }
}

std::string decode_base64(const Node& node, std::string_view text) {
  namespace base64 = boost::beast::detail::base64;
  std::string bytes(base64::decoded_size(text.size() + 4), '\0');
  const auto [written, read] = base64::decode(bytes.data(), text.data(), text.size());
  if (text.find_first_not_of('=', read) != std::string_view::npos) {
    throw SyntaxFault{quote(node.path) + " holds " + quote(text) +
                      ", which is not base64. Remove [base64] from its path, or filter such rows out first."};
  }
  bytes.resize(written);
  return bytes;
}

// A list of lines, each a list of cells.
std::string csv_as_json(const Node& node, std::string_view text) {
  const std::string copy = padded(text);
  CsvSyntax syntax(copy.data() + text.size() + 1, ',');
  Json lines = Json::array();
  try {
    for (const char* p = copy.data(); p != syntax.end();) lines.push_back(syntax.read_record(p));
  } catch (const OutOfInput&) {
    throw SyntaxFault{"a quote in " + quote(node.path) + " is never closed. Mend or remove that row."};
  }
  return to_text(lines);
}

bool holds_json(const TableBuilder& table, const Node& node, std::string_view text) {
  if (!text.starts_with('[') && !text.starts_with('{')) return false;
  if (table.is_preview()) return node.descends && Json::accept(text);
  return node.descends ? node.as_csv == nullptr : is_wrapped_value(text);
}

}  // namespace

[[gnu::noinline]] void read_any_text(TableBuilder& table, Node& node, std::string_view text, size_t depth) {
  text = trim(text);
  if (text.empty()) return;
  if (holds_json(table, node, text)) {
    read_embedded_json(table, node, text, depth);
    return;
  }
  if (node.sink != nullptr) table.put_text(*node.sink, text);
  if (!node.descends) return;
  if (node.as_base64 != nullptr) read_text(table, *node.as_base64, decode_base64(node, text), depth);
  if (node.as_csv != nullptr) read_embedded_json(table, *node.as_csv, csv_as_json(node, text), depth);
  if (node.each != nullptr) {
    read_text(table, *node.each, text, depth);
    table.end_batch(node, 1);
  }
}

[[gnu::always_inline]] inline const char* JsonValues::read_usual(const char* p, Node& node, size_t depth) {
  if (*p == '"') {
    const char* stop = find_special(p + 1, '"', '\\');
    if (*stop == '"') {
      if (node.is_read()) read_text(*table_, node, {p + 1, stop}, depth);
      return stop + 1;
    }
  } else if (const ShortNumber number(p); number && !node.opens_numbers && number.end() != end()) {
    if (node.sink == nullptr || table_->put(*node.sink, number)) return number.end();
  } else if (*p == '-' && !node.is_read()) {
    if (const ShortNumber size(p + 1); size && size.end() != end()) return size.end();
  }
  return read_value(p, node, depth);
}

const char* JsonValues::read_object(const char* p, Node& node, size_t depth) {
  for (Guess* guess = &node.first;;) {
    Node* member = guess->member;
    // NOLINTNEXTLINE(readability-inconsistent-ifelse-braces): the attribute hides the brace from it.
    if (guess->text.matches(p)) [[likely]] {
      p += guess->text.size;
      if (guess->newlines != 0) set_line(line() + guess->newlines);
    } else {
      const char* position = p;  // so that p itself can stay in a register
      member = learn(position, node, *guess);
      p = position;
    }
    if (member == nullptr) return p;
    p = read_usual(p, *member, depth + 1);
    guess = &member->after;
  }
}

Node* JsonValues::learn(const char*& position, Node& object, Guess& guess) {
  const char* start = position;
  const uint64_t first_line = line();
  std::string_view key;
  Node* member = nullptr;
  if (next_member(position, &guess == &object.first, key, scratch_)) member = &table_->fields().member(object, key);
  // A carriage return at the edge of a guess could be half of a line break.
  if (const size_t size = position - start; size <= BytePattern::kMostBytes && position[-1] != '\r') {
    guess.text = BytePattern(start, size);
    guess.newlines = static_cast<uint8_t>(line() - first_line);
    guess.member = member;
  }
  return member;
}

const char* JsonValues::read_value(const char* p, Node& node, size_t depth) {
  p = skip_space(p);
  if (!node.is_read()) return *p == '{' ? node.skeleton.skip(*this, p, depth) : skip_value(p, depth);
  if (*p == '[') return read_array(p, node, depth);
  if (*p == '{') {
    check_depth(depth);
    mark_nested(p, node);
    return node.descends ? read_object(p, node, depth) : skip_value(p, depth);
  }
  std::string_view text;
  if (*p == '"') {
    p = read_string(p, text, scratch_);
  } else {
    text = {p, skip_scalar(p)};
    p += text.size();
    if (p == end()) throw OutOfInput();
    if (text == "null") return p;
  }
  read_text(*table_, node, text, depth);
  return p;
}

void JsonValues::mark_nested(const char* p, const Node& node) {
  if (node.sink == nullptr || node.sink->kind == ReadPlan::Kind::scores || table_->is_preview()) return;
  const char* inside = JsonSyntax(end()).skip_space(p + 1);
  if (inside == end()) throw OutOfInput();
  if (*inside != ']' && *inside != '}') table_->put(*node.sink, Cell::nested());
}

const char* JsonValues::read_array(const char* p, Node& node, size_t depth) {
  check_depth(depth);
  const bool unwrap = !node.wants_index && has_one_element(JsonSyntax(end()), p, depth);
  if (!unwrap) mark_nested(p, node);
  if (!unwrap && !node.descends) return skip_value(p, depth);
  size_t index = 0;
  for (; next_element(p, index == 0); ++index) {
    Node& element = unwrap ? node : table_->fields().element(node, index);
    if (node.each == nullptr) {
      p = read_usual(p, element, depth + 1);
      continue;
    }
    if (element.is_read()) {
      table_->seek_element(0);
      JsonValues(*table_, end()).read_value(p, element, depth + 1);
    }
    table_->seek_element(index);
    p = read_usual(p, *node.each, depth + 1);
  }
  if (node.each != nullptr) table_->end_batch(node, index);
  return p;
}

}  // namespace shadowgate
