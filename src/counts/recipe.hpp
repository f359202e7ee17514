#pragma once

#include <array>
#include <string>
#include <vector>

#include "policy/policy.hpp"

// A table of counts is what the query of `shadowgate sql` makes of two logs. docs/scale.md describes it.
namespace shadowgate {

// Its first column, which holds its format and the fingerprint of its recipe.
inline constexpr const char* kCountsMarker = "shadowgate_counts";
// Ends that column's value if one table held both models.
inline constexpr const char* kWideMark = " wide";

// The tables that the query reads.
inline constexpr std::array kSources{"production", "shadow", "labels"};
inline constexpr size_t kLabels = 2;

// A field that describes the request. The table has it as it was logged, once for each source.
struct SharedField {
  std::string column;
  std::array<std::string, kSources.size()> fields;  // empty where that source is not asked for it
};

// What the query has to read and keep apart for one policy.
class Recipe {
 public:
  // Refuses the settings that a table of counts cannot serve.
  explicit Recipe(const Policy& policy);

  [[nodiscard]] const Columns& columns_of(size_t source) const;
  [[nodiscard]] bool is_regression() const { return is_regression_; }
  [[nodiscard]] const std::vector<SharedField>& shared_fields() const { return shared_fields_; }

  // Equal for two policies if either can read the other's table.
  [[nodiscard]] std::string marker() const;
  // For js/sql, which spells it in a dialect.
  [[nodiscard]] Json to_json() const;

 private:
  void list_shared_fields();
  [[nodiscard]] Json describe_source(size_t source) const;

  const Policy* policy_;
  bool is_regression_;
  std::vector<SharedField> shared_fields_;
  Json essentials_;
};

}  // namespace shadowgate
