#pragma once

#include <span>

#include "read/column_batch.hpp"
#include "report/row_export.hpp"
#include "session/session.hpp"

namespace shadowgate {

// A Session, or a preview, driven by JSON messages: all that crosses into JavaScript besides the bytes of the logs.
// Every reply is JSON, and {"error": ...} for a fault. js/session.ts lists the messages.
class Channel {
 public:
  std::string send(const std::string& message);

  // Room for the bytes that the next message speaks of; empty if memory has run out.
  std::span<char> reserve(size_t bytes) noexcept;
  // Scans text that was written there. The reply says whether a preview has all the rows that it wants.
  std::string commit(size_t bytes);

 private:
  template <class Work>
  std::string reply_to(Work work);
  Json handle(const Json& message);
  Json begin(const Json& message);
  Json close();
  Json handle_export(const std::string& command, const Json& message);
  Json handle_sharing(const std::string& command, const Json& message);
  void add_column(const Json& message);
  LogReader& reader();
  Session& session();

  std::unique_ptr<Session> session_;
  std::unique_ptr<LogReader> lone_reader_;  // of a preview or a table, which have no session
  LogReader* reader_ = nullptr;
  bool is_reading_text_ = false;
  std::string scratch_;
  std::vector<BatchColumn> batch_;
  std::unique_ptr<RowExport> export_;
  std::unique_ptr<Table> table_;
  std::vector<double> resamples_;
};

}  // namespace shadowgate
