#include <emscripten/bind.h>

#include "session/channel.hpp"
#include "session/describe.hpp"

namespace {

using shadowgate::Channel;

// A double, because an address above 2 GB would arrive as a negative integer. Zero if memory has run out.
double reserve(Channel& channel, double bytes) {
  return static_cast<double>(reinterpret_cast<uintptr_t>(channel.reserve(static_cast<size_t>(bytes)).data()));
}

// Takes a string or its UTF-8 bytes. Bytes are copied once, into room for the scanner's padding.
std::string evaluate(const emscripten::val& request) {
  if (request.isString()) return shadowgate::evaluate(request.as<std::string>());
  std::string text;
  try {
    const auto size = request["length"].as<size_t>();
    text.reserve(size + shadowgate::kPadding + 1);
    shadowgate::resize_with_zeros(text, size);
  } catch (const std::exception&) {
    return shadowgate::current_error_json();
  }
  emscripten::val(emscripten::typed_memory_view(text.size(), reinterpret_cast<uint8_t*>(text.data())))
      .call<void>("set", request);
  return shadowgate::evaluate(std::move(text));
}

// The linker runs this (EVAL_CTORS) and stores the memory that it leaves, so that no start has to parse the schema.
[[gnu::constructor(101)]] void prepare_schema() { shadowgate::policy_schema(); }

std::string describe() { return shadowgate::to_text(shadowgate::describe_engine()); }

}  // namespace

EMSCRIPTEN_BINDINGS(shadowgate) {
  emscripten::function("evaluate", &evaluate);
  emscripten::function("describe", &describe);
  emscripten::class_<Channel>("Channel")
      .constructor()
      .function("send", &Channel::send)
      .function("reserve", &reserve)
      .function("commit", &Channel::commit);
}
