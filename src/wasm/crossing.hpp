#pragma once

#include <emscripten/bind.h>

#include <span>

#include "base/error.hpp"
#include "base/json.hpp"

// How values and faults cross between C++ and JavaScript.
namespace shadowgate::wasm {

using emscripten::val;

// Names a class and its methods to embind, when its first object crosses: most runs need only two classes.
template <class T>
void declare();

// u8string, because embind would copy a std::string into memory that it does not check.
inline val parsed(const std::string& json) {
  return val::global("JSON").call<val>("parse", val::u8string(json.c_str()));
}

// Structs and lists cross as JSON, which unlike embind's value_object and vector needs no registering at each start.
template <class T>
T from_js(const val& value) {
  if constexpr (std::same_as<T, size_t> || std::same_as<T, bool> || std::same_as<T, std::string> ||
                std::same_as<T, val>)
    return value.as<T>();
  else
    return Json::parse(val::global("JSON").call<std::string>("stringify", value)).get<T>();
}

inline val to_js(std::span<char> room) {
  return val(emscripten::typed_memory_view(room.size(), reinterpret_cast<uint8_t*>(room.data())));
}

// JavaScript then owns the object.
template <class T>
val to_js(std::unique_ptr<T> object) {
  [[maybe_unused]] static const bool is_declared = (declare<T>(), true);
  return val(std::move(object));
}

template <class T>
val to_js(T value) {
  if constexpr (std::is_arithmetic_v<T>)
    return val(value);
  else if constexpr (std::constructible_from<Json, T>)
    return parsed(to_text(Json(std::move(value))));
  else
    return to_js(std::make_unique<T>(std::move(value)));
}

// For use in a catch block. A fault is returned as {error}, since a throw through embind leaks stack and arguments.
[[gnu::noinline]] inline val current_fault() {
  try {
    return parsed(current_error_json());
  } catch (const std::bad_alloc&) {
    return parsed(out_of_memory_json());
  }
}

template <class Result, class... Parameters>
val call(auto function, const auto&... arguments) {
  try {
    if constexpr (std::is_void_v<Result>)
      function(from_js<std::decay_t<Parameters>>(arguments)...);
    else
      return to_js(function(from_js<std::decay_t<Parameters>>(arguments)...));
    return {};
  } catch (const std::exception&) {
    return current_fault();
  }
}

template <class>
using Argument = const val&;

template <auto kMethod, class Self, class Result, class... Parameters>
constexpr auto guard(Result (Self::* /*method*/)(Parameters...)) {
  return +[](Self& self, Argument<Parameters>... arguments) {
    return call<Result, Parameters...>(std::bind_front(kMethod, &self), arguments...);
  };
}

template <auto kMethod, class Self, class Result, class... Parameters>
constexpr auto guard(Result (Self::* /*method*/)(Parameters...) const) {
  return guard<kMethod>(static_cast<Result (Self::*)(Parameters...)>(nullptr));
}

template <auto kFunction, class Result, class... Parameters>
constexpr auto guard(Result (* /*function*/)(Parameters...)) {
  return +[](Argument<Parameters>... arguments) { return call<Result, Parameters...>(kFunction, arguments...); };
}

// A function or method in the form that embind is given.
template <auto kFunction>
constexpr auto guarded = guard<kFunction>(kFunction);

}  // namespace shadowgate::wasm
