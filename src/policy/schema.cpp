#include "policy/schema.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "base/error.hpp"
#include "base/text.hpp"

namespace shadowgate {
namespace {

std::vector<std::string> keys_of(const Json& object) {
  std::vector<std::string> keys;
  for (const auto& [key, value] : object.items()) keys.push_back(key);
  return keys;
}

bool is_of_type(const Json& value, const std::string& type) {
  if (type == "integer") return value.is_number() && value.get<double>() == std::trunc(value.get<double>());
  return type == value.type_name();
}

std::string name_type(const std::string& type) {
  if (type == "string") return "text";
  if (type == "boolean") return "true or false";
  if (type == "integer") return "a whole number";
  if (type == "array") return "a list";
  if (type == "object") return "an object";
  return type == "null" ? type : "a " + type;
}

class Validator {
 public:
  explicit Validator(const Json& root) : root_(&root) {}

  void check(const Json& value, const Json& reference, const std::string& path) const {
    const Json* schema = branch_for(value, reference);
    if (schema == nullptr) {
      fail_setting(path, "must be " + expected(reference) + ", not " + printable(to_text(value)) + ".");
    }
    if (schema->contains("enum")) check_choice(value, *schema, path);
    if (value.is_number()) check_range(value.get<double>(), *schema, path);
    if (value.is_object() && schema->contains("additionalProperties")) check_object(value, *schema, path);
    if (value.is_string() && schema->contains("minLength") && trim(value.get<std::string>()).empty()) {
      fail_setting(path, "is empty. Name a field, or give null for none.");
    }
    if (!value.is_array()) return;
    if (value.size() < schema->value("minItems", 0U)) {
      fail_setting(path, "needs at least " + format_count(schema->at("minItems"), "value") + ".");
    }
    std::set<std::string> seen;
    for (const Json& item : value) {
      check(item, schema->at("items"), path);
      if (schema->contains("uniqueItems") && !seen.insert(to_text(item)).second)
        fail_setting(path, to_text(item) + " is listed twice. Keep one.");
    }
  }

 private:
  [[nodiscard]] const Json& resolve(const Json& schema) const {
    // NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): it is a part of the root.
    if (!schema.contains("$ref")) return schema;
    const std::string reference = schema.at("$ref");
    return resolve(root_->at("$defs").at(reference.substr(reference.rfind('/') + 1)));
  }

  // The branches of each "anyOf" differ in type, so a value has at most one.
  [[nodiscard]] const Json* branch_for(const Json& value, const Json& reference) const {
    const Json& schema = resolve(reference);
    if (!schema.contains("anyOf")) {
      const auto fits = [&](const Json& type) { return is_of_type(value, type); };
      return std::any_of(schema.at("type").begin(), schema.at("type").end(), fits) ? &schema : nullptr;
    }
    for (const Json& branch : schema.at("anyOf")) {
      if (const Json* found = branch_for(value, branch)) return found;
    }
    return nullptr;
  }

  [[nodiscard]] std::string expected(const Json& reference) const {
    const Json& schema = resolve(reference);
    std::string words;
    const auto add = [&](const std::string& word) { words += (words.empty() ? "" : " or ") + word; };
    if (schema.contains("anyOf")) {
      for (const Json& branch : schema.at("anyOf")) add(expected(branch));
    } else if (schema.contains("enum")) {
      for (const Json& choice : schema.at("enum")) words += (words.empty() ? "" : ", ") + to_text(choice);
      if (schema.at("enum").size() > 1) words.insert(0, "one of ");
    } else {
      for (const Json& type : schema.at("type")) add(name_type(type));
    }
    return words;
  }

  static void check_choice(const Json& value, const Json& schema, const std::string& path) {
    const Json& choices = schema.at("enum");
    // NOLINTNEXTLINE(modernize-use-ranges): JSON iterators are not range iterators.
    if (std::find(choices.begin(), choices.end(), value) != choices.end()) return;
    if (!value.is_string()) fail_setting(path, "cannot be " + to_text(value) + ". Leave it out, or give its settings.");
    const std::vector<std::string> names = choices;
    const std::string typed = value;
    fail_setting(path,
                 quote(typed) + " is not known." + suggest(typed, names) + " Use one of: " + list_of(names, 20) + ".");
  }

  static void check_range(double value, const Json& schema, const std::string& path) {
    const auto refuse = [&](const char* rule, const char* key) {
      const bool is_share = schema.value("maximum", 2.0) <= 1 && value > 1;
      fail_setting(path, std::string("must be ") + rule + to_text(schema.at(key)) + ", not " + format_exact(value) +
                             (is_share ? ". Give a share, such as 0.95 for 95%." : "."));
    };
    if (value < schema.value("minimum", value)) refuse("at least ", "minimum");
    if (value > schema.value("maximum", value)) refuse("at most ", "maximum");
    if (value <= schema.value("exclusiveMinimum", -HUGE_VAL)) refuse("more than ", "exclusiveMinimum");
  }

  void check_object(const Json& object, const Json& schema, const std::string& path) const {
    static const Json kNone = Json::object();
    const Json& known = schema.contains("properties") ? schema.at("properties") : kNone;
    if (object.size() < schema.value("minProperties", 0U)) {
      fail_setting(path, "is empty, so it would do nothing. Remove it" +
                             (known.empty() ? "." : ", or give one of: " + list_of(keys_of(known)) + "."));
    }
    for (const auto& [key, value] : object.items()) {
      const std::string inner = path.empty() ? key : std::string(path).append(".").append(key);
      if (schema.contains("propertyNames")) check(key, schema.at("propertyNames"), path);
      if (known.contains(key)) {
        check(value, known.at(key), inner);
      } else if (schema.at("additionalProperties").is_object()) {
        check(value, schema.at("additionalProperties"), inner);
      } else {
        fail_setting(inner, "there is no such setting." + advise(key, known, path.empty()));
      }
    }
    for (const Json& key : schema.value("required", Json::array())) {
      if (!object.contains(key.get<std::string>())) fail_setting(path, "needs the key " + to_text(key) + ".");
    }
  }

  [[nodiscard]] std::string advise(const std::string& key, const Json& known, bool is_top) const {
    for (const auto& [section, schema] : root_->at("properties").items()) {
      const Json* inside = branch_for(Json::object(), schema);
      if (inside != nullptr && inside->value("properties", Json::object()).contains(key)) {
        return " It belongs under " + quote(section) + ".";
      }
    }
    std::vector<std::string> names = keys_of(known);
    if (is_top) names.insert(names.end(), {"production_log", "shadow_log", "log", "labels", "training_log"});
    const std::string suggestion = suggest(key, names);
    return suggestion.empty() ? " The settings here are: " + list_of(names, 20) + "." : suggestion;
  }

  const Json* root_;
};

}  // namespace

Json embedded_policy_schema() {
  // NOLINTNEXTLINE(modernize-avoid-c-arrays): only the compiler knows its size
  static constexpr char kText[] = {
#embed "policy.schema.json"
  };
  return Json::parse(std::string_view(std::data(kText), std::size(kText)));
}

void validate(const Json& policy, const Json& schema) {
  if (!policy.is_object()) fail_setting("policy", "must be an object of settings, such as {\"criteria\": {...}}.");
  Validator(schema).check(policy, schema, "");
}

Json with_defaults(const Json& object, const Json& schema) {
  Json filled = Json::object();
  for (const auto& [key, setting] : schema.at("properties").items()) {
    if (object.contains(key)) filled[key] = object.at(key);
    if (!object.contains(key) && setting.contains("default")) filled[key] = setting.at("default");
    if (setting.contains("properties") && !setting.contains("minProperties")) {
      filled[key] = with_defaults(object.value(key, Json::object()), setting);
    }
  }
  return filled;
}

}  // namespace shadowgate
