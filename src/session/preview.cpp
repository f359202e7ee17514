#include "session/preview.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "pair/timestamps.hpp"
#include "table/spelling.hpp"

namespace shadowgate {
namespace {

constexpr size_t kShown = 5;

const char* type_of(const Field& field, const std::vector<Occurrence>& values) {
  const auto all = [&](auto test) {
    return std::ranges::all_of(values, [&](const Occurrence& value) {
      const std::string text = field.texts->spell(value.cell);
      return may_mean_missing(text) || test(text);
    });
  };
  if (values.empty()) return "empty";
  if (all([](const std::string& text) { return !integer_digits(text).empty(); })) return "integer";
  if (all([](const std::string& text) {
        return parse_lossless_number(text) || parse_grouped_number(text, '.') || parse_grouped_number(text, ',');
      }))
    return "number";
  if (all([](const std::string& text) { return parse_boolean(text).has_value(); })) return "boolean";
  return all([](const std::string& text) {
    return parse_timestamp(text, DateOrder::day_first) || parse_timestamp(text, DateOrder::month_first);
  })
             ? "time"
             : "text";
}

Json describe_field(const Field& field) {
  const auto is_missing = [&](Cell cell) {
    return cell.is_missing() || (cell.is_text() && means_missing((*field.texts)[cell]));
  };
  const auto shown = [&](Cell cell) { return is_missing(cell) ? Json() : Json(printable(field.texts->spell(cell))); };
  std::vector<Occurrence> values = field.cells.distinct();
  std::erase_if(values, [&](const Occurrence& value) { return is_missing(value.cell); });
  Json examples = Json::array();
  Json first = Json::array();
  size_t missing = 0;
  for (Row row = 0; row < field.cells.size(); ++row) {
    missing += is_missing(field.cells[row]) ? 1 : 0;
    if (row < kShown) first.push_back(shown(field.cells[row]));
    if (row < std::min(kShown, values.size())) examples.push_back(shown(values[row].cell));
  }
  return {{"name", field.name},        {"type", type_of(field, values)}, {"missing", missing},
          {"distinct", values.size()}, {"examples", examples},           {"first", first}};
}

}  // namespace

Json describe_fields(const Table& table) {
  Json fields = Json::array();
  for (const Field& field : table.fields) {
    const auto is_inside = [&](const Field& other) {
      return other.name.starts_with(field.name + ".") || other.name.starts_with(field.name + "[");
    };
    if (field.name.empty() || (!field.cells.has_values() && std::ranges::any_of(table.fields, is_inside))) continue;
    fields.push_back(describe_field(field));
  }
  return {{"rows", table.rows}, {"fields", fields}};
}

}  // namespace shadowgate
