#include "read/log_reader.hpp"

#include <algorithm>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "read/csv_scanner.hpp"
#include "read/json_scanner.hpp"

namespace shadowgate {
namespace {

constexpr size_t kMaxRowBytes = kMaxRowMegabytes << 20U;
constexpr size_t kBytesToJudgeFormat = 4096;

constexpr std::array<std::pair<std::string_view, const char*>, 7> kOtherFormats{
    {{"PK\3\4", "a zip archive or an Excel workbook"},
     {"\xD0\xCF\x11\xE0", "an Excel workbook"},
     {"\x28\xB5\x2F\xFD", "compressed with zstd"},
     {"\xFD\x37zXZ", "compressed with xz"},
     {"BZh91AY", "compressed with bzip2"},
     {"ARROW1", "an Arrow or Feather file"},
     {"Obj\1", "an Avro file"}}};

// A title in a spreadsheet may start with a bracket too.
bool is_json(std::string_view text) {
  text = trim(text);
  if (!text.starts_with('[')) return text.starts_with('{');
  const std::string_view inside = trim(text.substr(1));
  return inside.empty() || std::string_view("{[]\"-0123456789").contains(inside[0]) || inside.starts_with("null");
}

// Above a CSV header a comment is only a title, but JSON has none.
bool starts_with_remark(std::string_view text) {
  if (text.starts_with("```")) return true;
  const size_t line_end = text.find('\n');
  return (text.starts_with("//") || text.starts_with('#')) && line_end != std::string_view::npos &&
         is_json(text.substr(line_end));
}

}  // namespace

void LogReader::start_file(std::string name, Constants constants) {
  end_file();
  table_.start_file(std::move(name), std::move(constants));
}

std::span<char> LogReader::reserve(size_t bytes) {
  buffer_.resize(std::max(buffer_.size(), held_ + bytes + kPadding));
  return std::span(buffer_).subspan(held_, bytes);
}

void LogReader::commit(size_t bytes) {
  held_ += bytes;
  if (held_ >= scan_when_held_) scan(false);
}

void LogReader::write(std::string_view bytes) {
  constexpr size_t kChunk = size_t{256} << 10U;
  for (size_t start = 0; start < bytes.size(); start += kChunk) {
    const std::string_view chunk = bytes.substr(start, kChunk);
    std::ranges::copy(chunk, reserve(chunk.size()).begin());
    commit(chunk.size());
  }
}

bool LogReader::choose_scanner(std::string_view& text, bool is_last) {
  const std::string_view content = text.substr(text.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0);
  if (!is_last && trim(content).size() < kBytesToJudgeFormat) return false;
  for (const auto& [signature, format] : kOtherFormats) {
    if (!text.starts_with(signature)) continue;
    table_.fail({std::string("this is ") + format + ". Save it as CSV, JSON Lines or Parquet, gzipped or not."},
                table_.places().at(0));
  }
  if (const std::string_view start = trim(content).substr(0, kBytesToJudgeFormat); starts_with_remark(start)) {
    table_.fail({"a Markdown fence or a comment comes before the data. Remove it."}, table_.places().at(1));
  }
  text = content;
  table_.places().count_lines();
  if (is_json(trim(text).substr(0, kBytesToJudgeFormat))) {
    scanner_ = std::make_unique<JsonScanner>(table_);
  } else {
    scanner_ = std::make_unique<CsvScanner>(table_);
  }
  return true;
}

void LogReader::scan(bool is_last) {
  std::ranges::fill(std::span(buffer_).subspan(held_, kPadding), '\0');
  std::string_view text(buffer_.data(), held_);
  if (scanner_ || choose_scanner(text, is_last)) {
    const char* end = text.data() + text.size();
    // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): its end is passed too.
    const char* rest = scanner_->scan(text.data(), end, is_last);
    held_ = table_.is_full() ? 0 : end - rest;
    std::memmove(buffer_.data(), rest, held_);
    table_.check_size();
  }
  if (held_ > kMaxRowBytes) {
    table_.fail({.cause_and_remedy = "one row, or one JSON object, is longer than " + std::to_string(kMaxRowMegabytes) +
                                     " MB, which is the limit. Check for an unclosed quote, or save the log as JSON "
                                     "Lines or CSV.",
                 .past_limit = true},
                {.file = table_.places().file(), .line = scanner_ ? scanner_->line() : 1});
  }
  // Waiting for twice as much keeps the retries on one long row linear.
  scan_when_held_ = std::min(2 * held_, kMaxRowBytes + 1);
}

void LogReader::end_file() {
  if (held_ > 0 || scanner_) {
    reserve(1)[0] = '\n';
    ++held_;
    scan(true);
  }
  scanner_.reset();
  held_ = scan_when_held_ = 0;
}

Table LogReader::finish() && {
  end_file();
  return std::move(table_).finish();
}

}  // namespace shadowgate
