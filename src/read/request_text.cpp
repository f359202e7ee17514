#include "read/request_text.hpp"

#include <algorithm>
#include <set>

#include "base/error.hpp"
#include "base/text.hpp"
#include "read/json_brackets.hpp"
#include "read/json_syntax.hpp"

namespace shadowgate {
namespace {

// A repeated key would silently replace a limit.
Json parse_setting(const std::string& setting, std::string_view text) {
  std::vector<std::set<std::string>> open_objects;
  const auto refuse_repeats = [&](int, Json::parse_event_t event, const Json& value) {
    if (event == Json::parse_event_t::object_start) open_objects.emplace_back();
    if (event == Json::parse_event_t::object_end) open_objects.pop_back();
    if (event == Json::parse_event_t::key && !open_objects.back().insert(value.get<std::string>()).second) {
      fail_setting(setting, quote(value.get<std::string>()) + " is given twice. Keep one.");
    }
    return true;
  };
  Json value = Json::parse(text, refuse_repeats, false);
  if (value.is_discarded()) fail_setting(setting, "NaN and Infinity cannot be settings. Give a finite number.");
  return value;
}

RequestText split(const std::string& text, const std::string& file, const std::vector<std::string>& log_keys,
                  bool trusts_brackets) {
  JsonSyntax json(text.data() + text.size() - kPadding);
  RequestText request;
  std::set<std::string> keys;
  Location place{.log = "request", .file = file};
  try {
    const char* p = json.skip_space(text.data() + (text.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0));
    if (*p != '{') throw SyntaxFault{"a request is one JSON object, with the logs and the criteria as its keys."};
    std::string_view name;
    std::string scratch;
    for (bool is_first = true; json.next_member(p, is_first, name, scratch); is_first = false) {
      RequestText::Log value{.key = std::string(name), .line = json.line()};
      if (!keys.insert(value.key).second) fail_setting(value.key, "this key is given twice. Keep one.");
      const bool is_log = std::ranges::contains(log_keys, value.key);
      if (is_log) place.log = value.key;
      uint64_t line = json.line();
      const char* array_end = is_log && trusts_brackets && *p == '[' ? find_array_end(p, json.end(), line) : nullptr;
      json.set_line(line);
      value.json = {p, array_end != nullptr ? array_end : json.skip_value(p)};
      if (is_log && *p == '"') {
        json.read_string(p, name, scratch);
        value.content = name;
      }
      p += value.json.size();
      place.log = "request";
      if (!is_log) {
        request.policy[value.key] = parse_setting(value.key, value.json);
      } else if (value.json != "null") {
        request.logs.push_back(std::move(value));
      }
    }
    if (p = json.skip_space(p); p != json.end()) json.fail(p, "the end of the request");
  } catch (const OutOfInput&) {
    place.line = json.line() - 1;
    throw Error(ErrorCode::invalid_syntax, place, "the text ends too soon, so it was cut off. Write it again in full.");
  } catch (const SyntaxFault& fault) {
    place.line = json.line();
    throw Error(fault.past_limit ? ErrorCode::limit_exceeded : ErrorCode::invalid_syntax, place,
                fault.cause_and_remedy);
  }
  return request;
}

}  // namespace

RequestText split_request(std::string& text, const std::string& file, const std::vector<std::string>& log_keys) {
  text.append("\n").append(kPadding, '\0');
  try {
    return split(text, file, log_keys, true);
  } catch (const Error&) {
    // A fault inside a log can show far from its cause. The careful way finds the cause.
    return split(text, file, log_keys, false);
  }
}

}  // namespace shadowgate
