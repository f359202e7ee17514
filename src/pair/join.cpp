#include "pair/join.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "pair/id_index.hpp"
#include "pair/repeats.hpp"
#include "read/field_tree.hpp"

namespace shadowgate {
namespace {

// The table's row for each id's number, with one row kept of a repeated id.
struct Placed {
  RowMap rows;
  double duplicates = 0;
};

Placed place_rows(const Log& log, const Ids& ids, IdIndex& index, const Policy& policy, Values& values) {
  // Only labels come here with samples, and a request has one outcome.
  const Duplicates rule = policy.data.duplicates == Duplicates::samples ? Duplicates::error : policy.data.duplicates;
  const RowMap numbers = index.number(ids, log.rows);
  const Typed times =
      rule == Duplicates::error ? Typed() : values.times(log, field_of(log, Role::time), log[Role::time]);
  if (numbers.in_place()) return {.rows = log.rows};
  if (const std::optional<RowMap> inverse = numbers.inverse(index.size())) return {.rows = log.rows.pick(*inverse)};

  std::vector<Row> kept(index.size(), kNoRow);
  std::vector<Row> dropped;
  for_each_row(numbers.size(), [&](Row row) {
    const Row earlier = std::exchange(kept[numbers[row]], row);
    if (earlier == kNoRow) return;
    if (rule == Duplicates::error) {
      const Location first = log.locate(earlier);
      throw Error(ErrorCode::invalid_data, log.locate(row),
                  ids.describe(log.rows[row]) + " is repeated; it first came " +
                      (first.line != 0 ? "on line " : "in row ") + std::to_string(first.line + first.row) +
                      ". Make the ids unique, or set data.duplicates to first or last" +
                      (log.table->key == "labels" ? "." : ", or to samples."));
    }
    for (const Row rival : {earlier, row}) {
      if (times && times.cells[rival].is_missing())
        times.fail(rival, "the id is repeated, but this row has no time to choose by. Add it.");
    }
    const bool is_later = !(times.cells.number(row) < times.cells.number(earlier));
    const bool replaces = is_later == (rule == Duplicates::last);
    kept[numbers[row]] = replaces ? row : earlier;
    dropped.push_back(replaces ? earlier : row);
  });
  return {.rows = log.rows.pick(RowMap(std::move(kept))),
          .duplicates = count_requests(log.with_rows(log.rows.pick(RowMap(std::move(dropped)))))};
}

void require_same_parts(const Ids& ids, const Log& log, const Ids& other) {
  if (ids.parts().size() == other.parts().size()) return;
  throw Error(ErrorCode::unpaired, log.table->locate(),
              "its ids, such as " + ids.describe(0) + ", have another number of parts than " + other.describe(0) +
                  ". Name as many id fields for each log; a batch adds its index as one.");
}

// Without ids, a field that looks like one is the only sign that the rows are out of step.
void check_pairing_by_position(const PerModel<Log>& logs) {
  const auto& [production, shadow] = logs;
  const std::string remedy = " Name the field that identifies a request in columns.id (--id-col)";
  if (production.rows.size() != shadow.rows.size()) {
    throw Error(ErrorCode::unpaired, shadow.table->locate(),
                "with no \"input_id\" the rows pair by position, but it has " +
                    format_count(static_cast<double>(shadow.rows.size()), "row") + " and production has " +
                    format_count(static_cast<double>(production.rows.size())) + "." + remedy + ".");
  }
  if (!production[Role::id].setting.empty()) return;
  for (const Field& field : production.table->fields) {
    const Field counterpart = looks_like_id(field.name) ? shadow.table->find(field.name) : Field();
    if (!counterpart.cells) continue;
    const Ids own({field});
    const Ids theirs({counterpart});
    bool varies = false;
    Row differs = kNoRow;
    for_each_row(production.rows.size(), [&](Row row) {
      varies = varies || !own.equal(production.rows[row], own, production.rows[0]) ||
               !theirs.equal(shadow.rows[row], theirs, shadow.rows[0]);
      if (differs == kNoRow && !own.equal(production.rows[row], theirs, shadow.rows[row])) differs = row;
    });
    if (!varies || differs == kNoRow) continue;
    throw Error(ErrorCode::unpaired, shadow.locate(differs),
                "with no \"input_id\" the rows pair by position, but " + theirs.describe(shadow.rows[differs]) +
                    " would pair with " + quote(own.spell(production.rows[differs])) + "." + remedy +
                    ", or set it to null if the order is right.");
  }
}

void join_by_id(Joined& joined, const Policy& policy, Values& values) {
  const PerModel<Row> first_rows{joined.models[kProduction].rows[0], joined.models[kShadow].rows[0]};
  if (policy.data.duplicates == Duplicates::samples) {
    join_samples(joined);
  } else {
    IdIndex index;
    PerModel<Placed> placed;
    for (const size_t model : kModels)
      placed[model] = place_rows(joined.models[model], joined.ids[model], index, policy, values);
    for (const size_t model : kModels) {
      joined.models[model].rows = placed[model].rows.padded(index.size());
      joined.duplicates[model] = placed[model].duplicates;
    }
  }
  for (Row row = 0; row < joined.size(); ++row) {
    if (joined.models[kProduction].rows[row] != kNoRow && joined.models[kShadow].rows[row] != kNoRow) return;
  }
  throw Error(ErrorCode::unpaired, joined.models[kShadow].table->locate(),
              "no request is in both logs: production starts with " +
                  joined.ids[kProduction].describe(first_rows[kProduction]) + " and the shadow with " +
                  joined.ids[kShadow].describe(first_rows[kShadow]) +
                  ". Check columns.id. An A/B split, where each request goes to one model, cannot be paired.");
}

void join_models(Joined& joined, const Policy& policy, Values& values) {
  const bool drops_repeats = policy.data.duplicates != Duplicates::error;
  const bool is_wide = policy.layout == Layout::wide;
  if (!joined.ids[0] && !joined.ids[1]) {
    policy.refuse_if_changed("data.duplicates", "the rows have no ids. Name them in columns.id, or remove it");
    if (!is_wide) check_pairing_by_position(joined.models);
    joined.pairing = is_wide ? Pairing::same_row : Pairing::by_position;
    return;
  }
  if (is_wide) joined.pairing = Pairing::same_row;
  const auto note_repeats = [&] {
    joined.has_repeats = policy.uses.contains(Use::intervals) && has_repeated_ids(joined.models[0], joined.ids[0]);
  };
  if (is_wide && !drops_repeats && !policy.has_labels) {
    note_repeats();
    return;
  }
  for (const size_t model : kModels) {
    const Log& log = joined.models[model];
    if (!joined.ids[model]) fail_no_field(*log.table, joined.ids[1 - model].parts().front().name, log[Role::id]);
    joined.ids[model].require_in_every_row(log);
  }
  require_same_parts(joined.ids[kShadow], joined.models[kShadow], joined.ids[kProduction]);
  if (!drops_repeats && joined.ids[0].same_sequence(joined.models[0].rows, joined.ids[1], joined.models[1].rows)) {
    note_repeats();
  } else {
    join_by_id(joined, policy, values);
  }
}

void join_labels(Joined& joined, const Policy& policy, Values& values) {
  Log& labels = joined.labels;
  const Ids ids = Ids::of(labels);
  if (!ids) fail_no_field(*labels.table, "input_id", {.setting = "label_columns.id"});
  if (!joined.ids[0]) fail_no_field(*joined.models[0].table, "input_id", joined.models[0][Role::id]);
  ids.require_in_every_row(labels);
  require_same_parts(ids, labels, joined.ids[0]);

  IdIndex index;
  const Placed placed = place_rows(labels, ids, index, policy, values);
  std::vector<Row> rows(joined.size(), kNoRow);
  std::vector<bool> is_used(placed.rows.size());
  for (const size_t model : kModels) {
    const RowMap& own = joined.models[model].rows;
    const RowMap pairs = RowMap(joined.size()).filter([&](Row pair) {
      return own[pair] != kNoRow && (model == kProduction || joined.models[kProduction].rows[pair] == kNoRow);
    });
    const std::vector<Row> numbers = index.look_up(joined.ids[model], own.pick(pairs));
    for_each_row(numbers.size(), [&](Row i) {
      if (numbers[i] == kNoRow) return;
      rows[pairs[i]] = placed.rows[numbers[i]];
      is_used[numbers[i]] = true;
    });
  }
  const auto unmatched = static_cast<size_t>(std::count(is_used.begin(), is_used.end(), false));
  if (unmatched == is_used.size()) {
    throw Error(ErrorCode::unpaired, labels.table->locate(),
                "no label belongs to a request: the labels start with " + ids.describe(labels.rows[0]) +
                    " and the logs with " + joined.describe(0) + ". Check label_columns.id and the period.");
  }
  joined.unmatched_labels = static_cast<double>(unmatched);
  joined.duplicate_labels = placed.duplicates;
  labels.rows = RowMap(std::move(rows));
}

}  // namespace

std::string Joined::describe(Row pair) const {
  const size_t model = models[kProduction].rows[pair] == kNoRow ? kShadow : kProduction;
  return ids[model] ? ids[model].describe(models[model].rows[pair]) : "this request";
}

Joined join(const Selection& selection, const Policy& policy, Values& values) {
  Joined joined{.models = selection.models, .ids = {Ids::of(selection.models[0]), Ids::of(selection.models[1])}};
  join_models(joined, policy, values);
  if (selection.labels.rows.size() > 0) {
    joined.labels = selection.labels;
    join_labels(joined, policy, values);
  }
  return joined;
}

}  // namespace shadowgate
