#pragma once

#include <cstdint>
#include <exception>
#include <string>

namespace shadowgate {

enum class ErrorCode : uint8_t { invalid_policy, invalid_syntax, invalid_data, unpaired, limit_exceeded, internal };

// Where in the request a fault lies. The parts that are not known stay empty.
struct Location {
  std::string log;   // the request's key, such as "shadow_log"
  std::string file;  // the name that the caller gave
  uint64_t line = 0;
  uint64_t row = 0;  // for logs that are arrays, which have no useful lines
  std::string field;
  std::string setting;  // a path in the policy, such as "criteria.max_latency_p95"
};

// "shadow log (s.jsonl), line 4"
std::string describe(const Location& location);

// A fault that the user can mend. The message gives the place, then the cause and the remedy.
class Error : public std::exception {
 public:
  Error(ErrorCode code, Location location, const std::string& cause_and_remedy);

  [[nodiscard]] const char* what() const noexcept override { return message_.c_str(); }
  [[nodiscard]] std::string to_json() const;

 private:
  ErrorCode code_;
  Location location_;
  std::string message_;
};

[[noreturn]] void fail_setting(const std::string& setting, const std::string& cause_and_remedy);

// Made once, so that it can be given when no memory is left.
const std::string& out_of_memory_json();

// For use in a catch block: the exception in flight as {"error": {...}}.
std::string current_error_json();

}  // namespace shadowgate
