#pragma once

#include "counts/recipe.hpp"
#include "report/row_export.hpp"
#include "session/log_feed.hpp"
#include "session/sharing.hpp"

namespace shadowgate {

// A Session as JavaScript drives it. The objects that it gives must not outlast it.
class Evaluation {
 public:
  // What the caller must know of the policy before it reads the logs.
  struct Traits {
    std::string encoding;
    bool plain;
    bool resamples;
  };

  explicit Evaluation(Session::Start start) : session_(std::move(start)) {}

  Traits traits() {
    return {session_.policy().data.encoding, session_.policy().needs_clean_data, session_.may_resample()};
  }
  LogFeed open_log(const std::string& key, const std::string& name) { return LogFeed(session_.open_log(key, name)); }
  void close_log() { session_.close_log(); }
  double step() { return session_.step(); }
  Json result() { return session_.result(); }

  Json recipe() { return Recipe(session_.policy()).to_json(); }
  RowExport export_rows(const std::string& which) { return {session_.requests(), which}; }
  Sharing sharing() { return Sharing(session_); }

 private:
  Session session_;
};

}  // namespace shadowgate
