#include "pair/attributes.hpp"

#include <algorithm>
#include <cmath>

#include "base/hash.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"
#include "pair/repeats.hpp"

namespace shadowgate {
namespace {

std::vector<const Log*> logs_of(const Pairs& pairs) {
  std::vector<const Log*> logs{&pairs.source.models[kProduction], &pairs.source.models[kShadow]};
  if (pairs.source.labels.table != nullptr) logs.push_back(&pairs.source.labels);
  return logs;
}

bool names(const Log& log, Role role, const std::string& field) {
  return std::ranges::count(log[role].fields, field) != 0;
}

// Calls read(log, field) for each log that has the role, or only that field of it.
template <class Read>
std::vector<Typed> versions_of(const Pairs& pairs, Role role, const std::string& only, Read read) {
  std::vector<Typed> versions;
  for (const Log* log : logs_of(pairs)) {
    if (!only.empty() && !names(*log, role, only)) continue;
    const Field field = only.empty() ? field_of(*log, role) : log->table->find(only);
    const bool is_read_already = pairs.source.pairing == Pairing::same_row && !versions.empty() &&
                                 versions[0].log.table == log->table && versions[0].field == field.name;
    if (field.cells && !is_read_already) versions.push_back(read(*log, field));
  }
  return versions;
}

std::vector<const Typed*> pointers_to(const std::vector<Typed>& versions) {
  std::vector<const Typed*> pointers;
  pointers.reserve(versions.size());
  for (const Typed& version : versions) pointers.push_back(&version);
  return pointers;
}

Column first_present(const std::vector<Typed>& versions) {
  if (versions.size() <= 1) return versions.empty() ? Column() : versions[0].cells;
  return Column::generate(versions[0].cells.size(), [&](Row row) {
    const auto found =
        std::ranges::find_if(versions, [row](const Typed& typed) { return !typed.cells[row].is_missing(); });
    return found == versions.end() ? Cell() : found->cells[row];
  });
}

void require_in_every_pair(const Pairs& pairs, const Column& cells, Role role, const std::string& field) {
  if (!cells.has_missing()) return;
  const auto& [production, shadow] = pairs.source.models;
  for (Row row = 0; row < pairs.size(); ++row) {
    if (!cells[row].is_missing() || production.rows[row] == kNoRow || shadow.rows[row] == kNoRow) continue;
    throw Error(ErrorCode::invalid_data, production.locate(row, field),
                "the " + production[role].role + " is missing. Fill it in, or leave such rows out with data.where.");
  }
}

Column read_amount(Pairs& pairs, Role role) {
  const auto versions =
      versions_of(pairs, role, "", [&](const Log& log, const Field&) { return pairs.values.amounts(log, role); });
  if (versions.empty()) return {};
  for (const Typed& version : role == Role::count ? versions : std::vector<Typed>()) {
    const Row row = version.cells.find([](Cell cell) { return cell.number() > std::trunc(cell.number()); });
    if (row != kNoRow)
      version.fail(row, "a count must be a whole number. For exposure or importance, use columns.weight.");
  }
  Column merged = merge_versions(pairs, versions);
  require_in_every_pair(pairs, merged, role, versions[0].field);
  if (!merged.has_missing()) return merged;
  return Column::generate(pairs.size(),
                          [&](Row row) { return merged[row].is_missing() ? Cell::of_number(1) : merged[row]; });
}

void check_total_count(const Pairs& pairs) {
  double total = 0;
  for_each_row(pairs.count.size(), [&](Row row) { total += pairs.count.number(row); });
  if (total <= kMaxExactInteger) return;
  throw Error(ErrorCode::limit_exceeded, pairs.source.models[0].table->locate(),
              "the counts add up to more than 2^53, which is the limit. Check columns.count.");
}

std::vector<Attribute> read_listed(Pairs& pairs, Role role) {
  std::vector<Attribute> attributes;
  for (const Log* owner : logs_of(pairs)) {
    for (const std::string& name : (*owner)[role].fields) {
      if (std::ranges::count(attributes, name, &Attribute::name) != 0) continue;
      const auto versions = versions_of(
          pairs, role, name, [&](const Log& log, const Field& field) { return pairs.values.labels(log, field); });
      if (role == Role::segments || role == Role::protected_fields) pairs.values.check_case(pointers_to(versions));
      attributes.push_back({.name = name, .cells = merge_versions(pairs, versions)});
    }
  }
  return attributes;
}

Column read_clusters(Pairs& pairs) {
  const std::vector<Attribute> parts = read_listed(pairs, Role::cluster);
  if (parts.empty()) return {};
  for (const Attribute& part : parts) require_in_every_pair(pairs, part.cells, Role::cluster, part.name);
  return Column::generate(pairs.size(), [&](Row row) {
    uint64_t hash = 0;
    for (const Attribute& part : parts) hash = combine(hash, pairs.values.vocabulary().hash(part.cells[row]));
    return Cell::of_number(static_cast<double>(hash >> 11U));
  });
}

}  // namespace

void require_named_fields(const Pairs& pairs, Role role) {
  const std::vector<const Log*> logs = logs_of(pairs);
  for (const Log* owner : logs) {
    const Mapping& mapping = (*owner)[role];
    for (const std::string& field : mapping.is_named() ? mapping.fields : std::vector<std::string>()) {
      const auto has_field = [&](const Log* log) {
        return (log == owner || mapping.is_shared) && names(*log, role, field) && log->table->find(field).cells;
      };
      // Labels that have not come yet may be the ones to bring it.
      const bool may_come = role == Role::actual && pairs.selection.labels.table != nullptr && logs.size() == 2;
      if (!may_come && std::ranges::none_of(logs, has_field)) fail_no_field(*owner->table, field, mapping);
    }
  }
}

Column merge_versions(const Pairs& pairs, const std::vector<Typed>& versions) {
  if (versions.empty()) return {};
  if (std::all_of(versions.begin() + 1, versions.end(),
                  [&](const Typed& other) { return other.cells == versions[0].cells; })) {
    return versions[0].cells;
  }
  return Column::generate(pairs.size(), [&](Row row) {
    const Typed* first = nullptr;
    for (const Typed& version : versions) {
      if (version.cells[row].is_missing()) continue;
      if (first == nullptr) first = &version;
      if (version.cells[row] == first->cells[row]) continue;
      version.fail(row, pairs.source.describe(row) + " has " + pairs.values.quoted(version.cells[row]) + " here, but " +
                            pairs.values.quoted(first->cells[row]) + " in the " + describe(first->log.locate(row)) +
                            ". Correct one, or map the field for one log only.");
    }
    return first == nullptr ? Cell() : first->cells[row];
  });
}

std::vector<Typed> read_outcomes(Pairs& pairs, const Policy& policy) {
  require_named_fields(pairs, Role::actual);
  const Log& labels = pairs.source.labels;
  const auto brings = [&](Role role) {
    return std::ranges::any_of(labels[role].fields,
                               [&](const std::string& field) { return bool{labels.table->find(field).cells}; });
  };
  constexpr std::array kBrought{Role::actual,   Role::weight,           Role::cluster,
                                Role::segments, Role::protected_fields, Role::features};
  if (labels.table != nullptr &&
      (std::ranges::none_of(kBrought, brings) || (policy.data.missing_label && !brings(Role::actual)))) {
    fail_no_field(*labels.table, labels[Role::actual].fields.empty() ? "actual" : labels[Role::actual].fields[0],
                  {.setting = "label_columns.actual"});
  }
  return versions_of(pairs, Role::actual, "",
                     [&](const Log& log, const Field&) { return pairs.values.labels(log, Role::actual); });
}

void read_training_log(Pairs& pairs, const Table& table, const Policy& policy) {
  if (table.rows == 0)
    throw Error(ErrorCode::invalid_data, table.locate(),
                "there are no rows. Give the rows that the shadow was trained on.");
  pairs.training = {.table = &table, .columns = &policy.models[kShadow].columns, .rows = RowMap(table.rows)};
  for (Attribute& feature : pairs.features) {
    const Field field = table.find(feature.name);
    if (!field.cells) fail_no_field(table, feature.name, {.setting = "columns.features"});
    feature.in_training = pairs.values.labels(pairs.training, field).cells;
  }
}

void read_attributes(Pairs& pairs) {
  for (const Role role :
       {Role::weight, Role::count, Role::cluster, Role::time, Role::segments, Role::protected_fields, Role::features}) {
    require_named_fields(pairs, role);
  }
  pairs.weight = read_amount(pairs, Role::weight);
  pairs.count = pairs.source.shares ? pairs.source.shares : read_amount(pairs, Role::count);
  check_total_count(pairs);
  if (pairs.source.has_repeats) pairs.request = number_requests(pairs.source);
  pairs.cluster = read_clusters(pairs);
  if (pairs.cluster || pairs.request) pairs.clustering = pairs.cluster ? Clustering::by_field : Clustering::by_id;
  if (!pairs.cluster) pairs.cluster = pairs.request;
  // Each log stamps its own time, so these may differ.
  pairs.time = first_present(versions_of(pairs, Role::time, "", [&](const Log& log, const Field& field) {
    return pairs.values.times(log, field, log[Role::time]);
  }));
  pairs.segments = read_listed(pairs, Role::segments);
  pairs.protected_fields = read_listed(pairs, Role::protected_fields);
  pairs.features = read_listed(pairs, Role::features);
}

}  // namespace shadowgate
