#include "session/session.hpp"

#include <algorithm>

#include "checks/all_checks.hpp"
#include "estimate/time_blocks.hpp"
#include "read/json_scanner.hpp"
#include "read/request_text.hpp"
#include "report/plain.hpp"
#include "report/report.hpp"

namespace shadowgate {
namespace {

// A role's translation is one value, so an override replaces it whole.
void merge_settings(Json& settings, const Json& overrides) {
  for (const auto& [key, value] : overrides.items()) {
    if (value.is_object() && settings.contains(key) && settings[key].is_object() && !value.contains("field")) {
      merge_settings(settings[key], value);
    } else {
      settings[key] = value;
    }
  }
}

}  // namespace

Session::Session(Start start) {
  RequestText request = split_request(start.request, start.file, log_keys());
  merge_settings(request.policy, start.overrides);
  RequestShape shape{.logs = start.streamed,
                     .may_be_plain = start.may_be_plain,
                     .wants_report = start.wants_report,
                     .is_counted = start.is_counted};
  for (const RequestText::Log& log : request.logs) {
    if (std::ranges::count(shape.logs, log.key) != 0)
      fail_setting(log.key, "is given twice, in the request and beside it. Keep one.");
    shape.logs.push_back(log.key);
  }
  policy_ = RequestPolicy(std::move(request.policy), shape);

  for (const RequestText::Log& log : request.logs) {
    LogReader& reader = open_log(log.key, "");
    reader.start_file("");
    if (log.json.starts_with('"')) {
      reader.write(log.content);
    } else if (log.json.starts_with('[') || log.json.starts_with('{')) {
      JsonScanner(reader.builder(), log.line).scan(log.json.data(), log.json.data() + log.json.size(), true);
    } else {
      fail_setting(log.key, "must be an array of rows, or the text of a log.");
    }
    close_log();
  }
}

LogReader& Session::open_log(const std::string& key, const std::string& name) {
  reader_ = std::make_unique<LogReader>(key, name, policy_.plan(key));
  return *reader_;
}

void Session::close_log() { add_table(std::move(*std::exchange(reader_, nullptr)).finish()); }

Table& Session::add_table(Table table) {
  const std::string key = table.key;
  policy_.settle(table);
  return tables_.insert_or_assign(key, std::move(table)).first->second;
}

const Table* Session::table(const std::string& key) const {
  const auto found = tables_.find(key);
  return found == tables_.end() ? nullptr : &found->second;
}

const Pairs& Session::pairs() {
  if (policy().is_counted) {
    if (!counted_) counted_ = std::make_unique<const CountedPairs>(tables_.at("log"), policy());
    return *counted_->source().answers;
  }
  if (logged_) return *logged_;
  const bool is_one_log = policy().layout != Layout::two_logs;
  const Tables tables{
      .models = {table(is_one_log ? "log" : "production_log"), table(is_one_log ? "log" : "shadow_log")},
      .labels = table("labels"),
      .training = table("training_log")};
  if (tables.models[0] == nullptr || tables.models[1] == nullptr)
    throw std::logic_error("a log was announced but not read");
  logged_ = std::make_unique<Pairs>(make_pairs(tables, policy(), score_use(policy())));
  cluster_by_time_if_needed(*logged_, policy());
  return *logged_;
}

const Pairs& Session::requests() {
  if (!policy().is_counted) return pairs();
  throw Error(ErrorCode::invalid_data, tables_.at("log").locate(),
              "a table of counts holds no single requests. List them from the raw logs, or from a sample of them.");
}

double Session::step() {
  if (!logged_ && !counted_) {
    pairs();
    return 0;
  }
  return jobs().step() ? std::min(jobs().progress(), 0.99) : 1;
}

Jobs& Session::jobs() {
  if (judging_) return judging_->jobs();
  const Source logged{.answers = &pairs()};
  if (counted_) rounding_ = std::make_unique<RoundingReview>(*counted_);
  judging_ = std::make_unique<Judging>(all_checks(), policy(), counted_ ? counted_->source() : logged,
                                       rounding_ ? rounding_->observer() : nullptr);
  if (policy().needs_clean_data) require_clean_data(judging_->evidence());
  return judging_->jobs();
}

Json Session::result() const {
  Findings findings = judging_->judge(judging_->estimates());
  if (rounding_) rounding_->review(*judging_, findings);
  return make_result(judging_->evidence(), findings);
}

std::string evaluate(std::string request) {
  try {
    Session session({.request = std::move(request)});
    while (session.step() < 1) {
    }
    return to_text(session.result());
  } catch (const std::exception&) {
    return current_error_json();
  }
}

}  // namespace shadowgate
