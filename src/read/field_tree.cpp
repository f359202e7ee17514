#include "read/field_tree.hpp"

#include <algorithm>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "read/bytes.hpp"

namespace shadowgate {
namespace {

constexpr size_t kPreviewDepth = 6;
constexpr size_t kPreviewElements = 3;
constexpr size_t kPreviewFields = 2000;

bool leads_to(std::string_view path, std::string_view wanted) {
  return wanted.size() > path.size() && wanted.starts_with(path) &&
         (wanted[path.size()] == '.' || wanted[path.size()] == '[');
}

bool holds_scores(const Node& node) { return node.sink != nullptr && node.sink->kind == ReadPlan::Kind::scores; }

}  // namespace

bool looks_like_id(std::string_view name) {
  const std::string key = field_key(name);
  return key == "id" || key.ends_with("_id") || trim(name).ends_with("Id");
}

FieldTree::FieldTree(ReadPlan plan) : plan_(std::move(plan)) {
  for (ReadPlan::Wanted& wanted : plan_.fields) wanted.path = field_key(wanted.path);
  if (is_preview()) plan_.most_rows = plan_.preview_rows;
  nodes_.emplace_back().descends = true;
}

Node& FieldTree::add_member(Node& parent, std::string_view key) {
  Node& node = add_node(parent, (parent.depth == 0 ? "" : ".") + std::string(trim(key)), trim(key));
  parent.members.emplace(key, &node);
  return node;
}

Node& FieldTree::element(Node& parent, size_t index) {
  if (index >= (is_preview() ? kPreviewElements : kMaxClasses + 1)) return ignored_;
  while (parent.elements.size() <= index) {
    const std::string position = std::to_string(parent.elements.size());
    parent.elements.push_back(&add_node(parent, "[" + position + "]", position));
  }
  return *parent.elements[index];
}

bool FieldTree::wants(std::string_view name) const {
  const std::string key = field_key(name);
  return (!key.empty() && key == plan_.marker) || std::ranges::any_of(plan_.fields, [&](const auto& wanted) {
           return wanted.path == key || leads_to(key, wanted.path);
         });
}

void FieldTree::drop_guards_if_id_seen() {
  const auto is_id = [&](const auto& member) { return field_key(member.first) == plan_.default_id; };
  if (!std::ranges::any_of(root().members, is_id)) return;
  plan_.default_id.clear();
  for (Node& node : nodes_) {
    if (node.guard_only && node.sink != nullptr) std::exchange(node.sink, nullptr)->field.texts = nullptr;
  }
}

bool FieldTree::has_batches() const {
  return std::ranges::any_of(plan_.fields, [](const auto& wanted) { return wanted.path.contains("[*]"); });
}

std::vector<std::string> FieldTree::names_seen() const {
  std::vector<std::string> names;
  for (const Node& node : nodes_) {
    if (!node.path.empty() && node.members.empty()) names.push_back(node.path);
  }
  return names;
}

Node& FieldTree::add_node(Node& parent, const std::string& step, std::string_view member) {
  if (nodes_.size() > kMaxFields) {
    throw SyntaxFault{.cause_and_remedy = "the log has more than " + format_count(kMaxFields) +
                                          " different fields, which is the limit. Move free-form keys into a nested "
                                          "object, which is skipped.",
                      .past_limit = true};
  }
  Node& node = nodes_.emplace_back();
  node.path = parent.path + step;
  node.depth = parent.depth + 1;
  match(node);
  if (holds_scores(parent) && !member.empty()) {
    add_sink(node, ReadPlan::Kind::value);
    node.sink->field.member = member;
    node.sink->field.vector = parent.path;
  }
  return node;
}

void FieldTree::match(Node& node) {
  if (is_preview()) {
    if (sinks_.size() >= kPreviewFields) return;
    add_sink(node, ReadPlan::Kind::value);
    node.descends = node.wants_index = node.depth < kPreviewDepth;
    return;
  }
  const std::string key = field_key(node.path);
  if (!key.empty() && key == plan_.marker) keep_all();
  if (keeps_all_) {
    add_sink(node, ReadPlan::Kind::value);
    return;
  }
  for (const auto& [path, kind] : plan_.fields) {
    if (path == key) add_sink(node, kind);
    if (!leads_to(key, path)) continue;
    node.descends = true;
    const std::string_view rest = std::string_view(path).substr(key.size());
    for (auto [step, child] :
         {std::pair{"[*]", &node.each}, std::pair{"[base64]", &node.as_base64}, std::pair{"[csv]", &node.as_csv}}) {
      if (rest.starts_with(step) && *child == nullptr) *child = &add_node(node, step, "");
    }
    node.wants_index |= rest.starts_with("[*]") || (rest.size() > 1 && rest[0] == '[' && is_digit(rest[1]));
  }
  node.opens_numbers = node.each != nullptr || node.as_base64 != nullptr || node.as_csv != nullptr;
  node.descends |= holds_scores(node);
  node.guard_only = !node.is_read() && node.depth == 1 && !plan_.default_id.empty() && looks_like_id(node.path);
  if (node.guard_only) add_sink(node, ReadPlan::Kind::id);
}

void FieldTree::keep_all() {
  // A frame's index may come first, under no name.
  if (!keeps_all_ && std::ranges::any_of(root().members, [](const auto& member) {
        return !member.first.empty() && member.first != "index";
      })) {
    throw SyntaxFault{quote(plan_.marker) + " must be the first column. Export the query's result again, unchanged."};
  }
  keeps_all_ = true;
  plan_.most_rows = SIZE_MAX;
}

void FieldTree::add_sink(Node& node, ReadPlan::Kind kind) {
  if (node.sink == nullptr) {
    node.sink = &sinks_.emplace_back();
    node.sink->field = {.name = node.path, .depth = node.depth, .texts = std::make_shared<TextPool>()};
    node.sink->batched = node.path.contains("[*]");
  }
  node.sink->kind = std::max(node.sink->kind, kind);
}

}  // namespace shadowgate
