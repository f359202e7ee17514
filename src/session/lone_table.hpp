#pragma once

#include "report/row_export.hpp"
#include "session/log_feed.hpp"
#include "session/preview.hpp"

namespace shadowgate {

// A table that is read outside any evaluation: these fields for scoring, or the first rows of all for a preview.
class LoneTable {
 public:
  struct Start {
    std::string key;
    std::string name;
    std::vector<std::string> fields;
    bool preview = false;
  };

  explicit LoneTable(const Start& start) {
    ReadPlan plan{.preview_rows = start.preview ? kPreviewRows : 0};
    for (const std::string& field : start.fields) plan.fields.push_back({.path = field});
    reader_ = std::make_unique<LogReader>(start.key, start.name, std::move(plan));
  }

  LogFeed feed() { return LogFeed(*reader_); }
  // Gives the number of rows.
  size_t close() {
    table_ = std::move(*std::exchange(reader_, nullptr)).finish();
    return table_.rows;
  }

  Json describe() { return describe_fields(table_); }
  Json column(const std::string& name, const std::string& setting) { return export_field(table_, name, setting); }

 private:
  std::unique_ptr<LogReader> reader_;
  Table table_;
};

}  // namespace shadowgate
