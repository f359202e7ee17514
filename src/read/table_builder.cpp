#include "read/table_builder.hpp"

#include <algorithm>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "table/spelling.hpp"

namespace shadowgate {
namespace {

Cell id_cell(TextPool& texts, std::string_view text) {
  const bool is_plainly_text = text.size() > 8 && (text[8] == '-' || text[0] > '9');
  if (is_plainly_text) return texts.append_id(text);
  const std::string_view digits = integer_digits(text);
  if (digits.empty()) return means_missing(text) ? Cell() : texts.append_id(text);
  const std::optional<double> value = parse_lossless_number(digits);
  return value ? Cell::of_number(*value) : texts.append_id(digits);
}

Cell value_cell(TextPool& texts, std::string_view text) {
  if (text.empty()) return {};
  const std::optional<double> value =
      static_cast<unsigned char>(text[0]) <= '9' ? parse_lossless_number(text) : std::nullopt;
  return value ? Cell::of_number(*value) : texts.intern(text);
}

}  // namespace

TableBuilder::TableBuilder(std::string key, std::string name, ReadPlan plan)
    : fields_(std::move(plan)),
      table_{.key = std::move(key), .name = std::move(name)},
      has_batches_(fields_.has_batches()) {}

void TableBuilder::start_file(std::string name, Constants constants) {
  table_.places.start_file(std::move(name));
  constants_ = std::move(constants);
  std::erase_if(constants_, [&](const auto& constant) { return fields_.field(constant.first).sink == nullptr; });
  needs_care_ = true;
}

void TableBuilder::put_text(Sink& sink, std::string_view text) {
  TextPool& texts = *sink.field.texts;
  put(sink, sink.kind == ReadPlan::Kind::id ? id_cell(texts, trim(text)) : value_cell(texts, trim(text)));
}

bool TableBuilder::catch_up(Sink& sink, Cell cell) const {
  if (sink.cells.size() < position_) {
    sink.cells.resize(position_);
    return true;
  }
  const std::string earlier = sink.field.texts->spell(sink.cells.at(position_));
  const std::string later = sink.field.texts->spell(cell);
  if (earlier == later) return false;
  throw SyntaxFault{"the field " + quote(sink.field.name) + " comes twice, as " + quote(earlier) + " and as " +
                    quote(later) + ". Rename or remove one of them."};
}

void TableBuilder::end_batch(const Node& node, size_t elements) {
  position_ = rows_;
  if (elements == 0) return;
  if (batch_ != nullptr && elements != batch_size_) {
    throw SyntaxFault{quote(batch_->path) + " has " + format_count(static_cast<double>(batch_size_), "element") +
                      " but " + quote(node.path) + " has " + std::to_string(elements) +
                      ". The lists of one batch must be equally long."};
  }
  batch_ = &node;
  batch_size_ = elements;
}

void TableBuilder::end_row_with_care(uint64_t line) {
  if (rows_ == 0) fields_.drop_guards_if_id_seen();
  for (const auto& [name, value] : constants_) {
    Sink* sink = fields_.field(name).sink;
    if (sink != nullptr && sink->cells.size() <= rows_) put_text(*sink, value);
  }
  const size_t added = std::max<size_t>(std::exchange(batch_size_, 0), 1);
  for (Sink& sink : fields_.sinks()) {
    if (sink.batched || sink.cells.size() <= rows_) continue;
    for (size_t copy = 1; copy < added; ++copy) sink.cells.push(sink.cells.at(rows_));
  }
  for (size_t index = 0; index < added; ++index) {
    table_.places.add(static_cast<Row>(rows_++), line);
    if (has_batches_) batch_index_.push_decimal(index, 0);
  }
  position_ = rows_;
  batch_ = nullptr;
  needs_care_ = has_batches_ || !constants_.empty();
}

void TableBuilder::undo_row() {
  for (Sink& sink : fields_.sinks()) sink.cells.resize(std::min(sink.cells.size(), rows_));
  position_ = rows_;
  batch_ = nullptr;
  batch_size_ = 0;
}

void TableBuilder::check_size() const {
  if (rows_ <= kMaxRows) return;
  throw Error(ErrorCode::limit_exceeded, table_.locate(),
              "the log has more than " + format_count(kMaxRows) +
                  " rows, which is the limit. Use a shorter period, or group identical rows and set columns.count.");
}

void TableBuilder::fail(const SyntaxFault& fault, Location place) const {
  place.log = table_.key;
  throw Error(fault.past_limit ? ErrorCode::limit_exceeded : ErrorCode::invalid_syntax, place, fault.cause_and_remedy);
}

Table TableBuilder::finish() && {
  table_.rows = rows_;
  table_.names_seen = fields_.names_seen();
  bool saw_batch = false;
  for (Sink& sink : fields_.sinks()) {
    if (!sink.field.texts) continue;
    saw_batch |= sink.batched;
    sink.cells.resize(rows_);
    sink.field.cells = Column(std::move(sink.cells));
    table_.fields.push_back(std::move(sink.field));
  }
  if (saw_batch) table_.batch_index = Column(std::move(batch_index_));
  return std::move(table_);
}

}  // namespace shadowgate
