#include "counts/faults.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"

namespace shadowgate {
namespace {

constexpr std::array<std::pair<std::string_view, const char*>, 16> kProblems{
    {{"missing",
      "a row has no id, so it cannot be paired. Give it one, leave it out, or name the right field in columns.id"},
     {"repeated", "the id is repeated. Make the ids unique, or set data.duplicates and columns.time"},
     {"untimed", "the id is repeated, but a row has no time to choose by. Add it"},
     {"tied", "the id is repeated with different values at the very same time. Remove one of those rows"},
     {"number", "the value is not a finite number. Correct it, or name another field under columns"},
     {"nested", "the column holds lists or structs. Name the part that you mean, as in field[0] or field.part"},
     {"path", "the query follows a path only through structs and arrays. Give the value a column of its own in a view"},
     {"doubtful",
      "a word such as NA or None could be a value or a missing one. Make it NULL in a view, or name it in the policy"},
     {"negative", "the value is negative. Correct it, or leave it empty if it is not known"},
     {"time", "the value is not a time. Write it as 2027-01-31T14:05:00Z, or as a number"},
     {"zone", "the engine's time zone is not UTC, in which shadowgate reads times. Set it to UTC"},
     {"status", R"(the number could mean success or failure. Say which with a "map" in columns.error)"},
     {"unmapped", "the value is not in the map of columns.error. Add it, or give a default"},
     {"case", "the value differs from the filter's only in letter case. Set data.label_case to ignore or keep"},
     {"conflict", "the tables give different outcomes. Correct one, or map the field for one table only"},
     {"fraction",
      "the value has a fraction, so it is no class. Set task to regression, or map the field as the score alone"}}};

std::string next_word(std::string_view& text) {
  const std::string word(text.substr(0, text.find(' ')));
  text.remove_prefix(std::min(word.size() + 1, text.size()));
  return word;
}

std::string field_behind(const std::string& column, size_t source, const Recipe& recipe) {
  const auto shared = std::ranges::find(recipe.shared_fields(), column, &SharedField::column);
  if (shared != recipe.shared_fields().end() && !shared->fields.at(source).empty()) return shared->fields.at(source);
  const Json filters = recipe.to_json().at("filters");
  for (size_t index = 0; index < filters.size(); ++index) {
    if (column == "filter_" + std::to_string(index + 1)) return filters[index].at("field");
  }
  for (const Mapping& mapping : recipe.columns_of(source).all()) {
    if (mapping.role == (column.starts_with("id_") ? "id" : column)) return list_of(mapping.fields);
  }
  return column;
}

}  // namespace

void fail_in_source(const std::string& fault, const std::string& example_id, const Recipe& recipe) {
  std::string_view rest = fault;
  const std::string name = next_word(rest);
  const auto source = static_cast<size_t>(std::ranges::find(kSources, name) - kSources.begin());
  const auto problem = static_cast<size_t>(
      std::ranges::find(kProblems, next_word(rest), &decltype(kProblems)::value_type::first) - kProblems.begin());
  if (source == kSources.size() || problem == kProblems.size())
    throw Error(ErrorCode::invalid_data, {.log = "log"},
                "the fault " + quote(fault) + " is not known. Upgrade shadowgate.");
  const std::string example = example_id.empty() ? "" : "for the id " + quote(example_id) + ", and maybe others, ";
  throw Error(ErrorCode::invalid_data, {.log = name + "_table", .field = field_behind(next_word(rest), source, recipe)},
              example + kProblems.at(problem).second + ", and run the query again.");
}

}  // namespace shadowgate
