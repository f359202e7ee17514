#include "base/error.hpp"

#include <algorithm>
#include <array>
#include <new>

#include "base/json.hpp"
#include "base/text.hpp"

namespace shadowgate {

std::string describe(const Location& location) {
  std::string place = location.log;
  std::ranges::replace(place, '_', ' ');
  if (!location.file.empty()) place += " (" + printable(location.file, 200) + ")";
  if (location.line != 0) place += ", line " + std::to_string(location.line);
  if (location.row != 0) place += ", row " + std::to_string(location.row);
  if (!location.field.empty()) place += ", field " + quote(location.field);
  return place.empty() ? printable(location.setting, 200) : place;
}

Error::Error(ErrorCode code, Location location, const std::string& cause_and_remedy)
    : code_(code), location_(std::move(location)), message_(describe(location_)) {
  message_ += (message_.empty() ? "" : ": ") + cause_and_remedy;
}

std::string Error::to_json() const {
  constexpr std::array kCodes{"INVALID_POLICY", "INVALID_SYNTAX", "INVALID_DATA",
                              "UNPAIRED",       "LIMIT_EXCEEDED", "INTERNAL"};
  Json place = Json::object();
  if (!location_.log.empty()) place["log"] = location_.log;
  if (!location_.file.empty()) place["file"] = location_.file;
  if (location_.line != 0) place["line"] = location_.line;
  if (location_.row != 0) place["row"] = location_.row;
  if (!location_.field.empty()) place["field"] = location_.field;
  if (!location_.setting.empty()) place["setting"] = location_.setting;
  Json reply;
  reply["error"] = {{"code", kCodes.at(static_cast<size_t>(code_))}, {"message", message_}, {"location", place}};
  return to_text(reply);
}

void fail_setting(const std::string& setting, const std::string& cause_and_remedy) {
  throw Error(ErrorCode::invalid_policy, {.setting = setting}, cause_and_remedy);
}

const std::string& out_of_memory_json() {
  static const std::string kJson =
      Error(ErrorCode::limit_exceeded, {},
            "The logs need more memory than the engine has (4 GB at most). Use a shorter period, or group "
            "identical rows and set columns.count.")
          .to_json();
  return kJson;
}

std::string current_error_json() {
  try {
    throw;
  } catch (const Error& error) {
    return error.to_json();
  } catch (const std::bad_alloc&) {
    return out_of_memory_json();
  } catch (const std::exception& error) {
    return Error(ErrorCode::internal, {}, std::string("Internal fault, please report it: ") + error.what()).to_json();
  }
}

}  // namespace shadowgate
