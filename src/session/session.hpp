#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>

#include "counts/rounding.hpp"
#include "read/log_reader.hpp"
#include "session/request_policy.hpp"

namespace shadowgate {

// One evaluation, in stages of bounded length: begin, read each log, step until done, take the result.
// Progress, cancelling and workers only schedule these calls. After an exception the session is of no further use.
class Session {
 public:
  struct Start {
    // JSON: a policy, or a whole request with logs inline.
    std::string request;
    std::string file;
    // Settings that beat the request's, merged key by key.
    Json overrides = Json::object();
    // The keys of the logs that will be streamed.
    std::vector<std::string> streamed;
    bool may_be_plain = true;
    // Adds a report for display to a plain request, without changing what it accepts.
    bool wants_report = false;
    // The logs will be counted elsewhere, and only the recipe for that is wanted.
    bool is_counted = false;
  };

  // Checks the policy, and reads the logs that are inline.
  explicit Session(Start start);

  [[nodiscard]] const Policy& policy() const { return *policy_; }
  [[nodiscard]] bool may_resample() const { return policy_.may_resample(); }

  // The reader lasts until close_log.
  LogReader& open_log(const std::string& key, const std::string& name);
  void close_log();

  // For a table that is copied from or to another instance.
  Table& table_to_copy(const std::string& key) { return tables_.at(key); }
  Table& add_table(Table table);

  // Once every log is read.
  Jobs& jobs();
  const Pairs& pairs();
  // The same, for those who need each request by itself.
  const Pairs& requests();

  // The share of the work after reading that is done. At 1 the result is ready.
  double step();
  [[nodiscard]] Json result() const;

 private:
  [[nodiscard]] const Table* table(const std::string& key) const;

  RequestPolicy policy_;
  std::unique_ptr<LogReader> reader_;
  std::map<std::string, Table> tables_;
  // One of these two.
  std::unique_ptr<Pairs> logged_;
  std::unique_ptr<const CountedPairs> counted_;
  std::unique_ptr<RoundingReview> rounding_;
  std::unique_ptr<Judging> judging_;
};

// All the stages at once, for a request with its logs inline. A fault comes back as {"error": ...}.
std::string evaluate(std::string request);

}  // namespace shadowgate
