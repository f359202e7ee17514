#include <algorithm>
#include <ranges>

#include "judge/check.hpp"
#include "pair/outputs.hpp"

// A value that one log lacks switches off the checks that need it, just where something has gone wrong.
namespace shadowgate::checks::missing_fields {

constexpr const char* kSetting = "comparison.max_missing_share";
constexpr Flag kMissing{"FIELD_MISSING", Effect::review};

struct Kind {
  Role role;
  const char* plural;
  std::string_view hints;  // parts of other names for it
};

constexpr Kind kScores{Role::score, "scores", "prob score confid logit risk"};
constexpr Kind kDecisions{Role::prediction, "decisions", "pred decision class output"};
constexpr Kind kLatencies{Role::latency, "latencies", "laten durat elapsed _ms millis secs seconds response_time"};
constexpr Kind kCosts{Role::cost, "costs", "cost price usd spend"};
constexpr Kind kOutcomes{Role::actual, "outcomes", "actual label target outcome truth y_true"};

std::string likely_other_name(const Log& log, const Kind& kind) {
  for (const std::string& name : log.table->names_seen) {
    const std::string key = field_key(name);
    const auto names_it = [&](const Mapping& mapping) { return std::ranges::contains(mapping.fields, key, field_key); };
    const auto is_part = [&](const auto& hint) { return key.contains(std::string_view(hint)); };
    if (std::ranges::none_of(log.columns->all(), names_it) &&
        std::ranges::any_of(std::views::split(kind.hints, ' '), is_part))
      return name;
  }
  return "";
}

// The sentence so far says what is missing.
Finding missing(const Kind& kind, const Log& log, std::string sentence, std::string remedy, std::string setting = "") {
  const std::string other = likely_other_name(log, kind);
  const Mapping& mapping = log[kind.role];
  if (!mapping.fields.empty()) sentence += ", in the field " + quote(mapping.fields[0]);
  return {.subject = mapping.role,
          .title = std::string("Missing ") + kind.plural,
          .flag = kMissing,
          .detail = sentence + "." + (other.empty() ? "" : " They may be under " + quote(other) + "."),
          .values = {{"likely_name", other.empty() ? Json() : Json(other)}},
          .advice = {.text = std::move(remedy), .setting = std::move(setting)}};
}

std::optional<Finding> on_one_side(const Kind& kind, const PerModel<bool>& has, const Pairs& pairs) {
  if (has[kProduction] == has[kShadow] || pairs.source.declines(kind.role)) return std::nullopt;
  const size_t model = has[kShadow] ? kProduction : kShadow;
  const Log& log = pairs.source.models[model];
  const std::string setting = kModelKeys.at(model) + (".columns." + log[kind.role].role);
  return missing(kind, log,
                 owner(1 - model) + " log has " + kind.plural + ", but " + in_sentence(owner(model)) + " has none",
                 std::string("Name the field of the missing ") + kind.plural + " in " + setting +
                     ". If they are not to be compared, set it to null.",
                 setting);
}

std::optional<Finding> in_one_file(const Kind& kind, const Log& log) {
  const Table& table = *log.table;
  const Column cells = field_of(log, kind.role).cells;
  if (table.places.files().size() < 2 || !cells.has_missing() || !cells.has_values()) return std::nullopt;
  // The newest files may simply have no outcomes yet.
  if (kind.role == Role::actual && likely_other_name(log, kind).empty()) return std::nullopt;
  constexpr Row kFewestRows = 10;
  const auto end = static_cast<Row>(table.rows);
  for (Row first = 0, last = 0; first < end; first = last) {
    const std::string file = table.locate(first).file;
    last = *std::ranges::partition_point(std::views::iota(first, end),
                                         [&](Row row) { return table.locate(row).file == file; });
    if (last - first >= kFewestRows &&
        std::ranges::all_of(std::views::iota(first, last), [&](Row row) { return cells[row].is_missing(); })) {
      return missing(kind, log, "Unlike other files of its log, " + printable(file, 200) + " has no " + kind.plural,
                     std::string("Give the ") + kind.plural + " the same name in every file of the log.");
    }
  }
  return std::nullopt;
}

// Both logs may keep only a sample, so it is the difference that counts, if chance cannot explain it.
std::optional<Finding> in_many_rows(const Kind& kind, const PerModel<double>& logged, const Evidence& evidence) {
  const Tally& tally = evidence.tally;
  const auto lacking = [&](size_t model) {
    return std::max(0.0, 1 - (logged[model] / (tally.requests(model) - tally.failed[model])));
  };
  const size_t model = lacking(kShadow) > lacking(kProduction) ? kShadow : kProduction;
  const double noise = 4 * std::sqrt((lacking(kShadow) + lacking(kProduction)) / tally.paired);
  if (logged[model] == 0 || !(lacking(model) - lacking(1 - model) > std::max(evidence.policy.number(kSetting), noise)))
    return std::nullopt;
  return missing(kind, evidence.pairs.source.models[model],
                 owner(model) + " log lacks " + kind.plural + " for " + format_percent(lacking(model)) +
                     " of its answers, against " + format_percent(lacking(1 - model)) + " in the other",
                 std::string("Log the missing ") + kind.plural + ", which may be the highest.");
}

// Scores give decisions, and count as probabilities, only if every one is from 0 to 1.
std::optional<Finding> out_of_range(const Evidence& evidence, size_t model) {
  const Pairs& pairs = evidence.pairs;
  const Answers& own = pairs.models[model];
  if (!own.score || own.scores_are_probabilities || evidence.policy.models[model].threshold) return std::nullopt;
  const auto is_outside = [](Cell cell) { return cell.number() < 0 || cell.number() > 1; };
  double outside = 0;
  for_each_row(pairs.size(), [&](Row row) { outside += is_outside(own.score[row]) ? pairs.count_of(row) : 0; });
  const bool are_strays = outside < evidence.tally.paired / 20;
  if (outside == 0 || (!are_strays && (own.prediction || !pairs.models[1 - model].prediction))) return std::nullopt;
  const std::string setting = kModelKeys.at(model) + std::string(".threshold");
  double furthest = 0.5;
  for_each_row(pairs.size(), [&](Row row) {
    if (std::abs(own.score.number(row) - 0.5) > std::abs(furthest - 0.5)) furthest = own.score.number(row);
  });
  return Finding{
      .subject = "prediction",
      .title = "Scores outside 0 to 1",
      .flag = kMissing,
      .detail = owner(model) + " score is outside 0 to 1 for " + format_count(outside, "request") + ", as far as " +
                format_exact(furthest) + ", so its " + (own.prediction ? "probabilities" : "decisions") +
                " cannot be checked.",
      .advice = {.text = "Mend those scores, or say where the model decides in " + setting + ".", .setting = setting}};
}

void plan(const Evidence& evidence, Plan& plan) {
  const Pairs& pairs = evidence.pairs;
  const PerModel<Log>& logs = pairs.source.models;
  std::vector<std::string> subjects;
  const auto report = [&](const std::optional<Finding>& finding) {
    if (!finding || std::ranges::contains(subjects, finding->subject)) return;
    subjects.push_back(finding->subject.value_or(""));
    plan.report(*finding);
  };
  const auto has_scores = [&](size_t model) {
    const bool is_vector =
        logs_scores(logs[model]) && !logs[model].table->members(logs[model][Role::score].fields[0]).empty();
    return pairs.models[model].has_scores() || is_vector || (pairs.task == Task::binary && logs_scores(logs[model]));
  };
  if (pairs.is_classification()) report(on_one_side(kScores, {has_scores(0), has_scores(1)}, pairs));
  for (const size_t model : kModels) report(out_of_range(evidence, model));
  const PerModel<double> timed{evidence.latencies[0].size(), evidence.latencies[1].size()};
  for (const auto& [kind, logged] : {std::pair(kLatencies, timed), std::pair(kCosts, evidence.costed)}) {
    report(on_one_side(kind, {logged[0] > 0, logged[1] > 0}, pairs));
    for (const Log& log : logs) report(in_one_file(kind, log));
    report(in_many_rows(kind, logged, evidence));
  }
  plan.if_none =
      nothing_found("Missing fields", "Neither log lacks scores, decisions, latencies or costs that the other has.");
  if (evidence.policy.is_counted) return;
  for (const Kind& kind : {kScores, kDecisions, kOutcomes}) {
    for (const Log& log : logs) report(in_one_file(kind, log));
  }
}

Check define() {
  return {.name = "missing_fields",
          .category = Category::data,
          .flags = {kMissing},
          .settings = {{kSetting, "Max missing values",
                        "How much larger a share of one model's answers may lack a latency or a cost.", kShare, 0.01}},
          .plan = plan};
}

}  // namespace shadowgate::checks::missing_fields
