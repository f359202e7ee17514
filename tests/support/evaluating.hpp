#pragma once

#include <algorithm>
#include <fstream>

#include "session/evaluation.hpp"

namespace shadowgate::testing {

inline std::string fixture(const std::string& name) {
  const std::string_view here = __FILE__;
  std::ifstream file(std::string(here.substr(0, here.rfind('/'))) + "/../fixtures/" + name);
  file.exceptions(std::ios::failbit);
  return {std::istreambuf_iterator(file), {}};
}

// As JavaScript does it. True once a preview is full.
inline bool feed_text(LogFeed feed, std::string_view text, size_t chunk_bytes = SIZE_MAX, std::string file = "") {
  feed.start_file(std::move(file), {});
  while (!text.empty()) {
    const std::string_view chunk = text.substr(0, chunk_bytes);
    std::ranges::copy(chunk, feed.reserve(chunk.size()).begin());
    if (feed.commit(chunk.size())) return true;
    text.remove_prefix(chunk.size());
  }
  return false;
}

inline void read_log(Evaluation& evaluation, const std::string& key, std::string_view text,
                     size_t chunk_bytes = SIZE_MAX) {
  feed_text(evaluation.open_log(key, ""), text, chunk_bytes);
  evaluation.close_log();
}

inline void run_steps(Evaluation& evaluation) {
  while (evaluation.step() < 1) {
  }
}

// The {code, message, location} that the work throws; null if it throws nothing.
Json fault_of(auto work) {
  try {
    work();
    return nullptr;
  } catch (const std::exception&) {
    return Json::parse(current_error_json()).at("error");
  }
}

}  // namespace shadowgate::testing
