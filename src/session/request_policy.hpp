#pragma once

#include "policy/policy.hpp"
#include "read/field_tree.hpp"

namespace shadowgate {

// The policy of a request. A lone log may prove to be a table of counts, which may need a policy for two logs,
// so a fault that a policy has only as one for a lone log waits until its first row has been seen.
class RequestPolicy {
 public:
  RequestPolicy() = default;
  RequestPolicy(Json settings, RequestShape shape);

  [[nodiscard]] const Policy& operator*() const { return policy_; }
  [[nodiscard]] bool may_resample() const { return fits_only_counts_ || policy_.uses.contains(Use::intervals); }
  [[nodiscard]] ReadPlan plan(const std::string& key) const;

  // Once that log is read.
  void settle(const Table& table);

 private:
  void parse();

  Json settings_;
  RequestShape shape_;
  Policy policy_;
  bool fits_only_counts_ = false;
};

}  // namespace shadowgate
